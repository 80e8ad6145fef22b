// Floors, terrain, switches, blocks and stages: in pictures, and in words.
#include <gmock/gmock.h>

#include "looking.hpp"

namespace leewave::io {
namespace {

using ::testing::Contains;
using ::testing::IsSupersetOf;
using ::testing::Not;

/// `more` is further fields of the JSON form, each after a comma.
Map ruled(const Rows& rows, const std::string& more = "") {
  std::string grid;
  for (const std::string& row : rows) grid += (grid.empty() ? "\"" : ",\"") + row + '"';
  return parse(R"({"grid": [)" + grid + R"(], "legend": {
      "~": {"needs": "boat"}, "b": {"key": "boat"}, "_": "ice", ":": "fragile", "&": "block",
      "%": {"plate": "scale"}, "W": {"gate": "scale"}, "/": {"switch": "lamp"},
      "=": {"gate": "lamp"}, "O": {"gate": "lamp", "open_when": "off"}, ">": {"conveyor": "right"},
      "P": {"link": [0, 0], "forced": true}})" +
               more + '}');
}

const std::string kTwoFloors = R"(, "floors": [
    {"name": "hall", "at": [0, 0], "size": [2, 3]},
    {"name": "cellar", "at": [0, 4], "size": [2, 3], "origin": [7, 9]}],
    "objects": [{"at": [0, 2], "is": {"link": [0, 4]}}])";

std::size_t cells_filled(const Picture& picture, std::uint8_t fill) {
  return (pixels_of(picture, ground_palette().at(fill)) + 400) / (40 * 40);
}

TEST(FloorPicture, HasEachUnderItsNameWithTheEditorsNumbers) {
  const Picture picture{ruled({"@..#..$", "...#..."}, kTwoFloors)};
  EXPECT_THAT(texts_in(picture.svg()), IsSupersetOf({"hall", "cellar"}));
  EXPECT_EQ(texts_in(picture.svg(), true),
            (Rows{"0", "1", "2", "0", "1", "9", "10", "11", "7", "8"}));
  EXPECT_EQ(picture.text(),
            "  hall    cellar\n"
            "  0        10\n"
            "0 @.1   7 ..$\n"
            "1 ...   8 ...\n");
  EXPECT_TRUE(says(picture.text({.columns = 10}), "1 ...\n\n  cellar\n"));
}

TEST(FloorPicture, LeavesOutNothingThatLiesOnNoFloor) {
  const Picture picture{ruled({"@..a..$", "...#..."}, kTwoFloors)};
  EXPECT_THAT(texts_in(picture.svg()), IsSupersetOf({"hall", "cellar", "a"}));
  EXPECT_EQ(picture.text(), "@.1a..$\n...#...\n");
}

TEST(FloorPicture, KeepsItsNameAsText) {
  const Picture picture{ruled({"@$"}, R"(, "floors": [
      {"name": "<b>&\u001b[2J\uffff", "at": [0, 0], "size": [1, 2]}])")};
  EXPECT_THAT(texts_in(picture.svg()), Contains(R"(<b>&\x1b[2J\xef\xbf\xbf)"));
  EXPECT_EQ(picture.text().find('\x1b'), std::string::npos);
}

TEST(RulePicture, CropsAnEmptyMarginAndSaysWhereItBegins) {
  const Picture picture{Level::parse("#########\n#########\n#########\n#####@$##\n#########")};
  EXPECT_EQ(picture.text(), "   5\n2 ####\n3 #@$#\n4 ####\n");
  EXPECT_EQ(cells_filled(picture, ground::kWall), 10);
}

TEST(RulePicture, ShowsALakeAsOneThing) {
  const Picture water{ruled({"@~~~~$", "b~~~~."})};
  EXPECT_EQ(cells_filled(water, ground::terrain(0)), 7);         // less its waves and its letter
  EXPECT_EQ(std::ranges::count(texts_in(water.svg()), "b"), 3);  // on it, its key and the caption

  const Level locks = Level::parse("@FFFF$\n.FFFFf");
  const std::string svg = Picture{locks}.add(check(locks)).svg();
  EXPECT_EQ(std::ranges::count(texts_in(svg), "F"), 1);
  EXPECT_LT(parsed_svg(svg).select_nodes("//circle[@fill='#6a7388']").size(), 5);
  const Level doors = Level::from_rows(Rows{"@FFFF$", "fFFFF."}, {}, {.consumable = {"f"}});
  EXPECT_EQ(std::ranges::count(texts_in(Picture{doors}.svg()), "F"), 8);
}

