#include "tiled_text.hpp"

namespace leewave::io {
namespace {

std::filesystem::path tiled_file(std::string_view name) {
  return source_file("tests/io/data/tiled") / name;
}

TEST(Tiled, EveryExportOfALevelIsThatLevel) {
  const Level expected = load(tiled_file("keep.json")).level;
  int exports = 0;
  for (const auto& entry : std::filesystem::directory_iterator{tiled_file("")}) {
    if (!entry.path().extension().string().starts_with(".tm")) continue;
    const Level level = load(entry.path(), with_legend(R"("class:Water": {"cost": 3})")).level;
    EXPECT_EQ(rows_of(level), rows_of(expected)) << entry.path();
    EXPECT_EQ(level.doors().size(), 2) << entry.path();
    EXPECT_EQ(solve(level).cost, solve(expected).cost) << entry.path();
    ++exports;
  }
  EXPECT_EQ(exports, 16);
}

TEST(Tiled, NamesThingsAsTheEditorDoesAndSaysWhatItIgnored) {
  const Map map = load(tiled_file("csv.tmx"), with_legend(R"("layer:Lava": "wall")"));
  EXPECT_EQ(map.level.object_at({4, 1})->label, "Things/red#2");
  EXPECT_EQ(map.ignored, (Rows{"layer Ground", "class Water",
                               "legend entry \"layer:Lava\" (it matches nothing)"}));
  EXPECT_TRUE(says(describe_reading(map), "layer Walls as wall"));
  EXPECT_EQ(map.files.size(), 3);
}

TEST(Tiled, AnObjectTakesTheCellsWhoseCentresItCovers) {
  const auto covered = [](const std::string& object) {
    return rows_in(small_tmx(R"(<object class="goal" )" + object + "</object>"));
  };
  EXPECT_EQ(covered(R"(x="14" y="6" width="20" height="20">)"), (Rows{"#...", ".$$.", ".$$."}));
  EXPECT_EQ(covered(R"(x="21" y="11" width="2" height="2">)"), (Rows{"#...", "..$.", "...."}));
  EXPECT_EQ(covered(R"(x="30" y="0" width="30" height="10" rotation="90">)"),
            (Rows{"#.$.", "..$.", "..$."}));
  EXPECT_EQ(covered(R"(x="10" y="30" width="20" height="10" gid="1">)"),
            (Rows{"#...", "....", ".$$."}));
  EXPECT_EQ(covered(R"(x="12" y="2" width="26" height="26"><ellipse/>)"),
            (Rows{"#.$.", ".$$$", "..$."}));
  EXPECT_EQ(covered(R"(x="40" y="30"><polygon points="0,0 -32,0 0,-32"/>)"),
            (Rows{"#..$", "..$$", ".$$$"}));
  EXPECT_EQ(covered(R"(x="5" y="25"><polyline points="0,0 20,0 20,-10"/>)"),
            (Rows{"#...", "..$.", "$$$."}));
}

TEST(Tiled, AKeyOrAStartTakesOneCellWhateverItsSize) {
  EXPECT_EQ(rows_in(small_tmx(R"(<object type="SPAWN" x="10" y="0" width="30" height="30"/>)")),
            (Rows{"#...", "..@.", "...."}));
}

TEST(Tiled, TheMostSpecificLegendKeyWins) {
  const std::string map =
      small_tmx(R"(<object type="Chest" x="15" y="25"/><object type="Chest" x="25" y="25">)"
                R"(<properties><property name="loot" value="Gem"/></properties></object>)"
                R"(<object x="35" y="25"/>)",
                tile_layer("Water", "0,0,0,0,1,2,0,0,0,0,0,0"));
  EXPECT_EQ(
      rows_in(map,
              with_legend(
                  R"("layer:water": "wall", "layer:Water=2": {"cost": 2}, "layer:Things": "exit",)"
                  R"("class:Chest": "wall", "class:Chest[loot=Gem]": {"key": "gem"})")),
      (Rows{"#...", "#~..", ".#g$"}));
}

TEST(Tiled, FloorPaintedOverACollisionLayerOpensNoWall) {
  const std::string map = small_tmx("", tile_layer("Grass", "1,1,1,1,1,1,1,1,1,1,1,1"));
  EXPECT_EQ(rows_in(map, with_legend(R"("layer:Grass": "floor")")), (Rows{"#...", "....", "...."}));
}

TEST(Tiled, ADoorMayPointAtItsKey) {
  const Level level =
      parse(
          small_tmx(
              R"(<object id="1" type="key" x="15" y="15"/><object id="2" type="door" x="25" y="15">)"
              R"(<properties><property name="key" type="object" value="1"/></properties></object>)"))
          .level;
  EXPECT_EQ(level.doors()[0].name, level.keys()[0].name);
}

TEST(Tiled, NeverGuessesAtTheRules) {
  const std::string door = small_tmx(R"(<object id="7" type="Door" x="15" y="15"/>)");
  EXPECT_TRUE(says(error_in(door), "cannot tell which key opens Things/Door#7"));
  EXPECT_TRUE(says(error_in(door), R"("class:Door": {"lock": "NAME"})"));
  EXPECT_EQ(rows_in(door, with_legend(R"("class:Door": "floor")")), (Rows{"#...", "....", "...."}));
  EXPECT_TRUE(says(error_in(replaced(door, "Collision", "Blocks")),
                   R"(layers are "Blocks" and "Things". The classes are "Door")"));
  EXPECT_TRUE(
      says(error_in(door, with_legend(R"("layer:Thngs": "wall")")), R"("layer:Things" would)"));
  EXPECT_TRUE(says(error_in(small_tmx(R"(<object type="key" x="95" y="5"/>)")), "outside the map"));
  EXPECT_TRUE(says(
      error_in(small_tmx(R"(<object type="key" x="15" y="5"/><object type="exit" x="15" y="5"/>)")),
      "share the cell 0,1"));
}

TEST(Tiled, RefusesWhatItCannotRead) {
  const std::string map = small_tmx("");
  EXPECT_TRUE(says(error_in(replaced(map, "orthogonal", "hexagonal")), "this map is hexagonal"));
  EXPECT_TRUE(says(error_in(replaced(map, "orthogonal", "staggered")), "this map is staggered"));
  EXPECT_TRUE(says(error_in(map.substr(0, 150)), "cut short"));
  EXPECT_TRUE(says(error_in(replaced(map, "1,0,0,", "1,")),
                   "layer \"Collision\": its tile data is damaged"));
  EXPECT_TRUE(
      says(error_in(replaced(map, R"(width="4" height="3")", R"(width="90000" height="90000")")),
           "past the limits"));
  EXPECT_TRUE(says(error_in(small_tmx("", R"(<tileset firstgid="1" source="gone.tsx"/>)")),
                   "tileset gone.tsx is missing"));
  std::string groups;
  for (int i = 0; i < 1000; ++i) groups = "<group>" + std::move(groups) + "</group>";
  EXPECT_TRUE(says(error_in(small_tmx("", groups)), "nest deeper"));
}

TEST(Tiled, RefusesALongNameThatManyObjectsInherit) {
  std::string layer = "<objectgroup name=\"" + std::string(1 << 20, 'n') + "\">";
  for (int id = 100; id < 100'000; ++id)
    layer += R"(<object x="1" y="1" id=")" + std::to_string(id) + "\"/>";
  EXPECT_TRUE(says(error_in(small_tmx("", layer + "</objectgroup>")), "the limit of 512 MiB"));
}

TEST(Tiled, RefusesCompressedDataOfAnotherSizeThanItsLayer) {
  for (const char* name : {"zlib.tmx", "gzip.tmx", "zstd.tmx", "base64.tmx"}) {
    for (const char* size :
         {R"(name="Walls" width="2" height="2")", R"(name="Walls" width="8000" height="8000")"}) {
      const std::string text =
          replaced(read_file(tiled_file(name)), R"(name="Walls" width="12" height="6")", size);
      EXPECT_TRUE(says(error_from([&] { parse(text, tiled_file(name)); }), "tile data is damaged"))
          << name;
    }
  }
}

TEST(Tiled, OpensStickerKnightOnceItsWallsAreNamed) {
  const auto folder = support::data_path("tiled");
  if (!folder) GTEST_SKIP() << support::kNoData;
  for (const char* name : {"sandbox.tmx", "sandbox2.tmx"}) {
    EXPECT_TRUE(says(error_from([&] { load(*folder / name); }), "\"ground\""));
    const Map map =
        load(*folder / name, with_legend(R"("layer:ground": "wall", "class:hero": "start")"));
    EXPECT_EQ(map.level.starts().size(), 1);
    EXPECT_TRUE(find_path(map, {}).path) << name;
  }
}

/// A level of 2 by 2 cells of 8 pixels, with one entity in the middle of its bottom right cell.
std::string ldtk_level(const std::string& name, int x, int y, const std::string& entity,
                       const std::string& walls = "1,0,0,0") {
  return R"({"identifier": ")" + name + R"(", "pxWid": 16, "pxHei": 16, "worldX": )" +
         std::to_string(x) + R"(, "worldY": )" + std::to_string(y) +
         R"(, "layerInstances": [{"__identifier": "Entities", "__type": "Entities", "__gridSize": 4, "entityInstances": [)"
         R"({"__identifier": ")" +
         entity +
         R"(", "px": [12, 16], "__pivot": [0.5, 1], "width": 8, "height": 8}]},)"
         R"({"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8, "__cWid": 2, "__cHei": 2, "intGridCsv": [)" +
         walls + "]}]}";
}

