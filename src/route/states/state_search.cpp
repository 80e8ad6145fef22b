#include "route/states/state_search.hpp"

#include <algorithm>
#include <deque>
#include <queue>
#include <tuple>

#include "route/network/network.hpp"
#include "route/states/heeded_groups.hpp"
#include "route/states/state_space.hpp"

namespace leewave::detail {

namespace {

using State = StateSpace::State;

/// The cost to the goal from each state of a space that heeds little: a lower bound for any that
/// heeds more.
class CostTable {
 public:
  /// It holds nothing but zeros if it is not done by the work `until`.
  CostTable(StepNetwork& network, Numbering& parties, const Heeded& heeded, Budget& budget,
            Work until)
      : space_{network, parties, heeded, budget}, lease_{budget} {
    std::vector<State> states{space_.start()};
    std::vector<std::pair<std::int32_t, Step>> steps;
    space_.entry(states.front()) = 0;
    for (std::int32_t from = 0; from < std::ssize(states); ++from) {
      if (budget.work() > until) return;
      const auto moves = space_.moves_from(states[from]);
      lease_.grow(4 * (sizeof(State) + (moves.size() * sizeof(Step))));
      for (const StateSpace::Move& move : moves) {
        std::int32_t& to = space_.entry(move.to);
        if (to == kNone) {
          to = static_cast<std::int32_t>(states.size());
          states.push_back(move.to);
        }
        steps.push_back({to, {from, move.cost}});
      }
    }
    search_back(states, {states.size(), steps});
  }

  double cost(const StateSpace& finer, State state) {
    if (costs_.empty()) return 0;
    layers_.resize(std::max<std::size_t>(layers_.size(), state.layer + 1), kNone);
    std::int32_t& layer = layers_[state.layer];
    if (layer == kNone) layer = space_.layer_for(finer, state.layer);
    return costs_[space_.entry({layer, state.party})];
  }

 private:
  struct Step {
    std::int32_t from = 0;
    double cost = 0;
  };

  void search_back(std::span<const State> states, const Adjacency<Step>& steps_into) {
    using Waiting = std::pair<double, std::int32_t>;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue;
    costs_.assign(states.size(), kInfinity);
    for (std::int32_t state = 0; state < std::ssize(states); ++state) {
      if (space_.is_won(states[state])) queue.emplace(costs_[state] = 0, state);
    }
    while (!queue.empty()) {
      const auto [cost, state] = queue.top();
      queue.pop();
      if (cost > costs_[state]) continue;
      for (const Step step : steps_into[state]) {
        if (cost + step.cost < costs_[step.from])
          queue.emplace(costs_[step.from] = cost + step.cost, step.from);
      }
    }
  }

  StateSpace space_;
  Budget::Lease lease_;
  std::vector<double> costs_;
  std::vector<std::int32_t> layers_;  // for each of the finer space
};

/// A* in one space.
class SpaceSearch {
 public:
  enum class Outcome : std::uint8_t { found, unsolvable, unfinished };

  /// Its tables take about as long as it is given to search.
  SpaceSearch(StepNetwork& network, const HeededGroups& groups, Budget& budget, Work effort)
      : network_{network},
        budget_{budget},
        lease_{budget},
        parties_{budget},
        space_{network, parties_, groups.all(), budget} {
    constexpr double kWorkForALayer = 16384;
    for (const Heeded& heeded : groups.pack(static_cast<double>(effort) / kWorkForALayer)) {
      tables_.emplace_back(network, parties_, heeded, budget, budget.work() + effort);
    }
    offer({space_.start()}, kNone);
  }

  Outcome run(Work effort, std::vector<Step>& steps) {
    for (const Work until = budget_.work() + effort; !queue_.empty();) {
      const auto [bound, to_go, index] = queue_.top();
      queue_.pop();
      const Node node = nodes_[index];
      if (bound > node.cost + to_go) continue;
      budget_.progress().lower_bound = std::max(budget_.progress().lower_bound, bound);
      budget_.progress().states = nodes_.size();
      if (space_.is_won(node.move.to)) {
        append_steps(index, steps);
        return Outcome::found;
      }
      if (budget_.work() > until) return Outcome::unfinished;
      for (const StateSpace::Move& move : space_.moves_from(node.move.to)) offer(move, index);
    }
    return Outcome::unsolvable;
  }

 private:
  struct Node {
    StateSpace::Move move;
    std::int32_t parent = kNone;
    double cost = kInfinity;
    double to_go = 0;
  };

  void offer(const StateSpace::Move& move, std::int32_t parent) {
    std::int32_t& index = space_.entry(move.to);
    if (index == kNone) {
      index = static_cast<std::int32_t>(nodes_.size());
      lease_.grow(sizeof(Node));
      Node& node = nodes_.emplace_back();
      for (CostTable& table : tables_)
        node.to_go = std::max(node.to_go, table.cost(space_, move.to));
      budget_.spend(16 * tables_.size());
    }
    Node& node = nodes_[index];
    const double cost = parent == kNone ? 0 : nodes_[parent].cost + move.cost;
    if (cost >= node.cost || node.to_go == kInfinity) return;
    node = {move, parent, cost, node.to_go};
    lease_.grow(2 * sizeof(Waiting));
    queue_.emplace(cost + node.to_go, node.to_go, index);
  }

  void append_steps(std::int32_t last, std::vector<Step>& steps) {
    std::vector<std::int32_t> path;
    for (; nodes_[last].parent != kNone; last = nodes_[last].parent) path.push_back(last);
    for (; !path.empty(); path.pop_back()) {
      const auto& [move, parent, cost, to_go] = nodes_[path.back()];
      network_.append_steps(space_.node_of(nodes_[parent].move.to, move.agent), move.crossing,
                            move.agent, steps);
    }
  }

  using Waiting = std::tuple<double, double, std::int32_t>;

  StepNetwork& network_;
  Budget& budget_;
  Budget::Lease lease_;
  Numbering parties_;
  StateSpace space_;
  std::deque<CostTable> tables_;
  std::deque<Node> nodes_;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue_;
};

}  // namespace

std::optional<std::vector<Step>> search_states(const Rules& rules, Budget& budget,
                                               const std::function<bool()>& may_be_winnable) {
  constexpr Work kFirstEffort = Work{1} << 17;
  const LevelGraph cells{rules, budget};
  StepNetwork network{cells, budget};
  HeededGroups groups{cells};
  network.heed(groups.all());
  for (Work effort = kFirstEffort;;) {
    std::vector<Step> steps;
    const auto outcome = SpaceSearch{network, groups, budget, effort}.run(8 * effort, steps);
    if (outcome == SpaceSearch::Outcome::unsolvable) return std::nullopt;
    if (outcome == SpaceSearch::Outcome::unfinished) {
      if (effort == kFirstEffort && !may_be_winnable()) return std::nullopt;
      effort *= 8;
    } else if (groups.learn_from(steps)) {
      network.heed(groups.all());
    } else {
      return steps;
    }
  }
}

}  // namespace leewave::detail
