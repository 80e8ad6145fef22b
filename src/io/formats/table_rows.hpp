// Telling a table whose rows are spaced out from one that has lost a row.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "io/base/text.hpp"
#include "leewave/level.hpp"

namespace leewave::io {

/// Goes through the rows of a table. An empty row among them would shift every cell below it, so it
/// is a TextError. As in Level::parse, blank lines are no rows if they part three or more evenly.
class TableRows {
 public:
  /// A line of nothing but `empty` is no row.
  explicit TableRows(Lines& lines, std::string_view empty = kEmptyRow)
      : lines_{&lines}, empty_{empty} {}

  std::optional<std::string_view> next() {
    std::int64_t empty_row = 0;
    auto line = lines_->next();
    for (; line && line->find_first_not_of(empty_) == std::string_view::npos;
         line = lines_->next()) {
      if (empty_row == 0 && !trimmed(*line, " ").empty()) empty_row = lines_->number();
    }
    if (!line) {
      if (rows_ == 2 && step_ > 1) refuse(first_line_ + 1);
      return line;
    }
    const std::int64_t step = lines_->number() - last_line_;
    if (rows_ == 0) first_line_ = lines_->number();
    if (rows_ == 1) step_ = step;
    if (rows_ > 0 && empty_row > 0) refuse(empty_row);
    if (rows_ > 0 && step != step_) refuse((step_ > 1 ? first_line_ : last_line_) + 1);
    last_line_ = lines_->number();
    ++rows_;
    return line;
  }

 private:
  [[noreturn]] static void refuse(std::int64_t line) {
    throw TextError{line, 1,
                    "this row is empty, but lies inside the grid; fill its cells in, or remove it"};
  }

  Lines* lines_;
  std::string_view empty_;
  std::int64_t rows_ = 0;
  std::int64_t first_line_ = 0;
  std::int64_t last_line_ = 0;
  std::int64_t step_ = 1;
};

}  // namespace leewave::io