std::string ldtk_project(const std::string& layout, const std::string& levels) {
  return R"({"jsonVersion": "1.5.3", "worldLayout": ")" + layout + R"(", "levels": [)" + levels +
         "]}";
}

TEST(Ldtk, JoinsLevelsWhereTheyLieWithWallsAround) {
  const std::string levels =
      ldtk_level("West", -16, 0, "Player") + ',' + ldtk_level("East", 0, 8, "Exit", "0,2,0,0");
  EXPECT_EQ(rows_in(ldtk_project("Free", levels)), (Rows{"#.##", ".@.#", "##.$"}));
  EXPECT_EQ(
      rows_in(ldtk_project("Free", levels), with_legend(R"("layer:Walls=2": {"cost": 2})"))[1],
      ".@.~");
  EXPECT_EQ(
      rows_in(
          R"({"jsonVersion": "1.5.3", "levels": [], "worlds": [{"identifier": "Earth", "levels": [)" +
          levels + "]}]}"),
      (Rows{"#.##", ".@.#", "##.$"}));
}

TEST(Ldtk, ReadsLevelsFromFilesOfTheirOwn) {
  const Scratch folder;
  const auto project = folder.write(
      "game.ldtk",
      ldtk_project(
          "GridVania",
          R"({"identifier": "Cave", "pxWid": 16, "pxHei": 16, "layerInstances": null, "externalRelPath": "game/Cave.ldtkl"})"));
  EXPECT_TRUE(says(error_from([&] { load(project); }), "Cave.ldtkl is missing"));
  folder.write("game/Cave.ldtkl", ldtk_level("Cave", 0, 0, "Player"));
  EXPECT_EQ(rows_of(load(project).level), (Rows{"#.", ".@"}));
}

