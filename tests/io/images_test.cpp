#include "reading.hpp"

namespace leewave::io {
namespace {

TEST(Images, EveryKindOfImageAndArrayGivesTheSameMap) {
  int files = 0;
  for (const char* folder : {"tests/io/data/images", "tests/io/data/npy"}) {
    for (const auto& entry : std::filesystem::directory_iterator{source_file(folder)}) {
      EXPECT_EQ(rows_of(load(entry.path()).level),
                (Rows{"...#.....", ".#.#.###.", ".#...#...", ".#####.##", "........."}))
          << entry.path();
      const std::string bytes = read_file(entry.path());
      EXPECT_NE(error_in(bytes.substr(0, bytes.size() - 3)), "no error") << entry.path();
      ++files;
    }
  }
  EXPECT_EQ(files, 26);
}

TEST(Images, PgmMayHaveCommentsAndAnyGreatestValue) {
  EXPECT_EQ(rows_in("P2\n# made by hand\n3 1 # size\n15\n15 0 8\n"), Rows{".#."});
  EXPECT_EQ(rows_in("P1 3 1\n010"), Rows{".#."});
  EXPECT_EQ(rows_in("P5 2 1 65535\n\xF0\x01\x10\xFF"), Rows{".#"});
  EXPECT_EQ(rows_in("P5 2 1 255\n\n\xFF"), Rows{"#."});
}

TEST(Images, TheThresholdAndTheWallCanBeChosen) {
  const std::string greys = "P2 4 1 255 0 127 128 200";
  EXPECT_EQ(rows_in(greys), Rows{"##.."});
  EXPECT_EQ(rows_in(greys, {.threshold = 200}), Rows{"###."});
  EXPECT_EQ(rows_in(greys, {.wall = 1}), Rows{"..##"});
}

TEST(Images, EachPixelOfPixelArtIsAThingOfItsOwn) {
  const LoadOptions options = with_legend(R"("#FF0000": "start", "#00ff00": {"key": "g"})");
  EXPECT_EQ(rows_in("P3 4 1 255  255 0 0  0 255 0  0 255 0  0 0 90", options), Rows{"@gg#"});
  EXPECT_EQ(parse("P3 1 1 255  255 0 0", "map", options).ignored,
            Rows{"colour #00ff00 (no pixel has it)"});
}

TEST(Images, ADotOfPaintWithASoftEdgeIsOneStart) {
  const Map map = load(source_file("examples/image/maze.png"),
                       {load_legend(source_file("examples/image/legend.json"))});
  EXPECT_EQ(map.level.starts().size(), 1);
  EXPECT_TRUE(find_path(map, {}).path);
}

TEST(Images, AHeaderThatClaimsTooMuchIsRefused) {
  EXPECT_TRUE(says(error_in("P5 100000 100000 255\n...."), "too large"));
  EXPECT_TRUE(says(error_in("P5 16000 16000 255\n...."), "too short"));
  const std::string npy = read_file(source_file("tests/io/data/npy/int32.npy"));
  EXPECT_TRUE(says(error_in(replaced(npy, "(5, 9), }        ", "(30000, 30000), }")), "too short"));
  EXPECT_TRUE(says(error_in(replaced(npy, "(5, 9), }   ", "(5, 3, 3), }")), "3 dimensions"));
  EXPECT_TRUE(says(error_in(replaced(npy, "'<i4'", "'|O' ")), "Python objects"));
}

/// A BMP of 8 bits a pixel, with a palette of black and white alone.
std::string bmp_of(std::int32_t cols, std::int32_t rows, bool has_runs,
                   std::initializer_list<int> pixels) {
  std::string bytes = "BM";
  for (const std::int32_t field :
       {0, 0, 62, 40, cols, rows, 0x80001, has_runs ? 1 : 0, 0, 0, 0, 2, 0, 0, 0xFFFFFF}) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(field >> shift);
  }
  for (const int byte : pixels) bytes += static_cast<char>(byte);
  return bytes;
}

TEST(Bmp, MayBeginAtTheTopOrHoldRuns) {
  EXPECT_EQ(rows_in(bmp_of(3, 2, false, {1, 0, 1, 0, 1, 1, 1, 0})), (Rows{"...", ".#."}));
  EXPECT_EQ(rows_in(bmp_of(3, -2, false, {1, 0, 1, 0, 1, 1, 1, 0})), (Rows{".#.", "..."}));
  EXPECT_EQ(rows_in(bmp_of(3, 2, true, {0, 3, 1, 0, 1, 0, 0, 0, 4, 1, 0, 1})),
            (Rows{"...", ".#."}));
  EXPECT_EQ(rows_in(bmp_of(2, 1, false, {1, 200, 0, 0})), Rows{".#"});
  EXPECT_EQ(rows_in("BM@.................\nbm$................."),
            (Rows{"BM@.................", "bm$................."}));
}

TEST(Bmp, IsRefusedIfPixelsAreMissing) {
  EXPECT_TRUE(says(error_in(bmp_of(40000, 40000, false, {})), "too large"));
  EXPECT_TRUE(says(error_in(bmp_of(1, INT32_MIN, false, {})), "too large"));
  EXPECT_TRUE(says(error_in(bmp_of(16000, 16000, false, {})), "too short"));
  EXPECT_TRUE(says(error_in(bmp_of(16000, 16000, true, {0, 1})), "too short"));
  EXPECT_TRUE(says(error_in(bmp_of(3, 2, true, {3, 1, 0, 0, 3, 1})), "too short"));
  EXPECT_TRUE(says(error_in(bmp_of(3, 1, true, {2, 1, 0, 1})), "leaves pixels out"));
  EXPECT_TRUE(says(error_in(bmp_of(3, 1, true, {9, 1, 0, 1})), "a row is too long"));
  EXPECT_TRUE(says(error_in(bmp_of(3, 1, false, {}).substr(0, 30)), "cut short"));
}

class Ros : public ::testing::Test {
 protected:
  Map read(const std::string& settings, const std::string& image,
           const LoadOptions& options = {}) const {
    folder.write("maps/map.pgm", image);
    return load(folder.write("maps/map.yaml",
                             "image: map.pgm\nresolution: 0.5\noccupied_thresh: 0.65\n"
                             "free_thresh: 0.25\n" +
                                 settings),
                options);
  }
  Rows rows(const std::string& settings, const std::string& image,
            const LoadOptions& options = {}) const {
    return rows_of(read("origin: [0, 0, 0]\n" + settings, image, options).level);
  }

