#pragma once

#include "leewave/check.hpp"
#include "level/rules/rules.hpp"

namespace leewave::detail {

/// `check`, for tests that choose which properties it may rely on.
Report check_with(const Rules& rules, const CheckOptions& options);

}  // namespace leewave::detail
