// No route passes through anything that an editor's map has as solid.
#include <cmath>
#include <numbers>
#include <random>

#include "tiled_text.hpp"

namespace leewave::io {
namespace {

TEST(Solid, LevelsThatCannotBeWonFailWithNoLegend) {
  for (const char* name :
       {"thin_wall.tmx", "thin_door.tmx", "tile_shapes_and_walls.tmx", "stacked.ldtk",
        "second_tag.ldtk", "value_group.ldtk", "text_label.tmx", "rule_properties.tmx",
        "tile_shapes.tmx", "collides.tmx", "layer_property.tmx", "class_member.tmx"}) {
    EXPECT_EQ(check_map(load_case(name)).status, CheckStatus::unsolvable) << name;
  }
}

TEST(Solid, WaterErasesNoWall) {
  const Map map =
      load_case("water_under_wall.tmx", with_legend(R"("layer:Water": {"lock": "flippers"})"));
  EXPECT_EQ(rows_of(map.level)[1], "#@fF#F.$#");
  EXPECT_EQ(check_map(map).status, CheckStatus::unsolvable);
}

TEST(Solid, ASelectorMayTestAMemberOfAProperty) {
  const Map map = load_case("class_member.tmx",
                            with_legend(R"("class:*[physics.collides=true]": {"cost": 2})"));
  EXPECT_EQ(rows_of(map.level)[1], "@.~.$");
}

TEST(Solid, ALadderOrAFloorInACollisionLayerIsOpen) {
  for (const char* name : {"ladder.ldtk", "floor_value.ldtk"}) {
    EXPECT_TRUE(check_map(load_case(name))) << name;
  }
}

TEST(Solid, ALineAlongABorderIsAThinWall) {
  const Level level = load_case("grid_line.tmx").level;
  EXPECT_EQ(rows_of(level), Rows(3, "....."));
  EXPECT_EQ(distance(level.grid(), {0, 1}, {0, 2}), 3);
  EXPECT_EQ(solve(load_case("polyline_edge.tmx").level).cost, 4);
}

TEST(Solid, NewerAndOlderFormsOfTiledAreRead) {
  EXPECT_EQ(rows_of(load_case("capsule.tmx").level)[0], ".####.");
  EXPECT_EQ(load_case("tileoffset.tmx").level.starts()[0], (Cell{1, 1}));
  EXPECT_EQ(rows_of(load_case("oblique.tmx").level), (Rows{"#....", "@...$", "....."}));
  EXPECT_EQ(rows_of(load_case("old_properties.json").level), Rows{".#."});
  EXPECT_EQ(load_case("old_object_properties.json").level.starts().size(), 1);
}

TEST(Solid, AnItemOnAWallIsAnErrorThatNamesBoth) {
  const std::string ends = object_at({1, 1}, "start") + object_at({2, 3}, "exit");
  const std::string error =
      error_from([&] { check_map(parse(small_tmx(ends + object_at({0, 0}, "key", "red")))); });
  EXPECT_TRUE(says(error, "Things/red"));
  EXPECT_TRUE(says(error, "Collision"));
  EXPECT_TRUE(says(error_in(small_tmx(object_at({0, 0}, "exit"))), "lies on the wall Collision"));
}

TEST(Solid, PropertiesThatAreRuleWordsCount) {
  const std::string objects = object_at({0, 1}, "", "", property("cost", "4")) +
                              object_at({0, 2}, "", "", property("one_way", "Up")) +
                              object_at({0, 3}, "", "", property("lock", "red")) +
                              object_at({1, 0}, "", "", property("walls", "right, down"));
  const Level level = parse(small_tmx(objects)).level;
  EXPECT_EQ(rows_of(level)[0], "#~>R");
  EXPECT_FALSE(shortest_path(level.grid(), {1, 0}, {1, 1}));
}

/// A random rectangle, polygon or line, with its corners in pixels.
struct Drawn {
  std::string xml;
  std::vector<Point> corners;
  bool closed = true;
};

Drawn draw_shape(std::mt19937& random, const std::string& attributes) {
  const auto between = [&](int low, int high) {
    return low + (static_cast<double>(random() % 10'000) * (high - low) / 10'000);
  };
  const auto text = [](double number) { return std::to_string(number); };
  const Point at{between(0, 80), between(0, 80)};
  const double degrees = random() % 2 == 0 ? 0 : between(0, 360);
  Drawn drawn{"<object " + attributes + " x=\"" + text(at.x) + "\" y=\"" + text(at.y) +
              "\" rotation=\"" + text(degrees) + '"'};
  if (random() % 2 == 0) {
    const Point size{between(0, 4) + 0.1, between(5, 70)};
    drawn.xml += " width=\"" + text(size.x) + "\" height=\"" + text(size.y) + "\"/>";
    drawn.corners = {{0, 0}, {size.x, 0}, size, {0, size.y}};
  } else {
    drawn.closed = random() % 2 == 0;
    drawn.xml += drawn.closed ? "><polygon points=\"" : "><polyline points=\"";
    for (int i = 0; i < 3; ++i) {
      const Point corner = drawn.corners.emplace_back(between(-40, 40), between(-40, 40));
      drawn.xml += (i == 0 ? "" : " ") + text(corner.x) + ',' + text(corner.y);
    }
    drawn.xml += "\"/></object>";
  }
  const double turn = degrees * std::numbers::pi / 180;
  for (Point& corner : drawn.corners) {
    corner = {at.x + (corner.x * std::cos(turn)) - (corner.y * std::sin(turn)),
              at.y + (corner.x * std::sin(turn)) + (corner.y * std::cos(turn))};
  }
  return drawn;
}

bool step_crosses(const Drawn& drawn, Cell from, Cell to) {
  const auto parts = [](Point a, Point b, Point c, Point d) {
    const auto side = [&](Point p) {
      return ((b.x - a.x) * (p.y - a.y)) - ((b.y - a.y) * (p.x - a.x));
    };
    return side(c) * side(d) < -1e-3;
  };
  const Point a{(10.0 * from.col) + 5, (10.0 * from.row) + 5};
  const Point b{(10.0 * to.col) + 5, (10.0 * to.row) + 5};
  const std::vector<Point>& corners = drawn.corners;
  for (std::size_t i = 0; i + (drawn.closed ? 0 : 1) < corners.size(); ++i) {
    const Point c = corners[i];
    const Point d = corners[(i + 1) % corners.size()];
    if (parts(a, b, c, d) && parts(c, d, a, b)) return true;
  }
  return false;
}

/// The number of legal steps, none of which may cross the shape.
int expect_no_step_across(const Drawn& drawn, const Grid& grid) {
  int steps = 0;
  for (std::size_t i = 0; i < grid.shape().size(); ++i) {
    const Cell from = grid.shape().cell(i);
    if (!grid.is_open(from)) continue;
    for (const Reached& next : Searcher{grid}.range({&from, 1}, {.limit = 1})) {
      EXPECT_FALSE(step_crosses(drawn, from, next.cell))
          << to_string(from) << " to " << to_string(next.cell);
      ++steps;
    }
  }
  return steps;
}

TEST(Solid, NoStepCrossesAWallOrADoorOfAnyShape) {
  int steps = 0;
  for (std::uint32_t seed = 0; seed < 600 && !HasFailure(); ++seed) {
    std::mt19937 random{seed};
    const bool is_door = seed % 2 == 0;
    const Drawn drawn =
        draw_shape(random, is_door ? R"(type="door" name="red")" : R"(type="wall")");
    SCOPED_TRACE(drawn.xml);
    const std::string map = small_tmx(drawn.xml, "", {8, 8});
    if (is_door && error_in(map).find(" lies ") != std::string::npos) continue;  // outside the map
    const Level level = parse(map).level;
    steps += expect_no_step_across(drawn, level.grid());
    // A diagonal may brush the tip of a door, where two straight steps lead around it anyway.
    if (!is_door)
      steps += expect_no_step_across(
          drawn, level.grid(Movement{Moves::eight, Diagonal::one, Corners::squeeze}));
  }
  EXPECT_GT(steps, 200'000);
}

}  // namespace
}  // namespace leewave::io
