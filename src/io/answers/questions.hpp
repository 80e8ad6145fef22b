// What `check` asks when only a legend can settle a level.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "io/answers/variants.hpp"

namespace leewave::io {

/// Throws NeedsLegend for an editor's map that has a start, but no exit and no goal of its own.
void require_goal(const Map& map);

/// Throws NeedsLegend about objects such as stairs, of which nothing says where they lead.
[[noreturn]] void ask_where_it_leads(const Map& map, const Unexplained& thing);

/// Throws NeedsLegend. `opening` goes before the doubts: "whether it passes depends on". `slips`
/// are the consumable names that match nothing.
[[noreturn]] void ask_about(const Map& map, std::string_view opening, std::span<const Doubt> doubts,
                            std::span<const std::string> slips);

}  // namespace leewave::io
