#include "level/symbols.hpp"

#include <algorithm>
#include <cstdint>

namespace leewave::detail {
namespace {

char32_t decode_symbol(std::string_view symbol) {
  char32_t code = static_cast<unsigned char>(symbol.front());
  if (symbol.size() > 1) code &= 0x7FU >> std::min<std::size_t>(symbol.size(), 4);
  for (const char byte : symbol.substr(1)) {
    code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  return code;
}

std::string hexadecimal(std::uint32_t value, std::size_t digits) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string text;
  for (; value != 0 || text.size() < digits; value /= 16) text.insert(0, 1, kDigits[value % 16]);
  return text;
}

/// Also true for what breaks a line or turns its direction, and for what XML cannot hold.
constexpr bool is_control(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) {
    return code >= first && code <= last;
  };
  return code < 0x20 || within(0x7F, 0x9F) || within(0x2028, 0x202E) || within(0x2066, 0x2069) ||
         within(0xFFFE, 0xFFFF);
}

}  // namespace

std::size_t count_symbols(std::string_view text) {
  if (text.empty()) return 0;
  return text.size() -
         static_cast<std::size_t>(std::ranges::count_if(text.substr(1), continues_symbol));
}

bool is_one_symbol(std::string_view text) {
  if (text.empty()) return false;
  const char32_t code = decode_symbol(text);
  const bool is_surrogate = code >= 0xD800 && code < 0xE000;
  return code <= 0x10FFFF && !is_surrogate && encode_symbol(code) == text;
}

std::string encode_symbol(char32_t code) {
  if (code < 0x80) return {static_cast<char>(code)};
  const unsigned tail = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  std::string bytes{static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)))};
  for (unsigned left = tail; left-- > 0;) {
    bytes += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
  }
  return bytes;
}

std::string quote_symbol(std::string_view symbol) {
  if (!is_one_symbol(symbol)) {
    return "byte 0x" + hexadecimal(static_cast<unsigned char>(symbol.front()), 2);
  }
  const char32_t code = decode_symbol(symbol);
  std::string number = "U+" + hexadecimal(code, 4);
  if (is_control(code)) return number;
  return '\'' + std::string{symbol} + (code < 0x80 ? "'" : "' (" + number + ')');
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view symbol = first_symbol(text);
    shown += is_one_symbol(symbol) && !is_control(decode_symbol(symbol)) ? symbol : "?";
    text.remove_prefix(symbol.size());
  }
  return shown;
}

}  // namespace leewave::detail
