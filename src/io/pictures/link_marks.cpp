// The two ends of a link carry one number.
#include <algorithm>

#include "io/answers/patches.hpp"
#include "io/pictures/sheet.hpp"

namespace leewave::io {
namespace {

/// Each cell of a pit is a hole, but stairs of any size have one ring.
void add_link_start(Sheet& sheet, const LinkPatch& link, const std::string& number,
                    bool leads_back) {
  const Icon icon = link.is_forced ? Icon::pit : Icon::portal;
  const Cell middle = middle_of(link.from);
  for (const Cell cell : link.from) {
    const std::size_t marks = sheet.marks.size();
    add_mark(sheet, {icon, cell, kFaintInk, leads_back ? number : number + '>'}, ground::kSpecial,
             number.back());
    if (cell != middle && (!link.is_forced || link.from.size() > kMostIcons))
      sheet.marks.resize(marks);
  }
  const std::string one_way = link.is_forced ? "pit" : "link's start";
  add_caption(sheet, {icon, {}, kFaintInk, leads_back ? "" : ">"},
              leads_back ? "link, both ways" : one_way);
}

void add_link_end(Sheet& sheet, Cell end, const std::string& number) {
  // A terminal has room for one symbol, and what stands there says more.
  const char there = sheet.symbols.empty() ? '.' : sheet.symbols[sheet.shape.index(end)];
  add_mark(sheet, {Icon::landing, end, kFaintInk, number}, ground::kSpecial,
           there == '.' ? ';' : there);
  add_caption(sheet, {Icon::landing, {}, kFaintInk, ""}, "link's end");
}

}  // namespace

void add_links(Sheet& sheet, std::span<const LinkPatch> links, std::size_t portals) {
  std::map<Cell, Cell> end_of_stairs;
  for (const LinkPatch& link : links) {
    for (const Cell cell : link.from) {
      sheet.links.emplace(cell, link.to);
      if (!link.is_forced) end_of_stairs.emplace(cell, link.to);
    }
  }
  std::map<Cell, std::size_t> number_of_end;
  std::size_t numbers = portals;
  for (const LinkPatch& link : links) {
    const auto back = end_of_stairs.find(link.to);
    const bool leads_back = !link.is_forced && back != end_of_stairs.end() &&
                            std::ranges::binary_search(link.from, back->second);
    const auto [end, is_new] = number_of_end.emplace(link.to, numbers + 1);
    numbers += is_new ? 1 : 0;
    if (leads_back) number_of_end.emplace(back->second, end->second);
    add_link_start(sheet, link, std::to_string(end->second), leads_back);
    if (is_new && !leads_back) add_link_end(sheet, link.to, std::to_string(end->second));
  }
}

}  // namespace leewave::io
