// What keeps a player from the zones that are out of sight.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "level/zones/best_case.hpp"

namespace leewave::detail {

class Obstacles {
 public:
  /// `game` and `state` must outlive this. No way that passes one of `ruled_out` is considered.
  Obstacles(const Game& game, const GameState& state, const ZoneSet& ruled_out);

  const BestCase& best_case() const { return best_case_; }
  /// For a key, door or exit that the best case does not reach: "key b at 4,7 lies behind lock B".
  std::string explain(std::int32_t zone) const;
  /// The name whose keys would open the door that is in the way, if a door or terrain is.
  std::optional<std::int32_t> missing_name(std::int32_t zone) const;
  /// The zones of the switches that would open the gate that is in the way, if a gate is.
  std::vector<std::int32_t> missing_switches(std::int32_t zone) const;

 private:
  /// From the easiest to mend to the hardest. A zone is blamed on the hardest that it cannot avoid.
  enum class Cause : std::uint8_t { none, door, exit, arrow, wall };

  struct Obstacle {
    Cause cause = Cause::wall;
    /// The door, or the exit; or the zone that the arrow points to, and the one that it comes from.
    std::int32_t zone = kNone;
    std::int32_t beyond = kNone;
    /// In place of a door: what the link asks for in vain.
    const Demand* demand = nullptr;
  };

  void spread(ZoneFlood& flood, Cause hardest, const ZoneSet& ruled_out);
  Obstacle obstacle_on(std::int32_t from, const ZoneLink& link) const;
  std::string why_shut(std::int32_t door) const;
  std::string why_gate_is_shut(const Demand& demand) const;
  std::vector<Cell> switches_that_open(Cell gate) const;
  Kind kind_of(const Demand& demand) const;
  std::string explain_demand(const Demand& demand) const;
  std::string explain_one_way(const Obstacle& obstacle) const;

  const Game& game_;
  const ZoneGraph& graph_;
  const GameState& state_;
  BestCase best_case_;
  std::vector<Obstacle> obstacles_;
};

}  // namespace leewave::detail
