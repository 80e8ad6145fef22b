#include "support/known_levels.hpp"

#include <gtest/gtest.h>

#include "leewave/check.hpp"
#include "support/data.hpp"
#include "support/referee.hpp"

namespace leewave::support {
namespace {

class CheckOnKnownLevels : public ::testing::TestWithParam<const char*> {};

TEST_P(CheckOnKnownLevels, GivesTheRecordedAnswers) {
  const std::vector<KnownLevel> levels = known_levels(GetParam());
  if (levels.empty()) GTEST_SKIP() << kNoData;
  for (const KnownLevel& known : levels) {
    SCOPED_TRACE(known.name);
    const Report report = check(known.level);
    EXPECT_TRUE(report.complete);
    if (known.solvable) {
      EXPECT_EQ(report.solvable, known.solvable);
    }
    if (known.softlock) {
      EXPECT_EQ(report.softlock.has_value(), known.softlock);
    }
    if (report.softlock) {
      EXPECT_EQ(replay_slowly(known.level, report.softlock->steps).fault, "");
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Data, CheckOnKnownLevels,
                         ::testing::Values("rules", "zelda", "puzzles", "large", "mechanics"),
                         [](const auto& set) { return set.param; });

}  // namespace
}  // namespace leewave::support
