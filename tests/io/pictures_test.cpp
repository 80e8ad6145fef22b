#include "looking.hpp"

namespace leewave::io {
namespace {

TEST(Picture, NumbersThePickupsAndLettersKeysAndLocks) {
  const Level level = Level::parse("@.a..\n###.#\nb.A.B");
  EXPECT_EQ(texts_in(Picture{level}.add(solve(level)).svg()),
            (Rows{"A", "B", "a", "b", "1", "2", "start"}));
}

TEST(Picture, GivesAKeyAndItsLockOneColour) {
  for (const char* text : {"r", "R"}) {
    const Level level =
        Level::parse(text, Legend{}.set("r", Meaning::key("red")).set("R", Meaning::lock("red")));
    EXPECT_GT(pixels_of(Picture{level}, kAccents.back()), 200) << text;
  }
}

TEST(Picture, HidesNoMeaningUnderAnother) {
  const auto picture_of = [](const std::string& more) {
    return Picture{
        level_from_json(R"({"grid": ["@k."], "legend": {"k": {"key": "a")" + more + "}}}")};
  };
  const std::size_t faint = pixels_of(picture_of(R"(, "one_way": "left")"), kFaintInk);
  EXPECT_NE(picture_of(R"(, "one_way": "left")").png(), picture_of(R"(, "one_way": "up")").png());
  EXPECT_GT(faint, pixels_of(picture_of(""), kFaintInk));
  EXPECT_EQ(texts_in(picture_of(R"(, "portal": "p")").svg())[1], "1");
  EXPECT_GT(pixels_of(picture_of(R"(, "cost": 3)"), ground_palette().at(ground::kHeats - 1)), 500);
}

TEST(Picture, TellsTheStartOfALinkFromItsEnd) {
  Grid grid = Grid::from_matrix({{1, 0, 1}});
  grid.add_link({{0, 0}, {0, 2}});
  EXPECT_EQ(texts_in(Picture{grid}.svg()), (Rows{"1>", "1", ">", "link's start", "link's end"}));
}

TEST(Picture, DrawsThinWallsInEveryForm) {
  const Level level = level_from_json(R"({"grid": ["@|.", ".L$"],
      "legend": {"|": {"walls": ["left"]}, "L": {"walls": ["right", "up"]}}})");
  EXPECT_EQ(Picture{level}.text(), "@|. .\n +-+\n. .|$\n");
  EXPECT_EQ(Picture{level.grid()}.text(), ".|. .\n +-+\n. .|.\n");
  EXPECT_EQ(Picture{level}.text({.columns = 4}), "");
  const Colour wall = ground_palette()[ground::kWall];
  EXPECT_NEAR(static_cast<double>(pixels_of(Picture{level}, wall)), 3 * 40 * 6, 40);
  EXPECT_TRUE(says(Picture{level}.svg(), R"(d="M222 71h40M222 31v40M262 71v40")"));
}

TEST(Picture, DrawsEachCellAsASquareOfPixels) {
  EXPECT_EQ(pixels_of(Picture{Level::parse("#.#\n..#")}, ground_palette()[ground::kWall]),
            3 * 40 * 40);
}

TEST(Picture, KeepsNamesAsText) {
  const std::string name = "</text><script>&\"\x1b[2J";
  const Level level = Level::parse("@k", Legend{}.set("k", Meaning::key(name)));
  Picture picture{level};
  const std::string svg = picture.add(solve(level)).set_title(name).svg(Motion::animated);
  EXPECT_EQ(svg.find("<script"), std::string::npos);
  EXPECT_EQ(std::ranges::count(texts_in(svg), printable(name)), 2);
  EXPECT_EQ(describe(solve(level)).find('\x1b'), std::string::npos);
}

TEST(Picture, GivesAFieldAScaleAndMovesOnlyWhenAsked) {
  const Map map = load(source_file("examples/map.csv"));
  Picture picture{map};
  picture.add_field(find_field(map, {{{0, 0}}}).distances);
  EXPECT_EQ(texts_in(picture.svg()), (Rows{"0", "10", "20"}));
  EXPECT_TRUE(parsed_svg(picture.svg()).select_nodes("//animate").empty());
  EXPECT_EQ(parsed_svg(picture.svg(Motion::animated)).select_nodes("//animate").size(), 20);
}

TEST(Picture, MarksTheStepThatLosesTheGame) {
  const Level level = load(source_file("examples/dungeon.json")).level;
  const Report report = check(level);
  Picture picture{level};
  EXPECT_EQ(pixels_of(picture, kAlarm), 0);
  EXPECT_GT(pixels_of(picture.add(report), kAlarm), 100);
  const Cell lost = report.softlock->steps.back().cell;
  EXPECT_EQ(picture.text().find('!'), (lost.row * (level.shape().cols + 1)) + lost.col);
}

TEST(Picture, OfALargeNoisyMapStaysSmall) {
  std::mt19937 random{1};
  const Grid grid = Grid::from_predicate(1024, 1024, [&](Cell) { return random() % 4 != 0; });
  EXPECT_LT(Picture{grid}.svg().size(), 2'000'000);
}

TEST(Picture, InATerminalFitsOrIsLeftOut) {
  const Map map = parse("@.#\n#.$");
  Picture picture{map};
  picture.add(find_path(map, {}));
  EXPECT_EQ(picture.text(), "@*#\n#*$\n");
  EXPECT_EQ(picture.text({.columns = 2}), "");
  EXPECT_TRUE(picture.text({.colour = true}).ends_with("\x1b[0m\n"));
  EXPECT_EQ(Picture{map}.add_field(find_field(map, {}).distances).text(), " 0 1 #\n # 2 3\n");
}

TEST(Picture, RefusesAnAnswerForAnotherMap) {
  Picture picture{Level::parse("@.")};
  EXPECT_THROW(picture.add(solve(Level::parse("@..a"))), Error);
  EXPECT_THROW(picture.add_field({{1, 3}, std::vector<double>(3)}), Error);
}

}  // namespace
}  // namespace leewave::io
