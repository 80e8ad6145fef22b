#include "support/random_level.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <random>
#include <vector>

namespace leewave::support {
namespace {

Legend legend_of_every_rule() {
  Legend legend;
  legend.set("^", Meaning::one_way(Direction::up)).set("v", Meaning::one_way(Direction::down));
  legend.set("<", Meaning::one_way(Direction::left)).set(">", Meaning::one_way(Direction::right));
  legend.set("0", Meaning::portal("stairs")).set("1", Meaning::portal("lift"));
  legend.set("3", Meaning::costing(3)).set("~", Meaning::costing(0.25));
  legend.set("G", Meaning::lock("a", 2)).set("H", Meaning::lock("k", 2));
  return legend;
}

class LevelDrawer {
 public:
  LevelDrawer(std::uint32_t seed, const LevelMix& mix) : random_{seed}, mix_{mix} {}

  RandomLevel draw() {
    const int agents = one_in(3) ? between(1, mix_.agents) : 1;
    lay_walls(agents);
    lay_terrain();
    LevelOptions options{.objects = lay_keys_and_doors()};
    scatter("$", between(0, 2));
    scatter("@", agents);
    if (mix_.consumable && !one_in(4)) options.consumable.emplace_back("k");
    if (mix_.consumable && one_in(5)) options.consumable.emplace_back("a");

    Legend legend = legend_of_every_rule();
    for (int left = mix_.mechanisms; left > 0; left -= between(1, 2)) lay_mechanism(legend);
    if (mix_.thin_walls > 0) lay_thin_walls(legend, options.objects);
    if (mix_.combines) combine_meanings(legend, options.objects);
    if (mix_.huge_costs) lay_huge_costs(legend);

    Level level = Level::from_rows(rows_, std::move(legend), std::move(options));
    if (level.starts().empty() || level.keys().empty()) return draw();
    if (!level.exits().empty() && one_in(2)) {
      level.set_goal(one_in(3) ? Goal::keys : Goal::keys_and_exit);
    }
    return {std::move(level), movement()};
  }

 private:
  int between(int low, int high) {
    return low + static_cast<int>(random_() % static_cast<unsigned>(std::max(1, high - low + 1)));
  }
  bool one_in(int count) { return between(1, count) == 1; }
  char pick(std::string_view symbols) {
    return symbols[between(0, static_cast<int>(symbols.size()) - 1)];
  }
  Cell any_cell() { return {between(0, shape_.rows - 1), between(0, shape_.cols - 1)}; }
  char& at(Cell cell) { return rows_[cell.row][cell.col]; }

  /// Either clutter, or a maze with some loops, in which a single cell can bar the way.
  void lay_walls(int agents) {
    const int rows = agents == 1 ? mix_.rows : std::min(mix_.rows, agents == 2 ? 4 : 3);
    const int cols = agents == 1 ? mix_.cols : std::min(mix_.cols, agents == 2 ? 6 : 4);
    shape_ = {between(one_in(8) ? 1 : rows / 2 + 1, rows), between(cols / 2 + 1, cols)};
    rows_.assign(shape_.rows, std::string(shape_.cols, '.'));
    if (one_in(3)) {
      scatter("#", between(0, shape_.rows * shape_.cols * 2 / 5));
      return;
    }
    for (int row = 1; row < shape_.rows; row += 2) {
      for (int col = 1; col < shape_.cols; col += 2) {
        at({row, col}) = '#';
        const Cell beside = Cell{row, col} + offset(static_cast<Direction>(between(0, 3)));
        if (shape_.contains(beside) && !one_in(5)) at(beside) = '#';
      }
    }
  }

  void lay_terrain() {
    if (one_in(4)) scatter("0", between(1, 3));
    if (one_in(8)) scatter("1", 2);
    if (mix_.costs && one_in(3)) {
      const std::string_view costs = one_in(2) ? "3" : "3~";
      scatter(costs, between(1, 6));
    }
    if (!one_in(3)) scatter("^v<>", between(0, mix_.one_way_cells));
  }

  /// Some come with a symbol, some with an object, and the rest are objects of their own.
  void lay_thin_walls(Legend& legend, std::vector<Object>& objects) {
    const auto any_side = [&] { return side(static_cast<Direction>(between(0, 3))); };
    if (one_in(2)) {
      const std::string symbol{pick("#@$kK0>3")};
      legend.set(symbol, legend.entries()[legend.find(symbol)].meaning.with_walls(any_side()));
    }
    if (!objects.empty() && one_in(3)) objects.front().is.walls = any_side();
    const int borders = 2 * shape_.rows * shape_.cols;
    for (int left = between(1, borders * mix_.thin_walls / 100); left > 0; --left) {
      const Object wall{any_cell(), {1, 1}, {.walls = any_side()}};
      objects.insert(one_in(2) ? objects.begin() : objects.end(), wall);
    }
  }

