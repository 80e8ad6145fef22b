#include "support/level_oracle.hpp"

#include <algorithm>
#include <functional>
#include <queue>

namespace leewave::support {

LevelOracle::LevelOracle(const Level& level, const RefereeOptions& options) {
  const Referee referee{level, options};
  std::vector<const Referee::State*> states;
  std::vector<double> costs;
  std::vector<std::vector<std::size_t>> parents;
  using Waiting = std::pair<double, std::size_t>;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue;
  const auto offer = [&](const Referee::State& state, double cost) {
    const auto [found, is_new] = index_.try_emplace(state, states.size());
    if (is_new) {
      states.push_back(&found->first);
      costs.push_back(cost);
      parents.emplace_back();
    }
    if (is_new || cost < costs[found->second]) {
      costs[found->second] = cost;
      queue.emplace(cost, found->second);
    }
    return found->second;
  };

  std::vector<std::size_t> winning;
  offer(referee.start(), 0);
  while (!queue.empty()) {
    const auto [cost, at] = queue.top();
    queue.pop();
    if (cost > costs[at]) continue;
    const Referee::State& state = *states[at];
    if (referee.is_won(state)) {
      winning.push_back(at);
      if (!cost_) cost_ = cost;
    }
    for (int agent = 0; agent < referee.agents(); ++agent) {
      entered_.insert(referee.position(state, agent));
      for (const Cell cell : referee.candidates(referee.position(state, agent))) {
        if (const auto played = referee.play(state, {agent, cell})) {
          const std::size_t next = offer(played->first, cost + played->second);
          parents[next].push_back(at);
        }
      }
    }
  }

  can_win_.resize(states.size());
  while (!winning.empty()) {
    const std::size_t at = winning.back();
    winning.pop_back();
    if (can_win_[at]) continue;
    can_win_[at] = true;
    winning.insert(winning.end(), parents[at].begin(), parents[at].end());
  }
}

bool LevelOracle::has_softlock() const {
  return cost_.has_value() && std::count(can_win_.begin(), can_win_.end(), false) > 0;
}

}  // namespace leewave::support