  Scratch folder;
};

TEST_F(Ros, KeepsTheSaversGreyUnknownUnlessToldOtherwise) {
  const std::string image = "P2 4 1 255  254 205 128 0";
  EXPECT_EQ(rows("", image), Rows{".###"});
  EXPECT_EQ(rows("", image, {.exact_thresholds = true}), Rows{"..##"});
  EXPECT_EQ(rows("", image, {.open_unknown = true}), Rows{"...#"});
}

TEST_F(Ros, FollowsNegateAndEachMode) {
  EXPECT_EQ(rows("negate: 1", "P2 3 1 255  254 205 0"), Rows{"##."});
  EXPECT_EQ(rows("negate: true", "P2 3 1 255  254 205 0"), Rows{"##."});
  EXPECT_EQ(rows("mode: raw", "P2 4 1 255  0 50 100 255"), Rows{".###"});
  EXPECT_EQ(rows("mode: raw", "P2 4 1 255  0 50 100 255", {.costs = true}), Rows{".~##"});
  EXPECT_EQ(rows("mode: scale", "P2 4 1 255  254 205 128 0", {.costs = true}), Rows{"..~#"});
}

TEST_F(Ros, CountsEachThresholdItselfAsNav2Does) {
  const auto with = [&](const std::string& settings, const std::string& greys) {
    folder.write("map.pgm", "P2 4 1 255 " + greys);
    const std::string yaml = "image: map.pgm\nresolution: 1\norigin: [0, 0, 0]\n" + settings;
    return rows_of(load(folder.write("map.yaml", yaml), {.costs = true}).level).front();
  };
  const std::string ends = "free_thresh: 0\noccupied_thresh: 1\n";
  EXPECT_EQ(with(ends + "mode: scale", "255 200 1 0"), ".~~#");
  EXPECT_EQ(with(ends + "mode: raw", "0 1 99 100"), ".~~#");
  const std::string inner = "free_thresh: 0.2\noccupied_thresh: 0.6\n";
  EXPECT_EQ(with(inner + "mode: scale", "204 203 103 102"), ".~~#");
  EXPECT_EQ(with(inner + "mode: scale\nnegate: 1", "51 52 152 153"), ".~~#");
  EXPECT_EQ(with(inner + "mode: raw", "20 21 59 60"), ".~~#");

  const auto trinary = folder.write(
      "map.yaml", "image: map.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 1\n" + inner);
  folder.write("map.pgm", "P2 4 1 255 51 52 152 153");
  EXPECT_EQ(load(trinary).unknown, (std::vector<std::uint8_t>{0, 1, 1, 0}));
}

TEST_F(Ros, ReadsAYawThatIsNoNumberAsZeroAndSaysSo) {
  for (const std::string yaw : {"-nan", "nan", ".NaN", "-nan(ind)"}) {
    const Map map = read("origin: [1, 2, " + yaw + "]", "P2 1 1 255 0");
    EXPECT_EQ(map.frame->centre_of({0, 0}), (Point{1.25, 2.25}));
    EXPECT_EQ(map.ignored, Rows{"the yaw \"" + yaw + "\" (read as 0)"});
  }
  for (const std::string origin : {"[nan, 0, 0]", "[0, 0, inf]"}) {
    EXPECT_TRUE(says(error_from([&] { read("origin: " + origin, ""); }), "must be a number"));
  }
}

TEST_F(Ros, RefusesAFieldWithTwoValues) {
  EXPECT_EQ(rows("resolution: 0.5", "P2 1 1 255 0"), Rows{"#"});
  EXPECT_TRUE(says(error_from([&] { rows("resolution: 2", ""); }), ":6:1: \"resolution\" has two"));
}

class RosImage : public ::testing::Test {
 protected:
  std::filesystem::path describe_in(std::string_view name, const std::string& named,
                                    const std::string& resolution = "0.5") const {
    return folder.write(name, "image: " + named + "\nresolution: " + resolution +
                                  "\norigin: [0, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.25");
  }
  std::string error() const {
    return error_from([&] { load(image); });
  }

