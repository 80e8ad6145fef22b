#include "route/search/state_table.hpp"

#include "route/rounding.hpp"

namespace leewave::detail {
namespace {

constexpr std::size_t kFirstStates = 32;
/// The same lengths, added in another order, may differ by this share.
constexpr double kSumRounding = 1e-14;

}  // namespace

StateTable::StateTable(const Puzzle& puzzle, bool drops_outdone)
    : puzzle_{puzzle},
      drops_outdone_{drops_outdone},
      words_{puzzle.state_words()},
      slots_(4 * kFirstStates, kNone) {
  states_.reserve(kFirstStates * words_);
  entries_.reserve(kFirstStates);
}

std::int32_t& StateTable::slot_for(State wanted) {
  constexpr Word kGoldenRatio = 0x9E3779B97F4A7C15U;
  Word hash = 0;
  for (const Word word : wanted) hash = (std::rotl(hash, 32) ^ word) * kGoldenRatio;
  const auto holds_it = [&](std::int32_t index) {
    Word difference = 0;
    for (std::size_t word = 0; word < words_; ++word)
      difference |= state(index)[word] ^ wanted[word];
    return difference == 0;
  };
  auto at = static_cast<std::size_t>(hash >> (64 - std::countr_zero(slots_.size())));
  while (slots_[at] != kNone && !holds_it(slots_[at])) at = (at + 1) & (slots_.size() - 1);
  return slots_[at];
}

void StateTable::grow() {
  slots_.assign(2 * slots_.size(), kNone);
  for (std::int32_t index = 0; index < std::ssize(entries_); ++index)
    slot_for(state(index)) = index;
}

// Having visited one more checkpoint never hurts, under any rule: whatever completes this state
// also completes that one, at no more cost.
bool StateTable::is_outdone(std::span<Word> state, double cost) {
  bool found = false;
  for_each_missing(state, puzzle_.required().size(), [&](std::int32_t checkpoint) {
    if (found) return;
    const Word before = state[checkpoint / 64];
    add_bit(state, checkpoint);
    const std::int32_t other = slot_for(state);
    state[checkpoint / 64] = before;
    found = other != kNone && entries_[other].cost <= cost;
  });
  return found;
}

std::int32_t StateTable::enter(const Candidate& candidate) {
  if (2 * entries_.size() >= slots_.size()) grow();
  const auto index = static_cast<std::int32_t>(entries_.size());
  if (candidate.parent == kNone) {
    const std::vector<Word> initial = puzzle_.initial_state();
    states_.insert(states_.end(), initial.begin(), initial.end());
  } else {
    for (std::size_t word = 0; word < words_; ++word) {
      states_.push_back(states_[(candidate.parent * words_) + word]);
    }
    puzzle_.apply(candidate.move, std::span{states_}.last(words_));
  }

  std::int32_t& slot = slot_for(state(index));
  const double cost =
      candidate.cost + std::min(candidate.cost * kSumRounding,
                                tie_width(candidate.cost, puzzle_.network().whole_costs));
  if ((slot != kNone && entries_[slot].cost <= cost) ||
      (drops_outdone_ && is_outdone(std::span{states_}.last(words_), cost))) {
    states_.resize(states_.size() - words_);
    return kNone;
  }
  // A cheaper way to a known state gets an entry of its own, so the moves to any entry never
  // change.
  slot = index;
  entries_.push_back({candidate.cost, candidate.parent, candidate.move});
  return index;
}

std::vector<Move> StateTable::moves_to(std::int32_t index) const {
  std::vector<Move> moves;
  moves.reserve(puzzle_.required().size());
  for (; entries_[index].parent != kNone; index = entries_[index].parent) {
    moves.push_back(entries_[index].move);
  }
  std::ranges::reverse(moves);
  return moves;
}

}  // namespace leewave::detail
