#include "leewave/route.hpp"

#include <array>

namespace leewave {

std::string_view to_string(RouteStatus status) {
  constexpr std::array<std::string_view, 4> kNames{"optimal", "unsolvable", "feasible", "unknown"};
  return kNames[static_cast<std::size_t>(status)];
}

}  // namespace leewave
