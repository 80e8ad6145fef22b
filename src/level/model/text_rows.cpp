#include "level/model/text_rows.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "leewave/level.hpp"

namespace leewave::detail {
namespace {

std::string_view without_trailing(std::string_view line, std::string_view padding) {
  const auto is_padding = [&](char c) {
    return c <= ' ' && (c == '\r' || padding.find(c) != std::string_view::npos);
  };
  while (!line.empty() && is_padding(line.back())) line.remove_suffix(1);
  return line;
}

void remove_indent(TextRows& found, std::string_view padding) {
  std::string_view indent = found.rows.front();
  indent = indent.substr(0, indent.find_first_not_of(padding));
  if (indent.empty()) return;
  for (const std::string_view row : found.rows) {
    while (!row.starts_with(indent)) indent.remove_suffix(1);
  }
  for (std::string_view& row : found.rows) row.remove_prefix(indent.size());
  found.indent = std::ssize(indent);
}

[[noreturn]] void refuse_blank_line(std::int64_t line) {
  throw TextError{line, 1,
                  "a blank line splits the grid; fill that row in or remove it, and keep one level "
                  "in a file"};
}

}  // namespace

TextRows find_rows(std::string_view text, std::string_view padding) {
  text = without_byte_order_mark(text);
  const bool has_line_feeds = without_trailing(text, "\n").find('\n') != std::string_view::npos;
  if (!has_line_feeds) text = without_trailing(text, "\n");

  TextRows found;
  std::int64_t last_line = 0;
  for (std::int64_t line = 1; !text.empty(); ++line) {
    const std::size_t end = std::min(text.find(has_line_feeds ? '\n' : '\r'), text.size());
    const std::string_view row = without_trailing(text.substr(0, end), padding);
    text.remove_prefix(std::min(end + 1, text.size()));
    if (row.empty()) continue;
    if (found.rows.empty()) {
      found.first_line = line;
      found.rows.reserve(std::min<std::size_t>((text.size() / (end + 1)) + 2, kMaxSide));
    }
    if (found.rows.size() == 1) found.line_step = line - last_line;
    if (found.rows.size() > 1 && line - last_line != found.line_step) {
      refuse_blank_line((found.line_step > 1 ? found.first_line : last_line) + 1);
    }
    found.rows.push_back(row);
    last_line = line;
    if (std::ssize(found.rows) > kMaxSide) Shape::checked(kMaxSide + 1, std::ssize(row));
  }
  if (found.rows.empty()) throw Error{"the level is empty; give it at least one row of symbols"};
  // One gap does not show that the text is double-spaced.
  if (found.rows.size() == 2 && found.line_step > 1) refuse_blank_line(found.first_line + 1);
  remove_indent(found, padding);
  return found;
}

}  // namespace leewave::detail
