#include "io/base/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "leewave/io/words.hpp"
#include "leewave/level.hpp"

namespace leewave::io {
std::string_view trimmed(std::string_view text, std::string_view blanks) {
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::string_view without_fence(std::string_view text) {
  const std::string_view fenced = trimmed(text);
  if (!fenced.starts_with("```") || !fenced.ends_with("\n```")) return text;
  const std::size_t begin = fenced.find('\n');
  return fenced.substr(begin, fenced.size() - 3 - begin);
}

std::string without_heading(std::string_view text, std::size_t length) {
  std::string rest{text.substr(0, length)};
  std::erase_if(rest, [](char c) { return c != '\n' && c != '\r'; });
  rest += text.substr(length);
  return rest;
}

std::string_view head_of(std::string_view text, std::size_t length) {
  for (std::size_t at = 0; (at = text.substr(0, length).find('\r', at)) != std::string_view::npos;
       ++at)
    ++length;
  return text.substr(0, length);
}

std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string name = path.u8string();
  return {name.begin(), name.end()};
}

std::filesystem::path path_from_utf8(std::string_view name) {
  return std::u8string{name.begin(), name.end()};
}

bool has_extension(const std::filesystem::path& path, std::string_view extension) {
  return lower_case(utf8_of(path.extension())) == extension;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, at);
    parts.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return parts;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const char* begin = text.data();
  const char* end = begin + text.size();
  const auto result = fast_float::from_chars(begin, end, value);
  if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
  return value;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  const auto value = parse_number(text);
  if (!value || *value != std::floor(*value) || std::abs(*value) > 0x1p53) return std::nullopt;
  return static_cast<std::int64_t>(*value);
}

std::optional<double> parse_number_or_truth(std::string_view text) {
  if (text.size() == 1 && is_digit(text[0])) return text[0] - '0';
  if (const auto number = parse_number(text)) return number;
  const std::string word = lower_case(text.substr(0, 6));
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;
  return std::nullopt;
}

std::string in_quotes(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 80);
  while (length > 0 && length < text.size() && detail::continues_character(text[length])) --length;
  return fmt::format("\"{}{}\"", printable(text.substr(0, length)),
                     length < text.size() ? "..." : "");
}

std::string as_utf8(const std::string& name) { return is_utf8(name) ? name : printable(name); }

std::string listed(std::span<const std::string> items, std::size_t most) {
  return detail::listed(items, most);
}

std::string unknown_symbol(std::string_view symbol) {
  return fmt::format("unknown symbol '{}'; give it a meaning with `legend`", printable(symbol));
}

void fail_at(std::string_view text, std::size_t offset, const std::string& reason) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  throw TextError{std::ranges::count(before, '\n') + 1, count_characters(line) + 1, reason};
}

Lines::Lines(std::string_view text)
    : rest_{text},
      line_end_{text.substr(0, kLongestLine).find('\n') == std::string_view::npos ? '\r' : '\n'} {}

std::optional<std::string_view> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  std::string_view line = rest_.substr(0, rest_.find(line_end_));
  rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
  while (line.ends_with('\r')) line.remove_suffix(1);
  ++number_;
  return line;
}

std::optional<std::string_view> Lines::next_filled(std::string_view blanks) {
  auto line = next();
  while (line && line->find_first_not_of(blanks) == std::string_view::npos) line = next();
  return line;
}

}  // namespace leewave::io
