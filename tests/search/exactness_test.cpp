// Answers that depend on nothing but the grid and the query, to the last digit.
#include <algorithm>
#include <numbers>

#include "search/choice.hpp"
#include "search/trials.hpp"

namespace leewave::trials {
namespace {

using support::GridModel;
using support::MapDice;

TEST(Exact, ASmallSavingCountsBehindAHugeCost) {
  GridModel model = GridModel::parse({".....", "##..."});
  for (const double dear : {1e9, 1e11, 1e13, 1e14, 1e15, 9e15}) {
    model.costs = {1, dear, 9, 9, 1, 1, 1, 9, 9, 1};
    const Grid grid = model.build();
    EXPECT_EQ(distance(grid, {0, 0}, {1, 4}), dear + 20);
    for (const bool fewest_turns : {false, true}) {
      const Path path = shortest_path(grid, {0, 0}, {1, 4}, {.fewest_turns = fewest_turns});
      EXPECT_EQ(path.cost, dear + 20);
      EXPECT_EQ(model.replay(path.cells), dear + 20);
    }
  }
}

TEST(Exact, SearchesOnSmallMapsWithCostsOfEveryMagnitudeEqualTheOracle) {
  for (int seed = 0; seed < 1500 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    MapDice dice(seed);
    GridModel model = support::make_map("clutter", {2 + dice.below(9), 2 + dice.below(12)}, dice);
    if (dice.percent(30)) model.movement = {Moves::eight, Diagonal::one};
    support::add_costs_of_every_magnitude(model, dice);
    const Grid grid = model.build();
    const std::vector<Cell> ends = some_open_cells(model, 2, dice);
    const std::vector<double> field = model.field({ends.data(), 1});
    const double expected = field[model.shape.index(ends[1])];
    if (expected == kInfinity) continue;
    EXPECT_EQ(distance(grid, ends[0], ends[1]), expected);
    EXPECT_EQ(model.replay(shortest_path(grid, ends[0], ends[1]).cells), expected);
    const Path straightest = shortest_path(grid, ends[0], ends[1], {.fewest_turns = true});
    EXPECT_EQ(model.replay(straightest.cells), expected);
    EXPECT_EQ(model.runs_in(straightest.cells), model.fewest_runs(ends[0], {&ends[1], 1}));
    EXPECT_EQ(Searcher{grid}.range({ends.data(), 1}, {.limit = expected}).size(),
              std::ranges::count_if(field, [&](double there) { return there <= expected; }));
  }
}

TEST(Exact, ALimitHasNoSlackOnWholeDistances) {
  std::vector<double> costs(60, 1);
  costs[1] = 1e13;
  const Grid grid = Grid::from_costs({1, 60}, costs);
  const std::array source{Cell{}};
  EXPECT_EQ(Searcher{grid}.range(source, {.limit = 1e13}).size(), 2);
  std::vector<double> out(60);
  field(grid, source, out, {.limit = 1e13 + 40.9});
  EXPECT_EQ(std::pair(out[41], out[42]), std::pair(1e13 + 40, kInfinity));
}

TEST(Exact, AFlowEndsAtTheSourceThatOffersLeast) {
  const Grid grid = Grid::from_matrix({{1, 1, 1}});
  const FlowField flow = flow_field(grid, std::array<Cell, 2>{{{0, 0}, {0, 2}}},
                                    {.start_values = std::array{1e14, 1e14 + 3}});
  EXPECT_EQ(flow.nearest, (std::vector<std::int32_t>{0, 0, 0}));
}

TEST(Exact, SixtyFourBitsHoldEveryDistanceThatIsExact) {
  constexpr std::int64_t kMost = (std::int64_t{1} << 53) - 1;
  const Grid grid = Grid::from_costs({1, 4}, std::array<std::int64_t, 4>{1, kMost - 1, 1, 2});
  std::vector<std::int64_t> out(4);
  field(grid, std::array{Cell{}}, out, {.limit = kMost});
  EXPECT_EQ(out, (std::vector<std::int64_t>{0, kMost - 1, kMost, kUnreachableAs<std::int64_t>}));
  EXPECT_TRUE(mentions(error_of([&] { field(grid, std::array{Cell{}}, out); }), "not exact"));
  distances(grid, std::array{Cell{}}, std::array{Cell{0, 2}}, std::span{out}.first(1));
  EXPECT_EQ(out[0], kMost);
}

void expect_pairs_as_alone(const Grid& grid, const std::vector<Cell>& cells) {
  std::vector<double> alone;
  for (const Cell start : cells) {
    for (const Cell goal : cells) alone.push_back(distance(grid, start, goal));
  }
  std::vector<double> out(alone.size());
  distance_matrix(grid, cells, cells, out);
  EXPECT_EQ(out, alone);
  out.resize(cells.size());
  distance_matrix(grid, cells, {cells.data(), 1}, out);
  for (std::size_t i = 0; i < cells.size(); ++i) EXPECT_EQ(out[i], alone[i * cells.size()]);
}

TEST(Exact, APairsDistanceIsTheSameInAnyBatch) {
  on_random_maps(100, false, [](GridModel model, MapDice& dice) {
    model.movement.moves = Moves::eight;
    const double unit = dice.pick(std::array{0, 1, 700, 15'000});
    while (unit > 0 && model.costs.size() < model.shape.size())
      model.costs.push_back(dice.percent(10) ? 1 : unit * (1 + dice.below(9)));
    Grid grid = model.build();
    if (unit > 0 && dice.percent(50)) grid.set_costs(model.costs);  // as floating-point numbers
    expect_pairs_as_alone(grid, some_open_cells(model, dice.pick(std::array{3, 10}), dice));
  });
}

TEST(Exact, APairWithThousandsOfDiagonalsIsTheSameInAnyBatch) {
  const auto is_open = [](Cell cell) {
    return std::abs(cell.row - cell.col) < 40 && (cell.row != 2500 || cell.col < 2470);
  };
  const Grid grid = Grid::from_predicate(2600, 2600, is_open, {Moves::eight});
  std::vector<Cell> cells{{0, 0}, {2450, 2450}, {2599, 2599}};
  for (int i = 1; i < 8; ++i) cells.push_back({i, 0});
  expect_pairs_as_alone(grid, cells);
  EXPECT_EQ(distance(grid, cells[0], cells[1]), 2450 * std::numbers::sqrt2);
}

/// Makes a few edits of every kind, and undoes them.
void edit_and_undo(const GridModel& model, Grid& grid, MapDice& dice) {
  const Grid before = grid;
  std::vector<Cell> cells(1 + dice.below(6));
  for (Cell& cell : cells) {
    cell = dice.cell_in(model.shape);
    const double cost = dice.pick(std::array{7.0, 0.125, 1e12, kInfinity});
    // A wall would keep the cost that it was given.
    if (before.is_open(cell)) grid.set_cost(cell, cost);
    grid.set_open(cell, dice.percent(50));
    grid.set_one_way(cell, static_cast<Direction>(dice.below(4)));
    grid.set_thin_wall(cell, Direction::left, dice.percent(50));
  }
  for (const Cell cell : cells) {
    grid.set_cost(cell, before.cost(cell));
    grid.set_one_way(cell, before.arrow(cell));
    grid.set_thin_wall(cell, Direction::left, before.has_thin_wall(cell, Direction::left));
  }
}

/// All that decides which search runs.
auto traits_of(const Grid& grid) {
  const detail::Terrain& terrain = grid.terrain();
  return std::tuple{detail::choose_method(terrain, {}, {}),
                    terrain.costs.least(),
                    terrain.costs.greatest(),
                    terrain.barred.count(),
                    terrain.has_diagonals(),
                    terrain.is_plain(),
                    terrain.is_plain() && terrain.jump_points.empty(),
                    grid.has_costs(),
                    grid.has_integer_distances()};
}

TEST(Edit, ThatIsUndoneLeavesNoTrace) {
  for (const bool with_rules : {false, true}) {
    on_random_maps(200, with_rules, [&](GridModel model, MapDice& dice) {
      if (!with_rules && dice.percent(50)) model.movement.moves = Moves::eight;
      const Grid fresh = model.build();
      Grid grid = fresh;
      edit_and_undo(model, grid, dice);
      EXPECT_TRUE(grid == fresh);
      EXPECT_EQ(traits_of(grid), traits_of(fresh));
      const std::vector<Cell> ends = some_open_cells(model, 2, dice);
      const PathOptions options{.form = with_rules ? PathForm::cells : PathForm::smooth};
      EXPECT_EQ(shortest_path(grid, ends[0], ends[1], options),
                shortest_path(fresh, ends[0], ends[1], options));
    });
  }
}

TEST(Edit, CellByCellGivesTheGridThatAnArrayDoes) {
  on_random_maps(100, false, [](GridModel model, MapDice& dice) {
    model.movement.moves = Moves::eight;
    model.costs.resize(model.shape.size());
    for (double& cost : model.costs) cost = 1 + dice.below(50);
    Grid grid = model.build();
    const int kinds = dice.pick(std::array{1, 1, 5});
    const int least = dice.pick(std::array{1, 1, 3});
    for (std::size_t i = 0; i < model.shape.size(); ++i) {
      grid.set_cost(model.shape.cell(i), model.costs[i] = least + dice.below(kinds));
      grid.set_open(model.shape.cell(i), model.open[i] != 0);
    }
    EXPECT_TRUE(grid == model.build());
    EXPECT_EQ(traits_of(grid), traits_of(model.build()));
  });
}

TEST(Edit, ACostUnderAWallDoesNotCount) {
  Grid grid = GridModel::parse({"...", ".#."}).build();
  grid.set_cost({1, 1}, 5);
  grid.set_cost({1, 1}, kInfinity);
  EXPECT_TRUE(shortest_path(grid, {0, 0}, {1, 2}, {.form = PathForm::smooth}));
  grid.set_open({1, 1}, true);
  EXPECT_EQ(distance(grid, {1, 0}, {1, 1}), 5);
}

TEST(Edit, OfManyCostsChangesNothingIfOneIsBad) {
  Grid grid = GridModel::parse({"..."}).build();
  const std::array<Cell, 2> cells{{{0, 1}, {0, 2}}};
  EXPECT_TRUE(mentions(error_of([&] { grid.set_cost(cells, std::array{4.0, 0.0}); }), "0,2"));
  EXPECT_FALSE(grid.has_costs());
  grid.set_cost(cells, std::array{4.0, 5.0});
  EXPECT_EQ(distance(grid, {0, 0}, {0, 2}), 9);
}

}  // namespace
}  // namespace leewave::trials
