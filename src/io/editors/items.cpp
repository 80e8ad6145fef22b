#include "io/editors/items.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/base/text.hpp"
#include "io/editors/coverage.hpp"
#include "io/editors/stacking.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

enum class Extent : std::uint8_t {
  none,
  one_cell,
  /// Those whose centres it covers.
  covered_cells,
  /// Such that no step gets across it without entering one.
  guarded_cells,
};

/// Each cell of a plate would need a block, and each cell of a switch would toggle its flag.
Extent extent_of(const Role& role) {
  const Meaning& is = role.meaning;
  if (!role.is_item()) return role.is_arrival ? Extent::covered_cells : Extent::none;
  if (role.is(Kind::start) || role.is(Kind::key) || role.is(Kind::block)) return Extent::one_cell;
  if (role.is(Kind::lock) || !is.gate_name.empty()) return Extent::guarded_cells;
  if (!is.plate_name.empty() || (!is.switch_name.empty() && is.sets == Sets::toggle)) {
    return Extent::one_cell;
  }
  return is.is_forced || !is.switch_name.empty() ? Extent::guarded_cells : Extent::covered_cells;
}

Cell nearest_cell(std::span<const CellRun> runs, Point point) {
  const auto distance = [&](Cell cell) {
    return std::hypot(centre_of(cell).x - point.x, centre_of(cell).y - point.y);
  };
  Cell nearest{runs.front().row, runs.front().begin};
  for_each_cell(runs, [&](Cell cell) {
    if (distance(cell) < distance(nearest)) nearest = cell;
  });
  return nearest;
}

/// An item of one cell.
struct SmallItem {
  Piece piece;
  Point middle;
  /// Its sightlines, the one to its own cell first. It has none if it lies on that cell's centre.
  std::size_t first_line = 0;
  std::size_t end_line = 0;
};

class ItemPlacer {
 public:
  ItemPlacer(MapLayout& layout, const PaintedTerrain& terrain,
             std::span<const std::string> consumable)
      : layout_{&layout}, terrain_{&terrain}, consumable_{consumable} {}

  PlacedItems place() && {
    layout_->for_each_piece(
        [](const Role& role) {
          return extent_of(role) == Extent::one_cell || extent_of(role) == Extent::covered_cells;
        },
        [&](const Piece& piece) { take_in(piece); });
    place_small_items();
    merge_runs(taken_);
    const std::vector<CellRun> taken = taken_;
    layout_->for_each_piece(
        [](const Role& role) { return extent_of(role) == Extent::guarded_cells; },
        [&](const Piece& piece) {
          add(piece, terrain_->cells_to_guard(piece, taken));
          if (piece.role->is(Kind::lock)) ++items_.doors[piece.role->meaning.name];
        });
    items_.objects = stack_items(placed_, items_.arrivals, *terrain_, consumable_);
    name_walls_under_items();
    for (const Role* role : left_out_) {
      items_.left_out.push_back(printable(role->thing.label()) + " where it lies on a wall");
    }
    std::ranges::sort(items_.left_out);
    return std::move(items_);
  }

 private:
  void take_in(const Piece& piece) {
    if (extent_of(*piece.role) == Extent::covered_cells) {
      if (const std::vector<CellRun> runs = layout_->cells_covered(piece); !runs.empty()) {
        add(piece, runs);
        return;
      }
    }
    const Point middle = middle_of(layout_->outline(piece).points);
    const std::vector<CellRun> under = layout_->cell_under_middle(piece);
    if (under.empty()) refuse_as_outside(piece);
    const Cell own{under.front().row, under.front().begin};
    const Point off{middle.x - centre_of(own).x, middle.y - centre_of(own).y};
    const std::size_t first_line = lines_.size();
    if (off != Point{}) {
      const Cell sideways{0, off.x < 0 ? -1 : 1};
      const Cell upright{off.y < 0 ? -1 : 1, 0};
      const bool is_sideways_nearer = std::abs(off.x) > std::abs(off.y);
      for (const Cell cell :
           {own, own + (is_sideways_nearer ? sideways : upright),
            own + (is_sideways_nearer ? upright : sideways), own + sideways + upright}) {
        if (cell == own || terrain_->is_open(cell)) lines_.push_back({middle, cell});
      }
    }
    small_.push_back({piece, middle, first_line, lines_.size()});
    require_few_items(small_.size());
  }

