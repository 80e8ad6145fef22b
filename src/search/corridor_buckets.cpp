// With four moves, entering a cell costs the same from every side. So the first neighbour to be
// settled gives a cell its final distance, and each cell is queued once.
#include "search/corridor_buckets.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "kernels/packing.hpp"
#include "search/field_output.hpp"

namespace leewave::detail {

bool CorridorBuckets::suits(const Terrain& terrain) {
  return terrain.movement.moves == Moves::four && !terrain.has_arrows() &&
         terrain.portals.empty() && terrain.costs.integers({}) != nullptr &&
         terrain.costs.greatest() < kBuckets &&
         terrain.texture.open_cells < kUnreachable / kBuckets && terrain.is_all_corridors();
}

void CorridorBuckets::copy_costs(const Terrain& terrain) {
  const Shape shape = terrain.shape;
  const Shape padded{shape.rows + 2, shape.cols + 1};
  costs_.assign(padded.size(), 0);
  const Shape tiles = terrain.open.tiles();
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const Cell origin = origin_of(tiles.cell(i));
    write_costs(terrain.costs.integers(tiles.cell(i)),
                {costs_,
                 padded.index(origin + Cell{1, 0}),
                 static_cast<std::size_t>(padded.cols),
                 {std::min(kTileSide, shape.rows - origin.row),
                  std::min(kTileSide, shape.cols - origin.col)}});
  }
  row_.resize(shape.cols);
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    unpack_row(terrain.open, row, row_);
    std::uint16_t* costs = &costs_[padded.index({row + 1, 0})];
    std::ranges::transform(row_, std::span{costs, row_.size()}, costs,
                           std::multiplies<std::uint16_t>{});
  }
}

void CorridorBuckets::flood(const Terrain& terrain, std::span<const Cell> sources,
                            std::span<std::int32_t> field) {
  copy_costs(terrain);
  write_unreached(field);
  for (std::vector<Places>& bucket : buckets_) bucket.clear();
  std::uint16_t* const costs = costs_.data();
  const std::int32_t cols = terrain.shape.cols;
  const auto padded = [&](Cell cell) { return ((cell.row + 1) * (cols + 1)) + cell.col; };
  for (const Cell source : sources) {
    costs[padded(source)] = 0;
    buckets_[0].push_back({padded(source), static_cast<std::int32_t>(terrain.shape.index(source))});
  }

  for (std::size_t distance = 0, queued = sources.size(); queued > 0; ++distance) {
    std::vector<Places>& now = buckets_[distance % kBuckets];
    if (found_.size() <= 4 * now.size()) found_.resize((8 * now.size()) + 1);
    // The new cells are listed without a branch, and sorted into buckets afterwards.
    Found* end = found_.data();
    for (const Places here : now) {
      field[here.plain] = static_cast<std::int32_t>(distance);
      for (const Places step :
           {Places{-cols - 1, -cols}, Places{-1, -1}, Places{1, 1}, Places{cols + 1, cols}}) {
        const std::uint16_t cost = std::exchange(costs[here.padded + step.padded], 0);
        *end = {{here.padded + step.padded, here.plain + step.plain}, cost};
        end += cost != 0 ? 1 : 0;
      }
    }
    queued += (end - found_.data()) - now.size();
    now.clear();
    for (const Found* found = found_.data(); found != end; ++found) {
      buckets_[(distance + found->cost) % kBuckets].push_back(found->places);
    }
  }
}

}  // namespace leewave::detail