  Scratch folder;
  std::filesystem::path image = folder.write("map.pgm", "P2 3 1 255  254 205 0");
};

TEST_F(RosImage, IsReadByTheYamlThatNamesIt) {
  for (const char* named : {"map.pgm", "./map.pgm", "\"/on/the/robot/map.pgm\""}) {
    const auto yaml = describe_in("First floor.YML", named);
    const Map map = load(image);
    EXPECT_EQ(rows_of(map.level), Rows{".##"});
    EXPECT_EQ(map.frame->resolution, 0.5);
    EXPECT_EQ(map.files, (std::vector{image, yaml}));
  }
  EXPECT_EQ(rows_of(load(image, {.open_unknown = true}).level), Rows{"..#"});
  EXPECT_TRUE(says(error_from([&] { load(image, {.threshold = 9}); }), "First floor.YML makes"));
  std::filesystem::create_directory(folder / "links");
  std::filesystem::create_symlink(image, folder / "links/latest.pgm");
  EXPECT_EQ(load(folder / "links/latest.pgm").format, Format::ros);
}

TEST_F(RosImage, StaysPlainBesideYamlThatIsForSomethingElse) {
  folder.write("old/map.pgm", "");
  describe_in("map.yaml", "old/map.pgm");
  folder.write("post.yaml", "title: A maze\nimage: map.pgm");
  folder.write("broken.yaml", "a: [");
  folder.write("list.yaml", "- map.pgm");
  EXPECT_EQ(rows_of(load(image).level), Rows{"..#"});
}

TEST_F(RosImage, IsRefusedIfItsYamlFilesDisagreeOrAreFaulty) {
  describe_in("a.yaml", "map.pgm");
  describe_in("b.yaml", "./map.pgm", "0.50");
  EXPECT_EQ(error(), "no error");
  describe_in("b.yaml", "map.pgm", "2");
  EXPECT_TRUE(says(error(), "a.yaml and "));
  EXPECT_TRUE(says(error(), "b.yaml, whose settings differ"));
  describe_in("b.yaml", "map.pgm", "fine");
  EXPECT_TRUE(says(error(), "b.yaml: \"resolution\" must be a number"));
  describe_in("b.yaml", "map.pgm", "[");
  EXPECT_TRUE(says(error(), "not valid YAML"));
}

TEST_F(RosImage, SeesYamlThatIsAddedLater) {
  std::filesystem::last_write_time(folder.path(),
                                   std::filesystem::last_write_time(image) - std::chrono::hours{1});
  EXPECT_EQ(load(image).format, Format::image);
  describe_in("map.yaml", "map.pgm");
  EXPECT_EQ(load(image).format, Format::ros);
}

TEST_F(Ros, PutsTheOriginAtTheBottomLeftAndTurnsAboutIt) {
  const std::string image = "P2 3 2 255  254 254 254  254 254 254";
  const Map level = read("origin: [10, -4, 0]", image);
  EXPECT_EQ(level.frame->centre_of({1, 0}), (Point{10.25, -3.75}));
  EXPECT_EQ(parse_cell(level, "11.2m,-3.2m", "goal"), (Cell{0, 2}));
  EXPECT_EQ(parse_radius(level, "0.75"), 1.5);
  EXPECT_TRUE(says(error_from([&] { parse_cell(level, "0m,0m", "goal"); }),
                   "corners are 10m,-4m and 11.5m,-3m"));
  EXPECT_TRUE(says(error_from([&] { parse_cell(level, "1.0,0.5", "goal"); }), "1.5m,-2m"));

  const Map turned = read("origin: [10, -4, 1.5707963267949]", image);
  EXPECT_EQ(turned.frame->centre_of({0, 2}), (Point{9.25, -2.75}));
  EXPECT_EQ(turned.frame->cell_at({9.25, -2.75}), (Cell{0, 2}));
}

TEST_F(Ros, NamesWhatIsMissing) {
  EXPECT_EQ(read("origin: [0, 0, 0]\nnegat: 1", "P2 1 1 255 0").ignored, Rows{"field \"negat\""});
  EXPECT_TRUE(says(error_from([&] { read("", "P2 1 1 255 0"); }), "\"origin\""));
  EXPECT_TRUE(
      says(error_from([&] { rows("", "P5 9 9 255 0"); }), "map.pgm: the file is too short"));
  std::filesystem::remove(folder / "maps/map.pgm");
  EXPECT_TRUE(says(error_from([&] { load(folder / "maps/map.yaml"); }), "map.pgm is missing"));
}

TEST_F(Ros, SaysWhyThereIsNoPath) {
  const Map map = load(source_file("examples/ros/office.yaml"));
  const auto reason = [&](const char* from, const char* to, const char* radius) {
    return find_path(map, {parse_cell(map, from, "start"),
                           {parse_cell(map, to, "goal")},
                           {.agent = {.radius = parse_radius(map, radius)}}})
        .reason;
  };
  EXPECT_EQ(reason("1m,1m", "9m,1.5m", "0.25"), "");
  EXPECT_TRUE(says(reason("3.52m,3m", "9m,1.5m", "0"), "is in a wall"));
  EXPECT_TRUE(says(reason("1m,1m", "5.2m,3m", "0"), "is in unknown space"));
  EXPECT_TRUE(says(reason("3.3m,2.5m", "9m,1.5m", "0.25"), "too close to a wall"));
  EXPECT_TRUE(says(reason("1m,1m", "9m,1.5m", "0.45"), "too narrow for a radius of 0.45 m"));
}

TEST_F(Ros, OpensTheMapsOfNav2) {
  const auto maps = support::data_path("ros");
  if (!maps) GTEST_SKIP() << support::kNoData;
  EXPECT_EQ(std::ranges::count(load(*maps / "depot.yaml").unknown, 1),
            std::ranges::count(read_file(*maps / "depot.pgm"), '\xCD'));
  EXPECT_EQ(load(*maps / "tb3_sandbox.yaml").level.shape(), (Shape{384, 384}));
}

}  // namespace
}  // namespace leewave::io
