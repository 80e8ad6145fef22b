// The order of a tile's cells in arrays of costs, and in the labels of the sweep kernel.
//
// A tile is 4 by 4 blocks of 8 by 8 cells. The same cell of all 16 blocks makes one slot, with a
// lane for each block, so a vector operation on a slot advances all blocks at once:
//
//     lanes of a slot      slots of a block
//      0  4  8 12           0  1 ...  7
//      1  5  9 13           8  9 ... 15
//      2  6 10 14           :
//      3  7 11 15          56 57 ... 63
#pragma once

#include "bits/bit_plane.hpp"

namespace leewave::detail {

inline constexpr int kBlockSide = 8;
inline constexpr int kBlocksPerSide = kTileSide / kBlockSide;
inline constexpr int kSlotLanes = kBlocksPerSide * kBlocksPerSide;

/// Where the slot of a block's cell begins.
constexpr int slot_start(int row, int col) { return ((row * kBlockSide) + col) * kSlotLanes; }

/// The place of a tile's cell.
constexpr int block_order(Cell local) {
  return slot_start(local.row & 7, local.col & 7) + ((local.col >> 3) * kBlocksPerSide) +
         (local.row >> 3);
}

}  // namespace leewave::detail
