// What steps do to a level, beyond picking keys up and opening doors.
#pragma once

#include <cstddef>
#include <cstdint>

#include "leewave/cell.hpp"
#include "leewave/names.hpp"

namespace leewave {

enum class Event : std::uint8_t { gate_opens, gate_shuts, floor_breaks, block_moves };

constexpr auto names_of(Event /*any*/) {
  return name_list("gate_opens", "gate_shuts", "floor_breaks", "block_moves");
}

/// What a step does to a cell of the level.
struct Change {
  /// An index into the steps.
  std::size_t step = 0;
  Event event = Event::gate_opens;
  Cell cell;
  /// Where a block goes; otherwise `cell` again.
  Cell to;

  friend constexpr bool operator==(const Change&, const Change&) = default;
};

}  // namespace leewave
