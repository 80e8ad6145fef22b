// The maps of the Moving AI benchmarks: a header of four lines, then a character for each cell.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "io/formats/readers.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::uint8_t kUnknownTerrain = 0x80;

/// The meaning of each ASCII character.
struct TerrainTable {
  std::array<std::uint8_t, 256> indices{};
  std::vector<Meaning> meanings;
  std::vector<Reading> readings;
  /// The index of water, which is the last. Nothing if the legend gives W another meaning.
  std::optional<std::uint8_t> water;
};

TerrainTable terrain_table(const LegendFile& file) {
  std::map<char, Meaning> terrain;
  // E is a station in the maps of the League of Robot Runners.
  for (const char open : {'.', 'E', 'G', 'S'}) terrain[open] = Meaning::floor();
  for (const char closed : {'@', 'O', 'T'}) terrain[closed] = Meaning::wall();
  for (const auto& [key, meaning] : file.entries) {
    if (key.size() == 1 && is_one_character(key)) terrain[key[0]] = meaning;
  }
  TerrainTable table;
  table.indices.fill(kUnknownTerrain);
  for (const auto& [symbol, meaning] : terrain) {
    const auto known = std::ranges::find(table.meanings, meaning);
    table.indices.at(symbol) = static_cast<std::uint8_t>(known - table.meanings.begin());
    if (known == table.meanings.end()) table.meanings.push_back(meaning);
    table.readings.push_back({fmt::format("'{}'", printable({&symbol, 1})), to_string(meaning)});
  }
  if (!terrain.contains('W')) {
    table.water = table.indices['W'] = static_cast<std::uint8_t>(table.meanings.size());
    table.meanings.push_back(Meaning::floor());
    table.readings.push_back({"'W'", "floor, with thin walls along its shore"});
  }
  return table;
}

/// The benchmarks' rule is that a step, and both cells beside a diagonal one, lie all in water or
/// all on land. A thin wall on each side of the water says just that.
void add_shores(Shape shape, std::vector<std::uint8_t>& cells, TerrainTable& table) {
  const std::uint8_t water = *table.water;
  if (std::memchr(cells.data(), water, cells.size()) == nullptr) return;
  // Water with the walls `sides` has the index `water + sides`.
  for (Sides sides = 1; sides < 16; ++sides) {
    table.meanings.push_back(Meaning::floor().with_walls(sides));
  }
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    for (std::int32_t col = 0; col < shape.cols; ++col) {
      std::uint8_t& index = cells[shape.index({row, col})];
      if (index != water) continue;
      for (const Direction way :
           {Direction::up, Direction::down, Direction::left, Direction::right}) {
        const Cell next = Cell{row, col} + offset(way);
        if (shape.contains(next) && cells[shape.index(next)] < water) index += side(way);
      }
    }
  }
}

Shape read_map_header(Lines& lines) {
  std::optional<std::int64_t> height;
  std::optional<std::int64_t> width;
  while (const auto line = lines.next_filled()) {
    const std::vector<std::string_view> words = split(line->substr(0, 200));
    const std::string name = words.empty() ? "" : lower_case(words[0]);
    if (name == "map" && height && width) return Shape::checked(*height, *width);
    if (name == "type") continue;
    const auto value = words.size() == 2 ? parse_integer(words[1]) : std::nullopt;
    if (!value || (name != "height" && name != "width")) break;
    (name == "height" ? height : width) = value;
  }
  throw TextError{lines.number(), 1,
                  R"(a Moving AI map begins with the lines "type octile", "height N", "width N" )"
                  R"(and "map")"};
}

}  // namespace

bool is_moving_ai(std::string_view text) {
  const std::string head = lower_case(trimmed(head_of(text, 200)));
  if (!head.starts_with("type") && !head.starts_with("height")) return false;
  const std::vector<std::string_view> words = split(head);
  return words.size() >= 2 && ((words[0] == "type" && head.find("height") != std::string::npos) ||
                               (words[0] == "type" && words[1] == "octile") ||
                               (words[0] == "height" && is_digit(words[1][0])));
}

Map read_moving_ai(const Source& source) {
  Lines lines{source.bytes};
  const Shape shape = read_map_header(lines);
  TerrainTable table = terrain_table(source.options->legend);

  std::vector<std::uint8_t> cells;
  cells.reserve(std::min(shape.size(), lines.rest().size()));
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    const auto line = lines.next_filled();
    if (!line) {
      throw Error{
          fmt::format("the file ends after {}, but its header says height {}; it may have "
                      "been cut short",
                      counted(row, "row"), shape.rows)};
    }
    const std::string_view symbols = trimmed(*line);
    if (std::ssize(symbols) != shape.cols) {
      throw TextError{lines.number(), 1,
                      fmt::format("row {} has {}, but the header says width {}; make them agree",
                                  row, counted(std::ssize(symbols), "cell"), shape.cols)};
    }
    cells.resize(cells.size() + symbols.size());
    std::uint8_t* out = &cells[shape.index({row, 0})];
    std::uint8_t all_bits = 0;
    for (const unsigned char symbol : symbols) all_bits |= * out++ = table.indices[symbol];
    if ((all_bits & kUnknownTerrain) != 0) {
      std::size_t col = 0;
      while (cells[shape.index({row, 0}) + col] != kUnknownTerrain) ++col;
      throw TextError{lines.number(), &symbols[col] - line->data() + 1,
                      unknown_symbol(symbols.substr(col, 1))};
    }
  }
  if (lines.next_filled()) {
    throw TextError{
        lines.number(), 1,
        fmt::format("there are more rows than the header's height of {}; make them agree",
                    shape.rows)};
  }
  if (table.water) add_shores(shape, cells, table);
  Map map{Level::from_indices(shape, std::move(cells), table.meanings,
                              level_options(source.options->legend)),
          Format::moving_ai};
  map.readings = std::move(table.readings);
  return map;
}

}  // namespace leewave::io
