#include "state_search.hpp"

#include <algorithm>

namespace leewave::bench {
namespace {

unsigned key_of(char symbol) { return symbol >= 'a' ? 1U << (symbol - 'a') : 0; }

bool is_closed(char letter, unsigned keys) {
  return letter < 'a' && ((keys >> (letter - 'A')) & 1U) == 0;
}

}  // namespace

PaddedLevel::PaddedLevel(std::string_view text) : stride{static_cast<int>(text.find('\n')) + 1} {
  const std::string rim(stride + 1, '#');
  cells = rim + std::string{text} + rim;
  std::ranges::replace(cells, '\n', '#');
}

int StateSearch::cost(const PaddedLevel& level) {
  constexpr unsigned kKeyBits = 6;
  constexpr unsigned kKeySets = 1U << kKeyBits;
  const char* const cells = level.cells.data();
  visited_.resize(level.cells.size());
  states_.resize(std::max(states_.size(), level.cells.size() * kKeySets));
  std::uint64_t* const visited = visited_.data();
  std::uint32_t* const first = states_.data();
  std::uint32_t* last = first;

  unsigned every_key = 0;
  for (std::uint32_t cell = 0; cell < level.cells.size(); ++cell) {
    visited[cell] = cells[cell] == '#' ? ~std::uint64_t{0} : 0;
    every_key |= key_of(cells[cell]);
    if (cells[cell] == '@') *last++ = cell << kKeyBits;
  }

  // Returns true if the step picks up the last key.
  const auto enter = [&](std::uint32_t cell, unsigned keys) {
    if (((visited[cell] >> keys) & 1U) != 0) return false;
    if (const char symbol = cells[cell]; symbol >= 'A') {
      keys |= key_of(symbol);
      if (keys == every_key) return true;
      if (is_closed(symbol, keys) || ((visited[cell] >> keys) & 1U) != 0) return false;
    }
    visited[cell] |= std::uint64_t{1} << keys;
    *last++ = (cell << kKeyBits) | keys;
    return false;
  };
  const int stride = level.stride;
  int steps = 1;
  for (const std::uint32_t *next = first, *wave_end = last; next != last; ++next) {
    if (next == wave_end) {
      wave_end = last;
      ++steps;
    }
    const std::uint32_t cell = *next >> kKeyBits;
    const unsigned keys = *next % kKeySets;
    if (enter(cell - stride, keys) || enter(cell - 1, keys) || enter(cell + 1, keys) ||
        enter(cell + stride, keys)) {
      return steps;
    }
  }
  return -1;
}

}  // namespace leewave::bench
