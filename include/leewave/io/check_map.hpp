// Checking a level from a file, without passing it on a guess.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "leewave/check.hpp"
#include "leewave/io/load.hpp"

namespace leewave::io {

/// Throws SeveralLevels if the map has `games`, of which each must be checked by itself.
void require_one_game(const Map& map);

/// Says whether any level of the same run has a key or a lock of that name.
using NameInRun = std::function<bool(const std::string&)>;

/// The report on `map.level`, if passing or failing does not depend on `map.guesses`. What nothing
/// explains is tried as floor and as wall, and a key in doubt as kept and as used up, all within
/// one time limit. Throws NeedsLegend, naming what decides it, if they differ, and for an editor's
/// map with no exit and no stated goal, or that has stairs or a pit that lead nowhere, if the
/// player can reach them or cannot win.
///
/// A consumable name that matches nothing in the run may be a slip for any other name, and so puts
/// those in doubt. Without `in_run`, the run is this one level.
Report check_map(const Map& map, const CheckOptions& options = {}, const NameInRun& in_run = {});

/// The same for a run of maps, on every core. An Error names the index of the first map with one.
std::vector<Report> check_maps(std::span<const Map* const> maps, const CheckOptions& options = {},
                               const BatchOptions& batch = {});

}  // namespace leewave::io
