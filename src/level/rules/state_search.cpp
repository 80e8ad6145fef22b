#include "level/rules/state_search.hpp"

#include "level/graph/adjacency.hpp"

namespace leewave::detail {

StateSearch::StateSearch(Play play, Extent extent, Budget& budget)
    : shape_{play.rules().level().shape()},
      extent_{extent},
      lease_{budget},
      entered_(shape_.size()) {
  for (offer(play, {.parent = -1}); !queue_.empty();) {
    const auto [cost, node] = queue_.top();
    queue_.pop();
    if (cost > nodes_[node].cost) continue;
    budget.progress().lower_bound = cost;
    budget.progress().states = nodes_.size();
    play.restore(*nodes_[node].state);
    for (const Cell cell : play.positions()) entered_[shape_.index(cell)] = true;
    if (play.is_won()) wins_.push_back(node);
    if (play.is_won() && extent == Extent::first_win) return;
    if (!play.is_won() || extent == Extent::past_the_goal) expand(play, node, budget);
  }
}

void StateSearch::expand(Play& play, std::int32_t node, Budget& budget) {
  constexpr Work kWorkForAStep = 64;
  for (std::int32_t agent = 0; agent < std::ssize(play.positions()); ++agent) {
    const Cell from = play.positions()[agent];
    play.rules().for_each_target(from, [&](Cell to) {
      budget.spend(kWorkForAStep);
      const Condition* broken = play.take({agent, to});
      if (broken == nullptr) {
        offer(play, {nullptr, nodes_[node].cost + play.rules().cost(from, to), node, {agent, to}});
        play.restore(*nodes_[node].state);
      } else if (broken->is_possible() && !play.rules().obstacle(from, to)) {
        refusals_.emplace(to, broken->test.is_possible() ? broken->cell : broken->other_cell);
      }
    });
  }
}

/// `way` leads to the state that `play` is in.
void StateSearch::offer(Play& play, Node way) {
  const auto [entry, is_new] =
      known_.try_emplace(play.state(), static_cast<std::int32_t>(nodes_.size()));
  const auto& [state, index] = *entry;
  lease_.grow((4 * sizeof(Waiting)) + (is_new ? entry_memory(state) + (2 * sizeof(Node)) : 0));
  if (is_new) nodes_.push_back({&state, std::numeric_limits<double>::infinity()});
  if (extent_ == Extent::every_state && way.parent >= 0) edges_.emplace_back(index, way.parent);
  if (way.cost >= nodes_[index].cost) return;
  way.state = &state;
  nodes_[index] = way;
  queue_.emplace(way.cost, index);
}

std::vector<Step> StateSearch::steps_to(std::int32_t node) const {
  std::vector<Step> steps;
  for (; node > 0; node = nodes_[node].parent) steps.push_back(nodes_[node].step);
  return {steps.rbegin(), steps.rend()};
}

std::optional<std::vector<Step>> StateSearch::best_win() const {
  return wins_.empty() ? std::nullopt : std::optional{steps_to(wins_.front())};
}

std::optional<std::vector<Step>> StateSearch::first_loss() const {
  const Adjacency<std::int32_t> parents{nodes_.size(), edges_};
  std::vector<bool> can_win(nodes_.size());
  for (std::vector<std::int32_t> open = wins_; !open.empty();) {
    const std::int32_t node = open.back();
    open.pop_back();
    if (!can_win[node]) open.insert(open.end(), parents[node].begin(), parents[node].end());
    can_win[node] = true;
  }
  std::optional<std::int32_t> first;
  for (std::int32_t node = 1; node < std::ssize(nodes_); ++node) {
    if (can_win[node] || !can_win[nodes_[node].parent]) continue;
    if (!first || nodes_[node].cost < nodes_[*first].cost) first = node;
  }
  return first ? std::optional{steps_to(*first)} : std::nullopt;
}

}  // namespace leewave::detail
