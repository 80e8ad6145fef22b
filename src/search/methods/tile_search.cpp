#include "search/methods/tile_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "leewave/error.hpp"

namespace leewave::detail {
namespace {

constexpr std::int32_t kFarthest = (1 << 20) - 1;
constexpr std::uint64_t kNoRank = ~std::uint64_t{0};

template <class Label>
Label just_below(Label label) {
  if constexpr (std::is_integral_v<Label>) return label - 1;
  return std::nextafter(label, -std::numeric_limits<Label>::infinity());
}

/// Among tiles of one key, those go first that are near the goals and not off to one side.
template <class Label>
std::int32_t remaining_from(const Estimate<Label>& estimate, Cell cell) {
  const auto span_to = [cell](const Box& box) {
    const Cell gap = box.gap({cell, cell});
    return (std::max(gap.row, gap.col) + gap.row + gap.col) / 4;
  };
  std::int32_t least = span_to(estimate.goals);
  for (const Shortcut<Label>& shortcut : estimate.shortcuts) {
    least = std::min(least, span_to(shortcut.entrance) + (shortcut.rest_in_steps / 2));
  }
  return least;
}

}  // namespace

template <class Label>
void TileSearch<Label>::begin(const Terrain& terrain, Method method, const SearchPlan& plan) {
  method_ = method;
  plan_ = plan;
  metric_ = metric_for<Label>(terrain, method, plan.reverse);
  if constexpr (!std::is_integral_v<Label>) {
    if (plan.is_for_pairs) metric_ = wide_metric_for(terrain, plan.reverse);
  }
  metric_.is_whole &= plan.has_whole_start_values;
  estimate_ = {};
  horizon_ = cutoff_ = cutoff_for(metric_, plan.limit);
  highest_offer_ = 0;
  nearest_label_ = metric_.unreached;
  visits_ = 0;
  table_.clear(terrain.open.tiles());
  queue_.clear();
  goal_tiles_.clear();
  constexpr Entrance kNotEntered{{-1, -1}, std::numeric_limits<Label>::max()};
  for (const std::int32_t bundle : entered_bundles_) entrances_[bundle] = kNotEntered;
  entered_bundles_.clear();
  entrances_.resize(terrain.links.bundles().size(), kNotEntered);
  if (method == Method::wave) {
    wave_ = wave_kernel();
    if (!wave_scratch_) wave_scratch_ = std::make_unique<WaveScratch>();
    wave_scratch_->writer = plan.writer;
  } else {
    sweep_ = sweep_kernel<Label>();
    if (!sweep_scratch_) sweep_scratch_ = std::make_unique_for_overwrite<SweepScratch<Label>>();
  }
}

template <class Label>
auto TileSearch<Label>::touch(Cell tile) -> Entry& {
  if (Entry* known = table_.find(tile)) return *known;
  Entry& entry = table_.add(tile);
  entry.edges.fill(metric_.unreached);
  entry.fresh = {};
  entry.seeds.clear();
  entry.open = metric_.terrain->open.tile(tile);
  entry.labels = nullptr;
  entry.written = false;
  entry.key = metric_.unreached;
  entry.has_neighbours = false;
  entry.goals.clear();
  return entry;
}

/// Before a tile's first visit: finds its neighbours, and a place for its labels.
template <class Label>
void TileSearch<Label>::prepare(Entry& tile) {
  const Terrain& terrain = *metric_.terrain;
  for (int side = 0; side < kSides; ++side) {
    const Cell position = tile.position + offset(static_cast<Direction>(side));
    tile.beside[side] = terrain.open.tiles().contains(position) ? &touch(position) : nullptr;
  }
  tile.has_neighbours = true;
  tile.link_ends = terrain.links.ends_in(tile.position, Links::near_side(plan_.reverse));

  if (method_ == Method::wave && !plan_.keeps_labels && tile.goals.empty() &&
      tile.link_ends.empty())
    return;
  if (!tile.storage) tile.storage = std::make_unique_for_overwrite<typename Entry::Storage>();
  tile.labels = &tile.storage->labels[kLabelMargin];
}

template <class Label>
void TileSearch<Label>::wake(Entry& tile, Label key) {
  if (key >= tile.key) return;
  tile.key = key;
  const Cell centre = origin_of(tile.position) + Cell{kTileSide / 2, kTileSide / 2};
  tile.rank = rank_of(key, estimate_.goals.empty() ? 0 : remaining_from(estimate_, centre));
  queue_.push({tile.rank, &tile});
}

template <class Label>
void TileSearch<Label>::offer(Cell cell, Label label) {
  highest_offer_ = std::max(highest_offer_, label);
  Entry& tile = touch(tile_of(cell));
  const Cell local = within_tile(cell);
  if (label >= label_in(&tile, local)) return;
  tile.seeds.push_back({local.row, local.col, label});
  wake(tile, label + estimate_.from(cell));
}

template <class Label>
void TileSearch<Label>::aim(std::span<const Cell> goals, bool guided) {
  for (Entry* tile : goal_tiles_) tile->goals.clear();
  goal_tiles_.clear();
  Box bounds;
  for (const Cell goal : goals) {
    Entry& tile = touch(tile_of(goal));
    if (tile.goals.empty()) goal_tiles_.push_back(&tile);
    tile.goals.push_back(goal);
    bounds.include(goal);
  }
  horizon_ = cutoff_;
  nearest_label_ = metric_.unreached;
  for (const Entry* tile : goal_tiles_) check_goals(*tile);
  if (!guided) return;

  estimate_ = estimate_for(metric_, bounds);
  if (!metric_.terrain->links.empty())
    shortcuts_.add_to(estimate_, *metric_.terrain, plan_.reverse);
  if (!queue_.empty()) requeue();
}

/// Gives the waiting tiles the keys of a new estimate.
template <class Label>
void TileSearch<Label>::requeue() {
  queue_.clear();
  for (const auto& tile : table_.entries()) {
    if (tile->key == metric_.unreached) continue;
    Label key = key_of_seeds(*tile);
    for (int side = 0; side < kSides; ++side) {
      for (std::uint32_t left = tile->fresh[side]; left != 0; left &= left - 1) {
        const int index = std::countr_zero(left);
        const Cell cell = origin_of(tile->position) + cell_on_side(side, index);
        key = std::min(key, tile->edge(side)[index] + estimate_.from(cell));
      }
    }
    tile->key = metric_.unreached;
    wake(*tile, key);
  }
}

/// The least key among a tile's seeds, after dropping those that improve nothing.
template <class Label>
Label TileSearch<Label>::key_of_seeds(Entry& tile) {
  Label key = metric_.unreached;
  std::erase_if(tile.seeds, [&](const Seed<Label>& seed) {
    if (seed.label >= label_in(&tile, seed.local())) return true;
    key = std::min(key, seed.label + estimate_.from(origin_of(tile.position) + seed.local()));
    return false;
  });
  return key;
}

template <class Label>
bool TileSearch<Label>::run(std::size_t budget) try {
  while (!queue_.empty() && queue_.front().rank <= rank_of(horizon_, kFarthest)) {
    if (visits_ >= budget) return false;
    const auto [rank, tile] = queue_.pop();
    if (rank == tile->rank) visit(*tile);
  }
  return true;
} catch (const std::bad_alloc&) {
  // It takes its memory a tile at a time, so the request that failed says little.
  const bool has_labels = method_ != Method::wave || plan_.keeps_labels;
  const std::uint64_t each = sizeof(Entry) + (has_labels ? sizeof(typename Entry::Storage) : 0);
  throw OutOfMemory{"a search of this grid needs up to",
                    each * metric_.terrain->open.tiles().size()};
}

template <class Label>
void TileSearch<Label>::settle_ties() {
  horizon_ = cutoff_for(metric_, static_cast<double>(nearest_label_) / metric_.straight);
  run();
}

template <class Label>
void TileSearch<Label>::visit(Entry& tile) {
  ++visits_;
  tile.rank = kNoRank;
  tile.key = metric_.unreached;
  if (!tile.has_neighbours) prepare(tile);
  const Wakes<Label> wakes = [&] {
    if constexpr (std::is_integral_v<Label>) {
      if (method_ == Method::wave) return wave_(estimate_, tile, *wave_scratch_);
    }
    return sweep_(metric_, estimate_, tile, *sweep_scratch_);
  }();
  for (int side = 0; side < kSides; ++side) {
    if (wakes.beside[side] == metric_.unreached) continue;
    wake(*static_cast<Entry*>(tile.beside[side]), wakes.beside[side]);
  }
  wake(tile, tile.seeds.empty() ? wakes.own : std::min(wakes.own, key_of_seeds(tile)));
  if (metric_.terrain->has_diagonals()) step_through_corners(tile);
  if (!tile.link_ends.empty()) step_through_links(tile);
  if (!tile.goals.empty()) check_goals(tile);
}

template <class Label>
void TileSearch<Label>::step_through_corners(const Entry& tile) {
  using enum Direction;
  for (const Direction direction : {up_left, up_right, down_left, down_right}) {
    const Cell step = offset(direction);
    const Cell local{step.row > 0 ? kTileSide - 1 : 0, step.col > 0 ? kTileSide - 1 : 0};
    const Cell from = origin_of(tile.position) + local;
    const Label label = label_in(&tile, local);
    if (label == metric_.unreached || !metric_.allows(from, direction)) continue;
    offer(from + step, label + metric_.cost(from, from + step, direction));
  }
}

template <class Label>
void TileSearch<Label>::step_through_links(const Entry& tile) {
  const Terrain& terrain = *metric_.terrain;
  for (const auto& [from, index] : tile.link_ends) {
    const Label label = label_in(&tile, within_tile(from));
    if (label == metric_.unreached) continue;
    const Links::Bundle& bundle = terrain.links.bundles()[index];
    // What the far ends get is this, or this plus their own cost, so only a lower one is news.
    const Label entered = label + (metric_.reverse ? metric_.cost(from, from, bundle.length) : 0);
    if (entered >= entrances_[index].label) continue;
    entered_bundles_.push_back(index);
    entrances_[index] = {from, entered};
    for (const Cell to : bundle.on(Links::far_side(metric_.reverse))) {
      if (terrain.open.test(to)) offer(to, label + metric_.cost(from, to, bundle.length));
    }
  }
}

template <class Label>
void TileSearch<Label>::check_goals(const Entry& tile) {
  for (const Cell goal : tile.goals) {
    const Label label = label_in(&tile, within_tile(goal));
    if (label >= nearest_label_) continue;
    nearest_goal_ = goal;
    nearest_label_ = label;
    horizon_ = std::min(horizon_, just_below(label));
  }
}

// A way that would pass the limit enters its last tile at an edge or a seed, and takes fewer steps
// there than the tile has cells.
template <class Label>
bool TileSearch<Label>::saturated() const {
  if (method_ != Method::integer_sweep || found_goal()) return false;
  const Terrain& terrain = *metric_.terrain;
  const double step = terrain.costs.greatest() * metric_.diagonal;
  const double safe = metric_.unreached - (step * (kTileCells + 1)) -
                      estimate_.over({terrain.shape.rows, terrain.shape.cols});
  if (highest_offer_ + (step * static_cast<double>(terrain.texture.open_cells)) < safe)
    return false;
  Label highest = highest_offer_;
  for (const auto& tile : table_.entries()) {
    for (const Label label : tile->edges) {
      highest = std::max(highest, label == metric_.unreached ? 0 : label);
    }
  }
  return highest >= safe;
}

template class TileSearch<std::int32_t>;
template class TileSearch<double>;

}  // namespace leewave::detail
