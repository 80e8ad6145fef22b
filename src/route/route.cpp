#include "leewave/route.hpp"

#include <array>
#include <cmath>

#include "leewave/error.hpp"

namespace leewave {

void Limits::validate() const {
  if (std::isnan(seconds) || seconds <= 0) {
    throw Error{"the time limit must be above 0 seconds; infinity means no limit"};
  }
  if (memory == 0) throw Error{"the memory limit must be above 0 bytes"};
}

std::string_view to_string(Stop stop) {
  constexpr std::array<std::string_view, 4> kNames{"none", "time", "memory", "cancelled"};
  return kNames[static_cast<std::size_t>(stop)];
}

std::string_view to_string(RouteStatus status) {
  constexpr std::array<std::string_view, 4> kNames{"optimal", "unsolvable", "feasible", "unknown"};
  return kNames[static_cast<std::size_t>(status)];
}

}  // namespace leewave
