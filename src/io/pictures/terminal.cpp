// A sheet as characters: a route is a trail of stars, and a field is its numbers.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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

void add_mark_cells(const Sheet& sheet, std::vector<TextCell>& cells) {
  for (const Mark& mark : sheet.marks) {
    const std::size_t index = sheet.shape.index(mark.cell);
    if (mark.icon == Icon::unreached ||
        (sheet.numbers && cells[index].text != "*" && sheet.ground[index] >= ground::kTints))
      continue;
    cells[index].text = sheet.symbols[index];
    if (mark.icon != Icon::arrow)
      fill_cell(cells[index], mark.icon == Icon::fault ? kAlarm : mark.colour);
  }
}

}  // namespace

std::string to_text(const Sheet& sheet, const Terminal& terminal) {
  const auto [rows, cols] = sheet.shape;
  if (sheet.symbols.empty() || cols > terminal.columns || rows > terminal.rows) return "";
  std::vector<TextCell> cells = ground_cells(sheet);
  if (sheet.numbers) add_numbers(*sheet.numbers, cells);
  add_trails(sheet, cells);
  add_mark_cells(sheet, cells);

  // Characters are twice as high as wide, so two of them make a square cell of colour.
  std::size_t width = terminal.colour && 2 * cols <= terminal.columns ? 2 : 1;
  if (sheet.numbers) {
    for (const TextCell& cell : cells) width = std::max(width, cell.text.size() + 1);
  }
  if (std::cmp_greater(width * cols, terminal.columns)) return "";

  std::string text;
  for (std::int32_t row = 0; row < rows; ++row) {
    std::string last_style;
    for (const TextCell& cell : std::span{cells}.subspan(sheet.shape.index({row, 0}), cols)) {
      const std::string style =
          fmt::format("\x1b[38;5;{};48;5;{}m", terminal_colour(cell.foreground),
                      terminal_colour(cell.background));
      if (terminal.colour && style != last_style) text += last_style = style;
      text += fmt::format("{:>{}}", cell.text, width);
    }
    text += terminal.colour ? "\x1b[0m\n" : "\n";
  }
  return text;
}

}  // namespace leewave::io
