// Every step that a level may allow. `solve` measures the distances on it, and `check` merges its
// cells into zones; neither asks the rules again.
//
// It heeds the conditions that are about doors and takes any other as met, so it is exact with
// kOnlyKeysAndDoors, and otherwise allows at least what the rules do.
#pragma once

#include "level/budget.hpp"
#include "level/rules/rules.hpp"

namespace leewave::detail {

/// In place of an index.
inline constexpr std::int32_t kNone = -1;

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
  /// For each place, a bit for each direction in which a step has no guard and can be taken back.
  std::span<const std::uint8_t> ways() const { return ways_; }
  bool has_way(Cell from, Direction step) const { return (ways_[place_of(from)] & bit(step)) != 0; }
  /// All other steps, but for those between two cells that are nothing but ends of one portal.
  std::span<const GuardedStep> links() const { return links_; }

 private:
  void find_ways_among_walls();
  void close_ways_at_thin_walls();
  void ask_about_ways(Cell cell, std::uint8_t ways);
  bool add_links(Cell from, Cell to);

  const Rules& rules_;
  Budget& budget_;
  Budget::Lease lease_;
  std::int32_t stride_;
  std::vector<std::uint8_t> ways_;
  std::vector<GuardedStep> links_;
  Terms terms_;
};

}  // namespace leewave::detail
