#include <fmt/ranges.h>

#include "io/json/document.hpp"
#include "leewave/io/json_level.hpp"

namespace leewave::io {
namespace {

/// The fields that give one part of a meaning.
std::string part_fields(const Meaning& meaning) {
  const std::string_view kind = to_string(meaning.kind);
  switch (meaning.kind) {
    case Kind::key:
    case Kind::portal:
    case Kind::lock:
      return fmt::format(R"("{}": {}{})", kind, dump(meaning.name + meaning.portal_name),
                         meaning.count == 1 ? "" : fmt::format(R"(, "count": {})", meaning.count));
    case Kind::one_way:
      return fmt::format(R"("{}": "{}")", kind, to_string(meaning.arrow));
    case Kind::cost:
      return fmt::format(R"("{}": {})", kind, meaning.cost);
    default:
      return fmt::format(R"("{}": true)", kind);
  }
}

std::string object_json(const Object& object) {
  std::string text = fmt::format(R"({{"at": [{}, {}])", object.at.row, object.at.col);
  if (object.size != Shape{1, 1}) {
    text += fmt::format(R"(, "size": [{}, {}])", object.size.rows, object.size.cols);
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
  if (meaning == Meaning{meaning.kind} && meaning.kind != Kind::cost) {
    return fmt::format(R"("{}")", to_string(meaning.kind));
  }
  std::vector<std::string> fields;
  for (const Meaning& part : meaning.parts()) {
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
