// The rules of play, stated once. Replay, solve and check all take them from here.
#pragma once

#include "base/directions.hpp"
#include "level/rules/terms.hpp"

namespace leewave::detail {

/// What a level is like, as far as a search may rely on it.
using Properties = unsigned;
/// What can be done changes only as keys are picked up and spent on doors.
inline constexpr Properties kOnlyKeysAndDoors = 1;
/// A step that is legal stays so with one key more.
inline constexpr Properties kKeysNeverHurt = 2;
/// No door uses a key up.
inline constexpr Properties kKeysLast = 4;
/// For each step there is one that leads back.
inline constexpr Properties kTwoWay = 8;
inline constexpr Properties kOneAgent = 16;
/// Each step is straight and costs 1, and only walls and doors are in its way.
inline constexpr Properties kUnitSteps = 32;
inline constexpr Properties kEveryProperty = ~0U;

constexpr bool includes(Properties all, Properties wanted) { return (all & wanted) == wanted; }

/// What a door asks for. These two take numbers, or Counters to give a Test.
struct Lock {
  std::int32_t name = 0;
  std::int32_t count = 1;
  bool spends = false;

  template <class Count>
  constexpr auto fits(Count held) const {
    return held >= count;
  }
  /// A door that spends keys is closed until it has been entered, and any other until they fit.
  template <class Count>
  constexpr auto is_open(Count paid, Count held) const {
    return spends ? paid >= 1 : fits(held);
  }
  constexpr std::int32_t price() const { return spends ? count : 0; }
};

constexpr bool needs_keys(Goal goal) { return goal != Goal::exit; }
constexpr bool needs_exit(Goal goal) { return goal != Goal::keys; }

/// `on_exit` is true if any agent stands on an exit, not only the one that moved last.
constexpr bool is_met(Goal goal, bool has_every_key, bool on_exit) {
  return (has_every_key || !needs_keys(goal)) && (on_exit || !needs_exit(goal));
}

class Rules {
 public:
  /// Throws as Level::require_playable does. It claims no properties beyond `most`.
  Rules(const Level& level, MovementOptions movement, std::optional<Goal> goal,
        Properties most = kEveryProperty);

  const Level& level() const { return *level_; }
  Movement movement() const { return movement_; }
  Goal goal() const { return goal_; }
  Properties properties() const { return properties_; }
  bool has(Properties wanted) const { return includes(properties_, wanted); }
  /// Of each door.
  std::span<const Lock> locks() const { return locks_; }

  /// Calls `visit` with each cell, other than its neighbours, to which a step from `from` may lead.
  template <class Visit>
  void for_each_far_target(Cell from, Visit visit) const {
    if (const std::int32_t portal = level_->portal_at(from); portal >= 0) {
      for (const Cell end : level_->portals()[portal].cells) visit(end);
    }
    if (const std::optional<Cell> target = link_from(from)) visit(*target);
  }
  /// Of the step from a cell that is no wall to any other.
  void list_terms(Cell from, Cell to, Terms& terms) const;
  double cost(Cell from, Cell to) const;
  /// Where who has just taken that step must step next, if that is then legal.
  std::optional<Cell> dictated_after(Cell from, Cell to) const;
  /// True if a block may be pushed onto the cell, once it is empty.
  bool takes_blocks(Cell cell) const;
  /// Holds while the gate there is open.
  Test gate_test(Cell gate) const;
  /// The cell whose rule forbids that step for ever, if one does.
  std::optional<Cell> obstacle(Cell from, Cell to) const;

  std::int32_t counter_count() const { return counter_count_; }

 private:
  Counter counters(std::size_t count);
  std::optional<Cell> link_from(Cell cell) const {
    return level_->kind(cell) < Kind::start ? std::nullopt : level_->given_meaning(cell).link;
  }
  Direction step_between(Cell from, Cell to) const;
  void guard(Cell cell, Terms& terms) const;
  void guard_gate(Cell cell, const Meaning& is, Terms& terms) const;
  void arrive(Cell cell, Terms& terms) const;
  void push(Cell cell, Direction step, Terms& terms) const;
  void pass_corner(Cell from, Direction step, Terms& terms) const;

  const Level* level_;
  Movement movement_;
  Goal goal_;
  Properties properties_;
  std::vector<Lock> locks_;
  std::int32_t counter_count_ = 0;

 public:
  const Counter keys_taken = counters(1);
  const Counter held = counters(level_->key_names().size());
  const Counter taken = counters(level_->keys().size());
  const Counter paid = counters(level_->doors().size());
  /// Of each flag: 1 while its switches have it on; or how many of its plates have a block.
  const Counter flag = counters(level_->flags().size());
  /// Of each special cell: 1 once it is broken.
  const Counter broken = counters(has(kOnlyKeysAndDoors) ? 0 : level_->special_cells().size());
  /// Of each cell: 1 while it has a block.
  const Counter block = counters(level_->blocks().empty() ? 0 : level_->shape().size());

  Counter broken_at(Cell cell) const;
  Counter block_at(Cell cell) const {
    return block[static_cast<std::int32_t>(level_->shape().index(cell))];
  }
  Cell cell_of_block(Counter counter) const {
    return level_->shape().cell(counter.index - block.index);
  }
  /// True for the first four, which the zones keep in their own way.
  bool is_of_keys(Counter counter) const { return counter.index < flag.index; }
  /// The counters that begin above zero, each once for every 1 in it.
  std::vector<Counter> raised_at_first() const;
};

}  // namespace leewave::detail
