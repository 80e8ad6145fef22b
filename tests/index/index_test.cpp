#include <algorithm>

#include "../search/trials.hpp"

namespace leewave {
namespace {

using support::GridModel;
using support::MapDice;
using namespace trials;  // NOLINT(google-build-using-namespace)

void expect_paths(const Index& index, const GridModel& model, Cell start, Cell goal, double best) {
  const Path path = index.path(start, goal);
  const auto step = index.next_step(start, goal);
  ASSERT_EQ(path.status, shortest_path(index.grid(), start, goal).status);
  ASSERT_EQ(step.has_value(), path.cells.size() > 1);
  if (!path) return;
  EXPECT_EQ(path.cost, index.distance(start, goal));
  EXPECT_EQ(path.cells.front(), start);
  EXPECT_EQ(path.cells.back(), goal);
  EXPECT_TRUE(agrees(model.replay(path.cells).value_or(-1), best, model.is_whole()));
  if (step) {
    const double rest = index.distance(*step, goal);
    EXPECT_TRUE(agrees(model.step_cost(start, *step).value_or(-1) + rest, best, model.is_whole()));
  }
  if (!model.links.empty() || !model.portals.empty()) return;
  std::vector<Cell> turns;
  for (std::size_t i = 0; i < path.cells.size(); ++i) {
    const std::vector<Cell>& at = path.cells;
    if (i == 0 || i + 1 == at.size() || at[i] - at[i - 1] != at[i + 1] - at[i]) {
      turns.push_back(at[i]);
    }
  }
  EXPECT_EQ(index.path(start, goal, {.form = PathForm::waypoints}).cells, turns);
}

void expect_exact(const GridModel& model, MapDice& dice) {
  const Index index{model.build()};
  std::vector<Cell> cells(model.shape.size());
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = model.shape.cell(i);
  const Cell start = some_open_cells(model, 1, dice)[0];
  const std::vector<double> from = model.field({&start, 1});
  std::vector<double> found(cells.size());
  index.distance_matrix({&start, 1}, cells, found);
  ASSERT_TRUE(matches<double>(found, from, model.is_whole()));
  index.distances(cells, std::vector(cells.size(), start), found);
  ASSERT_TRUE(matches<double>(found, model.field({&start, 1}, {}, true), model.is_whole()));
  for (int i = 0; i < 12; ++i) {
    const Cell goal = dice.cell_in(model.shape);
    expect_paths(index, model, start, goal, from[model.shape.index(goal)]);
  }
}

GridModel map_of(std::string_view kind, Shape shape, Movement movement = {Moves::eight}) {
  MapDice dice{1};
  GridModel model = support::make_map(kind, shape, dice);
  model.movement = movement;
  return model;
}

TEST(Index, IsExactWithWallsAlone) {
  on_random_maps(52, false, [](GridModel& model, MapDice& dice) {
    model.movement = {dice.percent(60) ? Moves::eight : Moves::four};
    expect_exact(model, dice);
  });
}

TEST(Index, IsExactUnderEveryRule) { on_random_maps(130, true, expect_exact); }

TEST(Index, IsExactWithEveryInstructionSet) {
  on_every_instruction_set([] { on_random_maps(20, true, expect_exact); });
}

TEST(Index, IsExactWhereDistancesOutgrowItsIntegers) {
  GridModel model = map_of("serpentine", {40, 40});
  model.costs.assign(model.shape.size(), 1500);
  MapDice dice{2};
  expect_exact(model, dice);
  model.movement = {};
  support::add_costs_of_every_magnitude(model, dice);
  expect_exact(model, dice);
}

TEST(Index, AGridOfWallsHasNoPaths) {
  const Index index{Grid::from_matrix({{0, 0}})};
  EXPECT_EQ(index.distance({0, 0}, {0, 0}), kInfinity);
  EXPECT_EQ(index.path({0, 0}, {0, 1}).status, PathStatus::blocked_start);
  EXPECT_TRUE(mentions(error_of([&] { index.distance({0, 0}, {1, 0}); }), "goal"));
  EXPECT_TRUE(mentions(error_of([&] { index.path({-1, 0}, {0, 0}); }), "start"));
}

TEST(Index, TakesTheOptionsOfASearch) {
  Grid grid = map_of("empty", {30, 30}).build();
  for (int row = 0; row < 30; ++row) grid.set_open({row, 25}, false);
  const Index index{grid};
  EXPECT_EQ(index.path({3, 0}, {9, 29}, {.closest = true}).cells.back(), (Cell{9, 24}));
  const std::vector<Cell> line{{3, 0}, {29, 20}};
  EXPECT_EQ(index.path(line[0], line[1], {.form = PathForm::smooth}).cells, line);
}

TEST(Index, LaterEditsDoNotReachIt) {
  Grid grid = map_of("empty", {20, 20}, {}).build();
  const Index index{grid};
  grid.set_open({0, 1}, false);
  EXPECT_EQ(index.distance({0, 0}, {0, 2}), 2);
  EXPECT_EQ(index.distance({0, 0}, {0, 19}), 19);
}

TEST(Index, DoesNotDependOnTheThreads) {
  const GridModel model = map_of("caves", {120, 120});
  const Index one{model.build(), {.batch = {1}}};
  const Index many{model.build(), {.batch = {4}}};
  EXPECT_TRUE(std::ranges::equal(one.bytes(), many.bytes()));
  MapDice dice{3};
  const std::vector<Cell> cells = some_open_cells(model, 200, dice);
  std::vector<double> alone(cells.size() * cells.size());
  std::vector<double> shared(alone.size());
  one.distance_matrix(cells, cells, alone, {1});
  one.distance_matrix(cells, cells, shared, {4});
  EXPECT_EQ(alone, shared);
}

TEST(Index, ReportsProgressAndCanBeCancelled) {
  const Grid grid = map_of("caves", {100, 100}).build();
  std::vector<double> shares;
  const Index index{grid, {.batch = {.progress = [&](double done) { shares.push_back(done); }}}};
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.front(), 0);
  EXPECT_EQ(shares.back(), 1);
  EXPECT_THROW((Index{grid, {.batch = {.cancelled = [] { return true; }}}}), Cancelled);
}

TEST(Index, RefusesEarlyWhatWouldPassTheLimit) {
  GridModel model = map_of("empty", {400, 400});
  MapDice dice{4};
  model.costs.resize(model.shape.size());
  for (double& cost : model.costs) cost = 1 + dice.below(200);
  double done = 0;
  try {
    const Index index{model.build(), {110 << 20, {1, {}, [&](double share) { done = share; }}}};
    ADD_FAILURE() << "it took " << index.memory();
  } catch (const OutOfMemory& error) {
    EXPECT_TRUE(mentions(error.what(), "this index would take about"));
  }
  EXPECT_LT(done, 0.3);
}

TEST(Index, ALargeBatchOnAGridHasTheAnswersOfItsSearches) {
  const GridModel model = map_of("clutter", {100, 100});
  const Grid grid = model.build();
  MapDice dice{5};
  const std::vector<Cell> starts = some_open_cells(model, 40'000, dice);
  const std::vector<Cell> goals = some_open_cells(model, 40'000, dice);
  std::vector<double> found(starts.size());
  std::vector<double> shares;
  distances(grid, starts, goals, found, {.progress = [&](double done) { shares.push_back(done); }});
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1);
  Searcher searcher{grid};
  for (std::size_t i = 0; i < found.size(); i += 97) {
    ASSERT_EQ(found[i], searcher.distance(starts[i], goals[i]));
  }
}

TEST(Index, KeepsToTheLimitExactly) {
  const Grid grid = map_of("small-rooms", {60, 60}).build();
  const std::size_t size = Index{grid}.bytes().size();
  EXPECT_NO_THROW((Index{grid, {size}}));
  EXPECT_THROW((Index{grid, {size - 1}}), OutOfMemory);
}

}  // namespace
}  // namespace leewave
