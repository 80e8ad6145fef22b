// Searches that are cut short, one at a time and in batches. None depends on how fast time passes.
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <thread>
#include <vector>

#include "leewave/solve.hpp"
#include "route/expect_route.hpp"
#include "support/key_levels.hpp"

namespace leewave {
namespace {

constexpr double kNoTimeLimit = std::numeric_limits<double>::infinity();

/// No search proves this one in any time that a test would wait.
Level endless_hall() { return Level::parse(support::hall(3, 128, 600), support::hall_legend()); }

TEST(Limits, CancellingReturnsTheBestRouteSoFarAndABound) {
  const Level level = endless_hall();
  std::vector<Progress> reports;
  const auto is_good = [&] {
    return !reports.empty() && reports.back().cost <= 1.25 * reports.back().lower_bound;
  };
  const Route route =
      solve(level, {.limits = {.seconds = kNoTimeLimit, .cancelled = is_good},
                    .progress = [&](const Progress& now) { reports.push_back(now); }});
  ASSERT_EQ(route.status, RouteStatus::feasible);
  EXPECT_EQ(route.stopped_by, Stop::cancelled);
  support::expect_valid(level, route);
  EXPECT_LE(route.cost, reports.back().cost);
  EXPECT_GE(route.lower_bound, reports.back().lower_bound);
  for (std::size_t at = 1; at < reports.size(); ++at) {
    EXPECT_GT(reports[at].seconds, reports[at - 1].seconds);
    EXPECT_LE(reports[at].cost, reports[at - 1].cost);
    EXPECT_GE(reports[at].lower_bound, reports[at - 1].lower_bound);
  }
}

TEST(Limits, EachBetterRouteIsHandedOverAndTheSearchKeepsItsCourse) {
  std::size_t most_routes = 0;
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    for (const std::string& text :
         {support::keyed_dungeon(seed, 6, 20), support::vault(seed, {.keys = 20, .loops = 30}),
          support::hall(seed, 40, 40, 2)}) {
      const Level level = Level::parse(text, support::hall_legend());
      const Route best = solve(level, {.limits = {.seconds = kNoTimeLimit}});
      std::vector<double> costs;
      const auto on_route = [&](const Route& route) {
        support::expect_valid(level, route);
        EXPECT_LE(route.lower_bound, best.cost);
        EXPECT_GE(route.cost, best.cost);
        EXPECT_TRUE(costs.empty() || route.cost < costs.back());
        costs.push_back(route.cost);
      };
      EXPECT_EQ(solve(level, {.limits = {.seconds = kNoTimeLimit}, .on_route = on_route}), best);
      most_routes = std::max(most_routes, costs.size());
    }
  }
  EXPECT_GT(most_routes, 1U);
}

TEST(Limits, ATimeLimitEndsTheSearch) {
  const Route route = solve(endless_hall(), {.limits = {.seconds = 1e-9}});
  EXPECT_EQ(route.stopped_by, Stop::time);
  EXPECT_EQ(route.status, RouteStatus::unknown);
  EXPECT_TRUE(route.steps.empty());
}

TEST(Limits, UnderAnyMemoryLimitTheBestCostLiesBetweenTheBoundAndTheRoute) {
  int feasible = 0;
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    for (const std::string& text :
         {support::keyed_dungeon(seed, 6, 20), support::vault(seed, {.keys = 20, .loops = 30}),
          support::hall(seed, 40, 40, 2)}) {
      const Level level = Level::parse(text, support::hall_legend());
      const double best = solve(level, {.limits = {.seconds = kNoTimeLimit}}).cost;
      for (std::size_t memory = 5000; memory < 2'000'000; memory *= 2) {
        const Route route = solve(level, {.limits = {.seconds = kNoTimeLimit, .memory = memory}});
        EXPECT_LE(route.lower_bound, best);
        EXPECT_GE(route.cost, best);
        EXPECT_EQ(route.stopped_by,
                  route.status == RouteStatus::optimal ? Stop::none : Stop::memory);
        if (route) support::expect_valid(level, route);
        feasible += route.status == RouteStatus::feasible ? 1 : 0;
      }
    }
  }
  EXPECT_GT(feasible, 10);
}

TEST(Limits, ThousandsOfKeysStillGetARouteAndABound) {
  const Level level = Level::parse(support::hall(1, 80, 2600), support::hall_legend());
  const Route route = solve(level, {.limits = {.seconds = kNoTimeLimit, .memory = 8 << 20}});
  ASSERT_EQ(route.status, RouteStatus::feasible);
  EXPECT_EQ(route.keys.size(), 2600U);
  EXPECT_GT(route.lower_bound, route.cost / 2);
}

