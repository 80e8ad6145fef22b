#include <nlohmann/json.hpp>
#include <sstream>

#include "reading.hpp"
#include "support/random_level.hpp"

namespace leewave::io {
namespace {

using nlohmann::json;

TEST(JsonLevel, WhatIsWrittenReadsBackAsTheSameLevel) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    const Level level = support::random_level(seed, {.thin_walls = seed % 3 == 0 ? 20 : 0}).level;
    const Level again =
        level_from_json(to_json(level, seed % 2 == 0 ? Layout::rows : Layout::one_line));
    ASSERT_EQ(again.rows(), level.rows()) << seed;
    ASSERT_TRUE(std::ranges::is_permutation(again.legend().changes(), level.legend().changes()))
        << seed;
    ASSERT_EQ(again.options(), level.options()) << seed;
    ASSERT_TRUE(again == level) << seed;
  }
}

TEST(JsonLevel, ATypoIsAnErrorThatNamesItsPlace) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("consumeable": [])", R"(unknown field "consumeable")"},
      {R"("goal": "exits")", "goal: "},
      {R"("legend": {"~": "water"})", R"(legend."~": expected "floor")"},
      {R"("legend": {"~": {"lock": "a", "cuont": 2}})", R"(unknown field "cuont")"},
      {R"("legend": {"~": {"lock": "a", "count": 1.5}})", "count: expected a whole number"},
      {R"("legend": {"~": {"key": "a", "lock": "b"}})", "cannot be both key a and lock b"},
      {R"("legend": {"~": {"key": "a", "count": 2}})", R"(only a lock has "count")"},
      {R"("legend": {"~": {"exit": false}})", "exit: expected true"},
      {R"("legend": {"~": {"walls": "up"}})", "walls: expected a list of sides"},
      {R"("legend": {"~": {"walls": ["top"]}})", R"(walls[0]: expected "up", "down")"},
      {R"("legend": {"~": {"ignore": true, "walls": ["up"]}})", "give the walls alone"},
      {R"("moves": "8")", "moves: expected 4 or 8"},
      {R"("moves": 8, "corners": "round")", "corners is 'round'"},
      {R"("corners": "cut")", "corners has no effect with 4 moves"},
      {R"("legend": {"~": {"cost": 0}})", R"(legend."~": )"},
      {R"("legend": {"~~": "wall"})", "legend: "},
      {R"("legend": {"~": "wall", "~": "floor"})", R"("~" is given twice)"},
      {R"("objects": [{"at": [0], "is": "wall"}])", "objects[0].at: expected [row, col]"},
      {R"("objects": [{"at": [0, 0]}])", R"(objects[0]: the field "is" is missing)"},
      {R"("goal": )", "map:1:26: this is not valid JSON"},
      {R"("goal": )" + std::string(5000, '['), "nest deeper"},
  };
  for (const auto& [field, message] : cases) {
    EXPECT_TRUE(says(error_in(R"({"grid": ["@a"], )" + field + "}"), message));
  }
}

TEST(JsonLevel, ThinWallsGoWithEveryMeaning) {
  for (const std::string fields :
       {"", R"("wall": true, )", R"("start": true, )", R"("exit": true, )", R"("key": "red", )",
        R"("lock": "red", "count": 2, )", R"("one_way": "up", )", R"("portal": "p", )",
        R"("cost": 2, )"}) {
    const std::string text = '{' + fields + R"("walls": ["up", "left"]})";
    const Level level = level_from_json(R"({"grid": [".~"], "legend": {"~": )" + text + "}}");
    EXPECT_EQ(to_json(level.meaning({0, 1})), text);
    EXPECT_EQ(level.thin_walls({0, 0}), side(Direction::right));
  }
}

