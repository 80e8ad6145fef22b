// What a file leaves open, so that its reader had to guess.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "leewave/error.hpp"
#include "leewave/movement.hpp"

namespace leewave::io {

/// The cells of a row from column `begin` up to `end`.
struct CellRun {
  std::int32_t row = 0;
  std::int32_t begin = 0;
  std::int32_t end = 0;

  friend auto operator<=>(const CellRun&, const CellRun&) = default;
};

/// The step from a cell to its neighbour, and the step back.
struct CellPair {
  Cell from;
  Direction direction = Direction::none;

  friend auto operator<=>(const CellPair&, const CellPair&) = default;
};

/// What something solid blocks: the cells that it covers, and steps between other cells.
struct Footprint {
  std::vector<CellRun> cells;
  std::vector<CellPair> steps;

  friend bool operator==(const Footprint&, const Footprint&) = default;
};

/// Tiles or objects on an editor's map that neither the legend nor a common name explains.
struct Unexplained {
  /// The legend key that would explain them: "class:Crate", "layer:Trees".
  std::string key;
  /// Whether the level has them as wall or, as a rule, as floor.
  bool is_wall = false;
  Footprint footprint;
  /// The cell under the middle of each of them that is an object, and not a tile.
  std::vector<Cell> objects;
  /// True for objects such as stairs, of which nothing says where they lead.
  bool may_be_link = false;

  friend bool operator==(const Unexplained&, const Unexplained&) = default;
};

struct Guesses {
  std::vector<Unexplained> things;
  /// Key names with several doors, which the level has as kept for ever though nothing says so of
  /// them by name. Only for an editor's map, or with `unused_consumable`.
  std::vector<std::string> kept_keys;
  /// Whether the legend file has `consumable`, and those of its names that the level lacks.
  bool lists_consumable = false;
  std::vector<std::string> unused_consumable;

  friend bool operator==(const Guesses&, const Guesses&) = default;
};

/// The answer depends on something that only a legend can tell.
class NeedsLegend : public Error {
 public:
  NeedsLegend(const std::string& message, std::string legend)
      : Error{message}, legend_{std::move(legend)} {}

  /// A legend file with an entry for each thing in question, to be corrected and then used.
  const std::string& legend() const { return legend_; }

 private:
  std::string legend_;
};

}  // namespace leewave::io
