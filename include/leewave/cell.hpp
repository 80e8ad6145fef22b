// Cells, and the rectangle that they lie in.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace leewave {

/// A place on a grid, counted from zero at the top left. Cells sort in reading order.
struct Cell {
  std::int32_t row = 0;
  std::int32_t col = 0;

  friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.row + b.row, a.col + b.col}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.row - b.row, a.col - b.col}; }
};

/// The cell as every message writes it: "4,7".
std::string to_string(Cell cell);

/// The largest grid: this many cells along a side, and this many in all.
inline constexpr std::int64_t kMaxSide = std::int64_t{1} << 20;
inline constexpr std::int64_t kMaxCells = std::int64_t{1} << 30;

/// The size of a grid. Every array with a value for each cell is row-major, with no gaps.
struct Shape {
  std::int32_t rows = 0;
  std::int32_t cols = 0;

  /// Throws Error if the grid would be empty or past the limits above.
  static Shape checked(std::int64_t rows, std::int64_t cols);

  /// Throws Error, which calls the cell `role` ("start"), if it lies outside.
  void require(Cell cell, std::string_view role) const {
    if (!contains(cell)) refuse(cell, role);
  }

  constexpr bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
  }
  constexpr std::size_t size() const { return index({rows, 0}); }
  constexpr std::size_t index(Cell cell) const {
    return static_cast<std::size_t>((std::int64_t{cell.row} * cols) + cell.col);
  }
  constexpr Cell cell(std::size_t index) const {
    const auto at = static_cast<std::int32_t>(index);
    return {at / cols, at % cols};
  }

  friend constexpr bool operator==(const Shape&, const Shape&) = default;

 private:
  [[noreturn]] void refuse(Cell cell, std::string_view role) const;
};

}  // namespace leewave
