#include <sstream>

#include "reading.hpp"

namespace leewave::io {
namespace {

TEST(Query, SaysWhyThereIsNoPath) {
  const Map stairs = parse("@*#$", "map", with_legend(R"("*": {"portal": "up"})"));
  EXPECT_TRUE(says(find_path(stairs, {}).reason, "portal up at 0,1 has no other end"));
  EXPECT_TRUE(says(find_path(parse("@A$"), {}).reason, "`solve`"));
  EXPECT_TRUE(says(find_path(parse("@#$"), {}).reason, "walls"));
  EXPECT_TRUE(
      says(find_path(parse("@<$", "map", with_legend(R"("<": {"one_way": "left"})")), {}).reason,
           "one-way"));
  EXPECT_TRUE(says(find_path(parse("0,1"), {Cell{0, 0}, {{0, 1}}}).reason, "`wall=1`"));
  EXPECT_TRUE(
      says(find_path(parse("@.#$.\n....."), {.walker = {.agent = {2}}}).reason, "too narrow"));
}

TEST(Query, RefusesToGuessAStartOrAGoal) {
  EXPECT_TRUE(says(error_from([] { find_path(parse("..$"), {}); }), "`start`"));
  EXPECT_TRUE(says(error_from([] { find_path(parse("@@$"), {}); }), "2 starts"));
  EXPECT_TRUE(says(error_from([] { find_path(parse("@.a"), {}); }), "`solve`"));
  EXPECT_TRUE(says(error_from([] { find_field(parse("0,1"), {{{0, 0}}}); }), "`wall=1`"));
}

TEST(Query, ReadsACellOnlyAsARowAndAColumn) {
  const Map map = parse(".....\n.....");
  EXPECT_EQ(parse_cell(map, "(1, 4)", "start"), (Cell{1, 4}));
  EXPECT_TRUE(says(error_from([&] { parse_cell(map, "4,1", "start"); }), "did you mean 1,4"));
  for (const char* text : {"1", "1,2,3", "1.5,2", "a,b", "99999999999,0", "1m,2m", ""}) {
    EXPECT_THROW(parse_cell(map, text, "start"), Error) << text;
  }
}

TEST(Query, AFieldTooLongForIntegersIsStillExact) {
  const FieldAnswer answer =
      find_field(parse("1,2000000000,2000000000", "map", {.costs = true}), {{{0, 0}}});
  std::ostringstream out;
  write_csv(out, answer.distances);
  EXPECT_EQ(out.str(), "0,2000000000,4000000000\n");
}

TEST(Table, IsWrittenAsNumPyWritesIt) {
  std::vector<std::int32_t> open;
  const auto file = source_file("tests/io/data/npy/int32.npy");
  const Level level = load(file).level;
  for (const Kind kind : level.kinds()) open.push_back(kind == Kind::wall ? 0 : 1);
  std::ostringstream out;
  write_npy(out, {level.shape(), open});
  EXPECT_EQ(out.str(), read_file(file));
}

TEST(WriteFile, LeavesTheOldFileIfWritingFails) {
  const Scratch folder;
  const auto path = folder.write("out.csv", "old");
  const auto fail = [](std::ostream& out) { (out << "new").setstate(std::ios::badbit); };
  EXPECT_THROW(write_file(path, fail), FileError);
  EXPECT_THROW(write_file(path, [](std::ostream&) { throw Cancelled{}; }), Cancelled);
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(folder.names().size(), 1);
}

TEST(WriteFile, WritesThroughALinkAndKnowsAnInputByAnyName) {
  const Scratch folder;
  const std::vector<std::filesystem::path> inputs{folder.write("map.csv", "old")};
  std::filesystem::create_symlink(inputs[0], folder / "link.csv");
  EXPECT_TRUE(
      says(error_from([&] { require_writable(folder / "link.csv", inputs); }), "is an input"));
  write_file(folder / "link.csv", [](std::ostream& out) { out << "new"; });
  EXPECT_EQ(read_file(inputs[0]), "new");
}

TEST(Scenario, ReadsXBeforeYAndGoesOnAfterAWrongRow) {
  const Scratch folder;
  const Grid grid = parse("...\n...").level.grid({Moves::eight});
  const auto file =
      folder.write("a.scen",
                   "version 1.0\n0 my map.map 3 2 0 0 2 1 2.41\n0\tm\t3\t2\t0\t0\t2\t1\t2.43\n"
                   "0 m 3 2 0 0 2 0 3\n0 m 3 2 0 0 2 9 3\n0 m 3 2 1 1 1 1 0\n");
  const ScenarioResult result = run_scenario(grid, load_scenario(file, grid.shape()));
  std::vector<std::int64_t> lines;
  std::ranges::transform(result.mismatches, std::back_inserter(lines),
                         [](const Mismatch& mismatch) { return mismatch.row.line; });
  EXPECT_EQ(result.rows, 5);
  EXPECT_EQ(lines, (std::vector<std::int64_t>{3, 4, 5}));
  EXPECT_TRUE(says(error_from([&] { load_scenario(file, {3, 2}); }),
                   "a.scen:2:1: this row is for a map 3 wide"));
}

TEST(Scenario, PublishedLengthsMatch) {
  const auto folder = support::data_path("maps");
  if (!folder) GTEST_SKIP() << support::kNoData;
  for (const std::string name : {"arena.map", "den520d.map", "random-64-64-20.map"}) {
    const Grid grid = load(*folder / name).level.grid({Moves::eight});
    EXPECT_TRUE(run_scenario(grid, load_scenario(*folder / (name + ".scen"), grid.shape()))
                    .mismatches.empty())
        << name;
  }
}

TEST(CheckFiles, ReportsInOrderAndGoesOnAfterABadFile) {
  const Scratch folder;
  for (int i = 10; i < 40; ++i)
    folder.write("set/" + std::to_string(i) + ".txt", Rows{"@.$", "@#$", "@%$"}[i % 3]);
  folder.write("set/art.png", "");
  folder.write("set/other.json", R"({"legend": {"~": "wall"}})");
  folder.write("set/.hidden/old.txt", "");
  const auto legend = folder.write("set/legend.json", "{}");
  const LevelFiles files = find_levels(std::vector{folder / "set"}, {}, legend);
  EXPECT_EQ(files.skipped, (std::vector{folder / "set/art.png", folder / "set/other.json"}));

  std::vector<std::filesystem::path> order;
  const CheckTally tally =
      check_files(files.levels, {.batch = {4}, .on_result = [&](const CheckedFile& checked) {
                                   order.push_back(checked.path);
                                 }});
  EXPECT_EQ(order, files.levels);
  EXPECT_EQ(describe(tally), "30 levels: 10 passed, 10 failed, 10 could not be checked.");
}

TEST(Words, ControlCharactersAndBrokenTextAreEscaped) {
  EXPECT_EQ(printable("é\x1b[2J\xC2\x9B\xFF"), "é\\x1b[2J\\xc2\\x9b\\xff");
  EXPECT_EQ(format_cost(1200), "1200");
  EXPECT_EQ(format_cost(2.414213562), "2.41421");
}

}  // namespace
}  // namespace leewave::io
