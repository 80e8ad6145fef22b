// What an Index holds, and how a label is read from it.
#pragma once

#include <utility>

#include "index/image.hpp"
#include "leewave/grid.hpp"
#include "search/methods/units.hpp"

namespace leewave::detail {

/// One hub: a place in the rows of the cells below it, the group there, and a lane of that.
struct Hub {
  std::uint32_t column = 0;
  std::uint32_t group = 0;
  std::uint32_t lane = 0;
};

/// Labels are handed out as doubles, in the units of `metric`, with kNoPath for none.
struct IndexData {
  IndexData(Grid snapshot, Image tables)
      : grid{std::move(snapshot)},
        image{std::move(tables)},
        metric{wide_metric_for(grid.terrain(), false)},
        shape{grid.shape()},
        steps{image.items<std::uint8_t>(Section::steps)},
        has_integers_{image.header().label_bytes == 4},
        sides_{static_cast<std::size_t>(image.header().sides)},
        shift_{static_cast<int>(image.header().shift)},
        places_{image.items<std::uint32_t>(Section::places).data()},
        blocks_{image.items<HubBlock>(Section::blocks).data()},
        groups_{image.items<std::uint32_t>(Section::groups).data()},
        entries_{image.items<std::uint32_t>(Section::entries).data()},
        anchors_{image.items<std::byte>(Section::anchors).data()},
        patterns_{image.items<std::byte>(Section::patterns).data()} {}

  const std::uint32_t& place(Cell cell) const { return places_[shape.index(cell)]; }

  /// The labels from a cell to its hubs, or from them to it if it `is_goal`. A wall has none.
  HubRow row(Cell cell, bool is_goal) const {
    const std::uint32_t at = place(cell);
    if (at == kWallPlace) return {};
    const HubBlock& block = blocks_[at >> kSlotBits];
    const std::size_t side = is_goal ? (sides_ - 1) * block.count : 0;
    return {groups_ + block.groups,
            entries_ + block.entries + (at % kBlockCells * sides_ * block.count) + side,
            anchors_ + ((block.anchors + side) * (has_integers_ ? 4 : 8)), block.count, block.leaf};
  }

  /// The way between two such cells may touch no hub, so it takes a search.
  static bool share_a_leaf(const HubRow& from, const HubRow& to) {
    return from.leaf == to.leaf && from.leaf != 0;
  }

  double least_label(const HubRow& from, const HubRow& to) const {
    if (has_integers_) return widen(least_via_hubs(from, to, patterns<std::uint32_t>(), shift_));
    const double label = least_via_hubs(from, to, patterns<double>(), shift_);
    // Only forged bytes fail this, but their labels too must fit the integers that count units.
    return label >= 0 && (metric.straight == 1 || label < 0x1p62) ? label : kNoPath;
  }

  /// None of the labels in a column of the row is below this.
  double base(const HubRow& row, std::uint32_t column) const {
    if (!has_integers_) return static_cast<const double*>(row.anchors)[column];
    return static_cast<const std::uint32_t*>(row.anchors)[column] +
           (row.entries[column] & ((1U << shift_) - 1));
  }

  double label(const HubRow& row, Hub hub) const {
    if (hub.column >= row.count || row.groups[hub.column] != hub.group) return kNoPath;
    const std::uint32_t pattern = row.entries[hub.column] >> shift_;
    if (!has_integers_) return patterns<double>()[pattern].lanes[hub.lane];
    return widen(base(row, hub.column) + patterns<std::uint32_t>()[pattern].lanes[hub.lane]);
  }

  Grid grid;
  Image image;
  Metric<double> metric;
  Shape shape;
  /// For each cell, a bit for each Direction that it allows. Empty unless all steps in one
  /// direction have the same integer label, both ways.
  std::span<const std::uint8_t> steps;

 private:
  static double widen(double label) { return label < kNoHub<std::uint32_t> ? label : kNoPath; }

  template <class Label>
  const Pattern<Label>* patterns() const {
    return reinterpret_cast<const Pattern<Label>*>(patterns_);
  }

  bool has_integers_;
  std::size_t sides_;
  int shift_;
  const std::uint32_t* places_;
  const HubBlock* blocks_;
  const std::uint32_t* groups_;
  const std::uint32_t* entries_;
  const std::byte* anchors_;
  const std::byte* patterns_;
};

}  // namespace leewave::detail
