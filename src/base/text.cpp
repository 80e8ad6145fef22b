#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace leewave::detail {
namespace {

char32_t decode(std::string_view character) {
  char32_t code = static_cast<unsigned char>(character.front());
  if (character.size() > 1) code &= 0x7FU >> std::min<std::size_t>(character.size(), 4);
  for (const char byte : character.substr(1)) {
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

std::size_t character_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (text.size() < length || !std::ranges::all_of(text.substr(1, length - 1), continues_character))
    return 0;
  // Overlong forms, surrogates and values past U+10FFFF all show in the first two bytes.
  const unsigned pair = (lead * 256U) + static_cast<unsigned char>(text[1]);
  const auto within = [&](unsigned low, unsigned high) { return pair >= low && pair <= high; };
  const bool unused = within(0xE080, 0xE09F) || within(0xEDA0, 0xEDBF) || within(0xF080, 0xF08F) ||
                      within(0xF490, 0xF4BF);
  return unused ? 0 : length;
}

std::string_view first_character(std::string_view text) {
  return text.substr(0, std::max<std::size_t>(character_length(text), 1));
}

bool is_one_character(std::string_view text) {
  return !text.empty() && character_length(text) == text.size();
}

bool is_utf8(std::string_view text) {
  while (const std::size_t length = character_length(text)) text.remove_prefix(length);
  return text.empty();
}

std::int64_t count_characters(std::string_view text) {
  return std::ssize(text) - std::ranges::count_if(text, continues_character);
}

std::string encode_character(char32_t code) {
  if (code < 0x80) return {static_cast<char>(code)};
  const unsigned tail = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  std::string bytes{static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)))};
  for (unsigned left = tail; left-- > 0;) {
    bytes += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
  }
  return bytes;
}

std::string quote_character(std::string_view character) {
  if (!is_one_character(character)) {
    return "byte 0x" + hexadecimal(static_cast<unsigned char>(character.front()), 2);
  }
  const char32_t code = decode(character);
  std::string number = "U+" + hexadecimal(code, 4);
  if (is_control(code)) return number;
  return '\'' + std::string{character} + (code < 0x80 ? "'" : "' (" + number + ')');
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    if (is_one_character(character) && !is_control(decode(character))) {
      shown += character;
    } else {
      for (const unsigned char byte : character) shown += "\\x" + lower_case(hexadecimal(byte, 2));
    }
    text.remove_prefix(character.size());
  }
  return shown;
}

std::string number_text(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string counted(std::int64_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string{noun} + (count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> items, std::size_t most) {
  std::string text;
  const std::size_t shown = std::min(items.size(), most);
  for (std::size_t index = 0; index < shown; ++index) {
    if (index > 0) text += index + 1 == items.size() ? " and " : ", ";
    text += items[index];
  }
  if (shown < items.size()) text += " and " + std::to_string(items.size() - shown) + " more";
  return text;
}

}  // namespace leewave::detail
