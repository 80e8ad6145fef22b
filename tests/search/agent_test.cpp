// Agents that are larger than a point.
#include <algorithm>

#include "search/trials.hpp"
#include "support/geometry.hpp"

namespace leewave::trials {
namespace {

using support::can_slide;
using support::GridModel;
using support::MapDice;

Agent some_agent(MapDice& dice) {
  return dice.percent(40) ? Agent{.size = 2 + dice.below(4)}
                          : Agent{.radius = dice.percent(50) ? 0.25 * (1 + dice.below(12))
                                                             : 0.05 + (0.013 * dice.below(200))};
}

/// A room with a few walls and thin walls, in which large agents have space.
GridModel sparse_room(MapDice& dice) {
  GridModel model = support::make_map("empty", {8 + dice.below(32), 8 + dice.below(32)}, dice);
  model.movement.moves = dice.percent(30) ? Moves::four : Moves::eight;
  for (int left = dice.below(10); left > 0; --left) model.open[dice.below(model.shape.size())] = 0;
  for (int left = dice.percent(60) ? dice.below(12) : 0; left > 0; --left) {
    const Cell cell = dice.cell_in(model.shape);
    model.thin_walls.insert(cell + cell + offset(static_cast<Direction>(dice.below(4))));
  }
  return model;
}

template <class Check>
void in_sparse_rooms(int count, Check check) {
  for (int seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    MapDice dice(seed);
    const GridModel model = sparse_room(dice);
    check(model, some_agent(dice), dice);
  }
}

/// The positions at which the agent fits, and a thin wall on each step that it cannot take.
GridModel model_for(const GridModel& model, Agent agent) {
  GridModel positions = model;
  for (const Cell cell : model.open_cells()) {
    positions.open[model.shape.index(cell)] = can_slide(model, agent, cell, cell) ? 1 : 0;
  }
  for (const Cell cell : positions.open_cells()) {
    for (const Cell next : {cell + Cell{0, 1}, cell + Cell{1, 0}}) {
      if (positions.is_open(next) && !can_slide(model, agent, cell, next))
        positions.thin_walls.insert(cell + next);
    }
  }
  return positions;
}

TEST(Agent, HasAGridThatIsOpenWhereItFits) {
  on_random_maps(150, false, [](GridModel model, MapDice& dice) {
    if (dice.percent(50)) support::add_thin_walls(model, dice);
    const Agent agent = dice.percent(50) ? Agent{.size = 1 + dice.below(6)}
                                         : Agent{.radius = 0.25 * dice.below(24)};
    const Grid grid = model.build().for_agent(agent);
    for (std::size_t i = 0; i < model.shape.size(); ++i) {
      const Cell cell = model.shape.cell(i);
      ASSERT_EQ(grid.is_open(cell), can_slide(model, agent, cell, cell)) << to_string(cell);
    }
  });
}

TEST(Agent, TakesEveryStepThatBrushesNoWall) {
  in_sparse_rooms(150, [](const GridModel& model, Agent agent, MapDice& dice) {
    const GridModel positions = model_for(model, agent);
    if (positions.open_cells().empty()) return;
    const std::vector<Cell> source = some_open_cells(positions, 1, dice);
    std::vector<double> out(model.shape.size());
    field(model.build().for_agent(agent), source, out);
    EXPECT_TRUE(matches<double>(out, positions.field(source), model.is_whole()));
  });
}

TEST(Agent, OverlapsNoWallOnAPathOfAnyForm) {
  in_sparse_rooms(400, [](const GridModel& model, Agent agent, MapDice& dice) {
    const Grid grid = model.build().for_agent(agent);
    for (const PathForm form : {PathForm::waypoints, PathForm::smooth, PathForm::smooth}) {
      const Cell start = dice.cell_in(model.shape);
      const Path path = shortest_path(grid, start, dice.cell_in(model.shape), {.form = form});
      for (std::size_t i = 1; i < path.cells.size(); ++i) {
        EXPECT_TRUE(can_slide(model, agent, path.cells[i - 1], path.cells[i]));
      }
    }
  });
}

TEST(Agent, CutsNoCornerOfAThinWall) {
  in_sparse_rooms(80, [](GridModel model, Agent agent, MapDice& dice) {
    std::ranges::fill(model.open, 1);
    model.movement = {.moves = Moves::eight,
                      .corners = dice.percent(50) ? Corners::cut : Corners::squeeze};
    const FlowField flow = [&] {
      const Grid grid = model.build().for_agent(agent);
      const Cell source = dice.cell_in(model.shape);
      return grid.is_open(source) ? flow_field(grid, {&source, 1}) : FlowField{};
    }();
    for (std::size_t i = 0; i < flow.directions.size(); ++i) {
      if (!is_diagonal(flow.directions[i])) continue;
      const Cell cell = model.shape.cell(i);
      ASSERT_TRUE(can_slide(model, agent, cell, cell + offset(flow.directions[i])));
    }
  });
}

TEST(Agent, KeepsItsRadiusFromALoneWallWhenSmoothed) {
  GridModel model = GridModel::parse(std::vector<std::string>(11, "..........."), {Moves::eight});
  model.open[model.shape.index({5, 5})] = 0;
  const Grid grid = model.build().for_agent({.radius = 1.5});
  const Path path = shortest_path(grid, {4, 1}, {2, 9}, {.form = PathForm::smooth});
  ASSERT_EQ(path.cells.size(), 3);
  for (const int i : {0, 1}) {
    EXPECT_GE(support::gap_to_walls(model, path.cells[i], path.cells[i + 1], 2), 1.5 - 1e-9);
  }
  EXPECT_EQ(shortest_path(grid, {1, 1}, {3, 9}, {.form = PathForm::smooth}).cells.size(), 2);
}

TEST(Agent, ThatStartsTooNearAWallLeavesByTheShortestWay) {
  in_sparse_rooms(300, [](GridModel model, Agent agent, MapDice& dice) {
    while (model.shape.rows % 3 == 0 && model.costs.size() < model.shape.size())
      model.costs.push_back(1 + dice.below(9));
    if (dice.percent(30)) model.arrows[dice.cell_in(model.shape)] = {0, 1};
    const GridModel positions = model_for(model, agent);
    const Cell start = some_open_cells(model, 1, dice)[0];
    if (positions.is_open(start)) return;
    const Grid grid = model.build().for_agent(agent);
    const Cell goal = dice.cell_in(model.shape);
    EXPECT_EQ(shortest_path(grid, start, goal).status, PathStatus::blocked_start);

    const Path path = shortest_path(grid, start, goal, {.closest = true});
    const double way_out = model.field(positions.open_cells(), {}, true)[model.shape.index(start)];
    ASSERT_EQ(path.status == PathStatus::blocked_start, way_out == kInfinity);
    if (way_out == kInfinity) return;
    const auto exit =
        std::ranges::find_if(path.cells, [&](Cell c) { return positions.is_open(c); });
    EXPECT_EQ(path.cells.front(), start);
    EXPECT_TRUE(agrees(model.replay({path.cells.begin(), exit + 1}).value_or(-1), way_out, false));
    const double rest = positions.replay({exit, path.cells.end()}).value_or(-1);
    EXPECT_TRUE(agrees(path.cost, way_out + rest, false));

    // Of the ways out that are equally short, it takes the best for its goal.
    const std::vector<double> from_start = model.field({&start, 1});
    std::vector<Cell> exits = positions.open_cells();
    std::erase_if(exits, [&](Cell c) { return from_start[model.shape.index(c)] > way_out + 1e-9; });
    const double best = positions.field(exits)[model.shape.index(goal)];
    EXPECT_EQ(path.status, best == kInfinity ? PathStatus::closest : PathStatus::found);
    EXPECT_TRUE(best == kInfinity || agrees(rest, best, false));
  });
}

TEST(Agent, LeavesALongNarrowPassageAndNeverAWall) {
  const auto is_open = [](Cell cell) { return cell.col >= 90 || cell.row == 5; };
  Grid grid = Grid::from_predicate(11, 100, is_open).for_agent({.radius = 1.5});
  const PathOptions options{.closest = true, .form = PathForm::smooth};
  EXPECT_EQ(shortest_path(grid, {5, 2}, {5, 95}, options),
            (Path{PathStatus::found, 93, {{5, 2}, {5, 95}}}));
  EXPECT_EQ(shortest_path(grid, {4, 2}, {5, 95}, options).status, PathStatus::blocked_start);
  grid.set_open({5, 95}, false);
  EXPECT_EQ(shortest_path(grid, {5, 95}, {5, 97}, options).status, PathStatus::blocked_start);
  grid.set_thin_wall({5, 50}, Direction::right);
  EXPECT_EQ(shortest_path(grid, {5, 2}, {5, 97}, options).status, PathStatus::blocked_start);
}

TEST(Agent, HasAGridThatCanBeMadeAgainFromItsParts) {
  in_sparse_rooms(40, [](GridModel model, Agent agent, MapDice&) {
    const Grid grid = model.build().for_agent(agent);
    grid.copy_mask(model.open);
    Grid again = model.build();
    EXPECT_FALSE(again == grid);
    again.set_margin(grid.margin().value());
    EXPECT_TRUE(again == grid);
  });
}

TEST(Agent, ThatMakesNoSenseIsRefused) {
  const Grid grid = Grid::from_matrix({{1}});
  EXPECT_TRUE(mentions(error_of([&] { grid.for_agent({.size = 0}); }), "size"));
  EXPECT_TRUE(mentions(error_of([&] { grid.for_agent({.radius = -1}); }), "radius"));
  EXPECT_TRUE(mentions(error_of([&] { grid.for_agent({2, 1.5}); }), "both"));
  EXPECT_FALSE(grid.for_agent({.radius = 1e18}).is_open({0, 0}));
}

}  // namespace
}  // namespace leewave::trials