TEST(RulePicture, DrawsEachRuleInItsOwnWayAndNamesIt) {
  std::set<std::string> looks;
  for (const auto& [symbol, caption] : std::map<char, std::string>{{'~', "needs boat"},
                                                                   {'_', "ice"},
                                                                   {':', "fragile"},
                                                                   {'&', "block"},
                                                                   {'%', "plate scale"},
                                                                   {'/', "switch lamp"},
                                                                   {'=', "shut gate"},
                                                                   {'O', "open gate"},
                                                                   {'>', "conveyor"},
                                                                   {'P', "pit"}}) {
    const std::string svg = Picture{ruled({{'@', symbol, '$'}})}.svg();
    EXPECT_THAT(texts_in(svg), Contains(caption));
    EXPECT_TRUE(looks.insert(svg.substr(0, svg.find(">start<"))).second) << caption;
  }
}

TEST(RulePicture, TagsAThingByWhatTellsItsNameApart) {
  const Map map = ruled({"@..."}, R"(, "objects": [{"at": [0, 1], "is": {"switch": "Button 12"}},
      {"at": [0, 2], "is": {"key": "SMALL_KEY"}}, {"at": [0, 3], "is": {"key": "KeyC"}}])");
  EXPECT_THAT(texts_in(Picture{map}.svg()), IsSupersetOf({"12", "s", "c"}));
}

TEST(RulePicture, ShowsWideStairsAndAWideExitAsOneThingEach) {
  const Map map = ruled({"@..#..$$$$"}, R"(, "objects": [
      {"at": [0, 1], "size": [1, 2], "is": {"link": [0, 4]}},
      {"at": [0, 4], "size": [1, 2], "is": {"link": [0, 2]}}])");
  EXPECT_EQ(texts_in(Picture{map}.svg()), (Rows{"1", "1", "start", "exit", "link, both ways"}));
  EXPECT_LT(pixels_of(Picture{map}, kInk), 2 * pixels_of(Picture{ruled({"@$"})}, kInk));
}

TEST(RulePicture, WiresASwitchToItsGatesUnlessTheyAreMany) {
  const auto wires_to = [](std::size_t gates) {
    std::string row = "@/";
    for (std::size_t i = 0; i < gates; ++i) row += ".=";
    const std::string svg = Picture{ruled({row})}.svg();
    return parsed_svg(svg).select_nodes("//path[@fill='none' and string-length(@d) > 120]").size();
  };
  EXPECT_EQ(wires_to(3), 3);
  EXPECT_EQ(wires_to(300), 0);
}

TEST(RulePicture, ShowsWhereARoutePushesABlockByAnyMovement) {
  const Map map = ruled({"@#####", "#.&.%#", "###W$#"});
  const Route route = solve(map.level, {{.moves = Moves::eight, .corners = Corners::squeeze}});
  ASSERT_TRUE(route);
  EXPECT_THAT(texts_in(Picture{map}.svg()), Not(Contains("where it is pushed")));
  EXPECT_THAT(texts_in(Picture{map}.add(route).svg()), Contains("where it is pushed"));
}

TEST(RulePicture, TintsTheStagesAndGreysWhatIsOutOfReach) {
  const Level level = Level::parse("@a...A....$#..");
  Picture picture{level};
  EXPECT_EQ(cells_filled(picture, ground::stage(0)), 0);
  picture.add(check(level));
  EXPECT_GE(cells_filled(picture, ground::stage(0)), 3);
  EXPECT_EQ(cells_filled(picture, ground::stage(1)), 4);
  EXPECT_EQ(cells_filled(picture, ground::kUnreached), 2);
}

