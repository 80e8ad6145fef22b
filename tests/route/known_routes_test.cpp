// Levels whose answers were found by other means.
#include <gtest/gtest.h>

#include <limits>

#include "route/expect_route.hpp"
#include "support/data.hpp"
#include "support/known_levels.hpp"

namespace leewave {
namespace {

class KnownRoutes : public testing::TestWithParam<const char*> {};

TEST_P(KnownRoutes, AreProvedWithin256MiB) {
  if (!support::data_path("levels")) GTEST_SKIP() << support::kNoData;
  const std::vector<support::KnownLevel> levels = support::known_levels(GetParam());
  ASSERT_FALSE(levels.empty());
  const SolveOptions options{.limits = {std::numeric_limits<double>::infinity(), 256 << 20}};
  for (const support::KnownLevel& known : levels) {
    SCOPED_TRACE(known.name);
    const Route route = solve(known.level, options);
    const bool takes_its_word = !known.solvable && route;
    support::expect_best(known.level, route, takes_its_word ? route.cost : known.cost);
  }
}

INSTANTIATE_TEST_SUITE_P(Sets, KnownRoutes,
                         testing::Values("puzzles", "rules", "large", "zelda", "mechanics"),
                         [](const auto& set) { return std::string{set.param}; });

}  // namespace
}  // namespace leewave
