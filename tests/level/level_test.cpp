#include "leewave/level.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "leewave/searcher.hpp"
#include "support/random_level.hpp"

namespace leewave {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

auto refuses(const std::string& words) { return ThrowsMessage<Error>(HasSubstr(words)); }
auto parsing(const std::string& text, const LevelOptions& options = {}) {
  return [=] { Level::parse(text, {}, options); };
}

TEST(LevelText, ListsWhatStandsWhere) {
  const Level level = Level::parse("@.b.$\n#A#.@\nb.a.B");
  EXPECT_EQ(level.shape(), (Shape{3, 5}));
  EXPECT_THAT(level.starts(), ElementsAre(Cell{0, 0}, Cell{1, 4}));
  EXPECT_THAT(level.exits(), ElementsAre(Cell{0, 4}));
  ASSERT_EQ(level.key_names().size(), 2);
  EXPECT_EQ(level.key_names()[1].text, "b");
  EXPECT_EQ(level.key_names()[1].copies, 2);
  EXPECT_EQ(level.keys()[level.item_at({2, 2})].name, 0);
  EXPECT_EQ(level.doors()[level.item_at({2, 4})].name, 1);
  EXPECT_EQ(level.item_at({0, 1}), -1);
  EXPECT_EQ(level.describe({1, 1}), "lock A at 1,1");
}

TEST(LevelText, ReadsTheSameHoweverItIsSaved) {
  for (const char* text :
       {"@.a\n#.A\n..$", "@.a\r\n#.A\r\n..$\r\n", "@.a\r#.A\r..$\r", "@.a\r#.A\r..$\n",
        "\xEF\xBB\xBF@.a\n#.A\n..$\n", "\n \n@.a\n#.A\n..$\n\n\t\n", "@.a  \n#.A\t\n..$ ",
        "    @.a\n    #.A\n    ..$\n  ", "\t@.a\n\t#.A\n\t..$", "@.a\r\r\n#.A\r\r\n..$\r\r\n",
        "@.a\n\n#.A\n\n..$\n\n"}) {
    EXPECT_THAT(Level::parse(text).rows(), ElementsAre("@.a", "#.A", "..$")) << text;
  }
}

TEST(LevelText, KeepsSpacesThatHaveAMeaning) {
  const Level level = Level::parse(" @ \n   \n $#\n", Legend{}.set(" ", Meaning::floor()));
  EXPECT_THAT(level.rows(), ElementsAre(" @ ", "   ", " $#"));
}

TEST(LevelText, TakesAnyCharacterAsASymbol) {
  Legend legend;
  legend.set("█", Meaning::wall()).set("🔑", Meaning::key("gold")).set("é", Meaning::floor());
  const Level level = Level::parse("@é🔑\n█.█", legend);
  EXPECT_EQ(level.shape(), (Shape{2, 3}));
  EXPECT_EQ(level.meaning({0, 2}), Meaning::key("gold"));
  EXPECT_EQ(level.symbol({1, 2}), "█");
}

TEST(LevelText, LetsALegendOverrideFloorAndWall) {
  const Level level =
      Level::parse(".#a", Legend{}.set(".", Meaning::wall()).set("#", Meaning::start()));
  EXPECT_THAT(level.kinds(), ElementsAre(Kind::wall, Kind::start, Kind::key));
}

TEST(LevelText, NamesTheLineAndColumnOfAFault) {
  try {
    Level::parse("\n  @█.\n  .█%", Legend{}.set("█", Meaning::wall()));
    FAIL();
  } catch (const TextError& error) {
    EXPECT_THAT(error.in_file("maze.txt"), HasSubstr("maze.txt:3:5: unknown symbol '%'"));
    EXPECT_THAT(error.what(), HasSubstr("line 3, column 5: unknown"));
  }
}

TEST(LevelText, NamesTheCauseOfEachFault) {
  EXPECT_THAT(parsing(" \n\n"), refuses("empty"));
  EXPECT_THAT(parsing("@..\n...\n.$"), refuses("row 2 has a length of 2, but row 0 has 3"));
  EXPECT_THAT(parsing("Crypt\n@..\n..$"), refuses("if it is a title"));
  EXPECT_THAT(parsing("@.a…\n.....$"), refuses("ellipsis"));
  EXPECT_THAT(parsing("@.\n.$\n\n@.\n.$"), refuses("line 3, column 1: a blank line"));
  EXPECT_THAT(parsing("@\xFF$"), refuses("byte 0xFF is not UTF-8"));
  EXPECT_THAT(parsing("@\x1B$"), refuses("unknown symbol U+001B"));
  EXPECT_THAT(parsing(std::string(kMaxSide + 1, '.')), refuses("too large"));
  const std::vector<std::string> rows{"@.", "%$"};
  EXPECT_THAT([&] { Level::from_rows(rows); }, refuses("cell 1,0: unknown symbol '%'"));
}

TEST(LevelMeanings, RefuseWhatMakesNoSense) {
  EXPECT_THAT([] { Meaning::key(""); }, refuses("empty name"));
  EXPECT_THAT([] { Meaning::lock("k", 0); }, refuses("count of 0"));
  EXPECT_THAT([] { Meaning::costing(0); }, refuses("above 0"));
  EXPECT_THAT([] { Meaning::one_way(Direction::up_left); }, refuses("must point"));
  EXPECT_THAT([] { Legend{}.set("ab", Meaning::wall()); }, refuses("not one character"));
  EXPECT_THAT([] { Legend{}.set("x", {Kind::wall, "name"}); }, refuses("does not apply"));
  EXPECT_EQ(Meaning::costing(std::numeric_limits<double>::infinity()), Meaning::wall());
}

TEST(LevelObjects, ReplaceWhatIsBeneathAndMakeOneDoor) {
  const Level level = Level::parse("@ab$\n.KK.", {},
                                   {.objects = {{{0, 1}, {1, 2}, Meaning::lock("k"), "Cave/Gate#3"},
                                                {{1, 0}, {1, 1}, Meaning::key("k")}}});
  ASSERT_EQ(level.keys().size(), 1);
  ASSERT_EQ(level.doors().size(), 3);
  EXPECT_THAT(level.doors()[0].cells, ElementsAre(Cell{0, 1}, Cell{0, 2}));
  EXPECT_EQ(level.describe({0, 1}), "lock k at 0,1 (Cave/Gate#3)");
}

TEST(LevelObjects, MustFit) {
  const auto placing = [](Object object) { return parsing("@.\n.$", {.objects = {object}}); };
  EXPECT_THAT(placing({{2, 0}, {1, 1}, Meaning::wall()}), refuses("object 0 at 2,0"));
  EXPECT_THAT(placing({{1, 0}, {2, 1}, Meaning::wall()}), refuses("runs off the grid"));
  EXPECT_THAT(placing({{0, 0}, {0, 1}, Meaning::wall()}), refuses("at least one row"));
  EXPECT_THAT(placing({{0, 0}, {1, 2}, Meaning::key("k")}), refuses("exactly one cell"));
}

TEST(LevelRules, RefuseAMisspeltConsumableButNotAnUnusedOne) {
  const std::vector<Object> gate{{{0, 1}, {1, 1}, Meaning::lock("small")}};
  EXPECT_THAT(parsing("@kK$", {.consumable = {"K"}}), refuses("did you mean 'k'"));
  EXPECT_THAT(parsing("@.$", {gate, {"smal"}}), refuses("did you mean 'small'"));
  EXPECT_NO_THROW(parsing("@.$", {gate, {"bomb"}})());
  EXPECT_NO_THROW(parsing("@aA$", {.consumable = {"k"}})());
}

TEST(LevelRules, SortNamesThatShareALongPrefix) {
  Legend legend;
  legend.set("1", Meaning::key("dungeon_key_b")).set("2", Meaning::key("dungeon_key_a"));
  const Level level = Level::parse("121", legend);
  ASSERT_EQ(level.key_names().size(), 2);
  EXPECT_EQ(level.key_names()[0].text, "dungeon_key_a");
}

TEST(LevelRules, NeedAStartAndSomethingToReach) {
  EXPECT_EQ(Level::parse("@a").goal(), Goal::keys);
  EXPECT_EQ(Level::parse("@a$").goal(), Goal::exit);
  EXPECT_THAT([] { Level::parse(".$").require_playable(); }, refuses("no start"));
  EXPECT_THAT([] { Level::parse("@.").require_playable(); }, refuses("nothing to reach"));
  EXPECT_THAT([] { Level::parse("@$").require_playable(Goal::keys); }, refuses("no key"));
  EXPECT_THAT([] { Level::parse("@a").require_playable(Goal::keys_and_exit); }, refuses("no exit"));
}

TEST(LevelTerrain, HasCostsArrowsAndPortals) {
  Legend legend;
  legend.set("~", Meaning::costing(2.5)).set(">", Meaning::one_way(Direction::right));
  const Level level = Level::parse("@~>0#0A$", legend.set("0", Meaning::portal("stairs")));
  EXPECT_EQ(distance(level.grid(), {0, 0}, {0, 5}), 5.5);
  EXPECT_FALSE(shortest_path(level.grid(), {0, 5}, {0, 0}));
  EXPECT_FALSE(shortest_path(level.grid(), {0, 0}, {0, 7}));
  EXPECT_EQ(distance(level.grid({}, Locks::open), {0, 0}, {0, 7}), 7.5);
}

TEST(LevelTerrain, KeepsWholeCostsWhole) {
  Legend legend;
  legend.set("3", Meaning::costing(3)).set("!", Meaning::costing(1000));
  legend.set("~", Meaning::costing(0.5));
  EXPECT_EQ(Level::parse(".3", legend).grid().cost({0, 1}), 3);
  EXPECT_EQ(Level::parse(".!", legend).grid().cost({0, 1}), 1000);
  const Level covered =
      Level::parse("3~", legend, {.objects = {{{0, 1}, {1, 1}, Meaning::floor()}}});
  EXPECT_TRUE(covered.grid().has_integer_distances());
}

TEST(LevelTerrain, NeverLetsAPathSqueezePastALock) {
  const Movement squeeze{.moves = Moves::eight, .corners = Corners::squeeze};
  EXPECT_THAT([&] { Level::parse("@A\n#$").grid(squeeze); }, refuses("lock at 0,1"));
  EXPECT_NO_THROW(Level::parse("@#\n#$").grid(squeeze));
}

TEST(LevelFromIndices, GivesEachMeaningASymbol) {
  const std::vector<Meaning> table{Meaning::wall(), Meaning::key("a"), Meaning::costing(3),
                                   Meaning::key("gold"), Meaning::wall()};
  const Level level = Level::from_indices({1, 5}, std::vector<std::uint8_t>{4, 3, 2, 1, 0}, table);
  EXPECT_THAT(level.rows(), ElementsAre("#~3a#"));
  EXPECT_EQ(level.meaning({0, 1}), Meaning::key("gold"));
  const auto with = [&](const std::vector<std::uint8_t>& cells) {
    return [=] { Level::from_indices({1, 2}, cells, table); };
  };
  EXPECT_THAT(with({0, 5}), refuses("index at 0,1 is 5"));
  EXPECT_THAT(with({0}), refuses("1 indices for 2 cells"));
}

Level with_distinct_costs(Shape shape) {
  std::vector<std::uint32_t> cells(shape.size());
  std::iota(cells.begin(), cells.end(), 0);
  std::vector<Meaning> table;
  table.reserve(cells.size());
  for (const std::uint32_t cell : cells) table.push_back(Meaning::costing(cell + 0.5));
  return Level::from_indices(shape, std::move(cells), table);
}

TEST(LevelFromIndices, TakesACostForEveryCell) {
  const Level small = with_distinct_costs({30, 30});
  EXPECT_EQ(Level::from_rows(small.rows(), small.legend()).cost({29, 29}), 899.5);
  const Level large = with_distinct_costs({1000, 1000});
  EXPECT_EQ(large.meaning({1, 2}), Meaning::costing(1002.5));
  EXPECT_EQ(large.grid().cost({1, 2}), 1002.5);
  EXPECT_EQ(Level::from_rows(large.rows(), large.legend(), large.options()).cost({1, 2}), 1002.5);
}

TEST(LevelRoundTrip, KeepsEveryMeaning) {
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    const Level level = support::random_level(seed).level;
    Legend legend;
    for (const auto& [symbol, meaning] : level.legend().changes()) legend.set(symbol, meaning);
    const Level again = Level::from_rows(level.rows(), legend, level.options());
    ASSERT_EQ(again.goal(), level.goal());
    for (std::size_t at = 0; at < level.shape().size(); ++at) {
      ASSERT_EQ(again.meaning(level.shape().cell(at)), level.meaning(level.shape().cell(at)));
    }
  }
}

TEST(LevelLimits, RefuseMillionsOfItemsAndObjectsThatAreLaidOverAndOver) {
  for (const Meaning& meaning :
       {Meaning::key("a"), Meaning::lock("a"), Meaning::start(), Meaning::portal("a")}) {
    const auto make = [&] {
      const Shape shape{2048, 2049};
      return Level::from_indices(shape, std::vector<std::uint8_t>(shape.size()), {&meaning, 1});
    };
    EXPECT_THAT(make, ::testing::ThrowsMessage<Error>(::testing::HasSubstr("more than 4194304")));
  }
  const std::vector<std::string> rows(1024, std::string(1024, '.'));
  const std::vector<Object> objects(1025, {{0, 0}, {1024, 1024}, Meaning::wall()});
  EXPECT_THAT([&] { Level::from_rows(rows, {}, {objects}); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr("the objects cover")));
}

}  // namespace
}  // namespace leewave
