#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/base/legend_keys.hpp"
#include "io/base/limits.hpp"
#include "io/base/text.hpp"
#include "io/json/level.hpp"
#include "io/json/scan.hpp"

namespace leewave::io {
namespace {

/// Calls `make`, and adds the place of `value` to an Error from it.
template <class Make>
auto made_from(const JsonValue& value, Make make) {
  try {
    return make();
  } catch (const Error& error) {
    value.fail(error.what());
  }
}

constexpr std::array kWordKinds{Kind::floor, Kind::wall, Kind::start, Kind::exit, Kind::ignore};

Sides read_side(const JsonValue& value) {
  for (const Direction way : {Direction::up, Direction::down, Direction::left, Direction::right}) {
    if (value.json().is_string() && value.string() == to_string(way)) return side(way);
  }
  value.expected(R"("up", "down", "left" or "right")");
}

Sides read_sides(const JsonValue& list) {
  if (!list.json().is_array()) list.expected(R"(a list of sides, such as ["up", "left"])");
  Sides sides = 0;
  for (const JsonValue& item : list.items()) sides |= read_side(item);
  return sides;
}

/// The meaning that the field named for `kind` gives.
Meaning read_kind(const JsonValue& value, Kind kind) {
  const JsonValue field = value[to_string(kind)];
  if (std::ranges::count(kWordKinds, kind) > 0) {
    if (field.json() != true) field.expected("true");
    return {kind};
  }
  if (kind == Kind::cost) {
    const double cost = field.number();
    return made_from(value, [&] { return Meaning::costing(cost); });
  }
  const std::string& word = field.string();
  const std::int64_t count = value.has("count") ? value["count"].integer() : 1;
  return made_from(value, [&] {
    if (kind == Kind::lock) return Meaning::lock(word, count);
    if (kind == Kind::one_way) return Meaning::one_way(parse_arrow(word));
    return kind == Kind::key ? Meaning::key(word) : Meaning::portal(word);
  });
}

Meaning read_meaning(const JsonValue& value) {
  for (const Kind kind : kWordKinds) {
    if (value.json().is_string() && value.string() == to_string(kind)) return {kind};
  }
  if (!value.json().is_object() || value.json().empty()) {
    value.expected(
        R"("floor", "wall", "start", "exit", "ignore", or an object such as {"key": "red"})");
  }
  value.allow_only({"key", "lock", "count", "one_way", "portal", "cost", "walls", "floor", "wall",
                    "start", "exit", "ignore"});
  if (value.has("count") && !value.has("lock")) value["count"].fail("only a lock has a count");
  Meaning meaning;
  for (std::size_t index = 0; index < kNames<Kind>.size(); ++index) {
    if (!value.has(kNames<Kind>[index])) continue;
    const Meaning part = read_kind(value, static_cast<Kind>(index));
    meaning = made_from(value, [&] { return meaning.with(part); });
  }
  const Sides walls = value.has("walls") ? read_sides(value["walls"]) : 0;
  // Plain floor would replace a cell, which thin walls alone never do, however few.
  if (value.has("walls") && value.json().size() == 1 && walls == 0) return Meaning::ignore();
  return made_from(value, [&] { return meaning.with_walls(walls); });
}

MovementOptions read_movement(const JsonValue& root) {
  MovementOptions movement;
  if (root.has("moves")) {
    if (root["moves"].json() != 4 && root["moves"].json() != 8) root["moves"].expected("4 or 8");
    movement.moves = parse_moves(static_cast<int>(root["moves"].number()));
  }
  if (root.has("diagonal")) movement.diagonal = parse_diagonal(root["diagonal"].string());
  if (root.has("corners")) movement.corners = parse_corners(root["corners"].string());
  return movement;
}

Cell read_pair(const JsonValue& value, std::string_view form) {
  if (!value.json().is_array() || value.json().size() != 2) value.expected(form);
  const auto part = [&](std::size_t index) {
    const JsonValue item = value.items()[index];
    if (std::abs(item.integer()) > kMaxSide) item.fail("no grid is this large");
    return static_cast<std::int32_t>(item.integer());
  };
  return {part(0), part(1)};
}

Object read_object(const JsonValue& value) {
  value.allow_only({"at", "size", "is", "label"});
  const Cell size = value.has("size") ? read_pair(value["size"], "[rows, cols]") : Cell{1, 1};
  return {.at = read_pair(value["at"], "[row, col]"),
          .size = {size.row, size.col},
          .is = read_meaning(value["is"]),
          .label = value.string_or("label")};
}

std::vector<double> read_costs(const JsonValue& root, std::size_t rows) {
  std::vector<double> costs;
  if (root.has("costs") && root["costs"].array().size() != rows) {
    root["costs"].fail(fmt::format("give a list for each of the grid's {} rows", rows));
  }
  for (const JsonValue& row : root.items_of("costs")) {
    if (row.array().size() != root["costs"].array().front().size() || row.array().empty()) {
      row.fail("give a number for each cell of the row");
    }
    for (const Json& cost : row.array()) {
      if (!cost.is_number()) row.fail("a row of costs holds only numbers");
      costs.push_back(cost.get<double>());
    }
  }
  return costs;
}

/// The three fields that a level and a legend file share.
LegendFile read_rules(const JsonValue& root) {
  LegendFile rules;
  if (root.has("legend")) {
    for (const auto& [key, value] : root["legend"].fields()) {
      rules.entries.push_back({key, read_meaning(value)});
    }
  }
  rules.lists_consumable = root.has("consumable");
  for (const JsonValue& name : root.items_of("consumable")) {
    rules.consumable.push_back(name.string());
  }
  if (root.has("goal")) {
    const std::string& name = root["goal"].string();
    rules.goal = made_from(root["goal"], [&] { return parse_goal(name); });
  }
  return rules;
}

}  // namespace

Level level_from_document(std::string_view text, const Json& document, const LegendFile& extra) {
  require_unique_fields(text, document);
  const JsonValue root{document};
  root.allow_only({"grid", "legend", "objects", "costs", "consumable", "goal", "moves", "diagonal",
                   "corners", "$schema"});

  std::vector<std::string> rows;
  for (const JsonValue& row : root["grid"].items()) {
    if (!row.json().is_string()) row.expected(R"(a row of symbols, such as "@.#")");
    rows.push_back(row.string());
  }

  const LegendFile own = read_rules(root);
  Legend legend;
  for (const Legend::Entry& entry : own.entries) {
    made_from(root["legend"], [&] { legend.set(entry.symbol, entry.meaning); });
  }

  LevelOptions options = level_options(own);
  options.movement = read_movement(root);
  options.costs = read_costs(root, rows.size());
  std::int64_t covered = 0;
  for (const JsonValue& object : root.items_of("objects")) {
    const Shape size = options.objects.emplace_back(read_object(object)).size;
    covered += std::clamp<std::int64_t>(std::int64_t{size.rows} * size.cols, 0, kMaxCoveredCells);
    if (covered > kMaxCoveredCells) {
      object.fail(fmt::format("the objects cover more than the limit of {} cells in all",
                              kMaxCoveredCells));
    }
  }
  for (const std::string& name : extra.consumable) {
    if (std::ranges::count(own.consumable, name) == 0) options.consumable.push_back(name);
  }
  if (extra.goal) options.goal = extra.goal;
  return Level::from_rows(rows, with_symbols(std::move(legend), extra), std::move(options));
}

Level level_from_json(std::string_view text, const LegendFile& extra) {
  return level_from_document(text, parse_json(text), extra);
}

LegendFile legend_from_json(std::string_view text) {
  const Json document = parse_json(text);
  require_unique_fields(text, document);
  const JsonValue root{document};
  try {
    root.allow_only({"legend", "consumable", "goal", "$schema"});
  } catch (const Error& error) {
    throw Error{fmt::format(R"({}, as in {{"legend": {{"~": "wall"}}}})", error.what())};
  }
  LegendFile file = read_rules(root);
  for (const Legend::Entry& entry : file.entries) {
    const std::string& key = entry.symbol;
    if (!is_one_character(key) && !is_number_key(key) && !is_colour_key(key) &&
        !is_editor_key(key)) {
      root["legend"].fail(fmt::format(
          R"({} is not one character, a number, a colour such as "#ff0000", "layer:NAME" or )"
          R"("class:NAME")",
          in_quotes(key)));
    }
  }
  return file;
}

}  // namespace leewave::io
