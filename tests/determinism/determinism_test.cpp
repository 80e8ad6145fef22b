// The same input gives the same answer, to the bit, on every platform, instruction set and number
// of threads. Each test pins a digest of many answers; the oracles' tests show that they are right.
//
// A change that breaks ties in another way moves a digest. Pin the new one, see that the test then
// passes on every instruction set, and run `scripts/test arm64` for another platform.
#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "leewave/leewave.hpp"
#include "search/trials.hpp"
#include "support/dungeons.hpp"
#include "support/key_levels.hpp"
#include "support/random_level.hpp"

namespace leewave {
namespace {

using support::GridModel;
using support::MapDice;

/// A hash of values and not of their bytes, whose order and padding differ between platforms.
class Digest {
 public:
  std::uint64_t value() const { return value_; }

  template <class... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }

 private:
  template <class Value>
  void add_one(const Value& value) {
    if constexpr (std::is_floating_point_v<Value>) {
      add(std::bit_cast<std::uint64_t>(double{value}));
    } else if constexpr (std::is_scalar_v<Value>) {
      value_ = (std::rotl(value_, 29) ^ static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15U;
    } else {
      add(value.size());
      for (const auto& item : value) add(item);
    }
  }
  void add_one(Cell cell) { add(cell.row, cell.col); }
  void add_one(Step step) { add(step.agent, step.cell); }

  std::uint64_t value_ = 0;
};

template <class Fill>
void expect_digest(std::uint64_t pinned, Fill fill) {
  trials::on_every_instruction_set([&] {
    if (testing::Test::HasFailure()) return;
    Digest digest;
    fill(digest);
    EXPECT_EQ(digest.value(), pinned)
        << "the digest is 0x" << std::hex << std::uppercase << digest.value();
  });
}

template <class Fill>
void expect_digest_on_any_threads(std::uint64_t pinned, Fill fill) {
  for (const int threads : {1, 3}) {
    SCOPED_TRACE(std::to_string(threads) + " threads");
    expect_digest(pinned, [&](Digest& digest) { fill(digest, BatchOptions{threads}); });
  }
}

/// Calls `ask(grid, cells)` with a few open cells, on plain maps and on ones that mix every rule
/// but links.
template <class Ask>
void on_grids(Ask ask) {
  for (const bool with_rules : {false, true}) {
    trials::on_random_maps(with_rules ? 52 : 26, with_rules, [&](GridModel model, MapDice& dice) {
      model.links.clear();
      ask(model.build(), trials::some_open_cells(model, 4, dice));
    });
  }
}

/// With four moves and with eight, each survey and each bound has its turn.
std::vector<Level> varied_levels() {
  std::vector<Level> levels;
  levels.reserve(70);
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    levels.push_back(support::random_level(seed).level);
  }
  for (std::uint32_t seed = 0; seed < 2; ++seed) {
    levels.push_back(Level::parse(support::cluttered_puzzle(seed, 30, 6, 20)));
    levels.push_back(Level::parse(support::vault(seed, {.side = 41, .keys = 12, .agents = 4})));
    levels.push_back(Level::parse(support::vault(seed, {.side = 41, .keys = 12, .loops = 10})));
    levels.push_back(Level::parse(support::hall(seed, 40, 16), support::hall_legend()));
    levels.push_back(support::dungeon(seed, {.side = 32, .keys = 5, .doors = 6, .ledges = 2}));
  }
  return levels;
}

TEST(SameEverywhere, FieldsOnAnyThreads) {
  expect_digest_on_any_threads(0x885665509112277AU, [](Digest& digest, const BatchOptions& batch) {
    on_grids([&](const Grid& grid, const std::vector<Cell>& cells) {
      std::vector<double> stack(cells.size() * grid.shape().size());
      fields(grid, cells, stack, {}, batch);
      std::vector<double> matrix(cells.size() * cells.size());
      distance_matrix(grid, cells, cells, matrix, batch);
      digest.add(stack, matrix);
    });
  });
}

TEST(SameEverywhere, PathsAndFlows) {
  expect_digest(0xDC079B7924FE2533U, [](Digest& digest) {
    on_grids([&](const Grid& grid, const std::vector<Cell>& cells) {
      for (const Path& path : {shortest_path(grid, cells[0], cells[1]),
                               shortest_path(grid, cells[2], cells[3], {.closest = true}),
                               shortest_path(grid, cells[1], cells[2], {.fewest_turns = true}),
                               path_to_nearest(grid, cells[0], std::span{cells}.subspan(1))}) {
        digest.add(path.status, path.cost, path.cells);
      }
      const FlowField flow = flow_field(grid, cells);
      digest.add(flow.directions, flow.nearest);
    });
  });
}

TEST(SameEverywhere, PathsThroughLinks) {
  expect_digest(0xD7F4AA0CE5C4574AU, [](Digest& digest) {
    trials::on_random_maps(52, false, [&](GridModel model, MapDice& dice) {
      if (dice.percent(50)) model.movement.moves = Moves::eight;
      support::add_links(model, 10, dice);
      const std::vector<Cell> cells = trials::some_open_cells(model, 2, dice);
      const Path path = shortest_path(model.build(), cells[0], cells[1]);
      digest.add(path.status, path.cost, path.cells);
    });
  });
}

TEST(SameEverywhere, Tours) {
  expect_digest(0x2E8EAF3FB453E2AEU, [](Digest& digest) {
    on_grids([&](const Grid& grid, const std::vector<Cell>& cells) {
      const Tour found = tour(grid, cells[0], cells, {.end = cells[0]});
      digest.add(found.status, found.cost, found.order, found.cells);
    });
  });
}

TEST(SameEverywhere, RoutesOnAnyThreads) {
  const std::vector<Level> levels = varied_levels();
  expect_digest_on_any_threads(0x16AB80F72C4ED194U, [&](Digest& digest, const BatchOptions& batch) {
    for (const Moves moves : {Moves::four, Moves::eight}) {
      for (const Route& route : solve(levels, {.movement = {moves}}, batch)) {
        digest.add(route.status, route.cost, route.steps, route.keys);
      }
    }
  });
}

TEST(SameEverywhere, ReportsOnAnyThreads) {
  const std::vector<Level> levels = varied_levels();
  expect_digest_on_any_threads(0xAD6DCAEB35CEADE4U, [&](Digest& digest, const BatchOptions& batch) {
    for (const Report& report : check(levels, {}, batch)) {
      digest.add(report.status, report.required_keys, report.bypassable_doors);
      if (report.softlock) digest.add(report.softlock->steps);
    }
  });
}

}  // namespace
}  // namespace leewave
