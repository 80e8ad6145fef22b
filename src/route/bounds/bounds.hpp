// The lower bounds that a search consults, as one.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "level/budget.hpp"
#include "route/bounds/checkpoint_distances.hpp"
#include "route/bounds/crossing_bound.hpp"
#include "route/bounds/pattern_bound.hpp"
#include "route/bounds/spanning_bound.hpp"
#include "route/reduce/puzzle.hpp"
#include "route/rounding.hpp"
#include "route/techniques.hpp"

namespace leewave::detail {

/// It begins with whichever one bound suits the puzzle, since most searches are over at once.
class Bounds {
 public:
  Bounds(const Puzzle& puzzle, const Techniques& techniques, Budget& budget);

  /// Brings in the bounds that take longer to prepare.
  void add_all();
  /// Looks for the penalties that suit the initial state, given that a route costs `upper`.
  void tune(double upper);
  /// Spends about that much work on making the bounds sharper.
  void sharpen(Work work);
  /// No plan costs less than this.
  double at_start();

  /// Null if the puzzle is too large for them, or they have not been needed yet.
  const CheckpointDistances* distances() const { return distances_ ? &*distances_ : nullptr; }
  /// Those of the initial state, if it pays to improve them for each state; otherwise none.
  std::span<const float> penalties() const {
    return retunes_ ? std::span{penalties_} : std::span<const float>{};
  }

  /// No route from `state` costs less than this. If given penalties, it improves them for the
  /// state, in the hope of showing that none costs less than `target`.
  double prepare(State state, std::span<float> penalties = {}, double target = kInfinity);
  /// The same, if one agent of that state stood at the move's node instead. The move's own cost is
  /// not included. `prepare` must have returned a finite bound.
  double after(Move move) {
    double bound = least_finish_;
    if (crossing_) bound = std::max(bound, crossing_->after(move));
    if (pattern_) bound = std::max(bound, pattern_->after(move));
    if (spanning_) bound = std::max(bound, spanning_->after(move));
    return bound;
  }

  /// The least cost that a route can have, if it costs at least `bound`.
  double round_up(double bound) const {
    if (!puzzle_.network().whole_costs || !(std::abs(bound) < kMostExact)) return bound;
    const auto whole = static_cast<double>(static_cast<std::int64_t>(bound));
    return whole < bound ? whole + 1 : whole;
  }
  /// A bound at or above this shows that no route is cheaper than one of `cost`.
  double cutoff(double cost) const {
    return cost == kInfinity ? cost : cost - tie_width(cost, puzzle_.network().whole_costs);
  }

 private:
  void add_crossing();
  void add_spanning();

  const Puzzle& puzzle_;
  const Techniques& techniques_;
  Budget& budget_;
  double least_finish_ = 0;
  std::optional<CrossingBound> crossing_;
  std::optional<PatternBound> pattern_;
  std::optional<CheckpointDistances> distances_;
  std::optional<SpanningBound> spanning_;
  std::vector<float> penalties_;
  bool retunes_ = false;
};

}  // namespace leewave::detail
