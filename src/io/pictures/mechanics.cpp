#include "io/pictures/mechanics.hpp"

#include <algorithm>
#include <cmath>

#include "io/answers/obstacles.hpp"

namespace leewave::io {
namespace {

/// More wires would hide the map. Letters and colours still say what belongs together.
constexpr std::size_t kMostWiresOfFlag = 8;
constexpr std::size_t kMostWires = 60;

/// Gives a terminal the symbol where `part` is what the cell is first of all.
void set_symbols(Sheet& sheet, const Level& level, std::span<const Cell> cells, Kind part,
                 char symbol, const std::string& meaning) {
  for (const Cell cell : cells) {
    if (sheet.symbols.empty() || level.kind(cell) != part) continue;
    sheet.symbols[sheet.shape.index(cell)] = symbol;
    sheet.symbol_meanings.emplace(symbol, meaning);
  }
}

void add_level_links(Sheet& sheet, const Level& level) {
  std::vector<LinkPatch> links;
  for (Patch& patch : patches_of(level, Kind::link)) {
    const Meaning& is = level.given_meaning(patch.front());
    links.push_back({std::move(patch), is.link.value_or(Cell{}), is.is_forced});
  }
  const std::string symbols = sheet.symbols;
  add_links(sheet, links, level.portals().size());
  if (symbols.empty()) return;
  for (const auto& [from, to] : sheet.links) {
    const std::size_t index = sheet.shape.index(from);
    if (level.kind(from) != Kind::link) sheet.symbols[index] = symbols[index];
    if (sheet.symbols[sheet.shape.index(to)] == ';')
      sheet.symbol_meanings.emplace(';', "link's end");
  }
}

/// A sort of ground that has no name.
struct Surface {
  Kind part;
  Mark pattern;
  std::uint8_t fill;
  std::string name;
  /// For a conveyor, one for each direction.
  std::string_view symbols;
};

void add_surface(Sheet& sheet, const Level& level, const Surface& surface) {
  for (const Patch& patch : patches_of(level, surface.part)) {
    Mark pattern = surface.pattern;
    std::string meaning = surface.name;
    char symbol = surface.symbols.front();
    if (surface.part == Kind::conveyor) {
      pattern.direction = level.given_meaning(patch.front()).conveyor;
      meaning += ' ' + std::string{to_string(pattern.direction)};
      symbol = surface.symbols.at(static_cast<std::size_t>(pattern.direction));
    }
    for (const Cell cell : patch) sheet.ground[sheet.shape.index(cell)] = surface.fill;
    add_pattern(sheet, pattern, patch);
    set_symbols(sheet, level, patch, surface.part, symbol, meaning);
    add_caption(sheet, surface.pattern, surface.name, ground_palette().at(surface.fill));
  }
}

void add_needs(Sheet& sheet, const Level& level, std::span<const NameStyle> styles) {
  for (const Patch& patch : patches_of(level, Kind::needs)) {
    const std::string& name = level.given_meaning(patch.front()).needs;
    const auto& [tag, colour] = styles[level.key_name_index(name)];
    add_terrain(sheet, patch, colour);
    set_symbols(sheet, level, patch, Kind::needs, '~', "needs an item");
    add_caption(sheet, {Icon::wave, {}, kPaper}, "needs " + name,
                ground_palette().at(ground::terrain(colour)));
    Patch bare = patch;
    std::erase_if(bare, [&](Cell cell) { return level.kind(cell) != Kind::needs; });
    if (!bare.empty()) sheet.marks.push_back({Icon::need, middle_of(bare), accent(colour), tag});
  }
}

/// The middle of each thing that sets a flag, and of each gate that follows it.
struct Circuit {
  std::vector<Cell> setters;
  std::vector<Cell> gates;
};

/// A wire to each gate from the nearest setter, and from each other setter to the nearest gate.
std::vector<Wire> wires_of(const Circuit& circuit, Colour colour) {
  std::vector<Wire> wires;
  if (circuit.setters.empty() || circuit.gates.empty() ||
      std::max(circuit.setters.size(), circuit.gates.size()) > kMostWiresOfFlag)
    return wires;
  const auto nearest = [](std::span<const Cell> cells, Cell to) {
    return std::ranges::min(
        cells, {}, [&](Cell cell) { return std::hypot(cell.row - to.row, cell.col - to.col); });
  };
  for (const Cell gate : circuit.gates)
    wires.push_back({nearest(circuit.setters, gate), gate, colour});
  for (const Cell setter : circuit.setters) {
    if (std::ranges::count(wires, setter, &Wire::from) == 0)
      wires.push_back({setter, nearest(circuit.gates, setter), colour});
  }
  return wires;
}

class Wiring {
 public:
  Wiring(Sheet& sheet, const Level& level, std::span<const NameStyle> styles)
      : sheet_{&sheet}, level_{&level}, styles_{styles}, circuits_(styles.size()) {}

