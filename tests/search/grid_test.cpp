#include <algorithm>

#include "search/trials.hpp"

namespace leewave::trials {
namespace {

using support::GridModel;
using support::MapDice;

std::vector<std::uint8_t> mask_of(const Grid& grid) {
  std::vector<std::uint8_t> mask(grid.shape().size());
  grid.copy_mask(mask);
  return mask;
}

TEST(Grid, GivesBackWhatItWasMadeFrom) {
  on_random_maps(100, true, [](const GridModel& model, MapDice&) {
    std::vector<std::uint8_t> walls = model.open;
    for (std::uint8_t& cell : walls) cell ^= 1;
    const auto is_open = [&](Cell cell) { return model.is_open(cell); };
    on_every_instruction_set([&] {
      EXPECT_EQ(mask_of(model.build()), model.open);
      EXPECT_EQ(mask_of(Grid::from_mask(model.shape, walls, {}, Mask::walls)), model.open);
      EXPECT_EQ(mask_of(Grid::from_predicate(model.shape.rows, model.shape.cols, is_open)),
                model.open);
    });
    const Grid grid = model.build();
    std::vector<double> costs(model.shape.size());
    grid.copy_costs(costs);
    EXPECT_EQ(costs, model.costs.empty() ? std::vector<double>(costs.size(), 1) : model.costs);
    std::map<Cell, Cell> arrows;
    for (const auto [cell, arrow] : grid.one_way_cells()) arrows[cell] = offset(arrow);
    EXPECT_EQ(arrows, model.arrows);
    EXPECT_EQ(grid.portals(), model.portals);
    EXPECT_EQ(grid.links(), model.links);
    std::set<Cell> thin_walls;
    for (const auto [cell, side] : grid.thin_walls()) {
      EXPECT_TRUE(thin_walls.insert(cell + cell + offset(side)).second);
      EXPECT_TRUE(grid.has_thin_wall(cell, side));
      const Cell beyond = cell + offset(side);
      EXPECT_TRUE(!model.shape.contains(beyond) || grid.has_thin_wall(beyond, opposite(side)));
    }
    EXPECT_EQ(thin_walls, model.thin_walls);
  });
}

TEST(Grid, TakesUnderTwoBitsACell) {
  for (const Shape shape : {Shape{257, 257}, Shape{1800, 1200}}) {
    const Grid grid = Grid::from_predicate(shape.rows, shape.cols, [](Cell) { return true; });
    EXPECT_LT(grid.memory() * 8, 2 * shape.size());
  }
}

TEST(Grid, RefusesAMaskThatIsNoMask) {
  std::vector<std::uint8_t> mask(std::size_t{70} * 90, 1);
  mask[(40 * 90) + 77] = 100;
  on_every_instruction_set([&] {
    EXPECT_TRUE(
        mentions(error_of([&] { Grid::from_mask({70, 90}, mask); }), "40,77 of the mask is 100"));
  });
  EXPECT_TRUE(mentions(error_of([] { Grid::from_matrix({{1, -1}}); }), "0,1 of the mask is -1"));
  EXPECT_TRUE(mentions(error_of([] { Grid::from_matrix({{1, 1}, {1}}); }), "row 1"));
  EXPECT_TRUE(mentions(error_of([&] { Grid::from_mask({70, 91}, mask); }), "6370 cells"));
}

TEST(Grid, RefusesNoCellsAndTooMany) {
  const auto error = [](std::int32_t rows, std::int32_t cols) {
    return error_of([&] { Grid::from_predicate(rows, cols, [](Cell) { return true; }); });
  };
  EXPECT_TRUE(mentions(error(0, 5), "no cells"));
  EXPECT_TRUE(mentions(error(100'000, 100'000), "too large"));
}

TEST(Grid, RefusesOptionsThatWouldBeIgnored) {
  const auto error = [](Movement movement) {
    return error_of([&] { Grid::from_matrix({{1}}, movement); });
  };
  EXPECT_TRUE(mentions(error({.diagonal = Diagonal::one}), "diagonal"));
  EXPECT_TRUE(mentions(error({.corners = Corners::cut}), "corners"));
  EXPECT_TRUE(mentions(error_of([] { parse_corners("round"); }), "never, cut or squeeze"));
}

TEST(Grid, NamesTheCellOfABadCostAndKeepsItsOwn) {
  Grid grid = GridModel::parse({"..#"}).build();
  for (const double bad : {0.0, -2.0, std::nan(""), -kInfinity}) {
    EXPECT_TRUE(
        mentions(error_of([&] { grid.set_costs(std::array{kInfinity, bad, 1.0}); }), "0,1"));
    EXPECT_TRUE(mentions(error_of([&] { grid.set_cost({0, 1}, bad); }), "0,1"));
  }
  EXPECT_EQ(distance(grid, {0, 0}, {0, 1}), 1);
  grid.set_costs(std::array{1.0, kInfinity, -5.0});
  EXPECT_EQ(mask_of(grid), (std::vector<std::uint8_t>{1, 0, 0}));
}

TEST(Grid, RefusesACellInTwoPortals) {
  Grid grid = GridModel::parse({"...."}).build();
  grid.add_portal(std::array<Cell, 2>{{{0, 0}, {0, 1}}});
  EXPECT_TRUE(
      mentions(error_of([&] { grid.add_portal(std::array<Cell, 2>{{{0, 3}, {0, 1}}}); }), "0,1"));
  EXPECT_EQ(distance(grid, {0, 0}, {0, 3}), 3);
}

TEST(Grid, ALinkLeadsOneWayAtItsLengthTimesTheCostOfItsEnd) {
  Grid grid = GridModel::parse({".#."}).build();
  grid.add_link({{0, 0}, {0, 2}, 2.5});
  grid.set_cost({0, 2}, 3);
  EXPECT_EQ(distance(grid, {0, 0}, {0, 2}), 7.5);
  EXPECT_EQ(distance(grid, {0, 2}, {0, 0}), kInfinity);
  EXPECT_FALSE(grid.has_integer_distances());
}

TEST(Grid, RefusesALinkWithoutALengthOrOutsideIt) {
  Grid grid = GridModel::parse({"..."}).build();
  const Grid before = grid;
  for (const double length : {0.0, -1.0, 2e9, kInfinity, std::nan("")}) {
    EXPECT_TRUE(mentions(error_of([&] { grid.add_link({{0, 0}, {0, 2}, length}); }), "length"));
  }
  EXPECT_TRUE(mentions(error_of([&] { grid.add_link({{0, 0}, {0, 3}}); }), "0,3"));
  EXPECT_EQ(grid, before);
}

void edit_at_random(GridModel& model, Grid& grid, MapDice& dice) {
  const Cell cell = dice.cell_in(model.shape);
  const std::size_t index = model.shape.index(cell);
  if (dice.percent(1)) {
    model.costs.resize(model.shape.size(), 1);
    model.costs[index] = dice.pick(std::array{3.0, 3.0, 0.5, 3e9});
    model.open[index] = 1;
    grid.set_cost(cell, model.costs[index]);
  } else if (dice.percent(1)) {
    model.arrows[cell] = {1, 0};
    grid.set_one_way(cell, Direction::down);
  } else if (dice.percent(4)) {
    const Cell sum = cell + cell + Cell{0, 1};
    grid.set_thin_wall(cell, Direction::right, model.thin_walls.erase(sum) == 0);
    if (grid.has_thin_wall(cell, Direction::right)) model.thin_walls.insert(sum);
  } else if (index > 0) {
    model.open[index] ^= 1;
    grid.set_open(cell, model.open[index] != 0);
  }
}

TEST(Grid, EditsShowInTheNextQuery) {
  on_random_maps(100, false, [](GridModel model, MapDice& dice) {
    model.movement.moves = dice.percent(50) ? Moves::four : Moves::eight;
    Grid grid = model.build();
    Searcher searcher{grid};
    for (int round = 0; round < 5; ++round) {
      for (int i = 0; i < 15; ++i) edit_at_random(model, grid, dice);
      const std::vector<Cell> cells = some_open_cells(model, 30, dice);
      const std::vector<double> expected = model.field(std::span{cells}.first(1));
      for (const Cell goal : cells) {
        EXPECT_TRUE(agrees(searcher.distance(cells[0], goal), expected[model.shape.index(goal)],
                           model.is_whole()));
        EXPECT_EQ(searcher.connected(cells[0], goal),
                  expected[model.shape.index(goal)] < kInfinity);
      }
    }
  });
}

TEST(Grid, CopiesAreDeepAndSearchersFollowAssignment) {
  Grid grid = GridModel::parse({"..."}).build();
  Searcher searcher{grid};
  const Grid copy = grid;
  grid.set_open({0, 1}, false);
  EXPECT_FALSE(searcher.connected({0, 0}, {0, 2}));
  grid = copy;
  EXPECT_EQ(searcher.distance({0, 0}, {0, 2}), 2);
}

TEST(Regions, AreThoseOfRepeatedFloods) {
  on_random_maps(150, true, [](GridModel model, MapDice&) {
    const Regions regions{model.build()};
    model.arrows.clear();
    for (const Link link : std::vector{model.links}) model.links.push_back({link.to, link.from});
    std::vector<std::int32_t> expected(model.shape.size());
    std::int32_t count = 0;
    for (const Cell cell : model.open_cells()) {
      if (expected[model.shape.index(cell)] != 0) continue;
      const std::vector<double> field = model.field({&cell, 1});
      EXPECT_EQ(regions.label(cell), ++count);
      for (std::size_t i = 0; i < field.size(); ++i)
        expected[i] = field[i] < kInfinity ? count : expected[i];
    }
    std::vector<std::int32_t> labels(expected.size(), -1);
    regions.copy_labels(labels);
    EXPECT_EQ(labels, expected);
    EXPECT_EQ(regions.count(), count);
  });
}

}  // namespace
}  // namespace leewave::trials
