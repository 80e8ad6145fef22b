#include <gtest/gtest.h>

#include "support/level_oracle.hpp"
#include "support/random_level.hpp"

namespace leewave::support {
namespace {

TEST(LevelOracle, FindsTheCheapestRoute) {
  EXPECT_EQ(LevelOracle{Level::parse("@.a..\n###.#\nb.A.B")}.cost(), 8);
  EXPECT_EQ(LevelOracle{Level::parse("@..c.\nBD.#C\na.Adb")}.cost(), 16);
  EXPECT_EQ(LevelOracle{Level::parse("@Aa")}.cost(), std::nullopt);
}

TEST(RandomLevels, HaveEveryOutcome) {
  int unsolvable = 0;
  int softlocked = 0;
  int sound = 0;
  for (std::uint32_t seed = 0; seed < 600; ++seed) {
    const auto [level, movement] = random_level(seed);
    const LevelOracle oracle{level, {movement}};
    if (oracle.cost()) ++(oracle.has_softlock() ? softlocked : sound);
    if (!oracle.cost()) ++unsolvable;
  }
  EXPECT_GT(unsolvable, 30);
  EXPECT_GT(softlocked, 30);
  EXPECT_GT(sound, 30);
}

}  // namespace
}  // namespace leewave::support
