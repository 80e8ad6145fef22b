// A sheet as characters: a route is a trail of stars, and a field is its numbers.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/base/text.hpp"
#include "io/pictures/render.hpp"

namespace leewave::io {
namespace {

struct TextCell {
  std::string text;
  Colour background = kPaper;
  Colour foreground = kInk;
};

/// The nearest of the 256 colours that every colour terminal has.
int terminal_colour(Colour colour) {
  const auto [red, green, blue] = channels_of(colour);
  if (std::max({red, green, blue}) - std::min({red, green, blue}) < 32) {
    return 232 + std::clamp((((red + green + blue) / 3) - 3) / 10, 0, 23);
  }
  const auto step = [](int channel) { return channel < 48 ? 0 : std::max(1, (channel - 35) / 40); };
  return 16 + (36 * step(red)) + (6 * step(green)) + step(blue);
}

void fill_cell(TextCell& cell, Colour colour) {
  cell.background = colour;
  cell.foreground = text_on(colour);
}

std::vector<TextCell> ground_cells(const Sheet& sheet) {
  std::vector<TextCell> cells(sheet.shape.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Colour colour = ground_palette().at(sheet.ground[i]);
    cells[i] = {{sheet.symbols[i]}, colour, mix(colour, text_on(colour), 0.3)};
  }
  return cells;
}

void add_numbers(const Table& table, std::vector<TextCell>& cells) {
  const auto* whole = std::get_if<std::vector<std::int32_t>>(&table.values);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (whole != nullptr) {
      if ((*whole)[i] != kUnreachable) cells[i].text = std::to_string((*whole)[i]);
    } else if (const double value = std::get<std::vector<double>>(table.values)[i];
               std::isfinite(value)) {
      cells[i].text = fmt::format("{:.1f}", value);
    }
    if (cells[i].text != "#") fill_cell(cells[i], cells[i].background);
  }
}

void add_trails(const Sheet& sheet, std::vector<TextCell>& cells) {
  for (const Walk& walk : sheet.walks) {
    for (std::size_t i = 1; i < walk.cells.size() && !walk.is_jump; ++i) {
      const Cell from = walk.cells[i - 1];
      const Cell span = walk.cells[i] - from;
      const std::int32_t steps = std::max(std::abs(span.row), std::abs(span.col));
      for (std::int32_t step = 1; step <= steps; ++step) {
        const auto part = [&](std::int32_t all) {
          return static_cast<std::int32_t>(std::lround(1.0 * all * step / steps));
        };
        TextCell& cell = cells[sheet.shape.index(from + Cell{part(span.row), part(span.col)})];
        cell.text = "*";
        fill_cell(cell, mix(kPaper, walk.colour, 0.6));
      }
    }
  }
}

/// The other icons have no symbol, or one that a trail may cover.
bool shows_in_text(Icon icon) {
  return icon >= Icon::arrow && icon != Icon::pushed_block && icon != Icon::need &&
         icon != Icon::shutting && icon != Icon::unreached;
}

void add_mark_cells(const Sheet& sheet, std::vector<TextCell>& cells) {
  for (const Mark& mark : sheet.marks) {
    const std::size_t index = sheet.shape.index(mark.cell);
    if (!shows_in_text(mark.icon) ||
        (sheet.numbers && cells[index].text != "*" && sheet.ground[index] >= ground::kTints))
      continue;
    if (mark.icon == Icon::landing && cells[index].text == "*") continue;
    cells[index].text = sheet.symbols[index];
    if (mark.icon != Icon::arrow)
      fill_cell(cells[index], mark.icon == Icon::fault ? kAlarm : mark.colour);
  }
}

/// A row or a column of the text: one of cells, or the border before it.
struct Track {
  std::int32_t index = 0;
  bool is_border = false;
};

/// A border gets a row or a column of its own if it has a thin wall, which runs `along`. With
/// `evenly`, so does each that lies between cells.
std::vector<Track> tracks_of(const Sheet& sheet, const Floor& part, Direction along, bool evenly) {
  const bool are_rows = along == Direction::right;
  const auto [count, length] = are_rows ? part.size : Shape{part.size.cols, part.size.rows};
  const std::int32_t first = are_rows ? part.at.row : part.at.col;
  std::vector<Track> tracks;
  for (std::int32_t index = 0; index <= count; ++index) {
    bool is_shown = evenly && index > 0 && index < count;
    for (std::int32_t at = 0; at < length && !is_shown && !sheet.thin_walls.empty(); ++at) {
      const Cell corner = part.at + (are_rows ? Cell{index, at} : Cell{at, index});
      is_shown = has_thin_wall(sheet, corner, along);
    }
    if (is_shown) tracks.push_back({first + index, true});
    if (index < count) tracks.push_back({first + index, false});
  }
  return tracks;
}

char border_symbol(const Sheet& sheet, Track row, Track col) {
  const Cell corner{row.index, col.index};
  const auto lies = [&](Direction along) {
    const bool is_joint = row.is_border && col.is_border;
    return has_thin_wall(sheet, corner, along) ||
           (is_joint && has_thin_wall(sheet, corner - offset(along), along));
  };
  const bool is_level = row.is_border && lies(Direction::right);
  const bool is_upright = col.is_border && lies(Direction::down);
  if (is_level) return is_upright ? '+' : '-';
  return is_upright ? '|' : ' ';
}

/// Text at a place on the page. Its colours count only if it has `is_coloured`.
struct Piece {
  std::int32_t column = 0;
  TextCell cell;
  bool is_coloured = false;
};

std::string line_of(std::vector<Piece> pieces, const Terminal& terminal, bool trims) {
  constexpr std::string_view kPlain = "\x1b[0m";
  std::ranges::stable_sort(pieces, {}, &Piece::column);
  std::string line;
  std::string last_style{kPlain};
  const auto set_style = [&](std::string_view style) {
    if (terminal.colour && style != last_style) line += last_style = style;
  };
  std::int64_t column = 0;
  for (const auto& [at, cell, is_coloured] : pieces) {
    if (at > column || !is_coloured) set_style(kPlain);
    line.append(std::max<std::int64_t>(0, at - column), ' ');
    if (is_coloured) {
      set_style(fmt::format("\x1b[38;5;{};48;5;{}m", terminal_colour(cell.foreground),
                            terminal_colour(cell.background)));
    }
    line += cell.text;
    column = std::max<std::int64_t>(column, at) + count_characters(cell.text);
  }
  if (trims && !terminal.colour) line.erase(line.find_last_not_of(' ') + 1);
  set_style(kPlain);
  return line + '\n';
}

/// The sheet's cells, each of one width, in panels.
class TextPage {
 public:
  TextPage(const Sheet& sheet, const Terminal& terminal)
      : sheet_{&sheet}, terminal_{terminal}, storeys_{storeys_of(sheet)} {
    const Floor& first = storeys_[0][0];
    has_names_ = !first.name.empty();
    has_rulers_ = has_names_ || first.size != sheet.shape;
    spaces_evenly_ =
        !sheet.thin_walls.empty() && 2 * first.size.cols < terminal.columns && !sheet.numbers;
  }

