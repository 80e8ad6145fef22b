#include "leewave/io/words.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/base/text.hpp"

namespace leewave::io {
namespace {

/// True for the C0 and C1 controls, for those that turn the direction of writing, and for the two
/// characters that XML forbids.
bool is_control(std::string_view character) {
  char32_t code = static_cast<unsigned char>(character[0]);
  if (character.size() > 1) code &= 0x7FU >> character.size();
  for (const unsigned char byte : character.substr(1)) code = (code << 6U) | (byte & 0x3FU);
  const auto within = [code](char32_t low, char32_t high) { return code >= low && code <= high; };
  return code < 0x20 || within(0x7F, 0x9F) || within(0x2028, 0x202E) || within(0x2066, 0x2069) ||
         within(0xFFFE, 0xFFFF);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    if (!is_one_character(character) || is_control(character)) {
      for (const unsigned char byte : character) shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += character;
    }
    text.remove_prefix(character.size());
  }
  return shown;
}

std::string format_cost(double cost) {
  if (std::abs(cost) < 1 || !std::isfinite(cost)) return fmt::format("{:.6g}", cost + 0.0);
  std::string text = fmt::format("{:.5f}", cost);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace leewave::io
