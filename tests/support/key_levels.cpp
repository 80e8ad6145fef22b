#include "support/key_levels.hpp"

#include <algorithm>
#include <random>
#include <vector>

namespace leewave::support {
namespace {

/// A square of symbols, and the dice that decide what goes where.
class Sketch {
 public:
  Sketch(std::uint32_t seed, int side, char fill)
      : random_{seed}, shape_{side, side}, symbols_(shape_.size(), fill) {}

  char& operator[](Cell cell) { return symbols_[shape_.index(cell)]; }
  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  Cell any_cell() { return shape_.cell(below(shape_.size())); }

  /// Removes one of `cells` at random.
  Cell draw(std::vector<Cell>& cells) {
    std::swap(cells[below(cells.size())], cells.back());
    const Cell cell = cells.back();
    cells.pop_back();
    return cell;
  }

  void strew_walls(int percent) {
    for (char& symbol : symbols_) symbol = below(100) < percent ? '#' : '.';
  }

  /// A maze by depth-first search, whose junctions lie `pitch` apart within the given corners.
  /// Calls `join` for each pair of them that it connects.
  template <class Join>
  void carve(Cell first, Cell last, int pitch, Join join) {
    (*this)[first] = '.';
    for (std::vector<Cell> trail{first}; !trail.empty();) {
      std::vector<Cell> choices;
      for (int way = 0; way < 4; ++way) {
        const Cell step = offset(static_cast<Direction>(way));
        const Cell next = trail.back() + Cell{step.row * pitch, step.col * pitch};
        const bool inside = next.row >= first.row && next.row <= last.row &&
                            next.col >= first.col && next.col <= last.col;
        if (inside && (*this)[next] == '#') choices.push_back(next);
      }
      if (choices.empty()) {
        trail.pop_back();
        continue;
      }
      const Cell next = draw(choices);
      (*this)[next] = '.';
      join(trail.back(), next);
      trail.push_back(next);
    }
  }

  /// The floor that can be reached from the starts, passing every lock.
  std::vector<Cell> reachable_floor() {
    seen_.assign(shape_.size(), false);
    std::vector<Cell> floor;
    std::vector<Cell> none;
    for (std::size_t at = 0; at < symbols_.size(); ++at) {
      if (symbols_[at] == '@') explore(shape_.cell(at), floor, none);
    }
    return floor;
  }

  /// Puts locks on some of `doorways`, and each key where it can be reached before its lock.
  void lock_up(std::vector<Cell> doorways, int keys, bool chained) {
    for (int key = 0; key < keys && !doorways.empty(); ++key) (*this)[draw(doorways)] = kUnnamed;
    std::vector<Cell> closed;
    std::vector<Cell> older;
    std::vector<Cell> newest;
    seen_.assign(shape_.size(), false);
    for (std::size_t at = 0; at < symbols_.size(); ++at) {
      if (symbols_[at] == '@') explore(shape_.cell(at), older, closed);
    }
    for (char name = 0; !closed.empty(); ++name) {
      const bool is_link = chained && !newest.empty() && below(3) > 0;
      if (is_link) (*this)[draw(newest)] = static_cast<char>('a' + name);
      older.insert(older.end(), newest.begin(), newest.end());
      newest.clear();
      const bool has_key = is_link || !older.empty();
      if (has_key && !is_link) (*this)[draw(older)] = static_cast<char>('a' + name);
      const Cell door = draw(closed);
      (*this)[door] = has_key ? static_cast<char>('A' + name) : '.';
      explore(door, newest, closed);
      std::erase(newest, door);
    }
  }

  std::string text() const {
    std::string text;
    for (std::int32_t row = 0; row < shape_.rows; ++row) {
      text += symbols_.substr(shape_.index({row, 0}), shape_.cols) + '\n';
    }
    return text;
  }

 private:
  static constexpr char kUnnamed = '?';

  void explore(Cell from, std::vector<Cell>& floor, std::vector<Cell>& closed) {
    seen_[shape_.index(from)] = true;
    for (std::vector<Cell> stack{from}; !stack.empty();) {
      const Cell cell = stack.back();
      stack.pop_back();
      if ((*this)[cell] == '.') floor.push_back(cell);
      for (int way = 0; way < 4; ++way) {
        const Cell next = cell + offset(static_cast<Direction>(way));
        if (!shape_.contains(next) || (*this)[next] == '#' || seen_[shape_.index(next)]) continue;
        seen_[shape_.index(next)] = true;
        ((*this)[next] == kUnnamed ? closed : stack).push_back(next);
      }
    }
  }

