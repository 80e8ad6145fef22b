#include <fmt/ranges.h>

#include "io/json/document.hpp"
#include "leewave/io/json_level.hpp"

namespace leewave::io {
namespace {

std::string pair_json(std::int32_t first, std::int32_t second) {
  return fmt::format("[{}, {}]", first, second);
}

std::string cell_json(Cell cell) { return pair_json(cell.row, cell.col); }

/// The value of the field that is named for the part's kind.
std::string part_value(const Meaning& part) {
  if (part.link) return cell_json(*part.link);
  if (part.kind == Kind::cost) return fmt::format("{}", part.cost);
  const Direction way = std::min(part.arrow, part.conveyor);
  if (way != Direction::none) return fmt::format(R"("{}")", to_string(way));
  return part.own_name().empty() ? "true" : dump(part.own_name());
}

/// The fields that give one part of a meaning.
std::string part_fields(const Meaning& part) {
  std::string text = fmt::format(R"("{}": {})", to_string(part.kind), part_value(part));
  if (part.count != 1) text += fmt::format(R"(, "count": {})", part.count);
  if (part.is_forced) text += R"(, "forced": true)";
  if (part.sets != Sets::toggle) text += fmt::format(R"(, "sets": "{}")", to_string(part.sets));
  if (part.open_when == OpenWhen::off) text += R"(, "open_when": "off")";
  return text;
}

std::string floor_json(const Floor& floor) {
  return fmt::format(R"({{"name": {}, "at": {}, "size": {}{}}})", dump(floor.name),
                     cell_json(floor.at), pair_json(floor.size.rows, floor.size.cols),
                     floor.origin == Cell{} ? "" : R"(, "origin": )" + cell_json(floor.origin));
}

std::string object_json(const Object& object) {
  std::string text = R"({"at": )" + cell_json(object.at);
  if (object.size != Shape{1, 1}) {
    text += R"(, "size": )" + pair_json(object.size.rows, object.size.cols);
  }
  text += R"(, "is": )" + to_json(object.is);
  if (!object.label.empty()) text += R"(, "label": )" + dump(object.label);
  return text + '}';
}

std::string costs_json(std::span<const double> row) {
  std::string text = "[";
  for (const double cost : row) text += fmt::format("{},", cost);
  text.back() = ']';
  return text;
}

}  // namespace

std::string to_json(const Meaning& meaning) {
  const std::vector<Meaning> parts = meaning.parts();
  if (parts.size() == 1 && meaning.walls == 0 && part_value(meaning) == "true") {
    return fmt::format(R"("{}")", to_string(meaning.kind));
  }
  std::vector<std::string> fields;
  for (const Meaning& part : parts) {
    if (part.kind != Kind::floor) fields.push_back(part_fields(part));
  }
  std::string sides;
  for (const Direction way : directions_of(meaning.walls)) {
    sides += fmt::format(R"({}"{}")", sides.empty() ? "" : ", ", to_string(way));
  }
  if (!sides.empty()) fields.push_back(fmt::format(R"("walls": [{}])", sides));
  return fmt::format("{{{}}}", fmt::join(fields, ", "));
}

std::string to_json(const Level& level, Layout layout) {
  const auto new_line = [&](std::size_t indent) {
    return layout == Layout::rows ? '\n' + std::string(indent, ' ') : "";
  };
  std::string text;
  // A field with a list of items, unless there are none.
  const auto add = [&](std::string_view name, std::string_view brackets, const auto& items,
                       const auto& item_json) {
    if (items.empty()) return;
    text += fmt::format("{}{}\"{}\": {}", text.empty() ? '{' : ',', new_line(2), name, brackets[0]);
    for (const auto& item : items) text.append(new_line(4)).append(item_json(item)).append(",");
    text.pop_back();
    text += new_line(2) + brackets[1];
  };
  const LevelOptions& options = level.options();
  add("grid", "[]", level.rows(), dump);
  add("legend", "{}", level.legend().changes(), [](const Legend::Entry& entry) {
    return dump(entry.symbol) + ": " + to_json(entry.meaning);
  });
  add("objects", "[]", options.objects, object_json);
  add("floors", "[]", options.floors, floor_json);
  std::vector<std::span<const double>> cost_rows;
  for (std::size_t at = 0; at < options.costs.size(); at += level.shape().cols) {
    cost_rows.push_back(std::span{options.costs}.subspan(at, level.shape().cols));
  }
  add("costs", "[]", cost_rows, costs_json);
  add("consumable", "[]", options.consumable, dump);
  const auto add_word = [&](std::string_view name, const auto& choice) {
    if (choice) text += fmt::format(R"(,{}"{}": "{}")", new_line(2), name, to_string(*choice));
  };
  add_word("goal", options.goal);
  if (const auto moves = options.movement.moves) {
    text += fmt::format(R"(,{}"moves": {})", new_line(2), static_cast<int>(*moves));
  }
  add_word("diagonal", options.movement.diagonal);
  add_word("corners", options.movement.corners);
  text += new_line(0) + "}\n";
  return text;
}

}  // namespace leewave::io
