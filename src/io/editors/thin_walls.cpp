#include "io/editors/thin_walls.hpp"

#include <algorithm>

namespace leewave::io {

void ThinWalls::add(Cell cell, Sides sides) {
  sides_.resize(shape_.size());
  sides_[shape_.index(cell)] |= sides;
}

void ThinWalls::bar(std::span<const CellPair> steps) {
  for (const CellPair& step : steps) {
    if (is_diagonal(step.direction)) {
      diagonals_.push_back(step);
    } else {
      add(step.from, side(step.direction));
    }
  }
}

bool ThinWalls::bars(CellPair step) const {
  const auto has = [&](Cell cell, Direction direction) {
    return (sides_[shape_.index(cell)] & side(direction)) != 0;
  };
  return !sides_.empty() && (has(step.from, step.direction) ||
                             has(step.from + offset(step.direction), opposite(step.direction)));
}

template <class IsWall>
void ThinWalls::bar_diagonal(CellPair step, IsWall is_wall) {
  const Cell from = step.from;
  const Cell to = from + offset(step.direction);
  const Cell beside{from.row, to.col};
  const Cell below{to.row, from.col};
  const auto between = [](Cell a, Cell b) { return CellPair{a, direction_of(b - a)}; };
  if (is_wall(from) || is_wall(to) || bars(between(from, beside)) || bars(between(from, below)) ||
      bars(between(to, beside)) || bars(between(to, below))) {
    return;
  }
  // Against a wall it is in the way of no straight step.
  add(from, side(between(from, is_wall(below) ? below : beside).direction));
}

Level ThinWalls::make_level(MeaningIndices cells, std::span<const Meaning> table,
                            LevelOptions options) && {
  const auto index_at = [&](std::size_t at) {
    return std::visit([&](const auto& all) -> std::size_t { return all[at]; }, cells);
  };
  const auto is_wall = [&](Cell cell) {
    return table[index_at(shape_.index(cell))].kind == Kind::wall;
  };
  for (const CellPair& step : diagonals_) bar_diagonal(step, is_wall);
  if (sides_.empty())
    return Level::from_indices(shape_, std::move(cells), table, std::move(options));

  constexpr std::size_t kSetsOfSides = 16;
  constexpr std::uint32_t kUnused = UINT32_MAX;
  std::vector<Meaning> walled;
  std::vector<std::uint32_t> entries(table.size() * kSetsOfSides, kUnused);
  std::vector<std::uint32_t> indices(shape_.size());
  for (std::size_t at = 0; at < indices.size(); ++at) {
    const std::size_t index = index_at(at);
    std::uint32_t& entry = entries[(index * kSetsOfSides) + sides_[at]];
    if (entry == kUnused) {
      entry = static_cast<std::uint32_t>(walled.size());
      walled.push_back(table[index].with_walls(sides_[at]));
    }
    indices[at] = entry;
  }
  return Level::from_indices(shape_, std::move(indices), walled, std::move(options));
}

}  // namespace leewave::io
