#include "route/states/state_space.hpp"

#include <algorithm>

namespace leewave::detail {

StateSpace::StateSpace(StepNetwork& network, Numbering& parties, const Heeded& heeded,
                       Budget& budget)
    : network_{network},
      rules_{network.cells().rules()},
      budget_{budget},
      lease_{budget},
      agents_{static_cast<std::int32_t>(rules_.level().starts().size())},
      layers_{budget},
      parties_{parties} {
  for (std::int32_t counter = 0; counter < std::ssize(heeded); ++counter) {
    if (heeded[counter]) counters_.push_back(counter);
  }
  budget.spend(heeded.size() + (8 * network.crossings().size()));
  lease_.grow(2 * network.crossings().size() * sizeof(OwnTerms));
  terms_.reserve(network.crossings().size());
  for (const StepNetwork::Crossing& crossing : network.crossings())
    terms_.push_back(own_terms(crossing));
}

std::int32_t StateSpace::slot_of(std::int32_t counter) const {
  const auto found = std::ranges::lower_bound(counters_, counter);
  return found == counters_.end() || *found != counter
             ? kNone
             : static_cast<std::int32_t>(found - counters_.begin());
}

StateSpace::OwnTerms StateSpace::own_terms(const StepNetwork::Crossing& crossing) const {
  const auto is_heeded = [&](Test& test) {
    if (test.is_possible()) test.counter = slot_of(test.counter);
    return test.counter != kNone;
  };
  OwnTerms own;
  for (Condition asked : crossing.terms.conditions) {
    if (is_heeded(asked.test) && is_heeded(asked.other_test)) {
      own.conditions.push_back(asked);
    } else {
      own.may_fail = true;
    }
  }
  for (Effect effect : crossing.terms.effects) {
    effect.counter.index = slot_of(effect.counter.index);
    if (effect.counter.index != kNone && is_heeded(effect.when)) own.effects.push_back(effect);
  }
  if (Test empty = rules_.block_at(crossing.to) == 0;
      agents_ > 1 && crossing.terms.pushes_to && is_heeded(empty)) {
    own.pushes_nothing = empty;
  }
  return own;
}

StateSpace::State StateSpace::start() {
  std::u32string values(counters_.size(), 0);
  for (const Counter counter : rules_.raised_at_first()) {
    if (slot_of(counter.index) != kNone) ++values[slot_of(counter.index)];
  }
  std::u32string nodes;
  for (const Cell cell : rules_.level().starts())
    nodes += static_cast<char32_t>(network_.node_at(cell));
  return {layers_.number(values),
          agents_ == 1 ? static_cast<std::int32_t>(nodes[0]) : parties_.number(nodes)};
}

bool StateSpace::is_won(State state) const {
  bool on_exit = false;
  for (std::int32_t agent = 0; agent < agents_; ++agent) {
    on_exit = on_exit || rules_.level().kind(network_.cell_of(node_of(state, agent))) == Kind::exit;
  }
  if (!is_met(rules_.goal(), true, on_exit) || !needs_keys(rules_.goal())) return on_exit;
  const auto slot = [&](Counter counter) {
    return std::ranges::lower_bound(counters_, counter.index) - counters_.begin();
  };
  const std::u32string& values = layers_[state.layer];
  return std::count(values.begin() + slot(rules_.taken), values.begin() + slot(rules_.paid), 0) ==
         0;
}

bool StateSpace::is_open(State state, std::int32_t crossing) const {
  const OwnTerms& terms = terms_[crossing];
  const std::u32string& values = layers_[state.layer];
  const auto holds = [&](Test test) {
    return test.is_possible() && test.admits(static_cast<std::int32_t>(values[test.counter]));
  };
  bool is_met = std::ranges::all_of(terms.conditions, [&](const Condition& asked) {
    return holds(asked.test) || holds(asked.other_test);
  });
  const StepNetwork::Crossing& step = network_.crossings()[crossing];
  for (std::int32_t agent = 0;
       terms.pushes_nothing && !holds(*terms.pushes_nothing) && agent < agents_; ++agent) {
    is_met = is_met && network_.cell_of(node_of(state, agent)) != step.terms.pushes_to;
  }
  return step.ends_ride ? terms.may_fail || !is_met : is_met;
}

std::int32_t StateSpace::layer_after(std::int32_t layer, const OwnTerms& terms) {
  const std::u32string& values = layers_[layer];
  scratch_.clear();
  for (const auto& [when, counter, change] : terms.effects) {
    if (!when.admits(static_cast<std::int32_t>(values[when.counter]))) continue;
    if (scratch_.empty()) scratch_ = values;
    scratch_[counter.index] += change;
  }
  budget_.spend(4 + scratch_.size());
  return scratch_.empty() ? layer : layers_.number(scratch_);
}

std::int32_t StateSpace::party_after(std::int32_t party, std::int32_t agent, std::int32_t node) {
  if (agents_ == 1) return node;
  scratch_ = parties_[party];
  scratch_[agent] = static_cast<char32_t>(node);
  return parties_.number(scratch_);
}

std::span<const StateSpace::Move> StateSpace::moves_from(State state) {
  moves_.clear();
  std::int32_t first = 0;
  while (first < agents_ && !network_.is_ride(node_of(state, first))) ++first;
  const bool has_rider = first < agents_;
  for (std::int32_t agent = has_rider ? first : 0; agent < (has_rider ? first + 1 : agents_);
       ++agent) {
    for (const auto& [crossing, node, cost] : network_.walks_from(node_of(state, agent))) {
      if (!is_open(state, crossing)) continue;
      const State next{layer_after(state.layer, terms_[crossing]),
                       party_after(state.party, agent, node)};
      moves_.push_back({next, agent, crossing, cost});
    }
  }
  budget_.spend(32);
  return moves_;
}

std::int32_t StateSpace::layer_for(const StateSpace& finer, std::int32_t layer) {
  scratch_.clear();
  for (const std::int32_t counter : counters_)
    scratch_ += finer.layers_[layer][finer.slot_of(counter)];
  return layers_.number(scratch_);
}

std::int32_t& StateSpace::entry(State state) {
  if (state.layer >= std::ssize(entries_)) entries_.resize(state.layer + 1);
  std::vector<std::int32_t>& entries = entries_[state.layer];
  if (state.party >= std::ssize(entries)) {
    const std::size_t before = bytes_of(entries);
    entries.resize(std::max<std::size_t>(state.party + 1, 2 * entries.size()), kNone);
    lease_.grow(bytes_of(entries) - before);
  }
  return entries[state.party];
}

}  // namespace leewave::detail
