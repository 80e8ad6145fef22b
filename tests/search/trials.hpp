// What the property tests of the searches share.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <limits>
#include <string>

#include "leewave/leewave.hpp"
#include "support/maps.hpp"

namespace leewave::trials {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Whole distances are exact, and others within 1e-6 of the oracle's.
inline bool agrees(double found, double expected, bool whole) {
  return found == expected ||
         (!whole && std::abs(found - expected) <= 1e-6 * std::max(1.0, std::abs(found)) &&
          !std::isinf(found));
}

/// Calls `check(model, dice)` on `count` seeded maps of every kind, with sizes on both sides of
/// each tile boundary, until one fails.
template <class Check>
void on_random_maps(int count, bool with_rules, Check check) {
  constexpr std::array kSides{1, 2, 7, 15, 16, 17, 31, 32, 33, 47, 63, 64, 65, 95, 96, 97};
  for (int seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    support::MapDice dice(seed);
    const auto kind = support::kMapKinds[seed % support::kMapKinds.size()];
    const Shape shape{dice.pick(kSides), dice.pick(kSides)};
    support::GridModel model = support::make_map(kind, shape, dice);
    if (with_rules) support::add_random_rules(model, dice);
    if (support::MapDice other(seed); with_rules && seed % 3 == 0) {
      support::add_links(model, other.pick(std::array{2, 10, 70}), other);
    }
    SCOPED_TRACE(std::string{kind} + " of seed " + std::to_string(seed));
    check(model, dice);
  }
}

/// Calls `check()` under each instruction set that the machine has.
template <class Check>
void on_every_instruction_set(Check check) {
  const std::string before = instruction_set();
  for (const std::string& name : instruction_sets()) {
    SCOPED_TRACE(name);
    use_instruction_set(name);
    check();
  }
  use_instruction_set(before);
}

inline std::vector<Cell> some_open_cells(const support::GridModel& model, int count,
                                         support::MapDice& dice) {
  const std::vector<Cell> open = model.open_cells();
  std::vector<Cell> cells(count);
  for (Cell& cell : cells) cell = dice.pick(open);
  return cells;
}

/// The message of the Error that `call` throws; empty if it throws none.
template <class Call>
std::string error_of(Call call) {
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

inline testing::AssertionResult mentions(const std::string& message, const std::string& part) {
  if (message.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "'" << message << "' does not mention '" << part << "'";
}

/// Compares a field of any type with the oracle's.
template <class Distance>
testing::AssertionResult matches(std::span<const Distance> found, std::span<const double> expected,
                                 bool whole) {
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const double value = found[i] == kUnreachableAs<Distance> ? kInfinity : found[i];
    if (!agrees(value, expected[i], whole)) {
      return testing::AssertionFailure()
             << "value " << i << " is " << value << ", not " << expected[i];
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace leewave::trials
