// Finds the rows of a grid in text as people type and save it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace leewave::detail {

struct TextRows {
  /// Views into the text; never empty.
  std::vector<std::string_view> rows;
  /// Row r is on line `first_line + r * line_step`, and starts after `indent` characters.
  std::int64_t first_line = 1;
  std::int64_t line_step = 1;
  std::int64_t indent = 0;
};

/// `padding` lists the characters that may stand around a row without being part of it.
/// Throws Error if there is no row, and TextError for a blank line between rows, unless every row
/// is spaced so.
TextRows find_rows(std::string_view text, std::string_view padding);

}  // namespace leewave::detail
