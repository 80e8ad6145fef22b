#include "io/answers/variants.hpp"

#include <algorithm>

#include "io/editors/coverage.hpp"
#include "io/editors/thin_walls.hpp"
#include "leewave/regions.hpp"

namespace leewave::io {
namespace {

constexpr Sides kAllSides =
    side(Direction::up) | side(Direction::down) | side(Direction::left) | side(Direction::right);

/// Each cell that the footprint covers, or bars a step from.
template <class Visit>
void for_each_touched(const Footprint& footprint, Visit visit) {
  for_each_cell(footprint.cells, visit);
  for (const CellPair& step : footprint.steps) {
    visit(step.from);
    visit(step.from + offset(step.direction));
  }
}

/// A start is floor, unless it is special.
bool is_plain_ground(Kind kind) {
  return kind == Kind::floor || kind == Kind::cost || kind == Kind::start;
}

/// 1 for each cell with a rule of its own, or that a link leads to. A key or an exit counts, as a
/// new way around one changes the game.
std::vector<std::uint8_t> eventful_cells(const Level& level) {
  const Shape shape = level.shape();
  std::vector<std::uint8_t> eventful(shape.size());
  std::ranges::transform(level.kinds(), eventful.begin(),
                         [](Kind kind) { return kind != Kind::wall && !is_plain_ground(kind); });
  for (const Cell cell : level.special_cells()) {
    eventful[shape.index(cell)] = 1;
    if (const auto link = level.given_meaning(cell).link) eventful[shape.index(*link)] = 1;
  }
  return eventful;
}

/// Adds each cell that a block could be pushed to, were all the `touched` ones open. A block may be
/// in the way anywhere there.
void add_ground_of_blocks(const Level& level, std::span<const std::uint8_t> touched,
                          std::vector<std::uint8_t>& eventful) {
  if (level.blocks().empty()) return;
  const Shape shape = level.shape();
  std::vector<std::uint8_t> open(shape.size());
  for (std::size_t at = 0; at < open.size(); ++at) {
    const Kind kind = level.kinds()[at];
    open[at] = static_cast<std::uint8_t>(is_plain_ground(kind) || kind == Kind::block ||
                                         kind == Kind::plate || touched[at] != 0);
  }
  const Regions rooms{Grid::from_mask(shape, open)};
  std::vector<bool> has_block(rooms.count() + 1);
  for (const Cell block : level.blocks()) has_block[rooms.label(block)] = true;
  for (std::size_t at = 0; at < open.size(); ++at) {
    if (has_block[rooms.label(shape.cell(at))]) eventful[at] = 1;
  }
}

/// The stretches of ground within which a player walks freely, and can always walk back.
Regions free_ground(const Level& level, std::span<const std::uint8_t> eventful) {
  const Shape shape = level.shape();
  std::vector<std::uint8_t> open(shape.size());
  for (std::size_t at = 0; at < open.size(); ++at) {
    open[at] = static_cast<std::uint8_t>(level.kinds()[at] != Kind::wall && eventful[at] == 0);
  }
  Grid grid = Grid::from_mask(shape, open);
  for (std::size_t at = 0; level.has_thin_walls() && at < open.size(); ++at) {
    const Cell cell = shape.cell(at);
    for (const Direction way : {Direction::down, Direction::right}) {
      if ((level.thin_walls(cell) & side(way)) != 0 && shape.contains(cell + offset(way))) {
        grid.set_thin_wall(cell, way);
      }
    }
  }
  return Regions{grid};
}

/// For each patch of touched cells, whether opening any part of it could do more than add room to
/// one stretch of free ground. `walled` has all of them closed.
std::vector<bool> find_telling_patches(const Level& walled, const Regions& patches,
                                       std::span<const std::uint8_t> eventful) {
  const Shape shape = walled.shape();
  const Regions ground = free_ground(walled, eventful);
  std::vector<bool> tells(patches.count() + 1);
  std::vector<std::int32_t> borders_on(patches.count() + 1);
  for (std::size_t at = 0; at < shape.size(); ++at) {
    const std::int32_t patch = patches.label(shape.cell(at));
    if (eventful[at] != 0) tells[patch] = true;
    constexpr Shape kAround{3, 3};
    for (std::size_t i = 0; patch != 0 && i < kAround.size(); ++i) {
      const Cell near = shape.cell(at) + kAround.cell(i) - Cell{1, 1};
      if (!shape.contains(near) || walled.kind(near) == Kind::wall) continue;
      const std::int32_t stretch = ground.label(near);
      if (borders_on[patch] == 0) borders_on[patch] = stretch;
      if (stretch == 0 || stretch != borders_on[patch]) tells[patch] = true;
    }
  }
  return tells;
}

/// True if whoever steps onto the special cell, or off it, can always step back, and loses nothing.
bool can_be_undone(const Level& level, Cell cell) {
  const Meaning& is = level.given_meaning(cell);
  if (is.link && (is.is_forced || level.given_meaning(*is.link).link != cell)) return false;
  return std::ranges::all_of(is.parts(), [](const Meaning& part) {
    return part.kind == Kind::needs || part.kind == Kind::link || part.kind == Kind::cost ||
           part.kind == Kind::key || part.kind == Kind::exit;
  });
}

}  // namespace

Variants::Variants(const Map& map, std::span<const std::string> keys_in_doubt)
    : level_{&map.level} {
  for (const Unexplained& thing : map.guesses.things) {
    for_each_touched(thing.footprint, [&](Cell cell) { level_->shape().require(cell, "a guess"); });
    if (thing.footprint != Footprint{}) doubts_.push_back({&thing});
  }
  for (const std::string& name : keys_in_doubt) doubts_.push_back({nullptr, name});
}

Changes Variants::extreme(bool walls, bool used_up) const {
  Changes changes;
  for (std::size_t i = 0; i < doubts_.size(); ++i) {
    const Unexplained* thing = doubts_[i].thing;
    if (thing == nullptr ? used_up : thing->is_wall != walls) changes.push_back(i);
  }
  return changes;
}

void Variants::read_cells() {
  const Legend& legend = level_->legend();
  for (const Legend::Entry& entry : legend.entries()) table_.push_back(entry.meaning);
  table_.insert(table_.end(), {Meaning::floor(), Meaning::wall()});
  cells_.resize(level_->shape().size());
  std::string_view last;
  for (std::size_t at = 0; at < cells_.size(); ++at) {
    const std::string_view symbol = level_->symbol(level_->shape().cell(at));
    cells_[at] = symbol == last ? cells_[at - 1] : legend.find(symbol);
    last = symbol;
  }
}

Level Variants::level_with(const Changes& changes) {
  if (cells_.empty()) read_cells();
  const Shape shape = level_->shape();
  std::vector<std::uint32_t> cells = cells_;
  ThinWalls thin_walls{shape};
  const auto paint = [&](Cell cell, Kind kind) {
    const Sides sides = table_[cells[shape.index(cell)]].walls;
    if (sides != 0) thin_walls.add(cell, sides);
    cells[shape.index(cell)] = table_.size() - (kind == Kind::wall ? 1 : 2);
  };
  LevelOptions options = level_->options();
  std::vector<bool> is_changed(doubts_.size());
  for (const std::size_t index : changes) {
    is_changed[index] = true;
    const auto& [thing, key_name] = doubts_[index];
    if (thing == nullptr) {
      options.consumable.push_back(key_name);
    } else if (thing->is_wall) {
      for_each_cell(thing->footprint.cells, [&](Cell cell) { paint(cell, Kind::floor); });
    }
  }
  for (std::size_t index = 0; index < doubts_.size(); ++index) {
    const Unexplained* thing = doubts_[index].thing;
    if (thing == nullptr || thing->is_wall == is_changed[index]) continue;
    thin_walls.bar(thing->footprint.steps);
    // An item under a wall is still there, and out of reach.
    for_each_cell(thing->footprint.cells, [&](Cell cell) {
      level_->object_at(cell) == nullptr ? paint(cell, Kind::wall)
                                         : thin_walls.add(cell, kAllSides);
    });
  }
  return std::move(thin_walls).make_level(std::move(cells), table_, std::move(options));
}

bool Variants::has_irreversible_moves() const {
  const auto is_key = [](const Doubt& doubt) { return doubt.thing == nullptr; };
  std::vector<int> doors(level_->key_names().size());
  const auto is_second_to_spend = [&](const Door& door) {
    return level_->key_names()[door.name].consumable && ++doors[door.name] > 1;
  };
  const auto is_final = [&](Cell cell) { return !can_be_undone(*level_, cell); };
  return std::ranges::any_of(level_->special_cells(), is_final) ||
         std::ranges::any_of(doubts_, is_key) ||
         std::ranges::any_of(level_->doors(), is_second_to_spend);
}

bool Variants::is_monotone() const {
  return std::ranges::none_of(level_->special_cells(), [&](Cell cell) {
    const Meaning& is = level_->given_meaning(cell);
    return is.is_ice || is.is_forced || is.conveyor != Direction::none;
  });
}

std::vector<std::size_t> Variants::entangled(bool allow_softlocks) {
  std::vector<std::size_t> indices;
  if (is_monotone() && (allow_softlocks || !has_irreversible_moves())) return indices;
  const Shape shape = level_->shape();
  std::vector<std::uint8_t> touched(shape.size());
  for (const Doubt& doubt : doubts_) {
    if (doubt.thing == nullptr) continue;
    for_each_touched(doubt.thing->footprint, [&](Cell cell) { touched[shape.index(cell)] = 1; });
  }
  const Regions patches{
      Grid::from_mask(shape, touched, {Moves::eight, Diagonal::one, Corners::squeeze})};
  std::vector<std::uint8_t> eventful = eventful_cells(*level_);
  add_ground_of_blocks(*level_, touched, eventful);
  const std::vector<bool> tells =
      find_telling_patches(level_with(extreme(true, false)), patches, eventful);
  for (std::size_t index = 0; index < doubts_.size(); ++index) {
    const Unexplained* thing = doubts_[index].thing;
    bool is_entangled = thing == nullptr;
    if (thing != nullptr) {
      for_each_touched(thing->footprint,
                       [&](Cell cell) { is_entangled |= tells[patches.label(cell)]; });
    }
    if (is_entangled) indices.push_back(index);
  }
  return indices;
}

}  // namespace leewave::io
