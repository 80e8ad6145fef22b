#include "io/editors/items.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/base/text.hpp"
#include "io/editors/coverage.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::size_t kMaxItems = 1'000'000;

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
          return role.is(Kind::start) || role.is(Kind::key) || role.is(Kind::exit) ||
                 role.is(Kind::portal);
        },
        [&](const Piece& piece) { take_in(piece); });
    place_small_items();
    merge_runs(taken_);
    const std::vector<CellRun> taken = taken_;
    layout_->for_each_piece([](const Role& role) { return role.is(Kind::lock); },
                            [&](const Piece& door) {
                              add(door, terrain_->cells_to_guard(door, taken));
                              ++items_.doors[door.role->meaning.name];
                            });
    name_walls_under_items();
    for (const Role* role : left_out_) {
      items_.left_out.push_back(printable(role->thing.label()) + " where it lies on a wall");
    }
    std::ranges::sort(items_.left_out);
    return std::move(items_);
  }

 private:
  void take_in(const Piece& piece) {
    if (piece.role->is(Kind::exit) || piece.role->is(Kind::portal)) {
      if (const std::vector<CellRun> runs = layout_->cells_covered(piece); !runs.empty()) {
        add(piece, runs);
        return;
      }
    }
    const Point middle = middle_of(layout_->outline(piece).points);
    const std::vector<CellRun> under = cell_under(middle, layout_->shape());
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
    require_few(small_.size());
  }

  /// Each takes the nearest cell whose centre no wall, door or arrow hides from it.
  void place_small_items() {
    const Sightlines lines{lines_};
    std::vector<const Role*> hidden_by(lines_.size());
    const auto is_barrier = [](const Role& role) {
      return role.thing.object != nullptr &&
             (role.is(Kind::wall) || role.is(Kind::lock) || role.is(Kind::one_way));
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
            for (const std::size_t line : lines.cut_by(outline, *layout_))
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
                                to_string(lines[first_line].to))};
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
      refuse_as_on_terrain(piece, first);
    } else if (open.empty()) {
      left_out_.insert(&role);  // tiles such as water are painted broadly, under walls too
    }
    for_each_cell(open, [&](Cell cell) {
      if (terrain_->kind(cell) == Kind::one_way) refuse_as_on_terrain(piece, cell);
    });
    if (role.is(Kind::start) && !items_.start) items_.start = first;
    std::ranges::copy(open, std::back_inserter(taken_));
    add_rectangles(piece, open);
  }

  void add_rectangles(const Piece& piece, const std::vector<CellRun>& runs) {
    const Meaning& meaning = piece.role->meaning;
    std::vector<Object>& objects = items_.objects;
    const std::size_t first = objects.size();
    const std::string label = as_utf8(piece.role->thing.label());
    for (const CellRun& run : runs) {
      const Object part{{run.row, run.begin}, {1, run.end - run.begin}, meaning, label};
      Object* last = objects.size() > first ? &objects.back() : nullptr;
      if (last != nullptr && part.at == last->at + Cell{last->size.rows, 0} &&
          part.size.cols == last->size.cols) {
        ++last->size.rows;
      } else {
        objects.push_back(part);
      }
    }
    if (objects.size() > first + 1 && meaning.kind == Kind::lock &&
        std::ranges::binary_search(consumable_, meaning.name)) {
      throw Error{fmt::format("{} uses a key up, so its open cells must form an upright rectangle",
                              piece.label())};
    }
    require_few(objects.size());
  }

  static void require_few(std::size_t items) {
    if (items <= kMaxItems) return;
    throw Error{fmt::format("the map has more than the limit of {} items", kMaxItems)};
  }

  [[noreturn]] static void refuse_as_outside(const Piece& piece) {
    throw Error{fmt::format("{} lies outside the map; move it inside", piece.label())};
  }

  /// Sets the label of each cell to that of a wall or an arrow there. Outside the map there is
  /// none.
  void find_labels(Kind kind, std::map<Cell, std::string>& labels) const {
    layout_->for_each_piece(
        [&](const Role& role) {
          return !labels.empty() && (role.is(kind) || (kind == Kind::wall && role.has_solid_parts));
        },
        [&](const Piece& piece) {
          const auto claim = [&](Cell cell) {
            const auto found = labels.find(cell);
            if (found != labels.end()) found->second = as_utf8(piece.role->thing.label());
          };
          if (piece.role->is(kind)) {
            for_each_cell(kind == Kind::wall ? layout_->footprint(piece).cells
                                             : terrain_->cells_to_guard(piece, {}),
                          claim);
          }
          for (const Outline& part : layout_->solid_parts(piece)) {
            for_each_cell(layout_->blockage(part).cells, claim);
          }
        });
  }

  [[noreturn]] void refuse_as_on_terrain(const Piece& item, Cell cell) const {
    const Kind kind = terrain_->kind(cell);
    std::map<Cell, std::string> labels{{cell, ""}};
    find_labels(kind, labels);
    if (labels[cell].empty()) refuse_as_outside(item);
    throw Error{fmt::format("{0} lies on the {1} {2} at {3}; move it, or take the {1} away",
                            item.label(), kind == Kind::wall ? "wall" : "arrow",
                            printable(labels[cell]), to_string(cell))};
  }

  /// A level with a key or a start on a wall opens, but refuses to be played. These objects, under
  /// the others, let it name the walls.
  void name_walls_under_items() {
    find_labels(Kind::wall, walls_under_items_);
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
  std::set<const Role*> left_out_;
  std::map<Cell, std::string> walls_under_items_;
  PlacedItems items_;
};

}  // namespace

PlacedItems place_items(MapLayout& layout, const PaintedTerrain& terrain,
                        std::span<const std::string> consumable) {
  return ItemPlacer{layout, terrain, consumable}.place();
}

void refuse_overlaps(const Level& level) {
  // Two keys are not one, and nor are two doors that each use a key up.
  const auto adds_up = [&](Cell cell) {
    return level.kind(cell) == Kind::key ||
           (level.kind(cell) == Kind::lock &&
            level.key_names()[level.doors()[level.item_at(cell)].name].consumable);
  };
  for (const Object& object : level.options().objects) {
    for (std::size_t i = 0; i < object.size.size(); ++i) {
      const Cell cell = object.at + object.size.cell(i);
      if (object.is.kind == Kind::wall) continue;
      const Object& top = *level.object_at(cell);
      if (&top == &object || (top.is == object.is && !adds_up(cell))) continue;
      throw Error{fmt::format("{} and {} share the cell {}; move one of them",
                              printable(object.label), printable(top.label), to_string(cell))};
    }
  }
}

}  // namespace leewave::io
