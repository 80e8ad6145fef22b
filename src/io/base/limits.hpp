// The limits that readers share, and their refusals. docs/limits.md lists them all.
//
// A reader checks a size before it does work in proportion to it, so that a refusal is quick.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "io/base/text.hpp"
#include "leewave/io/load.hpp"

namespace leewave::io {

/// The deepest that brackets, or the groups of a map editor, may nest.
inline constexpr int kMaxNesting = 200;
/// The most lines of title above a grid.
inline constexpr std::size_t kMostTitleLines = 5;
/// The most cells that a level's layers and objects may cover, each counted as often as it is. A
/// small file can hold thousands of objects that each cover the whole map.
inline constexpr std::int64_t kMaxCoveredCells = 8 * kMaxEditorCells;

[[noreturn]] inline void refuse_long_row() {
  throw Error{fmt::format("a row is longer than the limit of {} cells", kMaxSide)};
}

/// The most rows that a grid of this width may have. Throws Error if it may have none.
inline std::int64_t most_rows(std::int64_t cols) {
  if (cols > kMaxSide) refuse_long_row();
  return std::min(kMaxSide, kMaxCells / std::max<std::int64_t>(cols, 1));
}

[[noreturn]] inline void refuse_many_rows(std::int64_t cols) {
  throw Error{fmt::format(
      "there are more than {} rows of width {}; the limits are {} cells a side and {} in all",
      most_rows(cols), cols, kMaxSide, kMaxCells)};
}

/// Throws Error if a row of `cols` cells, and one more for each of the lines `below` that holds
/// more than `blanks`, are too large a grid.
inline void require_rows_fit(std::int64_t cols, Lines below, std::string_view blanks = kBlanks) {
  std::int64_t room = most_rows(cols) - 1;
  if (std::ssize(below.rest()) <= room * cols) return;
  while (below.next_filled(blanks)) {
    if (--room < 0) refuse_many_rows(cols);
  }
}

[[noreturn]] inline void refuse_deep_brackets(std::string_view text, std::size_t offset) {
  fail_at(text, offset, fmt::format("brackets nest deeper than the limit of {}", kMaxNesting));
}

}  // namespace leewave::io
