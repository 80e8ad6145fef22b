#include "io/json/scan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "io/base/limits.hpp"
#include "io/base/text.hpp"

namespace leewave::io {
namespace {

/// The offset of the quote that closes the string at `at`, or else the end of the text.
std::size_t string_end(std::string_view text, std::size_t at) {
  // A quote ends the string unless an odd number of backslashes comes before it.
  do {
    at = text.find('"', at + 1);
    if (at == std::string_view::npos) return text.size();
  } while ((at - text.find_last_not_of('\\', at - 1)) % 2 == 0);
  return at;
}

/// Calls `visit(character, offset)` for each character of JSON text that is outside its strings.
template <class Visit>
void for_each_unquoted(std::string_view text, Visit visit) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      at = string_end(text, at);
    } else {
      visit(text[at], at);
    }
  }
}

/// If the list that opens at `at` is a level's grid, the width of its first row; otherwise 0.
std::int64_t grid_width_at(std::string_view text, std::size_t at) {
  constexpr std::size_t kLongestEscape = 12;
  const std::size_t name_end = text.find_last_not_of(" \t\r\n:", at - 1);
  if (!text.substr(0, name_end + 1).ends_with(R"("grid")")) return 0;
  const std::string_view rest = trimmed(text.substr(at + 1, (kLongestEscape * kMaxSide) + 4096));
  if (!rest.starts_with('"')) return 0;
  const std::string_view written = rest.substr(0, string_end(rest, 0) + 1);
  if (written.size() > (kLongestEscape * kMaxSide) + 2) refuse_long_row();
  const Json row = Json::parse(written.data(), written.data() + written.size(), nullptr, false);
  return row.is_string() ? count_characters(row.get_ref<const std::string&>()) : 0;
}

std::size_t count_fields(const Json& value) {
  if (!value.is_structured()) return 0;
  std::size_t count = value.is_object() ? value.size() : 0;
  for (const Json& inner : value) count += count_fields(inner);
  return count;
}

}  // namespace

void require_json_within_limits(std::string_view text) {
  struct List {
    std::int64_t grid_width = 0;
    /// For further items.
    std::int64_t room = kMaxEditorCells - 1;
  };
  std::vector<List> outer;
  List list;
  for_each_unquoted(text, [&](char c, std::size_t at) {
    if (c == ',' && --list.room < 0) {
      if (list.grid_width > 0) refuse_many_rows(list.grid_width);
      throw Error{fmt::format("a list is longer than the limit of {} items", kMaxEditorCells)};
    }
    if (c == '[' || c == '{') {
      if (outer.size() == kMaxNesting) refuse_deep_brackets(text, at);
      outer.push_back(std::exchange(list, {}));
      if (c == '[' && outer.size() == 2) list.grid_width = grid_width_at(text, at);
      if (list.grid_width > 0) list.room = most_rows(list.grid_width) - 1;
    } else if ((c == ']' || c == '}') && !outer.empty()) {
      list = outer.back();
      outer.pop_back();
    }
  });
}

void require_unique_fields(std::string_view text, const Json& document) {
  std::size_t written = 0;
  for_each_unquoted(text, [&](char c, std::size_t) { written += c == ':' ? 1 : 0; });
  if (written == count_fields(document)) return;

  std::vector<std::set<std::string>> open_objects;
  std::size_t previous = 0;
  for_each_unquoted(text, [&](char c, std::size_t at) {
    if (kBlanks.find(c) != std::string_view::npos) return;
    if (c == '{') open_objects.emplace_back();
    if (c == '}') open_objects.pop_back();
    if (c == ':') {
      const auto name = parse_json(text.substr(previous + 1, at - previous - 1)).get<std::string>();
      if (!open_objects.back().insert(name).second) {
        fail_at(text, at, fmt::format("{} is given twice; keep one", in_quotes(name)));
      }
    }
    previous = at;
  });
}

}  // namespace leewave::io
