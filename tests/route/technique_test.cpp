// Each reduction, bound and survey by itself, against exhaustive search.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "route/expect_route.hpp"
#include "route/rounding.hpp"
#include "route/techniques.hpp"
#include "support/key_levels.hpp"
#include "support/level_oracle.hpp"
#include "support/random_level.hpp"

namespace leewave::detail {
namespace {

struct Trial {
  std::string name;
  Techniques techniques;
};

std::vector<Trial> trials() {
  Techniques plain{.nodes_for_only_plan = std::numeric_limits<std::int32_t>::max()};
  for (Technique* technique :
       {&plain.drop_doors_behind_their_keys, &plain.fold_branches, &plain.drop_keys_on_the_way,
        &plain.contract_chains, &plain.merge_spare_keys, &plain.agents_take_turns,
        &plain.lone_agent_first, &plain.drop_outdone_states, &plain.crossing_bound,
        &plain.spanning_bound, &plain.penalties, &plain.pattern_bound}) {
    technique->is_on = false;
  }
  std::vector<Trial> trials{{"none", plain}, {"all", {}}};
  const auto alone = [&](const char* name, Technique Techniques::* technique) -> Techniques& {
    trials.push_back({name, plain});
    (trials.back().techniques.*technique).is_on = true;
    return trials.back().techniques;
  };
  alone("drop doors", &Techniques::drop_doors_behind_their_keys);
  alone("fold branches", &Techniques::fold_branches);
  alone("drop keys", &Techniques::drop_keys_on_the_way);
  alone("contract chains", &Techniques::contract_chains);
  alone("spare keys", &Techniques::merge_spare_keys);
  alone("agents take turns", &Techniques::agents_take_turns);
  alone("lone agent", &Techniques::lone_agent_first);
  alone("spanning bound", &Techniques::spanning_bound);
  trials.push_back({"only plan", plain});
  trials.back().techniques.nodes_for_only_plan = 0;
  trials.push_back({"all, with the only plan", {.nodes_for_only_plan = 0}});
  // With no quick search and short turns, small levels are treated as hard ones are. Without
  // the searches for good plans, a bound that is too high cannot hide behind a lucky plan.
  const auto thorough = [](Techniques& techniques) {
    techniques.quick_work = 0;
    techniques.first_turn = 500;
    techniques.improve_plans.is_on = false;
  };
  thorough(alone("outdone states", &Techniques::drop_outdone_states));
  thorough(alone("pattern bound", &Techniques::pattern_bound));
  thorough(alone("crossing bound", &Techniques::crossing_bound));
  Techniques& penalties = alone("penalties", &Techniques::penalties);
  penalties.spanning_bound.is_on = true;
  thorough(penalties);
  trials.push_back({"all, with no plan to start from", {}});
  thorough(trials.back().techniques);
  trials.push_back({"all, with no quick search", {.quick_work = 0, .first_turn = 500}});
  return trials;
}

void expect_all_find(const support::RandomLevel& drawn, std::optional<double> cost) {
  SCOPED_TRACE(to_string(drawn));
  const SolveOptions options{.movement = drawn.movement};
  static const std::vector<Trial> all_trials = trials();
  for (const Survey survey : {Survey::corridors, Survey::rooms, Survey::waves}) {
    for (const Trial& trial : all_trials) {
      if (survey == Survey::waves && trial.name != "all" && trial.name != "none") continue;
      SCOPED_TRACE(trial.name + ", survey " + std::to_string(static_cast<int>(survey)));
      Techniques techniques = trial.techniques;
      techniques.survey = survey;
      support::expect_best(drawn.level, solve_with(drawn.level, options, techniques), cost,
                           options);
      if (testing::Test::HasFailure()) return;
    }
  }
  SCOPED_TRACE("key sets");
  support::expect_best(drawn.level, solve_with(drawn.level, options, {.locks_for_key_sets = -1000}),
                       cost, options);
}

/// Returns true if the level is solvable.
bool expect_all_agree(const support::RandomLevel& drawn) {
  const auto cost = support::LevelOracle{drawn.level, {drawn.movement}}.cost();
  expect_all_find(drawn, cost);
  return cost.has_value();
}

/// Returns true if the level has a route, and one that is cheap enough for an exact cost.
bool expect_all_are_exact(const support::RandomLevel& drawn) {
  const auto cost = support::LevelOracle{drawn.level, {drawn.movement}}.cost();
  if (cost >= kMostExact) return false;
  expect_all_find(drawn, cost);
  return cost.has_value();
}

/// Changes the rules of a level at random, with each kind of rule.
support::RandomLevel with_other_rules(std::string text, std::uint32_t seed) {
  std::mt19937 random{seed};
  const auto strew = [&](char symbol, std::uint32_t count) {
    for (; count > 0; --count) {
      const std::size_t at = text.find('.', random() % text.size());
      if (at != std::string::npos) text[at] = symbol;
    }
  };
  Legend legend;
  legend.set("~", Meaning::costing(random() % 2 == 0 ? 4 : 0.25));
  legend.set("*", Meaning::key("coin")).set("2", Meaning::lock("a", 2));
  strew('$', random() % 2 == 0 ? 0 : 1 + (random() % 2));
  strew('~', random() % 3 == 0 ? 8 : 0);
  strew('*', random() % 3);
  legend.set(">", Meaning::one_way(Direction::right)).set("0", Meaning::portal("stairs"));
  strew('>', random() % 4 == 0 ? 2 : 0);
  strew('0', random() % 5 == 0 ? 2 : 0);
  if (random() % 3 == 0) {
    strew('a', 1);
    strew("2AB"[random() % 3], 1);
  }
  LevelOptions options;
  if (random() % 5 == 0) options.consumable = {"a"};
  if (text.find('$') != std::string::npos && random() % 2 == 0) options.goal = Goal::keys_and_exit;
  Movement movement;
  if (random() % 5 == 0)
    movement = {.moves = Moves::eight, .corners = static_cast<Corners>(random() % 3)};
  return {Level::parse(text, legend, options), movement};
}

/// Makes a few of a level's floor cells, or most of them, very dear.
support::RandomLevel with_huge_costs(std::string text, Legend legend, std::uint32_t seed) {
  std::mt19937 random{seed};
  const std::uint32_t rarity = seed % 2 == 0 ? 12 : 1;
  const double cost = std::ceil(support::huge_cost(random()) / (rarity == 1 ? 64 : 1));
  legend.set("~", Meaning::costing(cost)).set("%", Meaning::costing(cost + 1));
  for (char& symbol : text) {
    if (symbol == '.' && random() % rarity == 0) symbol = "~%"[random() % 2];
  }
  return {Level::parse(text, std::move(legend))};
}

TEST(Techniques, AgreeWithExhaustiveSearchUnderEveryRule) {
  std::uint32_t solvable = 0;
  for (std::uint32_t seed = 0; seed < support::seeds(1000) && !HasFailure(); ++seed) {
    solvable += expect_all_agree(support::random_level(seed)) ? 1 : 0;
  }
  EXPECT_GT(solvable, 250U);
}

TEST(Techniques, AgreeWithExhaustiveSearchAmongThinWalls) {
  std::uint32_t solvable = 0;
  for (std::uint32_t seed = 0; seed < support::seeds(1000) && !HasFailure(); ++seed) {
    solvable += expect_all_agree(support::random_level(seed, {.thin_walls = 12})) ? 1 : 0;
  }
  EXPECT_GT(solvable, 150U);
}

TEST(Techniques, AgreeWithExhaustiveSearchWhereMeaningsCombine) {
  std::uint32_t solvable = 0;
  for (std::uint32_t seed = 0; seed < support::seeds(1000) && !HasFailure(); ++seed) {
    solvable +=
        expect_all_agree(support::random_level(seed, {.thin_walls = 4, .combines = true})) ? 1 : 0;
  }
  EXPECT_GT(solvable, 200U);
}

TEST(Techniques, LetNoDiagonalOutOfADoorSqueezePastAnother) {
  const Level level = Level::parse("kKK\n@#k", {}, {.consumable = {"k"}});
  EXPECT_FALSE(expect_all_agree({level, {Moves::eight, Diagonal::one, Corners::squeeze}}));
}

TEST(StateSearch, FindsTheBestRouteWithNoTechnique) {
  for (std::uint32_t seed = 0; seed < support::seeds(600) && !HasFailure(); ++seed) {
    const auto drawn = support::random_level(seed, {.thin_walls = 4, .combines = seed % 2 == 0});
    SCOPED_TRACE(to_string(drawn));
    const SolveOptions options{.movement = drawn.movement};
    support::expect_best(drawn.level,
                         solve_with(drawn.level, options, {.network = {.is_on = false}}),
                         support::LevelOracle{drawn.level, {drawn.movement}}.cost(), options);
  }
}

TEST(StateSearch, FindsTheBestRouteAmongMechanisms) {
  std::uint32_t solvable = 0;
  for (std::uint32_t seed = 0; seed < support::seeds(3000) && !HasFailure(); ++seed) {
    const int agents = seed % 4 == 0 ? 3 : 1;
    const auto drawn = support::random_level(seed, {.rows = 5,
                                                    .cols = 6,
                                                    .agents = agents,
                                                    .keys = 3,
                                                    .doors = 3,
                                                    .one_way_cells = 2,
                                                    .thin_walls = seed % 5 == 0 ? 6 : 0,
                                                    .combines = seed % 3 == 0,
                                                    .mechanisms = 1 + static_cast<int>(seed % 7)});
    SCOPED_TRACE("seed " + std::to_string(seed) + to_string(drawn));
    const SolveOptions options{.movement = drawn.movement};
    const std::optional<double> cost = support::LevelOracle{drawn.level, {drawn.movement}}.cost();
    ASSERT_NO_THROW(support::expect_best(drawn.level, solve(drawn.level, options), cost, options));
    solvable += cost ? 1 : 0;
  }
  EXPECT_GT(solvable, 600U);
}

TEST(Techniques, AgreeWithExhaustiveSearchForWholeCostsOfEveryMagnitude) {
  std::uint32_t exact = 0;
  for (std::uint32_t seed = 0; seed < support::seeds(600) && !HasFailure(); ++seed) {
    const support::LevelMix mix{.eight_moves = false, .huge_costs = true};
    exact += expect_all_are_exact(support::random_level(seed, mix)) ? 1 : 0;
  }
  EXPECT_GT(exact, 100U);
}

TEST(Techniques, AgreeWithExhaustiveSearchInMazesAndHallsWithHugeCosts) {
  std::uint32_t exact = 0;
  for (std::uint32_t seed = 0; seed < support::seeds(60) && !HasFailure(); ++seed) {
    const int loops = static_cast<int>(seed % 3);
    const std::string maze = support::vault(seed, {.side = 13, .keys = 6, .loops = loops});
    const std::string hall = support::hall(seed, 5, 6, loops == 0 ? 2 : 1);
    exact += expect_all_are_exact(with_huge_costs(maze, {}, seed)) ? 1 : 0;
    exact += expect_all_are_exact(with_huge_costs(hall, support::hall_legend(), seed)) ? 1 : 0;
  }
  EXPECT_GT(exact, 80U);
}

TEST(Techniques, AgreeWithExhaustiveSearchOnMazesWithAndWithoutLoops) {
  for (std::uint32_t seed = 0; seed < support::seeds(120) && !HasFailure(); ++seed) {
    const int loops = seed % 2 == 0 ? 0 : 1 + static_cast<int>(seed % 5);
    const std::string text =
        support::vault(seed, {.side = 13, .keys = 6, .loops = loops, .chained = seed % 3 == 0});
    EXPECT_TRUE(expect_all_agree({Level::parse(text)}));
    expect_all_agree(with_other_rules(text, seed));
  }
}

TEST(Techniques, AgreeWithExhaustiveSearchForAgentsInMazesOfTheirOwn) {
  for (std::uint32_t seed = 0; seed < support::seeds(25) && !HasFailure(); ++seed) {
    std::string text = support::vault(
        seed, {.side = 13, .keys = 5, .agents = 4, .loops = static_cast<int>(seed % 3)});
    // Four agents have too many states, so two pairs of mazes are joined, with an agent for each.
    text[text.find("@#@") + 1] = '.';
    text[text.rfind("@#@") + 1] = '.';
    text[text.find('@')] = text[text.rfind('@')] = '.';
    EXPECT_TRUE(expect_all_agree({Level::parse(text)}));
    expect_all_agree(with_other_rules(text, seed));
  }
}

// Here the search with every technique off stands in for the oracle, as it reaches further.
TEST(Techniques, AgreeWithEachOtherOnLargerMazes) {
  for (std::uint32_t seed = 0; seed < support::seeds(24) && !HasFailure(); ++seed) {
    const support::VaultPlan plan{.side = 21,
                                  .keys = 7,
                                  .agents = seed % 4 == 0 ? 4 : 1,
                                  .loops = seed % 3 == 0 ? 5 : 0,
                                  .chained = seed % 5 < 2};
    const support::RandomLevel drawn = with_other_rules(support::vault(seed, plan), seed);
    const Route slow =
        solve_with(drawn.level, {.movement = drawn.movement}, trials()[0].techniques);
    expect_all_find(drawn, slow ? std::optional{slow.cost} : std::nullopt);
  }
}

TEST(Techniques, AgreeWithExhaustiveSearchOnOpenGround) {
  for (std::uint32_t seed = 0; seed < support::seeds(6) && !HasFailure(); ++seed) {
    EXPECT_TRUE(expect_all_agree({Level::parse(support::cluttered_puzzle(seed, 9, 6, 30))}));
    EXPECT_TRUE(
        expect_all_agree({Level::parse(support::hall(seed, 7, 9), support::hall_legend())}));
    EXPECT_TRUE(
        expect_all_agree({Level::parse(support::hall(seed, 5, 6, 2), support::hall_legend())}));
  }
}

}  // namespace
}  // namespace leewave::detail
