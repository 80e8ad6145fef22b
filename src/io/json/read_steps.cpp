#include "io/base/text.hpp"
#include "io/json/document.hpp"
#include "leewave/io/json_results.hpp"

namespace leewave::io {

std::vector<Step> steps_from_json(std::string_view text) {
  const Json document = parse_json(text);
  JsonValue list{document};
  if (document.is_object()) list = list.has("softlock") ? list["softlock"]["steps"] : list["steps"];
  std::vector<Step> steps;
  for (const JsonValue& step : list.items()) {
    const std::vector<JsonValue> parts = step.items();
    if (parts.size() != 3) step.expected("[agent, row, col]");
    const auto part = [&](std::size_t index) {
      if (std::abs(parts[index].integer()) > kMaxCells) parts[index].fail("no grid is this large");
      return static_cast<std::int32_t>(parts[index].integer());
    };
    steps.push_back({part(0), {part(1), part(2)}});
  }
  return steps;
}

Replay replay_text(const Level& level, std::string_view route, const ReplayOptions& options) {
  route = trimmed(without_byte_order_mark(route));
  return route.starts_with('{') || route.starts_with('[')
             ? replay(level, steps_from_json(route), options)
             : replay(level, route, options);
}

}  // namespace leewave::io
