// The moves that a state of a puzzle allows.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "level/budget.hpp"
#include "route/network/flood.hpp"
#include "route/reduce/puzzle.hpp"

namespace leewave::detail {

/// A move ends at the first node that changes the state: a checkpoint that has not been visited, or
/// a consumable door that is still closed. Every route splits into such moves and its finish, and
/// since nothing changes on the way, each may as well take the shortest walk.
class MoveFinder {
 public:
  struct Option {
    Move move;
    double cost;
  };

  MoveFinder(const Puzzle& puzzle, const Techniques& techniques, Budget& budget);

  /// Lists the moves that need trying from `state`. If the budget runs out, some may be missing.
  void look(State state);
  /// Lists only the cheapest move, in one flood however many agents there are. If the route can
  /// end, it may list none.
  void look_for_nearest(State state);
  const std::vector<Option>& options() const { return options_; }
  /// What it costs to end the route from that state; infinity if that is not possible yet.
  double finish() const { return finish_; }

  /// The only plan there is, in time for its moves alone; nothing if there may be a choice.
  std::optional<Plan> only_plan();

  /// The edges of the original network that carry out a plan, and the agents that finish it.
  std::vector<Leg> carry_out(const Plan& plan, std::vector<std::int32_t>& finishers);

 private:
  struct Ending {
    double cost = kInfinity;
    std::int32_t node = kNone;
  };
  struct TeamDoor {
    std::int32_t team;
    std::int32_t door;
  };

  /// What setting a bit of a state adds to the keys in hand; a list.
  struct Gain {
    std::int32_t name = 0;
    std::int32_t keys = 0;
    std::int32_t next = kNone;
  };
  class Reach;

  void list_gains();
  void load(State state);
  bool is_open(std::int32_t door) const;
  Gate gate_of(std::int32_t node) const;
  template <class GateOf>
  void run_flood(GateOf gate_of_node, FloodExtent extent);
  void flood_from(std::int32_t agent, FloodExtent extent = FloodExtent::whole);
  void flood_from_all(FloodExtent extent);
  void flood_for(Move move);
  std::int32_t agent_that_reached(std::int32_t node) const;
  Ending best_ending() const;
  bool may_finish() const;
  std::vector<std::int32_t> choose_finishers();
  std::int32_t lone_agent();
  void trace(Move move, std::vector<Leg>& legs);

  const Puzzle& puzzle_;
  const Network& network_;
  Budget& budget_;
  Flood flood_;
  State state_;
  std::vector<Word> loaded_;            // the bits that `held_` stands for
  std::vector<std::int32_t> held_;      // of each name
  std::vector<Gain> gains_;             // the first of each bit, then the others
  std::vector<std::uint8_t> is_alone_;  // of each agent; empty if none may be taken first
  std::vector<std::uint8_t> is_free_;   // scratch for lone_agent
  std::vector<TeamDoor> team_doors_;
  std::vector<std::int32_t> trail_;
  std::vector<Option> options_;
  double finish_ = kInfinity;
};

}  // namespace leewave::detail
