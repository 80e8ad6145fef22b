// Switches for what makes the search fast. None changes the cost of the answer, and the tests show
// that by trying each one alone.
#pragma once

#include "level/budget.hpp"

namespace leewave::detail {

struct Techniques {
  // Reductions: see reduction.cpp and puzzle.cpp.
  bool drop_doors_behind_their_keys = true;
  bool fold_branches = true;
  bool drop_keys_on_the_way = true;
  bool contract_chains = true;
  bool merge_spare_keys = true;
  // Moves and states that need not be tried: see puzzle.hpp, move_finder.cpp, state_table.cpp.
  bool agents_take_turns = true;
  bool lone_agent_first = true;
  bool drop_outdone_states = true;
  // Lower bounds.
  bool crossing_bound = true;
  bool spanning_bound = true;
  bool penalties = true;
  bool pattern_bound = true;
  // Beam search and local search: see search.cpp.
  bool improve_plans = true;

  /// From this many nodes on, a puzzle is first tried as one with no choice; see only_plan.cpp.
  std::int32_t nodes_for_only_plan = 64;
  /// With this many lock cells beyond two for each name, a level is first tried without a network;
  /// see key_set_search.hpp.
  std::int64_t locks_for_key_sets = 16;

  /// The work that a plain search gets before anything costly is prepared; see search.cpp.
  Work quick_work = Work{1} << 16;
  /// The work of its first turn after that. Each further turn gets twice as much.
  Work first_turn = Work{1} << 17;
};

}  // namespace leewave::detail