TEST(JsonLevel, WhatIsIgnoredIsFloorAsASymbolAndNothingAsAnObject) {
  EXPECT_EQ(rows_in(R"({"grid": ["@~#A$"], "legend": {"~": "ignore"}, "objects": [
                        {"at": [0, 0], "size": [1, 5], "is": "ignore"},
                        {"at": [0, 2], "is": {"walls": []}}]})"),
            Rows{"@.#A$"});
  EXPECT_EQ(rows_in("1,7,0", with_legend(R"("7": "ignore")")), Rows{"..#"});
  EXPECT_EQ(rows_in("@~$", with_legend(R"("~": "ignore")")), Rows{"@.$"});
}

TEST(JsonLevel, AStoredLevelWithAKeyOnADoorOpensWholeButIsNotJudged) {
  const std::string stored =
      R"({"grid": ["@A$"],"objects": [{"at": [0, 1], "is": {"key": "a"}, "label": "Brass"}]})"
      "\n";
  const Level level = level_from_json(stored);
  EXPECT_EQ(to_json(level, Layout::one_line), stored);
  EXPECT_TRUE(says(error_from([&] { check(level); }),
                   "the key a at 0,1 (Brass) would erase the lock A at 0,1"));
}

TEST(JsonLevel, ALegendFileIsCheckedAsStrictly) {
  EXPECT_TRUE(says(error_from([] { legend_from_json(R"({"~": "wall"})"); }),
                   R"({"legend": {"~": "wall"}})"));
  EXPECT_TRUE(
      says(error_from([] { with_legend(R"("layr:Water": "wall")"); }), "\"layr:Water\" is not"));
}

TEST(JsonLevel, LevelsWithKnownAnswersAreSolvedFromTheirText) {
  const auto folder = support::data_path("levels");
  if (!folder) GTEST_SKIP() << support::kNoData;
  int solved = 0;
  for (const char* name : {"puzzles.jsonl", "rules.jsonl"}) {
    std::istringstream lines{read_file(*folder / name)};
    for (std::string line; std::getline(lines, line); ++solved) {
      const json record = json::parse(line);
      const json route = json::parse(to_json(solve(parse(record["level"].dump()).level)));
      EXPECT_EQ(route["cost"], record["cost"]) << record["name"];
    }
  }
  EXPECT_GT(solved, 0);
}

TEST(JsonResults, ARouteHasItsFields) {
  const json route = json::parse(to_json(solve(Level::parse("@aA"))));
  EXPECT_EQ(route["status"], "optimal");
  EXPECT_TRUE(route["cost"].is_number_integer());
  EXPECT_EQ(route["lower_bound"], 1);
  EXPECT_EQ(route["steps"].dump(), "[[0,0,1]]");
  EXPECT_EQ(route["keys"].dump(), R"(["a"])");
  EXPECT_TRUE(json::parse(to_json(solve(Level::parse("@Aa"))))["cost"].is_null());
}

TEST(JsonResults, ASoftlockFromAReportReplays) {
  const Level level = load(source_file("examples/dungeon.json")).level;
  const std::string report = to_json(check(level));
  EXPECT_EQ(json::parse(report)["solvable"], true);
  EXPECT_EQ(json::parse(report)["complete"], true);
  EXPECT_EQ(replay_text(level, report).status, ReplayStatus::unfinished);
  EXPECT_EQ(replay_text(level, to_json(solve(level))).status, ReplayStatus::won);
}

TEST(JsonResults, AFieldHasNullWhereItDoesNotReach) {
  std::ostringstream out;
  write_json(out, find_field(parse("@.#."), {.flow = true}));
  const json field = json::parse(out.str());
  EXPECT_EQ(field["field"].dump(), "[[0,1,null,null]]");
  EXPECT_EQ(field["directions"].dump(), R"([[null,"left",null,null]])");
}

TEST(JsonResults, NamesStayStrings) {
  const Level level = Level::parse("@k", Legend{}.set("k", Meaning::key("\"\n\\")));
  EXPECT_EQ(json::parse(to_json(solve(level)))["keys"][0], "\"\n\\");
}

}  // namespace
}  // namespace leewave::io
