// The other levels that a map could be, were its reader's guesses wrong.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "leewave/io/load.hpp"

namespace leewave::io {

/// A thing that may be floor or wall, or else a key that may be kept or used up.
struct Doubt {
  const Unexplained* thing = nullptr;
  std::string key_name;
};

/// The indices of the doubts that are settled the other way than in the map's own level.
using Changes = std::vector<std::size_t>;

class Variants {
 public:
  /// Of the map's things, those that would block something are in doubt.
  Variants(const Map& map, std::span<const std::string> keys_in_doubt);

  const std::vector<Doubt>& doubts() const { return doubts_; }
  /// Every thing a wall or every thing floor, with all keys in doubt used up or all kept.
  Changes extreme(bool walls, bool used_up) const;
  Level level_with(const Changes& changes);

  /// The doubts that must be tried in every combination, for a level that passes at each extreme.
  /// More floor never makes a level unsolvable, so what lies between the extremes can only add a
  /// softlock. That takes a move that cannot be undone, and a thing that changes what leads to it.
  std::vector<std::size_t> entangled();

 private:
  bool has_irreversible_moves() const;
  void read_cells();

  const Level* level_;
  std::vector<Doubt> doubts_;
  /// The level's terrain, once a variant has been asked for.
  std::vector<Meaning> table_;
  std::vector<std::uint32_t> cells_;
};

}  // namespace leewave::io
