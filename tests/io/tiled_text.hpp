// Small Tiled maps, written as text.
#pragma once

#include "reading.hpp"

namespace leewave::io {

inline std::string tile_layer(const std::string& name, const std::string& tiles,
                              Shape shape = {3, 4}) {
  return R"(<layer name=")" + name + R"(" width=")" + std::to_string(shape.cols) + R"(" height=")" +
         std::to_string(shape.rows) + R"("><data encoding="csv">)" + tiles + "</data></layer>";
}

/// Its cells are 10 pixels wide, and it has a wall at its top left.
inline std::string small_tmx(const std::string& objects, const std::string& layers = "",
                             Shape shape = {3, 4}) {
  std::string tiles = "1";
  for (std::size_t i = 1; i < shape.size(); ++i) tiles += ",0";
  return R"(<map orientation="orthogonal" tilewidth="10" tileheight="10" width=")" +
         std::to_string(shape.cols) + R"(" height=")" + std::to_string(shape.rows) + R"(">)" +
         tile_layer("Collision", tiles, shape) + layers + R"(<objectgroup name="Things">)" +
         objects + "</objectgroup></map>";
}

/// An object that fills a cell. `inside` is its properties.
inline std::string object_at(Cell cell, const std::string& type, const std::string& name = "",
                             const std::string& inside = "") {
  return R"(<object width="10" height="10" type=")" + type + R"(" name=")" + name + R"(" x=")" +
         std::to_string(10 * cell.col) + R"(" y=")" + std::to_string(10 * cell.row) +
         R"("><properties>)" + inside + "</properties></object>";
}

inline std::string property(const std::string& name, const std::string& value) {
  return R"(<property name=")" + name + R"(" value=")" + value + R"("/>)";
}

inline std::string reference(const std::string& name, int id) {
  return replaced(property(name, std::to_string(id)), " value", R"( type="object" value)");
}

inline std::string with_id(int id, const std::string& object) {
  return replaced(object, "<object ", "<object id=\"" + std::to_string(id) + "\" ");
}

/// A map with the walls `#`, the start `@` and the exit `$` of the rows, and further objects.
inline std::string drawn_tmx(const Rows& rows, std::string objects = "") {
  const Shape shape{static_cast<int>(rows.size()), static_cast<int>(rows[0].size())};
  std::string tiles;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const Cell cell = shape.cell(i);
    const char symbol = rows[cell.row][cell.col];
    tiles += std::string{i == 0 ? "" : ","} + (symbol == '#' ? '1' : '0');
    if (symbol == '@' || symbol == '$')
      objects += object_at(cell, symbol == '@' ? "start" : "exit");
  }
  const std::string map = small_tmx(objects, "", shape);
  const std::size_t first = map.find("csv\">") + 5;
  return map.substr(0, first) + tiles + map.substr(map.find("</data>"));
}

inline Map load_case(std::string_view name, const LoadOptions& options = {}) {
  return load(source_file("tests/io/data/cases") / name, options);
}

}  // namespace leewave::io
