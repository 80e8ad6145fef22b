#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "bits/bit_plane.hpp"

namespace leewave::detail {

/// Marks of a few kinds on cells, with a BitPlane for each kind. They take no memory until the
/// first, and count as empty again once the last is gone.
class Marks {
 public:
  Marks() = default;
  Marks(Shape shape, int kinds) : shape_{shape}, kinds_{kinds} {}

  bool empty() const { return count_ == 0; }
  std::size_t count() const { return count_; }
  std::size_t memory() const { return planes_.empty() ? 0 : kinds_ * planes_[0].memory(); }

  /// Only while there are marks.
  const BitPlane& plane(int kind) const { return planes_[kind]; }
  bool test(int kind, Cell cell) const { return !empty() && planes_[kind].test(cell); }

  /// After this, `set` cannot throw.
  void allocate() {
    if (planes_.empty()) planes_ = std::vector<BitPlane>(kinds_, BitPlane{shape_});
  }

  void set(int kind, Cell cell, bool value) {
    if (test(kind, cell) == value) return;
    allocate();
    planes_[kind].set(cell, value);
    count_ = value ? count_ + 1 : count_ - 1;
  }

  /// Calls `act(kind, cell)` for each mark, in no useful order.
  template <class Act>
  void for_each(Act act) const {
    for (int kind = 0; kind < kinds_ && !empty(); ++kind) {
      for (std::int32_t top = 0; top < shape_.rows; top += kTileSide) {
        const std::uint32_t* words = planes_[kind].band(top / kTileSide);
        for (std::int32_t col = 0; col < shape_.cols; ++col) {
          for (std::uint32_t rows = words[col]; rows != 0; rows &= rows - 1) {
            act(kind, Cell{top + std::countr_zero(rows), col});
          }
        }
      }
    }
  }

  friend bool operator==(const Marks& a, const Marks& b) {
    return a.count_ == b.count_ && (a.empty() || a.planes_ == b.planes_);
  }

 private:
  Shape shape_;
  int kinds_ = 0;
  std::size_t count_ = 0;
  std::vector<BitPlane> planes_;
};

}  // namespace leewave::detail
