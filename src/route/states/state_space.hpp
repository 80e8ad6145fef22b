// The states of a game in which only some counters are heeded.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "route/states/step_network.hpp"

namespace leewave::detail {

/// Numbers the lists of numbers that it is given.
class Numbering {
 public:
  explicit Numbering(Budget& budget) : lease_{budget} {}

  std::int32_t number(const std::u32string& list) {
    const auto [entry, is_new] =
        numbers_.try_emplace(list, static_cast<std::int32_t>(lists_.size()));
    if (is_new) lease_.grow(entry_memory(list));
    if (is_new) lists_.push_back(&entry->first);
    return entry->second;
  }
  const std::u32string& operator[](std::int32_t number) const { return *lists_[number]; }

 private:
  Budget::Lease lease_;
  std::unordered_map<std::u32string, std::int32_t> numbers_;
  std::vector<const std::u32string*> lists_;
};

/// A state is a layer, which is the values of the heeded counters, and a party, which is the node
/// of each agent. Every play of the real game is one of this too, at the same cost.
class StateSpace {
 public:
  struct State {
    std::int32_t layer = 0;
    std::int32_t party = 0;
  };

  struct Move {
    State to;
    std::int32_t agent = 0;
    std::int32_t crossing = 0;
    double cost = 0;
  };

  /// Spaces that share `parties` number them alike. Both must outlive this.
  StateSpace(StepNetwork& network, Numbering& parties, const Heeded& heeded, Budget& budget);

  State start();
  bool is_won(State state) const;
  /// Valid until the next call.
  std::span<const Move> moves_from(State state);
  std::int32_t node_of(State state, std::int32_t agent) const {
    return agents_ == 1 ? state.party : static_cast<std::int32_t>(parties_[state.party][agent]);
  }
  /// The layer that stands for one of a space that heeds more.
  std::int32_t layer_for(const StateSpace& finer, std::int32_t layer);
  /// A place for a caller's number for the state; kNone at first.
  std::int32_t& entry(State state);

 private:
  /// The heeded terms of a crossing, with slots in a layer in place of counters.
  struct OwnTerms {
    std::vector<Condition> conditions;
    std::vector<Effect> effects;
    /// True if a condition was left out.
    bool may_fail = false;
    /// Holds unless the step pushes a block, if that can meet an agent.
    std::optional<Test> pushes_nothing;
  };

  std::int32_t slot_of(std::int32_t counter) const;
  OwnTerms own_terms(const StepNetwork::Crossing& crossing) const;
  bool is_open(State state, std::int32_t crossing) const;
  std::int32_t layer_after(std::int32_t layer, const OwnTerms& terms);
  std::int32_t party_after(std::int32_t party, std::int32_t agent, std::int32_t node);

  StepNetwork& network_;
  const Rules& rules_;
  Budget& budget_;
  Budget::Lease lease_;
  std::int32_t agents_;
  std::vector<std::int32_t> counters_;  // of each slot, rising
  std::vector<OwnTerms> terms_;         // of each crossing
  Numbering layers_;
  Numbering& parties_;  // a lone agent's is its node
  std::vector<std::vector<std::int32_t>> entries_;
  std::vector<Move> moves_;
  std::u32string scratch_;
};

}  // namespace leewave::detail
