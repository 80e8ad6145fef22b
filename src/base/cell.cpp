#include "leewave/cell.hpp"

#include "leewave/error.hpp"

namespace leewave {
namespace {

std::string describe_size(std::int64_t rows, std::int64_t cols) {
  return std::to_string(rows) + (rows == 1 ? " row and " : " rows and ") + std::to_string(cols) +
         (cols == 1 ? " column" : " columns");
}

}  // namespace

std::string to_string(Cell cell) {
  return std::to_string(cell.row) + ',' + std::to_string(cell.col);
}

Shape Shape::checked(std::int64_t rows, std::int64_t cols) {
  if (rows < 1 || cols < 1) {
    throw Error{"a grid of " + describe_size(rows, cols) + " has no cells; give it at least one"};
  }
  if (rows > kMaxSide || cols > kMaxSide || rows * cols > kMaxCells) {
    throw Error{"a grid of " + describe_size(rows, cols) + " is too large; the limits are " +
                std::to_string(kMaxSide) + " cells a side and " + std::to_string(kMaxCells) +
                " in all"};
  }
  return {static_cast<std::int32_t>(rows), static_cast<std::int32_t>(cols)};
}

void Shape::refuse(Cell cell, std::string_view role) const {
  const Cell swapped{cell.col, cell.row};
  throw Error{std::string{role} + ' ' + to_string(cell) + " is outside the grid of " +
              describe_size(rows, cols) +
              (contains(swapped)
                   ? "; a cell is row,col and not x,y, so did you mean " + to_string(swapped) + '?'
                   : "; give a row,col from 0,0 to " + to_string({rows - 1, cols - 1}))};
}

}  // namespace leewave
