#include "leewave/solve.hpp"

#include <gtest/gtest.h>

#include <numbers>
#include <random>
#include <string>
#include <vector>

#include "leewave/version.hpp"
#include "route/expect_route.hpp"
#include "route/network/network.hpp"
#include "route/techniques.hpp"
#include "support/key_levels.hpp"
#include "support/level_oracle.hpp"

namespace leewave {
namespace {

using support::expect_best;
using Rows = std::vector<std::string>;

constexpr std::optional<double> kUnsolvable;

void expect_cost(const Level& level, std::optional<double> cost, const SolveOptions& options = {}) {
  SCOPED_TRACE(level.rows().front());
  expect_best(level, solve(level, options), cost, options);
}

void expect_cost(const Rows& rows, std::optional<double> cost, const SolveOptions& options = {}) {
  expect_cost(Level::from_rows(rows), cost, options);
}

std::string refusal(const Level& level, const SolveOptions& options = {}) {
  try {
    solve(level, options);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

/// One row, with the start in the middle, in which each key's lock guards the next key on the other
/// side: `... c B a @ A b C ...`.
Level zigzag(int keys) {
  const std::int32_t middle = keys;
  LevelOptions options;
  for (int key = 0; key < keys; ++key) {
    const int side = key % 2 == 0 ? -1 : 1;
    options.objects.push_back(
        {.at = {0, middle + (side * (key + 1))}, .is = Meaning::key(std::to_string(key))});
    if (key > 0) {
      options.objects.push_back(
          {.at = {0, middle + (side * key)}, .is = Meaning::lock(std::to_string(key - 1))});
    }
  }
  const std::string floor(keys, '.');
  return Level::from_rows(Rows{floor + "@" + floor}, {}, options);
}

TEST(Solve, IsExactBehindAGateOfAnyWholeCost) {
  const Rows hall{"@##############", "~##############", ".y......s......", "..f.......q....",
                  ".h...a.........", ".........p.....", "......g........", "...............",
                  "........n.t....", "......u....k...", ".l...r.i.......", "...........b...",
                  "......v........", "..m...........z", "...............", "jex....o...d...",
                  ".......c..w...."};
  for (const double gate : {1.0, 1e9, 1e11, 1e12, 1e13, 1e14, 1e15, 0x1p53 - 74}) {
    const Level level = Level::from_rows(hall, Legend{}.set("~", Meaning::costing(gate)));
    expect_cost(level, gate + 74);
  }
}

TEST(Solve, HidesNoWholeUnitAmongDiagonals) {
  const SolveOptions eight{.movement = {.moves = Moves::eight}};
  const auto cost_behind = [&](std::uint32_t seed, double gate) {
    const std::string text = "@###########\n~###########\n" + [&] {
      std::string hall(12 * 12, '.');
      std::mt19937 random{seed};
      for (char key = 'a'; key < 'q'; ++key) hall[random() % hall.size()] = key;
      for (std::size_t end = hall.size(); end > 0; end -= 12) hall.insert(end, "\n");
      return hall;
    }();
    return solve(Level::parse(text, Legend{}.set("~", Meaning::costing(gate))), eight).cost - gate;
  };
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    EXPECT_NEAR(cost_behind(seed, 1e12), cost_behind(seed, 1), 0.01) << seed;
  }
}

TEST(Solve, FindsTheCheapestOrderOfKeys) {
  expect_cost({"@.a..", "###.#", "b.A.B"}, 8);
  expect_cost({"@..aA", "..B#.", "....b"}, 6);
  expect_cost(Rows{"@aA"}, 1);
  expect_cost({"@", ".", "a", "A", "b"}, 4);
}

TEST(Solve, IsExactOnGridsWithLoops) { expect_cost({"@..c.", "BD.#C", "a.Adb"}, 16); }

TEST(Solve, ListsEachStepAndWhereEachKeyIsPickedUp) {
  const Route route = solve(Level::parse("b.A@a"));
  EXPECT_EQ(route.keys, (Rows{"a", "b"}));
  EXPECT_TRUE(route.steps ==
              (std::vector<Step>{{0, {0, 4}}, {0, {0, 3}}, {0, {0, 2}}, {0, {0, 1}}, {0, {0, 0}}}));
  EXPECT_TRUE(route.pickups == (std::vector<Pickup>{{0, 0, {0, 4}}, {4, 0, {0, 0}}}));
}

TEST(Solve, SaysUnsolvableIfAKeyCannotBeReached) {
  expect_cost(Rows{"@Aa"}, kUnsolvable);
  expect_cost(Rows{"@.#a"}, kUnsolvable);
  expect_cost(Rows{"@aZb"}, kUnsolvable);
}

TEST(Solve, SeesThatALevelIsUnsolvableWithoutSearchingOrders) {
  std::string text = support::hall(1, 60, 300);
  text.replace(0, 2, "*#");
  text[61] = '#';
  const Level level = Level::parse(text, support::hall_legend());
  expect_cost(level, kUnsolvable);
}

TEST(Solve, TakesAnotherGoalThanTheLevelsOwn) {
  const Rows rows{"a..@.$"};
  expect_cost(rows, 2);
  expect_cost(rows, 3, {.goal = Goal::keys});
  expect_cost(rows, 8, {.goal = Goal::keys_and_exit});
}

TEST(Solve, SpendsOneKeyOnAWideDoorButOneOnEachLockCell) {
  const LevelOptions wide{.objects = {{{0, 2}, {1, 2}, Meaning::lock("k")}}, .consumable = {"k"}};
  expect_cost(Level::parse("@k..$", {}, wide), 4);
  expect_cost(Level::parse("@kKK$", {}, {.consumable = {"k"}}), kUnsolvable);
}

TEST(Solve, FetchesAsManyKeysAsALockCounts) {
  expect_cost(Level::parse("k.k@2$", Legend{}.set("2", Meaning::lock("k", 2))), 8);
}

TEST(Solve, SharesKeysBetweenAgents) { expect_cost(Rows{"@.a#@A$"}, 4); }

TEST(Solve, TakesAClosedLockForAWallAtCorners) {
  const SolveOptions eight{.movement = {.moves = Moves::eight}};
  expect_cost({"@A", ".$"}, 2, eight);
  expect_cost({"@a.A", "##.$"}, 2 + std::numbers::sqrt2, eight);
  const SolveOptions squeeze{.movement = {.moves = Moves::eight, .corners = Corners::squeeze}};
  expect_cost({"@#", "#$"}, std::numbers::sqrt2, squeeze);
  expect_cost({"@A", "#$"}, kUnsolvable, squeeze);
}

TEST(Solve, KnowsThatADiagonalOverCostlyGroundCostsMoreOneWayThanTheOther) {
  const SolveOptions eight{.movement = {.moves = Moves::eight}};
  const Legend legend = Legend{}.set("~", Meaning::costing(0.25)).set("%", Meaning::costing(3));
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    std::string text = support::hall(seed, 6, 4);
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '.') text[at] = ".~%"[((at * at) + seed) % 7 % 3];
      if (text[at] == '*') text[at] = 'a';
    }
    const Level level = Level::parse(text, legend);
    expect_cost(level, support::LevelOracle{level, {eight.movement.or_defaults()}}.cost(), eight);
  }
}

