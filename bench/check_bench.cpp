// Checks dungeons. Each benchmark works through a set of levels once, and times each by itself.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "adventure_search.hpp"
#include "dungeon_search.hpp"
#include "leewave/check.hpp"
#include "leewave/solve.hpp"
#include "support/adventures.hpp"
#include "support/data.hpp"
#include "support/dungeons.hpp"
#include "support/known_levels.hpp"
#include "timing.hpp"

namespace leewave::bench {
namespace {

constexpr std::uint32_t kDungeons = 51;

void report_spread(benchmark::State& state, const std::string& name, std::vector<double> values) {
  std::ranges::sort(values);
  state.counters[name + "_least"] = values.front();
  state.counters[name + "_median"] = values[values.size() / 2];
  state.counters[name + "_most"] = values.back();
}

/// Target: 100 times the search over (cell, keys, doors).
void small_dungeons(benchmark::State& state, bool stop_at_first_softlock) {
  std::vector<double> times;
  std::vector<double> ratios;
  for ([[maybe_unused]] const auto pass : state) {
    for (std::uint32_t seed = 0; seed < kDungeons; ++seed) {
      const Level level = support::dungeon(seed);
      DungeonSearch baseline{level};
      DungeonSearch::Verdict verdict;
      Report report;
      const double theirs = seconds_for([&] { verdict = baseline.run(stop_at_first_softlock); });
      const double ours = seconds_for([&] { report = check(level); });
      if (report.solvable != verdict.solvable || report.softlock.has_value() != verdict.softlock) {
        state.SkipWithError("the two searches disagree");
        return;
      }
      times.push_back(ours * 1e6);
      ratios.push_back(theirs / ours);
    }
  }
  report_spread(state, "us", times);
  report_spread(state, "ratio", ratios);
}

/// Target: the median is complete in under a second and 256 MiB.
void large_dungeons(benchmark::State& state, support::DungeonPlan plan) {
  const CheckOptions options{.limits = {.seconds = 1, .memory = std::size_t{256} << 20}};
  std::vector<double> times;
  for ([[maybe_unused]] const auto pass : state) {
    for (std::uint32_t seed = 0; seed < kDungeons; ++seed) {
      const Level level = support::dungeon(seed, plan);
      Report report;
      times.push_back(1e3 * seconds_for([&] { report = check(level, options); }));
      state.counters["complete"] += report.complete ? 1 : 0;
      state.counters["softlocks"] += report.softlock ? 1 : 0;
    }
  }
  report_spread(state, "ms", times);
}

/// The searches were tuned on the seeds below this one.
constexpr std::uint32_t kFirstAdventure = 2000;

constexpr support::AdventurePlan kSmallAdventure{.floors = 1,
                                                 .rooms = {7, 7},
                                                 .room = 9,
                                                 .doors = 4,
                                                 .spare_keys = 1,
                                                 .ledges = 5,
                                                 .crystal_gates = 2,
                                                 .levers = 1,
                                                 .items = 1,
                                                 .block_rooms = 2,
                                                 .ice_rooms = 1,
                                                 .fragile_doorways = 1};

/// `race` gives the seconds of the search over (cell, state) and of Leewave, if they agree.
/// Target: 100 times that search.
template <class Race>
void small_adventures(benchmark::State& state, Race race) {
  std::vector<double> times;
  std::vector<double> ratios;
  for ([[maybe_unused]] const auto pass : state) {
    for (std::uint32_t seed = 0; seed < kDungeons; ++seed) {
      const auto seconds = race(support::adventure(kFirstAdventure + seed, kSmallAdventure));
      if (!seconds) {
        state.SkipWithError("the two searches disagree");
        return;
      }
      times.push_back(seconds->second * 1e6);
      ratios.push_back(seconds->first / seconds->second);
    }
  }
  report_spread(state, "us", times);
  report_spread(state, "ratio", ratios);
}

/// The rival is stopped at half a gigabyte, and its time until then counts.
std::optional<std::pair<double, double>> race_to_check(const Level& level) {
  constexpr std::size_t kMostLayers = 100'000;
  AdventureSearch rival{level};
  std::optional<DungeonSearch::Verdict> verdict;
  Report report;
  const double theirs = seconds_for([&] { verdict = rival.check(kMostLayers); });
  const double ours = seconds_for([&] { report = check(level); });
  const bool agree = !verdict || (report.solvable == verdict->solvable &&
                                  report.softlock.has_value() == verdict->softlock);
  return agree && report.complete ? std::optional{std::pair{theirs, ours}} : std::nullopt;
}

std::optional<std::pair<double, double>> race_to_solve(const Level& level) {
  AdventureSearch rival{level};
  std::optional<int> cost;
  Route route;
  const double theirs = seconds_for([&] { cost = rival.solve(); });
  const double ours = seconds_for([&] { route = solve(level); });
  return cost.value_or(-1) == (route ? route.cost : -1) ? std::optional{std::pair{theirs, ours}}
                                                        : std::nullopt;
}

/// Targets: a median of 100 ms, and none over 2 s.
void large_adventures(benchmark::State& state, support::AdventurePlan plan) {
  std::vector<double> times;
  for ([[maybe_unused]] const auto pass : state) {
    for (std::uint32_t seed = 0; seed < kDungeons; ++seed) {
      const Level level = support::adventure(kFirstAdventure + seed, plan);
      Report report;
      times.push_back(1e3 *
                      seconds_for([&] { report = check(level, {.limits = {.seconds = 3}}); }));
      state.counters["passed"] += report ? 1 : 0;
      state.counters["unknown"] += report.status == CheckStatus::unknown ? 1 : 0;
    }
  }
  report_spread(state, "ms", times);
}

/// Targets: each is checked in under 50 ms, and solved in under a second.
void zelda_dungeons(benchmark::State& state) {
  const std::vector<support::KnownLevel> levels = support::known_levels("zelda");
  if (levels.empty()) {
    state.SkipWithError(std::string{support::kNoData}.c_str());
    return;
  }
  std::vector<double> checks;
  std::vector<double> solves;
  for ([[maybe_unused]] const auto pass : state) {
    for (const support::KnownLevel& known : levels) {
      bool proved = false;
      checks.push_back(1e3 * seconds_for([&] { proved = check(known.level).complete; }));
      Route route;
      solves.push_back(1e3 * seconds_for([&] { route = solve(known.level); }));
      if (!proved || route.stopped_by != Stop::none) {
        state.SkipWithError("no proof");
        return;
      }
    }
  }
  report_spread(state, "check_ms", checks);
  report_spread(state, "solve_ms", solves);
}

void once(benchmark::internal::Benchmark* run) {
  run->Iterations(1)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(small_dungeons, against_every_state, false)->Apply(once);
BENCHMARK_CAPTURE(small_dungeons, against_first_softlock, true)->Apply(once);
BENCHMARK_CAPTURE(large_dungeons, rooms_of_8, {256, 8, 20, 25})->Apply(once);
BENCHMARK_CAPTURE(large_dungeons, rooms_of_32, {256, 32, 20, 25})->Apply(once);
BENCHMARK_CAPTURE(large_dungeons, tree_with_25_keys, {256, 16, 25, 25, 0})->Apply(once);
BENCHMARK_CAPTURE(large_dungeons, five_ledges, {256, 16, 25, 25, 15, false, 5})->Apply(once);
BENCHMARK_CAPTURE(large_dungeons, side_of_1024, {1024, 64, 20, 25})->Apply(once);
BENCHMARK_CAPTURE(small_adventures, check, race_to_check)->Apply(once);
BENCHMARK_CAPTURE(small_adventures, solve, race_to_solve)->Apply(once);
BENCHMARK_CAPTURE(large_adventures, careful, {})->Apply(once);
BENCHMARK_CAPTURE(large_adventures, few_spare_keys, {.spare_keys = 1})->Apply(once);
BENCHMARK_CAPTURE(large_adventures, careless, {.is_careful = false})->Apply(once);
BENCHMARK(zelda_dungeons)->Apply(once);

}  // namespace
}  // namespace leewave::bench
