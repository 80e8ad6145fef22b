// The very small, the very large and the very many. Names begin with "scale/".
#include <fstream>

#include "leewave/leewave.hpp"
#include "race.hpp"
#include "scalar_searches.hpp"
#include "support/maps.hpp"

namespace leewave::bench {
namespace {

/// Open, but for a short wall in every square of 16 cells a side.
Grid fenced_grid(std::int32_t side, Moves moves = Moves::four) {
  return Grid::from_predicate(
      side, side, [](Cell cell) { return cell.col % 16 != 8 || cell.row % 16 > 4; }, {moves});
}

/// Runs `work` on a grid of 8192 cells a side, against the same on one of 256.
template <class Work>
void add_size_race(Scoreboard& board, const std::string& name, Moves moves, Work work) {
  add_race(name, [&board, name, moves, work](benchmark::State& state) {
    constexpr std::size_t kRounds = 2000;
    std::array grids{fenced_grid(8192, moves), fenced_grid(256, moves)};
    std::array<double, 2> totals{};
    const auto on = [&](std::size_t which) {
      return [&, which] {
        Searcher searcher{grids[which]};
        const std::int32_t middle = grids[which].shape().rows / 2;
        for (std::size_t i = 0; i < kRounds; ++i) {
          totals[which] += work(grids[which], searcher, Cell{middle + 2, middle + 6});
        }
      };
    };
    board.race(state, name, kRounds, on(0), {on(1)}, [&] { return totals[0] == totals[1]; });
  });
}

void race_small_maps(Scoreboard& board, benchmark::State& state, const std::string& name,
                     Shape shape) {
  constexpr std::size_t kMaps = 100'000;
  support::MapDice dice{1};
  std::vector<std::uint8_t> masks(kMaps * shape.size());
  std::ranges::generate(masks, [&] { return dice.percent(80); });
  std::vector<Cell> sources;
  for (std::size_t map = 0; map < kMaps; ++map) {
    masks[(map * shape.size()) + shape.index(sources.emplace_back(dice.cell_in(shape)))] = 1;
  }
  std::vector<std::int32_t> ours(masks.size());
  std::vector<std::int32_t> theirs(masks.size());
  board.race(
      state, name, kMaps,
      [&] { fields(MapStack{shape, masks}, sources, ours, {}, {.threads = 1}); },
      {[&] { queue_small_fields(shape, masks, sources, theirs); }}, [&] { return ours == theirs; });
}

/// Two threads against one.
void race_threads(Scoreboard& board, benchmark::State& state) {
  constexpr std::size_t kPairs = 5000;
  support::MapDice dice{1};
  const support::GridModel map = support::make_map("caves", {512, 512}, dice);
  const Grid grid = map.build();
  const std::vector<Cell> open = map.open_cells();
  std::vector<Cell> ends(2 * kPairs);
  std::ranges::generate(ends, [&] { return open[dice.below(open.size())]; });
  std::array<std::vector<std::int32_t>, 2> out;
  const auto on = [&](int threads) {
    out[threads - 1].resize(kPairs);
    return [&, threads] {
      distances(grid, std::span{ends}.first(kPairs), std::span{ends}.last(kPairs), out[threads - 1],
                {threads});
    };
  };
  board.race(state, "scale/two-threads", kPairs, on(2), {on(1)}, [&] { return out[0] == out[1]; });
}

/// As Linux reports it; 0 elsewhere.
double resident_bytes() {
  std::ifstream status{"/proc/self/status"};
  for (std::string word; status >> word && word != "VmRSS:";) continue;
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024;
}

/// The searcher keeps all that it allocated, so what is resident afterwards is the peak.
void measure_huge_field(benchmark::State& state) {
  const double before = resident_bytes();
  const Grid grid = fenced_grid(16384);
  const auto cells = static_cast<double>(grid.shape().size());
  std::vector<std::int32_t> out(grid.shape().size());
  Searcher searcher{grid};
  while (state.KeepRunning()) {
    state.SetIterationTime(seconds_for([&] { searcher.field(std::array{Cell{9000, 5000}}, out); }));
  }
  state.counters["grid_bits_per_cell"] = 8 * static_cast<double>(grid.memory()) / cells;
  state.counters["memory_over_output"] =
      (resident_bytes() - before) / (cells * sizeof(std::int32_t));
}

}  // namespace

void add_scale_races(Scoreboard& board) {
  add_race("scale/huge-field", measure_huge_field);
  for (const Moves moves : {Moves::four, Moves::eight}) {
    const std::string count = std::to_string(static_cast<int>(moves));
    add_size_race(board, "scale/ten-steps" + count, moves, [](Grid&, Searcher& searcher, Cell at) {
      return searcher.path(at, at + Cell{0, 4}).cost;
    });
    add_size_race(board, "scale/edit" + count, moves, [](Grid& grid, Searcher&, Cell at) {
      grid.set_open(at, !grid.is_open(at));
      return grid.is_open(at) ? 1 : 0;
    });
  }
  add_size_race(
      board, "scale/ten-steps-new-searcher", Moves::four,
      [](Grid& grid, Searcher&, Cell at) { return shortest_path(grid, at, at + Cell{0, 4}).cost; });
  add_size_race(board, "scale/range", Moves::four, [](Grid&, Searcher& searcher, Cell at) {
    return static_cast<double>(searcher.range({&at, 1}, {.limit = 6}).size());
  });
  for (const std::int32_t side : {16, 32}) {
    const std::string name = "scale/small-maps" + std::to_string(side);
    add_race(name, [&board, name, side](benchmark::State& state) {
      race_small_maps(board, state, name, {side, side});
    });
  }
  add_race("scale/two-threads", [&](benchmark::State& state) { race_threads(board, state); });
}

}  // namespace leewave::bench
