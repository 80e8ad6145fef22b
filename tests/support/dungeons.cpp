#include "support/dungeons.hpp"

#include <algorithm>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace leewave::support {
namespace {

class DungeonDigger {
 public:
  DungeonDigger(std::uint32_t seed, const DungeonPlan& plan)
      : random_{seed},
        plan_{plan},
        rooms_{plan.side / plan.room, plan.side / plan.room},
        rows_(plan.side, std::string(plan.side, '.')),
        is_reached_(rooms_.size()) {}

  Level dig() {
    raise_walls();
    cut_doorways();
    furnish();
    Legend legend;
    legend.set("v", Meaning::one_way(Direction::down)).set(">", Meaning::one_way(Direction::right));
    return Level::from_rows(rows_, std::move(legend), {.consumable = {"k"}});
  }

 private:
  struct Doorway {
    std::size_t a;
    std::size_t b;
    Cell cell;
  };

  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
  char& at(Cell cell) { return rows_[cell.row][cell.col]; }
  Cell corner(std::size_t room) const {
    return {rooms_.cell(room).row * plan_.room, rooms_.cell(room).col * plan_.room};
  }
  void shuffle(std::vector<Doorway>& doorways) {
    for (std::size_t left = doorways.size(); left > 1; --left) {
      std::swap(doorways[left - 1], doorways[below(left)]);
    }
  }

  void raise_walls() {
    for (int wall = plan_.room - 1; wall < plan_.side; wall += plan_.room) {
      for (int along = 0; along < plan_.side; ++along) at({wall, along}) = at({along, wall}) = '#';
    }
  }

  std::vector<Doorway> possible_doorways() {
    const int wall = plan_.room - 1;
    std::vector<Doorway> possible;
    for (std::size_t room = 0; room < rooms_.size(); ++room) {
      if (rooms_.cell(room).col + 1 < rooms_.cols) {
        possible.push_back({room, room + 1, corner(room) + Cell{below(wall), wall}});
      }
      if (rooms_.cell(room).row + 1 < rooms_.rows) {
        possible.push_back({room, room + rooms_.cols, corner(room) + Cell{wall, below(wall)}});
      }
    }
    shuffle(possible);
    return possible;
  }

  void cut_doorways() {
    std::vector<std::size_t> part(rooms_.size());
    std::iota(part.begin(), part.end(), 0);
    std::vector<Doorway> spare;
    for (const Doorway& doorway : possible_doorways()) {
      const std::size_t a = part[doorway.a];
      const std::size_t b = part[doorway.b];
      (a == b ? spare : doorways_).push_back(doorway);
      std::ranges::replace(part, a, b);
    }
    shuffle(spare);
    spare.resize(std::min(spare.size(), doorways_.size() * plan_.loop_percent / 100));
    doorways_.insert(doorways_.end(), spare.begin(), spare.end());
    shuffle(doorways_);
    for (int index = 0; const Doorway& doorway : doorways_) {
      const char ledge = doorway.b == doorway.a + 1 ? '>' : 'v';
      at(doorway.cell) = index < plan_.doors + plan_.ledges ? ledge : '.';
      if (index++ < plan_.doors) at(doorway.cell) = 'K';
    }
  }

  /// Adds `room`, and all that is joined to it with no lock between, to the rooms reached.
  void enter(std::size_t room) {
    if (is_reached_[room]) return;
    is_reached_[room] = true;
    reached_.push_back(room);
    for (const auto& [a, b, cell] : doorways_) {
      if ((a == room || b == room) && at(cell) != 'K') enter(a == room ? b : a);
    }
  }

  /// In one of the rooms reached, from the `first` on.
  void place(char symbol, std::size_t first) {
    while (true) {
      const Cell room = corner(reached_[first + below(reached_.size() - first)]);
      char& spot = at(room + Cell{below(plan_.room - 1), below(plan_.room - 1)});
      if (spot != '.') continue;
      spot = symbol;
      return;
    }
  }

  void furnish() {
    enter(below(rooms_.size()));
    place('@', 0);
    std::size_t newest = 0;
    for (int key = 0; key < plan_.keys; ++key) {
      shuffle(doorways_);
      const auto door = std::ranges::find_if(doorways_, [&](const Doorway& doorway) {
        return is_reached_[doorway.a] != is_reached_[doorway.b];
      });
      place('k', plan_.key_behind_each_door && door != doorways_.end() ? newest : 0);
      if (door == doorways_.end()) continue;
      newest = reached_.size();
      enter(is_reached_[door->a] ? door->b : door->a);
    }
    place('$', newest);
  }

  std::mt19937 random_;
  DungeonPlan plan_;
  Shape rooms_;
  std::vector<std::string> rows_;
  std::vector<Doorway> doorways_;
  std::vector<bool> is_reached_;
  std::vector<std::size_t> reached_;
};

}  // namespace

Level dungeon(std::uint32_t seed, const DungeonPlan& plan) {
  return DungeonDigger{seed, plan}.dig();
}

}  // namespace leewave::support
