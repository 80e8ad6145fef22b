// Every part of a report, against exhaustive search.
#include <gmock/gmock.h>

#include <map>
#include <utility>

#include "check/check.hpp"
#include "check/softlock/dead_ends.hpp"
#include "leewave/replay.hpp"
#include "level/zones/plan.hpp"
#include "support/dungeons.hpp"
#include "support/level_oracle.hpp"
#include "support/random_level.hpp"

namespace leewave::support {
namespace {

using ::testing::AnyOf;
using ::testing::ElementsAreArray;
using ::testing::HasSubstr;
using ::testing::Not;

/// The cells that `cell` is alike with and joined to.
std::set<Cell> blob(const Level& level, Cell cell, bool over_objects) {
  const auto thing_at = [&](Cell at) {
    const Meaning is = level.meaning(at);
    const bool stands_alone = std::ranges::binary_search(level.special_cells(), at);
    return std::tuple{is.kind, is.name, is.count, stands_alone ? at : Cell{-1, -1}};
  };
  std::set<Cell> cells{cell};
  for (std::vector<Cell> next{cell}; !next.empty();) {
    const Cell at = next.back();
    next.pop_back();
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}}) {
      const Cell to = at + step;
      const bool is_parted = (level.thin_walls(at) & side(direction_of(step))) != 0;
      if (level.shape().contains(to) && !is_parted && thing_at(to) == thing_at(cell) &&
          (over_objects || level.object_at(to) == nullptr) && cells.insert(to).second) {
        next.push_back(to);
      }
    }
  }
  return cells;
}

bool touches(const std::set<Cell>& entered, const auto& cells) {
  return std::ranges::any_of(cells, [&](Cell cell) { return entered.contains(cell); });
}

void expect_softlock_is_real(const RandomLevel& drawn, const LevelOracle& oracle,
                             const std::vector<Step>& steps) {
  const auto& [level, movement] = drawn;
  const Replayed whole = replay_slowly(level, steps, {movement});
  ASSERT_EQ(whole.fault, "");
  EXPECT_TRUE(oracle.is_lost(whole.state));
  const auto all_but_last = std::span{steps}.first(steps.size() - 1);
  EXPECT_FALSE(oracle.is_lost(replay_slowly(level, all_but_last, {movement}).state));
  EXPECT_EQ(replay(level, to_moves(level, steps), {movement}).steps, steps);
}

void expect_unreachable_items(const Level& level, const std::set<Cell>& entered,
                              const Report& report) {
  std::vector<Cell> keys;
  std::vector<Cell> doors;
  std::vector<Cell> exits;
  for (const Key& key : level.keys()) {
    if (!entered.contains(key.cell)) keys.push_back(key.cell);
  }
  for (const Door& door : level.doors()) {
    if (!touches(entered, door.cells)) doors.push_back(door.cells.front());
  }
  for (const Cell exit : level.exits()) {
    if (!touches(entered, blob(level, exit, true))) exits.push_back(exit);
  }
  EXPECT_THAT(report.unreachable_keys, ElementsAreArray(keys));
  EXPECT_THAT(report.unreachable_doors, ElementsAreArray(doors));
  EXPECT_THAT(report.unreachable_exits, ElementsAreArray(exits));
}

void expect_what_is_needed(const RandomLevel& drawn, const std::set<Cell>& entered,
                           const Report& report) {
  const Level& level = drawn.level;
  const auto wins_without = [&](const std::set<Cell>& jammed, const std::string& name = {}) {
    return LevelOracle{level, {drawn.movement, {}, jammed, false, name}}.cost().has_value();
  };
  std::map<std::string, std::set<Cell>> locks;
  std::vector<Cell> bypassable;
  for (const Door& door : level.doors()) {
    const KeyName& name = level.key_names()[door.name];
    const Cell first = door.cells.front();
    std::set<Cell> cells{door.cells.begin(), door.cells.end()};
    locks[name.text].insert(cells.begin(), cells.end());
    if (!name.consumable && level.object_at(first) == nullptr) cells = blob(level, first, false);
    if (touches(entered, door.cells) && wins_without(cells)) bypassable.push_back(first);
  }
  std::vector<std::string> required;
  for (const KeyName& name : level.key_names()) {
    if (name.copies > 0 &&
        (level.goal() != Goal::exit || !wins_without(locks[name.text], name.text))) {
      required.push_back(name.text);
    }
  }
  EXPECT_THAT(report.bypassable_doors, ElementsAreArray(bypassable));
  EXPECT_THAT(report.required_keys, ElementsAreArray(required));
}

void expect_some_win(const RandomLevel& drawn, bool solvable) {
  const Limits limits;
  detail::Budget budget{limits};
  const detail::Rules rules{drawn.level, drawn.movement, {}};
  const auto steps = detail::find_win({rules, budget}, budget);
  ASSERT_EQ(steps.has_value(), solvable);
  if (steps) {
    EXPECT_TRUE(replay_slowly(drawn.level, *steps, {drawn.movement}).won);
  }
}

void expect_a_dead_end(const RandomLevel& drawn) {
  constexpr detail::Work kEffort = 1 << 24;
  const Limits limits;
  detail::Budget budget{limits};
  const detail::Rules rules{drawn.level, drawn.movement, {}};
  const detail::LevelGraph cells{rules, budget};
  const detail::ZoneGraph graph{cells, budget};
  const detail::Game game{graph, budget};
  const auto found = detail::DeadEnds(game, kEffort).find(game.start(), 1, kEffort);
  EXPECT_TRUE(found && !found->empty());
}