TEST(RulePicture, DrawsTheLosingRouteOverTheIconsAndMarksTheGateThatShuts) {
  const Map map = ruled({"$@aO/"});
  const std::string svg = Picture{map}.add(check(map.level)).svg();
  EXPECT_THAT(texts_in(svg), Contains("shut on the way"));
  EXPECT_GT(svg.find(R"(stroke="#4b2fb0")"), svg.find(">a</text>"));
}

TEST(RulePicture, MarksWhatNothingExplains) {
  const auto keep = source_file("examples/tiled/keep.tmx");
  EXPECT_THAT(texts_in(Picture{load(keep)}.svg()), IsSupersetOf({"?", "unexplained Water"}));
  const Picture explained{load(keep, with_legend(R"("class:Water": "floor")"))};
  EXPECT_THAT(texts_in(explained.svg()), Not(Contains("?")));
}

TEST(RulePicture, InATerminalHasAKeyToSymbolsThatAreNotTheLevels) {
  const Map map = ruled({"@_..$"}, R"(, "objects": [{"at": [0, 2], "is": "block"},
      {"at": [0, 3], "is": {"gate": "g"}}])");
  EXPECT_EQ(Picture{map}.text(), "@_&=$\n\n& block   = shut gate\n");
}

TEST(RulePicture, OfAHugeLakeOrCountlessGatesStaysSmall) {
  for (const std::string_view symbols : {"~~", "=.", "_:", "P&"}) {
    Rows rows(300);
    for (std::size_t i = 0; i < 300 * 300; ++i) rows[i / 300] += symbols[(i + (i / 300)) % 2];
    rows[0][0] = '@';
    EXPECT_LT(Picture{ruled(rows)}.svg().size(), 200'000) << symbols;
  }
}

std::string info_on(const Map& map) { return describe_map(map, find_regions(map)); }

TEST(Info, ListsEachThingOnceHoweverManyCellsItHas) {
  const std::string info = info_on(ruled({"@~~__>>/==O&%WP$", "b~~::FFFF......."}));
  for (const char* line : {"terrain     needs boat at 0,1 (4 cells)\n",
                           "doors       f at 1,5 (4 cells)\n", "ice         0,3 (2 cells)\n",
                           "conveyors   right at 0,5 (2 cells)\n", "fragile     1,3 (2 cells)\n",
                           "blocks      0,11\n", "pits        0,14 to 0,0\n", "wiring      lamp:\n",
                           " switch at 0,7 toggles it\n", " gate at 0,8 (2 cells) begins shut\n",
                           " gate at 0,10 begins open\n", " plate at 0,12 begins bare\n"}) {
    EXPECT_TRUE(says(info, line));
  }
  EXPECT_TRUE(says(info_on(ruled({"@=$"})), "lamp, which nothing sets:"));
  EXPECT_TRUE(says(info_on(ruled({"@..#..$", "...#..."}, kTwoFloors)),
                   "0,2 in hall (x 2, y 0) to 0,4 in cellar (x 9, y 7)"));
}

TEST(Query, NamesTheGateBlockOrTerrainInTheWay) {
  const auto reason = [](const Rows& rows) { return find_path(ruled(rows), {}).reason; };
  EXPECT_TRUE(says(reason({"/@=$"}), "the shut gate lamp is in the way at 0,2; `solve` works"));
  EXPECT_TRUE(says(reason({"@=$"}), "no switch or plate opens it"));
  EXPECT_TRUE(says(reason({"@&$"}), "a block is in the way at 0,1"));
  EXPECT_TRUE(says(reason({"@&.~~$", "...###"}), "terrain that needs boat is in the way at 0,3"));
  EXPECT_TRUE(says(find_path(ruled({"@&"}), {.to = {{0, 1}}}).reason, "0,1 is under a block"));
  EXPECT_TRUE(says(error_from([] { find_field(ruled({"@~"}), {{{0, 1}}}); }), "needs boat"));
}

TEST(Query, SaysWhichRulesAPathLeavesOutOrRefusesThem) {
  const Map map = ruled({"@/O$&"});
  EXPECT_TRUE(says(describe(map, find_path(map, {})),
                   "Blocks count as walls, and switches do nothing here"));
  EXPECT_TRUE(says(error_from([] { find_path(ruled({"@_$"}), {}); }), "ice at 0,1"));
  EXPECT_EQ(find_regions(ruled({"@_>#P#$"})).sizes, (std::vector<std::int64_t>{4, 1}));
}

}  // namespace
}  // namespace leewave::io
