// Levels from rows of symbols.
#include <algorithm>
#include <array>
#include <cstring>

#include "base/text.hpp"
#include "leewave/level.hpp"
#include "level/model/text_rows.hpp"

namespace leewave {
namespace {

/// What is wrong with the rows, and at which cell.
struct RowFault {
  Cell cell;
  std::string reason;
};

std::string unknown_symbol(std::string_view symbol) {
  const std::string quoted = detail::quote_character(symbol);
  if (!detail::is_one_character(symbol)) return quoted + " is not UTF-8; save the level as UTF-8";
  if (symbol == "\xE2\x80\xA6") {
    return "the ellipsis " + quoted +
           " stands for two or three dots, so the row's width is lost; type the dots again";
  }
  const std::string cure = "give it a meaning with `legend`";
  if (symbol == " " || symbol == "\t") {
    return "unknown symbol " + quoted + "; write '.' for floor, leave out any title line, or " +
           cure;
  }
  return "unknown symbol " + quoted + "; " + cure;
}

/// Turns rows into indices of a legend's entries.
class RowReader {
 public:
  explicit RowReader(Legend legend) : legend_{std::make_shared<const Legend>(std::move(legend))} {
    by_byte_.fill(kSlowPath);
    const auto entries = legend_->entries();
    for (std::size_t entry = 0; entry < std::min<std::size_t>(entries.size(), kSlowPath); ++entry) {
      const std::string& symbol = entries[entry].symbol;
      if (symbol.size() == 1) by_byte_[symbol.front()] = static_cast<std::uint8_t>(entry);
    }
    for (const char* space : {" ", "\t"}) {
      if (legend_->find(space) < 0) padding_ += space;
    }
  }

  const std::shared_ptr<const Legend>& legend() const { return legend_; }
  /// The white space that the legend gives no meaning.
  std::string_view padding() const { return padding_; }

  /// Calls `refuse`, which must throw, with the first RowFault.
  template <class Refuse>
  std::pair<Shape, MeaningIndices> read(std::span<const std::string_view> rows,
                                        Refuse refuse) const {
    const std::int64_t width = rows.empty() ? 0 : detail::count_characters(rows.front());
    const Shape shape = Shape::checked(std::ssize(rows), width);
    // A row is never shorter in bytes than in symbols, so the cells take no more than the text.
    if (std::ranges::all_of(rows,
                            [&](std::string_view row) { return std::ssize(row) >= shape.cols; })) {
      MeaningIndices cells;
      if (read_plain(rows, shape, std::get<0>(cells))) return {shape, std::move(cells)};
      if (legend_->entries().size() > 256) cells.emplace<std::vector<std::uint32_t>>();
      if (std::visit([&](auto& entries) { return fill(rows, shape, entries); }, cells)) {
        return {shape, std::move(cells)};
      }
    }
    refuse(find_fault(rows));
    return {};
  }

 private:
  /// Marks the bytes that are not, by themselves, one of the legend's first symbols.
  static constexpr std::uint8_t kSlowPath = 0x80;

  std::int32_t find(std::string_view symbol) const {
    const std::uint8_t entry = by_byte_[static_cast<unsigned char>(symbol.front())];
    return entry != kSlowPath && symbol.size() == 1 ? entry : legend_->find(symbol);
  }

  template <class Entry>
  bool fill(std::span<const std::string_view> rows, Shape shape, std::vector<Entry>& cells) const {
    cells.resize(shape.size());
    for (std::int32_t row = 0; row < shape.rows; ++row) {
      const auto out = std::span{cells}.subspan(shape.index({row, 0}), shape.cols);
      if (!read_symbols(rows[row], out)) return false;
    }
    return true;
  }

  /// For rows with a byte to a cell. One pass that vectorizes settles every `.` and `#`, which are
  /// the first two entries of any legend, so that few cells are left to look up.
  bool read_plain(std::span<const std::string_view> rows, Shape shape,
                  std::vector<std::uint8_t>& cells) const {
    cells.reserve(shape.size());
    for (const std::string_view row : rows) {
      if (std::ssize(row) != shape.cols) return false;
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(row.data());
      cells.insert(cells.end(), bytes, bytes + row.size());
    }
    std::ranges::transform(cells, cells.begin(), [](std::uint8_t byte) -> std::uint8_t {
      return byte == '.' || byte == '#' ? static_cast<std::uint8_t>(byte == '#') : kSlowPath;
    });
    constexpr std::size_t kAtOnce = 8;
    std::uint8_t* const first = cells.data();
    std::uint8_t* const last = first + cells.size();
    for (std::uint8_t* at = first;
         (at = static_cast<std::uint8_t*>(std::memchr(at, kSlowPath, last - at))) != nullptr;) {
      const auto [row, col] = shape.cell(at - first);
      unsigned seen = 0;
      for (const unsigned char byte : rows[row].substr(col, kAtOnce)) {
        seen |= by_byte_[byte];
        *at++ = by_byte_[byte];
      }
      if (seen >= kSlowPath) return false;
    }
    return true;
  }

