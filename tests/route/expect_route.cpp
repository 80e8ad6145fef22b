#include "route/expect_route.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/referee.hpp"

namespace leewave::support {

void expect_same_cost(double found, double wanted) {
  if (wanted == std::floor(wanted) && wanted <= 0x1p53) {
    EXPECT_EQ(found, wanted) << "off by " << found - wanted;
  } else {
    EXPECT_NEAR(found, wanted, 1e-9 * wanted);
  }
}

void expect_valid(const Level& level, const Route& route, const SolveOptions& options) {
  const Replayed replayed =
      replay_slowly(level, route.steps, {level.movement(options.movement), options.goal});
  ASSERT_EQ(replayed.fault, "");
  EXPECT_TRUE(replayed.won);
  EXPECT_EQ(route.cost, replayed.cost);
  EXPECT_LE(route.lower_bound, route.cost);
  EXPECT_EQ(route.keys, replayed.keys);
  ASSERT_EQ(route.pickups.size(), route.keys.size());
  for (std::size_t at = 0; at < route.pickups.size(); ++at) {
    const Pickup& pickup = route.pickups[at];
    EXPECT_TRUE(route.steps.at(pickup.step) == (Step{pickup.agent, pickup.cell}));
    EXPECT_EQ(level.meaning(pickup.cell).name, route.keys[at]);
  }
}

void expect_best(const Level& level, const Route& route, std::optional<double> cost,
                 const SolveOptions& options) {
  ASSERT_EQ(to_string(route.status), cost ? "optimal" : "unsolvable");
  EXPECT_EQ(route.lower_bound, route.cost);
  EXPECT_EQ(route.stopped_by, Stop::none);
  if (!cost) {
    EXPECT_TRUE(std::isinf(route.cost));
    EXPECT_TRUE(route.steps.empty());
    return;
  }
  expect_same_cost(route.cost, *cost);
  expect_valid(level, route, options);
}

}  // namespace leewave::support