  /// False if cells of `width` characters do not fit.
  bool fit(std::int32_t width) {
    width_ = width;
    const auto size_of = [&](const Floor& part) {
      const auto columns =
          std::ssize(columns_of(part)) + ((width - 1) * std::int64_t{part.size.cols});
      return Shape{static_cast<std::int32_t>(rows_of(part).size()),
                   static_cast<std::int32_t>(std::max(columns, count_characters(part.name)))};
    };
    const Shape lead{has_names_ ? 2 : 1, left_ruler_digits(storeys_) + 1};
    placed_ = arrange(storeys_, {size_of, {1, width}, has_rulers_ ? lead : Shape{}, {1, 2}},
                      terminal_.columns);
    return placed_.size.cols <= terminal_.columns && placed_.size.rows <= terminal_.rows;
  }

  std::string text(std::span<const TextCell> cells) {
    lines_.resize(placed_.size.rows);
    for (const Panel& panel : placed_.panels) add_panel(panel, cells);
    std::string text;
    for (std::vector<Piece>& line : lines_)
      text += line_of(std::move(line), terminal_, !sheet_->thin_walls.empty());
    return text;
  }

 private:
  std::vector<Track> rows_of(const Floor& part) const {
    return tracks_of(*sheet_, part, Direction::right, false);
  }
  std::vector<Track> columns_of(const Floor& part) const {
    return tracks_of(*sheet_, part, Direction::down, spaces_evenly_);
  }

