#include <pugixml.hpp>

#include "reading.hpp"

namespace leewave::io {
namespace {

class CiFormats : public ::testing::Test {
 protected:
  static CheckedFile checked(const std::filesystem::path& file, const LoadOptions& load = {}) {
    CheckedFile result;
    check_files({&file, 1}, {.load = load, .on_result = [&](const auto& one) { result = one; }});
    return result;
  }

  /// The annotation for a file with that text, up to its title.
  std::string place_for(const std::string& name, const std::string& text,
                        const LoadOptions& load = {}) const {
    const std::string line =
        github_annotation(checked(folder.write(name, text), load), folder.path());
    return line.substr(0, line.find(",title="));
  }

  Scratch folder;
};

TEST_F(CiFormats, AnAnnotationPointsAtTheFault) {
  EXPECT_EQ(place_for("a.txt", "\r\n  @..\r\n  ###\r\n  #$#\r\n\r\n"),
            "::error file=a.txt,line=4,col=4");
  EXPECT_EQ(place_for("set/a.csv", "@,.,.\n#,#,#\n#,$,#\n"), "::error file=set/a.csv,line=3,col=3");
  EXPECT_EQ(place_for("a.json", "{\"grid\": [\n \"@.\",\n \"##\",\n \"##\",\n \"#$\"]}"),
            "::error file=a.json,line=5,col=4");
  EXPECT_EQ(place_for("b.json", R"({"grid": ["@#............"], "objects": [
{"at": [0, 12], "is": "wall"},
{"at": [0, 1], "is": "wall"},
{"at": [0, 2], "is": "exit"}]})"),
            "::error file=b.json,line=4,col=2");
  EXPECT_EQ(place_for("bad.txt", "@.\n%$"), "::error file=bad.txt,line=2,col=1");
  EXPECT_EQ(place_for("spare.txt", "@$#a"), "::warning file=spare.txt,line=1,col=4");
  EXPECT_EQ(place_for("good.txt", "@$"), "");
}

TEST_F(CiFormats, AnAnnotationPointsAtATiledObject) {
  const auto crypt = source_file("examples/tiled/crypt.tmx");
  const std::string text = read_file(crypt);
  const auto line = std::count(text.data(), &text[text.find(R"(<object id="5")")], '\n') + 1;
  const LoadOptions rules{load_legend(source_file("examples/tiled/legend.json"))};
  EXPECT_TRUE(says(github_annotation(checked(crypt, rules), source_file("")),
                   "file=examples/tiled/crypt.tmx,line=" + std::to_string(line) + ','));
}

TEST_F(CiFormats, AnAnnotationPointsAtATileInTheFileOfItsFloor) {
  const auto map = [](const std::string& tiles, const std::string& objects) {
    return R"(<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2"><tile id="1" type="Exit"/></tileset>
<layer name="Walls" width="3" height="2"><data encoding="csv">0,1,0,1,1,0</data></layer>
<layer name="Marks" width="3" height="2"><data encoding="csv">
)" + tiles +
           R"(</data></layer><objectgroup name="Things">
<object id="1" name="a" type="Stairs" x="0" y="0" width="8" height="8"><properties>)" +
           objects + "</objectgroup></map>";
  };
  folder.write("below.tmx", map("0,0,0,\n0,0,2", R"(<property name="map" value="top.tmx"/>
<property name="to" value="a"/></properties></object>)"));
  EXPECT_EQ(place_for("top.tmx", map("0,0,0,\n0,0,0", R"(<property name="map" value="below.tmx"/>
<property name="to" value="a"/></properties></object>
<object id="2" type="Player" x="16" y="0" width="8" height="8"/>)")),
            "::error file=below.tmx,line=6,col=5");
}

TEST_F(CiFormats, AnAnnotationPointsAtAnLdtkEntity) {
  const auto samples = support::data_path("ldtk");
  if (!samples) GTEST_SKIP() << support::kNoData;
  const auto file = *samples / "Typical_TopDown_example.ldtk";
  const std::string text = read_file(file);
  const std::size_t door =
      text.find("\"px\": [48,128],", text.find(R"("identifier": "World_Level_2")"));
  const auto line =
      std::count(text.data(), &text.at(text.find("\"px\": [48,128],\n", door)), '\n') + 1;
  CheckedFile failed{file, "", load(file, with_legend(R"("class:Door": {"lock": "k"})")), Report{}};
  for (const Door& one : failed.map->level.doors()) {
    if (failed.map->level.object_at(one.cells[0])->label.ends_with("Door(48,128)"))
      failed.report->unreachable_doors = {one.cells[0]};
  }
  EXPECT_TRUE(says(github_annotation(failed), ",line=" + std::to_string(line) + ','));
}

TEST_F(CiFormats, AnAnnotationIsOneLineWhateverTheNames) {
  const auto file =
      folder.write("a,b:100%.json",
                   R"({"grid": ["@K$"], "legend": {"K": {"lock": "%0A\n::stop-commands::x"}}})");
  const std::string line = github_annotation(checked(file), folder.path());
  EXPECT_TRUE(line.starts_with("::error file=a%2Cb%3A100%25.json,line=1,")) << line;
  EXPECT_TRUE(says(line, "%250A"));
  EXPECT_EQ(line.find('\n'), line.size() - 1);
}

TEST_F(CiFormats, JUnitHasACaseForEachLevel) {
  JUnitReport report;
  report.add(checked(folder.write("good.txt", "@$")));
  report.add(checked(folder.write("<\"&\x01\xFF>.json", R"({"grid": ["@K$"],
      "legend": {"K": {"lock": "]]></failure>\u0002"}}})")),
             "a&b.svg");
  report.add(checked(folder.write("bad.txt", "@%")));
  const std::string xml = report.xml();
  EXPECT_EQ(xml.find_first_of("\x01\x02\xFF"), std::string::npos);
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(xml.c_str())) << xml;
  const pugi::xml_node suite = document.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.select_nodes("testcase").size(), 3);
  EXPECT_TRUE(says(xml, R"(tests="3" failures="1" errors="1")"));
  const pugi::xml_node failure = suite.select_node("testcase/failure").node();
  EXPECT_STREQ(failure.attribute("type").value(), "unsolvable");
  EXPECT_TRUE(says(failure.child_value(), "]]></failure>"));
  EXPECT_STREQ(failure.next_sibling().child_value(), "[[ATTACHMENT|a&b.svg]]");
}

}  // namespace
}  // namespace leewave::io