void expect_agreement(const RandomLevel& drawn, detail::Properties relied_on,
                      std::size_t patience) {
  const auto& [level, movement] = drawn;
  const LevelOracle oracle{level, {movement}};
  const Report report = detail::check_with({level, movement, {}, relied_on}, {}, patience);
  ASSERT_TRUE(report.complete);
  ASSERT_EQ(report.solvable, oracle.cost().has_value());
  ASSERT_EQ(report.softlock.has_value(), oracle.has_softlock());
  EXPECT_EQ(report.reasons.empty(), oracle.cost().has_value());
  if (report.softlock) {
    expect_softlock_is_real(drawn, oracle, report.softlock->steps);
    // No step builds a wall, or takes a key out of the level. But one may leave a start on terrain
    // that cannot be entered.
    EXPECT_THAT(report.softlock->reason,
                AnyOf(HasSubstr("beyond terrain"),
                      Not(AnyOf(HasSubstr("walled in"), HasSubstr("level has")))));
  }
  const std::set<Cell> entered =
      level.goal() == Goal::exit
          ? oracle.entered()
          : LevelOracle{level, {.movement = movement, .endless = true}}.entered();
  expect_unreachable_items(level, entered, report);
  if (oracle.cost()) expect_what_is_needed(drawn, entered, report);
  expect_some_win(drawn, oracle.cost().has_value());
  if (level.starts().size() == 1 && (oracle.has_softlock() || !oracle.cost()))
    expect_a_dead_end(drawn);
}

template <class Draw>
void expect_agreement_on_all(std::uint32_t levels, Draw draw,
                             detail::Properties relied_on = detail::kEveryProperty) {
  for (std::uint32_t seed = 0; seed < seeds(levels) && !::testing::Test::HasFailure(); ++seed) {
    const RandomLevel drawn = draw(seed);
    SCOPED_TRACE("seed " + std::to_string(seed) + to_string(drawn));
    // Without patience, a small level takes the same turns as a large one.
    const std::size_t patience = seed % 3 == 0 ? detail::Game::kUsualPatience : 1;
    ASSERT_NO_THROW(expect_agreement(drawn, relied_on, patience));
  }
}

void expect_agreement_on(std::uint32_t levels, const LevelMix& mix) {
  expect_agreement_on_all(levels, [&](std::uint32_t seed) { return random_level(seed, mix); });
}

TEST(CheckAgainstOracle, AgreesWhenEveryRuleIsMixed) { expect_agreement_on(1500, {}); }

TEST(CheckAgainstOracle, AgreesOnCrowdedLevels) {
  expect_agreement_on(2000, {.rows = 3, .cols = 6, .keys = 4, .costs = false});
}

TEST(CheckAgainstOracle, AgreesWithThinWalls) {
  expect_agreement_on(1500, {.thin_walls = 15});
  expect_agreement_on(2000, {.rows = 3, .cols = 6, .keys = 4, .costs = false, .thin_walls = 25});
  expect_agreement_on(300, {.agents = 2, .keys = 4, .one_way_cells = 16, .thin_walls = 15});
}

TEST(CheckAgainstOracle, AgreesWhereMeaningsCombine) {
  expect_agreement_on(1000, {.thin_walls = 4, .combines = true});
  expect_agreement_on(2000, {.rows = 3, .cols = 6, .keys = 4, .combines = true});
}

TEST(CheckAgainstOracle, AgreesWhenItMayRelyOnNoProperty) {
  const auto draw = [](std::uint32_t seed) {
    return random_level(seed, {.rows = 5, .cols = 6, .thin_walls = 4, .combines = seed % 2 == 0});
  };
  expect_agreement_on_all(1000, draw, 0);
}

TEST(CheckAgainstOracle, AgreesWithMechanisms) {
  expect_agreement_on(1500, {.rows = 5,
                             .cols = 7,
                             .agents = 1,
                             .keys = 3,
                             .doors = 3,
                             .one_way_cells = 2,
                             .mechanisms = 3});
}

TEST(CheckAgainstOracle, AgreesWhereMechanismsShareCells) {
  expect_agreement_on(3000, {.rows = 4,
                             .cols = 5,
                             .agents = 1,
                             .keys = 3,
                             .doors = 3,
                             .one_way_cells = 1,
                             .thin_walls = 4,
                             .combines = true,
                             .mechanisms = 5});
}

TEST(CheckAgainstOracle, AgreesWithMechanismsAndSeveralAgents) {
  expect_agreement_on(1500, {.rows = 3,
                             .cols = 4,
                             .keys = 2,
                             .doors = 2,
                             .one_way_cells = 1,
                             .combines = true,
                             .mechanisms = 4});
}

TEST(CheckAgainstOracle, AgreesWhereKeysBarelySufficeAmongMechanisms) {
  expect_agreement_on_all(300, random_room_maze);
}

TEST(CheckAgainstOracle, AgreesWithManyDoors) {
  expect_agreement_on(140, {.agents = 1, .keys = 7, .doors = 10, .one_way_cells = 1});
}

TEST(CheckAgainstOracle, AgreesWithManyOneWayCells) {
  expect_agreement_on(500, {.agents = 2, .keys = 4, .doors = 4, .one_way_cells = 16});
}

TEST(CheckAgainstOracle, AgreesOnDungeonsWhoseKeysBarelySuffice) {
  expect_agreement_on_all(150, [](std::uint32_t seed) {
    const auto pick = [&](int choices) {
      return static_cast<int>(std::exchange(seed, seed / choices) % choices);
    };
    const std::uint32_t layout = seed;
    RandomLevel drawn{dungeon(layout, {9, 3, 3, 3 + pick(3), 30 * pick(2), pick(2) == 0, pick(3)})};
    if (pick(3) == 1) drawn.level.set_goal(Goal::keys_and_exit);
    return drawn;
  });
}

}  // namespace
}  // namespace leewave::support