  std::mt19937 random_;
  Shape shape_;
  std::string symbols_;
  std::vector<bool> seen_;
};

Cell halfway(Cell a, Cell b) { return {(a.row + b.row) / 2, (a.col + b.col) / 2}; }

/// Strews walls until the starts reach at least `room` cells of floor, and returns those.
std::vector<Cell> open_ground(Sketch& sketch, int wall_percent, int agents, int room) {
  while (true) {
    sketch.strew_walls(wall_percent);
    for (int agent = 0; agent < agents; ++agent) sketch[sketch.any_cell()] = '@';
    std::vector<Cell> floor = sketch.reachable_floor();
    if (std::ssize(floor) >= room) return floor;
  }
}

}  // namespace

std::string vault(std::uint32_t seed, const VaultPlan& plan) {
  Sketch sketch{seed, plan.side, '#'};
  const int middle = plan.side / 2;
  std::vector<Cell> doorways;
  for (const Cell corner : {Cell{0, 0}, Cell{0, middle}, Cell{middle, 0}, Cell{middle, middle}}) {
    sketch.carve(corner + Cell{1, 1}, corner + Cell{middle - 1, middle - 1}, 2,
                 [&](Cell a, Cell b) {
                   sketch[halfway(a, b)] = '.';
                   doorways.push_back(halfway(a, b));
                 });
  }
  for (int loops = 0; loops < plan.loops;) {
    const Cell cell = sketch.any_cell();
    const bool is_inner = cell.row % middle != 0 && cell.col % middle != 0;
    if (!is_inner || (cell.row + cell.col) % 2 == 0 || sketch[cell] != '#') continue;
    sketch[cell] = '.';
    ++loops;
  }
  const std::string_view centre = plan.agents == 1 ? "....@...." : "@#@###@#@";
  for (int at = 0; at < 9; ++at)
    sketch[{middle - 1 + (at / 3), middle - 1 + (at % 3)}] = centre[at];
  sketch.lock_up(doorways, plan.keys, plan.chained);
  return sketch.text();
}

std::string keyed_dungeon(std::uint32_t seed, int rooms_across, int keys) {
  constexpr int kPitch = 10;
  const int side = (rooms_across * kPitch) + 1;
  Sketch sketch{seed, side, '#'};
  std::vector<Cell> doorways;
  const auto join = [&](Cell a, Cell b) {
    const int slide = sketch.below(kPitch - 1) - ((kPitch / 2) - 1);
    const Cell doorway = halfway(a, b) + (a.row == b.row ? Cell{slide, 0} : Cell{0, slide});
    if (sketch[doorway] == '#') doorways.push_back(doorway);
    sketch[doorway] = '.';
  };
  constexpr Cell kFirst{kPitch / 2, kPitch / 2};
  sketch.carve(kFirst, {side - 1, side - 1}, kPitch, join);
  for (int extra = 0; extra < rooms_across * rooms_across / 3; ++extra) {
    const int along = sketch.below(rooms_across - 1) * kPitch;
    const int across = sketch.below(rooms_across) * kPitch;
    const bool is_level = sketch.below(2) == 0;
    const Cell room = kFirst + (is_level ? Cell{across, along} : Cell{along, across});
    join(room, room + (is_level ? Cell{0, kPitch} : Cell{kPitch, 0}));
  }
  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col) {
      if (row % kPitch != 0 && col % kPitch != 0) sketch[{row, col}] = '.';
    }
  }
  sketch[{1, 1}] = '@';
  sketch.lock_up(doorways, keys, false);
  return sketch.text();
}

std::string cluttered_puzzle(std::uint32_t seed, int side, int keys, int wall_percent) {
  Sketch sketch{seed, side, '.'};
  sketch.lock_up(open_ground(sketch, wall_percent, 1, side * side / 3), keys, false);
  return sketch.text();
}

std::string hall(std::uint32_t seed, int side, int keys, int agents) {
  Sketch sketch{seed, side, '.'};
  std::vector<Cell> floor = open_ground(sketch, 10, agents, std::max(keys, side * side / 2));
  for (int key = 0; key < keys; ++key) sketch[sketch.draw(floor)] = '*';
  return sketch.text();
}

Legend hall_legend() { return Legend{}.set("*", Meaning::key("coin")); }

Level lock_chain(int locks, bool consumable) {
  const std::size_t length = (4 * static_cast<std::size_t>(locks)) + 2;
  std::vector rows{'@' + std::string(length - 2, '.') + '$', std::string(length, '#')};
  LevelOptions options;
  for (int lock = 0; lock < locks; ++lock) {
    const std::string name = std::to_string(lock);
    rows[1][(4 * lock) + 2] = '.';
    options.objects.push_back({.at = {1, (4 * lock) + 2}, .is = Meaning::key(name)});
    options.objects.push_back({.at = {0, (4 * lock) + 4}, .is = Meaning::lock(name)});
    if (consumable) options.consumable.push_back(name);
  }
  return Level::from_rows(rows, {}, std::move(options));
}

}  // namespace leewave::support
