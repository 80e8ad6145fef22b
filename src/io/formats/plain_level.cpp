#include "leewave/io/plain_level.hpp"

#include "io/base/text.hpp"
#include "io/formats/readers.hpp"
#include "io/json/level.hpp"

namespace leewave::io {

Level level_from_text(std::string_view text, const LegendFile& legend) {
  text = without_byte_order_mark(text);
  if (is_json(text)) return level_from_json(text, legend);
  const LoadOptions options{.legend = legend};
  // A Moving AI map would otherwise pass for rows of starts and locks under a title.
  const auto read = is_moving_ai(text) ? read_moving_ai : read_text;
  return read({.bytes = text, .options = &options}).level;
}

Level level_from_rows(std::span<const std::string> rows, std::string_view rules) {
  Json document = parse_json(rules);
  document["grid"] = std::vector<std::string>{rows.begin(), rows.end()};
  return level_from_document(rules, document, {});
}

}  // namespace leewave::io
