// Each search by itself, and which one is chosen.
#include "search/engine.hpp"
#include "search/trials.hpp"

namespace leewave::trials {
namespace {

using detail::Engine;
using detail::Method;
using support::GridModel;
using support::MapDice;

class EachMethod : public testing::TestWithParam<Method> {};

/// Plain maps half of the time, since most searches take no others.
void vary(GridModel& model, MapDice& dice) {
  if (dice.percent(30)) {
    support::add_random_rules(model, dice);
  } else if (dice.percent(40)) {
    model.movement.moves = Moves::eight;
  } else if (dice.percent(25)) {
    for (std::size_t i = 0; i < model.shape.size(); ++i) model.costs.push_back(1 + dice.below(9));
  }
  if (dice.percent(50)) support::add_links(model, dice.pick(std::array{1, 3, 10, 10, 80}), dice);
}

TEST_P(EachMethod, AgreesWithTheOracleWhereverItCanAnswer) {
  int answers = 0;
  on_random_maps(300, false, [&](GridModel model, MapDice& dice) {
    vary(model, dice);
    const Grid grid = model.build();
    Engine engine{grid.terrain()};
    engine.prefer({.only = GetParam()});
    const auto count = [&] { answers += engine.last_method() == GetParam() ? 1 : 0; };
    const Cell start = some_open_cells(model, 1, dice)[0];

    std::vector<double> found(model.shape.size());
    for (const bool to_sources : {true, false}) {
      engine.field({&start, 1}, found, {.to_sources = to_sources});
      count();
      const std::vector<double> expected = model.field({&start, 1}, {}, to_sources);
      ASSERT_TRUE(matches<double>(found, expected, model.is_whole()));
    }
    Path path;
    for (const Cell goal : some_open_cells(model, 12, dice)) {
      engine.path(start, {&goal, 1}, path, {});
      if (goal != start) count();
      const double expected = found[model.shape.index(goal)];
      ASSERT_TRUE(agrees(path.cost, expected, model.is_whole())) << to_string(goal);
      if (expected == kInfinity) continue;
      ASSERT_TRUE(agrees(model.replay(path.cells).value_or(-1), expected, model.is_whole()));
      ASSERT_EQ(std::pair(path.cells.front(), path.cells.back()), std::pair(start, goal));
    }
  });
  EXPECT_GT(answers, 20);
}

INSTANTIATE_TEST_SUITE_P(Search, EachMethod, testing::ValuesIn(detail::kAllMethods),
                         [](const auto& test) { return std::string{to_string(test.param)}; });

/// The searches that find a field and a long path on a map of this kind, and with ten links.
std::string chosen_for(std::string_view kind, Moves moves, bool with_links) {
  MapDice dice{3};
  GridModel model = support::make_map(kind, {201, 201}, dice);
  model.movement.moves = moves;
  const std::vector<Cell> open = model.open_cells();
  for (int i = 0; i < 10 && with_links; ++i) {
    model.links.push_back({dice.pick(open), dice.pick(open), 60});
  }
  const Grid grid = model.build();
  Engine engine{grid.terrain()};
  std::vector<double> field(model.shape.size());
  engine.field({&open[open.size() / 9], 1}, field, {});
  const std::string for_field{to_string(engine.last_method())};
  engine.distance(open[open.size() / 9], open[open.size() * 8 / 9]);
  return for_field + ", " + std::string{to_string(engine.last_method())};
}

TEST(Choice, SuitsTheKindOfMapWithOrWithoutAFewLinks) {
  for (const bool with_links : {false, true}) {
    SCOPED_TRACE(with_links);
    EXPECT_EQ(chosen_for("empty", Moves::four, with_links), "wave, direct");
    EXPECT_EQ(chosen_for("maze", Moves::four, with_links), "corridors, corridors");
    EXPECT_EQ(chosen_for("large-rooms", Moves::eight, with_links), "integer_sweep, jumps");
  }
  EXPECT_EQ(chosen_for("clutter", Moves::four, false), "lockstep, direct");
}

}  // namespace
}  // namespace leewave::trials
