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

/// The meaning of a bare word.
std::optional<Meaning> word_meaning(std::string_view word) {
  for (const Meaning& meaning :
       {Meaning::floor(), Meaning::wall(), Meaning::start(), Meaning::exit(), Meaning::ignore(),
        Meaning::ice(), Meaning::fragile(), Meaning::block()}) {
    if (word == to_string(meaning.kind)) return meaning;
  }
  return std::nullopt;
}

/// The fields that say more about a kind.
constexpr std::array<std::pair<std::string_view, Kind>, 4> kDetails{{{"count", Kind::lock},
                                                                     {"forced", Kind::link},
                                                                     {"sets", Kind::lever},
                                                                     {"open_when", Kind::gate}}};

/// The first choice, if the field is left out.
template <Named Choice>
Choice read_choice(const JsonValue& value, std::string_view field) {
  if (!value.has(field)) return Choice{};
  const std::string& word = value[field].string();
  return made_from(value[field], [&] { return parse_name<Choice>(word, field); });
}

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

Cell read_pair(const JsonValue& value, std::string_view form) {
  if (!value.json().is_array() || value.json().size() != 2) value.expected(form);
  const auto part = [&](std::size_t index) {
    const JsonValue item = value.items()[index];
    if (std::abs(item.integer()) > kMaxSide) item.fail("no grid is this large");
    return static_cast<std::int32_t>(item.integer());
  };
  return {part(0), part(1)};
}

/// The meaning that the field named for `kind` gives.
Meaning read_kind(const JsonValue& value, Kind kind) {
  const JsonValue field = value[to_string(kind)];
  if (std::optional<Meaning> meaning = word_meaning(to_string(kind))) {
    if (field.json() != true) field.expected("true");
    return std::move(*meaning);
  }
  if (kind == Kind::cost) {
    const double cost = field.number();
    return made_from(value, [&] { return Meaning::costing(cost); });
  }
  if (kind == Kind::link) {
    const bool says_how = value.has("forced");
    if (says_how && !value["forced"].json().is_boolean()) value["forced"].expected("true or false");
    return Meaning::link_to(read_pair(field, "[row, col]"),
                            says_how && value["forced"].json() == true);
  }
  const std::string& word = field.string();
  const std::int64_t count = value.has("count") ? value["count"].integer() : 1;
  const auto sets = read_choice<Sets>(value, "sets");
  const auto open_when = read_choice<OpenWhen>(value, "open_when");
  return made_from(value, [&] {
    switch (kind) {
      case Kind::lock:
        return Meaning::lock(word, count);
      case Kind::one_way:
        return Meaning::one_way(parse_arrow(word));
      case Kind::conveyor:
        return Meaning::conveying(parse_arrow(word));
      case Kind::portal:
        return Meaning::portal(word);
      case Kind::needs:
        return Meaning::needing(word);
      case Kind::lever:
        return Meaning::lever(word, sets);
      case Kind::gate:
        return Meaning::gate(word, open_when);
      case Kind::plate:
        return Meaning::plate(word);
      default:
        return Meaning::key(word);
    }
  });
}

/// For a layer or a class, whose meaning may be left for each object to complete.
Meaning read_editor_meaning(const std::string& key, const JsonValue& value, LegendFile& file) {
  if (!value.json().is_object()) return read_meaning(value);
  Json sample = value.json();
  for (const auto& [field, given] : value.fields()) {
    if (!given.json().is_string() || (field != "link" && !given.string().starts_with('$')))
      continue;
    file.forms[key] = dump(value.json());
    if (field == "link" || names_a_field(given.json())) sample[field] = stand_in_for(field);
  }
  return read_meaning(JsonValue{sample, "legend." + key});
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

Object read_object(const JsonValue& value) {
  value.allow_only({"at", "size", "is", "label"});
  const Cell size = value.has("size") ? read_pair(value["size"], "[rows, cols]") : Cell{1, 1};
  return {.at = read_pair(value["at"], "[row, col]"),
          .size = {size.row, size.col},
          .is = read_meaning(value["is"]),
          .label = value.string_or("label")};
}

Floor read_floor(const JsonValue& value) {
  value.allow_only({"name", "at", "size", "origin"});
  const Cell size = read_pair(value["size"], "[rows, cols]");
  return {.name = value["name"].string(),
          .at = read_pair(value["at"], "[row, col]"),
          .size = {size.row, size.col},
          .origin = value.has("origin") ? read_pair(value["origin"], "[row, col]") : Cell{}};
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
      rules.entries.push_back(
          {key, is_editor_key(key) ? read_editor_meaning(key, value, rules) : read_meaning(value)});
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

Meaning read_meaning(const JsonValue& value) {
  if (auto word = value.json().is_string() ? word_meaning(value.string()) : std::nullopt) {
    return std::move(*word);
  }
  if (!value.json().is_object() || value.json().empty()) {
    value.expected(R"("floor", "wall", "start", "exit", "ice", "fragile", "block", "ignore", )"
                   R"(or an object such as {"key": "red"})");
  }
  value.allow_only({"key",   "lock",      "count",    "one_way", "portal", "cost",
                    "walls", "needs",     "link",     "forced",  "switch", "sets",
                    "gate",  "open_when", "conveyor", "plate",   "floor",  "wall",
                    "start", "exit",      "ice",      "fragile", "block",  "ignore"});
  for (const auto& [detail, kind] : kDetails) {
    if (value.has(detail) && !value.has(to_string(kind))) {
      value[detail].fail(fmt::format(R"(only a {} has "{}")", to_string(kind), detail));
    }
  }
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

bool names_a_field(const Json& value) {
  const auto* text = value.get_ptr<const std::string*>();
  return text != nullptr && text->size() > 1 && (*text)[0] == '$' && (*text)[1] != '$';
}

Json stand_in_for(std::string_view field) {
  if (field == "link") return Json::array({0, 0});
  if (field == "walls") return Json::array({"up"});
  if (field == "count" || field == "cost") return 1;
  if (field == "one_way" || field == "conveyor") return "up";
  if (field == "sets" || field == "open_when") return "on";
  if (field == "forced" || word_meaning(field)) return true;
  return std::string{kStandInName};
}

Level level_from_document(std::string_view text, const Json& document, const LegendFile& extra) {
  require_unique_fields(text, document);
  const JsonValue root{document};
  root.allow_only({"grid", "legend", "objects", "costs", "consumable", "goal", "moves", "diagonal",
                   "corners", "floors", "$schema"});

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
  for (const JsonValue& floor : root.items_of("floors")) {
    options.floors.push_back(read_floor(floor));
  }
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