  TextCell cell_at(Track row, Track col, std::span<const TextCell> cells) const {
    if (row.is_border || col.is_border) {
      return {std::string(col.is_border ? 1 : width_, border_symbol(*sheet_, row, col)),
              ground_palette().at(ground::kFloor)};
    }
    TextCell cell = cells[sheet_->shape.index({row.index, col.index})];
    cell.text = fmt::format("{:>{}}", cell.text, width_);
    return cell;
  }

  void add_panel(const Panel& panel, std::span<const TextCell> cells) {
    const std::vector<Track> columns = columns_of(panel);
    std::int32_t line = panel.top;
    for (const Track row : rows_of(panel)) {
      if (has_rulers_ && !row.is_border) {
        const std::string number =
            std::to_string(std::int64_t{panel.origin.row} + row.index - panel.at.row);
        lines_[line].push_back(
            {panel.left - 1 - static_cast<std::int32_t>(number.size()), {number}});
      }
      std::int32_t column = panel.left;
      for (const Track col : columns) {
        lines_[line].push_back({column, cell_at(row, col, cells), true});
        column += col.is_border ? 1 : width_;
      }
      ++line;
    }
    if (has_names_) lines_[panel.top - 2].push_back({panel.left, {panel.name}});
    if (has_rulers_) add_top_ruler(panel, columns);
  }

  /// Each number begins over its cell's symbol.
  void add_top_ruler(const Panel& panel, std::span<const Track> columns) {
    const std::int32_t step = std::max(5, ruler_step(ruler_digits(panel).cols + 1));
    std::int32_t column = panel.left;
    for (const Track col : columns) {
      column += col.is_border ? 1 : width_;
      const std::int64_t number = std::int64_t{panel.origin.col} + col.index - panel.at.col;
      const std::string text = std::to_string(number);
      if (!col.is_border && number % step == 0 &&
          column - 1 + std::ssize(text) <= terminal_.columns)
        lines_[panel.top - 1].push_back({column - 1, {text}});
    }
  }

  const Sheet* sheet_;
  Terminal terminal_;
  std::vector<Storey> storeys_;
  bool has_names_ = false;
  bool has_rulers_ = false;
  bool spaces_evenly_ = false;
  std::int32_t width_ = 1;
  Arrangement placed_;
  std::vector<std::vector<Piece>> lines_;
};

/// Lines that say what the picture's own symbols mean.
std::string key_to_symbols(const Sheet& sheet, const Terminal& terminal) {
  std::string text;
  std::string line;
  for (const auto& [symbol, meaning] : sheet.symbol_meanings) {
    const std::string entry = fmt::format("{} {}", symbol, meaning);
    if (!line.empty() && std::ssize(line) + 3 + std::ssize(entry) > terminal.columns)
      text += std::exchange(line, "") + '\n';
    line += (line.empty() ? "" : "   ") + entry;
  }
  return line.empty() ? "" : '\n' + text + line + '\n';
}

}  // namespace

std::string to_text(const Sheet& sheet, const Terminal& terminal) {
  if (sheet.symbols.empty()) return "";
  TextPage page{sheet, terminal};
  if (!page.fit(1)) return "";
  std::vector<TextCell> cells = ground_cells(sheet);
  if (sheet.numbers) add_numbers(*sheet.numbers, cells);
  add_trails(sheet, cells);
  add_mark_cells(sheet, cells);

  // Characters are twice as high as wide, so two of them make a square cell of colour.
  std::size_t width = terminal.colour && page.fit(2) ? 2 : 1;
  if (sheet.numbers) {
    for (const TextCell& cell : cells) width = std::max(width, cell.text.size() + 1);
  }
  if (!page.fit(static_cast<std::int32_t>(width))) return "";
  return page.text(cells) + key_to_symbols(sheet, terminal);
}

}  // namespace leewave::io
