// Collapses all that a player can do and undo into one state, so that only choices branch.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "level/zones/game.hpp"

namespace leewave::detail {

/// An agent visits these zones, in any order.
struct Trip {
  std::int32_t agent = 0;
  std::vector<std::int32_t> zones;
  /// For a trip that ends by changing a variable, the terms of its last step.
  std::int32_t terms = kNone;
};

/// Equal for states that have the same future.
using StateCode = std::u32string;

/// An agent's range is the zones that it can visit and come back from, without paying for a door,
/// changing a variable, or stepping on a key that is to be left lying or may hurt. These are the
/// ranges of a state's agents, and the moves that lead out of them.
///
/// Where links may close, it matters just where one agent is when another moves. The range of each
/// of several agents is then only its own zone.
class FreeAreas {
 public:
  struct Choice {
    ZoneMove move;
    /// The move takes a key, or pays for a door, that has the agent's range on every side. It
    /// changes nothing but the number of keys, so all such moves of one name and price are alike.
    bool is_idle = false;
  };

  /// `game` must outlive this.
  explicit FreeAreas(const Game& game);

  /// Picks up each key of `wanted` that lies in a range, until the ranges grow no more, and lists
  /// the trips in `trips` if that is given. The rest of the class describes the result.
  void settle(GameState& state, const ZoneSet& wanted, std::vector<Trip>* trips = nullptr);

  /// The first of each group of agents that share a range. Only they have choices.
  std::span<const std::int32_t> leaders() const { return leaders_; }
  const ZoneFlood& range(std::int32_t agent) const { return ranges_[range_of_[agent]]; }
  std::span<const Choice> choices() const { return choices_; }
  /// True if the zone is in the agent's range, or one move out of it.
  bool offers(ZoneMove move) const;

  StateCode code(const GameState& state) const;

 private:
  struct IdleZone {
    std::int32_t range;
    std::int32_t zone;
  };

  bool roams(const GameState& state, const ZoneSet& wanted, std::int32_t zone) const;
  void find_range(const GameState& state, const ZoneSet& wanted, std::int32_t from,
                  ZoneFlood& range);
  void find_ranges(const GameState& state, const ZoneSet& wanted);
  bool pick_up_keys(GameState& state, std::vector<Trip>* trips) const;
  bool pick_up_keys(GameState& state, std::int32_t agent, std::span<const std::int32_t> zones,
                    std::vector<Trip>* trips) const;
  void follow_chain(GameState& state, const ZoneSet& wanted, std::int32_t agent,
                    std::vector<Trip>* trips);
  bool is_idle(const GameState& state, const ZoneFlood& range, std::int32_t index) const;
  void find_choices(const GameState& state);
  void find_choices(const GameState& state, std::int32_t agent);
  bool is_free(const GameState& state, const ZoneLink& link) const {
    return game_.passes_now(state, link) && game_.is_quiet(state, link);
  }

  const Game& game_;
  bool may_roam_;
  std::vector<bool> opens_freely_;  // of each name: it has terrain, or doors that spend nothing
  std::vector<std::int32_t> leaders_;
  std::vector<std::int32_t> range_of_;       // of each agent
  std::vector<ZoneFlood> ranges_;            // of each leader, and spare ones
  std::vector<std::int32_t> last_range_at_;  // of each zone, with several agents
  ZoneFlood scratch_;
  std::vector<const ZoneLink*> shut_;  // scratch for follow_chain
  std::vector<Choice> choices_;
  std::vector<IdleZone> idle_zones_;  // doors among them may be too dear
  Budget::Lease lease_;
};

}  // namespace leewave::detail
