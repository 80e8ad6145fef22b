#include "io/editors/recesses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "io/editors/coverage.hpp"
#include "leewave/regions.hpp"

namespace leewave::io {
namespace {

constexpr std::array kStraightWays{Direction::up, Direction::down, Direction::left,
                                   Direction::right};

/// A layer of pits may be painted broadly, under the walls too.
bool may_be_recessed(const Role& role) {
  const Meaning& is = role.meaning;
  if (role.is(Kind::wall) || role.is(Kind::start) || role.is(Kind::key)) return false;
  if (role.thing.object == nullptr) return is.link && !is.is_forced;
  return is.link || role.is_arrival || role.is(Kind::lever);
}

/// The open ground around the rooms: it reaches the edge of a floor, and has nothing on it.
class Outside {
 public:
  Outside(MapLayout& layout, const PaintedTerrain& terrain) : regions_{grid_of(layout, terrain)} {
    for (const Floor& floor : layout.plan().floors()) {
      const Cell last{floor.size.rows - 1, floor.size.cols - 1};
      for (std::int32_t row = 0; row <= last.row; ++row) {
        const std::int32_t stride = row == 0 || row == last.row ? 1 : std::max(last.col, 1);
        for (std::int32_t col = 0; col <= last.col; col += stride) {
          labels_.insert(regions_.label(floor.at + Cell{row, col}));
        }
      }
    }
    layout.for_each_piece([](const Role& role) { return role.is_item() || role.is_arrival; },
                          [&](const Piece& piece) {
                            for_each_cell(layout.cell_under_middle(piece),
                                          [&](Cell cell) { labels_.erase(regions_.label(cell)); });
                          });
  }

  bool contains(Cell open) const { return labels_.contains(regions_.label(open)); }

 private:
  static Grid grid_of(const MapLayout& layout, const PaintedTerrain& terrain) {
    return Grid::from_rows(layout.shape(), [&](std::int32_t row, std::span<std::uint8_t> open) {
      for (std::int32_t col = 0; col < std::ssize(open); ++col) {
        open[col] = terrain.is_open({row, col}) ? 1 : 0;
      }
    });
  }

  Regions regions_;
  std::set<std::int32_t> labels_;
};

/// The steps out of the cells onto open ground.
std::vector<CellPair> ways_out(std::span<const CellRun> runs, const PaintedTerrain& terrain) {
  std::vector<CellPair> steps;
  for_each_cell(runs, [&](Cell cell) {
    for (const Direction way : kStraightWays) {
      if (terrain.is_open(cell + offset(way))) steps.push_back({cell, way});
    }
  });
  return steps;
}

/// True if one can walk from the end of each step to every other, close by the cells.
bool are_on_one_side(std::span<const CellPair> steps, std::span<const CellRun> runs,
                     const PaintedTerrain& terrain) {
  if (steps.empty()) return true;
  std::set<Cell> unreached;
  for_each_cell(runs, [&](Cell cell) {
    constexpr Shape kAround{3, 3};
    for (std::size_t i = 0; i < kAround.size(); ++i) {
      const Cell near = cell + kAround.cell(i) - Cell{1, 1};
      if (terrain.is_open(near)) unreached.insert(near);
    }
  });
  const auto end_of = [](const CellPair& step) { return step.from + offset(step.direction); };
  for (std::vector<Cell> waiting{end_of(steps.front())}; !waiting.empty();) {
    const Cell cell = waiting.back();
    waiting.pop_back();
    if (unreached.erase(cell) == 0) continue;
    for (const Direction way : kStraightWays) waiting.push_back(cell + offset(way));
  }
  return std::ranges::none_of(
      steps, [&](const CellPair& step) { return unreached.contains(end_of(step)); });
}

}  // namespace

void cut_recesses(MapLayout& layout, PaintedTerrain& terrain) {
  std::optional<Outside> outside;
  std::map<Cell, Sides> cuts;
  layout.for_each_piece(may_be_recessed, [&](const Piece& piece) {
    const std::vector<CellRun> runs =
        piece.role->is(Kind::lever) ? layout.cell_under_middle(piece) : layout.cells_taken(piece);
    if (!terrain.open_part(runs).empty()) return;
    for_each_cell(runs, [&](Cell cell) { cuts[cell]; });
    std::vector<CellPair> steps = ways_out(runs, terrain);
    if (are_on_one_side(steps, runs, terrain)) return;
    if (!outside) outside.emplace(layout, terrain);
    std::erase_if(steps, [&](const CellPair& step) {
      const bool is_outside = outside->contains(step.from + offset(step.direction));
      if (is_outside) cuts[step.from] |= side(step.direction);
      return is_outside;
    });
    if (are_on_one_side(steps, runs, terrain)) return;
    throw Error{fmt::format(
        "{} lies in a wall between two rooms; move it into one of them, or take the wall away",
        piece.label())};
  });
  for (const auto& [cell, sides] : cuts) terrain.cut(cell, sides);
}

}  // namespace leewave::io
