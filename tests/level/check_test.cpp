#include "leewave/check.hpp"

#include <gmock/gmock.h>

#include "leewave/replay.hpp"
#include "sketch.hpp"
#include "support/dungeons.hpp"
#include "support/key_levels.hpp"
#include "support/random_level.hpp"
#include "support/referee.hpp"

namespace leewave {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string first_reason(std::string_view text, std::optional<Goal> goal = {}) {
  const Report report = check(sketch(text), {.goal = goal});
  EXPECT_EQ(report.status, CheckStatus::unsolvable);
  return report.reasons.empty() ? "" : report.reasons.front();
}

TEST(CheckReasons, NameWhatIsInTheWay) {
  EXPECT_EQ(first_reason("@.#a"), "key a at 0,3 is walled in");
  EXPECT_EQ(first_reason("@.Bb"), "key b at 0,3 lies behind lock B at 0,2, its own lock");
  EXPECT_EQ(first_reason("@B$"),
            "exit at 0,2 lies behind lock B at 0,1, and the level has no key b");
  EXPECT_EQ(first_reason("@<$"), "exit at 0,2 lies on the wrong side of the one-way cell at 0,1");
  const Meaning key_on_arrow = Meaning::key("red").with(Meaning::one_way(Direction::left));
  EXPECT_EQ(check(Level::parse("@k$", Legend{}.set("k", key_on_arrow))).reasons.at(0),
            "exit at 0,2 lies on the wrong side of the key red at 0,1 (one-way left)");
  EXPECT_THAT(first_reason("@kH$"), HasSubstr("it needs 2 keys k but the level has only 1"));
}

TEST(CheckReasons, FollowAChainOfLocksToItsCause) {
  EXPECT_THAT(
      check(sketch("$A@Ba#b")).reasons,
      ElementsAre(HasSubstr("exit at 0,0 lies behind lock A"),
                  HasSubstr("key a at 0,4 lies behind lock B"), "key b at 0,6 is walled in"));
}

TEST(CheckReasons, CountDoorsAgainstKeys) {
  Legend legend;
  legend.set("k", Meaning::key("small")).set("K", Meaning::lock("small"));
  const Report report = check(Level::parse("K@kkKKKk$", legend, {.consumable = {"small"}}));
  EXPECT_THAT(report.reasons,
              ElementsAre(HasSubstr("3 doors need a small key and only 2 can be reached")));
}

TEST(CheckReasons, CountTheDoorsOfTheCheapestWay) {
  EXPECT_THAT(first_reason("$KK@kKKKK$"), HasSubstr("2 doors need a key k and only 1"));
  EXPECT_THAT(first_reason("$KKKK@kKK$"), HasSubstr("2 doors need a key k and only 1"));
}

TEST(CheckReasons, NameKeysThatOneWayCellsKeepApart) {
  EXPECT_THAT(first_reason("a<@>b"), HasSubstr("no way between key a at 0,0 and key b at 0,4"));
  EXPECT_THAT(first_reason("a<@A$"), HasSubstr("key a at 0,0 is needed, but one-way cells"));
}

TEST(CheckReasons, PointToAPortalWithOneEnd) {
  Legend legend;
  legend.set("0", Meaning::portal("stairs")).set("1", Meaning::portal("stiars"));
  EXPECT_THAT(
      check(Level::parse("@0#1$", legend)).reasons,
      ElementsAre("exit at 0,4 is walled in, and portal stairs at 0,1 has no other end, nor "
                  "has portal stiars at 0,3; give both one name"));
  EXPECT_THAT(check(Level::parse("@0#0#1$", legend)).reasons,
              ElementsAre(HasSubstr("stiars at 0,5 has no other end; did you mean 'stairs'?")));
  const Level sound = Level::parse("0@$", legend);
  EXPECT_TRUE(check(sound));
  EXPECT_THAT(describe(sound, check(sound)),
              HasSubstr("note: portal stairs at 0,0 has no other end"));
}

std::string softlock_reason(std::string_view text) {
  const Report report = check(sketch(text));
  return report.softlock ? report.softlock->reason : "no softlock";
}

TEST(CheckSoftlock, BlamesNothingThatWasOutOfReachBefore) {
  EXPECT_THAT(softlock_reason("$#.K@kK$"), HasSubstr("exit at 0,7 lies behind lock K at 0,6"));
  EXPECT_THAT(softlock_reason(".K@kK..\n##B###.\n##$...."), HasSubstr("lies behind lock K at 0,4"));
  EXPECT_THAT(softlock_reason("$@>.\n.##.\n..B."),
              HasSubstr("wrong side of the one-way cell at 0,2"));
}

TEST(CheckSoftlock, BlamesTheArrowIfTheKeyWouldNotHaveHelped) {
  EXPECT_THAT(softlock_reason("$k@#K\n##>K#"), HasSubstr("leaves the one-way cell at 1,2"));
  EXPECT_THAT(softlock_reason("$@##\n#>v."), HasSubstr("leaves the one-way cell at 1,1"));
}

TEST(CheckSoftlock, FindsAKeySpentOnTheWrongDoor) {
  const Level level = sketch(".K@kK$");
  const Report report = check(level);
  EXPECT_EQ(report.status, CheckStatus::softlock);
  EXPECT_EQ(report.solvable, true);
  ASSERT_TRUE(report.softlock);
  EXPECT_EQ(to_moves(level, report.softlock->steps), "RLL");
  EXPECT_EQ(report.softlock->reason,
            "step 3 spends 1 key k on lock K at 0,1; after that, exit at 0,5 lies behind lock K at "
            "0,4, and no key k is left");
}

TEST(CheckSoftlock, FindsAKeyLeftBehindALedge) {
  const Level level = sketch("a.@>A$");
  const Report report = check(level);
  ASSERT_TRUE(report.softlock);
  EXPECT_EQ(to_moves(level, report.softlock->steps), "R");
  EXPECT_TRUE(check(sketch("@a>A$")));
}

TEST(CheckSoftlock, ShowsNoDetourThatPlaysNoPart) {
  const Level level = sketch("aAbkK.K@>.\n#######$##");
  const Report report = check(level);
  ASSERT_TRUE(report.softlock);
  EXPECT_EQ(to_moves(level, report.softlock->steps), "R");
}

TEST(CheckSoftlock, IgnoresATrapThatOnlyAWinnerGetsTo) {
  EXPECT_TRUE(check(sketch("@a$>."), {.goal = Goal::keys_and_exit}));
  EXPECT_FALSE(check(sketch("a@$>."), {.goal = Goal::keys_and_exit}));
}

TEST(CheckSoftlock, ChargesOneKeyForAWideDoor) {
  const LevelOptions wide{{{{0, 2}, {1, 2}, Meaning::lock("k")}}, {"k"}};
  EXPECT_TRUE(check(Level::parse("@k..$", {}, wide)));
  EXPECT_EQ(check(sketch("@kKK$")).status, CheckStatus::unsolvable);
}

TEST(CheckReport, ListsWhatIsNeededAndTheOrderOfProgress) {
  const Level level = Level::parse("@aA.bB$\n.#c##.#\n...C#.#");
  const Report report = check(level);
  EXPECT_THAT(report.required_keys, ElementsAre("a", "b"));
  EXPECT_THAT(report.bypassable_doors, ElementsAre(Cell{2, 3}));
  EXPECT_EQ(describe(level, report),
            "solvable, no softlock\n"
            "  required keys: a and b\n"
            "  can be bypassed: lock C at 2,3\n"
            "  stage 1: 7 cells, with key a at 0,1 and key c at 1,2\n"
            "  stage 2: through lock A at 0,2 and lock C at 2,3: 4 cells, with key b at 0,4\n"
            "  stage 3: through lock B at 0,5: 4 cells, with exit at 0,6\n");
}

TEST(CheckReport, FailsUnreachableItemsOnlyIfStrict) {
  const Level level = Level::parse("B@$a#$");
  const Report report = check(level, {.strict = true});
  EXPECT_EQ(report.status, CheckStatus::unreachable);
  EXPECT_THAT(
      report.warnings,
      ElementsAre("key a at 0,3 lies beyond the exit at 0,2, where play ends",
                  "exit at 0,5 is walled in", "lock B at 0,0 never opens: the level has no key b"));
  EXPECT_TRUE(check(level));
}

TEST(CheckReport, SaysWhenALevelPassesWithNoExit) {
  EXPECT_EQ(
      summarize(check(Level::parse("@a.X"))),
      "solvable, no softlock (no exit, so the goal is every key); 1 item can never be reached");
}

TEST(CheckReport, NeverPassesALevelWithNothingToReach) {
  EXPECT_THROW(check(Level::parse("@..")), Error);
  EXPECT_THROW(check(Level::parse("..$")), Error);
}

/// It is sound, and takes some megabytes and far more than one poll of the clock to prove so.
Level laborious_level() { return support::dungeon(24, {256, 32, 25, 25, 15, false, 5}); }

TEST(CheckLimits, EndTheCheckWithoutAPass) {
  const auto expect_stop = [](const Limits& limits, Stop stop) {
    const Report report = check(laborious_level(), {.limits = limits});
    EXPECT_EQ(report.status, CheckStatus::unknown);
    EXPECT_FALSE(report.complete);
    EXPECT_EQ(report.stopped_by, stop);
    EXPECT_THAT(summarize(report), HasSubstr("before a proof"));
  };
  expect_stop({.seconds = 1e-9}, Stop::time);
  expect_stop({.memory = 100'000}, Stop::memory);
  expect_stop({.memory = 1}, Stop::memory);
  expect_stop({.cancelled = [] { return true; }}, Stop::cancelled);
}

TEST(CheckScale, NeedsLittleMemoryForLargeDungeons) {
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    const Level level = support::dungeon(seed, {256, 16, 20, 25, seed % 2 == 0 ? 15 : 0});
    const Report report = check(level, {.limits = {.memory = std::size_t{16} << 20}});
    EXPECT_TRUE(report.complete);
    EXPECT_EQ(report.solvable, true);
    if (report.softlock) {
      EXPECT_THAT(support::replay_slowly(level, report.softlock->steps).fault, IsEmpty());
    }
  }
}

TEST(CheckScale, ProvesAHallOfFortyClosetsSafeWithoutTryingEveryOrder) {
  std::string closets = "#";
  std::string doors = "#";
  for (int closet = 0; closet < 40; ++closet) {
    closets += "k#";
    doors += "K#";
  }
  const std::string hall = "@k" + std::string(doors.size() - 4, '.') + "K$";
  EXPECT_TRUE(check(sketch(closets + '\n' + doors + '\n' + hall), {.limits = {.memory = 1 << 20}}));
}

TEST(CheckScale, ListsWhatAChainOfThousandsOfLocksNeeds) {
  for (const bool consumable : {false, true}) {
    const Report report = check(support::lock_chain(20'000, consumable));
    EXPECT_TRUE(report);
    EXPECT_EQ(report.required_keys.size(), 20'000U);
    EXPECT_EQ(report.stages.size(), 20'001U);
    EXPECT_THAT(report.bypassable_doors, IsEmpty());
  }
}

TEST(CheckBatch, GivesTheSameReportsOnAnyNumberOfThreads) {
  std::vector<Level> levels;
  std::vector<Report> reports;
  for (std::uint32_t seed = 0; seed < 50; ++seed) {
    levels.push_back(support::random_level(seed).level);
    reports.push_back(check(levels.back()));
  }
  EXPECT_EQ(check(levels, {}, {.threads = 3}), reports);
  EXPECT_THROW(check(levels, {}, {.cancelled = [] { return true; }}), Cancelled);
  levels.push_back(Level::parse("@."));
  EXPECT_THAT([&] { check(levels); }, ::testing::ThrowsMessage<Error>(HasSubstr("level 50")));
}

}  // namespace
}  // namespace leewave
