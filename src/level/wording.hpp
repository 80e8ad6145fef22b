// Pieces of the sentences in reports.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "leewave/level.hpp"

namespace leewave::detail {

inline constexpr std::size_t kMostListed = 8;

/// "1 door", "3 doors".
std::string counted(std::int64_t count, std::string_view noun);

/// "no small key", "1 small key", "3 small keys"; for a name of one letter, "3 keys k".
std::string counted_keys(std::int64_t count, const KeyName& name);

/// "a small key", "an iron key", "a key k".
std::string a_key(const KeyName& name);

/// "a", "a and b", "a, b and c"; past `most` items, "a, b and 7 more".
std::string listed(std::span<const std::string> items, std::size_t most = kMostListed);

/// The things on `cells`, as Level::describe calls them, listed.
std::string listed_things(const Level& level, std::span<const Cell> cells);

/// "moves agent 3, but the level has 2 agents, counted from 0".
std::string moves_no_such_agent(const Level& level, std::int32_t agent);

}  // namespace leewave::detail
