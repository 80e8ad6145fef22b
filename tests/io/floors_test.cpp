// One level in several files, or in several levels of a project.
#include "io/editors/editor_file.hpp"
#include "tiled_text.hpp"

namespace leewave::io {
namespace {

std::string stairs_to(Cell cell, const std::string& map) {
  return object_at(cell, "stairs", "steps", property("map", map) + property("to", "steps"));
}

Rows floor_names(const Level& level) {
  Rows names;
  for (const Floor& floor : level.options().floors) names.push_back(floor.name);
  return names;
}

class Floors : public ::testing::Test {
 protected:
  Floors() {
    folder.write("hall.tmx", drawn_tmx({"#@."}, stairs_to({0, 2}, "below/cellar.tmx")));
    write_cellar("..$#");
  }

  void write_cellar(const std::string& row, const std::string& more = "") const {
    folder.write("below/cellar.tmx", drawn_tmx({row}, stairs_to({0, 0}, "../hall") + more));
  }
  Rows levels_in_folder() const {
    Rows found;
    for (const auto& file : find_levels(std::vector{folder.path()}).levels) {
      found.push_back(file.filename().string());
    }
    return found;
  }
  std::filesystem::path write_world(const std::string& fields) const {
    return folder.write("land.world", R"({"type": "world", )" + fields + '}');
  }