TEST(Ldtk, LevelsOnDifferentPlanesLieApartAndAreJoinedByLinks) {
  const std::string one = ldtk_level("One", -1, -1, "Player");
  const std::string two = ldtk_level("Two", -1, -1, "Exit");
  const std::string project = ldtk_project("LinearHorizontal", one + ',' + two);
  EXPECT_EQ(rows_in(project), (Rows{"#.##.", ".@#.$"}));
  EXPECT_EQ(rows_in(project, {.levels = {"Two"}}), (Rows{"#.", ".$"}));
  EXPECT_TRUE(says(error_in(project, {.levels = {"Three"}}), R"(there are "One" and "Two")"));
  EXPECT_TRUE(says(error_in(ldtk_project("Free", one + ',' + two)), "overlap"));

  const std::string pit =
      R"("entityInstances": [{"__identifier": "Pit", "px": [12, 4], "fieldInstances": [)"
      R"({"__identifier": "to", "__value": {"entityIid": "e"}}]},)";
  const std::string below =
      replaced(replaced(two, "{", R"({"worldDepth": -1, )"), R"("px")", R"("iid": "e", "px")");
  const std::string linked =
      ldtk_project("Free", replaced(one, R"("entityInstances": [)", pit) + ',' + below);
  EXPECT_EQ(solve(parse(linked).level).cost, 2);
  EXPECT_TRUE(says(error_in(linked, {.levels = {"One"}}), "not in the level"));
  const std::string to_point = replaced(linked, R"({"entityIid": "e"})", R"({"cx": 1, "cy": 3})");
  EXPECT_EQ(parse(to_point).level.meaning({0, 1}).link, (Cell{1, 0}));
}

