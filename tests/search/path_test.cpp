#include <algorithm>

#include "search/paths/reachability.hpp"
#include "search/trials.hpp"
#include "support/geometry.hpp"

namespace leewave::trials {
namespace {

using support::GridModel;
using support::MapDice;

double least_at(const GridModel& model, const std::vector<double>& field,
                std::span<const Cell> cells) {
  double least = kInfinity;
  for (const Cell cell : cells) least = std::min(least, field[model.shape.index(cell)]);
  return least;
}

void expect_shortest(const GridModel& model, const Path& path, Cell start,
                     std::span<const Cell> goals, double expected, bool whole) {
  ASSERT_TRUE(agrees(path.cost, expected, whole)) << path.cost << " is not " << expected;
  if (expected == kInfinity) {
    EXPECT_EQ(path, Path{});
    return;
  }
  EXPECT_TRUE(agrees(model.replay(path.cells).value_or(-1), expected, whole));
  EXPECT_EQ(path.cells.front(), start);
  EXPECT_NE(std::ranges::find(goals, path.cells.back()), goals.end());
}

void expect_shortest_paths(const GridModel& model, MapDice& dice) {
  const Grid grid = model.build();
  const bool whole = model.is_whole();
  const Cell start = some_open_cells(model, 1, dice)[0];
  const std::vector<double> field = model.field({&start, 1});
  Searcher searcher{grid};
  for (const int count : {1, 1, 1, 1, 2, 6}) {
    const std::vector<Cell> goals = some_open_cells(model, count, dice);
    const Path path = path_to_nearest(grid, start, goals);
    expect_shortest(model, path, start, goals, least_at(model, field, goals), whole);
    const double to_first = field[model.shape.index(goals[0])];
    on_every_instruction_set([&] {
      EXPECT_EQ(searcher.path(start, goals), path);
      EXPECT_EQ(searcher.distance(start, goals), path.cost);
      EXPECT_TRUE(agrees(searcher.distance(start, goals[0]), to_first, whole));
      EXPECT_EQ(searcher.connected(start, goals[0]), to_first != kInfinity);
    });
  }
}

TEST(Path, IsShortestAndTheSameOnEveryInstructionSet) {
  on_random_maps(600, false, expect_shortest_paths);
}

TEST(Path, IsShortestWithEightMoves) {
  on_random_maps(400, false, [](GridModel model, MapDice& dice) {
    model.movement.moves = Moves::eight;
    expect_shortest_paths(model, dice);
  });
}

TEST(Path, IsShortestAcrossWideOpenSpaces) {
  MapDice dice{5};
  for (const Shape shape : {Shape{40, 1500}, Shape{1500, 40}, Shape{500, 500}}) {
    GridModel model = support::make_map("empty", shape, dice);
    model.movement.moves = Moves::eight;
    for (int i = 1; i < std::min(shape.rows, shape.cols); ++i) {
      model.open[shape.index(shape.rows > shape.cols ? Cell{700, i} : Cell{i, shape.cols / 2})] = 0;
    }
    for (int i = 0; i < 4; ++i) expect_shortest_paths(model, dice);
  }
}

TEST(Path, IsShortestUnderAnyMixOfRules) { on_random_maps(400, true, expect_shortest_paths); }

TEST(Path, IsShortestToEveryCellNearby) {
  for (const bool with_rules : {false, true}) {
    on_random_maps(130, with_rules, [](const GridModel& model, MapDice& dice) {
      const Grid grid = model.build();
      const Cell start = some_open_cells(model, 1, dice)[0];
      const std::vector<double> field = model.field({&start, 1});
      Searcher searcher{grid};
      for (const Cell goal : model.open_cells()) {
        const Cell apart = goal - start;
        if (std::max(std::abs(apart.row), std::abs(apart.col)) > 11 || !dice.percent(20)) continue;
        expect_shortest(model, searcher.path(start, goal), start, {&goal, 1},
                        field[model.shape.index(goal)], model.is_whole());
      }
    });
  }
}

TEST(Path, IsShortestInNarrowMazesWithLoopsAndLongCorridors) {
  for (int seed = 0; seed < 60 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    MapDice dice(seed);
    GridModel model = support::make_map("maze", {101, 133}, dice);
    for (int i = 0; i < seed; ++i) model.open[dice.below(model.shape.size())] ^= 1;
    for (int col = 0; col < model.shape.cols && seed % 2 == 0; ++col) {
      for (const int row : {50, 51, 52})
        model.open[model.shape.index({row, col})] = row == 51 || col % 66 == 1 ? 1 : 0;
    }
    for (int i = 0; i < 3; ++i) expect_shortest_paths(model, dice);
  }
}

TEST(Path, IsShortestOnLargerMaps) {
  MapDice dice{2};
  for (const auto kind : support::kMapKinds) {
    for (const Moves moves : {Moves::four, Moves::eight}) {
      SCOPED_TRACE(kind);
      GridModel model = support::make_map(kind, {310, 230}, dice);
      model.movement.moves = moves;
      expect_shortest_paths(model, dice);
    }
  }
}

TEST(Path, HasTheFewestTurnsWhenAsked) {
  for (const bool with_rules : {false, true}) {
    on_random_maps(150, with_rules, [](const GridModel& model, MapDice& dice) {
      const Grid grid = model.build();
      const Cell start = some_open_cells(model, 1, dice)[0];
      const std::vector<Cell> goals = some_open_cells(model, 1 + dice.below(2), dice);
      const Path path = path_to_nearest(grid, start, goals, {.fewest_turns = true});
      const double expected = least_at(model, model.field({&start, 1}), goals);
      expect_shortest(model, path, start, goals, expected, model.is_whole());
      // With √2 and costs that lie far apart, rounding decides what is a tie.
      if (!path || (!model.is_whole() && expected > 1e11)) return;
      EXPECT_EQ(model.runs_in(path.cells), model.fewest_runs(start, goals));
    });
  }
}

void expect_closest(const GridModel& model, Searcher& searcher, Cell start,
                    const std::vector<Cell>& goals) {
  const std::vector<double> field = model.field({&start, 1});
  const auto rank = [&](Cell cell) {
    const double cost = field[model.shape.index(cell)];
    double gap = kInfinity;
    for (const Cell goal : goals) {
      const Cell apart = cell - goal;
      if (cost < kInfinity)
        gap = std::min<double>(gap, (apart.row * apart.row) + (apart.col * apart.col));
    }
    return std::pair{gap, cost};
  };
  std::pair best{kInfinity, kInfinity};
  for (const Cell cell : model.open_cells()) best = std::min(best, rank(cell));
  const Path path = searcher.path(start, goals, {.closest = true});
  ASSERT_EQ(path.status, best.first == 0 ? PathStatus::found : PathStatus::closest);
  EXPECT_EQ(rank(path.cells.back()).first, best.first);
  EXPECT_TRUE(agrees(model.replay(path.cells).value_or(-1), best.second, model.is_whole()));
  EXPECT_EQ(path, path_to_nearest(model.build(), start, goals, {.closest = true}));
}

TEST(Path, EndsAtTheCheapestOfTheClosestCellsWhenAsked) {
  on_random_maps(300, true, [](const GridModel& model, MapDice& dice) {
    const Grid grid = model.build();
    Searcher searcher{grid};
    const Cell start = some_open_cells(model, 1, dice)[0];
    expect_closest(model, searcher, start, {dice.cell_in(model.shape), dice.cell_in(model.shape)});
  });
}

TEST(Path, EndsClosestToFewOrManyGoalsOnLargerMapsHoweverOftenItIsAsked) {
  MapDice dice{6};
  for (const char* kind :
       {"islands", "dense-clutter", "caves", "wide-maze", "small-rooms", "caves"}) {
    SCOPED_TRACE(kind);
    GridModel model = support::make_map(kind, {200, 230}, dice);
    support::add_random_rules(model, dice);
    for (int row = 0; row < model.shape.rows; ++row) model.open[model.shape.index({row, 150})] = 0;
    const Grid grid = model.build();
    Searcher searcher{grid};
    for (const int count : {1, 1, 1, 1, 20, 100}) {
      const Cell start = some_open_cells(model, 1, dice)[0];
      const std::vector<double> field = model.field({&start, 1});
      std::vector<Cell> goals;
      while (std::ssize(goals) < count) {
        const Cell goal = dice.cell_in(model.shape);
        if (field[model.shape.index(goal)] == kInfinity) goals.push_back(goal);
      }
      expect_closest(model, searcher, start, goals);
    }
  }
}

TEST(Path, ExistsExactlyWhereTheRegionsAndTheirArrowsSay) {
  on_random_maps(300, true, [](const GridModel& model, MapDice& dice) {
    const Grid grid = model.build();
    detail::Reachability regions{grid.terrain()};
    const std::vector<Cell> start = some_open_cells(model, 1, dice);
    const std::vector<double> field = model.field(start);
    for (const Cell goal : some_open_cells(model, 30, dice)) {
      ASSERT_EQ(regions.parts(start, {&goal, 1}, 1'000'000),
                field[model.shape.index(goal)] == kInfinity);
    }
  });
}

TEST(Path, WaypointsSpellTheSamePath) {
  on_random_maps(200, true, [](const GridModel& model, MapDice& dice) {
    const Grid grid = model.build();
    const std::vector<Cell> ends = some_open_cells(model, 2, dice);
    const Path whole = shortest_path(grid, ends[0], ends[1]);
    const Path brief = shortest_path(grid, ends[0], ends[1], {.form = PathForm::waypoints});
    EXPECT_EQ(brief.cost, whole.cost);
    const auto& cells = whole.cells;
    std::vector<Cell> expected;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (i == 0 || i + 1 == cells.size() || cells[i] - cells[i - 1] != cells[i + 1] - cells[i] ||
          !model.walk_cost(cells[i - 1], cells[i]) || !model.walk_cost(cells[i], cells[i + 1])) {
        expected.push_back(cells[i]);
      }
    }
    EXPECT_EQ(brief.cells, expected);
  });
}

TEST(Path, SmoothedNeverTouchesAWall) {
  on_random_maps(500, false, [](GridModel model, MapDice& dice) {
    model.movement.moves = dice.percent(50) ? Moves::four : Moves::eight;
    if (dice.percent(40)) support::add_thin_walls(model, dice);
    const std::vector<Cell> ends = some_open_cells(model, 2, dice);
    const Path path = shortest_path(model.build(), ends[0], ends[1], {.form = PathForm::smooth});
    if (!path) return;
    EXPECT_EQ(std::pair(path.cells.front(), path.cells.back()), std::pair(ends[0], ends[1]));
    for (std::size_t i = 1; i < path.cells.size(); ++i) {
      EXPECT_GT(support::gap_to_walls(model, path.cells[i - 1], path.cells[i]), 1e-9);
    }
  });
}

TEST(Path, SmoothedIsOneLineAcrossAnEmptyRoom) {
  const Grid grid = Grid::from_predicate(50, 70, [](Cell) { return true; });
  EXPECT_EQ(shortest_path(grid, {3, 2}, {44, 61}, {.form = PathForm::smooth}).cells,
            (std::vector<Cell>{{3, 2}, {44, 61}}));
}

TEST(Path, SmoothingIsRefusedByNameWhereItWouldBreakARule) {
  const auto error = [](const Grid& grid) {
    return error_of([&] { shortest_path(grid, {0, 0}, {0, 1}, {.form = PathForm::smooth}); });
  };
  GridModel model = GridModel::parse({".."}, {.moves = Moves::eight, .corners = Corners::cut});
  EXPECT_TRUE(mentions(error(model.build()), "corners"));
  model.arrows[{0, 0}] = {0, 1};
  EXPECT_TRUE(mentions(error(model.build()), "one-way"));
  model.costs = {1, 2};
  EXPECT_TRUE(mentions(error(model.build()), "costs"));
}

}  // namespace
}  // namespace leewave::trials
