#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace leewave::detail {

/// Sorts as the key does, and among equal keys by how far it is to the goals. To make room for
/// that, a real key loses its last digits, but never a whole one. Keys that then tie differ by less
/// than 1e-12 of their size.
template <class Label>
std::uint64_t rank_of(Label key, std::int32_t remaining) {
  constexpr std::uint64_t kSign = std::uint64_t{1} << 63;
  if constexpr (std::is_integral_v<Label>) {
    return ((static_cast<std::uint64_t>(key) << 32) ^ kSign) | remaining;
  } else {
    constexpr int kDropped = 10;
    constexpr double kLeastWithoutRoom = std::uint64_t{1} << (53 - kDropped);
    const auto bits = std::bit_cast<std::uint64_t>(key + 0.0);
    const std::uint64_t rank = key < 0 ? ~bits : bits | kSign;
    if (std::abs(key) >= kLeastWithoutRoom) return rank;
    return (rank >> kDropped << kDropped) | std::min(remaining / 8, (1 << kDropped) - 1);
  }
}

/// A binary heap, lowest rank first. It is our own because the order among equal ranks decides
/// which path is found, and must be the same with every standard library.
template <class Item>
class RankQueue {
 public:
  struct Ranked {
    std::uint64_t rank;
    Item item;
  };

  bool empty() const { return heap_.empty(); }
  void clear() { heap_.clear(); }
  const Ranked& front() const { return heap_.front(); }

  void push(Ranked ranked) {
    heap_.emplace_back();
    rise(heap_.size() - 1, ranked);
  }

  /// The hole sinks to a leaf before the last item rises into it, which needs no guess at each
  /// level of whether to stop.
  Ranked pop() {
    const Ranked first = heap_.front();
    const Ranked last = heap_.back();
    const std::size_t size = heap_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < size; hole = child, child = (2 * hole) + 1) {
      child += heap_[child + 1].rank < heap_[child].rank ? 1 : 0;
      heap_[hole] = heap_[child];
    }
    rise(hole, last);
    heap_.pop_back();
    return first;
  }

 private:
  void rise(std::size_t hole, Ranked ranked) {
    for (; hole > 0 && ranked.rank < heap_[(hole - 1) / 2].rank; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = ranked;
  }

  std::vector<Ranked> heap_;
};

}  // namespace leewave::detail
