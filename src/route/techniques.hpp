// What makes `solve` fast, and what each technique relies on. None changes the cost of the answer,
// and the tests show that by trying each one alone.
//
// These are the needs of a whole level. Beside its code, each says to which parts of one it
// applies.
#pragma once

#include "leewave/solve.hpp"
#include "level/budget.hpp"
#include "level/rules/rules.hpp"

namespace leewave::detail {

struct Technique {
  Properties relies_on = 0;
  bool is_on = true;

  bool serves(Properties known) const { return is_on && includes(known, relies_on); }
};

/// How a network's edges are found. All three give the same cheapest route costs.
enum class Survey : std::uint8_t {
  /// Junctions are nodes too, and each edge is a corridor. It suits any level, and mazes best.
  corridors,
  /// A distance field from each node: for levels with open ground.
  rooms,
  /// The waves of all nodes at once, one to a SIMD lane: for small levels with kUnitSteps.
  waves,
};

struct Techniques {
  /// Without a network, `search_states` finds the route.
  Technique network{kOnlyKeysAndDoors | kKeysNeverHurt};
  Technique key_sets{kOnlyKeysAndDoors | kKeysNeverHurt | kKeysLast | kOneAgent};
  // Reductions: see reduction.cpp and puzzle.cpp.
  Technique drop_doors_behind_their_keys{kOnlyKeysAndDoors};
  Technique fold_branches{kKeysNeverHurt};
  Technique drop_keys_on_the_way{kKeysNeverHurt};
  Technique contract_chains{kOnlyKeysAndDoors};
  Technique merge_spare_keys{kKeysNeverHurt};
  // Moves and states that need not be tried: see puzzle.hpp, move_finder.cpp, state_table.cpp.
  Technique agents_take_turns{kOnlyKeysAndDoors};
  Technique lone_agent_first{kOnlyKeysAndDoors | kKeysNeverHurt};
  Technique drop_outdone_states{kKeysNeverHurt};
  // Lower bounds.
  Technique crossing_bound{kTwoWay};
  Technique spanning_bound{};
  Technique penalties{};
  Technique pattern_bound{kKeysNeverHurt | kOneAgent};
  // Beam search and local search: see search.cpp.
  Technique improve_plans{kOnlyKeysAndDoors};

  /// A wish, which holds where it can serve the level.
  std::optional<Survey> survey;
  /// From this many nodes on, a puzzle is first tried as one with no choice; see only_plan.cpp.
  std::int32_t nodes_for_only_plan = 64;
  /// With this many lock cells beyond two for each name, key sets are tried before a network.
  std::int64_t locks_for_key_sets = 16;
  /// The work that a plain search gets before anything costly is prepared; see search.cpp.
  Work quick_work = Work{1} << 16;
  /// The work of its first turn after that. Each further turn gets twice as much.
  Work first_turn = Work{1} << 17;
};

/// `solve`, with these switches.
Route solve_with(const Level& level, const SolveOptions& options, const Techniques& techniques);

}  // namespace leewave::detail
