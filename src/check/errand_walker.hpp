// Runs errands a cell at a time, by breadth-first search under the rules of play.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "check/scene.hpp"
#include "level/play.hpp"

namespace leewave::detail {

class ErrandWalker {
 public:
  /// `game` must outlive the walker.
  explicit ErrandWalker(const Game& game);

  /// Goes to the nearest zone of the errand, and on until none is left or the goal is met.
  void run(const Errand& errand);
  std::vector<Step> take_steps() { return std::move(steps_); }

 private:
  /// An index into the grid with a wall around it.
  using Spot = std::uint32_t;

  struct Found {
    Spot spot;
    /// An index into `found_`.
    std::uint32_t parent;
  };

  Spot spot_of(Cell cell) const { return static_cast<Spot>(walled_.index(cell + Cell{1, 1})); }
  Cell cell_of(Spot spot) const { return walled_.cell(spot) - Cell{1, 1}; }

  Found search(Cell from);
  std::optional<Spot> spread_by_the_rules(std::uint32_t at);
  bool arrives(Cell cell, std::uint32_t parent);

  const Game& game_;
  const Level& level_;
  Play play_;
  Shape walled_;
  ZoneSet pending_;
  std::vector<std::uint8_t> flags_;  // of each spot
  std::vector<bool> is_portal_found_;
  std::vector<Found> found_;  // has a place for every cell, and one more
  std::uint32_t found_count_ = 0;
  std::vector<Step> steps_;
};

}  // namespace leewave::detail
