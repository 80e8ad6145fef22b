// Parses and solves levels with keys. Each benchmark works through a set of levels, so that the
// processor cannot learn one of them by heart.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "leewave/solve.hpp"
#include "leewave/tour.hpp"
#include "state_search.hpp"
#include "support/key_levels.hpp"
#include "timing.hpp"

namespace leewave::bench {
namespace {

using Generator = std::function<std::string(std::uint32_t seed)>;

std::vector<std::string> generate(std::uint32_t count, const Generator& generator) {
  std::vector<std::string> texts;
  texts.reserve(count);
  for (std::uint32_t seed = 0; seed < count; ++seed) texts.push_back(generator(seed));
  return texts;
}

Level parse_any(const std::string& text) {
  return text.find('*') == std::string::npos ? Level::parse(text)
                                             : Level::parse(text, support::hall_legend());
}

/// Against a tuned breadth-first search over (cell, key set).
void small_puzzles(benchmark::State& state) {
  const std::vector<std::string> texts = generate(240, [](std::uint32_t seed) {
    return support::cluttered_puzzle(seed, 25 + static_cast<int>(seed % 6), 6,
                                     static_cast<int>(seed / 6 % 4) * 10);
  });
  const std::vector<PaddedLevel> padded(texts.begin(), texts.end());
  StateSearch baseline;
  double ours = 0;
  double theirs = 0;
  for ([[maybe_unused]] const auto pass : state) {
    double difference = 0;
    ours += seconds_for([&] {
      for (const std::string& text : texts) difference += solve(Level::parse(text)).cost;
    });
    theirs += seconds_for([&] {
      for (const PaddedLevel& level : padded) difference -= baseline.cost(level);
    });
    if (difference != 0) {
      state.SkipWithError("the two searches disagree");
      return;
    }
  }
  const auto solved = static_cast<double>(state.iterations() * texts.size());
  state.counters["solve_us"] = 1e6 * ours / solved;
  state.counters["baseline_us"] = 1e6 * theirs / solved;
  state.counters["ratio"] = theirs / ours;
}
BENCHMARK(small_puzzles)->Unit(benchmark::kMillisecond);

/// Target: every level is proved optimal in under a second.
void proofs(benchmark::State& state, const Generator& generator) {
  const std::vector<std::string> texts = generate(40, generator);
  std::vector<double> times(texts.size());
  for ([[maybe_unused]] const auto pass : state) {
    for (std::size_t at = 0; at < texts.size(); ++at) {
      RouteStatus status{};
      times[at] += seconds_for(
          [&] { status = solve(parse_any(texts[at]), {.limits = {.memory = 256 << 20}}).status; });
      if (status != RouteStatus::optimal) {
        state.SkipWithError("a level was not proved");
        return;
      }
    }
  }
  std::ranges::sort(times);
  const double scale = 1e6 / static_cast<double>(state.iterations());
  state.counters["median_us"] = scale * times[times.size() / 2];
  state.counters["worst_us"] = scale * times.back();
}

Generator vaults(support::VaultPlan plan) {
  return [plan](std::uint32_t seed) { return support::vault(seed, plan); };
}

Generator halls(int side, int keys, int agents = 1) {
  return [=](std::uint32_t seed) { return support::hall(seed, side, keys, agents); };
}

Generator dungeons() {
  return [](std::uint32_t seed) { return support::keyed_dungeon(seed); };
}

BENCHMARK_CAPTURE(proofs, vault, vaults({}));
BENCHMARK_CAPTURE(proofs, vault_chained, vaults({.chained = true}));
BENCHMARK_CAPTURE(proofs, vault_four_agents, vaults({.agents = 4}));
BENCHMARK_CAPTURE(proofs, vault_10_loops, vaults({.loops = 10}));
BENCHMARK_CAPTURE(proofs, vault_40_loops_chained, vaults({.loops = 40, .chained = true}));
BENCHMARK_CAPTURE(proofs, dungeon, dungeons());
BENCHMARK_CAPTURE(proofs, hall_20_keys, halls(81, 20));
BENCHMARK_CAPTURE(proofs, hall_60_keys, halls(128, 60));
BENCHMARK_CAPTURE(proofs, hall_30_keys_four_agents, halls(128, 30, 4));

/// Target: with 200 keys and one second, the route is within 3% of its lower bound.
void one_second(benchmark::State& state) {
  double worst = 0;
  std::uint32_t seed = 0;
  for ([[maybe_unused]] const auto pass : state) {
    const std::string text = support::hall(seed++, 256, static_cast<int>(state.range(0)));
    const Route route = solve(parse_any(text), {.limits = {.seconds = 1}});
    worst = std::max(worst, (route.cost / route.lower_bound) - 1);
  }
  state.counters["worst_gap_percent"] = 100 * worst;
}
BENCHMARK(one_second)->Arg(200)->Arg(1000)->Iterations(4)->Unit(benchmark::kMillisecond);

void round_trip_of_50_waypoints(benchmark::State& state) {
  std::uint32_t seed = 0;
  for ([[maybe_unused]] const auto pass : state) {
    state.PauseTiming();
    const Level level = parse_any(support::hall(seed++, 512, 50));
    const Grid grid = level.grid();
    const Cell start = level.starts().front();
    std::vector<Cell> waypoints;
    for (const Key& key : level.keys()) waypoints.push_back(key.cell);
    state.ResumeTiming();
    if (tour(grid, start, waypoints, {.end = start}).status != RouteStatus::optimal) {
      state.SkipWithError("a tour was not proved");
      return;
    }
  }
}
BENCHMARK(round_trip_of_50_waypoints)->Iterations(20)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace leewave::bench