  void add_all() {
    for (const Patch& patch : patches_of(*level_, Kind::lever)) add_switch(patch);
    for (const Patch& patch : patches_of(*level_, Kind::plate)) add_plate(patch);
    for (const Patch& patch : patches_of(*level_, Kind::gate)) add_gate(patch);
    for (std::size_t flag = 0; flag < circuits_.size(); ++flag) {
      std::ranges::copy(wires_of(circuits_[flag], accent(styles_[flag].accent)),
                        std::back_inserter(sheet_->wires));
    }
    if (sheet_->wires.size() > kMostWires) sheet_->wires.clear();
  }

 private:
  Mark mark_for(Icon icon, std::size_t flag) const {
    return {icon, {}, accent(styles_[flag].accent), styles_[flag].tag};
  }

  void add_switch(const Patch& patch) {
    const Meaning& is = level_->given_meaning(patch.front());
    const std::size_t flag = level_->flag_index(is.switch_name);
    Mark mark = mark_for(Icon::lever, flag);
    add_caption(*sheet_, mark, "switch " + is.switch_name);
    if (is.sets != Sets::toggle) {
      const std::string sign = is.sets == Sets::on ? "+" : "-";
      mark.tag += sign;
      add_caption(*sheet_, {Icon::lever, {}, kFaintInk, sign},
                  "only turns " + std::string{to_string(is.sets)});
    }
    add_pattern(*sheet_, mark, patch);
    set_symbols(*sheet_, *level_, patch, Kind::lever, '/', "switch");
    circuits_[flag].setters.push_back(middle_of(patch));
  }

  void add_plate(const Patch& patch) {
    const std::string& name = level_->given_meaning(patch.front()).plate_name;
    const std::size_t flag = level_->flag_index(name);
    add_caption(*sheet_, mark_for(Icon::plate, flag), "plate " + name);
    add_pattern(*sheet_, mark_for(Icon::plate, flag), patch);
    set_symbols(*sheet_, *level_, patch, Kind::plate, '%', "plate");
    circuits_[flag].setters.push_back(patch.front());
  }

  void add_gate(const Patch& patch) {
    const std::size_t flag = level_->flag_index(level_->given_meaning(patch.front()).gate_name);
    const bool is_open = starts_open(*level_, patch.front());
    const Icon icon = is_open ? Icon::open_gate : Icon::shut_gate;
    const std::string meaning = is_open ? "open gate" : "shut gate";
    add_caption(*sheet_, {icon, {}, kFaintInk}, meaning);
    add_pattern(*sheet_, mark_for(icon, flag), patch);
    for (const Cell cell : patch) {
      std::uint8_t& fill = sheet_->ground[sheet_->shape.index(cell)];
      if (!is_open && !ground::is_terrain(fill)) fill = ground::tint(styles_[flag].accent);
    }
    set_symbols(*sheet_, *level_, patch, Kind::gate, is_open ? '"' : '=', meaning);
    circuits_[flag].gates.push_back(middle_of(patch));
  }

  Sheet* sheet_;
  const Level* level_;
  std::span<const NameStyle> styles_;
  std::vector<Circuit> circuits_;
};

}  // namespace

void add_mechanics(Sheet& sheet, const Level& level, const NameStyles& styles) {
  if (level.special_cells().empty() && level.blocks().empty()) return;
  add_level_links(sheet, level);
  const Mark belt{Icon::belt, {}, kFaintInk, "", Direction::right};
  add_surface(sheet, level, {Kind::conveyor, belt, ground::kSpecial, "conveyor", "',{}"});
  add_surface(sheet, level,
              {Kind::fragile, {Icon::crack, {}, kTimber}, ground::kFragile, "fragile", ":"});
  add_surface(sheet, level, {Kind::ice, {Icon::glint, {}, kAccents[4]}, ground::kIce, "ice", "_"});
  add_needs(sheet, level, styles.keys);
  Wiring{sheet, level, styles.flags}.add_all();
  if (level.blocks().empty()) return;
  for (const Cell cell : level.blocks())
    add_mark(sheet, {Icon::block, cell, kTimber},
             sheet.symbols.empty() ? ground::kFragile : ground::kFloor, '&');
  set_symbols(sheet, level, level.blocks(), Kind::block, '&', "block");
  add_caption(sheet, {Icon::block, {}, kTimber}, "block");
}

}  // namespace leewave::io
