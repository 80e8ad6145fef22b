// Pieces of the sentences in reports.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/text.hpp"
#include "leewave/level.hpp"

namespace leewave::detail {

/// "no small key", "1 small key", "3 small keys"; for a name of one letter, "3 keys k".
std::string counted_keys(std::int64_t count, const KeyName& name);

/// "a small key", "an iron key", "a key k".
std::string a_key(const KeyName& name);

/// The things on `cells`, as Level::describe calls them, listed.
std::string listed_things(const Level& level, std::span<const Cell> cells);

/// "moves agent 3, but the level has 2 agents, counted from 0".
std::string moves_no_such_agent(const Level& level, std::int32_t agent);

}  // namespace leewave::detail