  Scratch folder;
};

TEST_F(Floors, LinksBringInTheirFilesOnceEach) {
  const Map map = load(folder / "hall.tmx");
  EXPECT_EQ(rows_of(map.level), Rows{"#@^#^.$#"});
  EXPECT_EQ(map.level.options().floors,
            (std::vector<Floor>{{"hall", {0, 0}, {1, 3}}, {"cellar", {0, 4}, {1, 4}}}));
  EXPECT_EQ(map.files.size(), 2);
  EXPECT_EQ(solve(map.level).cost, 4);
  EXPECT_EQ(solve(load(folder / "below/cellar.tmx").level).cost, 4);
}

TEST_F(Floors, AMissingFileOrObjectIsNamed) {
  const auto error = [&] { return error_from([&] { load(folder / "hall.tmx"); }); };
  folder.write("below/cellar.tmx", drawn_tmx({"..$#"}));
  EXPECT_TRUE(says(error(), R"(in hall.tmx leads to "steps", but no other object in cellar)"));
  std::filesystem::remove(folder / "below/cellar.tmx");
  EXPECT_TRUE(says(error(), "cellar.tmx, which is missing"));
}

TEST_F(Floors, AnErrorGivesThePlaceOnItsOwnFloor) {
  write_cellar("..$#", object_at({0, 3}, "block"));
  EXPECT_TRUE(says(error_from([&] { load(folder / "hall.tmx"); }), "at 0,7 (x 3, y 0)"));
}

TEST_F(Floors, NothingReachesFromOneFloorOntoAnother) {
  const std::string wide = replaced(object_at({0, 1}, "wall"), R"(x="10")", R"(x="40")");
  folder.write("hall.tmx", drawn_tmx({"#@."}, stairs_to({0, 2}, "below/cellar.tmx") + wide));
  EXPECT_EQ(rows_of(load(folder / "hall.tmx").level), Rows{"#@^#^.$#"});
  folder.write("hall.tmx", drawn_tmx({"#@."}, stairs_to({0, 2}, "below/cellar.tmx") +
                                                  object_at({0, 5}, "key", "red")));
  EXPECT_TRUE(says(error_from([&] { load(folder / "hall.tmx"); }), "outside the map"));
}

TEST_F(Floors, IdsBelongToTheirFileAndNamesToTheLevel) {
  const auto verdict = [&](const std::string& name) {
    folder.write("hall.tmx", drawn_tmx({"#..@."}, stairs_to({0, 4}, "below/cellar.tmx") +
                                                      with_id(1, object_at({0, 1}, "gate")) +
                                                      object_at({0, 2}, "switch", name,
                                                                reference("opens", 1))));
    write_cellar("..$#", with_id(1, object_at({0, 1}, "gate", "bars")));
    return check_map(load(folder / "hall.tmx")).status;
  };
  EXPECT_EQ(verdict("lever"), CheckStatus::unsolvable);
  EXPECT_EQ(verdict("bars"), CheckStatus::passed);
}

TEST_F(Floors, AStartOnALaterFloorIsNoSecondPlayer) {
  write_cellar(".#@$");
  const Map map = load(folder / "hall.tmx");
  EXPECT_EQ(check_map(map).status, CheckStatus::unsolvable);
  EXPECT_TRUE(says(map.ignored.back(), "in cellar.tmx (play begins in hall)"));
  EXPECT_EQ(levels_in_folder(), (Rows{"cellar.tmx", "hall.tmx"}));
}

TEST_F(Floors, AFolderListsEachLevelOnce) {
  folder.write("lost.tmx", drawn_tmx({"#.$"}));
  EXPECT_EQ(levels_in_folder(), (Rows{"hall.tmx", "lost.tmx"}));
  write_world(R"("maps": [{"fileName": "lost.tmx", "x": -30}, {"fileName": "hall.tmx"}])");
  EXPECT_EQ(levels_in_folder(), Rows{"land.world"});
}

TEST_F(Floors, TheMapsOfAWorldJoinWhereTheyTouch) {
  folder.write("m_0_0.tmx", drawn_tmx({"#@", "#."}));
  folder.write("m_1_0.tmx", drawn_tmx({"#$", ".."}));
  folder.write("m_1_0.tmx.bak", "");
  const auto listed_at = [&](int x) {
    return write_world(R"("maps": [{"fileName": "m_0_0.tmx"}, {"fileName": "m_1_0.tmx", "x": )" +
                       std::to_string(x) + "}]");
  };
  const Level listed = load(listed_at(20)).level;
  EXPECT_EQ(solve(listed).cost, 4);
  EXPECT_EQ(check_map(load(listed_at(30))).status, CheckStatus::unsolvable);
  EXPECT_TRUE(says(error_from([&] { load(listed_at(10)); }), "overlap"));
  const auto matching = [&](const std::string& pattern) {
    return load(write_world(R"("patterns": [{"multiplierX": 20, "multiplierY": 20, "regexp": ")" +
                            pattern + "\"}]"));
  };
  EXPECT_EQ(matching(R"(m_(\\d+)_(\\d+)\\.tmx)").level, listed);
  EXPECT_TRUE(says(error_from([&] { matching("(a)(b)(c"); }), "regular expression"));
  EXPECT_TRUE(says(error_from([&] { matching("(x)(y)z"); }), "no maps"));
}

TEST_F(Floors, TheUnjoinedGamesOfAWorldAreCheckedOneByOne) {
  folder.write("a+b.tmx", drawn_tmx({"@#$"}));
  const auto world =
      write_world(R"("maps": [{"fileName": "a+b.tmx", "x": -40}, {"fileName": "hall.tmx"}])");
  EXPECT_THROW(check_map(load(world)), SeveralLevels);
  Rows parts;
  const CheckTally tally =
      check_files(std::vector{world},
                  {.on_result = [&](const CheckedFile& file) { parts.push_back(file.part); }});
  EXPECT_EQ(parts, (Rows{"a+b.tmx", "hall.tmx+cellar.tmx"}));
  EXPECT_EQ(tally.passed, 1);
  EXPECT_EQ(tally.failed, 1);
  EXPECT_EQ(load(world, {.levels = {"hall"}}).level, load(folder / "hall.tmx").level);
  EXPECT_TRUE(
      says(error_from([&] { load(world, {.levels = {"hall+attic"}}); }), R"(no map "attic")"));
  EXPECT_THROW(load(folder / "hall.tmx", {.levels = {"hall"}}), Error);
}

TEST_F(Floors, AWorldOfTooManyMapsIsRefused) {
  std::string maps = R"({"fileName": "hall.tmx"})";
  for (int i = 0; i < 1000; ++i) maps += R"(, {"fileName": "hall.tmx"})";
  EXPECT_TRUE(says(error_from([&] { load(write_world(R"("maps": [)" + maps + ']')); }),
                   "limit of 1000 maps"));
}

TEST_F(Floors, FilesInMemoryNeedNoFolders) {
  MemoryFiles files;
  files.add("hall.tmx", read_file(folder / "hall.tmx"));
  files.add("cellar.tmx", read_file(folder / "below/cellar.tmx"));
  EXPECT_EQ(load_editor_file(files, "hall.tmx").level, load(folder / "hall.tmx").level);
}

TEST(FloorsOfOneFile, AnInfiniteMapKeepsItsEditorsPlaces) {
  const Level level =
      parse(
          R"(<map infinite="1" tilewidth="10" tileheight="10"><layer name="Walls"><data )"
          R"(encoding="csv"><chunk x="-16" y="4" width="2" height="1">1,1</chunk></data></layer></map>)",
          "cave.tmx")
          .level;
  EXPECT_EQ(level.options().floors, (std::vector<Floor>{{"cave", {0, 0}, {1, 2}, {4, -16}}}));
  EXPECT_TRUE(parse(small_tmx("")).level.options().floors.empty());
}

TEST(FloorsOfOneFile, TheExampleDungeonPassesAndItsOtherVersionDoesNot) {
  const std::filesystem::path examples = source_file("examples/tiled-dungeon");
  const Map sound = load(examples / "sound/hall.tmx");
  EXPECT_EQ(floor_names(sound.level), (Rows{"hall", "cellar", "tower"}));
  EXPECT_TRUE(check_map(sound, {.strict = true}));
  EXPECT_EQ(check_map(load(examples / "softlock/hall.tmx")).status, CheckStatus::softlock);
}

}  // namespace
}  // namespace leewave::io
