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

bool has_single_ends(const Question& question) {
  return question.kind == Question::path
             ? question.goals.size() == 1
             : question.kind == Question::range && question.starts.size() == 1 &&
                   question.field.start_values.empty();
}

bool is_field_from_zero(const Question& question) {
  return question.kind == Question::whole_field && question.field.start_values.empty();
}

bool is_unlimited_field(const Question& question) {
  return is_field_from_zero(question) && std::isinf(question.field.limit);
}

bool can_queue(const Terrain& terrain, const Question& question) {
  return terrain.links.are_few() &&
         (is_unlimited_field(question)
              ? fits_wave(terrain, {}) || CorridorQueue::can_take_costs(terrain)
              : question.kind == Question::path && fits_wave(terrain, {}));
}

bool can_jump(const Terrain& terrain) {
  return !terrain.jump_points.empty() && terrain.has_diagonals() && terrain.is_plain() &&
         (terrain.links.empty() || fits_integer_sweep(terrain, {}));
}

}  // namespace

Method choose_method(const Terrain& terrain, const Question& question, Preference preference,
                     std::optional<Method> tried) {
  using enum Method;
  // Each line below says first whether its method is able to answer, and then whether it pays.
  const auto takes = [&](Method method, bool pays = true) {
    if (method <= tried) return false;
    return preference.only ? method == preference.only : pays && method != preference.without;
  };
  const bool is_single = has_single_ends(question) && terrain.links.are_few();
  const bool is_pair = is_single && question.kind == Question::path;
  if (is_pair && terrain.costs.empty() && takes(direct)) return direct;
  if (is_single &&
      takes(near, !is_pair || is_near(terrain, question.starts[0], question.goals[0]))) {
    return near;
  }
  if (can_queue(terrain, question) && takes(corridors, is_all_corridors(terrain))) return corridors;
  if (is_pair && can_jump(terrain) && takes(jumps, has_room_to_jump(terrain))) return jumps;

  const bool is_wave = fits_wave(terrain, question.field.start_values);
  const bool is_plain_wave = is_wave && terrain.links.empty() && is_field_from_zero(question);
  if (is_plain_wave && is_unlimited_field(question) && are_of_one_colour(question.starts) &&
      takes(lockstep, has_broad_ragged_fronts(terrain))) {
    return lockstep;
  }
  if (is_plain_wave && tiles_of(terrain) == 1 && takes(lone_tile)) return lone_tile;
  if (is_wave && takes(wave)) return wave;
  const bool fits = fits_integer_sweep(terrain, question.field.start_values);
  return fits && takes(integer_sweep) ? integer_sweep : real_sweep;
}

}  // namespace leewave::detail
