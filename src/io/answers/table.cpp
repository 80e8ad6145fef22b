#include "leewave/io/table.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <ostream>

#include "io/base/text.hpp"
#include "leewave/io/files.hpp"

namespace leewave::io {
namespace {

/// How rows of values are set out as text.
struct TableSyntax {
  std::string_view row_begin;
  std::string_view row_end;
  std::string_view between_rows;
  std::string_view missing;
  bool is_json;
};

/// No value, with its comma, is longer.
constexpr std::size_t kLongestValue = 32;

char* put(char* out, std::string_view text) { return out + text.copy(out, text.size()); }

char* put_value(char* out, Direction value, const TableSyntax& syntax) {
  if (!syntax.is_json) return put(out, to_string(value));
  if (value == Direction::none) return put(out, syntax.missing);
  return put(put(put(out, "\""), to_string(value)), "\"");
}

template <class Number>
char* put_value(char* out, Number value, const TableSyntax& syntax) {
  if (value == kUnreachableAs<Number>) return put(out, syntax.missing);
  return fmt::format_to(out, FMT_COMPILE("{}"), value);
}

void write_rows(std::ostream& out, const Table& table, const TableSyntax& syntax) {
  std::string line((table.shape.cols + 1) * kLongestValue, '\0');
  const auto write_all = [&](const auto& values) {
    for (std::int32_t row = 0; row < table.shape.rows && out; ++row) {
      char* end = put(put(line.data(), row == 0 ? "" : syntax.between_rows), syntax.row_begin);
      for (const auto value :
           std::span{values}.subspan(table.shape.index({row, 0}), table.shape.cols)) {
        end = put_value(end, value, syntax);
        *end++ = ',';
      }
      end = put(end - 1, syntax.row_end);
      out.write(line.data(), end - line.data());
    }
  };
  std::visit(write_all, table.values);
}

}  // namespace

void write_csv(std::ostream& out, const Table& table) {
  write_rows(out, table, {"", "\n", "", "inf", false});
}

void write_json(std::ostream& out, const Table& table) {
  out << '[';
  write_rows(out, table, {"[", "]", ",", "null", true});
  out << ']';
}

void write_npy(std::ostream& out, const Table& table) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::array<std::string_view, 3> kTypes{"<i4", "<f8", "|u1"};
  // Version 1.0, and a header of 118 bytes, so that the data begins on a multiple of 64.
  out << std::string_view{"\x93NUMPY\x01\x00\x76\x00", 10}
      << fmt::format(
             "{:117}\n",
             fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                         kTypes.at(table.values.index()), table.shape.rows, table.shape.cols));
  const auto bytes =
      std::visit([](const auto& all) { return std::as_bytes(std::span{all}); }, table.values);
  out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

void require_table_name(const std::filesystem::path& path) {
  if (has_extension(path, ".csv") || has_extension(path, ".npy")) return;
  throw Error{display_name(path) + ": cannot tell the format; end the name in .csv or .npy"};
}

void save(const Table& table, const std::filesystem::path& path) {
  require_table_name(path);
  write_file(path, [&](std::ostream& out) {
    (has_extension(path, ".npy") ? write_npy : write_csv)(out, table);
  });
}

}  // namespace leewave::io
