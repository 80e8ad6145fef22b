// The tile kernel for four moves of cost 1.
#pragma once

#include <array>
#include <cstdint>
#include "kernels/tile.hpp"
#include "kernels/wave/wave_writer.hpp"

namespace leewave::detail {

struct WaveScratch {
  /// For each tick, the cells that join the wave then. All zero between visits.
  alignas(64) std::array<std::array<std::uint32_t, kTileSide>, 256> joining{};
  /// If not null, it gets the labels of each visit.
  WaveWriter* writer = nullptr;
};

/// Takes the earliest offers that `tile` has, and those that follow closely.
using WaveKernel = Wakes<std::int32_t> (*)(const Estimate<std::int32_t>& estimate,
                                           Tile<std::int32_t>& tile, WaveScratch& scratch);

WaveKernel wave_kernel();

}  // namespace leewave::detail
