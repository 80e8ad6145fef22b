#include "io/editors/tiled_world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "io/base/text.hpp"
#include "io/editors/json_values.hpp"

namespace leewave::io {
namespace {

constexpr std::size_t kLongestPattern = 256;

std::regex expression_in(const JsonValue& pattern) {
  const JsonValue text = pattern["regexp"];
  if (text.string().size() > kLongestPattern) {
    text.fail(fmt::format("it is longer than the limit of {} bytes", kLongestPattern));
  }
  auto options = std::regex::ECMAScript;
#ifdef __GLIBCXX__
  options |= std::regex_constants::__polynomial;  // the other libraries give up on a long search
#endif
  std::regex expression{text.string(), options};
  if (expression.mark_count() != 2) text.fail("it must capture two numbers, for x and for y");
  return expression;
}

void add_matches(const JsonValue& pattern, const Source& source,
                 std::vector<WorldMember>& members) {
  const std::filesystem::path folder = source.path.parent_path();
  std::vector<std::string> names = source.files->names_in(folder);
  std::ranges::sort(names);
  const Point step{pattern.number_or("multiplierX", 1), pattern.number_or("multiplierY", 1)};
  const Point offset = point_of(pattern, "offsetX", "offsetY");
  const std::regex expression = expression_in(pattern);
  for (const std::string& name : names) {
    std::smatch match;
    // An editor's copy of a map has more after the name.
    if (!std::regex_search(name, match, expression) ||
        (match.suffix().length() > 0 && match.str().find('.') != std::string::npos)) {
      continue;
    }
    const Point at{parse_number(match.str(1)).value_or(0), parse_number(match.str(2)).value_or(0)};
    members.push_back(
        {folder / path_from_utf8(name), {offset.x + (at.x * step.x), offset.y + (at.y * step.y)}});
  }
}

}  // namespace

bool is_tiled_world(const JsonValue& root) {
  return !root.has("grid") && (root.has("maps") || root.has("patterns"));
}

std::vector<WorldMember> members_of_world(const JsonValue& world, const Source& source) {
  std::vector<WorldMember> members;
  for (const JsonValue& map : world.items_of("maps")) {
    members.push_back({source.path.parent_path() / path_from_utf8(map["fileName"].string()),
                       point_of(map, "x", "y")});
  }
  for (const JsonValue& pattern : world.items_of("patterns")) {
    try {
      add_matches(pattern, source, members);
    } catch (const std::regex_error&) {
      pattern["regexp"].fail("this regular expression cannot be used; write a simpler one");
    }
    if (members.size() > kMaxMapFiles) break;
  }
  if (members.empty()) {
    throw Error{"the world has no maps; add one, or put those that its patterns match beside it"};
  }
  return members;
}

}  // namespace leewave::io
