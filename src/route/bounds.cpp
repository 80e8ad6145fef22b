#include "route/bounds.hpp"

namespace leewave::detail {
namespace {

constexpr SpanningBound::Effort kFirstTuning{.rounds = 600, .step = 1, .patience = 30};
constexpr SpanningBound::Effort kRetuning{.rounds = 12, .step = 1.5, .patience = 4};

/// What is left to pay when no other bound says more: folded branches can make it negative.
double least_finish_of(const Puzzle& puzzle) {
  double least = 0;
  for (const Node& node : puzzle.network().nodes) least = std::min(least, node.finish);
  return least * puzzle.agents();
}

}  // namespace

Bounds::Bounds(const Puzzle& puzzle, const Techniques& techniques, Budget& budget)
    : puzzle_{puzzle},
      techniques_{techniques},
      budget_{budget},
      least_finish_{least_finish_of(puzzle)} {
  // A tree has two edges for each node, and a network with many more is no maze.
  const Network& network = puzzle.network();
  if (network.edges.size() <= 3 * network.nodes.size()) add_crossing();
  if (!crossing_ || !crossing_->is_sharp()) add_spanning();
}

void Bounds::add_crossing() {
  if (techniques_.crossing_bound && !crossing_ && CrossingBound::suits(puzzle_)) {
    crossing_.emplace(puzzle_);
  }
}

void Bounds::add_spanning() {
  if (distances_ || !StopDistances::suits(puzzle_, budget_)) return;
  distances_.emplace(puzzle_, budget_);
  if (techniques_.spanning_bound) {
    spanning_.emplace(puzzle_, *distances_, budget_);
    penalties_.resize(puzzle_.required().size());
  }
  // Tables that were left unfinished prove nothing.
  if (budget_.stop() != Stop::none) {
    spanning_.reset();
    distances_.reset();
  }
}

void Bounds::add_all() {
  add_crossing();
  add_spanning();
}

void Bounds::tune(double upper) {
  if (!spanning_ || !techniques_.penalties || upper == kInfinity) return;
  const std::vector<Word> state = puzzle_.initial_state();
  spanning_->tune(state, penalties_, upper, cutoff(upper), kFirstTuning);
  is_tuned_ = true;
}

double Bounds::prepare(State state, std::span<float> penalties, double target) {
  double bound = least_finish_;
  if (crossing_) {
    budget_.spent(crossing_->work());
    bound = std::max(bound, crossing_->prepare(state));
  }
  if (!spanning_ || bound >= target) return bound;
  if (penalties.empty()) return std::max(bound, spanning_->prepare(state, penalties_));
  const double enough = puzzle_.network().whole_costs ? target - 0.99 : target;
  return std::max(bound, spanning_->tune(state, penalties, target, enough, kRetuning));
}

}  // namespace leewave::detail
