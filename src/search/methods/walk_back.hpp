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
struct Link {
  Cell from;
  Direction direction = Direction::none;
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

  /// True if the step or portal `link` into `to`, whose label is `label`, is tight. With `loosely`,
  /// sums that only rounding may have parted count as equal.
  bool is_tight(Link link, Cell to, Label label, bool loosely = false) {
    const Label before = labels_(link.from);
    if (is_plain_) return before == label - 1;
    if (before >= label) return false;
    const Label reach = loosely ? highest_tie(label) : label;
    return before + metric_.cost(link.from, to, link.direction) <= reach &&
           (link.direction == Direction::portal || metric_.allows(link.from, link.direction));
  }

  /// A tight step into `cell`, which is reached and is no source: in the `preferred` direction if
  /// there is one, except that where diagonals are free, a straight step comes first.
  Link link_to(Cell cell, Label label, Direction preferred) {
    if (preferred < Direction::portal && !(prefers_straight_ && is_diagonal(preferred))) {
      const Link link{cell - offset(preferred), preferred};
      if (is_tight(link, cell, label)) return link;
    }
    return any_link_to(cell, label);
  }

  /// The cells from `start`, the only source, to `goal`.
  void trace(Cell start, Cell goal, std::vector<Cell>& cells) {
    if (is_plain_) {
      trace_steps(goal, cells);
      return;
    }
    cells.assign(1, goal);
    for (Link link{goal}; link.from != start;) {
      link = link_to(link.from, labels_(link.from), link.direction);
      cells.push_back(link.from);
    }
    std::ranges::reverse(cells);
  }

 private:
  /// Where every step costs 1, a label is its cell's place in the path, and a straight run within a
  /// tile is a walk along an array.
  void trace_steps(Cell goal, std::vector<Cell>& cells) {
    auto left = static_cast<std::int32_t>(labels_(goal));
    cells.resize(left + 1);
    Cell* const path = cells.data();
    path[left] = goal;
    for (Link link{goal}; left > 0;) {
      link = link_to(link.from, left, link.direction);
      path[--left] = link.from;
      if (link.direction == Direction::portal) continue;
      const Cell step = offset(link.direction);
      const auto& tile = labels_.last_tile();
      const Cell local = within_tile(link.from);
      const int along = step.row != 0 ? local.row : local.col;
      const int room = step.row + step.col > 0 ? along : kTileSide - 1 - along;
      const std::ptrdiff_t stride = (step.row * kTileSide) + step.col;
      const Label* label = tile.labels + (local.row * kTileSide) + local.col;
      for (int i = 0; i < room && label[-stride] == left - 1; ++i, label -= stride) {
        path[--left] = link.from = link.from - step;
      }
    }
  }

  Link any_link_to(Cell cell, Label label) {
    for (int i = 0; i < metric_.terrain->directions(); ++i) {
      const Link link{cell - offset(static_cast<Direction>(i)), static_cast<Direction>(i)};
      if (is_tight(link, cell, label)) return link;
    }
    if (const std::int32_t portal = metric_.terrain->portals.portal_at(cell); portal >= 0) {
      const Link link{search_->entrance_of(portal), Direction::portal};
      if (is_tight(link, cell, label)) return link;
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
