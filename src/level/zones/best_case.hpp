// All that could be reached if no choice ever ruled out another.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "level/zones/game.hpp"

namespace leewave::detail {

/// Floods the graph as if keys were never used up, and as if an agent could be in every place that
/// it can get to at once, with each variable at every value that it can be given. What it does not
/// reach, no play does. In a reversible graph, the converse holds too.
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
  /// Whether the fact holds in all of the states that may follow `state`, in some, or in none.
  Truth truth(const GameState& state, const Fact& fact, bool as_it_is = false) const;
  bool allows(const GameState& state, const ZoneLink& link) const;

 private:
  static constexpr std::int32_t kHighest = std::numeric_limits<std::int32_t>::max();

  struct Bounds {
    std::int32_t low = 0;
    std::int32_t high = 0;
    /// In which they last widened.
    std::int32_t stage = kNone;
  };

  void begin(const GameState& state);
  void spread(const GameState& state);
  void wait(const ZoneLink& link);
  void try_link(const GameState& state, PlacedLink placed);
  void take_keys(const GameState& state, std::span<const std::int32_t> stage);

  const Game& game_;
  ZoneFlood flood_;
  std::vector<std::int32_t> supply_;
  std::vector<std::vector<const ZoneLink*>> waiting_;  // for more keys of each name
  std::vector<std::int32_t> fresh_names_;
  std::vector<Bounds> bounds_;         // of each variable
  std::vector<std::int32_t> widened_;  // variables whose links are to be tried again
  std::vector<std::int32_t> next_stage_;
  std::int32_t stage_ = 0;
  std::size_t tried_ = 0;  // the zones whose links with terms have been tried
};

}  // namespace leewave::detail
