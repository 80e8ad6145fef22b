// Reads moves written as text, such as "RRDD". leewave/replay.hpp lists the forms.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "leewave/movement.hpp"

namespace leewave::detail {

struct WrittenMove {
  std::int32_t agent = 0;
  /// Direction::none for a move to `cell`.
  Direction direction = Direction::none;
  Cell cell;
  std::int32_t times = 1;
};

/// Throws Error, naming the character, for text that is no move.
std::vector<WrittenMove> read_moves(std::string_view text);

}  // namespace leewave::detail
