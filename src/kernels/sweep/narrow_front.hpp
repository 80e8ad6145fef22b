// Corrects a tile's labels a cell at a time. That beats sweeping the whole tile while the front is
// only a few cells wide: along a corridor, or where a few labels near an edge are mended.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "grid/block_order.hpp"
#include "leewave/movement.hpp"

namespace leewave::detail {

/// For each place in block order, those of its neighbours. A step out of the tile becomes one onto
/// the cell itself, which improves nothing.
template <int kDirections>
inline constexpr auto kNeighbourPlaces = [] {
  std::array<std::array<std::uint16_t, kDirections>, kTileCells> places{};
  for (std::size_t index = 0; index < kTileShape.size(); ++index) {
    const Cell cell = kTileShape.cell(index);
    for (int i = 0; i < kDirections; ++i) {
      const Cell next = cell + offset(static_cast<Direction>(i));
      places[block_order(cell)][i] =
          static_cast<std::uint16_t>(block_order(kTileShape.contains(next) ? next : cell));
    }
  }
  return places;
}();

class NarrowFront {
 public:
  /// Adds the place of a cell whose label has fallen.
  void push(unsigned place) { front_[tail_++ % kRing] = place; }

  /// True if the labels are settled. If the front grows too wide, they are left partly corrected.
  template <int kDirections, class Label, class StepCosts>
  bool run(Label* labels, const StepCosts costs) {
    for (unsigned head = 0, tail = tail_; head != tail; ++head) {
      if (tail - head > kWidest || head > kTileCells) return false;
      const unsigned place = front_[head % kRing];
      const Label label = labels[place];
      const auto& next = kNeighbourPlaces<kDirections>[place];
      std::array<bool, kDirections> lowered{};
      for (int i = 0; i < kDirections; ++i) {
        const Label known = labels[next[i]];
        const Label offered = label + costs[static_cast<Direction>(i)][next[i]];
        labels[next[i]] = std::min(known, offered);
        lowered[i] = offered < known;
      }
      // These stores come last, since a load waits for the addresses of the stores before it.
      for (int i = 0; i < kDirections; ++i) {
        front_[tail % kRing] = next[i];
        tail += lowered[i] ? 1 : 0;
      }
    }
    return true;
  }

 private:
  static constexpr unsigned kWidest = 6;
  static constexpr unsigned kRing = 16;

  std::array<unsigned, kRing> front_;
  unsigned tail_ = 0;
};

}  // namespace leewave::detail
