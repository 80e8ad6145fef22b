// Known answers, and faults of the kinds that pathfinders are known to ship.
#include <algorithm>

#include "search/engine.hpp"
#include "search/trials.hpp"

namespace leewave::trials {
namespace {

using support::GridModel;
using support::MapDice;

TEST(Lee, AnswersTheClassicMatrix) {
  const std::array<std::string, 10> rows{"1111100111", "0111110101", "0010111001", "1011101101",
                                         "0001000101", "1011100110", "0000100101", "0111111100",
                                         "1111100111", "0010011001"};
  const Grid grid = Grid::from_predicate(10, 10, [&](Cell c) { return rows[c.row][c.col] == '1'; });
  EXPECT_EQ(distance(grid, {0, 0}, {1, 2}), 3);
  EXPECT_EQ(distance(grid, {0, 0}, {7, 5}), 12);
  EXPECT_EQ(distance(grid, {0, 0}, {9, 9}), 18);
  EXPECT_EQ(shortest_path(grid, {0, 0}, {0, 9}).status, PathStatus::unreachable);
  EXPECT_EQ(shortest_path(grid, {0, 0}, {0, 5}).status, PathStatus::blocked_goal);
  EXPECT_EQ(shortest_path(grid, {0, 5}, {0, 5}).status, PathStatus::blocked_start);
  EXPECT_EQ(distance(grid, {0, 5}, {0, 5}), kInfinity);
  EXPECT_EQ(shortest_path(grid, {1, 1}, {1, 1}), (Path{PathStatus::found, 0, {{1, 1}}}));
}

TEST(Pitfall, SwappedAxesGetAHint) {
  const Grid grid = Grid::from_predicate(1, 90, [](Cell) { return true; });
  EXPECT_EQ(distance(grid, {0, 0}, {0, 80}), 80);
  EXPECT_TRUE(mentions(error_of([&] { distance(grid, {0, 0}, {80, 0}); }), "did you mean 0,80?"));
  EXPECT_TRUE(mentions(error_of([&] { shortest_path(grid, {-1, 0}, {0, 0}); }), "start -1,0"));
}

TEST(Pitfall, ASerpentineIsWalkedWholeAndNeverWraps) {
  MapDice dice{0};
  GridModel model = support::make_map("serpentine", {1000, 1000}, dice);
  const Grid grid = model.build();
  EXPECT_EQ(model.replay(shortest_path(grid, {0, 0}, {999, 0}).cells), 500'499);
  std::vector<std::uint16_t> narrow(model.shape.size());
  EXPECT_THROW(field(grid, std::array{Cell{}}, narrow), Overflow);
  model.movement.moves = Moves::eight;
  EXPECT_EQ(distance(model.build(), {0, 0}, {999, 0}), 500'499);
}

TEST(Pitfall, CostsThatSumPastTheIntegersStayExact) {
  std::vector<std::int32_t> costs(300, 100'000'000);
  costs[0] = 1;
  const Grid grid = Grid::from_costs({1, 300}, costs);
  EXPECT_EQ(shortest_path(grid, {0, 0}, {0, 299}).cost, 29'900'000'000.0);
  std::vector<std::int32_t> out(300);
  EXPECT_THROW(field(grid, std::array{Cell{}}, out), Overflow);
  EXPECT_THROW(
      distances(grid, std::array{Cell{}}, std::array{Cell{0, 22}}, std::span{out}.first(1)),
      Overflow);
  distances(grid, std::array{Cell{}}, std::array{Cell{0, 21}}, std::span{out}.first(1));
  EXPECT_EQ(out[0], 2'100'000'000);
}

TEST(Pitfall, ACostLostInRoundingGivesThePathOrAnErrorAndNoHang) {
  std::vector<double> costs(40, 1.0);
  costs[1] = 1e30;
  const Grid grid = Grid::from_costs({1, 40}, costs);
  EXPECT_EQ(shortest_path(grid, {0, 0}, {0, 3}).cells,
            (std::vector<Cell>{{0, 0}, {0, 1}, {0, 2}, {0, 3}}));
  EXPECT_TRUE(mentions(error_of([&] { shortest_path(grid, {0, 0}, {0, 39}); }), "rounding"));
}

TEST(Pitfall, AStraightRunDoesNotWobble) {
  for (const Diagonal diagonal : {Diagonal::sqrt2, Diagonal::one}) {
    Grid grid = Grid::from_predicate(90, 200, [](Cell) { return true; }, {Moves::eight, diagonal});
    for (const bool with_costs : {false, true}) {
      if (with_costs) grid.set_cost({89, 0}, 2);
      for (const int row : {0, 15, 31, 32}) {
        const Path path = shortest_path(grid, {row, 3}, {row, 190}, {.form = PathForm::waypoints});
        EXPECT_EQ(path.cells, (std::vector<Cell>{{row, 3}, {row, 190}}));
      }
    }
  }
}

TEST(Pitfall, EveryCornerPatternFollowsItsRuleEvenAcrossTiles) {
  const std::array<Cell, 5> arrows{{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  for (const Cell at : {Cell{0, 0}, Cell{31, 31}, Cell{31, 5}, Cell{5, 31}}) {
    const std::array cells{at, at + Cell{0, 1}, at + Cell{1, 0}, at + Cell{1, 1}};
    for (int pattern = 0; pattern < 16 * 3 * 5; ++pattern) {
      GridModel model{{33, 33}, std::vector<std::uint8_t>(std::size_t{33} * 33)};
      model.movement = {.moves = Moves::eight, .corners = static_cast<Corners>(pattern / 16 % 3)};
      for (int i = 0; i < 4; ++i) model.open[model.shape.index(cells[i])] = pattern >> i & 1;
      if (pattern >= 48) model.arrows[at] = arrows[pattern / 48];
      const Grid grid = model.build();
      for (const Cell start : cells) {
        const std::vector<double> expected = model.field({&start, 1});
        for (const Cell goal : cells) {
          ASSERT_EQ(distance(grid, start, goal), expected[model.shape.index(goal)]) << pattern;
        }
      }
    }
  }
}

TEST(Pitfall, TheNearestGoalIsNearestByPath) {
  const Grid grid = GridModel::parse({".#...", ".#.#.", "...#."}).build();
  const Path path = path_to_nearest(grid, {0, 2}, std::array<Cell, 3>{{{0, 0}, {0, 1}, {2, 4}}});
  EXPECT_EQ(std::pair(path.cost, path.cells.back()), std::pair(4.0, Cell{2, 4}));
}

/// Open, but for walls around cell 1500,1500 and down column 1024.
Grid huge_parted_grid() {
  return Grid::from_predicate(2048, 2048, [](Cell cell) {
    return std::max(std::abs(cell.row - 1500), std::abs(cell.col - 1500)) != 2 && cell.col != 1024;
  });
}

TEST(Pitfall, ABoxedInGoalDoesNotFloodTheMap) {
  const Grid grid = huge_parted_grid();
  detail::Engine engine{grid.terrain()};
  EXPECT_EQ(engine.distance({10, 2000}, {1500, 1500}), kInfinity);
  EXPECT_LE(engine.last_visits(), 256);
}

TEST(Pitfall, AFarSideThatIsCutOffIsNotFloodedAgainAndAgain) {
  const Grid grid = huge_parted_grid();
  detail::Engine engine{grid.terrain()};
  for (int i = 0; i < 10; ++i) EXPECT_EQ(engine.distance({i, 10}, {i, 2000}), kInfinity);
  EXPECT_EQ(engine.last_visits(), 0);
}

TEST(Pitfall, AFarSideBehindAnArrowIsNotFloodedAgainAndAgain) {
  Grid grid = huge_parted_grid();
  grid.set_open({7, 1024}, true);
  grid.set_one_way({7, 1024}, Direction::left);
  detail::Engine engine{grid.terrain()};
  for (int i = 0; i < 10; ++i) EXPECT_EQ(engine.distance({i, 10}, {i, 2000}), kInfinity);
  EXPECT_EQ(engine.last_visits(), 0);
  EXPECT_EQ(engine.distance({7, 2000}, {7, 10}), 1990);
  grid.set_one_way({7, 1024}, Direction::right);
  EXPECT_EQ(engine.distance({7, 10}, {7, 2000}), 1990);
}

TEST(Pitfall, AClickOnARockSearchesOnlyItsSurroundings) {
  for (const Moves moves : {Moves::four, Moves::eight}) {
    // A rock, a hollow one, and a wall that cuts the map in two.
    const auto is_open = [](Cell cell) {
      return cell != Cell{40, 40} && cell.col != 1024 &&
             std::max(std::abs(cell.row - 1500), std::abs(cell.col - 1500)) != 2;
    };
    const Grid grid = Grid::from_predicate(2048, 2048, is_open, {moves});
    for (const auto& [goal, cost] :
         {std::pair{Cell{40, 40}, 5}, {{1500, 1500}, 3}, {{9, 1024}, 5}}) {
      detail::Engine engine{grid.terrain()};
      Path path;
      engine.path(goal - Cell{0, 6}, std::array{goal}, path, {.closest = true});
      EXPECT_EQ(std::pair(path.status, path.cost), std::pair(PathStatus::closest, 1.0 * cost));
      EXPECT_LE(engine.last_closest_visits(), 8);
      EXPECT_EQ(engine.distance(goal - Cell{0, 6}, goal), kInfinity);
      EXPECT_LE(engine.last_visits(), 12);
    }
  }
}

TEST(Pitfall, AClickAcrossARiverDoesNotFloodTheMapAgainAndAgain) {
  const Grid grid = huge_parted_grid();
  detail::Engine engine{grid.terrain()};
  Path first;
  Path path;
  engine.path({500, 1000}, std::array{Cell{510, 1030}}, first, {.closest = true});
  EXPECT_EQ(first.cells.back(), (Cell{510, 1023}));
  for (int i = 0; i < 5; ++i) {
    engine.path({500, 1000}, std::array{Cell{510, 1030}}, path, {.closest = true});
    EXPECT_EQ(path, first);
  }
  EXPECT_LE(engine.last_closest_visits(), 32);
}

TEST(Pitfall, AThinWallIsWalkedAroundBothWays) {
  for (const Movement movement : {Movement{}, {Moves::eight, Diagonal::one, Corners::squeeze}}) {
    Grid grid = Grid::from_matrix({{1, 1, 1}, {1, 1, 1}}, movement);
    grid.set_thin_wall({0, 0}, Direction::right);
    EXPECT_EQ(distance(grid, {0, 0}, {0, 1}), 3);
    EXPECT_EQ(distance(grid, {0, 1}, {0, 0}), 3);
    EXPECT_EQ(tour(grid, {0, 0}, std::array{Cell{0, 1}}, {.end = Cell{}}).cost, 6);
    EXPECT_TRUE(mentions(error_of([&] { grid.set_thin_wall({}, Direction::up_left); }), "side"));
  }
}

TEST(Pitfall, ScatteredSpecksDoNotMakeAPathSlowerThanAFewFloods) {
  MapDice dice{0};
  const auto is_open = [&](Cell cell) {
    return cell.row == 0 ? cell.col != 512
                         : cell.row == 1023 || (cell.col != 512 && dice.below(1000) > 0);
  };
  const Grid grid = Grid::from_predicate(1024, 1024, is_open, {Moves::eight});
  std::vector<double> expected(grid.shape().size());
  field(grid, std::array{Cell{}}, expected);
  detail::Engine engine{grid.terrain()};
  EXPECT_NEAR(engine.distance({0, 0}, {0, 1023}), expected[1023], 1e-3);
  EXPECT_LE(engine.last_visits(), 3 * 1024);
}

TEST(Pitfall, OneVeryDearStepDoesNotUpsetTheOrderOfTiles) {
  MapDice dice{0};
  std::vector<double> costs(std::size_t{256} * 256);
  std::ranges::generate(costs, [&] { return 1 + dice.below(9); });
  costs[1] = costs[256] = 1e14;
  const Grid grid = Grid::from_costs({256, 256}, costs);
  detail::Engine engine{grid.terrain()};
  const GridModel model{grid.shape(), std::vector<std::uint8_t>(costs.size(), 1), {}, costs};
  EXPECT_EQ(engine.distance({0, 0}, {255, 255}), model.field(std::array{Cell{}}).back());
  EXPECT_LE(engine.last_visits(), 4 * 64);
}

TEST(Pitfall, AShortQueryVisitsOnlyItsSurroundings) {
  const Grid grid = huge_parted_grid();
  detail::Engine engine{grid.terrain()};
  EXPECT_EQ(engine.distance({1497, 1500}, {1503, 1500}), 12);
  EXPECT_LE(engine.last_visits(), 8);
}

}  // namespace
}  // namespace leewave::trials
