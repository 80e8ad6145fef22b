#include "route/bounds/bounds.hpp"

namespace leewave::detail {
namespace {

constexpr SpanningBound::Effort kFirstTuning{.rounds = 600, .step = 1, .patience = 30};
constexpr SpanningBound::Effort kRetuning{.rounds = 12, .step = 1.5, .patience = 4};

constexpr double kNarrowGap = 0.05;
/// A bound below this share of another at the start is not worth its time.
constexpr double kUsefulShare = 0.8;

}  // namespace

Bounds::Bounds(const Puzzle& puzzle, const Techniques& techniques, Budget& budget)
    : puzzle_{puzzle},
      techniques_{techniques},
      budget_{budget},
      least_finish_{puzzle.least_finish()} {
  // A tree has two edges for each node, and a network with many more is no maze.
  const Network& network = puzzle.network();
  if (network.edges.size() <= 3 * network.nodes.size()) add_crossing();
  if (!crossing_ || !crossing_->is_sharp()) add_spanning();
}

void Bounds::add_crossing() {
  if (puzzle_.suits(techniques_.crossing_bound) && !crossing_ && CrossingBound::suits(puzzle_)) {
    crossing_.emplace(puzzle_);
  }
}

void Bounds::add_spanning() {
  if (distances_ || !CheckpointDistances::suits(puzzle_, budget_)) return;
  distances_.emplace(puzzle_, budget_);
  if (puzzle_.suits(techniques_.spanning_bound)) {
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
  if (!spanning_ || !puzzle_.suits(techniques_.penalties) || upper == kInfinity) return;
  const std::vector<Word> state = puzzle_.initial_state();
  const double bound = spanning_->tune(state, penalties_, upper, cutoff(upper), kFirstTuning);
  // A wide gap comes from doors, which no penalties make up for.
  retunes_ = puzzle_.is_open() || upper - bound <= kNarrowGap * std::abs(upper);
  if (crossing_ && crossing_->prepare(state) < kUsefulShare * bound) crossing_.reset();
}

void Bounds::sharpen(Work work) {
  if (!puzzle_.suits(techniques_.pattern_bound) || !distances_ || !PatternBound::suits(puzzle_))
    return;
  if (!pattern_) pattern_.emplace(puzzle_, budget_);
  pattern_->grow(work);
}

double Bounds::at_start() {
  const double bound = prepare(puzzle_.initial_state());
  if (distances_) return round_up(bound);
  return round_up(std::max(bound, least_finish_ + least_travel(puzzle_, budget_)));
}

double Bounds::prepare(State state, std::span<float> penalties, double target) {
  double bound = least_finish_;
  if (crossing_) {
    budget_.spent(crossing_->work());
    bound = std::max(bound, crossing_->prepare(state));
  }
  if (pattern_) bound = std::max(bound, pattern_->prepare(state));
  if (!spanning_ || bound >= target) return bound;
  if (penalties.empty()) return std::max(bound, spanning_->prepare(state, penalties_));
  const double enough = puzzle_.network().whole_costs ? target - 0.99 : target;
  return std::max(bound, spanning_->tune(state, penalties, target, enough, kRetuning));
}

}  // namespace leewave::detail
