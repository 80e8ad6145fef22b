#include "leewave/error.hpp"

#include <cstdio>

namespace leewave {

// There may be no memory for a string.
OutOfMemory::OutOfMemory(const char* need, std::uint64_t bytes) {
  constexpr std::array kUnits{"KiB", "MiB", "GiB", "TiB"};
  double amount = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < kUnits.size(); ++unit) amount /= 1024;
  std::snprintf(message_.data(), message_.size(), "out of memory: %s %.1f %s", need, amount,
                kUnits[unit]);
}

}  // namespace leewave
