// Each object on an editor's map that nothing explains is hatched, and has a question mark.
#include <fmt/format.h>

#include <algorithm>

#include "io/answers/patches.hpp"
#include "io/pictures/sheet.hpp"

namespace leewave::io {
namespace {

/// In reading order. Past kMostPatterns it stops, as no more can be drawn.
std::vector<Cell> cells_under(const Footprint& footprint) {
  std::vector<Cell> cells;
  for (const auto& [row, begin, end] : footprint.cells) {
    for (std::int32_t col = begin; col < end && cells.size() <= kMostPatterns; ++col)
      cells.push_back({row, col});
  }
  if (cells.empty() && !footprint.steps.empty()) cells.push_back(footprint.steps.front().from);
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

}  // namespace

void add_unexplained(Sheet& sheet, std::span<const Unexplained> things) {
  std::set<Cell> taken;
  for (const Mark& mark : sheet.marks) {
    if (!things.empty() && mark.icon >= Icon::arrow) taken.insert(mark.cell);
  }
  // A layer of tiles is as a rule a floor's decoration, and would cover the whole picture.
  constexpr std::string_view kLayer = "layer:";
  const auto is_object = [&](const Unexplained& thing) { return !thing.key.starts_with(kLayer); };
  const bool needs_numbers = std::ranges::count_if(things, is_object) > 1;
  int number = 0;
  for (const Unexplained& thing : things) {
    std::vector<Cell> cells = is_object(thing) ? cells_under(thing.footprint) : std::vector<Cell>{};
    std::erase_if(cells, [&](Cell cell) { return !sheet.shape.contains(cell); });
    if (cells.empty()) continue;
    Mark mark{Icon::question, {}, kDoubt, needs_numbers ? fmt::format("?{}", ++number) : "?"};
    add_pattern(sheet, {Icon::hatching, {}, kDoubt}, cells);
    add_caption(sheet, mark, "unexplained " + thing.key.substr(thing.key.find(':') + 1));
    for (const Patch& patch : patches_among(cells, [](Cell, Cell) { return true; })) {
      mark.cell = middle_of(patch);
      mark.is_aside = !taken.insert(mark.cell).second;
      sheet.marks.push_back(mark);
      if (mark.is_aside || sheet.symbols.empty()) continue;
      sheet.symbols[sheet.shape.index(mark.cell)] = '?';
      sheet.symbol_meanings.emplace('?', "unexplained");
    }
  }
}

}  // namespace leewave::io
