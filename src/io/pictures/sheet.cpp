#include "io/pictures/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "io/base/text.hpp"
#include "io/pictures/mechanics.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::size_t kMostCaptions = 30;
constexpr std::size_t kLongestFloorName = 60;
constexpr std::size_t kMostPlayedCells = std::size_t{1} << 22;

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

void add_plain_symbols(Sheet& sheet) {
  if (sheet.shape.size() > kMostDetailedCells) return;
  for (const std::uint8_t fill : sheet.ground) {
    const char open = fill == ground::kFloor ? '.' : '~';
    sheet.symbols += fill == ground::kWall ? '#' : open;
  }
}

void add_doors(Sheet& sheet, const Level& level, const Patch& locks, const NameStyle& style) {
  const bool is_terrain = is_lake(level, locks);
  const std::string letter = as_capital(style.tag);
  for (const Cell cell : locks) {
    sheet.ground[sheet.shape.index(cell)] = ground::tint(style.accent);
    if (!sheet.symbols.empty()) sheet.symbols[sheet.shape.index(cell)] = letter.back();
    if (is_terrain && cell != locks.front()) continue;
    const Door& door = level.doors()[level.item_at(cell)];
    if (cell != door.cells.front()) continue;
    const Cell span = is_terrain ? Cell{} : door.cells.back() - cell;
    sheet.marks.push_back({.icon = Icon::lock,
                           .cell = is_terrain ? middle_of(locks) : cell,
                           .colour = accent(style.accent),
                           .tag = (door.count > 1 ? std::to_string(door.count) : "") + letter,
                           .size = {span.row + 1, span.col + 1}});
  }
  if (is_terrain) add_terrain(sheet, locks, style.accent);
}

void add_keys(Sheet& sheet, const Level& level, std::span<const NameStyle> styles) {
  for (const Key& key : level.keys()) {
    const auto& [tag, colour] = styles[key.name];
    sheet.key_colours[key.cell] = accent(colour);
    add_mark(sheet, {Icon::key, key.cell, accent(colour), tag},
             sheet.symbols.empty() ? ground::tint(colour) : ground::kFloor, tag.back());
  }
  for (std::size_t i = 0; i < styles.size(); ++i) {
    const KeyName& name = level.key_names()[i];
    if (name.text == styles[i].tag && !name.consumable) continue;
    add_caption(sheet, {Icon::key, {}, accent(styles[i].accent), styles[i].tag},
                name.text + (name.consumable ? " (used up)" : ""));
  }
}

void add_starts_and_exits(Sheet& sheet, const Level& level) {
  sheet.starts.assign(level.starts().begin(), level.starts().end());
  for (const Cell start : level.starts()) {
    add_mark(sheet, {Icon::start, start}, ground::kFloor, '@');
    add_caption(sheet, {Icon::start}, "start");
  }
  for (const Patch& patch : patches_among(level.exits(), [](Cell, Cell) { return true; })) {
    const Cell middle = middle_of(patch);
    for (const Cell exit : patch) {
      add_mark(sheet, {Icon::exit, exit}, ground::kExit, '$');
      if (patch.size() > kMostExitFlags && exit != middle) sheet.marks.pop_back();
    }
  }
  if (!level.exits().empty()) add_caption(sheet, {Icon::exit}, "exit");
}

/// Whether the mark leaves the middle of its cell to something else.
bool shares_cell(const Mark& mark, const Level& level) {
  const Kind kind = level.kind(mark.cell);
  const bool has_item = (kind >= Kind::start && kind <= Kind::lock) || kind == Kind::block;
  const bool has_device = kind == Kind::gate || kind == Kind::lever;
  switch (mark.icon) {
    case Icon::arrow:
      return kind != Kind::one_way;
    case Icon::landing:
      return has_item || has_device || kind == Kind::link || kind == Kind::portal;
    case Icon::portal:
    case Icon::pit:
      return has_item || has_device;
    case Icon::lever:
      return kind != Kind::lever;
    default:
      return false;
  }
}

/// Gives a terminal the level's own symbols, where they are ASCII and say all that is there.
void use_own_symbols(Sheet& sheet, const Level& level) {
  std::set<char> others;
  for (std::size_t i = 0; i < sheet.symbols.size(); ++i) {
    const Cell cell = sheet.shape.cell(i);
    const std::string_view symbol = level.symbol(cell);
    const bool is_plain = symbol.size() == 1 && symbol[0] >= ' ' && symbol[0] <= '~' &&
                          level.legend().entries()[level.legend().find(symbol)].meaning.walls == 0;
    if (is_plain && level.object_at(cell) == nullptr) {
      sheet.symbols[i] = symbol[0];
    } else {
      others.insert(sheet.symbols[i]);
    }
  }
  std::erase_if(sheet.symbol_meanings,
                [&](const auto& entry) { return !others.contains(entry.first); });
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

void add_caption(Sheet& sheet, Mark mark, const std::string& text, Colour ground) {
  const bool is_name =
      mark.icon == Icon::key || mark.icon == Icon::portal || mark.icon == Icon::wave ||
      mark.icon == Icon::question ||
      ((mark.icon == Icon::lever || mark.icon == Icon::plate) && mark.colour != kFaintInk);
  if (is_name && sheet.captions.size() >= kMostCaptions) return;
  const std::string shown = printable(text.substr(0, 200));
  if (std::ranges::count(sheet.captions, shown, &Caption::text) == 0) {
    sheet.captions.push_back({std::move(mark), shown, ground});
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

void add_pattern(Sheet& sheet, Mark pattern, std::span<const Cell> cells) {
  if (cells.size() > kMostPatterns) return;
  for (const Cell cell : cells) {
    pattern.cell = cell;
    sheet.marks.push_back(pattern);
  }
}

void add_terrain(Sheet& sheet, std::span<const Cell> cells, std::size_t accent_index) {
  std::vector<Cell> waved;
  for (const Cell cell : cells) {
    sheet.ground[sheet.shape.index(cell)] = ground::terrain(accent_index);
    if (cells.size() == 1 || (cell.row + cell.col) % 2 == 0) waved.push_back(cell);
  }
  add_pattern(sheet, {Icon::wave, {}, kPaper}, waved);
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
  std::vector<LinkPatch> links;
  for (const Link& link : grid.links()) links.push_back({{link.from}, link.to});
  add_links(sheet, links, grid.portals().size());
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

  sheet.floors = level.options().floors;
  for (Floor& floor : sheet.floors) floor.name = printable(floor.name.substr(0, kLongestFloorName));
  if (!level.starts().empty() && shape.size() <= kMostPlayedCells)
    sheet.level = std::make_shared<const Level>(level);

  const std::vector<Patch> locks = patches_of(level, Kind::lock);
  const NameStyles styles = styles_for(level, locks);
  add_starts_and_exits(sheet, level);
  add_arrows(sheet, level.one_way_cells());
  add_keys(sheet, level, styles.keys);
  for (const Patch& patch : locks)
    add_doors(sheet, level, patch, styles.keys[level.doors()[level.item_at(patch.front())].name]);
  for (std::size_t i = 0; i < level.portals().size(); ++i) {
    add_portal(sheet, level.portals()[i].cells, i, level.portals()[i].name);
  }
  add_mechanics(sheet, level, styles);
  for (Mark& mark : sheet.marks) mark.is_aside = shares_cell(mark, level);
  if (own_symbols) use_own_symbols(sheet, level);
  return sheet;
}

}  // namespace leewave::io