TEST(Limits, AChainOfThousandsOfLocksIsProvedInLittleMemory) {
  const Level level = support::lock_chain(20'000, true);
  const Route route = solve(level, {.limits = {.seconds = kNoTimeLimit, .memory = 32 << 20}});
  EXPECT_EQ(route.status, RouteStatus::optimal);
  EXPECT_EQ(route.cost, 120'001);
}

TEST(Limits, SpareKeysDoNotMultiplyTheStates) {
  std::string top = "@";
  std::string middle = ".";
  std::string bottom = ".";
  for (char key = 'a'; key <= 'z'; ++key) {
    top += {key, '.', '#', '.'};
    middle += {'.', '.', static_cast<char>(key - 'a' + 'A'), '.'};
    bottom += {'.', key, '#', '.'};
  }
  middle.back() = '$';
  const Level level = Level::from_rows(std::vector{top, middle, bottom});
  support::expect_best(
      level, solve(level, {.limits = {.seconds = kNoTimeLimit, .memory = 1 << 20}}), 5 + (25 * 6));
}

TEST(Limits, ARiverOfLocksIsProvedInLittleMemory) {
  std::vector<std::string> rows(200,
                                std::string(80, '.') + std::string(40, 'A') + std::string(80, '.'));
  rows.front().front() = '@';
  rows.back().front() = 'a';
  rows.front().back() = '$';
  const Level level = Level::from_rows(rows);
  support::expect_best(
      level, solve(level, {.limits = {.seconds = kNoTimeLimit, .memory = 8 << 20}}), 3 * 199);
}

TEST(Limits, ACrowdOfAgentsGetsTheNearestOnesRouteWithoutAFloodForEach) {
  std::vector<std::string> rows(200, std::string(200, '@'));
  rows.push_back("a" + std::string(198, '.') + "$");
  const Level level = Level::from_rows(rows);
  for (const auto& [goal, cost] :
       {std::pair{Goal::keys, 1}, std::pair{Goal::exit, 1}, std::pair{Goal::keys_and_exit, 2}}) {
    const Route route = solve(level, {.goal = goal, .limits = {.seconds = kNoTimeLimit}});
    EXPECT_EQ(route.status, RouteStatus::optimal);
    EXPECT_EQ(route.cost, cost);
  }
}

TEST(Limits, TheMovesOfOneStateCountTowardsTheMemoryLimit) {
  const Level level = Level::parse(support::hall(1, 100, 1500, 1500), support::hall_legend());
  const Route route = solve(level, {.limits = {.seconds = kNoTimeLimit, .memory = 32 << 20}});
  ASSERT_EQ(route.status, RouteStatus::feasible);
  EXPECT_EQ(route.stopped_by, Stop::memory);
  EXPECT_LT(route.lower_bound, route.cost);
  support::expect_valid(level, route);
}

TEST(Limits, ACostWhoseSumsCouldOverflowIsRefused) {
  EXPECT_THROW(Meaning::costing(1e308), Error);
  const Level level = Level::parse("@~~$", Legend{}.set("~", Meaning::costing(1e290)));
  EXPECT_EQ(solve(level).cost, 2e290);
}

TEST(Limits, WhatACallbackThrowsIsPassedOn) {
  const SolveOptions options{.limits = {.seconds = kNoTimeLimit},
                             .progress = [](const Progress&) { throw std::domain_error{"stop"}; }};
  EXPECT_THROW(solve(endless_hall(), options), std::domain_error);
}

TEST(SolveBatch, GivesTheSameRoutesOnAnyNumberOfThreads) {
  std::vector<Level> levels{Level::parse("@Aa")};
  std::vector<Route> routes{solve(levels[0])};
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    levels.push_back(Level::parse(support::vault(seed, {.side = 41, .keys = 12, .loops = 4})));
    routes.push_back(solve(levels.back()));
  }
  for (const int threads : {0, 1, 2, 5}) {
    EXPECT_TRUE(solve(levels, {}, {.threads = threads}) == routes) << threads;
  }
  EXPECT_TRUE(solve(std::span<const Level>{}).empty());
}

TEST(SolveBatch, NamesTheLevelThatCannotBePlayed) {
  try {
    solve(std::vector{Level::parse("@a"), Level::parse(".a")});
    FAIL();
  } catch (const Error& error) {
    EXPECT_TRUE(std::string{error.what()}.starts_with("level 1: ")) << error.what();
  }
}

TEST(SolveBatch, CancellingEndsTheSearchesUnderWayWhicheverThreadRunsThem) {
  const auto caller = std::this_thread::get_id();
  const Level quick = Level::parse("@a");
  for (const std::vector<Level>& levels :
       {std::vector{quick, endless_hall()}, std::vector{endless_hall(), quick}}) {
    int questions = 0;
    const auto cancelled = [&] {
      EXPECT_EQ(std::this_thread::get_id(), caller);
      return ++questions == 3;
    };
    EXPECT_THROW(solve(levels, {.limits = {.seconds = kNoTimeLimit}}, {2, cancelled}), Cancelled);
  }
}

}  // namespace
}  // namespace leewave
