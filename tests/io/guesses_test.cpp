// `check` passes no map on a guess.
#include <random>
#include <set>

#include "tiled_text.hpp"

namespace leewave::io {
namespace {

std::string question_about(const Map& map) {
  return error_from([&] { check_map(map); });
}

/// The legend that check_map proposes.
LoadOptions proposal_for(const Map& map) {
  try {
    check_map(map);
  } catch (const NeedsLegend& question) {
    return {.legend = legend_from_json(question.legend())};
  }
  ADD_FAILURE() << "no question was asked";
  return {};
}

/// A corridor with one key for two doors, of which one leads nowhere.
std::string two_doors(const std::string& name, const std::string& properties = "") {
  return small_tmx(object_at({0, 1}, "door", name) + object_at({0, 2}, "start") +
                       object_at({0, 3}, "key", name, properties) +
                       object_at({0, 4}, "door", name) + object_at({0, 5}, "exit"),
                   "", {1, 6});
}

TEST(Guesses, WhatDecidesTheVerdictIsNamedWithALegendThatSettlesIt) {
  for (const auto& [name, cause] : {std::pair{"unknown_class.tmx", "class LockedDoor"},
                                    {"second_wall_layer.tmx", "layer Walls 2"},
                                    {"unknown_exit.tmx", R"("class:LevelExit": "exit")"}}) {
    const Map map = load_case(name);
    EXPECT_TRUE(says(question_about(map), cause));
    EXPECT_EQ(check_map(load_case(name, proposal_for(map))).status, CheckStatus::unsolvable);
  }
  EXPECT_TRUE(
      check_map(load_case("unknown_class.tmx", with_legend(R"("class:LockedDoor": "ignore")"))));
}

TEST(Guesses, DecorationNeedsNoLegend) {
  const std::string objects =
      object_at({1, 0}, "start") + object_at({1, 3}, "exit") + object_at({1, 1}, "Vase");
  const Map map = parse(small_tmx(objects, tile_layer("Flowers", "0,0,1,0,0,0,1,0,0,0,0,0")));
  ASSERT_EQ(map.guesses.things.size(), 2);
  EXPECT_EQ(map.guesses.things[0].objects, (std::vector<Cell>{{1, 1}}));
  EXPECT_TRUE(check_map(map));
}

TEST(Guesses, AKeyWithSeveralDoorsMustBeKnownToBeKeptOrUsedUp) {
  const auto with = [](const char* legend) {
    return parse(two_doors("red"), "map", {.legend = legend_from_json(legend)});
  };
  EXPECT_TRUE(says(question_about(with("{}")), R"(whether a door uses up the key "red")"));
  EXPECT_TRUE(check_map(with(R"({"consumable": []})")));
  EXPECT_EQ(check_map(with(R"({"consumable": ["red"]})")).status, CheckStatus::softlock);
  EXPECT_TRUE(check_map(parse(two_doors("red", property("consumable", "false")))));
  EXPECT_FALSE(check_map(parse(two_doors("red", property("consumable", "true")))));
}

TEST(Guesses, AConsumableNameMustMatchSomethingInTheRun) {
  const Scratch folder;
  const std::vector files{folder.write("a.tmx", two_doors("ruby")),
                          folder.write("b.tmx", two_doors("small"))};
  const CheckFilesOptions options{
      .load = {.legend = legend_from_json(R"({"consumable": ["small"]})")}};
  EXPECT_EQ(check_files(std::span{files}.first(1), options).bad, 1);
  const CheckTally both = check_files(files, options);
  EXPECT_EQ(std::pair(both.passed, both.failed), (std::pair<std::size_t, std::size_t>{1, 1}));
}

TEST(Guesses, AStarterLegendExplainsEverything) {
  for (const char* name : {"unknown_class.tmx", "second_wall_layer.tmx", "unknown_exit.tmx"}) {
    const std::string text = starter_legend(source_file("tests/io/data/cases") / name);
    EXPECT_EQ(load_case(name, {.legend = legend_from_json(text)}).guesses.things.size(), 0) << text;
  }
}

constexpr int kClasses = 4;

/// One of the rules beyond keys and arrows.
std::string random_rule(Cell cell, std::mt19937& random) {
  const std::string way{to_string(static_cast<Direction>(random() % 4))};
  const std::vector<std::string> objects{
      object_at(cell, "", "", property("ice", "true")),
      object_at(cell, "", "", property("conveyor", way)),
      object_at(cell, "", "", property("fragile", "true")),
      object_at(cell, "", "", property("needs", "red")),
      object_at(cell, "block"),
      object_at(cell, "switch", "a"),
      object_at(cell, "gate", "a", property("open_when", random() % 2 == 0 ? "on" : "off")),
      object_at(cell, "pit", "", property("to", "landing")),
      object_at(cell, "stairs", "", property("to", "landing"))};
  return objects[random() % objects.size()];
}

std::string random_map(std::mt19937& random, bool has_more_rules) {
  constexpr Shape kShape{3, 6};
  std::vector<Cell> cells;
  for (std::size_t i = 1; i < kShape.size(); ++i) {
    cells.insert(cells.begin() + static_cast<int>(random() % i), kShape.cell(i));
  }
  std::size_t next = 0;
  std::string objects = object_at(cells[next++], "start");
  objects += object_at(cells[next++], "exit");
  if (random() % 2 == 0) {
    objects += object_at(cells[next++], "key", "red");
    objects += object_at(cells[next++], "door", "red");
  }
  for (int i = 0; i < kClasses; ++i) objects += object_at(cells[next++], "C" + std::to_string(i));
  for (auto left = random() % 4; left > 0; --left) objects += object_at(cells[next++], "wall");
  if (has_more_rules) objects += object_at(cells[next++], "", "landing", property("cost", "1"));
  for (auto left = random() % 5; left > 0; --left) {
    if (has_more_rules) {
      objects += random_rule(cells[next++], random);
      continue;
    }
    const auto arrow = static_cast<Direction>(random() % 4);
    objects += object_at(cells[next++], "", "", property("one_way", std::string{to_string(arrow)}));
  }
  return small_tmx(objects, "", kShape);
}

std::set<bool> verdicts_under_every_legend(const std::string& map) {
  std::set<bool> verdicts;
  for (int walls = 0; walls < 1 << kClasses; ++walls) {
    std::string entries;
    for (int i = 0; i < kClasses; ++i) {
      entries += (i == 0 ? "\"class:C" : ", \"class:C") + std::to_string(i) +
                 ((walls >> i) % 2 == 1 ? R"(": "wall")" : R"(": "ignore")");
    }
    verdicts.insert(static_cast<bool>(check(parse(map, "map", with_legend(entries)).level)));
  }
  return verdicts;
}

TEST(Guesses, AMapPassesOnlyIfItDoesUnderEveryLegend) {
  int passed = 0;
  int asked = 0;
  for (std::uint32_t seed = 0; seed < 4000 && !HasFailure(); ++seed) {
    std::mt19937 random{seed};
    const std::string map = random_map(random, seed % 2 == 1);
    const std::set<bool> verdicts = verdicts_under_every_legend(map);
    try {
      const bool passes = static_cast<bool>(check_map(parse(map)));
      EXPECT_TRUE(passes ? verdicts == std::set{true} : verdicts.contains(false)) << map;
      passed += passes ? 1 : 0;
    } catch (const NeedsLegend&) {
      EXPECT_EQ(verdicts.size(), 2) << seed;
      ++asked;
    }
  }
  EXPECT_GT(passed, 50);
  EXPECT_GT(asked, 50);
}

}  // namespace
}  // namespace leewave::io
