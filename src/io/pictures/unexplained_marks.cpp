// Each object on an editor's map that nothing explains is hatched, and has a question mark.
#include <fmt/format.h>

#include <algorithm>

#include "io/answers/patches.hpp"
#include "io/pictures/sheet.hpp"

namespace leewave::io {
namespace {

/// Past kMostPatterns it stops, as no more can be drawn.
std::vector<Cell> cells_under(const Footprint& footprint) {
  std::vector<Cell> cells;
  for (const auto& [row, begin, end] : footprint.cells) {
    for (std::int32_t col = begin; col < end && cells.size() <= kMostPatterns; ++col)
      cells.push_back({row, col});
  }
  return cells;
}

/// Tiles with no class are as a rule a floor's decoration, and would cover the whole picture.
bool is_worth_marking(const Unexplained& thing) {
  return !thing.objects.empty() || !thing.key.starts_with("layer:");
}

/// Of each object or, without any, of each patch of tiles.
std::vector<Cell> places_of(const Unexplained& thing) {
  if (!thing.objects.empty()) return thing.objects;
  std::vector<Cell> cells = cells_under(thing.footprint);
  std::ranges::sort(cells);
  std::vector<Cell> places;
  for (const Patch& patch : patches_among(cells, [](Cell, Cell) { return true; }))
    places.push_back(middle_of(patch));
  return places;
}

}  // namespace

void add_unexplained(Sheet& sheet, std::span<const Unexplained> things) {
  std::set<Cell> taken;
  for (const Mark& mark : sheet.marks) {
    if (!things.empty() && mark.icon >= Icon::arrow) taken.insert(mark.cell);
  }
  const bool needs_numbers = std::ranges::count_if(things, is_worth_marking) > 1;
  int number = 0;
  for (const Unexplained& thing : things) {
    if (!is_worth_marking(thing)) continue;
    Mark mark{Icon::question, {}, kDoubt, needs_numbers ? fmt::format("?{}", ++number) : "?"};
    add_pattern(sheet, {Icon::hatching, {}, kDoubt}, cells_under(thing.footprint));
    add_caption(sheet, mark, "unexplained " + thing.key.substr(thing.key.find(':') + 1));
    for (const Cell cell : places_of(thing)) {
      if (!sheet.shape.contains(cell)) continue;
      mark.cell = cell;
      mark.is_aside = !taken.insert(mark.cell).second;
      sheet.marks.push_back(mark);
      if (mark.is_aside || sheet.symbols.empty()) continue;
      sheet.symbols[sheet.shape.index(mark.cell)] = '?';
      sheet.symbol_meanings.emplace('?', "unexplained");
    }
  }
}

}  // namespace leewave::io
