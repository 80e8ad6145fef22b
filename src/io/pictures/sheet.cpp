#include "io/pictures/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "io/base/text.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::size_t kMostCaptions = 30;
/// A larger exit is shown by its ground, and by a flag on its first cell.
constexpr std::size_t kMostExitFlags = 50;

bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }
char upper_case(char c) { return is_small_letter(c) ? static_cast<char>(c - 'a' + 'A') : c; }

/// A different tag for each name: its first free letter, or a capital that it ends in, so that
/// "red" is r and "KeyB" is b. When letters run out, a number.
std::vector<std::string> tags_for(std::span<const KeyName> names) {
  std::set<char> taken;
  for (const KeyName& name : names) {
    if (name.text.size() == 1) taken.insert(name.text[0]);
  }
  std::vector<std::string> tags;
  for (const KeyName& name : names) {
    const std::size_t capital = name.text.find_last_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const bool ends_in_capital = capital != std::string::npos && capital + 1 == name.text.size();
    std::string choices = (ends_in_capital ? name.text.substr(capital) : "") + name.text +
                          "abcdefghijklmnopqrstuvwxyz";
    choices = lower_case(choices);
    if (name.text.size() == 1 && is_small_letter(name.text[0])) {
      tags.push_back(name.text);
      continue;
    }
    const auto free = std::ranges::find_if(
        choices, [&](char c) { return is_small_letter(c) && taken.insert(c).second; });
    tags.push_back(free == choices.end() ? std::to_string(tags.size() + 1) : std::string{*free});
  }
  return tags;
}

/// An accent for each name. One that says a colour gets the nearest, and the rest share what is
/// left.
std::vector<std::size_t> accents_for(std::span<const KeyName> names) {
  constexpr std::array<std::pair<std::string_view, std::size_t>, 9> kColourWords{{{"blue", 0},
                                                                                  {"yellow", 1},
                                                                                  {"gold", 1},
                                                                                  {"orange", 1},
                                                                                  {"green", 2},
                                                                                  {"purple", 3},
                                                                                  {"pink", 3},
                                                                                  {"cyan", 4},
                                                                                  {"red", 5}}};
  constexpr std::size_t kNone = kAccents.size();
  std::vector<std::size_t> accents(names.size(), kNone);
  std::array<int, kAccents.size()> uses{};
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const auto& [word, index] : kColourWords) {
      if (uses.at(index) > 0 || !lower_case(names[i].text).starts_with(word)) continue;
      accents[i] = index;
      ++uses.at(index);
    }
  }
  for (std::size_t& index : accents) {
    if (index != kNone) continue;
    index = std::ranges::min_element(uses) - uses.begin();
    ++uses.at(index);
  }
  return accents;
}

/// Shades each open cell by `cost_of(index)`, on a logarithmic scale from the cheapest to the
/// dearest.
template <class CostOf>
void shade_costs(Sheet& sheet, CostOf cost_of) {
  double low = std::numeric_limits<double>::infinity();
  double high = 0;
  for (std::size_t i = 0; i < sheet.ground.size(); ++i) {
    if (sheet.ground[i] != ground::kFloor) continue;
    low = std::min(low, cost_of(i));
    high = std::max(high, cost_of(i));
  }
  if (high <= low) return;
  std::array<double, ground::kCostCount> bounds{};
  for (int i = 0; i < ground::kCostCount; ++i)
    bounds.at(i) = low * std::pow(high / low, 1.0 * i / ground::kCostCount);
  add_caption(sheet, {Icon::swatch, {}, ground_palette().at(ground::kHeats - 1)},
              "cost " + format_cost(high));
  for (std::size_t i = 0; i < sheet.ground.size(); ++i) {
    if (sheet.ground[i] != ground::kFloor) continue;
    const double cost = cost_of(i);
    const int above =
        static_cast<int>(std::ranges::count_if(bounds, [&](double bound) { return cost > bound; }));
    if (above > 0) sheet.ground[i] = ground::kCosts + above - 1;
  }
}

