// The plain way to check a dungeon, tuned: a search over (cell, keys taken, doors opened).
#pragma once

#include <cstdint>
#include <vector>

#include "leewave/level.hpp"

namespace leewave::bench {

/// For one agent, four moves, the goal `exit`, and up to 20 keys and doors of one consumable name.
///
/// The states that share their keys and doors are a layer. With no one-way cell, those that a
/// player reaches hang together and win or lose as one, so each layer takes one flood on flat
/// arrays and no backward pass.
class DungeonSearch {
 public:
  struct Verdict {
    bool solvable = false;
    bool softlock = false;
  };

  explicit DungeonSearch(const Level& level);

  /// Unless it visits every state, a search cannot tell what is unreachable.
  Verdict run(bool stop_at_first_softlock);

 private:
  enum class Fate : std::uint8_t { unknown, lost, won };

  Fate visit(std::uint32_t layer, std::int32_t from, std::int32_t held);

  std::int32_t stride_;
  std::int32_t start_ = 0;
  std::vector<std::uint8_t> plan_;   // of each cell: floor, wall, or one of `items_`
  std::vector<std::int32_t> items_;  // the cell of each key, then of each door
  std::vector<std::int32_t> exits_;
  std::int32_t keys_;
  std::vector<std::uint8_t> cells_;
  std::vector<std::int32_t> queue_;
  std::vector<Fate> fates_;  // of each layer
  bool stop_early_ = false;
  Verdict verdict_;
};

}  // namespace leewave::bench
