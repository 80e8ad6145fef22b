// The kernels of a flood in which all tiles are on the same tick.
//
// Colour the grid as a chessboard. Each step changes colour, so a wave from sources of one colour
// reaches only the other colour at odd ticks, and only their own at even ones. A tick therefore
// needs half of a tile's cells: the 512 of one colour, which two columns hold in one word.
//
//     columns   0 1   2 3        word 0   word 1
//     row 0     a .   b .          a        b       bit 0
//     row 1     . c   . d          c        d       bit 1
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/wave/arrivals.hpp"

namespace leewave::detail {

/// Tiles wake and fall asleep only between rounds of this many ticks.
inline constexpr int kRoundTicks = 16;
/// No tile stays awake for more rounds, so that its times fit Arrivals.
inline constexpr int kMostRoundsAwake = 15;

inline constexpr int kHalfTileWords = kTileSide / 2;

/// A bit for each cell of one colour in a tile.
struct alignas(64) HalfTile {
  std::array<std::uint32_t, kHalfTileWords> words;
};

/// First the colour of the odd ticks, then that of the sources.
using Colours = std::array<HalfTile, 2>;

/// What the kernels keep for a tile while it is awake.
struct Watch {
  Colours open;
  /// The cells that were reached before it woke.
  Colours earlier;
  /// The cells of the sources' colour that were reached before the round's last tick.
  HalfTile behind_front;
  /// For each cell, the pair of ticks in which it was reached, as a Gray code.
  std::array<Colours, 7> planes;
};

struct AwakeTile {
  Watch* watch;
  /// Where its words begin on the board.
  std::ptrdiff_t start;
};

/// The cells that a flood has reached, and its clock.
struct Board {
  /// For each colour, the words of every tile in reading order, within a ring of empty tiles.
  std::array<std::uint32_t*, 2> reached;
  /// The words in a row of tiles.
  std::ptrdiff_t band;
  /// A bit for each row in which the first colour is in the even columns.
  std::uint32_t even_rows;
  /// The rounds that are over.
  std::int32_t rounds;
};

/// In a set of a tile's neighbours, the bit of the one that lies `apart`, or of the tile itself.
constexpr unsigned neighbour_bit(Cell apart) { return 1U << ((3 * apart.row) + apart.col + 4); }
/// Added to such a set if some open cell of the tile is not reached.
inline constexpr unsigned kUnfinished = 1U << 9;

struct LockstepKernels {
  /// Readies a tile whose column words are `open`. Returns false if it has no open cell.
  bool (*wake)(const Board& board, const std::uint32_t* open, AwakeTile tile);
  /// Runs a round. Then sets `forecasts`, which has a place for each tile on the board, to the
  /// neighbours that the front of each of `tiles` may reach in the next one.
  void (*run_round)(const Board& board, std::span<const AwakeTile> tiles, std::uint16_t* forecasts);
  /// The cells that a tile has gained since `woke_after` rounds. Returns false if there are none.
  bool (*read)(const Board& board, AwakeTile tile, std::int32_t woke_after, Arrivals& arrivals);
};

LockstepKernels lockstep_kernels();

}  // namespace leewave::detail
