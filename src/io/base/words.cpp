#include "leewave/io/words.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/base/text.hpp"

namespace leewave::io {

std::string printable(std::string_view text) { return detail::printable(text); }

std::string format_cost(double cost) {
  if (std::abs(cost) < 1 || !std::isfinite(cost)) return fmt::format("{:.6g}", cost + 0.0);
  std::string text = fmt::format("{:.5f}", cost);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return detail::counted(count, noun);
}

}  // namespace leewave::io
