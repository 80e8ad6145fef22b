#include "route/search/move_finder.hpp"

#include <algorithm>

namespace leewave::detail {
namespace {

/// An option and the search's candidate for it, in arrays that are doubling.
constexpr std::size_t kBytesForEachOption = 128;

}  // namespace

MoveFinder::MoveFinder(const Puzzle& puzzle, const Techniques& techniques, Budget& budget)
    : puzzle_{puzzle},
      network_{puzzle.network()},
      budget_{budget},
      flood_{network_},
      loaded_(words_for(puzzle.bit_count())),
      held_(network_.names) {
  options_.reserve(puzzle.required().size());
  list_gains();
  if (!puzzle_.suits(techniques.lone_agent_first) || puzzle.agents() == 1) return;

  is_alone_.resize(puzzle.agents());
  for (std::int32_t agent = 0; agent < puzzle.agents(); ++agent) {
    is_alone_[agent] = static_cast<std::uint8_t>(puzzle.is_alone(agent));
  }
  const auto note = [&](std::int32_t node, std::int32_t door) {
    if (door != kNone) team_doors_.push_back({puzzle.team(node), door});
  };
  for (std::int32_t node = 0; node < network_.size(); ++node) note(node, network_.nodes[node].door);
  for (const Edge& edge : network_.edges) {
    for (const std::int32_t door : edge.guards) note(edge.from, door);
  }
}

void MoveFinder::list_gains() {
  gains_.reserve(puzzle_.bit_count() + network_.keys.size());
  gains_.resize(puzzle_.bit_count());
  const auto add = [&](std::int32_t bit, std::int32_t name, std::int32_t keys) {
    std::int32_t next = kNone;
    if (gains_[bit].keys != 0) {
      next = static_cast<std::int32_t>(gains_.size());
      gains_.push_back(gains_[bit]);
    }
    gains_[bit] = {name, keys, next};
  };
  for (const Network::Key& key : network_.keys) add(puzzle_.bits(key.node).checkpoint, key.name, 1);
  for (std::int32_t door = 0; door < std::ssize(network_.doors); ++door) {
    const Lock& lock = network_.doors[door];
    if (lock.spends) add(puzzle_.door_bit(door), lock.name, -lock.count);
  }
}

inline bool MoveFinder::is_open(std::int32_t door) const {
  if (door == kNone) return true;
  const Lock& lock = network_.doors[door];
  const bool is_paid = lock.spends && has_bit(state_, puzzle_.door_bit(door));
  return lock.is_open<int>(is_paid ? 1 : 0, held_[lock.name]);
}

/// One state is much like the last, so only the bits that differ change the keys in hand.
void MoveFinder::load(State state) {
  state_ = state;
  for (std::size_t word = 0; word < loaded_.size(); ++word) {
    for (Word changed = state[word] ^ loaded_[word]; changed != 0; changed &= changed - 1) {
      const auto bit = static_cast<std::int32_t>(64 * word) + std::countr_zero(changed);
      const std::int32_t sign = has_bit(state, bit) ? 1 : -1;
      for (std::int32_t at = bit; at != kNone; at = gains_[at].next) {
        held_[gains_[at].name] += sign * gains_[at].keys;
      }
    }
    loaded_[word] = state[word];
  }
  budget_.spent(loaded_.size() + 4);
}

Gate MoveFinder::gate_of(std::int32_t node) const {
  const std::int32_t door = network_.nodes[node].door;
  if (!is_open(door)) {
    const Lock& lock = network_.doors[door];
    return lock.fits(held_[lock.name]) ? Gate::halt : Gate::closed;
  }
  const std::int32_t checkpoint = puzzle_.bits(node).checkpoint;
  return checkpoint != kNone && !has_bit(state_, checkpoint) ? Gate::halt : Gate::pass;
}

template <class GateOf>
void MoveFinder::run_flood(GateOf gate_of_node, FloodExtent extent) {
  budget_.spent(flood_.run(
      gate_of_node,
      [&](const Edge& edge) {
        return are_open(edge.guards, [&](std::int32_t door) { return is_open(door); });
      },
      extent));
}

void MoveFinder::flood_from(std::int32_t agent, FloodExtent extent) {
  flood_.clear();
  flood_.seed(puzzle_.position(state_, agent));
  run_flood([&](std::int32_t node) { return gate_of(node); }, extent);
}

void MoveFinder::flood_from_all(FloodExtent extent) {
  flood_.clear();
  for (std::int32_t agent = 0; agent < puzzle_.agents(); ++agent) {
    flood_.seed(puzzle_.position(state_, agent));
  }
  run_flood([&](std::int32_t node) { return gate_of(node); }, extent);
}

/// The walk may pass over other checkpoints, as a plan need not list them in the order of their
/// visits.
void MoveFinder::flood_for(Move move) {
  flood_.clear();
  flood_.seed(puzzle_.position(state_, move.agent));
  const auto gate_on_the_way = [&](std::int32_t node) {
    if (node == move.node) return Gate::halt;
    return is_open(network_.nodes[node].door) ? Gate::pass : Gate::closed;
  };
  run_flood(gate_on_the_way, FloodExtent::nearest_halt);
}

/// Whose walk the last flood found to `node`.
std::int32_t MoveFinder::agent_that_reached(std::int32_t node) const {
  while (flood_.edge_into(node) != kNone) node = network_.edges[flood_.edge_into(node)].from;
  std::int32_t agent = 0;
  while (puzzle_.position(state_, agent) != node) ++agent;
  return agent;
}

MoveFinder::Ending MoveFinder::best_ending() const {
  Ending best;
  for (const std::int32_t node : flood_.touched()) {
    const double cost = flood_.distance(node) + network_.nodes[node].finish;
    if (flood_.gate(node) == Gate::pass && cost < best.cost) best = {cost, node};
  }
  return best;
}

// An agent that has a region to itself, with checkpoints left and every door in it open, needs
// nothing from the others. Its next move can come first in any route, and only helps them by doing
// so.
std::int32_t MoveFinder::lone_agent() {
  if (is_alone_.empty()) return kNone;
  is_free_ = is_alone_;
  for (const auto [team, door] : team_doors_) {
    if (!is_open(door)) is_free_[team] = 0;
  }
  std::int32_t agent = kNone;
  for_each_missing(state_, puzzle_.required().size(), [&](std::int32_t checkpoint) {
    const std::int32_t team = puzzle_.team(puzzle_.required()[checkpoint]);
    if (agent == kNone && is_free_[team] != 0) agent = team;
  });
  return agent;
}

bool MoveFinder::may_finish() const { return has_all_below(state_, puzzle_.required().size()); }

void MoveFinder::look(State state) {
  load(state);
  options_.clear();
  const bool may_end = may_finish();
  finish_ = may_end && puzzle_.all_agents_finish() ? 0 : kInfinity;

  const std::int32_t only = lone_agent();
  for (std::int32_t agent = 0; agent < puzzle_.agents(); ++agent) {
    if (only != kNone && agent != only) continue;
    if (!may_end && puzzle_.has_had_turn(state, agent)) continue;
    // With thousands of agents, a single state can use up the budget.
    if (!budget_.fits(options_.size() * kBytesForEachOption) || budget_.stop() != Stop::none) {
      finish_ = kInfinity;
      return;
    }
    flood_from(agent);
    for (const std::int32_t node : flood_.touched()) {
      if (flood_.gate(node) == Gate::halt)
        options_.push_back({{agent, node}, flood_.distance(node)});
    }
    if (!may_end) continue;
    const double ending = best_ending().cost;
    finish_ = puzzle_.all_agents_finish() ? finish_ + ending : std::min(finish_, ending);
  }
}

void MoveFinder::look_for_nearest(State state) {
  load(state);
  options_.clear();
  finish_ = kInfinity;
  if (may_finish()) {
    const std::vector<std::int32_t> finishers = choose_finishers();
    if (!finishers.empty() || puzzle_.all_agents_finish()) finish_ = 0;
    for (const std::int32_t agent : finishers) {
      flood_from(agent);
      finish_ += best_ending().cost;
    }
    if (finish_ < kInfinity) return;
  }

  flood_from_all(FloodExtent::nearest_halt);
  std::int32_t nearest = kNone;
  for (const std::int32_t node : flood_.touched()) {
    if (flood_.gate(node) != Gate::halt) continue;
    if (nearest == kNone || flood_.distance(node) < flood_.distance(nearest)) nearest = node;
  }
  if (nearest == kNone) return;
  options_.push_back({{agent_that_reached(nearest), nearest}, flood_.distance(nearest)});
}

/// The agents that walk on to end the route; none if one has to and none can. When all finish,
/// those that share a team stay where they are, as no branch with a checkpoint is folded there.
std::vector<std::int32_t> MoveFinder::choose_finishers() {
  std::vector<std::int32_t> finishers;
  if (puzzle_.all_agents_finish()) {
    for (std::int32_t agent = 0; agent < puzzle_.agents(); ++agent) {
      if (puzzle_.is_alone(agent)) finishers.push_back(agent);
    }
    return finishers;
  }
  flood_from_all(FloodExtent::whole);
  if (const Ending best = best_ending(); best.node != kNone) {
    finishers.push_back(agent_that_reached(best.node));
  }
  return finishers;
}

/// Appends the walk that the last flood found for a move.
void MoveFinder::trace(Move move, std::vector<Leg>& legs) {
  for (std::int32_t edge = flood_.edge_into(move.node); edge != kNone;
       edge = flood_.edge_into(network_.edges[edge].from)) {
    trail_.push_back(edge);
  }
  for (; !trail_.empty(); trail_.pop_back()) puzzle_.append_legs(move.agent, trail_.back(), legs);
}

std::vector<Leg> MoveFinder::carry_out(const Plan& plan, std::vector<std::int32_t>& finishers) {
  std::vector<Leg> legs;
  legs.reserve(8 * plan.moves.size());
  trail_.reserve(32);
  std::vector<Word> state = puzzle_.initial_state();
  for (const Move move : plan.moves) {
    load(state);
    flood_for(move);
    trace(move, legs);
    puzzle_.apply(move, state);
  }

  load(state);
  finishers = choose_finishers();
  for (const std::int32_t agent : finishers) {
    flood_from(agent);
    trace({agent, best_ending().node}, legs);
  }
  return legs;
}

}  // namespace leewave::detail
