#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "bits/bit_plane.hpp"

namespace leewave::detail {

/// A square of a BitPlane that is as large as a tile, but lies wherever a short query needs it.
class Window {
 public:
  /// It holds all cells up to this many steps from its centre.
  static constexpr int kReach = (kTileSide / 2) - 1;

  Window(const BitPlane& plane, Cell centre) {
    const Cell last = origin_of({plane.tiles().rows - 1, plane.tiles().cols - 1});
    origin_ = {std::clamp(centre.row - kReach, 0, last.row),
               std::clamp(centre.col - kReach, 0, last.col)};
    const auto rim = [](std::int32_t at, std::int32_t most) {
      return (at > 0 ? 1U : 0U) | (at < most ? 1U << (kTileSide - 1) : 0U);
    };
    rim_rows_ = rim(origin_.row, last.row);
    rim_cols_ = rim(origin_.col, last.col);

    const int shift = within_tile(origin_).row;
    const std::uint32_t* upper = plane.band(tile_of(origin_).row) + origin_.col;
    const std::uint32_t* lower =
        shift == 0 ? upper : plane.band(tile_of(origin_).row + 1) + origin_.col;
    const std::uint32_t from_lower = ~(~0U >> shift);
    for (int col = 0; col < kTileSide; ++col) {
      words_[col + 1] =
          (upper[col] >> shift) | (lower[col] << (-shift & (kTileSide - 1)) & from_lower);
    }
    words_.front() = words_.back() = 0;
  }

  /// Its top left cell, from which `local` cells are counted.
  Cell origin() const { return origin_; }
  /// As a tile's column words.
  const std::uint32_t* words() const { return &words_[1]; }

  /// True if it holds the whole plane.
  bool holds_all() const { return (rim_rows_ | rim_cols_) == 0; }
  /// True if a step from the cell may leave the window, and stay in the plane.
  bool is_on_rim(Cell local) const {
    return (((rim_rows_ >> local.row) | (rim_cols_ >> local.col)) & 1) != 0;
  }

  /// The cell and its neighbours, with bit `around_bit(apart)` for each.
  unsigned around(Cell local) const {
    const auto three = [&](int col) {
      return static_cast<unsigned>(std::uint64_t{words_[col]} << 1 >> local.row) & 7;
    };
    return three(local.col) | three(local.col + 1) << 3 | three(local.col + 2) << 6;
  }
  static constexpr int around_bit(Cell apart) { return (3 * apart.col) + apart.row + 4; }

 private:
  Cell origin_;
  std::uint32_t rim_rows_ = 0;
  std::uint32_t rim_cols_ = 0;
  /// Between two empty words.
  std::array<std::uint32_t, kTileSide + 2> words_;
};

}  // namespace leewave::detail