TEST(Ldtk, LevelsOfAWorldAreOneGameOnlyIfTheyTouch) {
  const auto with_second_at = [](int x, int y) {
    return ldtk_project(
        "Free", ldtk_level("One", 0, 0, "Player") + ',' + ldtk_level("Two", x, y, "Player"));
  };
  EXPECT_EQ(parse(with_second_at(16, 0)).games, Rows{});
  EXPECT_EQ(parse(with_second_at(0, 16)).games, Rows{});
  EXPECT_EQ(parse(with_second_at(16, 16)).games, (Rows{"One", "Two"}));
  EXPECT_EQ(parse(with_second_at(32, 0)).games, (Rows{"One", "Two"}));
  EXPECT_EQ(parse(with_second_at(32, 0)).level.starts().size(), 1);
}

TEST(Ldtk, LevelsThatAreGamesOfTheirOwnAreCheckedOneByOne) {
  const std::string project =
      ldtk_project("LinearVertical",
                   ldtk_level("One", -1, -1, "Player") + ',' + ldtk_level("Two", -1, -1, "Player"));
  EXPECT_THROW(check_map(parse(project)), SeveralLevels);

  const Scratch folder;
  const std::vector<std::filesystem::path> files{folder.write("game.ldtk", project)};
  Rows parts;
  check_files(files,
              {.on_result = [&](const CheckedFile& checked) { parts.push_back(checked.part); }});
  EXPECT_EQ(parts, (Rows{"World/One", "World/Two"}));
}

TEST(Ldtk, AStackOfTilesIsPaintedFromTheBottomUp) {
  const std::string tiles =
      R"("layerInstances": [{"__identifier": "Lake", "__type": "Tiles", "__gridSize": 8, "__cWid": 2,
          "__cHei": 2, "gridTiles": [{"px": [8, 0], "t": 0}, {"px": [8, 0], "t": 1},
                                     {"px": [0, 8], "t": 1}, {"px": [0, 8], "t": 0}]},)";
  const std::string level =
      replaced(ldtk_level("One", 0, 0, "Player"), R"("layerInstances": [)", tiles);
  EXPECT_EQ(rows_in(ldtk_project("Free", level),
                    with_legend(R"("layer:Lake=0": "floor", "layer:Lake=1": {"needs": "boat"})")),
            (Rows{"#w", ".@"}));
}

TEST(Ldtk, FetchesBothKeysOfTheTopDownSample) {
  const auto file = support::data_path("ldtk/Typical_TopDown_example.ldtk");
  if (!file) GTEST_SKIP() << support::kNoData;
  EXPECT_TRUE(
      says(error_from([&] { load(*file); }), R"("class:Door[lockedWith=KeyA]": {"lock": "KeyA"})"));
  const Map map = load(
      *file,
      with_legend(R"("class:Item[type=KeyA]": {"key": "A"}, "class:Item[type=KeyB]": {"key": "B"},
      "class:Door[lockedWith=KeyA]": {"lock": "A"}, "class:Door[lockedWith=KeyB]": {"lock": "B"}, "class:Door": "floor")"));
  EXPECT_EQ(solve(map.level).cost, 58);
}

TEST(Ldtk, WiresTheButtonsOfTheTopDownSample) {
  const auto file = support::data_path("ldtk/Typical_TopDown_example.ldtk");
  if (!file) GTEST_SKIP() << support::kNoData;
  const Level level = load(*file, with_legend(R"("class:Door": {"lock": "$lockedWith"},
      "class:Door[lockedWith=]": "floor", "class:Door[lockedWith=][referenced]": {"gate": "$name"},
      "class:SecretWall": {"gate": "$name"}, "class:Button": {"switch": "$targets"})"))
                          .level;
  std::vector<std::pair<std::size_t, std::size_t>> cells;
  for (const Flag& flag : level.flags())
    cells.emplace_back(flag.switches.size(), flag.gates.size());
  EXPECT_EQ(cells, (decltype(cells){{1, 2}, {1, 1}, {1, 4}}));
}

}  // namespace
}  // namespace leewave::io
