// The three ways to find a level graph's edges; see Survey. Each takes a graph that has its item
// nodes, and may add more. It returns early if the budget runs out.
#pragma once

#include "route/level_graph.hpp"

namespace leewave::detail {

void survey_corridors(LevelGraph& graph, Budget& budget);

bool can_survey_rooms(const LevelGraph& graph);
void survey_rooms(LevelGraph& graph, Budget& budget);

bool can_survey_waves(const LevelGraph& graph);
void survey_waves(LevelGraph& graph);

}  // namespace leewave::detail
