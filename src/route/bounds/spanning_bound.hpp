// A lower bound for open ground: a spanning tree of the checkpoints that are left, with the
// penalties of Held and Karp, "The traveling-salesman problem and minimum spanning trees" (1970).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "level/budget.hpp"
#include "route/bounds/checkpoint_distances.hpp"
#include "route/reduce/puzzle.hpp"
#include "route/rounding.hpp"

namespace leewave::detail {

/// Taken in the order of their first visits, the checkpoints that a team has left form one path for
/// each of the m agents that still move. Those paths are a forest of m trees, with m links to
/// agents and m ends, so they cost at least the cheapest such forest, links and ends, for the best
/// m.
///
/// A route meets each checkpoint with exactly two of those. So if each one that touches a
/// checkpoint costs the checkpoint's penalty more, and twice the penalty is taken off, every route
/// costs the same as before: the bound holds for any penalties, and they are chosen to raise it.
///
/// Doors count as open and keys as never spent, so it holds under every rule.
class SpanningBound {
 public:
  SpanningBound(const Puzzle& puzzle, const CheckpointDistances& distances, Budget& budget);

  /// No route from `state` costs less than this. `penalties` has one for each required checkpoint.
  double prepare(State state, std::span<const float> penalties);
  /// The same, if one agent of that state stood at the move's node instead.
  double after(Move move);

  /// How hard to look for better penalties.
  struct Effort {
    int rounds;
    /// The share of the gap to the target that the first step aims to close.
    double step;
    /// The step shrinks after this many rounds without progress.
    int patience;
  };
  /// As `prepare`, but first improves the penalties by subgradient steps. `target` is what a route
  /// is known to cost, and it stops early on reaching `enough`.
  double tune(State state, std::span<float> penalties, double target, double enough, Effort effort);

 private:
  /// A link to an agent, an end, or an edge of the forest, which alone has two checkpoints.
  struct Piece {
    double cost = kInfinity;
    std::int32_t checkpoint = kNone;
    std::int32_t other = kNone;

    friend auto operator<=>(const Piece&, const Piece&) = default;
  };
  struct Team {
    std::vector<std::int32_t> agents;
    std::vector<std::int32_t> checkpoints;  // that are left
    // Each of these is sorted if there are several agents.
    std::vector<Piece> edges;
    std::vector<Piece> ends;
    std::vector<Piece> links;
    /// The checkpoints' own terms with the cheapest 0, 1, 2... edges; for a lone agent, only with
    /// all.
    std::vector<double> forests;
    double value = 0;
    std::size_t paths = 0;
  };

  void find_edge_costs();
  void span(Team& team);
  Piece link_from(const Team& team, std::int32_t node) const;
  double join(Team& team, Move moved);
  void count_degrees();
  void measure_rounding();

  const Puzzle& puzzle_;
  const CheckpointDistances& distances_;
  Budget& budget_;
  std::size_t count_;
  std::vector<double> edge_costs_;  // between each two checkpoints
  std::vector<double> end_costs_;
  std::vector<double> entry_costs_;
  std::vector<Team> teams_;  // by their first agents

  State state_;
  std::span<const float> penalties_;
  double total_ = 0;
  double most_saved_;  // by the endings
  BoundRounding rounding_;
  std::vector<std::int32_t> degrees_;
  std::vector<float> aim_;
  std::vector<float> trial_;
  std::vector<float> direction_;
};

}  // namespace leewave::detail
