// NumPy's .npy: a magic string, a version, a Python dictionary as text, then the array's bytes.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "io/base/text.hpp"
#include "io/formats/number_cells.hpp"
#include "io/formats/readers.hpp"

namespace leewave::io {
namespace {

struct NpyArray {
  /// Without its byte order: "f8".
  std::string_view type;
  bool swapped = false;
  bool column_major = false;
  Shape shape;
  std::string_view data;
};

[[noreturn]] void refuse_npy_header() {
  throw Error{"the header of this .npy file is cut short or damaged; save the array again"};
}

/// What follows `'name':` in the header.
std::string_view header_value(std::string_view header, std::string_view name) {
  const std::size_t colon = header.find(':', header.find(name));
  if (colon == std::string_view::npos) refuse_npy_header();
  return trimmed(header.substr(colon + 1));
}

Shape read_npy_shape(std::string_view header) {
  const std::string_view value = header_value(header, "shape");
  const std::string_view tuple = value.substr(0, value.find(')'));
  std::vector<std::int64_t> sides;
  for (const std::string_view side : split(tuple, "(, L")) {
    const auto length = parse_integer(side);
    if (!length) refuse_npy_header();
    sides.push_back(*length);
  }
  if (sides.size() != 2) {
    throw Error{fmt::format("the array has {} dimensions, and a map needs 2; save one such slice",
                            sides.size())};
  }
  return Shape::checked(sides[0], sides[1]);
}

NpyArray read_npy_header(std::string_view bytes) {
  if (bytes.size() < 12) refuse_npy_header();
  const auto byte = [&](std::size_t at) -> std::size_t { return bytes[at] & 0xFF; };
  if (byte(6) < 1 || byte(6) > 3) {
    throw Error{fmt::format("this is .npy version {}, and only 1 to 3 are known", byte(6))};
  }
  const std::size_t start = byte(6) == 1 ? 10 : 12;
  std::size_t length = 0;
  for (std::size_t at = start; at > 8; --at) length = (length << 8U) | byte(at - 1);
  if (length > bytes.size() - start) refuse_npy_header();
  const std::string_view header = bytes.substr(start, length);

  const std::string_view descr = header_value(header, "descr");
  if (descr.size() < 4 || descr.starts_with('[')) {
    throw Error{"the array holds records, not numbers; save one of its fields"};
  }
  const char foreign_order = std::endian::native == std::endian::little ? '>' : '<';
  return {.type = descr.substr(2, descr.find(descr[0], 2) - 2),
          .swapped = descr[1] == foreign_order,
          .column_major = header_value(header, "fortran_order").starts_with("True"),
          .shape = read_npy_shape(header),
          .data = bytes.substr(start + length)};
}

/// A 16-bit float, which C++20 lacks.
struct Half {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = (bits >> 10) & 0x1F;
    const int fraction = bits & 0x3FF;
    if (exponent == 0x1F && fraction != 0) return NAN;
    double size =
        std::ldexp(exponent == 0 ? fraction : fraction + 0x400, std::max(exponent, 1) - 25);
    if (exponent == 0x1F) size = INFINITY;
    return (bits >> 15) != 0 ? -size : size;
  }
};

template <class Number>
void add_npy_cells(const NpyArray& array, NumberCells& cells) {
  const auto [rows, cols] = array.shape;
  if (array.data.size() / sizeof(Number) < array.shape.size()) {
    throw Error{fmt::format("the file is too short for the {} by {} array that its header claims",
                            rows, cols)};
  }
  cells.reserve(array.shape.size());
  const std::size_t row_step = (array.column_major ? 1 : cols) * sizeof(Number);
  const std::size_t col_step = (array.column_major ? rows : 1) * sizeof(Number);
  try {
    for (std::int32_t row = 0; row < rows; ++row) {
      if (std::is_same_v<Number, std::uint8_t> && !array.column_major) {
        cells.add_bytes(array.data.substr(row * row_step, cols));
        continue;
      }
      for (std::int32_t col = 0; col < cols; ++col) {
        std::array<char, sizeof(Number)> raw{};
        std::memcpy(raw.data(), &array.data[(row * row_step) + (col * col_step)], raw.size());
        if (array.swapped) std::ranges::reverse(raw);
        cells.add(static_cast<double>(std::bit_cast<Number>(raw)));
      }
    }
  } catch (const Error& error) {
    throw Error{
        fmt::format("at cell {}, {}", to_string(array.shape.cell(cells.size())), error.what())};
  }
}

}  // namespace

bool is_npy(std::string_view bytes) { return bytes.starts_with("\x93NUMPY"); }

Map read_npy(const Source& source) {
  using Adder = void (*)(const NpyArray&, NumberCells&);
  constexpr std::array<std::pair<std::string_view, Adder>, 12> kTypes{{
      {"b1", add_npy_cells<std::uint8_t>},
      {"u1", add_npy_cells<std::uint8_t>},
      {"u2", add_npy_cells<std::uint16_t>},
      {"u4", add_npy_cells<std::uint32_t>},
      {"u8", add_npy_cells<std::uint64_t>},
      {"i1", add_npy_cells<std::int8_t>},
      {"i2", add_npy_cells<std::int16_t>},
      {"i4", add_npy_cells<std::int32_t>},
      {"i8", add_npy_cells<std::int64_t>},
      {"f2", add_npy_cells<Half>},
      {"f4", add_npy_cells<float>},
      {"f8", add_npy_cells<double>},
  }};
  const NpyArray array = read_npy_header(source.bytes);
  for (const auto& [type, add] : kTypes) {
    if (type != array.type) continue;
    NumberCells cells{*source.options};
    add(array, cells);
    return cells.finish(array.shape, Format::npy);
  }
  throw Error{fmt::format(
      "the array holds {}, not plain numbers; convert it with astype(float)",
      array.type.starts_with('O') ? "Python objects" : "the type " + in_quotes(array.type))};
}

}  // namespace leewave::io
