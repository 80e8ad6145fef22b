// Seeded maps of many kinds, the same on every platform.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <string_view>

#include "support/grid_oracle.hpp"

namespace leewave::support {

/// Random numbers that do not depend on the standard library's distributions.
class MapDice {
 public:
  explicit MapDice(std::uint32_t seed) : engine_{seed} {}

  /// From 0 up to, but without, `count`.
  int below(std::size_t count) { return static_cast<int>(engine_() % count); }
  bool percent(int chance) { return below(100) < chance; }
  template <class Items>
  auto pick(const Items& items) {
    return items[below(items.size())];
  }
  Cell cell_in(Shape shape) { return shape.cell(below(shape.size())); }

 private:
  std::mt19937 engine_;
};

inline constexpr std::array<std::string_view, 13> kMapKinds{
    "empty",     "islands", "clutter",   "dense-clutter", "small-rooms", "large-rooms", "maze",
    "wide-maze", "loops",   "warehouse", "caves",         "spiral",      "serpentine"};

/// A map of one of those kinds, with at least one open cell.
GridModel make_map(std::string_view kind, Shape shape, MapDice& dice);

/// Whole costs from 1 to 1e14.
void add_costs_of_every_magnitude(GridModel& model, MapDice& dice);

/// From one thin wall to so many that they cut the map up, some of them on its edge.
void add_thin_walls(GridModel& model, MapDice& dice);

/// Links between random cells, some of which share an end. Most often their lengths are whole.
void add_links(GridModel& model, int count, MapDice& dice);

/// Gives the map a random mix of diagonals, corner rules, costs, arrows, portals and thin walls.
void add_random_rules(GridModel& model, MapDice& dice);

}  // namespace leewave::support
