// What the tests of leewave::io share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "leewave/io.hpp"
#include "leewave/leewave.hpp"
#include "support/data.hpp"
#include "support/scratch.hpp"

namespace leewave::io {

using Rows = std::vector<std::string>;
using support::Scratch;

inline std::filesystem::path source_file(std::string_view relative) {
  return std::filesystem::path{LEEWAVE_SOURCE_DIR} / relative;
}

inline LoadOptions with_legend(const std::string& entries) {
  return {.legend = legend_from_json(R"({"legend": {)" + entries + "}}")};
}

/// The level with its objects, a character for each cell: a key or a lock is its name's first
/// letter.
inline Rows rows_of(const Level& level) {
  Rows rows(level.shape().rows);
  for (std::size_t i = 0; i < level.shape().size(); ++i) {
    const Cell cell = level.shape().cell(i);
    const Meaning meaning = level.meaning(cell);
    char symbol = std::string_view{".#~>@$kK* w^sGi<fO_"}[static_cast<std::size_t>(meaning.kind)];
    if (meaning.kind == Kind::key) symbol = static_cast<char>(std::tolower(meaning.name[0]));
    if (meaning.kind == Kind::lock) symbol = static_cast<char>(std::toupper(meaning.name[0]));
    rows[cell.row] += symbol;
  }
  return rows;
}

inline Rows rows_in(std::string_view bytes, const LoadOptions& options = {}) {
  return rows_of(parse(bytes, "map", options).level);
}

template <class Call>
std::string error_from(Call call) {
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline std::string error_in(std::string_view bytes, const LoadOptions& options = {}) {
  return error_from([&] { parse(bytes, "map", options); });
}

inline ::testing::AssertionResult says(const std::string& text, std::string_view part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << '"' << part << "\" is not in: " << text;
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace leewave::io
