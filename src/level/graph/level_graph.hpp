// Every step that a level may allow. `solve` measures the distances on it, and `check` merges its
// cells into zones.
//
// With kOnlyKeysAndDoors, a step's guards and the key or door that it enters are all there is to
// know of it. Otherwise `list_terms` has the rest, and a step may end in a ride.
#pragma once

#include "level/budget.hpp"
#include "level/graph/yards.hpp"
#include "level/rules/rules.hpp"

namespace leewave::detail {

/// The doors that must be open for a diagonal step to pass them, and after those kNone.
using Guards = std::array<std::int32_t, 2>;
inline constexpr Guards kUnguarded{kNone, kNone};

template <class IsOpen>
bool are_open(Guards guards, IsOpen is_open) {
  return guards[0] == kNone || (is_open(guards[0]) && (guards[1] == kNone || is_open(guards[1])));
}

/// A step that is legal while its guards are open, and any door that it enters.
struct GuardedStep {
  Cell from;
  Cell to;
  Guards guards = kUnguarded;
};

/// An agent on `cell` that must step to `next`, if that is legal. If not, it stands there freely.
struct Ride {
  Cell cell;
  Cell next;

  friend auto operator<=>(const Ride&, const Ride&) = default;
};

class LevelGraph {
 public:
  /// An index into the grid with a rim of walls around it.
  using Place = std::int32_t;

  /// `rules` must outlive the graph. Throws BudgetSpent.
  LevelGraph(const Rules& rules, Budget& budget);

  const Rules& rules() const { return rules_; }
  const Level& level() const { return rules_.level(); }

  Place place_of(Cell cell) const { return ((cell.row + 1) * stride_) + cell.col + 1; }
  Cell cell_of(Place place) const { return Shape{0, stride_}.cell(place - stride_ - 1); }
  /// What a step adds to a place.
  Place jump(Direction step) const { return place_of(offset(step)) - place_of({}); }

  static constexpr std::uint8_t bit(Direction step) { return 1U << static_cast<unsigned>(step); }
  /// For each place, a bit for each direction in which a step, and the step back, have no terms but
  /// those of a key or a door that they enter.
  std::span<const std::uint8_t> ways() const { return ways_; }
  bool has_way(Cell from, Direction step) const { return (ways_[place_of(from)] & bit(step)) != 0; }
  /// All other steps, but for those between two cells that are nothing but ends of one portal.
  std::span<const GuardedStep> links() const { return links_; }

  const Yards& yards() const { return yards_; }
  /// For the counter of a block, or of the flag of plates; otherwise kNone.
  std::int32_t yard_of(Counter counter) const;
  /// Those of the rules, without what cannot matter to an agent that has got to `from`.
  void list_terms(Cell from, Cell to, Terms& terms) const;
  /// True for terms that are only about a key or a door that the step enters.
  bool are_plain(const Terms& terms) const;

  /// Sorted.
  std::span<const Ride> rides() const { return rides_; }
  /// The index of the ride in which a legal step ends, or kNone.
  std::int32_t ride_after(Cell from, Cell to) const;
  std::int32_t index_of(Ride ride) const;

 private:
  void drop_pushes_outside_yards(Cell to, Terms& terms) const;
  bool is_certain(Test test, Cell from) const;
  void list_rides();
  void add_link(GuardedStep step);
  bool add_links_past_doors(Cell from, Cell to);
  void find_ways_among_walls();
  void close_ways_at_thin_walls();
  void ask_about_ways(Cell cell, std::uint8_t ways);
  bool add_links(Cell from, Cell to);

  const Rules& rules_;
  Budget& budget_;
  Budget::Lease lease_;
  Yards yards_;
  std::int32_t stride_;
  std::vector<std::uint8_t> ways_;
  std::vector<GuardedStep> links_;
  std::vector<Ride> rides_;
  Terms terms_;
};

}  // namespace leewave::detail
