#include "route/bounds/crossing_bound.hpp"

#include <algorithm>
#include <array>

namespace leewave::detail {
namespace {

constexpr std::size_t kMostCrossingCheckpoints = 512;
constexpr std::int32_t kMostCrossingNodes = 4096;
/// Rows of counts are whole vectors long.
constexpr std::size_t kRowAlignment = 16;
/// Counts stop here, which keeps them too low rather than letting them wrap.
constexpr std::uint8_t kMostCrossings = 250;

void raise_to(std::uint8_t* counts, const std::uint8_t* floor, std::size_t size) {
  for (std::size_t begin = 0; begin < size; begin += kRowAlignment) {
    std::array<std::uint8_t, kRowAlignment> block{};
    for (std::size_t at = 0; at < kRowAlignment; ++at) {
      block[at] = std::max(counts[begin + at], floor[begin + at]);
    }
    std::ranges::copy(block, counts + begin);
  }
}

}  // namespace

bool CrossingBound::suits(const Puzzle& puzzle) {
  const Network& network = puzzle.network();
  for (std::int32_t agent = 0; agent < puzzle.agents(); ++agent) {
    if (puzzle.team(network.starts[agent]) != agent) return false;
  }
  return network.size() <= kMostCrossingNodes &&
         puzzle.required().size() <= kMostCrossingCheckpoints;
}

CrossingBound::CrossingBound(const Puzzle& puzzle)
    : puzzle_{puzzle},
      tree_{puzzle},
      shares_(puzzle.agents()),
      most_saved_{-puzzle.least_finish()} {
  // A spoke is half of a walk.
  if (puzzle.network().whole_costs) rounding_ = {.grain = 0.5, .terms = 4 * tree_.branches.size()};
  count_crossings();
  most_.assign(2 * half_, kMostCrossings + 1);
  most_before_.resize(most_.size());
  sums_.resize(tree_.branches.size());
}

void CrossingBound::count_crossings() {
  const std::span<const std::int32_t> checkpoints = puzzle_.required();
  half_ = (tree_.branches.size() + kRowAlignment - 1) / kRowAlignment * kRowAlignment;
  crossings_.resize(checkpoints.size() * 2 * half_);

  // Precedence is transitive, so a checkpoint has more checkpoints after it than any of those has.
  BitRows later(checkpoints.size(), checkpoints.size());
  std::vector<std::pair<std::int32_t, std::size_t>> order(checkpoints.size());
  for (std::size_t checkpoint = 0; checkpoint < checkpoints.size(); ++checkpoint) {
    order[checkpoint].second = checkpoint;
    for (std::size_t other = 0; other < checkpoints.size(); ++other) {
      if (!puzzle_.precedes(checkpoints[checkpoint], checkpoints[other])) continue;
      add_bit(later[checkpoint], other);
      ++order[checkpoint].first;
    }
  }
  std::ranges::sort(order);

  for (const auto& [count, checkpoint] : order) {
    std::uint8_t* const outside = &crossings_[checkpoint * 2 * half_];
    std::uint8_t* const inside = outside + half_;
    for (std::size_t other = 0; other < checkpoints.size(); ++other) {
      if (has_bit(later[checkpoint], other) &&
          puzzle_.team(checkpoints[other]) == puzzle_.team(checkpoints[checkpoint])) {
        raise_to(outside, &crossings_[other * 2 * half_], 2 * half_);
      }
    }
    // Those are the crossings from the checkpoint on. Starting on the other side takes one more.
    most_.assign(inside, inside + half_);
    const std::int32_t agent = puzzle_.team(checkpoints[checkpoint]);
    for (std::int32_t at = tree_.roots[agent]; at < tree_.roots[agent + 1]; ++at) {
      inside[at] = std::min<std::uint8_t>(outside[at] + 1, kMostCrossings);
    }
    for (std::int32_t at = tree_.branch_of[checkpoints[checkpoint]]; at != kNone;
         at = tree_.branches[at].parent) {
      inside[at] = most_[at];
      outside[at] = std::min<std::uint8_t>(most_[at] + 1, kMostCrossings);
    }
  }
}

/// Fills in the sums of one region, and returns the cost of a round trip from its root.
double CrossingBound::add_up(std::int32_t begin, std::int32_t end) {
  // A route that ends on the side where it starts crosses an even number of times.
  const auto even = [](int count) { return (count + 1) & ~1; };
  const auto odd = [](int count) { return count | 1; };

  for (std::int32_t at = begin; at < end; ++at) {
    sums_[at].end_below = tree_.branches[at].finish;
    sums_[at].runner_up = kInfinity;
  }
  double round_trip = 0;
  for (std::int32_t at = end - 1; at > begin; --at) {
    const BridgeTree::Branch& branch = tree_.branches[at];
    const int outside = most_[at];
    round_trip += branch.length * even(outside);
    const double via = sums_[at].end_below + (branch.length * (odd(outside) - even(outside)));
    sums_[at].end_via = via;
    Sums& parent = sums_[branch.parent];
    parent.runner_up = std::min(parent.runner_up, std::max(parent.end_below, via));
    parent.end_below = std::min(parent.end_below, via);
  }
  for (std::int32_t at = begin; at < end; ++at) {
    const BridgeTree::Branch& branch = tree_.branches[at];
    Sums& sums = sums_[at];
    sums.both_inside = 0;
    sums.end_outside = kInfinity;
    if (branch.parent != kNone) {
      const Sums& parent = sums_[branch.parent];
      const int usual = even(most_[at]);
      const int inside = most_[half_ + at];
      const double beside = sums.end_via == parent.end_below ? parent.runner_up : parent.end_below;
      sums.both_inside = parent.both_inside + (branch.length * (even(inside) - usual));
      sums.end_outside = std::min(parent.end_outside, parent.both_inside + beside) +
                         (branch.length * (odd(inside) - usual));
    }
    sums.from_here = std::min(sums.end_outside, sums.both_inside + sums.end_below);
  }
  return round_trip;
}

double CrossingBound::prepare(State state) {
  std::swap(most_, most_before_);
  std::ranges::fill(most_, 0);
  for_each_missing(state, puzzle_.required().size(), [&](std::int32_t checkpoint) {
    raise_to(most_.data(), &crossings_[checkpoint * most_.size()], most_.size());
  });
  total_ = 0;
  double size = most_saved_;
  for (std::int32_t agent = 0; agent < puzzle_.agents(); ++agent) {
    Share& share = shares_[agent];
    const std::int32_t begin = tree_.roots[agent];
    const std::int32_t end = tree_.roots[agent + 1];
    // From one state to the next, the trees of the agents that did not move stay as they are.
    const auto is_as_before = [&](std::size_t half) {
      return std::equal(most_.data() + half + begin, most_.data() + half + end,
                        most_before_.data() + half + begin);
    };
    if (!is_as_before(0) || !is_as_before(half_)) share.round_trip = add_up(begin, end);
    share.from_agent = sums_[tree_.branch_of[puzzle_.position(state, agent)]].from_here;
    total_ += share.round_trip + share.from_agent;
    size += share.round_trip + std::abs(share.from_agent);
  }
  rounding_.excess = 2 * size;
  return rounding_.lowered(total_);
}

}  // namespace leewave::detail
