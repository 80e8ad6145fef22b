// Some mechanisms are keys and doors by another name.
#pragma once

#include <optional>

#include "level/rules/rules.hpp"

namespace leewave::detail {

/// A level with nothing but keys and doors that has the same routes, if there is one: terrain that
/// needs a key is a lock, and a switch that only ever opens gates is a key.
std::optional<Level> as_keys_and_doors(const Rules& rules);

}  // namespace leewave::detail
