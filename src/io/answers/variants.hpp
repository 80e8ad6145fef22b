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

  /// False if a cell dictates steps. A wall or a shut door may then be what stops a slide in the
  /// right place. Otherwise more floor, and a key that is kept, never make a level unsolvable.
  bool is_monotone() const;

  /// The doubts that must be tried in every combination, for a level that passes at each extreme.
  /// Between the extremes of a monotone level there can only be a softlock, which takes a move that
  /// cannot be undone. In any level, a thing that only adds room to walk about in changes nothing.
  std::vector<std::size_t> entangled(bool allow_softlocks);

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
