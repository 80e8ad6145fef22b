// A value for each cell, and the files that hold one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <variant>
#include <vector>

#include "leewave/field.hpp"

namespace leewave::io {

/// Distances, labels or directions, row-major. kUnreachableAs marks a cell that has no number.
struct Table {
  Shape shape;
  std::variant<std::vector<std::int32_t>, std::vector<double>, std::vector<Direction>> values;
};

/// A line for each row. A cell with no number is `inf`, and a direction is its name.
void write_csv(std::ostream& out, const Table& table);
/// A list of rows, with null for a cell that has no number or no direction.
void write_json(std::ostream& out, const Table& table);
/// As int32, float64, or uint8 for directions.
void write_npy(std::ostream& out, const Table& table);

/// Throws Error unless the name ends in .csv or .npy.
void require_table_name(const std::filesystem::path& path);
/// In the format that the name ends in, whole or not at all.
void save(const Table& table, const std::filesystem::path& path);

}  // namespace leewave::io