  template <class Entry>
  bool read_symbols(std::string_view row, std::span<Entry> out) const {
    std::string_view previous;
    std::int32_t entry = -1;
    for (Entry& cell : out) {
      if (row.empty()) return false;
      const std::string_view symbol = detail::first_character(row);
      if (symbol != previous) entry = find(symbol);
      if (entry < 0) return false;
      cell = static_cast<Entry>(entry);
      previous = symbol;
      row.remove_prefix(symbol.size());
    }
    return row.empty();
  }

  /// An unknown symbol comes first, since it often explains a wrong width.
  RowFault find_fault(std::span<const std::string_view> rows) const {
    std::vector<std::int32_t> widths;
    for (std::string_view row : rows) {
      Cell cell{static_cast<std::int32_t>(widths.size()), 0};
      for (; !row.empty(); ++cell.col) {
        const std::string_view symbol = detail::first_character(row);
        if (legend_->find(symbol) < 0) return {cell, unknown_symbol(symbol)};
        row.remove_prefix(symbol.size());
      }
      widths.push_back(cell.col);
    }
    const bool first_is_odd = widths.size() > 2 && widths[0] != widths[1] && widths[1] == widths[2];
    const std::int32_t model = first_is_odd ? 1 : 0;
    std::int32_t odd = 0;
    while (widths[odd] == widths[model]) ++odd;
    return {{odd, std::min(widths[odd], widths[model])},
            "row " + std::to_string(odd) + " has a length of " + std::to_string(widths[odd]) +
                ", but row " + std::to_string(model) + " has " + std::to_string(widths[model]) +
                "; make every row the same length" +
                (first_is_odd ? ", or remove the first if it is a title" : "")};
  }

  std::shared_ptr<const Legend> legend_;
  std::array<std::uint8_t, 256> by_byte_{};
  std::string padding_;
};

const RowReader& default_reader() {
  static const RowReader reader{Legend{}};
  return reader;
}

std::pair<Shape, MeaningIndices> read_text(const RowReader& reader, std::string_view text) {
  const detail::TextRows found = detail::find_rows(text, reader.padding());
  return reader.read(found.rows, [&](const RowFault& fault) {
    throw TextError{found.first_line + (fault.cell.row * found.line_step),
                    found.indent + fault.cell.col + 1, fault.reason};
  });
}

std::pair<Shape, MeaningIndices> read_exact_rows(const RowReader& reader,
                                                 std::span<const std::string> rows) {
  const std::vector<std::string_view> views(rows.begin(), rows.end());
  return reader.read(views, [](const RowFault& fault) {
    throw Error{"grid cell " + to_string(fault.cell) + ": " + fault.reason};
  });
}

}  // namespace

TextError::TextError(std::int64_t line, std::int64_t column, const std::string& reason)
    : Error{"line " + std::to_string(line) + ", column " + std::to_string(column) + ": " + reason},
      line_{line},
      column_{column} {}

std::string_view TextError::reason() const {
  const std::string_view message = what();
  return message.substr(message.find(": ") + 2);
}

std::string TextError::in_file(std::string_view file) const {
  return std::string{file} + ':' + std::to_string(line_) + ':' + std::to_string(column_) + ": " +
         std::string{reason()};
}

Level Level::parse(std::string_view text) {
  auto [shape, cells] = read_text(default_reader(), text);
  return Level{shape, std::move(cells), default_reader().legend(), {}};
}

Level Level::parse(std::string_view text, Legend legend, LevelOptions options) {
  const RowReader reader{std::move(legend)};
  auto [shape, cells] = read_text(reader, text);
  return Level{shape, std::move(cells), reader.legend(), std::move(options)};
}

Level Level::from_rows(std::span<const std::string> rows) {
  auto [shape, cells] = read_exact_rows(default_reader(), rows);
  return Level{shape, std::move(cells), default_reader().legend(), {}};
}

Level Level::from_rows(std::span<const std::string> rows, Legend legend, LevelOptions options) {
  const RowReader reader{std::move(legend)};
  auto [shape, cells] = read_exact_rows(reader, rows);
  return Level{shape, std::move(cells), reader.legend(), std::move(options)};
}

}  // namespace leewave
