#include "reading.hpp"

namespace leewave::io {
namespace {

namespace fs = std::filesystem;

class Folder : public ::testing::Test {
 protected:
  Folder() { folder.write("set/a.txt", "@.$"); }

  void link(std::string_view name, const fs::path& target) const {
    fs::create_symlink(target, folder / name);
  }
  Rows levels(const Rows& names = {"set"}) const {
    std::vector<fs::path> paths;
    for (const std::string& name : names) paths.push_back(folder / name);
    Rows found;
    for (const fs::path& file : find_levels(paths).levels) {
      found.push_back(file.lexically_relative(folder.path()).generic_string());
    }
    return found;
  }
  CheckTally tally() const {
    return check_files(find_levels(std::vector{folder / "set"}).levels, {});
  }

  Scratch folder;
};

TEST_F(Folder, FollowsLinkedFoldersOnceEach) {
  folder.write("other/deep/broken.txt", "@#$");
  link("set/more", "../other");
  link("set/same", "../other");
  link("set/here", ".");
  link("other/back", "../set");
  EXPECT_EQ(levels(), (Rows{"set/a.txt", "set/more/deep/broken.txt"}));
  EXPECT_EQ(tally().failed, 1);
}

TEST_F(Folder, ListsALevelOnceAndByItsOwnName) {
  folder.write("set/z/b.txt", "@.$");
  link("set/0.txt", "z/b.txt");
  link("set/1", "z");
  link("set/a.old", "a.txt");
  EXPECT_EQ(levels(), (Rows{"set/a.txt", "set/z/b.txt"}));
  EXPECT_EQ(levels({"set", "set/z", "set/"}), (Rows{"set/a.txt", "set/z/b.txt"}));
  EXPECT_EQ(levels({"set", "set/a.txt"}), (Rows{"set/z/b.txt", "set/a.txt"}));
}

TEST_F(Folder, ReportsABrokenLinkThatMayHaveLedToLevels) {
  for (const char* name : {"set/b.tmx", "set/c.csv", "set/world", "set/v1.2", "set/art.png"}) {
    link(name, "missing");
  }
  link("set/loop", "loop");
  EXPECT_EQ(levels(),
            (Rows{"set/a.txt", "set/b.tmx", "set/c.csv", "set/loop", "set/v1.2", "set/world"}));
  EXPECT_EQ(tally().bad, 5);
}

TEST_F(Folder, RefusesAFolderThatCannotBeRead) {
  const fs::path shut = folder.write("set/shut/b.txt", "@#$").parent_path();
  fs::permissions(shut, fs::perms::none);
  const bool is_shut = !std::ifstream{shut / "b.txt"};
  const std::string message = error_from([&] { levels(); });
  fs::permissions(shut, fs::perms::owner_all);
  if (!is_shut) GTEST_SKIP() << "this user may read every folder";
  EXPECT_TRUE(says(message, "shut: cannot read it"));
}

TEST_F(Folder, SkipsNothingThatIsPlainlyALevel) {
  folder.write("set/B.TXT", "@#$");
  folder.write("set/C.CSV", "@,.,.\n,,\n.,.,$");
  folder.write("set/d.map", "#@.%\n#..$");
  folder.write("set/e.tsv", ".\t.\n.\t$");
  folder.write("set/f.xml", R"(<map width="1" height="1" tilewidth="8" tileheight="8"/>)");
  folder.write("set/license.lvl", "@.$");
  EXPECT_EQ(levels(), (Rows{"set/B.TXT", "set/C.CSV", "set/a.txt", "set/d.map", "set/e.tsv",
                            "set/f.xml", "set/license.lvl"}));
}

TEST_F(Folder, SkipsOtherTablesAndMaps) {
  folder.write("set/people.csv", "name,mail\nA. B.,a.b@example.org\nmeet @ five,\n");
  folder.write("set/numbers.csv", "1,0\n1,7\n");
  folder.write("set/game.js.map", R"({"version":3,"sources":["../@scope/game.ts"]})");
  folder.write("set/short.map", "type octile\nheight 2\nwidth 2\nmap\n@.\n");
  folder.write("set/tiles.xml", R"(<tileset tilewidth="8"/>)");
  EXPECT_EQ(levels(), Rows{"set/a.txt"});
}

}  // namespace
}  // namespace leewave::io
