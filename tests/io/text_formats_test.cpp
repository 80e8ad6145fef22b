#include <cmath>
#include <random>

#include "reading.hpp"

namespace leewave::io {
namespace {

TEST(TextLevel, ReadsTheSameHoweverItWasSaved) {
  for (const char* text : {"@.a\n#A$\n", "\xEF\xBB\xBF@.a\r\n#A$", "\n\n  @.a  \n  #A$\n\n",
                           "@,.,a\n#,A,$\n", "@;.;a;\n#;A;$;\n", "@ . a\n# A $\n",
                           "\"@\",\".\",\"a\"\n\"#\",\"A\",\"$\"", "```text\n@.a\n#A$\n```\n"}) {
    EXPECT_EQ(rows_in(text), (Rows{"@.a", "#A$"})) << text;
  }
}

TEST(TextLevel, NamesTheFileThePlaceAndTheCure) {
  EXPECT_TRUE(says(error_in("@..\n.%.\n"), "map:2:2: unknown symbol '%'"));
  EXPECT_TRUE(says(error_in("@..\n.%.\n"), "with `legend`"));
  EXPECT_TRUE(says(error_in("@..\n..\n"), "map:2:"));
  EXPECT_TRUE(says(error_in(" \n"), "map: the file is empty"));
  EXPECT_TRUE(says(error_in(std::string{"\xFF\xFE@\0", 4}), "UTF-16"));
}

TEST(TextLevel, NamesTheCellOfASpreadsheetThatIsNoSymbol) {
  EXPECT_TRUE(says(error_in("@,.,.\n.,,$"), "map:2:3: this cell is empty"));
  EXPECT_TRUE(says(error_in("@;.;todo\n.;$;"), "map:1:5: \"todo\" is not one symbol"));
  EXPECT_TRUE(says(error_in("@.,.\n...$"), "map:1:3: unknown symbol ','"));
}

TEST(TextLevel, PassesOverATitleAndSaysSo) {
  for (const char* text :
       {"Dungeon\n@.a\n#A$", "Map\n\n@.a\n#A$", "Level 1\r\nby us, for you\r\n@.a\r\n#A$",
        "# The cave\n@.a\n#A$", "Cave,,\n@,.,a\n#,A,$"}) {
    EXPECT_EQ(rows_in(text), (Rows{"@.a", "#A$"})) << text;
  }
  EXPECT_EQ(parse("Room 1\n@....$").ignored, Rows{"title line \"Room 1\""});
  EXPECT_TRUE(says(error_in("Dungeon\n@.a\n#%$"), "map:3:2: unknown symbol"));
}

TEST(TextLevel, RefusesATitleThatCouldBeARowOfKeys) {
  for (const std::string title : {"Dungeons", "BASEMENT", "treasure"}) {
    const std::string message = error_in(title + "\n#@....$#\n");
    EXPECT_TRUE(says(message, "map:1:1: \"" + title + "\" may be a title"));
  }
  for (const std::string row : {"abcd", "dbca", "aAeZ", "rgbw", "AAAA"}) {
    EXPECT_EQ(rows_in(row + "\n@..$"), (Rows{row, "@..$"}));
  }
  EXPECT_EQ(rows_in("WALL\n@..$", with_legend(R"("W": "wall")")), (Rows{"#ALL", "@..$"}));
}

TEST(SizeLine, IsPassedOverAboveTheGridThatItMeasures) {
  for (const char* text : {"2 3\n1 0 1\n1 1 0", "3 2\r\n101\r\n110", "2,3\n1,0,1\n1,1,0",
                           "\n2 x 3\n\n1 0 1\n1 1 0", "2 3\n.#.\n..#"}) {
    EXPECT_EQ(rows_in(text), (Rows{".#.", "..#"})) << text;
  }
  EXPECT_EQ(rows_in("2\n10\n11"), (Rows{".#", ".."}));
  EXPECT_EQ(parse("2 2\n1 0\n1 1").ignored, Rows{"size line \"2 2\""});
  EXPECT_EQ(rows_in("1 3\n1 5 1", {.costs = true}), Rows{".~."});
}

TEST(SizeLine, IsNamedWhereItIsWrongOrCouldBeARow) {
  EXPECT_TRUE(says(error_in("3 3\n1 0 1\n1 1 0"), "nor their size, which is 2 rows and 3 columns"));
  EXPECT_TRUE(says(error_in("3 3\n1 0 1\n1 l 0\n1 1 1"), "map:3:3: at cell 1,1"));
  EXPECT_TRUE(says(error_in("2 2\n1 5\n1 1", {.costs = true}), "may be a row, or the size"));
  EXPECT_EQ(rows_in("2.0 2\n1 5\n1 1", {.costs = true}).size(), 3);
  EXPECT_EQ(rows_in("1 2\n3 4", {.costs = true}), (Rows{".~", "~~"}));
  EXPECT_TRUE(says(error_in("1,2\n1,1"), "the number 2 has no meaning"));
  EXPECT_TRUE(says(error_in("1 1\n1"), "row 1 has 1 number"));
  EXPECT_EQ(rows_in("1 1\n1 0"), (Rows{"..", ".#"}));
}

TEST(TextLevel, SharesALegendWithAnEditorsMaps) {
  const LoadOptions options{
      legend_from_json(R"({"legend": {"class:Gem": {"key": "gem"}}, "consumable": ["gem", "b"]})")};
  EXPECT_EQ(parse("@abAB$", "map", options).level.options().consumable, Rows{"b"});
}

TEST(TextLevel, MayHaveRowsOfDigitsOrBrackets) {
  const LoadOptions options =
      with_legend(R"("1": {"cost": 2}, "[": "wall", "{": "wall", "<": "wall")");
  EXPECT_EQ(rows_in("111\n@.$\n", options), (Rows{"~~~", "@.$"}));
  EXPECT_EQ(rows_in("@.$\n111\n", options), (Rows{"@.$", "~~~"}));
  EXPECT_EQ(rows_in("1.1\n@.$\n", options), (Rows{"~.~", "@.$"}));
  EXPECT_EQ(rows_in("[..\n@.$\n", options), (Rows{"#..", "@.$"}));
  EXPECT_EQ(rows_in("{..\n@.$\n", options), (Rows{"#..", "@.$"}));
  EXPECT_EQ(rows_in("<..\n@.$\n", options), (Rows{"#..", "@.$"}));
}

TEST(Literal, ReadsRowsOfSymbolsInAnyQuotes) {
  for (const char* text :
       {R"(["@.a","#A$"])", R"(grid = ['@.a', '#A$'];)", "Input: grid = [“@.a”,“#A$”]",
        "[‘@.a’,\n ‘#A$’,\n]", R"(vector<string> grid = {"@.a", "#A$"};)", R"({"@.a", "#A$"})",
        R"([["@",".","a"],["#","A","$"]])", "\"@.a\",\n\"#A$\"\n",
        R"(String[] grid = new String[]{"@.a", "#A$"};)"}) {
    EXPECT_EQ(rows_in(text), (Rows{"@.a", "#A$"})) << text;
  }
}

TEST(Literal, ReadsNumbersInAnyBrackets) {
  for (const char* text :
       {"[[1,0,1],[1,1,0]]", "{{1, 0, 1,},\n{1, 1, 0,},};",
        "int mat[2][3] =\n{\n { 1, 0, 1 }, // top\n { 1, 1, 0 }\n};",
        "array([[1., 0., 1.],\n [1., 1., 0.]], dtype=float32)", "[[1 0 1]\n [1 1 0]]",
        R"(["101", "110"])", R"([["1","0","1"],["1","1","0"]])",
        "((True, False, True), (True, True, False))", "[1,0,1],\n[1,1,0]", "A = [1 0 1; 1 1 0];",
        "[1 0 1\n 1 1 0]", "int a[] = {\n1, 0, 1,\n1, 1, 0};"}) {
    EXPECT_EQ(rows_in(text), (Rows{".#.", "..#"})) << text;
  }
}

TEST(Literal, RefusesWhatWasLostInPasting) {
  EXPECT_TRUE(says(error_in(R"(["@…a","###.#"])"), "map:1:4: '…' (U+2026)"));
  EXPECT_TRUE(says(error_in("[[1,0],\n [1]]"), "map:2:3: row 1 has 1 cell, but row 0 has 2"));
  EXPECT_TRUE(says(error_in("[[1,0],[1,1]"), "never ends"));
  EXPECT_TRUE(says(error_in(R"(["@.a","#A$)"), "never ends"));
  EXPECT_TRUE(says(error_in("[[1, ..., 0],[1, ..., 1]]"), "paste the whole array"));
  EXPECT_TRUE(says(error_in("[]"), "no cells"));
}

TEST(NumberMatrix, ReadsTheSameHoweverItWasSaved) {
  for (const char* text :
       {"1,0,1\n1,1,0\n", "1;0;1\r\n1;1;0", "1\t0\t1\n1\t1\t0\n", " 1  0 1\n 1  1 0", "101\n110\n",
        "1, 0, 1,\n1, 1, 0,\n", "1.000e+00 0.000e+00 1.0\n1 1 0\n", "1,0;0,0;1,0\n1,0;1,0;0,0\n",
        "My map\n\n,,\n1,0,1\n1,1,0\n,,\n\n", "Map 1\n101\n110", "map\n101\n110",
        "a,b,c\n1,0,1\n1,1,0", "\"1\",\"0\",\"1\"\n\"1\",\"1\",\"0\"",
        "TRUE,FALSE,TRUE\nTRUE,TRUE,FALSE", "1,0,1\r1,1,0\r", "Floor plan (2 by 3)\n1,0,1\n1,1,0",
        "\"Floor plan\",,\n1,0,1\n1,1,0"}) {
    EXPECT_EQ(rows_in(text), (Rows{".#.", "..#"})) << text;
  }
  EXPECT_EQ(rows_in("1\n0\n1\n"), (Rows{".", "#", "."}));
}

TEST(NumberMatrix, TakesNoMistypedRowOfDigitsForATitle) {
  EXPECT_TRUE(says(error_in("1O1\n101\n111\n"), "at cell 0,1, \"O\" is not a number"));
  EXPECT_TRUE(says(error_in("My map\nS11\n101\n"), "at cell 0,0, \"S\" is not a number"));
  EXPECT_EQ(rows_in("Map1\n1011\n"), Rows{".#.."});
}

TEST(NumberMatrix, NamesTheIndexOfANarrowTable) {
  EXPECT_TRUE(says(error_in(",0,1\n0,1,1\n1,0,1\n"), "without a header or an index"));
}

TEST(TextLevel, SaysHowToWriteFloorWhereItFindsASpace) {
  EXPECT_TRUE(says(error_in("#####\n#@ $#\n#####\n"), "write '.' for floor"));
}

TEST(NumberMatrix, SaysThatItPassedOverATitle) {
  EXPECT_EQ(parse("My map\n1,0\n").ignored, Rows{"title line \"My map\""});
}

TEST(NumberMatrix, GivesNumbersTheMeaningsThatWereAskedFor) {
  EXPECT_EQ(rows_in("1,0\n", {.wall = 1}), Rows{"#."});
  EXPECT_EQ(rows_in("-1,7,2.5\n", with_legend(R"("-1": "floor", "7": "wall", "2.5": "start")")),
            Rows{".#@"});
  const Level costly = parse("1,2.5,0,inf\n", "map", {.costs = true, .zero = Zero::wall}).level;
  EXPECT_EQ(rows_of(costly), Rows{".~##"});
  EXPECT_EQ(costly.cost({0, 1}), 2.5);
}

TEST(NumberMatrix, AsksWhatACostOfZeroMeans) {
  for (const char* text : {"1,0,1\n1,9,1", "101\n191", "[[1,0,1],[1,9,1]]", "1 -0.0 1\n1 9 1"}) {
    EXPECT_TRUE(
        says(error_in(text, {.costs = true}), "at cell 0,1, the cost is 0: is that a wall"));
    EXPECT_TRUE(says(error_in(text, {.wall = 9, .costs = true}), "`zero=wall`"));
    EXPECT_EQ(rows_in(text, {.costs = true, .zero = Zero::wall}), (Rows{".#.", ".~."}));
    EXPECT_EQ(rows_in(text, {.wall = 0, .costs = true}), (Rows{".#.", ".~."}));
    EXPECT_EQ(rows_in(text, {.wall = 9, .costs = true, .zero = Zero::wall}), (Rows{".#.", ".#."}));
  }
  LoadOptions options = with_legend(R"("0": "floor")");
  options.costs = true;
  EXPECT_EQ(rows_in("0,2", options), Rows{".~"});
  EXPECT_TRUE(says(error_in("1,0", {.zero = Zero::wall}), "`zero` is for a number matrix with"));
  EXPECT_TRUE(says(error_from([] { parse_zero("free"); }), "not supported"));
}

TEST(EmptyRow, IsAnErrorInsideAGrid) {
  for (const char* text :
       {"@,.,.\n,,\n.,.,$", "@;.\r\n;\r\n.;.\r\n;\r\n.;$", "@\t.\n\t\n.\t$", "@,.\n\"\",\"\"\n.,$",
        "@..\n\n..$", "@ .\n\n. .\n. $", "1,1\n,\n1,0", "1,1\n\n1,0", "11\n\n10\n11", "1\n\n1\n0",
        "1\t1\n\t\n1\t0\n\t\n1\t1", "[[1,1],\n[],\n[1,0]]"}) {
    EXPECT_TRUE(says(error_in(text), "map:2:1: ")) << text;
  }
  EXPECT_TRUE(says(error_in("Cave\n1,1\n1,0\n\n1,1"), "map:4:1: this row is empty"));
  EXPECT_TRUE(says(error_in(",\n,\n@,.\n%,$"), "map:4:1: unknown symbol"));
}

TEST(EmptyRow, IsNoneAroundAGridOrInDoubleSpacedText) {
  for (const char* text : {",\n.,#\n.,.\n#,.\n,\n\"\",\"\"", ".,#\n\n.,.\n\n#,.", ".#\n\n..\n\n#.",
                           "1,0\n\n1,1\n\n0,1\n\n", "[[],[1,0],[1,1],[0,1],[]]"}) {
    EXPECT_EQ(rows_in(text), (Rows{".#", "..", "#."})) << text;
  }
}

TEST(PastedString, IsTheGridBetweenItsQuotes) {
  for (const char* text :
       {"grid = \"\"\"\n@.a\n#A$\n\"\"\"\n", "grid = '''@.a\n#A$'''", "\"\"\"\n@.a\n#A$\"\"\"",
        "MAP: str = \"\"\"\\\r\n@.a\r\n#A$\r\n\"\"\".strip().split(\"\\n\")\r\n",
        "  grid = textwrap.dedent(r\"\"\"\n    @.a\n    #A$\n    \"\"\"\n  )",
        "String grid =\n  \"\"\"\n  @.a\n  #A$\n  \"\"\";", "const grid = `\n@.a\n#A\\$`;",
        "auto grid = R\"(\n@.a\n#A$\n)\";", "let grid = r#\"\n@.a\n#A$\n\"#;",
        "grid = “””\n@.a\n#A$\n”””", "```python\ngrid = \"\"\"@.a\\n#A$\"\"\"  # small\n```"}) {
    EXPECT_EQ(rows_in(text), (Rows{"@.a", "#A$"})) << text;
  }
  EXPECT_EQ(rows_in("grid = \"\"\"\n1 0\n1 1\n\"\"\""), (Rows{".#", ".."}));
  const LoadOptions options = with_legend(R"("\"": "floor", "\\": "wall")");
  EXPECT_EQ(rows_in("\"\"\"\n@.$\n\"\"\"", options), (Rows{"...", "@.$", "..."}));
  EXPECT_EQ(rows_in("grid = \"\"\"@\\\\$\"\"\"", options), Rows{"@#$"});
  EXPECT_EQ(rows_in("grid = r\"\"\"@\\\\$\"\"\"", options), Rows{"@##$"});
}

TEST(PastedString, NamesThePlaceOfAFault) {
  EXPECT_TRUE(says(error_in("a = \"\"\"\n@.\n%$\n\"\"\""), "map:3:1: unknown symbol"));
  EXPECT_TRUE(says(error_in("a = \"\"\"\n@.\n.$\n"), "map:1:5: this string never ends"));
  EXPECT_TRUE(says(error_in("a = `@.$`\nb = `@#$`"), "map:2:1: this comes after the string"));
}

TEST(Load, TellsRosYamlByItsKeysAndNotByWordsInAnotherFormat) {
  const std::string words = "image: rock.png\nresolution: 2x";
  EXPECT_EQ(
      parse(
          R"(<map width="2" height="1" tilewidth="8" tileheight="8"><properties>)"
          "<property name=\"note\">\n" +
          words +
          R"(</property></properties>)"
          R"(<layer name="Walls" width="2" height="1"><data encoding="csv">1,0</data></layer></map>)")
          .format,
      Format::tiled);
  EXPECT_EQ(
      parse(R"({"grid": ["@a"], "legend": {"a": {"key": "image: a, resolution: b"}}})").format,
      Format::json);
  EXPECT_EQ(rows_in("[[1, 0], // image: a, resolution: b\n[1, 1]]"), (Rows{".#", ".."}));
  EXPECT_TRUE(says(error_in("# saved\n" + words), "a ROS map needs"));
  EXPECT_TRUE(says(error_in("{image: a.pgm, resolution: 1}"), "a ROS map needs"));
}

TEST(NumberMatrix, KeepsEveryCostOfAMatrixWithHundredsOfThem) {
  std::string text;
  for (int i = 2; i < 1002; ++i) text += std::to_string(i) + (i % 10 == 1 ? '\n' : ' ');
  const Level level = parse(text, "map", {.costs = true}).level;
  for (int i = 0; i < 1000; ++i) ASSERT_EQ(level.cost({i / 10, i % 10}), i + 2);
}

TEST(NumberMatrix, NamesTheCellThatIsWrong) {
  EXPECT_TRUE(says(error_in("1,0\n1,2\n"), "map:2:3: at cell 1,1, the number 2 has no meaning"));
  EXPECT_TRUE(says(error_in("110\n112\n"), "map:2:3: at cell 1,2, the number 2"));
  EXPECT_TRUE(says(error_in("1,l,1\n1,1,1\n"), "at cell 0,1, \"l\" is not a number"));
  EXPECT_TRUE(says(error_in("110\n1l0\n"), "map:2:2: at cell 1,1, \"l\" is not a number"));
  EXPECT_TRUE(says(error_in("1,,1\n1,1,1\n"), "at cell 0,1, this cell is empty"));
  EXPECT_TRUE(says(error_in("1,0,1\n1,1\n"), "map:2:1: row 1 has 2 numbers, but row 0 has 3"));
  EXPECT_TRUE(says(error_in("1,-2\n", {.costs = true}), "at cell 0,1, a cost must be above 0"));
  EXPECT_TRUE(says(error_in("1,nan\n", {.costs = true}), "at cell 0,1, NaN"));
  EXPECT_TRUE(says(error_in("0,1,2,3\n5,5,5,5\n", {.costs = true}), "numbers of the columns"));
  EXPECT_TRUE(says(error_in("1;1,500\n", {.costs = true}), "\"1,500\" is not a number"));
  EXPECT_TRUE(says(error_in("1,5;1.200\n", {.costs = true}), "may group thousands"));
}

TEST(MovingAi, TakesAnAtSignForAWall) {
  const Map map = parse("type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.\r\n");
  EXPECT_EQ(rows_of(map.level), (Rows{"...#", "##.."}));
  EXPECT_EQ(rows_in("type tile\nwidth 2\nheight 1\nmap\nSW",
                    with_legend(R"("S": {"cost": 3}, "W": "floor")")),
            Rows{"~."});
}

TEST(MovingAi, OpensTheStationsOfAWarehouse) {
  EXPECT_EQ(rows_in("type octile\nheight 1\nwidth 4\nmap\nE.S@"), Rows{"...#"});
}

/// From the first cell, by the benchmarks' rule: all four cells of a step's box are of one terrain.
std::vector<double> benchmark_distances(Shape shape, const std::string& cells) {
  std::vector<double> distances(shape.size(), INFINITY);
  distances[0] = 0;
  for (std::size_t i = 0; i < shape.size() * shape.size() * shape.size(); ++i) {
    const Cell from = shape.cell(i % shape.size());
    const Cell to = shape.cell(i / shape.size() % shape.size());
    const double length = std::hypot(from.row - to.row, from.col - to.col);
    const auto is_alike = [&](Cell cell) { return cells[shape.index(cell)] == cells[0]; };
    if (length < 2 && is_alike(to) && is_alike({from.row, to.col}) &&
        is_alike({to.row, from.col})) {
      double& best = distances[shape.index(to)];
      best = std::min(best, distances[shape.index(from)] + length);
    }
  }
  return distances;
}

TEST(MovingAi, KeepsWaterAndLandApart) {
  constexpr Shape kShape{4, 5};
  std::mt19937 random{1};
  for (int round = 0; round < 200; ++round) {
    const std::string_view mix = round % 2 == 0 ? "WWWWWW..T" : "......WWT";
    std::string cells(1, mix[0]);
    while (cells.size() < kShape.size()) cells += mix[random() % mix.size()];
    std::string text = "type octile\nheight 4\nwidth 5\nmap\n";
    for (std::size_t at = 0; at < cells.size(); at += 5) text += cells.substr(at, 5) + '\n';
    const Grid grid = parse(text).level.grid({Moves::eight});
    Searcher searcher{grid};
    const std::vector<double> expected = benchmark_distances(kShape, cells);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      ASSERT_FLOAT_EQ(searcher.distance({0, 0}, kShape.cell(i)), expected[i]) << text << i;
    }
  }
}

TEST(MovingAi, LetsNoCornerRuleCrossTheShore) {
  const Level level = parse("type octile\nheight 2\nwidth 2\nmap\nW@\n@.").level;
  const Grid grid = level.grid({.moves = Moves::eight, .corners = Corners::squeeze});
  EXPECT_EQ(Searcher{grid}.distance({0, 0}, {1, 1}), INFINITY);
}

TEST(MovingAi, RefusesABodyThatBeliesItsHeader) {
  const std::string header = "type octile\nheight 2\nwidth 2\nmap\n";
  EXPECT_TRUE(says(error_in(header + "..\n"), "ends after 1 row"));
  EXPECT_TRUE(says(error_in(header + "..\n...\n"), "map:6:1: row 1 has 3 cells"));
  EXPECT_TRUE(says(error_in(header + "..\n.x\n"), "map:6:2: unknown symbol 'x'"));
  EXPECT_TRUE(says(error_in(header + "..\n..\n..\n"), "more rows"));
  EXPECT_TRUE(says(error_in("type octile\nheight 900000\nwidth 900000\nmap\n.\n"), "too large"));
}

TEST(Load, RefusesAnOptionThatTheFormatHasNoUseFor) {
  EXPECT_TRUE(says(error_in("@.$", {.wall = 1}), "`wall` is for a number matrix"));
  EXPECT_TRUE(says(error_in("1,0", {.threshold = 9}), "`threshold`"));
  EXPECT_TRUE(says(error_in("1,0", {.open_unknown = true}), "`open_unknown`"));
}

TEST(Load, ReportsAMissingFileWithItsCode) {
  const Scratch folder;
  try {
    load(folder / "absent.txt");
    FAIL();
  } catch (const FileError& error) {
    EXPECT_EQ(error.code(), std::errc::no_such_file_or_directory);
    EXPECT_TRUE(says(error.what(), "absent.txt"));
  }
}

TEST(Load, RefusesJsonThatGoesOnAfterAZeroByte) {
  const std::string legend{R"({"goal": "keys"})"};
  EXPECT_EQ(legend_from_json(legend + '\0').goal, Goal::keys);
  EXPECT_TRUE(says(error_from([&] { legend_from_json(legend + '\0' + ":}"); }), "zero byte"));
}

}  // namespace
}  // namespace leewave::io