void add_mark(Sheet& sheet, Mark mark, std::uint8_t fill, char symbol) {
  const std::size_t index = sheet.shape.index(mark.cell);
  if (sheet.ground[index] == ground::kWall) return;
  const int shade = sheet.ground[index] - ground::kCosts;
  const bool shows_cost = shade >= 0 && shade < ground::kCostCount;
  if (!shows_cost || fill == ground::kExit) sheet.ground[index] = fill;
  if (!sheet.symbols.empty()) sheet.symbols[index] = symbol;
  sheet.marks.push_back(std::move(mark));
}

void add_arrows(Sheet& sheet, std::span<const OneWay> cells) {
  for (const auto& [cell, arrow] : cells) {
    add_mark(sheet, {Icon::arrow, cell, kFaintInk, "", arrow}, ground::kSpecial,
             std::string_view{"^v<>"}.at(static_cast<std::size_t>(arrow)));
  }
  if (!cells.empty())
    add_caption(sheet, {Icon::arrow, {}, kFaintInk, "", Direction::right}, "one way");
}

void add_portal(Sheet& sheet, std::span<const Cell> cells, std::size_t index,
                const std::string& name) {
  const Mark mark{Icon::portal, {}, kFaintInk, std::to_string(index + 1)};
  for (const Cell cell : cells) {
    sheet.portal_of[cell] = index;
    add_mark(sheet, {mark.icon, cell, mark.colour, mark.tag}, ground::kSpecial, mark.tag.back());
  }
  add_caption(sheet, mark, name);
}

/// Links are numbered after the portals.
void add_link(Sheet& sheet, Link link, std::size_t index) {
  const std::string number = std::to_string(index + 1);
  sheet.links.emplace(link.from, link.to);
  add_mark(sheet, {Icon::portal, link.from, kFaintInk, number + '>'}, ground::kSpecial,
           number.back());
  add_mark(sheet, {Icon::landing, link.to, kFaintInk, number}, ground::kSpecial, '*');
  add_caption(sheet, {Icon::portal, {}, kFaintInk, ">"}, "link's start");
  add_caption(sheet, {Icon::landing, {}, kFaintInk, ""}, "link's end");
}

void add_plain_symbols(Sheet& sheet) {
  if (sheet.shape.size() > kMostDetailedCells) return;
  for (const std::uint8_t fill : sheet.ground) {
    const char open = fill == ground::kFloor ? '.' : '~';
    sheet.symbols += fill == ground::kWall ? '#' : open;
  }
}

void add_keys_and_doors(Sheet& sheet, const Level& level) {
  const std::vector<std::string> tags = tags_for(level.key_names());
  const std::vector<std::size_t> accents = accents_for(level.key_names());
  for (const Key& key : level.keys()) {
    const std::string& tag = tags[key.name];
    sheet.key_colours[key.cell] = accent(accents[key.name]);
    add_mark(sheet, {Icon::key, key.cell, accent(accents[key.name]), tag},
             sheet.symbols.empty() ? ground::tint(accents[key.name]) : ground::kFloor, tag.back());
  }
  for (const Door& door : level.doors()) {
    std::string tag = tags[door.name];
    tag[0] = upper_case(tag[0]);
    for (const Cell cell : door.cells) {
      sheet.ground[sheet.shape.index(cell)] = ground::tint(accents[door.name]);
      if (!sheet.symbols.empty()) sheet.symbols[sheet.shape.index(cell)] = tag.back();
    }
    if (door.count > 1) tag.insert(0, std::to_string(door.count));
    const Cell span = door.cells.back() - door.cells.front();
    sheet.marks.push_back({.icon = Icon::lock,
                           .cell = door.cells.front(),
                           .colour = accent(accents[door.name]),
                           .tag = tag,
                           .size = {span.row + 1, span.col + 1}});
  }
  for (std::size_t i = 0; i < tags.size(); ++i) {
    const KeyName& name = level.key_names()[i];
    if (name.text == tags[i] && !name.consumable) continue;
    add_caption(sheet, {Icon::key, {}, accent(accents[i]), tags[i]},
                name.text + (name.consumable ? " (used up)" : ""));
  }
}

}  // namespace

bool has_thin_wall(const Sheet& sheet, Cell corner, Direction along) {
  const auto has = [&](Cell cell, Direction way) {
    return sheet.shape.contains(cell) &&
           (sheet.thin_walls[sheet.shape.index(cell)] & side(way)) != 0;
  };
  const Direction across = along == Direction::right ? Direction::up : Direction::left;
  return !sheet.thin_walls.empty() &&
         (has(corner, across) || has(corner + offset(across), opposite(across)));
}

