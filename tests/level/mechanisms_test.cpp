// Water, links, switches, ice, conveyors, fragile floor and blocks: what is said of each.
#include <gmock/gmock.h>

#include "leewave/check.hpp"
#include "leewave/replay.hpp"
#include "leewave/solve.hpp"
#include "sketch.hpp"
#include "support/adventures.hpp"
#include "support/referee.hpp"

namespace leewave {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// `/` toggles the flag of `=` and `"`, and `!` sets it on. `+` follows the plates `p`.
Level mechanical(std::string_view text) {
  Legend legend;
  legend.set("~", Meaning::needing("f")).set("_", Meaning::ice()).set("x", Meaning::fragile());
  legend.set("/", Meaning::lever("s")).set("!", Meaning::lever("s", Sets::on));
  legend.set("=", Meaning::gate("s")).set("\"", Meaning::gate("s", OpenWhen::off));
  legend.set("O", Meaning::block()).set("p", Meaning::plate("p")).set("+", Meaning::gate("p"));
  legend.set("}", Meaning::conveying(Direction::right))
      .set("{", Meaning::conveying(Direction::left));
  legend.set("o", Meaning::link_to({0, 0}, true)).set("l", Meaning::link_to({0, 0}));
  return sketch(text, std::move(legend));
}

std::string verdict_on(std::string_view text) { return summarize(check(mechanical(text))); }

TEST(Mechanisms, AreNamedWhereTheyAreInTheWay) {
  EXPECT_EQ(verdict_on("@~f$"),
            "unsolvable: exit at 0,3 lies beyond terrain that needs f at 0,1, and no key f can be "
            "reached");
  EXPECT_EQ(
      verdict_on("@=/$"),
      "unsolvable: exit at 0,3 lies behind gate s at 0,1, and switch s at 0,2 cannot be reached");
  EXPECT_THAT(verdict_on("@=$"), HasSubstr("no switch or plate has its name"));
  EXPECT_THAT(verdict_on("@O$"), HasSubstr("the block at 0,1, which cannot be pushed aside"));
  EXPECT_THAT(verdict_on("$+p@O."), HasSubstr("no block can be pushed onto plate p at 0,2"));
  EXPECT_THAT(verdict_on("@{$"), HasSubstr("cannot be reached against the conveyor at 0,1"));
  EXPECT_THAT(verdict_on("@_o_$"), HasSubstr("on the wrong side of the pit at 0,2"));
  EXPECT_THAT(verdict_on("@o$"), HasSubstr("on the wrong side of the pit at 0,1"));
  EXPECT_THAT(verdict_on("$A@xa"), HasSubstr("needs the fragile floor at 0,3 more than once"));
  EXPECT_THAT(verdict_on("/@=\"$"), HasSubstr("no way of working switch s at 0,0"));
}

TEST(Mechanisms, AreNamedWhereTheyLoseTheGame) {
  EXPECT_EQ(verdict_on("$\"@!"),
            "softlock: step 1 presses switch s at 0,3, which shuts gate s at 0,1; after that, exit "
            "at 0,0 lies behind gate s at 0,1, and switch s at 0,3 has shut it for good");
  EXPECT_EQ(verdict_on("$@}{"),
            "softlock: step 1 steps onto the conveyor at 0,2; after that, the ride never ends");
  EXPECT_THAT(verdict_on("$@x"), HasSubstr("no softlock"));
  EXPECT_THAT(verdict_on("$@x."), HasSubstr("step 2 leaves the fragile floor at 0,2"));
  EXPECT_THAT(verdict_on(".#$@l"), HasSubstr("step 2 takes the link at 0,4"));
  EXPECT_THAT(verdict_on("$+@Op."),
              HasSubstr("pushes the block at 0,4 to 0,5, which shuts gate p at 0,1"));
}

TEST(Mechanisms, ShowATrapBetweenALedgeAndAGateThatIsStillShut) {
  Legend legend;
  legend.set("!", Meaning::key("a").with(Meaning::lever("s", Sets::on)));
  legend.set("=", Meaning::gate("s")).set("n", Meaning::gate("z", OpenWhen::off));
  EXPECT_EQ(check(sketch("v@!\nn=#", std::move(legend))).status, CheckStatus::softlock);
}

TEST(Mechanisms, LetAKeyHurt) {
  // Without the key, the slide ends in front of the door, beside the exit.
  const Level level = mechanical("a@__A.\n###$##");
  EXPECT_EQ(solve(level).cost, 3);
  EXPECT_THAT(summarize(check(level)), HasSubstr("step 1 picks up key a at 0,0"));
}

TEST(Mechanisms, MayHaveDeadEndsIfThoseAreAllowed) {
  EXPECT_EQ(check(mechanical("$+@Op.")).status, CheckStatus::softlock);
  const Report report = check(mechanical("$+@Op."), {.allow_softlocks = true});
  EXPECT_EQ(summarize(report), "solvable, softlocks allowed");
  EXPECT_TRUE(report);
  EXPECT_FALSE(check(mechanical("$+p@O."), {.allow_softlocks = true}));
}

TEST(Mechanisms, OpenALakeOrAGateAsOneThingInAStage) {
  const Level level = mechanical("f@~~.=$\n/.~~.##");
  const Report report = check(level);
  ASSERT_EQ(report.stages.size(), 2U);
  EXPECT_THAT(report.stages[1].doors, ElementsAre(Cell{0, 2}, Cell{0, 5}));
  EXPECT_THAT(report.required_keys, ElementsAre("f"));
  EXPECT_THAT(stage_map(level), ElementsAre(0, 0, 1, 1, 1, 1, 1, 0, 0, 1, 1, 1, -1, -1));
}

TEST(Mechanisms, AreJudgedAndListedInAReplay) {
  const auto violation = [](std::string_view text, std::string_view moves) {
    return replay(mechanical(text), moves).violation;
  };
  EXPECT_EQ(violation("@~f$", "R"), Violation::needs);
  EXPECT_EQ(violation("@=$", "R"), Violation::gate);
  EXPECT_EQ(violation("@x.$", "RLR"), Violation::fragile);
  EXPECT_EQ(violation("@O$", "R"), Violation::block);
  EXPECT_EQ(violation("@O@.$", "R"), Violation::block);
  EXPECT_EQ(violation("@_.$", "RL"), Violation::dictated);
  EXPECT_EQ(violation("@_.$@", "R 1:L"), Violation::dictated);
  EXPECT_THAT(replay(mechanical("$+x@Op"), "RLLLL").changes,
              ElementsAre(Change{0, Event::block_moves, {0, 4}, {0, 5}},
                          Change{0, Event::gate_opens, {0, 1}, {0, 1}},
                          Change{2, Event::floor_breaks, {0, 2}, {0, 2}}));
}

TEST(Mechanisms, AreRefusedWhereTheyMakeNoSense) {
  const auto refusal = [](std::string_view words) {
    return ThrowsMessage<Error>(HasSubstr(std::string{words}));
  };
  EXPECT_THAT([] { Meaning::ice().with(Meaning::link_to({0, 0})); }, refusal("cannot be both"));
  EXPECT_THAT([] { Meaning::block().with(Meaning::key("a")); }, refusal("cannot be both"));
  EXPECT_THAT([] { sketch("@~$", Legend{}.set("~", Meaning::needing("k"))); },
              refusal("which is consumable"));
  EXPECT_THAT([] { sketch("@l$", Legend{}.set("l", Meaning::link_to({1, 0}))); },
              refusal("outside the grid"));
  EXPECT_THAT(
      [] { sketch("@ps$", Legend{}.set("p", Meaning::plate("a")).set("s", Meaning::lever("a"))); },
      refusal("not both"));
  EXPECT_THAT([] { mechanical("@_$").grid(); }, refusal("dictates a step"));
  EXPECT_THAT([] { Level::parse("@$", {}, {.floors = {{"attic", {0, 1}, {1, 2}}}}); },
              refusal("does not lie in the grid"));
}

TEST(Mechanisms, AreReportedWithTheirFloor) {
  const Level level = Level::parse("@#.$", {}, {.floors = {{"cellar", {0, 2}, {1, 2}, {-4, 10}}}});
  EXPECT_EQ(level.describe({0, 3}), "exit at 0,3 in cellar (x 11, y -4)");
  EXPECT_EQ(level.describe({0, 0}), "start at 0,0");
}

TEST(Mechanisms, DoNotMultiplyTheStatesOfALargeDungeon) {
  // A search over every state would pass this limit on memory at once.
  const CheckOptions options{.limits = {.seconds = 600, .memory = std::size_t{64} << 20}};
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    EXPECT_EQ(summarize(check(support::adventure(seed), options)), "solvable, no softlock");
    const Level careless = support::adventure(seed + 3, {.is_careful = false});
    const Report report = check(careless, options);
    ASSERT_TRUE(report.softlock);
    EXPECT_EQ(support::replay_slowly(careless, report.softlock.value_or(Softlock{}).steps).fault,
              "");
  }
}

TEST(Mechanisms, GiveNoVerdictWhereBlocksAreTooMany) {
  std::string text = "@............\n";
  for (int row = 0; row < 5; ++row) text += ".O.O.O.O.O.O.\n.............\n";
  const Level level = mechanical(text + "############.\n$............");
  const Report report = check(level, {.limits = {.memory = std::size_t{1} << 20}});
  EXPECT_NE(report.status, CheckStatus::passed);
  EXPECT_EQ(report.solvable, true);
}

}  // namespace
}  // namespace leewave
