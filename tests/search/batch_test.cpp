#include <algorithm>
#include <atomic>
#include <thread>

#include "search/trials.hpp"

namespace leewave::trials {
namespace {

using support::GridModel;
using support::MapDice;

TEST(Batch, PairsAndMatricesEqualTheOracle) {
  for (const bool with_rules : {false, true}) {
    on_random_maps(80, with_rules, [](const GridModel& model, MapDice& dice) {
      const Grid grid = model.build();
      std::vector<Cell> from(1 + dice.below(12));
      std::vector<Cell> to(1 + dice.below(12));
      for (Cell& cell : from) cell = dice.cell_in(model.shape);
      for (Cell& cell : to) cell = dice.cell_in(model.shape);
      std::vector<double> all;
      std::vector<double> some;
      std::vector<Cell> starts;
      std::vector<Cell> goals;
      for (const Cell start : from) {
        const std::vector<double> field = model.field({&start, 1});
        for (const Cell goal : to) {
          all.push_back(field[model.shape.index(goal)]);
          if (dice.percent(50)) continue;
          some.push_back(all.back());
          starts.push_back(start);
          goals.push_back(goal);
        }
      }
      std::vector<double> out(all.size());
      distance_matrix(grid, from, to, out);
      EXPECT_TRUE(matches<double>(out, all, model.is_whole()));
      out.resize(some.size());
      distances(grid, starts, goals, out);
      EXPECT_TRUE(matches<double>(out, some, model.is_whole()));
    });
  }
}

TEST(Batch, AnswersDoNotDependOnTheNumberOfThreads) {
  MapDice dice{3};
  const GridModel model = support::make_map("caves", {400, 400}, dice);
  const Grid grid = model.build();
  const std::vector<Cell> starts = some_open_cells(model, 40, dice);
  const std::vector<Cell> goals = some_open_cells(model, 40, dice);
  const std::size_t cells = model.shape.size();
  for (const int threads : {1, 2, 7}) {
    std::vector<std::int32_t> pairs(40);
    std::vector<std::uint16_t> stack(40 * cells);
    distances(grid, starts, goals, pairs, {.threads = threads});
    fields(grid, starts, stack, {}, {.threads = threads});
    std::vector<double> single;
    std::vector<std::uint16_t> from_stack;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      single.push_back(distance(grid, starts[i], goals[i]));
      from_stack.push_back(stack[(i * cells) + model.shape.index(goals[i])]);
    }
    EXPECT_TRUE(matches<std::int32_t>(pairs, single, true));
    EXPECT_TRUE(matches<std::uint16_t>(from_stack, single, true));
  }
}

struct RandomStack {
  RandomStack(Shape shape, MapDice& dice) : maps{.shape = shape} {
    const bool weighted = dice.percent(20);
    maps.meaning = dice.percent(50) ? Mask::walls : Mask::passable;
    maps.movement.moves = dice.percent(20) ? Moves::eight : Moves::four;
    for (int left = 1 + dice.below(20); left > 0; --left) {
      GridModel model = support::make_map(dice.pick(support::kMapKinds), shape, dice);
      model.movement = maps.movement;
      while (weighted && model.costs.size() < shape.size()) {
        model.costs.push_back(costs.emplace_back(1 + dice.below(9)));
      }
      for (const std::uint8_t open : model.open)
        masks.push_back(maps.meaning == Mask::walls ? 1 - open : open);
      sources.push_back(some_open_cells(model, 1, dice)[0]);
      const std::vector<double> field = model.field({&sources.back(), 1});
      expected.insert(expected.end(), field.begin(), field.end());
    }
    maps.masks = masks;
    if (weighted) maps.costs = costs;
  }

  template <class Distance>
  void expect_fields() const {
    const bool whole = has_integer_distances(maps, {});
    if (std::is_integral_v<Distance> && !whole) return;
    std::vector<Distance> out(expected.size());
    fields(maps, sources, out);
    EXPECT_TRUE(matches<Distance>(out, expected, whole));
  }

  MapStack maps;
  std::vector<std::uint8_t> masks;
  std::vector<std::uint8_t> costs;
  std::vector<Cell> sources;
  std::vector<double> expected;
};

TEST(Batch, EachMapOfAStackGetsItsOwnField) {
  constexpr std::array kSides{1, 5, 15, 16, 16, 17, 31, 32, 32, 33};
  for (int seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    MapDice dice(seed);
    const RandomStack stack{{dice.pick(kSides), dice.pick(kSides)}, dice};
    on_every_instruction_set([&] {
      stack.expect_fields<std::int32_t>();
      stack.expect_fields<std::uint16_t>();
      stack.expect_fields<float>();
    });
  }
}

TEST(Batch, AnErrorNamesItsMap) {
  std::vector<std::uint8_t> masks(std::size_t{9} * 256, 1);
  std::vector<Cell> sources(9, {2, 3});
  std::vector<std::int32_t> out(masks.size());
  const auto error = [&] {
    return error_of([&] { fields(MapStack{.shape = {16, 16}, .masks = masks}, sources, out); });
  };
  sources[7] = {16, 0};
  EXPECT_TRUE(mentions(error(), "map 7: source 16,0 is outside"));
  masks[(6 * 256) + 35] = 0;
  EXPECT_TRUE(mentions(error(), "map 6: source 2,3 is a wall"));
  masks[(5 * 256) + 17] = 9;
  EXPECT_TRUE(mentions(error(), "map 5: cell 1,1 of the mask is 9"));
}

TEST(Parallel, RunsEachJobOnceAndThrowsTheFirstFailure) {
  std::vector<int> runs(1000);
  parallel_for(runs.size(), {.threads = 4}, [&](int, std::size_t index) { ++runs[index]; });
  EXPECT_EQ(runs, std::vector<int>(1000, 1));
  const auto failing = [](int, std::size_t index) {
    if (index >= 400) throw Error{std::to_string(index)};
  };
  EXPECT_EQ(error_of([&] { parallel_for(1000, {.threads = 4}, failing); }), "400");
  EXPECT_TRUE(mentions(error_of([&] { parallel_for(1, {.threads = -1}, failing); }), "threads"));
}

TEST(Parallel, StopsWhenCancelled) {
  std::atomic<int> runs = 0;
  EXPECT_THROW(parallel_for(1000, {1, [] { return true; }}, [&](int, std::size_t) { ++runs; }),
               Cancelled);
  EXPECT_EQ(runs, 0);
}

TEST(Threads, ShareOneGrid) {
  MapDice dice{4};
  const Grid grid = support::make_map("small-rooms", {150, 150}, dice).build();
  std::vector<Path> paths(6);
  std::vector<std::thread> threads;
  threads.reserve(paths.size());
  for (Path& path : paths) {
    threads.emplace_back([&] {
      for (int i = 0; i < 50; ++i) path = shortest_path(grid, {0, 0}, {146, 146});
    });
  }
  for (std::thread& thread : threads) thread.join();
  ASSERT_TRUE(paths[0]);
  EXPECT_EQ(paths, std::vector<Path>(6, shortest_path(grid, {0, 0}, {146, 146})));
}

}  // namespace
}  // namespace leewave::trials
