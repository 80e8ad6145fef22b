// The network of a level, and the way back from its edges to steps.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "route/network/network.hpp"
#include "route/techniques.hpp"

namespace leewave::detail {

/// Remembers which cells the edges of one survey run through.
class Walks {
 public:
  Walks() = default;
  Walks(const Walks&) = delete;
  Walks& operator=(const Walks&) = delete;
  Walks(Walks&&) = delete;
  Walks& operator=(Walks&&) = delete;
  virtual ~Walks() = default;

  /// Appends a step for each cell that `edge` enters. Its `walk` is not kNone.
  virtual void append(const Edge& edge, std::int32_t agent, std::vector<Step>& steps) = 0;
};

/// Starts, exits, keys and the cells of doors are nodes. Under the goal `exit`, keys that no door
/// asks for are not. An edge whose `walk` is kNone is a single step.
struct LevelNetwork {
  const Rules* rules = nullptr;
  Network network;
  /// Of each node.
  std::vector<Cell> cells;
  /// True if no edge passes over a key or an exit.
  bool stops_at_items = false;
  std::unique_ptr<Walks> walks;

  /// Adds a node with no edges yet, and returns its index.
  std::int32_t add_node(Cell cell);
  /// Appends a step for each cell that `edge` enters.
  void append_steps(const Edge& edge, std::int32_t agent, std::vector<Step>& steps) const;
};

/// Visits each key that the goal or a door asks for.
template <class Visit>
void for_each_useful_key(const Level& level, Goal goal, Visit visit) {
  std::vector<bool> asked_for;
  if (goal == Goal::exit) {
    asked_for.resize(level.key_names().size());
    for (const Door& door : level.doors()) asked_for[door.name] = true;
  }
  for (const Key& key : level.keys()) {
    if (asked_for.empty() || asked_for[key.name]) visit(key);
  }
}

/// True if the level has so few loops that its corridors make a small network.
bool is_maze(const Rules& rules);

/// Throws BudgetSpent.
LevelNetwork make_level_network(const Rules& rules, Budget& budget, std::optional<Survey> wish);

// Each survey takes a network that has its item nodes, and may add more.

void survey_corridors(LevelNetwork& graph, const LevelGraph& cells, Budget& budget);
void survey_rooms(LevelNetwork& graph, const LevelGraph& cells, Budget& budget);
bool can_survey_waves(const LevelNetwork& graph);
void survey_waves(LevelNetwork& graph);

}  // namespace leewave::detail
