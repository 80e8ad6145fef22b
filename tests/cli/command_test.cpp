#include "command.hpp"

namespace leewave::io {
namespace {

TEST_F(Command, PathGivesACostOrTheReasonForNone) {
  expect("leewave path lee.txt --from 0,0 --to 1,2 --json", 0,
         R"({"status":"found","cost":3,"path":[[0,0],)");
  expect("leewave path lee.txt --from 0,0 --to 7,5", 0, "costs 12.");
  expect("leewave path --to 9,9 --to 7,5 --from 0,0 lee.txt", 0, "to 7,5 costs 12.");
  expect("leewave path lee.txt --from 0,0 --to 0,9 --json", 1,
         R"("unreachable","cost":null,"path":[])");
  expect("leewave path lee.txt --from 0,0 --to 0,5 --json", 1, "blocked_goal");
  expect("leewave path lee.txt --from 0,5 --to 0,0", 1, "--wall 1");
  expect("leewave path lee.txt --from 0,5 --to 0,6 --wall 1", 0, "costs 1.");
  expect("leewave path examples/castle.txt", 1, "leewave solve");
  expect("echo '@.$' | leewave path -", 0, "@*$");
}

TEST_F(Command, AnIndexStandsInForItsMap) {
  expect("leewave index lee.txt --moves 8 -o lee.lwi", 0, "10 x 10 cells, for 8 moves");
  const std::string ends = " --from 0,0 --to 9,9 --to 7,5 --json | cut -d, -f1,2";
  EXPECT_EQ(run("leewave path lee.lwi" + ends).out,
            run("leewave path lee.txt --moves 8" + ends).out);
  expect("leewave path lee.lwi --from 0,0 --to 0,5", 1, "the goal 0,5 is closed");
  expect("leewave path lee.lwi --from 0,0 --to 0,9", 1, "every way is closed");
  expect("leewave path lee.lwi", 2, "give --from ROW,COL and --to ROW,COL");
  expect("leewave path lee.lwi --from 0,0 --to 0,1 --moves 4", 2, "built for 8 moves");
  folder.write("lee.scen", "version 1\n0\tlee.map\t10\t10\t0\t0\t3\t0\t3\n");
  expect("leewave scen lee.lwi lee.scen", 0, "1 of 1 row match");
  expect("leewave path lee.lwi --from 0,0 --to 0,1 --wall 1", 2, "read as it was built");
  expect("leewave solve lee.lwi", 2, "this is an index");
}

TEST_F(Command, ABadIndexOrOneThatIsTooLargeIsRefused) {
  expect("leewave index lee.txt -o lee.lwi --json", 0, R"("moves":4,"bytes":)");
  expect("head -c 300 lee.lwi > cut.lwi; leewave path cut.lwi", 2,
         "cut.lwi: this index is cut short");
  expect("cp lee.txt text.lwi; leewave path text.lwi", 2, "not a Leewave index");
  expect(": > empty.lwi; leewave path empty.lwi", 2, "not a Leewave index");
  expect("leewave index lee.txt -o lee.txt", 2, "this file is an input");
  const Outcome refused = run("leewave index lee.txt -o large.lwi --memory-limit 0.0001");
  EXPECT_EQ(refused.code, 3);
  EXPECT_TRUE(says(refused.err, "this index would take"));
  EXPECT_FALSE(std::filesystem::exists(folder / "large.lwi"));
}

TEST_F(Command, EachOptionOverridesTheLevelsOwnMovementByItself) {
  folder.write("own.json", R"({"grid": ["@#", ".$"], "moves": 8, "corners": "cut"})");
  for (const std::string command : {"leewave path own.json", "leewave solve own.json"}) {
    expect(command, 0, "costs 1.41421");
    expect(command + " --diagonal one", 0, "costs 1.");
    expect(command + " --corners never", 0, "costs 2.");
    expect(command + " --moves 4", 0, "costs 2.");
    expect(command + " --moves 4 --corners cut", 2, "corners has no effect");
  }
  expect("leewave replay own.json '(DR)'", 0, "ins in 1 step");
  expect("leewave replay own.json '(DR)' --moves 4", 1, "needs eight moves");
  expect("leewave tour own.json --via 1,1", 0, "1.41421");
  expect("leewave convert own.json --json", 0, R"("moves": 8,"corners": "cut"})");
  expect("leewave convert own.json --json --moves 4", 0, R"(],"moves": 4})");
  folder.write("gap.json", R"({"grid": ["@#", "#$"], "moves": 8, "corners": "squeeze"})");
  expect("leewave check gap.json own.json", 0, "ok");
  expect("leewave check gap.json --moves 4", 1, "walled in");
}

TEST_F(Command, NothingLeadsThroughAWallThatAKeyLiesOn) {
  folder.write("slip.json",
               R"({"grid": ["@#$"], "objects": [{"at": [0, 1], "is": {"key": "k"}}]})");
  for (const std::string line : {"check slip.json", "solve slip.json", "replay slip.json RR"}) {
    expect("leewave " + line, 2, "the key k at 0,1 would erase the wall at 0,1");
  }
  expect("leewave path slip.json", 1, "No path");
  expect("leewave path slip.json --to 0,1", 1, "would erase the wall");
  expect("leewave info slip.json", 0, "k at 0,1");
}

TEST_F(Command, PathTakesEveryMovementOption) {
  folder.write("gap.txt", "@#\n#$\n");
  folder.write("room.txt", "@....\n.....\n...$.\n.....\n");
  expect("leewave path gap.txt --moves 8", 1, "No path");
  expect("leewave path gap.txt --moves 8 --corners squeeze", 0, "costs 1.41421.");
  expect("leewave path room.txt --moves 8 --diagonal one", 0, "costs 3.");
  expect("leewave path room.txt --smooth --json", 0, R"("path":[[0,0],[2,3]])");
  expect("leewave path room.txt --smooth", 0, "Smoothed, it is 3.60555 long.");
  expect("echo '@.\n#$' | leewave path - --waypoints", 0, "It turns at 0,1.");
  expect("leewave path room.txt --fewest-turns --waypoints --json | tr -cd '[' | wc -c", 0, "4");
  expect("leewave path room.txt --size 3", 1, "too close to a wall");
  expect("leewave path lee.txt --from 0,0 --to 0,9 --closest --json", 1, R"("status":"closest")");
  expect("echo 1,5,2 | leewave path - --costs --from 0,0 --to 0,2", 0, "costs 7.");
  expect("leewave path room.txt --corners cut", 2, "corners");
  expect("leewave path room.txt --smooth --waypoints", 2, "excludes");
}

TEST_F(Command, PathOnARobotsMapIsInMetres) {
  expect("leewave path examples/ros/office.yaml --from 1m,1m --to 9m,1.5m --radius 0.25 --json", 0,
         R"("world_path":[[1.025,1.025],)");
  expect("leewave path examples/ros/office.yaml --from -0.4m,-0.4m --to 9m,1.5m", 1,
         "unknown space");
  expect("leewave field examples/ros/office.yaml --from 1m,1m --limit 0.1m", 0, "reaches 13 cells");
  expect("leewave tour examples/ros/office.yaml --from 1m,1m --via 2m,1m", 0, "costs 20 (1.00 m).");
  expect("leewave path examples/ros/office.png --from 109,30 --to 99,190 --radius 0.45", 1,
         "too narrow for a radius of 0.45 m");
}

TEST_F(Command, FieldPrintsOrWritesItsValues) {
  folder.write("row.txt", "@..#.\n");
  expect("leewave field row.txt --json", 0, R"("field":[[0,1,2,null,null]])");
  expect("leewave field row.txt --limit 1 -o -", 0, "0,1,inf,inf,inf\n");
  expect("leewave field row.txt -o out.csv >/dev/null && cat out.csv", 0, "0,1,2,inf,inf\n");
  expect("leewave field row.txt -o out.npy >/dev/null && cat out.npy", 0, "'shape': (1, 5)");
  expect("leewave field row.txt --from 0,0 --from 0,2 --start-value -5 --start-value 0 -o -", 0,
         "-5,-4,-3,");
  expect("leewave field row.txt --to-sources --show directions -o -", 0,
         "none,left,left,none,none");
  expect("leewave field row.txt --from 0,0 --from 0,4 --show nearest -o -", 0, "0,0,0,-1,1");
  expect("leewave field row.txt --trace 0,2 --json", 0, "[[0,0],[0,1],[0,2]]");
  expect("leewave field row.txt --from 0,3", 2, "row.txt: the source 0,3 is in a wall");
}

TEST_F(Command, SolveExitsByItsStatus) {
  expect(R"(echo '["@.a..","###.#","b.A.B"]' | leewave solve - --json)", 0,
         R"({"status":"optimal","cost":8,"lower_bound":8,)");
  expect("echo '@Aa' | leewave solve -", 1, "unsolvable");
  expect("echo 'a@$' | leewave solve - --goal keys+exit", 0, "costs 3.");
  expect(R"(echo '@~$' | leewave solve - --legend '{"legend": {"~": {"cost": 4}}}')", 0,
         "costs 5, in 2 steps.");
  expect("echo '@..' | leewave solve -", 2, "<stdin>: ");
}

TEST_F(Command, ALimitOrCtrlCEndsALongSearch) {
  std::mt19937 random{1};
  std::string hall;
  for (int cell = 0; cell < 100 * 101; ++cell)
    hall += cell % 101 == 100 ? '\n' : "a........."[random() % 10];
  hall[0] = '@';
  folder.write("hall.txt", hall);
  expect("leewave solve hall.txt --time-limit 0.05 --json", 3, R"("stopped_by":"time")");
  EXPECT_EQ(
      run("timeout --preserve-status -s INT 0.3 leewave solve hall.txt --time-limit inf").code,
      130);
}

TEST_F(Command, CheckGivesALineForEachLevelAndTheWorstCode) {
  folder.write("set/good.txt", "@.$#a");
  expect("leewave check set", 0, "1 level: 1 passed, 0 failed.");
  expect("leewave check set --strict", 1, "FAIL set/good.txt");
  expect("leewave check set examples/dungeon.json", 1, "FAIL examples/dungeon.json: softlock");
  folder.write("set/bad.txt", "@%$");
  const Outcome outcome = run("leewave check set examples/castle.txt --json");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(says(outcome.err, "set/bad.txt:1:2"));
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 3);
  EXPECT_TRUE(
      says(outcome.out, R"({"file":"examples/castle.txt","status":"passed","solvable":true,)"));
}

TEST_F(Command, CheckCanAllowSoftlocks) {
  expect("leewave check examples/dungeon.json --allow-softlocks", 0, "ok   examples/dungeon.json");
  expect("echo '@#$' | leewave check - --allow-softlocks", 1, "unsolvable");
}

TEST_F(Command, CheckDrawsEachFailureUnderANameOfItsOwn) {
  for (const char* name : {"set/a/b.txt", "set/a-b.txt", "set/A-b.txt", "set/c/b.txt"})
    folder.write(name, "@#$");
  folder.write("set/good.txt", "@.$");
  expect("leewave check set --draw out/new", 1, "\n  picture: out/new/c-b.txt.svg\n");
  EXPECT_EQ(run("LC_ALL=C ls out/new").out,
            "A-b.txt.svg\na-b.txt-2.svg\na-b.txt-3.svg\nc-b.txt.svg\n");
  expect("leewave check set/c/b.txt --draw one --png; cat one/b.txt.png", 0, "IEND");
  expect("leewave check set --draw all.svg", 2, "give it a folder");
  expect("leewave check examples/tiled-dungeon/softlock --draw one.png; cat one.png", 0, "IEND");
  expect("leewave solve examples/tiled-dungeon/sound --draw two.png && cat two.png", 0, "IEND");
  expect("leewave check set --draw lee.txt", 2, "lee.txt: cannot make a folder");
  expect("leewave check set/good.txt --draw a.svg --png", 2, "--png is for a folder");
}

TEST_F(Command, CheckWritesForGitHubAndJUnit) {
  folder.write("set/shut.txt", "@#$");
  folder.write("set/good.txt", "@.$");
  expect("cd set; GITHUB_WORKSPACE=.. leewave check . --format github", 1,
         "::error file=set/shut.txt,line=1,col=3,title=Level cannot be won::");
  const Outcome outcome = run("leewave check set --format junit --verbose");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(outcome.out.starts_with("<?xml") && outcome.out.ends_with("</testsuites>\n"));
  EXPECT_TRUE(says(outcome.err, "2 levels: 1 passed, 1 failed."));
  EXPECT_EQ(run("leewave check set --format json").out, run("leewave check set --json").out);
  expect("leewave check set --format junit --json", 2, "choose one");
  expect("leewave check set --format tap", 2, "--format");
}

TEST_F(Command, SolveTakesAFolderOrSeveralFiles) {
  folder.write("set/a.txt", "@.$");
  folder.write("set/b.txt", "a@$");
  expect("leewave solve set --draw routes", 0,
         "ok   set/a.txt: The best route costs 2.\n  picture: routes/a.txt.svg\n");
  expect("leewave solve set/b.txt examples/castle.txt --goal keys+exit --json", 0,
         R"({"file":"set/b.txt","status":"optimal","cost":3,)");
  folder.write("set/c.txt", "@#$");
  expect("leewave solve set", 1, "3 levels: 2 solved, 1 unsolvable.");
  folder.write("set/0.txt", "@%$");
  expect("leewave solve set", 2, "set/0.txt:1:2");
  EXPECT_EQ(std::ranges::count(run("leewave solve set --json").out, '\n'), 4);
}

TEST_F(Command, NamesAClassThatItIgnoredEvenInBrief) {
  std::filesystem::copy(source_file("examples/tiled"), folder / "set");
  const std::string keep = read_file(folder / "set/keep.tmx");
  folder.write("set/bars.tmx", replaced(keep, R"(type="Door")", R"(type="Bars")"));
  expect("leewave check set/bars.tmx set/keep.tmx", 2, "depends on class Bars");
  expect("leewave check set/keep.tmx set/keep.tmx", 0, "(ignored class Water)\n");
  expect("leewave info set/bars.tmx --starter-legend", 0, R"("class:Bars": "wall")");
  EXPECT_TRUE(says(run("leewave check set/bars.tmx --json").out,
                   R"("legend":{"legend": {"class:Bars": "wall"}})"));
  folder.write("set/hero.tmx", replaced(keep, "Player", "Hero"));
  expect("leewave solve set/hero.tmx", 2, "(ignored class Hero");
}

TEST_F(Command, ReplayTakesMovesOrTheOutputOfSolve) {
  expect("echo '@.$' | leewave replay - RR", 0, "The route wins");
  expect("echo '@#$' | leewave replay - RR --json", 1, R"("violation":"wall")");
  expect("leewave solve examples/castle.txt --json | leewave replay examples/castle.txt --route -",
         0, "The route wins");
}

TEST_F(Command, TourRegionsAndScenAnswer) {
  expect("echo '.@...' | leewave tour - --via 0,4 --via 0,0 --json", 0,
         R"("cost":5,"lower_bound":5,"order":[1,0])");
  expect("echo 'a@..b' | leewave tour - --return", 0, "costs 8.");
  expect("echo '@.#a' | leewave tour -", 1, "0,3 is out of reach");
  expect("echo '..#.' | leewave regions - --json", 0,
         R"({"count":2,"sizes":[2,1],"labels":[[1,1,0,2]]})");
  folder.write("a.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
  folder.write("a.scen", "version 1\n0 a.map 2 2 0 0 1 1 1.41421\n");
  expect("leewave scen a.map a.scen", 0, "1 of 1 row match");
  expect("leewave scen a.map a.scen --moves 4", 1, "recorded 1.41421, found 2");
}

TEST_F(Command, InfoAndConvertShowHowAFileWasRead) {
  const std::string keep = " examples/tiled/keep.tmx --legend examples/tiled/legend.json";
  expect("leewave info" + keep, 0, "class Water as cost 3");
  expect("leewave info --json" + keep, 0, R"("format":"tiled","rows":6,"cols":12,"regions":3)");
  expect("leewave convert" + keep + " -o keep.json && leewave solve keep.json", 0, "costs 16.");
}

TEST_F(Command, DrawsOnEverySearch) {
  for (const std::string command : {"path", "field", "solve", "check", "regions", "info"}) {
    expect(
        "leewave " + command + " examples/maze.txt --draw a.svg --animate >/dev/null && cat a.svg",
        0, "</svg>");
    expect("leewave " + command + " examples/maze.txt --draw a.png >/dev/null && cat a.png", 0,
           "IEND");
  }
  expect("leewave path examples/maze.txt --draw a.gif", 2, ".svg or .png");
  expect("leewave path examples/maze.txt --draw a.png --animate", 2, "only SVG");
}

TEST_F(Command, BadUsageAndBadInputExitWithTwo) {
  expect("leewave", 2, "Commands:");
  expect("leewave path", 2, "leewave path --help");
  expect("leewave path lee.txt --from 0,0 --from 1,1 --to 1,2", 2, "--from");
  expect("leewave path lee.txt --moves 6", 2, "6");
  expect("leewave path absent.txt", 2, "absent.txt: cannot read it");
  expect("leewave path lee.txt --from 0,0 --to 10,0", 2, "lee.txt: goal 10,0 is outside");
  expect("leewave --version", 0, "leewave 0.");
  for (const std::string command : {"path", "field", "solve", "check", "replay", "tour", "regions",
                                    "scen", "info", "convert"}) {
    expect("leewave " + command + " --help", 0, "Examples:\n  leewave " + command);
  }
}

TEST_F(Command, NeverWritesOverAnInput) {
  folder.write("map.csv", "1,1\n");
  std::filesystem::copy(source_file("examples/ros"), folder / "ros");
  expect("leewave field map.csv --from 0,0 -o ./map.csv", 2, "is an input");
  expect("leewave field - --from 0,0 -o map.csv <map.csv", 2, "is an input");
  expect("leewave info ros/office.yaml --draw ros/office.png", 2, "is an input");
  EXPECT_EQ(read_file(folder / "map.csv"), "1,1\n");
}

TEST_F(Command, NamesItsOwnFlagsWhereTheLibraryNamesAnOption) {
  expect("echo 1,2 | leewave info -", 2, R"(give --legend a file such as {"legend")");
  expect("echo 1,0 | leewave info - --costs", 2, "For a wall, say --zero wall;");
  expect("echo 1,0 | leewave info - --costs --zero wall", 0, "number 0 as wall");
  expect("echo 1,0 | leewave info - --costs --zero free", 2, "not supported");
  expect("echo 1,-2.5 | leewave info - --costs", 2, "say so with --wall -2.5\n");
  expect("echo '@.$' | leewave info - --open-unknown", 2, "--open-unknown is for a ROS map");
  expect("echo '..$' | leewave path -", 2, "give --from ROW,COL");
  expect("leewave path lee.txt --from 0,5 --to 0,0 --json", 1, "and --wall 1 reverses that");
  EXPECT_TRUE(says(run("echo 1,2 | leewave check - --json").out, "with --costs"));
}

TEST_F(Command, BlamesNoFileForABadOption) {
  for (const std::string words :
       {"solve --time-limit 0", "tour --memory-limit 0", "path --size 0"}) {
    const Outcome outcome = run("leewave " + words + " examples/maze.txt");
    EXPECT_EQ(outcome.code, 2) << words;
    EXPECT_FALSE(says(outcome.err, "maze.txt")) << outcome.err;
  }
}

TEST_F(Command, SaysWhatToTypeInPlaceOfASlip) {
  expect("leewave slove lee.txt", 2, "'slove' is not a command; begin with one of path, field,");
  expect("leewave path lee.txt --start 0,0", 2, "no option --start");
  expect("leewave path lee.txt --from 0 1", 2, "'1' was not expected");
  expect("leewave solve lee.txt --time-limit 5s", 2, "a number of seconds");
  expect("leewave path examples", 2, "only `leewave check`");
  expect("echo 'version 1\n0 a.map 2 2 0 0 1 1 2' | leewave scen - a.map", 2,
         "is a Moving AI scenario");
}

TEST_F(Command, CheckTellsTheLevelsInAFolderFromItsOtherFiles) {
  folder.write("set/good.txt", "@.$");
  folder.write("set/README.txt", "Levels, by us.");
  folder.write("set/tiles.json", R"({"type": "tileset", "tilewidth": 8})");
  folder.write("set/distances.csv", "0,1,2\n");
  expect("leewave check set -v", 0, "skip set/distances.csv\n");
  folder.write("set/sheet.csv", "@,A,$\n#,#,a\n");
  expect("leewave check set", 1, "2 levels: 1 passed, 1 failed; 3 other files skipped.");
}

TEST_F(Command, UsesColourAndAProgressBarOnlyOnATerminal) {
  EXPECT_EQ(run("leewave solve examples/castle.txt").out.find('\x1b'), std::string::npos);
  if (run_on_terminal("true").code != 0) GTEST_SKIP() << "there is no `script` to make a terminal";
  EXPECT_TRUE(
      says(run_on_terminal("NO_COLOR= leewave solve examples/castle.txt").out, "\x1b[38;5;"));
  EXPECT_EQ(run_on_terminal("NO_COLOR=1 leewave solve examples/castle.txt").out.find('\x1b'),
            std::string::npos);
  EXPECT_TRUE(
      says(run_on_terminal("leewave check examples/castle.txt examples/maze.txt").out, "] 2 of 2"));
}

}  // namespace
}  // namespace leewave::io
