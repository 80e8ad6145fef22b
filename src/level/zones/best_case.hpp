// All that could be reached if no choice ever ruled out another.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "level/zones/game.hpp"

namespace leewave::detail {

/// Floods the graph as if keys were never used up, and as if an agent could be in every place that
/// it can get to at once. What it does not reach, no play does. In a reversible graph, the
/// converse holds too.
class BestCase {
 public:
  /// Given the zones that open up with the keys of all earlier stages.
  using OnStage = std::function<void(std::span<const std::int32_t>)>;

  /// `game` must outlive the best case.
  explicit BestCase(const Game& game);

  /// Takes time in proportion to the links that it reaches.
  void look(const GameState& state, const OnStage& on_stage = {});

  const ZoneSet& reached() const { return flood_.set(); }
  /// The same zones, the last to be reached first.
  std::vector<std::int32_t> furthest_first() const {
    return {flood_.zones().rbegin(), flood_.zones().rend()};
  }
  /// The keys of each name that are held or can be reached.
  std::span<const std::int32_t> supply() const { return supply_; }

 private:
  bool allows(const GameState& state, const ZoneLink& link) const;
  void wait(const ZoneLink& link);

  const Game& game_;
  ZoneFlood flood_;
  std::vector<std::int32_t> supply_;
  std::vector<std::vector<const ZoneLink*>> waiting_;  // for more keys of each name
  std::vector<std::int32_t> fresh_names_;
};

}  // namespace leewave::detail