TEST(Solve, AddsUpCostsPastTheRangeOfAnInt) {
  const Level level = Level::parse("a~~@~b", Legend{}.set("~", Meaning::costing(2e9)));
  EXPECT_EQ(solve(level).cost, 8e9 + 3);
}

TEST(Solve, HasNoLimitOnTheNumberOfKeyNames) {
  for (const int keys : {26, 27, 32, 33, 64, 65, 129, 300})
    expect_cost(zigzag(keys), keys * (keys + 1) - keys);
}

TEST(Solve, ReturnsTheWholeOfAVeryLongRoute) {
  Rows rows(401, std::string(400, '.'));
  for (std::size_t row = 1; row < rows.size(); row += 2) {
    rows[row].replace(row % 4 == 1 ? 0 : 1, 399, 399, '#');
  }
  rows.front().front() = '@';
  rows.back().back() = 'a';
  expect_cost(rows, (201 * 399) + 400);
}

TEST(Solve, RefusesALevelWithNoStartOrNothingToReach) {
  EXPECT_NE(refusal(Level::parse("..a")).find("start"), std::string::npos);
  EXPECT_NE(refusal(Level::parse("@..")).find("key"), std::string::npos);
  EXPECT_NE(refusal(Level::parse("@.a"), {.goal = Goal::exit}).find("exit"), std::string::npos);
  EXPECT_NE(refusal(Level::parse("@.a"), {.limits = {.seconds = 0}}).find("time"),
            std::string::npos);
  EXPECT_NE(refusal(Level::parse("@.a"), {.movement = {.corners = Corners::cut}}), "");
}

TEST(Solve, AgreesWithExhaustiveSearchOnBothSidesOfEachSizeLimit) {
  for (const int side : {15, 16, 17, 31, 32, 33, 65}) {
    for (const int walls : {0, 35}) {
      const Level level =
          Level::parse(support::cluttered_puzzle(side, side, side > 20 ? 3 : 8, walls));
      expect_cost(level, support::LevelOracle{level}.cost());
    }
  }
  for (const std::size_t length : {63, 64, 65}) {
    Rows rows(length, "..");
    rows.front() = "@b";
    rows.back() = "Ba";
    expect_cost(rows, static_cast<double>(length));
  }
}

TEST(Solve, GivesTheSameRouteOnEveryInstructionSet) {
  const std::string usual = instruction_set();
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const Level level =
        Level::parse(support::cluttered_puzzle(seed, 5 + static_cast<int>(seed), 7, 25));
    const Route route = solve(level);
    support::expect_valid(level, route);
    for (const std::string& name : instruction_sets()) {
      use_instruction_set(name);
      EXPECT_TRUE(solve(level) == route) << name << ", seed " << seed;
    }
    use_instruction_set(usual);
  }
}

// These are too large for exhaustive search. Plain A*, with one bound and no reductions, stands in.
TEST(Solve, AgreesWithPlainerSearchesOnLargerLevels) {
  constexpr detail::Techniques kPlainer{.drop_doors_behind_their_keys = {.is_on = false},
                                        .fold_branches = {.is_on = false},
                                        .drop_keys_on_the_way = {.is_on = false},
                                        .agents_take_turns = {.is_on = false},
                                        .lone_agent_first = {.is_on = false},
                                        .drop_outdone_states = {.is_on = false},
                                        .crossing_bound = {.is_on = false},
                                        .penalties = {.is_on = false},
                                        .pattern_bound = {.is_on = false},
                                        .improve_plans = {.is_on = false}};
  const SolveOptions patient{.limits = {.seconds = detail::kInfinity}};
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    const support::VaultPlan plan{.side = 41,
                                  .keys = 14,
                                  .agents = seed % 2 == 0 ? 1 : 4,
                                  .loops = static_cast<int>(seed % 3) * 6,
                                  .chained = seed % 4 < 2};
    for (const std::string& text : {support::vault(seed, plan), support::keyed_dungeon(seed, 5, 15),
                                    support::hall(seed, 40, 12, plan.agents)}) {
      const Level level = Level::parse(text, support::hall_legend());
      expect_cost(level, detail::solve_with(level, patient, kPlainer).cost, patient);
    }
  }
}

}  // namespace
}  // namespace leewave
