// bench/method_bench.cpp measures what each search is worth at these thresholds. A "piece" is a
// part of a tile that walls cut off from the rest of that tile: see Texture.
#include "search/choice.hpp"

#include <algorithm>
#include <cmath>

#include "search/methods/corridor_queue.hpp"
#include "search/methods/units.hpp"
#include "search/methods/window_search.hpp"

namespace leewave::detail {
namespace {

/// Two cells are near if an empty grid has a path of at most this many steps between them.
constexpr int kNearSteps = 10;

/// With more pieces in the typical tile, a map is a maze.
constexpr std::int64_t kMazePiecesPerTile = 2;
/// A queue passes the cells of a smaller piece in less time than a visit to its tile takes.
constexpr std::int64_t kCorridorCellsPerPiece = 45;

/// With fewer cells for each corner, nearly every cell is a jump point.
constexpr std::int64_t kJumpCellsPerCorner = 6;

/// With smaller pieces, or few tiles and little clutter, so few tiles are awake in lockstep that
/// each tick waits for the last.
constexpr std::int64_t kLockstepCellsPerPiece = 64;
constexpr std::size_t kFewTiles = 4;
constexpr std::int64_t kClutterCellsPerCorner = 16;
/// Beyond both of these, most visits of the wave need no ticks at all.
constexpr std::int64_t kWideOpenCellsPerPiece = 750;
constexpr std::int64_t kWideOpenCellsPerCorner = 200;

std::size_t tiles_of(const Terrain& terrain) { return terrain.open.tiles().size(); }

bool is_near(const Terrain& terrain, Cell start, Cell goal) {
  return fewest_steps(goal - start, terrain.moves()) <= kNearSteps ||
         (tiles_of(terrain) == 1 &&
          (terrain.has_unit_steps() || terrain.texture.open_cells <= WindowSearch::kMostCells));
}

bool is_maze(const Terrain& terrain) {
  return terrain.texture.pieces > kMazePiecesPerTile * static_cast<std::int64_t>(tiles_of(terrain));
}

bool is_all_corridors(const Terrain& terrain) {
  return is_maze(terrain) && tiles_of(terrain) > 1 &&
         terrain.texture.pieces * kCorridorCellsPerPiece > terrain.texture.open_cells;
}

/// A maze has many jump points too, but tiles fare worse there.
bool has_room_to_jump(const Terrain& terrain) {
  return terrain.texture.corners * kJumpCellsPerCorner <= terrain.texture.open_cells ||
         is_maze(terrain);
}

bool has_broad_ragged_fronts(const Terrain& terrain) {
  const auto [cells, pieces, corners] = terrain.texture;
  const bool is_narrow =
      tiles_of(terrain) == 1 || cells <= kLockstepCellsPerPiece * pieces ||
      (tiles_of(terrain) <= kFewTiles && cells >= kClutterCellsPerCorner * corners);
  const bool is_wide_open =
      cells > kWideOpenCellsPerPiece * pieces && cells > kWideOpenCellsPerCorner * corners;
  return !is_narrow && !is_wide_open;
}

bool are_of_one_colour(std::span<const Cell> cells) {
  return std::ranges::all_of(cells,
                             [&](Cell cell) { return colour_of(cell) == colour_of(cells[0]); });
}

}  // namespace

Method choose_method(const Terrain& terrain, const Question& question, Preference preference,
                     std::optional<Method> tried) {
  const auto& [kind, starts, goals, field] = question;
  // Each line below says first whether its method is able, and then whether it pays.
  const auto takes = [&](Method method, bool pays = true) {
    if (method <= tried) return false;
    return preference.only ? method == preference.only : pays && method != preference.without;
  };
  const Links& links = terrain.links;
  const bool is_pair = kind == Question::path && goals.size() == 1 && links.are_few();
  if (is_pair && terrain.costs.empty() && takes(Method::direct)) return Method::direct;
  if (is_pair && takes(Method::near, is_near(terrain, starts[0], goals[0]))) return Method::near;

  const bool starts_at_zero = field.start_values.empty();
  if (kind == Question::range && starts.size() == 1 && starts_at_zero && links.are_few() &&
      takes(Method::near)) {
    return Method::near;
  }

  const bool is_field = kind == Question::whole_field && starts_at_zero;
  const bool is_unlimited_field = is_field && std::isinf(field.limit);
  const bool is_wave = fits_wave(terrain, field.start_values);
  if (((kind == Question::path && is_wave) ||
       (is_unlimited_field && (is_wave || CorridorQueue::can_take_costs(terrain)))) &&
      links.are_few() && takes(Method::corridors, is_all_corridors(terrain))) {
    return Method::corridors;
  }
  if (is_pair && !terrain.jump_points.empty() && terrain.has_diagonals() && terrain.is_plain() &&
      (links.empty() || fits_integer_sweep(terrain, {})) &&
      takes(Method::jumps, has_room_to_jump(terrain))) {
    return Method::jumps;
  }
  if (is_unlimited_field && is_wave && links.empty() && are_of_one_colour(starts) &&
      takes(Method::lockstep, has_broad_ragged_fronts(terrain))) {
    return Method::lockstep;
  }
  if (is_field && is_wave && links.empty() && tiles_of(terrain) == 1 && takes(Method::lone_tile)) {
    return Method::lone_tile;
  }
  if (is_wave && takes(Method::wave)) return Method::wave;
  if (fits_integer_sweep(terrain, field.start_values) && takes(Method::integer_sweep)) {
    return Method::integer_sweep;
  }
  return Method::real_sweep;
}

}  // namespace leewave::detail