  void combine_meanings(Legend& legend, std::vector<Object>& objects) {
    const auto add_to = [&](Meaning meaning) {
      if (meaning.kind == Kind::wall) return meaning;
      if (meaning.cost == 1 && one_in(3))
        meaning = meaning.with(Meaning::costing(one_in(2) ? 0.5 : 4));
      if (meaning.arrow == Direction::none && one_in(3))
        meaning = meaning.with(Meaning::one_way(static_cast<Direction>(between(0, 3))));
      if (meaning.portal_name.empty() && !meaning.link && !meaning.is_ice &&
          meaning.conveyor == Direction::none && one_in(3))
        meaning = meaning.with(Meaning::portal("stairs"));
      return meaning;
    };
    for (int left = between(1, 5); left > 0; --left) {
      const std::string symbol{pick("@$kkaKKA0>3")};
      legend.set(symbol, add_to(legend.entries()[legend.find(symbol)].meaning));
    }
    for (Object& object : objects) {
      if (object.is.kind == Kind::lock) object.is = add_to(object.is);
    }
  }

  /// Under a symbol of its own or, where meanings combine, at times with one that is there.
  void lay(Legend& legend, const Meaning& meaning, int count) {
    if (spare_symbols_.empty()) return;
    const Cell cell = any_cell();
    Meaning laid = meaning;
    if (mix_.combines && one_in(2)) {
      try {
        laid = legend.entries()[legend.find({&at(cell), 1})].meaning.with(meaning);
      } catch (const Error&) {
        laid = meaning;
      }
    }
    const std::string symbol{spare_symbols_.back()};
    spare_symbols_.pop_back();
    legend.set(symbol, laid);
    if (laid != meaning) at(cell) = symbol.front();
    if (laid == meaning) scatter(symbol, count);
  }

  void lay_mechanism(Legend& legend) {
    const auto lay_gates = [&](const std::string& flag) {
      lay(legend, Meaning::gate(flag), between(0, 2));
      if (one_in(2)) lay(legend, Meaning::gate(flag, OpenWhen::off), between(1, 2));
    };
    const auto any_way = [&] { return static_cast<Direction>(between(0, 3)); };
    const std::string flag{pick("xy")};
    switch (between(0, 7)) {
      case 0:
        lay(legend, Meaning::needing("b"), between(1, 6));
        scatter("b", between(0, 1));
        return;
      case 1:
        for (int left = between(1, 3); left > 0; --left) {
          const Cell target = any_cell();
          lay(legend, Meaning::link_to(target, one_in(2)), 1);
        }
        return;
      case 2:
      case 3:
        for (int left = between(1, 2); left > 0; --left) {
          lay(legend, Meaning::lever(flag, static_cast<Sets>(between(0, 2))), 1);
        }
        lay_gates(flag);
        return;
      case 4:
        for (int left = between(1, 3); left > 0; --left) lay(legend, Meaning::ice(), between(1, 4));
        return;
      case 5:
        for (int left = between(1, 4); left > 0; --left) {
          const Direction way = any_way();
          lay(legend, Meaning::conveying(way), between(1, 2));
        }
        return;
      case 6:
        lay(legend, Meaning::fragile(), between(1, 3));
        return;
      default:
        if (std::exchange(has_blocks_, true)) return;
        lay(legend, Meaning::block(), between(1, 2));
        if (one_in(3)) return;
        lay(legend, Meaning::plate("z"), between(1, 2));
        lay_gates("z");
        return;
    }
  }

  void lay_huge_costs(Legend& legend) {
    // Two costs that are nearly the same tell routes apart by their last digit.
    const double cost = huge_cost(random_());
    legend.set("~", Meaning::costing(cost)).set("%", Meaning::costing(cost + between(1, 3)));
    legend.set("&", Meaning::costing(one_in(2) ? 1e18 : huge_cost(random_())));
    scatter("~~%%&", between(1, shape_.rows * shape_.cols / 3));
  }

  std::vector<Object> lay_keys_and_doors() {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kKeysAndLocks{
        {{"k", "KKKKH"}, {"k", "KKKKH"}, {"kka", "KKKAAGH"}, {"kabc", "KABC"}}};
    const auto [keys, locks] = kKeysAndLocks[between(0, 3)];
    std::vector<Object> objects;
    for (int doors = between(0, mix_.doors); doors > 0; --doors) {
      if (one_in(6)) {
        const int count = one_in(5) ? 2 : 1;
        objects.push_back(object(Meaning::lock({pick(keys)}, count)));
      } else {
        scatter(locks, 1);
      }
    }
    if (one_in(12)) objects.push_back(object(one_in(2) ? Meaning::wall() : Meaning::floor()));
    scatter(keys, between(1, mix_.keys));
    return objects;
  }

