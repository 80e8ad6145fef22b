#include "support/adventures.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace leewave::support {

namespace {

class AdventureDigger {
 public:
  AdventureDigger(std::uint32_t seed, const AdventurePlan& plan)
      : random_{seed},
        plan_{plan},
        rooms_{plan.rooms.rows, plan.rooms.cols * plan.floors},
        rows_((rooms_.rows * plan.room) + 1, std::string((rooms_.cols * plan.room) + 1, '#')),
        order_of_(rooms_.size(), -1),
        is_furnished_(rooms_.size()) {
    options_.consumable = {"k"};
  }

  Level dig() {
    for (std::size_t room = 0; room < rooms_.size(); ++room)
      fill(corner(room), {inside(), inside()}, '.');
    for (int floor = 0; floor < plan_.floors; ++floor) dig_floor(floor);
    is_furnished_[order_.front()] = is_furnished_[deepest_] = true;
    put(order_.front(), Meaning::start());
    put(deepest_, Meaning::exit());
    for (int index = 0; index < plan_.block_rooms; ++index)
      index % 2 == 0 ? lay_channel(index) : lay_closet(index);
    for (int index = 0; index < plan_.ice_rooms; ++index) lay_ice();
    lay_obstacles();
    lay_loops();
    return Level::from_rows(rows_, {}, std::move(options_));
  }

 private:
  struct Doorway {
    std::size_t from = 0;
    std::size_t to = 0;
    Cell cell;
  };

  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
  int inside() const { return plan_.room - 1; }
  char& at(Cell cell) { return rows_[cell.row][cell.col]; }
  Cell corner(std::size_t room) const {
    return {(rooms_.cell(room).row * plan_.room) + 1, (rooms_.cell(room).col * plan_.room) + 1};
  }

  void fill(Cell first, Shape size, char symbol) {
    for (std::size_t cell = 0; cell < size.size(); ++cell) at(first + size.cell(cell)) = symbol;
  }

  bool is_taken(Cell cell) const {
    return rows_[cell.row][cell.col] != '.' ||
           std::ranges::any_of(options_.objects, [&](const Object& object) {
             return object.size.contains(cell - object.at);
           });
  }

  void lay(Cell cell, Meaning meaning, Shape size = {1, 1}) {
    fill(cell, size, '.');
    options_.objects.push_back({cell, size, std::move(meaning)});
  }

  /// In the room's top or bottom row, away from its corners and doorways.
  Cell spot_in(std::size_t room) {
    while (true) {
      const Cell cell = corner(room) + Cell{below(2) * (inside() - 1), 1 + below(inside() - 2)};
      if (!is_taken(cell) && cell.col != corner(room).col + (inside() / 2)) return cell;
    }
  }

  void put(std::size_t room, Meaning meaning) { lay(spot_in(room), std::move(meaning)); }

  /// In one of the last `among` rooms to be dug before `room`, that has space.
  void put_before(std::size_t room, int among, Meaning meaning) {
    for (;; ++among) {
      const std::size_t chosen =
          order_[order_of_[room] - 1 - below(std::min(among, order_of_[room]))];
      if (things_in_[chosen]++ >= 3) continue;
      put(chosen, std::move(meaning));
      return;
    }
  }

