// What a step does to a level, as a player sees it.
#pragma once

#include <vector>

#include "leewave/change.hpp"
#include "level/rules/play.hpp"

namespace leewave::detail {

/// Of the step that was taken last, which is to have the index `step`.
std::vector<Change> changes_of_last_step(const Play& play, std::size_t step);

}  // namespace leewave::detail
