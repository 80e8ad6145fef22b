// Terrain is painted from the bottom layer up, then collision layers, then terrain objects. Items
// go on top of it all, so that no key or door is ever painted over.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/base/legend_keys.hpp"
#include "io/base/limits.hpp"
#include "io/editors/coverage.hpp"
#include "io/editors/editor_legend.hpp"
#include "io/editors/paint_tiles.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::size_t kMaxItems = 1'000'000;
/// Following an outline across a row takes about as long as painting this many cells.
constexpr std::int64_t kCellsForACrossing = 32;

bool is_terrain(const Meaning& meaning) {
  return meaning.kind == Kind::floor || meaning.kind == Kind::wall || meaning.kind == Kind::cost ||
         meaning.kind == Kind::one_way;
}

/// XML may hold any bytes, but the JSON form, which must keep names apart, holds only UTF-8.
std::string as_utf8(const std::string& name) { return is_utf8(name) ? name : printable(name); }

template <class Visit>
void for_each_tile(const EditorLayer& layer, Visit visit) {
  for (const TilePatch& patch : layer.patches) {
    const std::uint32_t* tile = patch.tiles.data();
    for (std::int32_t row = 0; row < patch.shape.rows; ++row) {
      for (std::int32_t col = 0; col < patch.shape.cols; ++col, ++tile) {
        if (*tile == 0) continue;
        const Point low{patch.corner.x + (col * layer.tile_size),
                        patch.corner.y + (row * layer.tile_size)};
        visit(*tile, Box{low, {low.x + layer.tile_size, low.y + layer.tile_size}});
      }
    }
  }
}

class Interpreter {
 public:
  Interpreter(const EditorMap& editor, const LegendFile& file)
      : editor_{&editor}, legend_{file, editor}, options_{level_options(file)} {}

  Map run(Format format) {
    lay_out_grid();
    for (const bool collisions : {false, true}) {
      for (const EditorLayer& layer : editor_->layers) {
        if (EditorLegend::is_collision_layer(layer) == collisions) paint_tiles(layer);
      }
    }
    for (const EditorLayer& layer : editor_->layers) {
      for (const EditorObject& object : layer.objects) {
        const auto meaning = legend_.of_object(layer, object);
        if (meaning) place(*meaning, object.outline, object.closed, object.label);
      }
    }
    legend_.refuse_typos();
    if (!has_walls_) legend_.refuse_for_lack_of_walls();
    legend_.refuse_nameless_doors();

    Map map{Level::from_indices(shape_, std::move(cells_), terrain_, std::move(options_)), format};
    refuse_overlaps(map.level);
    map.readings = legend_.readings();
    map.ignored = legend_.ignored();
    return map;
  }

 private:
  /// Indices into `terrain_`. The first is only ever outside the areas, so it can mean "no paint".
  static constexpr std::uint8_t kOutside = 0;
  static constexpr std::uint8_t kFloor = 1;

  /// A cell is as large as the smallest tiles that mean anything.
  double choose_cell_size() {
    if (editor_->layers.empty()) return 1;
    const auto [finest, coarsest] =
        std::ranges::minmax_element(editor_->layers, {}, &EditorLayer::tile_size);
    if (finest->tile_size == coarsest->tile_size) return finest->tile_size;
    std::optional<double> size;
    for (const EditorLayer& layer : editor_->layers) {
      std::set<std::uint32_t> tiles;
      for_each_tile(layer, [&](std::uint32_t tile, const Box&) { tiles.insert(tile); });
      if (std::ranges::any_of(
              tiles, [&](auto tile) { return legend_.of_tile(layer, tile).has_value(); })) {
        size = std::min(size.value_or(layer.tile_size), layer.tile_size);
      }
    }
    return size.value_or(finest->tile_size);
  }