  /// Depth first for the most part, so that the way through is long.
  void dig_floor(int floor) {
    const int left = floor * plan_.rooms.cols;
    const Cell first{0, left * plan_.room};
    options_.floors.push_back({"floor " + std::to_string(floor + 1),
                               first,
                               {static_cast<int>(rows_.size()), plan_.rooms.cols * plan_.room}});
    std::vector<Doorway> open;
    const auto enter = [&](std::size_t room) {
      order_of_[room] = static_cast<int>(order_.size());
      order_.push_back(room);
      for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}}) {
        const Cell next = rooms_.cell(room) + step;
        if (!plan_.rooms.contains(next - Cell{0, left})) continue;
        const Cell middle = corner(room) + Cell{inside() / 2, inside() / 2};
        const Cell beyond = corner(rooms_.index(next)) + Cell{inside() / 2, inside() / 2};
        const Cell wall = std::max(corner(room), corner(rooms_.index(next))) - Cell{1, 1};
        open.push_back({room, rooms_.index(next),
                        step.row == 0 ? Cell{middle.row, wall.col} : Cell{wall.row, beyond.col}});
      }
    };
    const std::size_t landing =
        rooms_.index(plan_.rooms.cell(below(plan_.rooms.size())) + Cell{0, left});
    if (floor > 0) {
      const Cell down = spot_in(deepest_);
      const Cell up = spot_in(landing);
      lay(down, Meaning::link_to(up));
      lay(up, Meaning::link_to(down));
    }
    deepest_ = landing;
    for (enter(landing); !open.empty();) {
      const auto chosen =
          open.end() - 1 -
          below(below(4) == 0 ? open.size() : std::min<std::size_t>(3, open.size()));
      const Doorway doorway = *chosen;
      open.erase(chosen);
      if (order_of_[doorway.to] < 0) {
        at(doorway.cell) = '.';
        tree_.push_back(doorway);
        ways_in_[doorway.to] = doorway;
        depths_[doorway.to] = depths_[doorway.from] + 1;
        if (depths_[doorway.to] > depths_[deepest_]) deepest_ = doorway.to;
        enter(doorway.to);
      } else if (at(doorway.cell) == '#' && order_of_[doorway.from] > order_of_[doorway.to]) {
        spare_.push_back(doorway);
      }
    }
  }

  Doorway take_one(std::vector<Doorway>& doorways) {
    std::swap(doorways[below(doorways.size())], doorways.back());
    const Doorway doorway = doorways.back();
    doorways.pop_back();
    return doorway;
  }

  /// A doorway of the tree, whose first room has nothing in its middle.
  Doorway take_doorway_of_bare_room() {
    while (true) {
      const Doorway doorway = take_one(tree_);
      if (!is_furnished_[doorway.from]) {
        is_furnished_[doorway.from] = true;
        return doorway;
      }
      tree_.push_back(doorway);
    }
  }

  std::size_t take_bare_room() {
    std::size_t room = order_.front();
    while (is_furnished_[room]) room = order_[below(order_.size())];
    is_furnished_[room] = true;
    return room;
  }

  void lay_channel(int index) {
    const Doorway doorway = take_doorway_of_bare_room();
    const std::string flag = "plate " + std::to_string(index);
    const Cell first = corner(doorway.from) + Cell{2, 2};
    if (index / 2 >= plan_.loose_blocks) fill(first, {3, inside() - 3}, '#');
    fill(first + Cell{1, 0}, {1, inside() - 4}, '.');
    lay(first + Cell{1, 0}, Meaning::block());
    lay(first + Cell{1, inside() - 5}, Meaning::plate(flag));
    lay(doorway.cell, Meaning::gate(flag));
  }

  /// The blocks lie in a pen of thin walls, whose two ways in are cells that take no block.
  void lay_closet(int index) {
    const Cell first = corner(take_bare_room()) + Cell{2, 1};
    const Shape pen{inside() - 4, inside() - 4};
    const std::string flag = "plate " + std::to_string(index);
    const auto fence = [&](Cell cell, Shape size, Direction way) {
      options_.objects.push_back({cell, size, {.walls = side(way)}});
    };
    const Cell closet = first + Cell{1, pen.cols + 1};
    lay(closet - Cell{0, 1},
        Meaning::gate(flag).with_walls(side(Direction::up) | side(Direction::down)));
    lay(closet, Meaning::key("k").with_walls(side(Direction::up) | side(Direction::down) |
                                             side(Direction::right)));
    for (int block = 0; block <= (index / 2) % 2; ++block) {
      lay(first + Cell{1 + block, 1 + block}, Meaning::block());
      lay(first + Cell{pen.rows - 1, 1 + block}, Meaning::plate(flag));
    }
    for (const auto& [row, way] : {std::pair{0, Direction::up}, {pen.rows - 1, Direction::down}}) {
      lay(first + Cell{row, pen.cols / 2} + offset(way), Meaning::one_way(Direction::left));
      fence(first + Cell{row, 0}, {1, pen.cols / 2}, way);
      fence(first + Cell{row, (pen.cols / 2) + 1}, {1, (pen.cols - 1) / 2}, way);
    }
    fence(first, {pen.rows, 1}, Direction::left);
    fence(first + Cell{0, pen.cols - 1}, {1, 1}, Direction::right);
    fence(first + Cell{2, pen.cols - 1}, {pen.rows - 2, 1}, Direction::right);
  }

  void lay_ice() {
    const Cell first = corner(take_bare_room()) + Cell{1, 1};
    const Shape sheet{inside() - 2, inside() - 2};
    lay(first, Meaning::ice(), sheet);
    for (int rocks = 0; rocks < 3; ++rocks)
      options_.objects.push_back(
          {first + sheet.cell(below(sheet.size())), {1, 1}, Meaning::wall()});
  }

  /// The first of the rooms that are joined to it by open doorways of the tree.
  std::size_t region_of(std::size_t room) const {
    while (ways_in_.contains(room) && !is_taken(ways_in_.at(room).cell))
      room = ways_in_.at(room).from;
    return room;
  }

  bool has_been_to(std::size_t room, std::size_t from) const {
    while (region_of(from) != region_of(room) && ways_in_.contains(from))
      from = ways_in_.at(from).from;
    return region_of(from) == region_of(room);
  }

  /// Ledges lead back to earlier rooms, but for one in five.
  void lay_loops() {
    if (plan_.is_careful)
      std::erase_if(spare_,
                    [&](const Doorway& doorway) { return !has_been_to(doorway.to, doorway.from); });
    for (int index = 0; index < plan_.ledges + plan_.fragile_doorways && !spare_.empty(); ++index) {
      const Doorway doorway = take_one(spare_);
      const bool may_turn = !plan_.is_careful || has_been_to(doorway.from, doorway.to);
      const Direction back = direction_of(rooms_.cell(doorway.to) - rooms_.cell(doorway.from));
      lay(doorway.cell, index < plan_.ledges
                            ? Meaning::one_way(index % 5 == 4 && may_turn ? opposite(back) : back)
                            : Meaning::fragile());
    }
  }

  void lay_obstacles() {
    constexpr int kNearby = 6;
    const auto bar = [&](Meaning obstacle, Meaning opener) {
      const Doorway doorway = take_one(tree_);
      lay(doorway.cell, std::move(obstacle));
      if (plan_.is_careful && opener.switch_name == "crystal") {
        put(doorway.to, opener);
        put(doorway.from, std::move(opener));
        return;
      }
      put_before(doorway.to, kNearby, std::move(opener));
    };
    for (int index = 0; index < plan_.doors; ++index) bar(Meaning::lock("k"), Meaning::key("k"));
    for (int index = 0; index < plan_.levers; ++index) {
      const std::string flag = "lever " + std::to_string(index);
      bar(Meaning::gate(flag), Meaning::lever(flag, Sets::on));
    }
    for (int index = 0; index < plan_.items; ++index) {
      const std::string item = "item " + std::to_string(index);
      bar(Meaning::needing(item), Meaning::key(item));
      const Cell lake = corner(take_bare_room()) + Cell{1, 1};
      lay(lake, Meaning::needing(item), {inside() - 2, inside() - 2});
      lay(lake + Cell{2, 2}, Meaning::key("k"));
    }
    for (int index = 0; index < plan_.crystal_gates; ++index) {
      bar(Meaning::gate("crystal", static_cast<OpenWhen>(index % 2)), Meaning::lever("crystal"));
    }
    for (int index = 0; index < plan_.spare_keys; ++index)
      put_before(order_.back(), static_cast<int>(order_.size()), Meaning::key("k"));
  }

  std::mt19937 random_;
  AdventurePlan plan_;
  Shape rooms_;
  std::vector<std::string> rows_;
  LevelOptions options_;
  std::vector<std::size_t> order_;  // the rooms, as they are dug
  std::vector<int> order_of_;
  std::map<std::size_t, int> depths_;  // on their floors
  std::size_t deepest_ = 0;            // of the last floor so far; it has the way on
  std::vector<bool> is_furnished_;
  std::map<std::size_t, int> things_in_;
  std::map<std::size_t, Doorway> ways_in_;  // of each room but the first of a floor
  std::vector<Doorway> tree_;               // with nothing in them yet
  std::vector<Doorway> spare_;              // walls between rooms, from the later to the earlier
};

}  // namespace

Level adventure(std::uint32_t seed, const AdventurePlan& plan) {
  return AdventureDigger{seed, plan}.dig();
}

}  // namespace leewave::support
