#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "leewave/cell.hpp"

namespace leewave::bench {

/// Builds Boost Graph's compressed sparse row graph of a mask, and returns its breadth-first
/// search.
std::function<void(Cell source, std::span<std::int32_t> field)> boost_field(
    Shape shape, std::span<const std::uint8_t> open);

}  // namespace leewave::bench
