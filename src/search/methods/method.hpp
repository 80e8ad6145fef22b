#pragma once

#include <array>
#include <cstdint>

#include "leewave/names.hpp"

namespace leewave::detail {

/// The searches over cells, in the order in which they are tried. The last three are the kernels of
/// the TileSearch, and the very last can answer anything.
enum class Method : std::uint8_t {
  direct,
  near,
  corridors,
  jumps,
  lockstep,
  lone_tile,
  wave,
  integer_sweep,
  real_sweep
};
constexpr auto names_of(Method /*any*/) {
  return name_list("direct", "near", "corridors", "jumps", "lockstep", "lone_tile", "wave",
                   "integer_sweep", "real_sweep");
}

inline constexpr std::array kAllMethods{Method::direct, Method::near,          Method::corridors,
                                        Method::jumps,  Method::lockstep,      Method::lone_tile,
                                        Method::wave,   Method::integer_sweep, Method::real_sweep};

}  // namespace leewave::detail
