// Everything that can happen in a small level, by Dijkstra's search over every state.
#pragma once

#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "support/referee.hpp"

namespace leewave::support {

class LevelOracle {
 public:
  explicit LevelOracle(const Level& level, const RefereeOptions& options = {});

  /// Of the cheapest winning route; nothing if the level is unsolvable.
  std::optional<double> cost() const { return cost_; }
  bool has_softlock() const;
  /// True if no steps lead from `state`, which must be reachable, to a win.
  bool is_lost(const Referee::State& state) const { return !can_win_[index_.at(state)]; }
  /// The cells that an agent stands on in some state.
  const std::set<Cell>& entered() const { return entered_; }
  std::size_t states() const { return index_.size(); }

 private:
  std::unordered_map<Referee::State, std::size_t, Referee::Hash> index_;
  std::vector<bool> can_win_;
  std::set<Cell> entered_;
  std::optional<double> cost_;
};

}  // namespace leewave::support
