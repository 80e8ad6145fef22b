// Plans pushes one yard at a time, so that a search need not try those of all yards in every order.
#pragma once

#include <functional>
#include <vector>

#include "level/zones/free_areas.hpp"

namespace leewave::detail {

/// For each yard that an agent can push in from `state`, which is settled, a run of pushes there
/// that opens a gate or the way to a new zone, and whose end `is_good`. It is only a guess at what
/// helps: it looks at no more than `most_states` in each yard.
std::vector<std::vector<ZoneMove>> find_useful_pushes(
    const Game& game, const GameState& state, std::size_t most_states,
    const std::function<bool(const GameState&)>& is_good);

}  // namespace leewave::detail
