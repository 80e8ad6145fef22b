// What comes of laying one thing over another, and of thin walls between cells.
#include <gmock/gmock.h>

#include "leewave/leewave.hpp"

namespace leewave {
namespace {

Level overlaid(std::string_view text, const std::vector<Meaning>& things) {
  LevelOptions options;
  for (const Meaning& thing : things) options.objects.push_back({{0, 1}, {1, 1}, thing});
  return Level::parse(text, {}, options);
}

TEST(Overlay, AnItemThatErasesAWallOrADoorIsRefusedByEverySearch) {
  const auto expect_refused = [](const Level& level, const std::string& words) {
    const auto refuses = ::testing::ThrowsMessage<Error>(::testing::HasSubstr(words));
    EXPECT_THAT([&] { check(level); }, refuses);
    EXPECT_THAT([&] { solve(level); }, refuses);
    EXPECT_THAT([&] { replay(level, "RR"); }, refuses);
    EXPECT_FALSE(level.grid().is_open({0, 1}));
  };
  for (const Meaning& item : {Meaning::key("k"), Meaning::start()}) {
    expect_refused(overlaid("@#$", {item}), "at 0,1 would erase the wall at 0,1");
    expect_refused(overlaid("@.$", {Meaning::wall(), item}), "erase the wall");
  }
  for (const Meaning& item :
       {Meaning::key("k"), Meaning::start(), Meaning::exit(), Meaning::portal("p"),
        Meaning::costing(2), Meaning::one_way(Direction::right)}) {
    expect_refused(overlaid("@A$", {item}), "erase the lock A at 0,1");
    expect_refused(overlaid("@.$", {Meaning::lock("red"), item, item}),
                   "erase the lock red at 0,1");
  }
}

TEST(Overlay, WhatIsPlainlyMeantIsPlayed) {
  EXPECT_TRUE(check(overlaid("@#$", {Meaning::floor()})));
  EXPECT_TRUE(check(overlaid("@A$", {Meaning::floor(), Meaning::key("k")})));
  EXPECT_TRUE(check(overlaid("@#$", {Meaning::key("k"), Meaning::floor()})));
  EXPECT_TRUE(check(overlaid("@#.", {Meaning::exit()})));
  EXPECT_TRUE(check(overlaid("@#$\nk##", {Meaning::lock("k")})));
}

TEST(Overlay, ThinWallsStayUnderAnObjectAndReplaceNothing) {
  const Meaning fence{.walls = side(Direction::left)};
  const Level under = overlaid("@.$", {fence, Meaning::key("k")});
  EXPECT_EQ(under.meaning({0, 1}), Meaning::key("k").with_walls(fence.walls));
  EXPECT_EQ(check(under).status, CheckStatus::unsolvable);
  EXPECT_EQ(overlaid("@#$", {fence}).kind({0, 1}), Kind::wall);
  EXPECT_EQ(overlaid("@A$", {fence}).kind({0, 1}), Kind::lock);
}

TEST(ThinWalls, ComeFromATableOfMeaningsAndReachTheGrid) {
  const Sides right = side(Direction::right);
  const std::vector table{Meaning::ignore(), Meaning::costing(2),
                          Meaning::costing(2).with_walls(right),
                          Meaning::floor().with_walls(right)};
  const Level level =
      Level::from_indices({2, 3}, std::vector<std::uint8_t>{3, 0, 2, 0, 0, 1}, table);
  EXPECT_EQ(level.meaning({0, 2}), table[2]);
  EXPECT_EQ(level.meaning({1, 2}), table[1]);
  EXPECT_EQ(level.kind({0, 1}), Kind::floor);
  for (const Moves moves : {Moves::four, Moves::eight}) {
    const Grid grid = level.grid({moves});
    EXPECT_EQ(Searcher{grid}.distance({0, 0}, {0, 1}), 3);
    EXPECT_EQ(Searcher{grid}.distance({0, 1}, {0, 0}), 3);
  }
}

}  // namespace
}  // namespace leewave
