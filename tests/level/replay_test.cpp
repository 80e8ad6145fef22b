#include "leewave/replay.hpp"

#include <gmock/gmock.h>

#include <random>

#include "sketch.hpp"
#include "support/random_level.hpp"
#include "support/referee.hpp"

namespace leewave {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr ReplayOptions kEightMoves{{Moves::eight}};

TEST(Replay, RecordsAWin) {
  const Replay played = replay(Level::parse("@.a..\n###.#\nb.A.B"), "RRRDDLLL");
  EXPECT_TRUE(played);
  EXPECT_THAT(played.keys, ElementsAre("a", "b"));
  EXPECT_THAT(played.positions, ElementsAre(Cell{2, 0}));
  EXPECT_EQ(played.message, "wins in 8 steps, at a cost of 8");
}

TEST(Replay, SaysWhatIsStillMissing) {
  const Replay played = replay(Level::parse("@ab"), "R");
  EXPECT_EQ(played.status, ReplayStatus::unfinished);
  EXPECT_EQ(played.message, "legal, but after 1 step key b at 0,2 is not picked up");
}

TEST(Replay, NamesTheStepAndTheRule) {
  const auto expect = [](const char* text, const char* moves, Violation violation,
                         const char* words) {
    const Replay played = replay(sketch(text), moves);
    EXPECT_EQ(played.violation, violation) << text;
    EXPECT_EQ(played.status, ReplayStatus::illegal);
    EXPECT_THAT(played.message, HasSubstr(words));
  };
  expect("@.#$", "RR", Violation::wall, "step 2, from 0,1 to 0,2, runs into a wall");
  expect("@$", "U", Violation::outside, "leaves the grid");
  expect("@kKK$", "4R", Violation::lock, "enters lock K at 0,3 with no key k");
  expect("@kH$", "RR", Violation::lock, "with 1 key k, and it needs 2");
  expect("@<$", "R", Violation::one_way, "one-way cell at 0,1, which points left");
  expect("@$.", "RR", Violation::after_goal, "step 2 comes after");
  expect("@$", "1:R", Violation::no_such_agent, "has 1 agent");
  expect("@.\n.$", "(DR)", Violation::not_adjacent, "needs eight moves");
  expect("@.$", "(0,0)", Violation::not_adjacent, "not the start");
  expect("@.$", "*", Violation::not_adjacent, "0,0 is none");
  expect("@0#0#0$", "R*", Violation::not_adjacent, "2 other ends");
  EXPECT_EQ(replay(sketch("@K\n.$"), "(DR)", kEightMoves).violation, Violation::corner);
}

TEST(Replay, NamesTheThinWall) {
  const Level level = Level::parse(
      "@..\n..$", {}, {.objects = {{{1, 2}, {1, 1}, {.walls = side(Direction::left)}}}});
  EXPECT_EQ(replay(level, "DRR").violation, Violation::thin_wall);
  EXPECT_EQ(replay(level, "DRR").message,
            "step 3, from 1,1 to 1,2, crosses the thin wall between 1,1 and 1,2");
  EXPECT_EQ(replay(level, "R(DR)", kEightMoves).message,
            "step 2, from 0,1 to 1,2, passes the end of the thin wall between 1,2 and 1,1");
  EXPECT_TRUE(replay(level, "RRD"));
}

TEST(Replay, ReadsEverySpellingOfAMove) {
  const Level level = Level::parse("@..\n...\n..$");
  for (const char* moves :
       {"RRDD", "rrdd\r\n", "EESS", ">>vv", "2R 2D", "R, R, D, D", "Right right DOWN down",
        "east east south south", "(0,1)(0, 2)DD", "R2 D2", "R2D2"}) {
    EXPECT_EQ(replay(level, moves).steps, replay(level, "RRDD").steps) << moves;
  }
  EXPECT_TRUE(replay(level, "(SE) down_right", kEightMoves));
  EXPECT_TRUE(replay(sketch("@0#0$"), "R*R"));
  EXPECT_TRUE(replay(Level::parse("@a#@A$"), "R 1:RR"));
}

TEST(Replay, RefusesTextThatIsNoMove) {
  const Level level = Level::parse("@.$");
  EXPECT_THAT([&] { replay(level, "RX"); },
              ::testing::ThrowsMessage<Error>(HasSubstr("character 2: found 'X'")));
  for (const char* moves : {"(R", "(RL)", "(1)", "3*", "2RR3", "99999999999R"}) {
    EXPECT_THROW(replay(level, moves), Error) << moves;
  }
}

TEST(Replay, AgreesWithTheRefereeOnRandomWalks) {
  std::mt19937 random;
  for (std::uint32_t seed = 0; seed < 900; ++seed) {
    const support::RandomLevel drawn =
        support::random_level(seed, {.thin_walls = seed % 2 == 0 ? 0 : 30,
                                     .huge_costs = seed % 3 == 0,
                                     .combines = seed % 5 > 2,
                                     .mechanisms = static_cast<int>(seed % 7)});
    const auto& [level, movement] = drawn;
    SCOPED_TRACE(to_string(drawn));
    const support::Referee referee{level, {movement}};
    support::Referee::State state = referee.start();
    std::vector<Step> steps;
    for (int attempt = 0; attempt < 100; ++attempt) {
      const auto agent = static_cast<int>(random() % referee.agents());
      const std::vector<Cell> cells = referee.candidates(referee.position(state, agent));
      steps.push_back({agent, cells[random() % cells.size()]});
      const auto next = referee.play(state, steps.back());
      ASSERT_EQ(replay(level, steps, {movement}).status != ReplayStatus::illegal, next.has_value());
      if (next) state = next->first;
      if (!next) steps.pop_back();
    }
    const Replay played = replay(level, to_moves(level, steps), {movement});
    const support::Replayed expected = support::replay_slowly(level, steps, {movement});
    EXPECT_EQ(played.steps, steps);
    EXPECT_EQ(played.status == ReplayStatus::won, expected.won);
    EXPECT_EQ(played.cost, expected.cost);
    EXPECT_EQ(played.keys, expected.keys);
  }
}

}  // namespace
}  // namespace leewave
