// The errors for a mask that is no mask.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>

#include "leewave/cell.hpp"
#include "leewave/error.hpp"

namespace leewave::detail {

[[noreturn]] inline void refuse_mask_value(Cell cell, int value) {
  throw Error{"cell " + to_string(cell) + " of the mask is " + std::to_string(value) +
              ", but a mask holds only 0 and 1; make one with a comparison, such as map == 0"};
}

/// Throws for the first value above 1 in `mask`, which has one, and begins at `first_row`.
[[noreturn]] inline void refuse_mask(Shape shape, std::span<const std::uint8_t> mask,
                                     std::int32_t first_row) {
  const auto bad = std::ranges::find_if(mask, [](std::uint8_t value) { return value > 1; });
  refuse_mask_value(shape.cell(bad - mask.begin()) + Cell{first_row, 0}, *bad);
}

}  // namespace leewave::detail