  /// Each takes the nearest cell whose centre no wall, door or arrow hides from it.
  void place_small_items() {
    const Sightlines lines{lines_};
    std::vector<const Role*> hidden_by(lines_.size());
    const auto is_barrier = [](const Role& role) {
      return role.thing.object != nullptr && (role.is(Kind::wall) || role.is(Kind::lock) ||
                                              role.is(Kind::gate) || role.is(Kind::one_way));
    };
    layout_->for_each_piece(
        [&](const Role& role) {
          return !lines.empty() && (is_barrier(role) || role.has_solid_parts);
        },
        [&](const Piece& piece) {
          std::vector<Outline> outlines;
          if (piece.role->has_solid_parts) outlines = layout_->solid_parts(piece);
          if (is_barrier(*piece.role)) outlines.push_back(layout_->outline(piece));
          for (const Outline& outline : outlines) {
            for (const std::size_t line : lines.cut_by(piece, outline, *layout_))
              hidden_by[line] = piece.role;
          }
        });
    for (const auto& [piece, middle, first_line, end_line] : small_) {
      std::vector<CellRun> cell = cell_under(middle, layout_->shape());
      std::size_t line = first_line;
      while (line < end_line && hidden_by[line] != nullptr) ++line;
      if (line < end_line) {
        cell = cell_under(centre_of(lines[line].to), layout_->shape());
        items_.sightlines.push_back(lines[line]);
      } else if (first_line < end_line) {
        throw Error{fmt::format("{} lies in or behind {}, near the cell {}; move one of them",
                                piece.label(), printable(hidden_by[first_line]->thing.label()),
                                layout_->plan().describe(lines[first_line].to))};
      }
      add(piece, cell);
    }
  }

  void add(const Piece& piece, const std::vector<CellRun>& runs) {
    if (runs.empty()) refuse_as_outside(piece);
    const Role& role = *piece.role;
    const Cell first{runs.front().row, runs.front().begin};
    std::vector<CellRun> open = terrain_->open_part(runs);
    if (open.empty() && (role.is(Kind::key) || role.is(Kind::start))) {
      walls_under_items_[first];
      open = runs;
    } else if (open.empty() && piece.object() != nullptr) {
      refuse_as_on_wall(piece, first);
    } else if (open.empty()) {
      left_out_.insert(&role);  // tiles such as water are painted broadly, under walls too
    }
    if (role.is(Kind::start) && !items_.start) items_.start = first;
    if (role.is_arrival) {
      items_.arrivals[&role] = nearest_cell(open, middle_of(layout_->outline(piece).points));
    }
    std::ranges::copy(open, std::back_inserter(taken_));
    if (role.is_item()) placed_.push_back({&role, std::move(open)});
    require_few_items(placed_.size());
  }

  [[noreturn]] static void refuse_as_outside(const Piece& piece) {
    throw Error{fmt::format("{} lies outside the map; move it inside", piece.label())};
  }

  /// Sets the label of each cell to that of a wall there. Outside the map there is none.
  void find_walls(std::map<Cell, std::string>& labels) const {
    layout_->for_each_piece(
        [&](const Role& role) {
          return !labels.empty() && (role.is(Kind::wall) || role.has_solid_parts);
        },
        [&](const Piece& piece) {
          const auto claim = [&](Cell cell) {
            const auto found = labels.find(cell);
            if (found != labels.end()) found->second = as_utf8(piece.role->thing.own_label());
          };
          if (piece.role->is(Kind::wall)) for_each_cell(layout_->footprint(piece).cells, claim);
          for (const Outline& part : layout_->solid_parts(piece)) {
            for_each_cell(layout_->blockage(piece, part).cells, claim);
          }
        });
  }

  [[noreturn]] void refuse_as_on_wall(const Piece& item, Cell cell) const {
    std::map<Cell, std::string> labels{{cell, ""}};
    find_walls(labels);
    if (labels[cell].empty()) refuse_as_outside(item);
    throw Error{fmt::format("{} lies on the wall {} at {}; move it, or take the wall away",
                            item.label(), printable(labels[cell]), layout_->plan().describe(cell))};
  }

  /// A level with a key or a start on a wall opens, but refuses to be played. These objects, under
  /// the others, let it name the walls.
  void name_walls_under_items() {
    find_walls(walls_under_items_);
    std::vector<Object> walls;
    walls.reserve(walls_under_items_.size());
    for (const auto& [cell, label] : walls_under_items_) {
      walls.push_back({cell, {1, 1}, Meaning::wall(), label});
    }
    items_.objects.insert(items_.objects.begin(), walls.begin(), walls.end());
  }

  MapLayout* layout_;
  const PaintedTerrain* terrain_;
  std::span<const std::string> consumable_;
  std::vector<SmallItem> small_;
  std::vector<Sightline> lines_;
  std::vector<CellRun> taken_;
  std::vector<PlacedItem> placed_;
  std::set<const Role*> left_out_;
  std::map<Cell, std::string> walls_under_items_;
  PlacedItems items_;
};

}  // namespace

PlacedItems place_items(MapLayout& layout, const PaintedTerrain& terrain,
                        std::span<const std::string> consumable) {
  return ItemPlacer{layout, terrain, consumable}.place();
}

}  // namespace leewave::io
