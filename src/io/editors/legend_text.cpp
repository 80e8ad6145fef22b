#include "io/editors/legend_text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "io/base/text.hpp"
#include "io/json/document.hpp"

namespace leewave::io {
namespace {

bool is_class_with(const Unexplained& thing, std::initializer_list<std::string_view> words) {
  const std::string key = lower_case(thing.key);
  return key.starts_with("class:") &&
         std::ranges::any_of(words, [&](auto word) { return key.find(word) != std::string::npos; });
}

}  // namespace

std::string json_string(const std::string& text) { return dump(Json(text)); }

bool sounds_like_exit(const Unexplained& thing) {
  return is_class_with(thing, {"exit", "goal", "finish"});
}

void LegendText::add(const std::string& key, Kind meaning) {
  entries.push_back(fmt::format("{}: \"{}\"", json_string(key), to_string(meaning)));
}

void LegendText::add_likely(std::span<const Unexplained> things, bool has_start, bool has_exit) {
  for (const Unexplained& thing : things) {
    Kind kind = Kind::wall;
    if (!has_start && is_class_with(thing, {"start", "player", "hero"})) kind = Kind::start;
    if (!has_exit && sounds_like_exit(thing)) kind = Kind::exit;
    add(thing.key, kind);
  }
}

void LegendText::add_consumable(std::span<const std::string> names) {
  std::vector<std::string> quoted;
  std::ranges::transform(names, std::back_inserter(quoted), json_string);
  fields.push_back(fmt::format("\"consumable\": [{}]", fmt::join(quoted, ", ")));
}

std::string LegendText::text(Layout layout) const {
  const auto braced = [&](const std::vector<std::string>& items, std::string_view indent) {
    if (layout == Layout::one_line || items.empty()) {
      return fmt::format("{{{}}}", fmt::join(items, ", "));
    }
    const std::string line = fmt::format("\n{}  ", indent);
    return fmt::format("{{{}{}\n{}}}", line, fmt::join(items, ',' + line), indent);
  };
  std::vector<std::string> all = fields;
  if (!entries.empty() || all.empty())
    all.insert(all.begin(), "\"legend\": " + braced(entries, "  "));
  return braced(all, "");
}

}  // namespace leewave::io