  /// The box around every tile, and every object that means something, out to whole tiles.
  Box box_around_everything() {
    constexpr double kFar = std::numeric_limits<double>::infinity();
    Box all{{kFar, kFar}, {-kFar, -kFar}};
    const auto take_in = [&](Point low, Point high) {
      all = {{std::min(all.low.x, std::floor(low.x)), std::min(all.low.y, std::floor(low.y))},
             {std::max(all.high.x, std::floor(high.x) + 1),
              std::max(all.high.y, std::floor(high.y) + 1)}};
    };
    const auto take_in_box = [&](const Box& box) {
      const Point middle{(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2};
      take_in({std::min(box.low.x + 0.5, middle.x), std::min(box.low.y + 0.5, middle.y)},
              {std::max(box.high.x - 0.5, middle.x), std::max(box.high.y - 0.5, middle.y)});
    };
    for (const EditorLayer& layer : editor_->layers) {
      for_each_tile(layer, [&](std::uint32_t, const Box& box) { take_in_box(box); });
      for (const EditorObject& object : layer.objects) {
        if (legend_.of_object(layer, object)) take_in_box(box_around(object.outline));
      }
    }
    if (all.low.x == kFar) legend_.refuse_for_lack_of_walls();
    return all;
  }

  void lay_out_grid() {
    cell_size_ = choose_cell_size();
    std::vector<Box> areas = editor_->areas;
    if (areas.empty()) areas.push_back(box_around_everything());
    std::vector<Point> corners;
    for (const Box& area : areas) corners.insert(corners.end(), {area.low, area.high});
    const Box all = box_around(corners);
    origin_ = all.low;
    const Point size = in_cells(all.high);
    shape_ = editor_shape(std::ceil(size.y), std::ceil(size.x));
    cells_.assign(shape_.size(), kOutside);
    for (const Box& area : areas) place(Meaning::floor(), corners_of(area), true, "");
  }

  Point in_cells(Point point) const {
    return {(point.x - origin_.x) / cell_size_, (point.y - origin_.y) / cell_size_};
  }

  static std::vector<Point> corners_of(const Box& box) {
    return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
  }

  std::uint8_t terrain_index(const Meaning& meaning) {
    has_walls_ |= meaning.kind == Kind::wall;
    const auto index =
        std::find(terrain_.begin() + kFloor, terrain_.end(), meaning) - terrain_.begin();
    if (index == 256) throw Error{"a legend may give a map at most 255 kinds of terrain"};
    if (index == std::ssize(terrain_)) terrain_.push_back(meaning);
    return static_cast<std::uint8_t>(index);
  }

  void paint_tiles(const EditorLayer& layer) {
    std::map<std::uint32_t, Meaning> items;
    const auto paint_of = [&](std::uint32_t tile) {
      const auto meaning = legend_.of_tile(layer, tile);
      if (meaning && !is_terrain(*meaning)) items[tile] = *meaning;
      return meaning && is_terrain(*meaning) ? terrain_index(*meaning) : kOutside;
    };
    TilePainter painter{shape_, cells_, paint_of};
    for (const TilePatch& patch : layer.patches) {
      spend(painter.paint(patch, in_cells(patch.corner), layer.tile_size / cell_size_));
    }
    if (items.empty()) return;
    for_each_tile(layer, [&](std::uint32_t tile, const Box& box) {
      const auto item = items.find(tile);
      if (item == items.end()) return;
      place(item->second, corners_of(box), true,
            fmt::format("{}/tile {}", layer.label, tile - layer.value_bias));
    });
  }

  void place(const Meaning& meaning, std::vector<Point> outline, bool closed,
             const std::string& label) {
    for (Point& point : outline) point = in_cells(point);
    spend(kCellsForACrossing * rows_crossed(outline, shape_));
    const auto cover = closed ? cells_inside : cells_along;
    const bool one_cell = meaning.kind == Kind::key || meaning.kind == Kind::start;
    const std::vector<CellRun> runs = (one_cell ? cell_under : cover)(outline, shape_);
    for (const CellRun& run : runs) spend(run.end - run.begin);
    if (!is_terrain(meaning)) {
      Meaning item = meaning;
      item.name = as_utf8(item.name);
      add_item(item, runs, as_utf8(label));
      return;
    }
    const std::uint8_t paint = terrain_index(meaning);
    for (const CellRun& run : runs) {
      std::fill_n(&cells_[shape_.index({run.row, run.begin})], run.end - run.begin, paint);
    }
  }

  void add_item(const Meaning& meaning, const std::vector<CellRun>& runs,
                const std::string& label) {
    if (runs.empty()) {
      throw Error{fmt::format("{} lies outside the map; move it inside", printable(label))};
    }
    std::vector<Object>& objects = options_.objects;
    const std::size_t first = objects.size();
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
        std::ranges::count(options_.consumable, meaning.name) > 0) {
      throw Error{
          fmt::format("{} uses a key up, so it must be an upright rectangle", printable(label))};
    }
    if (objects.size() > kMaxItems) {
      throw Error{fmt::format("the map has more than the limit of {} items", kMaxItems)};
    }
  }

  /// A cell has one meaning, so an item under another would be lost without a word.
  static void refuse_overlaps(const Level& level) {
    for (const Object& object : level.options().objects) {
      for (std::size_t i = 0; i < object.size.size(); ++i) {
        const Cell cell = object.at + object.size.cell(i);
        const Object& top = *level.object_at(cell);
        const bool harmless = top.is == object.is && top.is.kind != Kind::key;
        if (&top == &object || harmless) continue;
        throw Error{fmt::format("{} and {} share the cell {}; move one of them",
                                printable(object.label), printable(top.label), to_string(cell))};
      }
    }
  }

  void spend(std::int64_t cells) {
    painted_ += cells;
    if (painted_ > kMaxCoveredCells) {
      throw Error{fmt::format("the layers and objects cover more than the limit of {} cells in all",
                              kMaxCoveredCells)};
    }
  }

  const EditorMap* editor_;
  EditorLegend legend_;
  LevelOptions options_;
  double cell_size_ = 1;
  Point origin_;
  Shape shape_;
  std::vector<Meaning> terrain_{Meaning::wall(), Meaning::floor()};
  std::vector<std::uint8_t> cells_;
  bool has_walls_ = false;
  std::int64_t painted_ = 0;
};

}  // namespace

Map interpret(const EditorMap& editor, const LegendFile& legend, Format format) {
  return Interpreter{editor, legend}.run(format);
}

}  // namespace leewave::io