  /// Prefers floor, so that few things are lost beneath others.
  void scatter(std::string_view symbols, int count) {
    for (int placed = 0; placed < count; ++placed) {
      Cell cell = any_cell();
      for (int tries = 0; tries < 8 && at(cell) != '.'; ++tries) cell = any_cell();
      at(cell) = pick(symbols);
    }
  }

  Object object(Meaning meaning) {
    const Cell cell = any_cell();
    const Shape size{between(1, std::min(2, shape_.rows - cell.row)),
                     between(1, std::min(3, shape_.cols - cell.col))};
    return {cell, size, std::move(meaning)};
  }

  Movement movement() {
    if (!mix_.eight_moves || !one_in(3)) return {};
    return {Moves::eight, one_in(4) ? Diagonal::one : Diagonal::sqrt2,
            static_cast<Corners>(between(0, 3) % 3)};
  }

  std::mt19937 random_;
  LevelMix mix_;
  Shape shape_;
  std::vector<std::string> rows_;
  std::string spare_symbols_ = "LMNOPQRSTUVWXYZlmnopqrstuwxyz";
  bool has_blocks_ = false;
};

}  // namespace

RandomLevel random_level(std::uint32_t seed, const LevelMix& mix) {
  return LevelDrawer{seed, mix}.draw();
}

RandomLevel random_room_maze(std::uint32_t seed) {
  std::mt19937 random{seed};
  Legend legend = legend_of_every_rule();
  legend.set("t", Meaning::lever("t"))
      .set("T", Meaning::gate("t"))
      .set("U", Meaning::gate("t", OpenWhen::off));
  legend.set("l", Meaning::lever("l", Sets::on))
      .set("L", Meaning::gate("l"))
      .set("M", Meaning::gate("l", OpenWhen::off));
  legend.set("~", Meaning::needing("b")).set("x", Meaning::fragile()).set("_", Meaning::ice());
  legend.set("O", Meaning::block()).set("p", Meaning::plate("p")).set("P", Meaning::gate("p"));
  std::string in_rooms = "kkkkk..";
  std::string in_doorways = "KKKK....##";
  for (const auto& [rooms, doorways] : {std::pair{"", "<>^v"},
                                        {"tt", "TU"},
                                        {"l", "LM"},
                                        {"b", "~"},
                                        {"", "x"},
                                        {"_", ""},
                                        {"Op", "P"},
                                        {"a", "A"}}) {
    if (random() % 3 != 0) continue;
    in_rooms += rooms;
    in_doorways += doorways;
  }
  const Shape shape{3 + static_cast<int>(2 * (random() % 2)),
                    5 + static_cast<int>(2 * (random() % 2))};
  std::vector<std::string> rows(shape.rows, std::string(shape.cols, '#'));
  for (std::size_t index = 0; index < shape.size(); ++index) {
    const auto [row, col] = shape.cell(index);
    const std::string& choices = (row + col) % 2 == 0 ? in_rooms : in_doorways;
    if (row % 2 == 0 || col % 2 == 0) rows[row][col] = choices[random() % choices.size()];
  }
  rows[2 * (random() % 2)][2 * (random() % 2)] = '@';
  rows.back().back() = '$';
  return {Level::from_rows(rows, std::move(legend), {.consumable = {"k"}})};
}

double huge_cost(std::uint32_t choice) {
  // Half of them lie in the last few magnitudes, where a double has no digit to spare.
  const int bits = static_cast<int>(choice % 2 == 0 ? (choice / 2) % 53 : 44 + ((choice / 2) % 9));
  return std::ldexp(1, bits) + ((choice >> 16U) % 7);
}

std::uint32_t seeds(std::uint32_t usual) {
  const char* const factor = std::getenv("LEEWAVE_SEEDS");
  return usual * (factor == nullptr ? 1 : static_cast<std::uint32_t>(std::stoul(factor)));
}

std::string to_string(const RandomLevel& drawn) {
  const auto& [level, movement] = drawn;
  std::string text = "\n";
  for (const std::string& row : level.rows()) text += row + '\n';
  for (const auto& [symbol, meaning] : level.legend().changes()) {
    const bool is_usual = meaning.kind < Kind::ignore && meaning.walls == 0 && meaning.cost <= 3;
    if (is_usual && meaning.parts().size() == 1) continue;
    text +=
        symbol + " is " + to_string(meaning) + ", costing " + std::to_string(meaning.cost) + '\n';
  }
  for (const Object& object : level.options().objects) {
    text += to_string(object.is) + " from " + to_string(object.at) + " to " +
            to_string(object.at + Cell{object.size.rows - 1, object.size.cols - 1}) + '\n';
  }
  for (const std::string& name : level.options().consumable) text += "consumable " + name + '\n';
  text += "goal " + std::string{to_string(level.goal())} + '\n';
  if (movement.moves == Moves::eight) {
    text += "eight moves, diagonal " + std::string{to_string(movement.diagonal)} + ", corners " +
            std::string{to_string(movement.corners)} + '\n';
  }
  return text;
}

}  // namespace leewave::support
