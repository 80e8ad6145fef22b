// What a step asks for, and what it does.
//
// All that changes in a game, but for where the agents stand, is a list of counters. A step has
// conditions on them, and effects on them.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "leewave/level.hpp"
#include "leewave/route.hpp"
#include "leewave/violation.hpp"

namespace leewave::detail {

/// Holds while the counter of that index lies between the two values. By default it never does.
struct Test {
  std::int32_t counter = 0;
  std::int32_t least = 1;
  std::int32_t most = 0;

  bool is_possible() const { return least <= most; }
  bool admits(std::int32_t value) const { return value >= least && value <= most; }

  friend auto operator<=>(const Test&, const Test&) = default;
};

/// Comparing one with a number gives the Test for that.
struct Counter {
  std::int32_t index = 0;

  friend bool operator==(Counter, Counter) = default;

  Counter operator[](std::int32_t further) const { return {index + further}; }
  Test operator==(std::int32_t value) const { return {index, value, value}; }
  Test operator>=(std::int32_t value) const {
    return {index, value, std::numeric_limits<std::int32_t>::max()};
  }
  Test operator<(std::int32_t value) const { return {index, 0, value - 1}; }
};

/// Met if either test holds. Each comes with the cell whose rule it is.
struct Condition {
  Violation violation = Violation::none;
  Cell cell;
  Test test;
  Cell other_cell;
  Test other_test;

  bool is_possible() const { return test.is_possible() || other_test.is_possible(); }

  friend bool operator==(const Condition&, const Condition&) = default;
};

/// Adds `change` to the counter, if `when` held before the step.
struct Effect {
  Test when;
  Counter counter;
  std::int32_t change = 0;

  friend bool operator==(const Effect&, const Effect&) = default;
};

struct Terms {
  /// The first that is not met is the reason why the step is illegal.
  std::vector<Condition> conditions;
  std::vector<Effect> effects;
  /// Where the step pushes a block, if it meets one. No agent may then stand there.
  std::optional<Cell> pushes_to;

  bool is_possible() const { return std::ranges::all_of(conditions, &Condition::is_possible); }
  void require(Violation violation, Cell cell, Test test, Test or_else = {}) {
    conditions.push_back({violation, cell, test, cell, or_else});
  }
  void forbid(Violation violation, Cell cell) { require(violation, cell, {}); }
  void add(std::int32_t change, Counter counter, Test when) {
    effects.push_back({when, counter, change});
  }

  friend bool operator==(const Terms&, const Terms&) = default;
};

}  // namespace leewave::detail
