// The tile scheduler: Dijkstra's algorithm, or A*, with tiles in place of cells.
//
// A tile waits in the queue under the least key, label plus estimate, of the offers that it has not
// taken. Every way that is not yet followed to its end passes such an offer, so once the least key
// reaches the goal's label, that label is exact.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "grid/block_order.hpp"
#include "kernels/sweep/sweep.hpp"
#include "kernels/wave/wave.hpp"
#include "search/methods/rank_queue.hpp"
#include "search/methods/shortcuts.hpp"
#include "search/methods/tile_table.hpp"
#include "search/methods/units.hpp"

namespace leewave::detail {

struct SearchPlan {
  bool reverse = false;
  /// If false, the wave keeps labels only in tiles with a goal or a link.
  bool keeps_labels = true;
  /// Offers beyond this distance are not taken.
  double limit = std::numeric_limits<double>::infinity();
  /// If not null, the wave hands it all labels.
  WaveWriter* writer = nullptr;
  /// The distances are between pairs of cells, so real labels count as wide_metric_for has it.
  bool is_for_pairs = false;
  bool has_whole_start_values = true;
};

template <class Label>
class TileSearch {
 public:
  struct Entry : Tile<Label> {
    struct alignas(64) Storage {
      std::array<Label, kTileCells + (2 * kLabelMargin)> labels;
    };

    /// The key under which it waits; `unreached` if it does not.
    Label key;
    /// Its place in the queue. Any other under which the queue holds it is out of date.
    std::uint64_t rank;
    bool has_neighbours;
    std::vector<Cell> goals;
    /// Where the search can get on a link.
    std::span<const Links::End> link_ends;
    std::unique_ptr<Storage> storage;
  };

  /// Forgets the last query.
  void begin(const Terrain& terrain, Method method, const SearchPlan& plan);

  /// Gives an open cell a label, unless it has a lower one.
  void offer(Cell cell, Label label);

  /// From now on, stop once the nearest of `goals` is known. The search may have run before. If it
  /// is `guided`, it heads for them.
  void aim(std::span<const Cell> goals, bool guided = true);

  /// Visits tiles until the query is answered, and then returns true, or until it has made `budget`
  /// visits since it began.
  bool run(std::size_t budget = std::numeric_limits<std::size_t>::max());

  /// Runs on until every cell on every shortest way to the nearest goals has its exact label.
  void settle_ties();

  /// The nearest goal so far; its label is `unreached` if there is none.
  Cell nearest_goal() const { return nearest_goal_; }
  Label nearest_label() const { return nearest_label_; }
  /// `source` is the only one.
  double nearest_distance(Cell source) const {
    return distance_between(metric_, nearest_label_, nearest_goal_ - source);
  }
  bool found_goal() const { return nearest_label_ != metric_.unreached; }

  /// True if a label may have stopped at the limit of its type.
  bool saturated() const;

  Label label(Cell cell) const { return label_in(table_.find(tile_of(cell)), within_tile(cell)); }
  /// `tile` may be null.
  Label label_in(const Entry* tile, Cell local) const {
    if (tile == nullptr || !tile->written) return metric_.unreached;
    return tile->labels[method_ == Method::wave ? (local.row * kTileSide) + local.col
                                                : block_order(local)];
  }

  /// The cell by which it is cheapest to enter a bundle of links; outside the grid if none is.
  Cell entrance_of(std::int32_t bundle) const { return entrances_[bundle].cell; }

  const TileTable<Entry>& tiles() const { return table_; }
  const Metric<Label>& metric() const { return metric_; }
  Method method() const { return method_; }
  Label cutoff() const { return cutoff_; }
  std::size_t visits() const { return visits_; }
  /// At most, leaving out the seeds.
  std::size_t memory() const {
    return table_.capacity() * (sizeof(Entry) + sizeof(typename Entry::Storage));
  }

 private:
  struct Entrance {
    Cell cell;
    Label label;
  };

  Entry& touch(Cell tile);
  void prepare(Entry& tile);
  void wake(Entry& tile, Label key);
  void visit(Entry& tile);
  Label key_of_seeds(Entry& tile);
  void requeue();
  void step_through_corners(const Entry& tile);
  void step_through_links(const Entry& tile);
  void check_goals(const Entry& tile);

  Method method_ = Method::wave;
  SearchPlan plan_;
  Metric<Label> metric_;
  Estimate<Label> estimate_;
  Shortcuts<Label> shortcuts_;
  Label cutoff_ = 0;
  /// The search ends when no key is at or below this.
  Label horizon_ = 0;
  Label highest_offer_ = 0;
  Cell nearest_goal_;
  Label nearest_label_ = 0;
  std::size_t visits_ = 0;

  TileTable<Entry> table_;
  RankQueue<Entry*> queue_;
  std::vector<Entry*> goal_tiles_;
  /// For each bundle of links, the best way into it so far, and the bundles that have one.
  std::vector<Entrance> entrances_;
  std::vector<std::int32_t> entered_bundles_;

  WaveKernel wave_ = nullptr;
  SweepKernel<Label> sweep_ = nullptr;
  std::unique_ptr<WaveScratch> wave_scratch_;
  std::unique_ptr<SweepScratch<Label>> sweep_scratch_;
};

/// Reads a search's labels, quickly where one cell lies near the last.
template <class Label>
class LabelReader {
 public:
  explicit LabelReader(const TileSearch<Label>& search) : search_{&search} {}

  /// `unreached` outside the grid.
  Label operator()(Cell cell) {
    if (!search_->metric().terrain->shape.contains(cell)) return search_->metric().unreached;
    if (tile_of(cell) != position_) {
      position_ = tile_of(cell);
      tile_ = search_->tiles().find(position_);
    }
    return search_->label_in(tile_, within_tile(cell));
  }

  /// The tile of the last cell that was read, which must have been reached.
  const Tile<Label>& last_tile() const { return *tile_; }

 private:
  const TileSearch<Label>* search_;
  Cell position_{-1, -1};
  const typename TileSearch<Label>::Entry* tile_ = nullptr;
};

}  // namespace leewave::detail