void add_caption(Sheet& sheet, Mark mark, const std::string& text) {
  const bool is_name = mark.icon == Icon::key || mark.icon == Icon::portal;
  if (is_name && sheet.captions.size() >= kMostCaptions) return;
  const std::string shown = printable(text.substr(0, 200));
  if (std::ranges::count(sheet.captions, shown, &Caption::text) == 0) {
    sheet.captions.push_back({std::move(mark), shown});
  }
}

Sheet sheet_of(const Grid& grid) {
  Sheet sheet{grid.shape(), std::vector<std::uint8_t>(grid.shape().size())};
  grid.copy_mask(sheet.ground);
  for (std::uint8_t& fill : sheet.ground) fill = fill == 0 ? ground::kWall : ground::kFloor;
  if (grid.has_costs()) {
    std::vector<double> costs(sheet.ground.size());
    grid.copy_costs(costs);
    shade_costs(sheet, [&](std::size_t index) { return costs[index]; });
  }
  add_plain_symbols(sheet);
  for (const auto& [cell, way] : grid.thin_walls()) {
    sheet.thin_walls.resize(sheet.shape.size());
    sheet.thin_walls[sheet.shape.index(cell)] |= side(way);
  }
  add_arrows(sheet, grid.one_way_cells());
  for (std::size_t i = 0; i < grid.portals().size(); ++i)
    add_portal(sheet, grid.portals()[i], i, "portal");
  for (std::size_t i = 0; i < grid.links().size(); ++i) {
    add_link(sheet, grid.links()[i], grid.portals().size() + i);
  }
  return sheet;
}

Sheet sheet_of(const Level& level, bool own_symbols) {
  const Shape shape = level.shape();
  Sheet sheet{shape, std::vector<std::uint8_t>(shape.size())};
  std::ranges::transform(level.kinds(), sheet.ground.begin(), [](Kind kind) {
    return kind == Kind::wall ? ground::kWall : ground::kFloor;
  });
  if (level.has_costs())
    shade_costs(sheet, [&](std::size_t index) { return level.cost(shape.cell(index)); });
  add_plain_symbols(sheet);
  for (std::size_t i = 0; level.has_thin_walls() && i < shape.size(); ++i) {
    sheet.thin_walls.push_back(level.thin_walls(shape.cell(i)));
  }

  sheet.starts.assign(level.starts().begin(), level.starts().end());
  for (const Cell start : level.starts()) {
    add_mark(sheet, {Icon::start, start}, ground::kFloor, '@');
    add_caption(sheet, {Icon::start}, "start");
  }
  for (const Cell& exit : level.exits()) {
    add_mark(sheet, {Icon::exit, exit}, ground::kExit, '$');
    if (level.exits().size() > kMostExitFlags && &exit != level.exits().data())
      sheet.marks.pop_back();
  }
  if (!level.exits().empty()) add_caption(sheet, {Icon::exit}, "exit");
  add_arrows(sheet, level.one_way_cells());
  add_keys_and_doors(sheet, level);
  for (std::size_t i = 0; i < level.portals().size(); ++i) {
    add_portal(sheet, level.portals()[i].cells, i, level.portals()[i].name);
  }
  for (Mark& mark : sheet.marks) {
    const Kind kind = level.kind(mark.cell);
    mark.is_aside = (mark.icon == Icon::arrow && kind != Kind::one_way) ||
                    (mark.icon == Icon::portal && kind != Kind::portal);
  }

  for (std::size_t i = 0; own_symbols && i < sheet.symbols.size(); ++i) {
    const std::string_view symbol = level.symbol(shape.cell(i));
    const bool is_plain = symbol.size() == 1 && symbol[0] >= ' ' && symbol[0] <= '~' &&
                          level.legend().entries()[level.legend().find(symbol)].meaning.walls == 0;
    if (is_plain && level.object_at(shape.cell(i)) == nullptr) sheet.symbols[i] = symbol[0];
  }
  return sheet;
}

}  // namespace leewave::io
