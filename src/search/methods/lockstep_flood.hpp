// Lee's wave over the whole grid, with every tile on the same tick.
//
// No label is ever corrected, so there is no queue, and a tile costs the same however cluttered it
// is. Only the tiles that the front may enter during a round are awake for it. When a tile falls
// asleep, the cells that it has gained are written into the field.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "grid/terrain.hpp"
#include "kernels/wave/lockstep.hpp"
#include "kernels/wave/wave_writer.hpp"

namespace leewave::detail {

class LockstepFlood {
 public:
  /// Writes every cell of `field`, by means of `writer`. The sources are of one colour.
  void flood(const Terrain& terrain, std::span<const Cell> sources, WaveWriter& writer,
             std::span<std::int32_t> field);

  std::size_t memory() const;

 private:
  /// A tile's number on the board, which has a ring of tiles around the grid.
  using Place = std::int32_t;

  struct Waking {
    Cell tile;
    std::int32_t after_rounds;
  };

  /// A tile's neighbours that are to be woken.
  struct Call {
    Cell tile;
    unsigned neighbours;
  };

  void begin(const Terrain& terrain, std::span<const Cell> sources);
  Place place_of(Cell tile) const { return ((tile.row + 1) * pitch_) + tile.col + 1; }
  void wake(Cell tile);
  void end_round(WaveWriter& writer);
  void put_to_sleep(std::size_t index, WaveWriter& writer);
  void answer_calls(std::size_t calls);

  const Terrain* terrain_ = nullptr;
  LockstepKernels kernels_{};
  Board board_{};
  Place pitch_ = 0;

  // By place.
  std::vector<HalfTile> reached_;
  std::vector<std::uint16_t> forecasts_;
  /// All ones for a tile that is asleep and may yet gain cells, and otherwise zero.
  std::vector<std::uint16_t> asleep_;

  /// The first `awake_` of each are in use.
  std::vector<AwakeTile> tiles_;
  std::vector<Waking> wakings_;
  std::size_t awake_ = 0;
  std::vector<std::unique_ptr<Watch>> watches_;

  // The lists of `end_round`.
  std::vector<Call> calls_;
  std::vector<std::uint32_t> leaving_;
  std::vector<Cell> coming_;
};

}  // namespace leewave::detail
