// Where a straight run has to stop, for jump point search: at a wall, just past the end of a wall
// beside it, or where a link begins, since only there can a shortest path need to turn.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "bits/bit_plane.hpp"
#include "grid/links.hpp"
#include "leewave/movement.hpp"

namespace leewave::detail {

/// For each straight direction, a bit for each cell, in lines that run that way. A cell's bits
/// depend on its neighbours alone.
class JumpPoints {
 public:
  /// The cells that one look takes in.
  static constexpr int kLook = 56;

  /// After the stops for each direction come the open cells, by columns and by rows.
  static constexpr std::size_t kOpen = 4;
  static constexpr std::size_t kPlanes = 6;

  JumpPoints() = default;
  JumpPoints(const BitPlane& open, const Links& links, Shape shape);

  bool empty() const { return bytes_.empty(); }
  std::size_t memory() const { return bytes_.size(); }

  /// False if no four open cells form a square, so that no diagonal step can be taken anywhere.
  bool has_diagonals() const { return tiles_with_diagonals_ > 0; }

  /// After `cell` has been opened or closed, or has gained a link.
  void update_around(const BitPlane& open, const Links& links, Cell cell);

  struct View {
    /// The bit of a cell, which may lie one outside the grid. The next cell in `direction` has the
    /// next bit: the one above for down and right, and the one below for up and left.
    std::int64_t bit_of(Direction direction, Cell cell) const {
      const auto i = static_cast<std::size_t>(direction);
      return first[i] +
             (i < 2 ? (cell.col * pitch[0]) + cell.row : (cell.row * pitch[1]) + cell.col);
    }

    /// How many cells from `bit` on are no stops, going up (`kSign` 1) or down (-1) the bits; kLook
    /// if that many or more.
    template <int kSign>
    int clear_run(std::int64_t bit) const {
      std::uint64_t word = 0;
      std::memcpy(&word, &bytes[(bit >> 3) - (kSign > 0 ? 0 : 7)], sizeof word);
      if constexpr (kSign > 0)
        return std::countr_zero(word >> (bit & 7) | std::uint64_t{1} << kLook);
      return std::countl_zero(word << (~bit & 7) | std::uint64_t{1} << (63 - kLook));
    }

    /// True if the cell whose bit for `direction` is `bit` is open.
    bool is_open(Direction direction, std::int64_t bit) const {
      const auto i = static_cast<std::size_t>(direction);
      bit += first[kOpen + (i / 2)] - first[i];
      return (bytes[bit >> 3] >> (bit & 7) & 1) != 0;
    }
    bool is_open(Cell cell) const {
      return is_open(Direction::left, bit_of(Direction::left, cell));
    }

    /// True where a link begins, and at few other open cells.
    bool stops_both_ways(Cell cell) const {
      const auto stops = [&](Direction direction) {
        const std::int64_t bit = bit_of(direction, cell);
        return bytes[bit >> 3] >> (bit & 7);
      };
      return (stops(Direction::left) & stops(Direction::right) & 1) != 0;
    }

    const std::uint8_t* bytes = nullptr;
    std::array<std::int64_t, 2> pitch{};
    std::array<std::int64_t, kPlanes> first{};
  };

  View view() const { return {bytes_.data(), pitch_, first_}; }

 private:
  static_assert(std::endian::native == std::endian::little);

  void store(std::int64_t bit, std::uint32_t word);
  void update_tile(const BitPlane& open, const Links& links, Cell tile);

  /// The bits between columns, and between rows. Each line has a spare word of wall.
  std::array<std::int64_t, 2> pitch_{};
  /// The bit of cell 0,0 in each plane.
  std::array<std::int64_t, kPlanes> first_{};
  std::vector<std::uint8_t> bytes_;
  std::vector<bool> tile_has_diagonals_;
  std::int32_t tiles_with_diagonals_ = 0;
};

}  // namespace leewave::detail
