#include "cells.hpp"

#include <cmath>
#include <limits>
#include <optional>

#include "arguments.hpp"
#include "array.hpp"

namespace leewave::python {
namespace {

/// Nearly every cell is a tuple of two ints, which needs no array.
std::optional<Cell> plain_cell(nb::handle value) {
  if (!PyTuple_CheckExact(value.ptr()) || PyTuple_GET_SIZE(value.ptr()) != 2) return std::nullopt;
  Cell cell;
  if (nb::try_cast(nb::handle{PyTuple_GET_ITEM(value.ptr(), 0)}, cell.row, false) &&
      nb::try_cast(nb::handle{PyTuple_GET_ITEM(value.ptr(), 1)}, cell.col, false)) {
    return cell;
  }
  return std::nullopt;
}

/// What numpy.where returns: the rows, then the columns. With two hits it looks like two cells.
bool is_rows_and_columns(nb::handle value) {
  if (!nb::isinstance<nb::tuple>(value) || nb::len(value) != 2) return false;
  const auto is_vector = [](nb::handle item) {
    return Array::is_one(item) && Array{nb::borrow(item)}.extents().size() == 1;
  };
  return is_vector(value[0]) && is_vector(value[1]);
}

/// NumPy takes sets and generators for single objects, so those are listed first.
Array coordinates_of(nb::handle value, std::string_view name) {
  if (Array::is_one(value) ||
      (PySequence_Check(value.ptr()) != 0 && !nb::isinstance<nb::str>(value))) {
    return Array::of_numbers(value, name);
  }
  return Array::of_numbers(to_items(value, name, "(row, col)"), name);
}

std::vector<std::int32_t> whole_numbers(const Array& array, std::string_view name) {
  const Array plain = array.as(Element::float64);
  const auto values = plain.span<const double>();
  std::vector<std::int32_t> numbers(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double value = values[i];
    if (std::abs(value) > std::numeric_limits<std::int32_t>::max()) {
      throw Error{array.quote(name, i) + ", which lies outside the grid"};
    }
    numbers[i] = std::isnan(value) ? 0 : static_cast<std::int32_t>(value);
    if (numbers[i] != value) {
      throw Error{array.quote(name, i) + ", but rows and columns are whole numbers"};
    }
  }
  return numbers;
}

/// False if a number does not fit a coordinate.
template <class Integer>
bool pair_up(std::span<const Integer> numbers, std::span<Cell> cells) {
  Integer lost = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Integer row = numbers[2 * i];
    const Integer col = numbers[2 * i + 1];
    cells[i] = {static_cast<std::int32_t>(row), static_cast<std::int32_t>(col)};
    lost |= (row ^ cells[i].row) | (col ^ cells[i].col);
  }
  return lost == 0;
}

/// The two usual types are read in place: this is the part of a batch that threads cannot share.
std::vector<Cell> read_cells(const Array& array, std::string_view name) {
  std::vector<Cell> cells(array.size() / 2);
  const Element element = array.element();
  if (element == Element::int32) {
    pair_up(array.as(element).span<const std::int32_t>(), cells);
  } else if (element != Element::int64 ||
             !pair_up(array.as(element).span<const std::int64_t>(), cells)) {
    pair_up<std::int32_t>(whole_numbers(array, name), cells);
  }
  return cells;
}

}  // namespace

Cell to_cell(nb::handle value, std::string_view name, Shape shape) {
  std::optional<Cell> cell = plain_cell(value);
  if (!cell) {
    const Array array = coordinates_of(value, name);
    if (array.extents().size() != 1 || array.size() != 2) {
      throw Error{std::string{name} + " must be one (row, col), but its shape is " +
                  describe(array.extents())};
    }
    cell = read_cells(array, name).front();
  }
  shape.require(*cell, name);
  return *cell;
}

std::vector<Cell> to_cells(nb::handle value, std::string_view name, Shape shape) {
  if (plain_cell(value)) return {to_cell(value, name, shape)};
  if (is_rows_and_columns(value)) {
    throw Error{std::string{name} +
                " is a tuple of two arrays, which may be (rows, cols) or two cells; give "
                "numpy.argwhere(mask), or a list of cells"};
  }
  const Array array = coordinates_of(value, name);
  const Extents extents = array.extents();
  if (extents.size() == 1 && extents[0] == 0) return {};
  if (array.element() == Element::boolean) {
    throw Error{std::string{name} + " is a mask; numpy.argwhere(mask) lists its cells"};
  }
  if (extents.empty() || extents.size() > 2 || extents.back() != 2) {
    throw Error{std::string{name} + " must be one (row, col) or n of them, but its shape is " +
                describe(extents) + "; numpy.argwhere(mask) lists the cells of a mask"};
  }
  std::vector<Cell> cells = read_cells(array, name);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (shape.contains(cells[i])) continue;
    const std::string index = extents.size() == 2 ? "[" + std::to_string(i) + "]" : "";
    shape.require(cells[i], std::string{name} + index);
  }
  return cells;
}

std::vector<Step> to_steps(nb::handle value) {
  const Array array = coordinates_of(nb::getattr(value, "steps", value), "steps");
  if (array.size() == 0) return {};
  const Extents extents = array.extents();
  if (extents.size() != 2 || (extents[1] != 2 && extents[1] != 3)) {
    throw Error{"steps must list (agent, row, col) or (row, col) for each move, but its shape is " +
                describe(extents)};
  }
  const std::vector<std::int32_t> numbers = whole_numbers(array, "steps");
  std::vector<Step> steps;
  for (auto next = numbers.begin(); next != numbers.end(); next += 2) {
    const std::int32_t agent = extents[1] == 3 ? *next++ : 0;
    steps.push_back({agent, {next[0], next[1]}});
  }
  return steps;
}

PyInt32s from_cells(std::span<const Cell> cells) {
  const Array array = Array::empty(Element::int32, {std::ssize(cells), 2});
  std::ranges::copy(cells, array.span<Cell>().data());
  return array;
}

}  // namespace leewave::python
