// Reads levels from text.
#include <benchmark/benchmark.h>

#include <random>
#include <string>
#include <vector>

#include "leewave/level.hpp"
#include "support/key_levels.hpp"

namespace leewave::bench {
namespace {

/// Works through a set of levels, so that the processor cannot learn one of them by heart.
template <class Generator>
void parse_level(benchmark::State& state, Generator generator) {
  std::vector<std::string> texts(64);
  for (std::uint32_t seed = 0; seed < texts.size(); ++seed) texts[seed] = generator(seed);
  std::size_t next = 0;
  for ([[maybe_unused]] const auto pass : state) {
    benchmark::DoNotOptimize(Level::parse(texts[next++ % texts.size()]));
  }
}

BENCHMARK_CAPTURE(parse_level, puzzle_30,
                  [](std::uint32_t seed) { return support::cluttered_puzzle(seed, 30, 6, 20); });
BENCHMARK_CAPTURE(parse_level, vault_81, [](std::uint32_t seed) { return support::vault(seed); });

/// Target: 4 ns a cell, from the text to a Grid.
void load_large_map(benchmark::State& state, std::string_view symbols) {
  constexpr Shape kShape{4096, 4096};
  Legend legend;
  legend.set("T", Meaning::wall()).set("3", Meaning::costing(3));
  std::mt19937 random;
  std::string text;
  for (std::size_t cell = 1; cell <= kShape.size(); ++cell) {
    text += symbols[random() % symbols.size()];
    if (cell % kShape.cols == 0) text += '\n';
  }
  for ([[maybe_unused]] const auto pass : state) {
    benchmark::DoNotOptimize(Level::parse(text, legend).grid());
  }
  state.counters["per_cell"] = {
      static_cast<double>(kShape.size()),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

BENCHMARK_CAPTURE(load_large_map, walls, "...#")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(load_large_map, two_kinds_of_wall, "....#T")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(load_large_map, costs, "..#3")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace leewave::bench
