#include <fmt/format.h>

#include <algorithm>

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

Meaning read_meaning(const JsonValue& value) {
  for (const Kind kind : {Kind::floor, Kind::wall, Kind::start, Kind::exit}) {
    if (value.json().is_string() && value.string() == to_string(kind)) return {kind};
  }
  const auto is = [&](std::string_view field) {
    return value.json().is_object() && value.has(field);
  };
  if (is("lock")) {
    value.allow_only({"lock", "count"});
    const std::string& name = value["lock"].string();
    const std::int64_t count = value.has("count") ? value["count"].integer() : 1;
    return made_from(value, [&] { return Meaning::lock(name, count); });
  }
  if (is("cost")) {
    value.allow_only({"cost"});
    const double cost = value["cost"].number();
    return made_from(value, [&] { return Meaning::costing(cost); });
  }
  for (const std::string_view field : {"key", "portal", "one_way"}) {
    if (!is(field)) continue;
    value.allow_only({field});
    const std::string& word = value[field].string();
    return made_from(value, [&] {
      if (field == "one_way") return Meaning::one_way(parse_arrow(word));
      return field == "key" ? Meaning::key(word) : Meaning::portal(word);
    });
  }
  if (value.json().is_object()) value.allow_only({"key", "lock", "one_way", "portal", "cost"});
  value.expected(R"("floor", "wall", "start", "exit", or an object such as {"key": "red"})");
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
  root.allow_only({"grid", "legend", "objects", "costs", "consumable", "goal", "$schema"});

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
