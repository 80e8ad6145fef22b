// The states that a search has been in, and how it got to each.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "level/budget.hpp"
#include "route/reduce/puzzle.hpp"

namespace leewave::detail {

/// A state that a search may enter next: the one that `move` leads to from `parent`.
struct Candidate {
  /// No route through it costs less.
  double bound = 0;
  /// Of the moves up to it.
  double cost = 0;
  /// kNone for the initial state.
  std::int32_t parent = kNone;
  Move move;

  /// Among equal bounds, the one that has come further is nearer to a finish. No two candidates
  /// tie, so the order does not depend on the standard library's heap or sort.
  bool goes_before(const Candidate& other) const {
    if (bound != other.bound) return bound < other.bound;
    if (cost != other.cost) return cost > other.cost;
    if (parent != other.parent) return parent > other.parent;
    if (move.node != other.move.node) return move.node < other.move.node;
    return move.agent < other.move.agent;
  }
};

/// Open addressing, with the states side by side in one array: their width is known only at run
/// time.
class StateTable {
 public:
  /// With `drops_outdone`, it also refuses states that are no better than one with a further
  /// checkpoint.
  StateTable(const Puzzle& puzzle, bool drops_outdone);

  /// Stores the candidate's state and returns its index, or kNone if it was reached as cheaply
  /// before.
  std::int32_t enter(const Candidate& candidate);

  std::size_t size() const { return entries_.size(); }
  /// Valid until the next call of `enter`.
  State state(std::int32_t index) const { return {states_.data() + (index * words_), words_}; }
  /// The moves that lead to a state.
  std::vector<Move> moves_to(std::int32_t index) const;
  std::size_t bytes() const { return bytes_of(states_, entries_, slots_); }

 private:
  struct Entry {
    double cost;
    std::int32_t parent;
    Move move;
  };

  std::int32_t& slot_for(State wanted);
  void grow();
  bool is_outdone(std::span<Word> state, double cost);

  const Puzzle& puzzle_;
  bool drops_outdone_;
  std::size_t words_;
  std::vector<Word> states_;
  std::vector<Entry> entries_;
  std::vector<std::int32_t> slots_;  // a power of two of them, at most half in use
};

}  // namespace leewave::detail
