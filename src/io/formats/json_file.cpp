// Telling JSON from a pasted literal, and the three kinds of JSON from each other.
#include <algorithm>

#include "io/base/text.hpp"
#include "io/formats/readers.hpp"
#include "io/json/level.hpp"

namespace leewave::io {

bool is_json(std::string_view text) {
  constexpr std::size_t kLookedAt = std::size_t{1} << 20;
  text = trimmed(text).substr(0, kLookedAt);
  // With a comment on top it is still meant as JSON, and the parser says what is wrong.
  while (text.starts_with("//"))
    text = trimmed(text.substr(std::min(text.find('\n'), text.size())));
  if (!text.starts_with('{')) return false;
  text = trimmed(text.substr(1));
  // A literal in C braces has no colon after its first item.
  const std::size_t end = text.find_first_of(":,{}\n");
  const bool in_string = text.starts_with('"') && text.find('"', 1) > end;
  const std::size_t after = in_string ? text.find('"', 1) : 0;
  const std::size_t next = text.find_first_of(":,{}", after);
  return text == "}" || (next != std::string_view::npos && text[next] == ':');
}

Map read_json(Source& source) {
  const Json document = parse_json(source.bytes);
  if (auto map = read_editor_json(source, JsonValue{document})) return std::move(*map);
  return {level_from_document(source.bytes, document, source.options->legend), Format::json};
}

}  // namespace leewave::io
