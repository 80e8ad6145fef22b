// From labels to paths.
//
// A step is tight if its cost is just the difference between the labels at its ends. Each label
// came from a tight step, so tight steps lead back from any reached cell to a source. If the first
// label is exact then so is the walk: labels are never too low, which makes each one on it exact.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "leewave/error.hpp"
#include "search/methods/tile_search.hpp"

namespace leewave::detail {

/// The step by which the search came to a cell.
struct StepIn {
  Cell from;
  /// `portal` for any link.
  Direction direction = Direction::none;
  double link_length = 1;
};

[[noreturn]] inline void refuse_lost_step(Cell cell) {
  throw Overflow{"the step into cell " + to_string(cell) +
                 " is lost in rounding, since the distance is over 1e15 times its cost; use "
                 "costs that lie closer together, and infinity for walls"};
}

template <class Label>
class WalkBack {
 public:
  explicit WalkBack(const TileSearch<Label>& search)
      : search_{&search},
        metric_{search.metric()},
        labels_{search},
        is_plain_{search.method() == Method::wave},
        prefers_straight_{metric_.terrain->movement.diagonal == Diagonal::one} {}

  Label label(Cell cell) { return labels_(cell); }

  /// The highest label that may differ from `label` by rounding alone.
  Label highest_tie(Label label) const {
    if constexpr (std::is_integral_v<Label>) return label;
    return label + rounding_in(label, metric_.is_whole || metric_.straight != 1);
  }

  /// True if the step `in` to `to`, whose label is `label`, is tight. With `loosely`,
  /// sums that only rounding may have parted count as equal.
  bool is_tight(StepIn in, Cell to, Label label, bool loosely = false) {
    const Label before = labels_(in.from);
    const bool is_link = in.direction == Direction::portal;
    if (is_plain_ && !is_link) return before == label - 1;
    if (before >= label) return false;
    const Label reach = loosely ? highest_tie(label) : label;
    if (is_link) return before + metric_.cost(in.from, to, in.link_length) <= reach;
    return before + metric_.cost(in.from, to, in.direction) <= reach &&
           metric_.allows(in.from, in.direction);
  }

  /// The link of a bundle that the search came by, if it came by any.
  StepIn best_of(std::int32_t bundle) const {
    return {search_->entrance_of(bundle), Direction::portal,
            metric_.terrain->links.bundles()[bundle].length};
  }

  /// A tight step into `cell`, which is reached and is no source: in the `preferred` direction if
  /// there is one, except that where diagonals are free, a straight step comes first.
  StepIn step_into(Cell cell, Label label, Direction preferred) {
    if (preferred < Direction::portal && !(prefers_straight_ && is_diagonal(preferred))) {
      const StepIn in{cell - offset(preferred), preferred};
      if (is_tight(in, cell, label)) return in;
    }
    return any_step_into(cell, label);
  }

  /// The cells from `start`, the only source, to `goal`.
  void trace(Cell start, Cell goal, std::vector<Cell>& cells) {
    if (is_plain_ && labels_(goal) < static_cast<double>(metric_.terrain->shape.size())) {
      trace_steps(goal, cells);
      return;
    }
    cells.assign(1, goal);
    for (StepIn in{goal}; in.from != start;) {
      in = step_into(in.from, labels_(in.from), in.direction);
      cells.push_back(in.from);
    }
    std::ranges::reverse(cells);
  }

 private:
  /// Where every step costs 1, a label is its cell's place in the path, but for what long links
  /// skip, and a straight run within a tile is a walk along an array.
  void trace_steps(Cell goal, std::vector<Cell>& cells) {
    auto left = static_cast<std::int32_t>(labels_(goal));
    cells.resize(left + 1);
    Cell* path = cells.data();
    path[left] = goal;
    for (StepIn in{goal}; left > 0;) {
      in = step_into(in.from, left, in.direction);
      const auto skipped = static_cast<std::int32_t>(in.link_length) - 1;
      left -= skipped;
      path += skipped;
      path[--left] = in.from;
      if (in.direction == Direction::portal) continue;
      const Cell step = offset(in.direction);
      const auto& tile = labels_.last_tile();
      const Cell local = within_tile(in.from);
      const int along = step.row != 0 ? local.row : local.col;
      const int room = step.row + step.col > 0 ? along : kTileSide - 1 - along;
      const std::ptrdiff_t stride = (step.row * kTileSide) + step.col;
      const Label* label = tile.labels + (local.row * kTileSide) + local.col;
      for (int i = 0; i < room && label[-stride] == left - 1; ++i, label -= stride) {
        path[--left] = in.from = in.from - step;
      }
    }
    cells.erase(cells.begin(), cells.begin() + (path - cells.data()));
  }

  StepIn any_step_into(Cell cell, Label label) {
    for (const Direction direction : metric_.terrain->steps()) {
      const StepIn in{cell - offset(direction), direction};
      if (is_tight(in, cell, label)) return in;
    }
    for (const Links::End& end : metric_.terrain->links.ends_at(cell, Links::Side::exit)) {
      if (is_tight(best_of(end.bundle), cell, label)) return best_of(end.bundle);
    }
    refuse_lost_step(cell);
  }

  const TileSearch<Label>* search_;
  Metric<Label> metric_;
  LabelReader<Label> labels_;
  bool is_plain_;
  bool prefers_straight_;
};

}  // namespace leewave::detail
