#include "leewave/tour.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "leewave/error.hpp"
#include "support/maps.hpp"

namespace leewave {
namespace {

using support::GridModel;

constexpr double kNoTour = std::numeric_limits<double>::infinity();

double cost_of_best_order(const GridModel& model, Cell start, std::vector<Cell> waypoints,
                          std::optional<Cell> end) {
  std::map<Cell, std::vector<double>> fields{{start, model.field(std::span{&start, 1})}};
  for (const Cell& waypoint : waypoints) fields[waypoint] = model.field(std::span{&waypoint, 1});
  std::ranges::sort(waypoints);
  double best = kNoTour;
  do {
    double cost = 0;
    Cell here = start;
    for (const Cell next : waypoints)
      cost += fields[std::exchange(here, next)][model.shape.index(next)];
    best = std::min(best, cost + (end ? fields[here][model.shape.index(*end)] : 0));
  } while (std::ranges::next_permutation(waypoints).found);
  return best;
}

void expect_valid_tour(const GridModel& model, Cell start, const std::vector<Cell>& waypoints,
                       std::optional<Cell> end, const Tour& found) {
  ASSERT_TRUE(found);
  EXPECT_EQ(found.cells.front(), start);
  EXPECT_EQ(found.cells.back(), end.value_or(found.cells.back()));
  EXPECT_NEAR(model.replay(found.cells).value_or(-1), found.cost, 1e-6 * found.cost);
  std::vector<std::int32_t> order(waypoints.size());
  std::iota(order.begin(), order.end(), 0);
  const auto first_visit = [&](std::int32_t at) {
    return std::ranges::find(found.cells, waypoints[at]);
  };
  std::ranges::sort(order, {}, [&](std::int32_t at) { return std::pair{first_visit(at), at}; });
  EXPECT_EQ(found.order, order);
  EXPECT_TRUE(order.empty() || first_visit(order.back()) != found.cells.end());
}

TEST(Tour, AgreesWithTryingEveryOrderUnderEveryKindOfMovement) {
  int tours = 0;
  for (std::uint32_t seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    support::MapDice dice{seed};
    GridModel model =
        make_map(dice.pick(support::kMapKinds), {3 + dice.below(12), 3 + dice.below(12)}, dice);
    add_random_rules(model, dice);
    const std::vector<Cell> open = model.open_cells();
    const Cell start = dice.pick(open);
    std::vector<Cell> waypoints(dice.below(7));
    for (Cell& waypoint : waypoints) waypoint = dice.pick(open);
    std::optional<Cell> end;
    if (seed % 3 > 0) end = seed % 3 == 1 ? start : dice.pick(open);

    const Tour found = tour(model.build(), start, waypoints, {.end = end});
    const double best = cost_of_best_order(model, start, waypoints, end);
    ASSERT_EQ(found.status, best < kNoTour ? RouteStatus::optimal : RouteStatus::unsolvable);
    if (!found) continue;
    EXPECT_NEAR(found.cost, best, best == std::floor(best) ? 0 : 1e-6 * best);
    expect_valid_tour(model, start, waypoints, end, found);
    ++tours;
  }
  EXPECT_GT(tours, 200);
}

TEST(Tour, IsExactBehindAGateOfAnyWholeCost) {
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    support::MapDice dice{seed};
    // The only way from the start into the hall leads over the cell at 1,0.
    std::vector rows(14, std::string(14, '.'));
    rows[0] = rows[1] = '.' + std::string(13, '#');
    const Shape shape{14, 14};
    std::vector<Cell> waypoints(14);
    for (Cell& waypoint : waypoints) waypoint = dice.cell_in({12, 14}) + Cell{2, 0};
    Grid grid = GridModel::parse(rows).build();
    const double plain = tour(grid, {0, 0}, waypoints).cost;
    std::vector<double> costs(shape.size(), 1);
    costs[shape.index({1, 0})] = std::ldexp(1, 23 + static_cast<int>(seed % 30)) + seed;
    grid.set_costs(std::span<const double>{costs});
    const Tour found = tour(grid, {0, 0}, waypoints);
    EXPECT_EQ(found.status, RouteStatus::optimal);
    EXPECT_EQ(found.cost - costs[shape.index({1, 0})], plain - 1);
  }
}

TEST(Tour, FindsTheRoundTripAlongTheEdgeOfARectangle) {
  const GridModel model = GridModel::parse(std::vector(41, std::string(61, '.')));
  std::vector<Cell> waypoints;
  for (int at = 0; at < 40; at += 3) {
    waypoints.insert(waypoints.end(), {{at, 0}, {40 - at, 60}, {0, at + 5}, {40, at + 11}});
  }
  const Tour found = tour(model.build(), {0, 0}, waypoints, {.end = Cell{0, 0}});
  EXPECT_EQ(found.status, RouteStatus::optimal);
  EXPECT_EQ(found.cost, 200);
  expect_valid_tour(model, {0, 0}, waypoints, Cell{0, 0}, found);
}

TEST(Tour, IsUnsolvableIfACellIsAWall) {
  const Grid grid = GridModel::parse({"..#"}).build();
  const std::vector<Cell> wall{{0, 2}};
  EXPECT_EQ(tour(grid, {0, 0}, wall).status, RouteStatus::unsolvable);
  EXPECT_EQ(tour(grid, wall[0], {}).status, RouteStatus::unsolvable);
  EXPECT_EQ(tour(grid, {0, 0}, {}, {.end = wall[0]}).status, RouteStatus::unsolvable);
}

TEST(Tour, RefusesACellOutsideTheGrid) {
  const Grid grid = GridModel::parse({"..."}).build();
  EXPECT_THROW(tour(grid, {0, 0}, std::vector<Cell>{{2, 0}}), Error);
  EXPECT_THROW(tour(grid, {0, 0}, {}, {.end = Cell{0, 3}}), Error);
}

TEST(Tour, GoesToTheNearestWaypointEachTimeIfTheirDistancesDoNotFit) {
  support::MapDice dice{1};
  const GridModel model = make_map("empty", {30, 30}, dice);
  std::vector<Cell> waypoints(100);
  for (Cell& waypoint : waypoints) waypoint = dice.cell_in(model.shape);
  const Tour found = tour(model.build(), {0, 0}, waypoints, {.limits = {kNoTour, 1000}});
  EXPECT_EQ(found.status, RouteStatus::feasible);
  EXPECT_EQ(found.stopped_by, Stop::memory);
  EXPECT_GT(found.lower_bound, 0);
  expect_valid_tour(model, {0, 0}, waypoints, {}, found);
}

}  // namespace
}  // namespace leewave
