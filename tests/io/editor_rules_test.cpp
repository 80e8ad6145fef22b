// Water, links, switches and blocks on an editor's map.
#include "tiled_text.hpp"

namespace leewave::io {
namespace {

const char* const kWater = R"("layer:Water": {"needs": "flippers"}, "layer:Bridge": "floor")";

CheckStatus status_of(const std::string& map, const std::string& legend = "") {
  return check_map(parse(map, "map", with_legend(legend))).status;
}

std::string resized(const std::string& object, int width, int height) {
  return replaced(
      object, R"(width="10" height="10")",
      "width=\"" + std::to_string(width) + "\" height=\"" + std::to_string(height) + '"');
}

TEST(Stacking, AWallStandsInWaterABridgeCrossesItAndAKeyLiesInIt) {
  const auto opened = [](const char* name) { return load_case(name, with_legend(kWater)); };
  EXPECT_EQ(rows_of(opened("water_under_wall.tmx").level)[1], "#@fw#w.$#");
  EXPECT_TRUE(check_map(opened("water_bridge.tmx")));
  const Map lake = opened("water_key.tmx");
  EXPECT_EQ(lake.level.meaning({1, 2}), Meaning::key("boss").with(Meaning::needing("flippers")));
  EXPECT_EQ(check_map(lake).status, CheckStatus::unsolvable);
}

TEST(Stacking, WaterThatIsDrawnOverAWallLeavesIt) {
  const std::string layers = tile_layer("Rocks", "0,1,0,0,0,0,0,0,0,0,0,0") +
                             tile_layer("Water", "1,1,1,0,0,0,0,0,0,0,0,0");
  EXPECT_EQ(rows_in(small_tmx("", layers),
                    with_legend(kWater + std::string{R"(, "layer:Rocks": "wall")"}))[0],
            "##w.");
}

TEST(Stacking, ItemsAndArrowsKeepWhatTheyLieOn) {
  const std::string objects = object_at({1, 0}, "block") + object_at({1, 0}, "plate", "a") +
                              object_at({1, 1}, "stairs", "", property("to", "top")) +
                              object_at({2, 3}, "", "top") +
                              object_at({1, 2}, "", "", property("one_way", "up"));
  const Level level = parse(small_tmx(objects, tile_layer("Ice", "0,0,0,0,0,1,1,0,0,0,0,0")), "map",
                            with_legend(R"("layer:Ice": "ice")"))
                          .level;
  EXPECT_TRUE(level.flags()[0].starts_on);
  EXPECT_EQ(level.meaning({1, 1}), Meaning::link_to({2, 3}));
  EXPECT_EQ(level.meaning({1, 2}), Meaning::ice().with(Meaning::one_way(Direction::up)));
  EXPECT_TRUE(says(error_in(small_tmx(object_at({1, 0}, "block") + object_at({1, 0}, "block"))),
                   "share the cell 1,0"));
}

TEST(Stacking, RulesOfTheGroundAddUpInAnyOrderUnlessFloorCoversThem) {
  const auto under = [](const Rows& names, const std::string& objects = "") {
    std::string layers;
    for (const std::string& name : names) layers += tile_layer(name, "0,1,0,0,0,0,0,0,0,0,0,0");
    const std::string more = R"(, "layer:Current": {"conveyor": "left"}, "layer:Mud": {"cost": 3})";
    return parse(small_tmx(objects, layers), "map", with_legend(kWater + more))
        .level.meaning({0, 1});
  };
  const Meaning water = Meaning::needing("flippers");
  const Meaning river = water.with(Meaning::conveying(Direction::left));
  EXPECT_EQ(under({"Water", "Current"}), river);
  EXPECT_EQ(under({"Current", "Water"}), river);
  EXPECT_EQ(under({"Water"}, object_at({0, 1}, "", "", property("conveyor", "left"))), river);
  EXPECT_EQ(under({"Water", "Mud"}), water.with(Meaning::costing(3)));
  EXPECT_EQ(under({"Water", "Water"}), water);
  EXPECT_EQ(under({"Water", "Current", "Bridge"}), Meaning::floor());
}

TEST(Stacking, RulesThatCannotShareACellAreRefusedUnlessTheyAreCovered) {
  const auto with = [](const std::string& name, const std::string& value, const char* type = "") {
    return object_at({1, 1}, type, "", property(name, value));
  };
  const std::string both = with("needs", "flippers") + with("needs", "boots");
  EXPECT_TRUE(says(error_in(small_tmx(both)), "flippers at 1,1, and a cell cannot have both"));
  EXPECT_EQ(rows_in(small_tmx(both + object_at({1, 1}, "wall")))[1], ".#..");
  for (const std::string& objects : {with("ice", "true") + with("conveyor", "up"),
                                     with("one_way", "up") + with("one_way", "left"),
                                     with("needs", "boat") + with("needs", "boots", "exit")}) {
    EXPECT_TRUE(says(error_in(small_tmx(objects)), "cannot have both")) << objects;
  }
}

TEST(Stacking, AWideSwitchPlateOrBlockIsStillOne) {
  const auto cells = [](const std::string& type, const std::string& inside = "") {
    return parse(small_tmx(resized(object_at({1, 1}, type, "a", inside), 20, 20)))
        .level.special_cells()
        .size();
  };
  for (const char* type : {"switch", "plate", "block"}) EXPECT_EQ(cells(type), 1) << type;
  EXPECT_EQ(cells("switch", property("sets", "on")), 4);
  EXPECT_EQ(cells("gate"), 4);
}

TEST(Stacking, ABlockThatFillsAWideCorridorIsAskedAbout) {
  const std::string map =
      drawn_tmx({"@...$#", ".....#"}, resized(object_at({0, 1}, "block"), 20, 20));
  EXPECT_THROW(status_of(map), NeedsLegend);
  EXPECT_EQ(status_of(map, R"("class:block": "wall")"), CheckStatus::unsolvable);
}

TEST(Links, EachStaircaseLeadsOnlyToItsOwnEnd) {
  const Map map = load_case("stairs_pairs.tmx");
  EXPECT_EQ(map.level.meaning({1, 2}).link, (Cell{1, 4}));
  EXPECT_EQ(map.level.meaning({1, 4}).link, (Cell{1, 2}));
  EXPECT_EQ(check_map(map).status, CheckStatus::unsolvable);
}

TEST(Links, WhatALinkLeadsToNeedsNoMeaningAndIsNoSecondStart) {
  for (const char* type : {"Marker", "spawn", "stairs", ""}) {
    const Map map =
        parse(drawn_tmx({"@.#.$"}, object_at({0, 1}, "pit", "", property("to", "Below")) +
                                       object_at({0, 3}, type, "below")));
    EXPECT_EQ(map.level.meaning({0, 1}), Meaning::link_to({0, 3}, true)) << type;
    EXPECT_EQ(map.level.starts().size(), 1) << type;
    EXPECT_TRUE(map.guesses.things.empty()) << type;
    EXPECT_TRUE(check_map(map)) << type;
  }
}

TEST(Links, ALinkToNowhereIsAnError) {
  const auto with_stairs = [](const std::string& inside, const std::string& more = "") {
    return drawn_tmx({"@.#..$"}, with_id(7, object_at({0, 1}, "stairs", "", inside)) + more);
  };
  EXPECT_TRUE(says(error_in(with_stairs(property("to", "attic"))), R"(stairs#7 leads to "attic")"));
  EXPECT_TRUE(says(error_in(with_stairs(reference("to", 9))), "refers to the object 9"));
  EXPECT_TRUE(says(error_in(with_stairs(property("to", "a"),
                                        object_at({0, 3}, "", "a") + object_at({0, 4}, "", "a"))),
                   "leads to both"));
  EXPECT_TRUE(
      says(error_from([&] { status_of(with_stairs(reference("to", 0))); }), "leads nowhere"));
  EXPECT_TRUE(says(error_in(with_stairs(""), with_legend(R"("class:stairs": {"link": "$to"})")),
                   "leads nowhere"));
}

TEST(Links, OneThatLeadsNowhereIsAskedAboutIfItCanBeReached) {
  for (const char* type : {"pit", "teleport", "stairs"}) {
    const auto at = [&](Cell cell) {
      return drawn_tmx({"@.$#.#", "...###"}, object_at(cell, type));
    };
    for (const Cell cell : {Cell{1, 1}, Cell{1, 3}}) {
      EXPECT_TRUE(says(error_from([&] { status_of(at(cell)); }), R"("to" is missing)")) << type;
    }
    EXPECT_EQ(status_of(at({0, 4})), CheckStatus::passed) << type;
    EXPECT_EQ(status_of(at({1, 1}), "\"class:" + std::string{type} + R"(": "wall")"),
              CheckStatus::passed);
  }
}

TEST(Links, AKeyPropertyLocksStairsOrAGateAndPutsAnExitInDoubt) {
  const std::string key = property("key", "boss");
  for (const std::string& way :
       {object_at({0, 3}, "stairs", "", property("to", "end") + key) + object_at({0, 4}, "", "end"),
        object_at({0, 3}, "gate", "a", property("open_when", "off") + key)}) {
    EXPECT_EQ(status_of(drawn_tmx({"#.@..$"}, way)), CheckStatus::unsolvable);
    EXPECT_EQ(status_of(drawn_tmx({"#.@..$"}, way + object_at({0, 1}, "key", "boss"))),
              CheckStatus::passed);
  }
  EXPECT_THROW(status_of(drawn_tmx({"#@."}, object_at({0, 2}, "exit", "", key))), NeedsLegend);
}

TEST(Wires, FlagsMatchInAnyLetterCaseAndNearMissesAreListed) {
  const auto trap = [](const std::string& name) {
    return parse(
        drawn_tmx({"#@..$"}, with_id(1, object_at({0, 2}, "switch", name, property("sets", "on"))) +
                                 object_at({0, 3}, "gate", "trap", property("open_when", "off"))));
  };
  EXPECT_EQ(check_map(trap("Trap")).status, CheckStatus::unsolvable);
  EXPECT_EQ(trap("Trap").ignored, Rows{});
  EXPECT_EQ(trap("trip").ignored, Rows{"switch Things/trip#1 (it works no gate)"});
  const Map keys = parse(
      drawn_tmx({"#@..$"}, object_at({0, 2}, "key", "Red") + object_at({0, 3}, "door", "red")));
  EXPECT_EQ(check_map(keys).status, CheckStatus::unsolvable);
  EXPECT_TRUE(says(keys.ignored.at(0), R"(key "Red" where "red" is needed)"));
}

TEST(Wires, AGateWithNoNameIsAskedForOne) {
  EXPECT_TRUE(says(error_from([] { status_of(drawn_tmx({"#@.$"}, object_at({0, 2}, "gate"))); }),
                   "a name is missing"));
}

TEST(Wires, AFieldCalledClosesMustNotOpenItsGate) {
  const auto map = [](const std::string& of_gate) {
    return drawn_tmx({"#@..$"}, object_at({0, 2}, "switch", "",
                                          reference("closes", 1) + property("sets", "on")) +
                                    with_id(1, object_at({0, 3}, "gate", "", of_gate)));
  };
  EXPECT_TRUE(says(error_in(map("")), R"("open_when" with the value "off")"));
  EXPECT_EQ(status_of(map(property("open_when", "off"))), CheckStatus::unsolvable);
}

TEST(Links, StairsInAWallMakeNoWayThroughIt) {
  const auto stairs = [](Cell one, Cell other) {
    return object_at(one, "stairs", "a", property("to", "a")) +
           object_at(other, "stairs", "a", property("to", "a"));
  };
  const Map map =
      parse(drawn_tmx({".......", "#######", "#@.#.$#", "#######"}, stairs({1, 1}, {1, 4})));
  EXPECT_EQ(solve(map.level).cost, 4);
  EXPECT_EQ(map.level.thin_walls({1, 1}), side(Direction::up));
  EXPECT_TRUE(says(error_in(drawn_tmx({"#@.#.$#"}, stairs({0, 3}, {0, 0}))), "between two rooms"));
  EXPECT_EQ(status_of(drawn_tmx({"...#..", "@#.#.$", "...#.."}, stairs({1, 1}, {0, 4}))),
            CheckStatus::passed);
}

TEST(Wires, AReferenceEitherWayMakesOneFlag) {
  const auto map = [](const std::string& of_switch, const std::string& of_gate) {
    return drawn_tmx({"#.@.$"}, with_id(1, object_at({0, 1}, "switch", "lever", of_switch)) +
                                    with_id(2, object_at({0, 3}, "gate", "bars", of_gate)));
  };
  EXPECT_EQ(status_of(map("", "")), CheckStatus::unsolvable);
  for (const std::string& wired : {map(reference("gate", 2), ""), map("", reference("switch", 1)),
                                   map(reference("opens", 2), reference("by", 1))}) {
    EXPECT_EQ(parse(wired).level.flags().size(), 1);
    EXPECT_EQ(status_of(wired), CheckStatus::passed);
  }
}

TEST(Wires, ThingsOfOneNameFollowTheirOwnWires) {
  const std::string objects = object_at({0, 1}, "switch", "lever", reference("opens", 1)) +
                              with_id(1, object_at({0, 3}, "gate", "bars")) +
                              with_id(2, object_at({0, 4}, "gate", "bars")) +
                              object_at({0, 6}, "switch", "lever", reference("opens", 2));
  EXPECT_EQ(status_of(drawn_tmx({"#.@..$."}, objects)), CheckStatus::unsolvable);
}

TEST(Wires, AGateWithNoWireFollowsTheOneWithItsName) {
  const std::string objects = object_at({0, 1}, "switch", "lever", reference("opens", 1)) +
                              with_id(1, object_at({0, 3}, "gate", "bars")) +
                              object_at({0, 4}, "gate", "bars");
  EXPECT_EQ(status_of(drawn_tmx({"#.@..$"}, objects)), CheckStatus::passed);
}

TEST(Wires, SwitchesThatShareOnlySomeGatesAreRefused) {
  const std::string objects =
      object_at({0, 1}, "switch", "", reference("a", 1) + reference("b", 2)) +
      with_id(1, object_at({0, 3}, "gate")) + with_id(2, object_at({0, 4}, "gate")) +
      with_id(3, object_at({0, 6}, "switch", "", reference("a", 2)));
  EXPECT_TRUE(
      says(error_in(drawn_tmx({"#.@..$."}, objects)), "switch#3 does not work Things/gate#1"));
}

TEST(Wires, AButtonOpensEachDoorInItsList) {
  const std::string list = R"(<property name="doors" type="list"><item type="object" value="1"/>)"
                           R"(<item type="object" value="2"/></property>)";
  const std::string objects = object_at({0, 1}, "Button", "", list) +
                              with_id(1, object_at({0, 3}, "Bars")) +
                              with_id(2, object_at({0, 4}, "Bars")) + object_at({0, 5}, "Bars");
  const Level level =
      parse(
          drawn_tmx({"#.@...$"}, objects), "map",
          with_legend(R"("class:Button": {"switch": "$doors", "sets": "on"}, "class:Bars": "floor",
                           "class:Bars[referenced]": {"gate": "$name"})"))
          .level;
  EXPECT_EQ(rows_of(level)[0], "#s@GG.$");
  EXPECT_EQ(solve(level).cost, 6);
}

TEST(Wires, AnObjectWithNoMeaningRelaysAButtonOrStandsForItsCircuit) {
  const auto status = [](const std::string& of_timer, const std::string& of_bars) {
    return status_of(
        drawn_tmx({"#.@.$."}, object_at({0, 1}, "Button", "", reference("wire", 1)) +
                                  with_id(1, object_at({0, 5}, "Timer", "", of_timer)) +
                                  with_id(2, object_at({0, 3}, "Bars", "", of_bars))),
        R"("class:Button": {"switch": "$wire"}, "class:Bars": {"gate": "$wire"},
           "class:Bars[wire=]": {"gate": "$name"})");
  };
  EXPECT_EQ(status("", ""), CheckStatus::unsolvable);
  EXPECT_EQ(status(reference("again", 1) + reference("then", 2), ""), CheckStatus::passed);
  EXPECT_EQ(status("", reference("wire", 1)), CheckStatus::passed);
}

TEST(Fields, AnyValueMayComeFromTheObject) {
  const std::string objects =
      object_at({1, 0}, "Belt", "", property("Way", "Left") + property("drag", "2.5")) +
      object_at({1, 1}, "Bars", "a", property("open", "false")) +
      object_at({1, 2}, "Seal", "", reference("needs", 4) + property("n", "2")) +
      with_id(4, object_at({1, 3}, "Gem", "", property("colour", "ruby"))) +
      object_at({2, 0}, "Hole", "", property("to", "a") + property("drop", "true")) +
      object_at({2, 1}, "Coin", "") + object_at({2, 2}, "Coin", "lucky");
  const Level level = parse(small_tmx(objects), "map", with_legend(R"(
      "class:Belt": {"conveyor": "$way", "cost": "$drag"},
      "class:Bars": {"gate": "$name", "open_when": "$open"},
      "class:Seal": {"lock": "$needs", "count": "$n"}, "class:Gem": {"key": "$colour"},
      "class:Hole": {"link": "$to", "forced": "$drop"},
      "class:Coin": {"key": "$$"}, "class:Coin[name=lucky]": {"link": "a"})"))
                          .level;
  EXPECT_EQ(level.meaning({1, 0}), Meaning::conveying(Direction::left).with(Meaning::costing(2.5)));
  EXPECT_EQ(level.meaning({1, 1}), Meaning::gate("a", OpenWhen::off));
  EXPECT_EQ(level.meaning({1, 2}), Meaning::lock("ruby", 2));
  EXPECT_EQ(level.meaning({2, 0}), Meaning::link_to({1, 1}, true));
  EXPECT_EQ(level.meaning({2, 1}), Meaning::key("$"));
  EXPECT_EQ(level.meaning({2, 2}), Meaning::link_to({1, 1}));
}

TEST(Fields, OneThatIsMissingOrWrongNamesTheObjectAndTheEntry) {
  const std::string map =
      small_tmx(with_id(3, object_at({1, 1}, "Belt", "", property("way", "in"))));
  const std::string missing = error_in(map, with_legend(R"("class:Belt": {"conveyor": "$dir"})"));
  EXPECT_TRUE(
      says(missing, R"("class:Belt" does not fit Things/Belt#3: it has no value for "dir")"));
  EXPECT_TRUE(says(error_in(map, with_legend(R"("class:Belt": {"conveyor": "$way"})")), "Belt#3"));
  EXPECT_EQ(
      rows_in(map,
              with_legend(R"("class:Belt": {"conveyor": "$dir"}, "class:Belt[dir=]": "ice")"))[1],
      ".i..");
  EXPECT_THROW(with_legend(R"("class:Belt": {"key": "$a", "lock": "$b"})"), Error);
}

TEST(Fields, PropertiesThatAreNamedForRulesCount) {
  const std::string objects = object_at({1, 0}, "", "", property("ice", "true")) +
                              object_at({1, 1}, "", "", property("needs", "boat")) +
                              object_at({1, 2}, "", "", property("switch", "a")) +
                              object_at({1, 3}, "Portcullis", "", property("switch", "a"));
  const Map map = parse(small_tmx(objects));
  EXPECT_EQ(rows_of(map.level)[1], "iws.");
  ASSERT_EQ(map.guesses.things.size(), 1);
  EXPECT_EQ(map.guesses.things[0].key, "class:Portcullis");
}

TEST(Fields, ANumberMayStandForAnyRule) {
  EXPECT_EQ(
      rows_in("2,3,4\n1,5,0\n", with_legend(R"("2": "ice", "3": {"link": [1, 0]}, "4": "block",
                                                     "5": {"needs": "$5"})")),
      (Rows{"i^O", ".w#"}));
}

}  // namespace
}  // namespace leewave::io
