#include "level/zones/useful_pushes.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <queue>
#include <set>
#include <unordered_set>

#include "base/directions.hpp"

namespace leewave::detail {

namespace {

/// A best-first search, which heads for the plates.
class PushSearch {
 public:
  PushSearch(const Game& game, GameState state)
      : game_{game}, graph_{game.graph()}, no_keys_{graph_}, areas_{game}, root_{std::move(state)} {
    areas_.settle(root_, no_keys_);
    offered_ = no_keys_;
    for (const std::int32_t agent : areas_.leaders()) offered_ |= areas_.range(agent).set();
    for (const auto& [move, is_idle] : areas_.choices()) {
      offered_.insert(move.zone);
      if (const std::int32_t yard = graph_.yard_pushed_in(move.terms); yard != kNone)
        yards_.insert(yard);
    }
  }

  const std::set<std::int32_t>& yards() const { return yards_; }

  std::vector<ZoneMove> run(std::int32_t yard, std::size_t most_states,
                            const std::function<bool(const GameState&)>& is_good) {
    if (!find_wishes(yard)) return {};
    Budget::Lease lease{game_.budget()};
    std::deque<Node> nodes{{root_}};
    std::unordered_set<StateCode> seen;
    using Waiting = std::pair<std::int32_t, std::size_t>;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue;
    for (queue.emplace(0, 0); !queue.empty() && seen.size() < most_states;) {
      const std::size_t at = queue.top().second;
      queue.pop();
      Node& node = nodes[at];
      areas_.settle(node.state, no_keys_);
      if (!seen.insert(areas_.code(node.state)).second) continue;
      if (has_gained(node.state) && is_good(node.state)) return moves_to(nodes, at);
      for (const auto& [move, is_idle] : areas_.choices()) {
        if (graph_.yard_pushed_in(move.terms) != yard) continue;
        lease.grow(2 * node.state.memory());
        Node& next = nodes.emplace_back(Node{node.state, at, move, node.pushes + 1});
        game_.enter(next.state, move);
        queue.emplace(next.pushes + (3 * pushes_to_plates(next.state)), nodes.size() - 1);
      }
    }
    return {};
  }

 private:
  struct Node {
    GameState state;
    std::size_t parent = 0;
    ZoneMove move;
    std::int32_t pushes = 0;
  };

  /// A flag of plates with a gate that is shut.
  struct Wish {
    const Flag* flag = nullptr;
    std::int32_t variable = 0;
    Test opens;
  };

  static std::vector<ZoneMove> moves_to(const std::deque<Node>& nodes, std::size_t last) {
    std::vector<ZoneMove> moves;
    for (; last != 0; last = nodes[last].parent) moves.push_back(nodes[last].move);
    return {moves.rbegin(), moves.rend()};
  }

  /// False if nothing is to be gained in the yard.
  bool find_wishes(std::int32_t yard) {
    const Rules& rules = graph_.rules();
    const auto variables = graph_.terms().variables();
    wishes_.clear();
    for (std::int32_t index = 0; index < std::ssize(graph_.level().flags()); ++index) {
      const Flag& flag = graph_.level().flags()[index];
      const std::int32_t variable = graph_.terms().variable_of(rules.flag[index]);
      if (variable == kNone || variables[variable].yard != yard) continue;
      const auto is_shut = [&](Cell gate) {
        return !rules.gate_test(gate).admits(root_.values[variable]);
      };
      const auto gate = std::ranges::find_if(flag.gates, is_shut);
      if (gate != flag.gates.end()) wishes_.push_back({&flag, variable, rules.gate_test(*gate)});
    }
    blocks_.clear();
    for (std::int32_t index = 0; index < std::ssize(variables); ++index) {
      if (variables[index].yard == yard && variables[index].counter.index >= rules.block.index)
        blocks_.push_back(index);
    }
    return !wishes_.empty() || leads_somewhere_new(yard);
  }

  bool leads_somewhere_new(std::int32_t yard) const {
    const auto is_new = [&](const ZoneLink& link) {
      return graph_[link.zone].yard != yard && !offered_.contains(link.zone) &&
             game_.passes_now(root_, link) && game_.may_enter(root_, root_.held, link.zone);
    };
    return std::ranges::any_of(blocks_, [&](std::int32_t block) {
      return std::ranges::any_of(graph_.links_from(graph_.zone_at(cell_of(block))), is_new);
    });
  }

  Cell cell_of(std::int32_t block) const {
    return graph_.rules().cell_of_block(graph_.terms().variables()[block].counter);
  }

  bool has_gained(const GameState& state) const {
    const auto is_new = [&](std::int32_t zone) {
      return graph_[zone].yard == kNone && !offered_.contains(zone);
    };
    return std::ranges::any_of(
               wishes_,
               [&](const Wish& wish) { return wish.opens.admits(state.values[wish.variable]); }) ||
           std::ranges::any_of(areas_.leaders(),
                               [&](std::int32_t agent) {
                                 return std::ranges::any_of(areas_.range(agent).zones(), is_new);
                               }) ||
           std::ranges::any_of(areas_.choices(), [&](const FreeAreas::Choice& choice) {
             return is_new(choice.move.zone);
           });
  }

  /// For the wish that is nearest, as if nothing were in the way.
  std::int32_t pushes_to_plates(const GameState& state) {
    cells_.clear();
    for (const std::int32_t block : blocks_) {
      if (state.values[block] > 0) cells_.push_back(cell_of(block));
    }
    std::int32_t least = wishes_.empty() || cells_.empty() ? 0 : kMaxSide;
    for (const Wish& wish : wishes_) {
      std::int32_t sum = 0;
      for (const Cell plate :
           wish.opens.least > 0 && least > 0 ? wish.flag->plates : std::span<const Cell>{}) {
        const auto apart = [&](Cell block) { return fewest_steps(block - plate, Moves::four); };
        sum = std::min(least, sum + apart(std::ranges::min(cells_, {}, apart)));
      }
      least = std::min(least, sum);
      game_.budget().spend(wish.flag->plates.size() * cells_.size());
    }
    return least;
  }

  const Game& game_;
  const ZoneGraph& graph_;
  ZoneSet no_keys_;
  FreeAreas areas_;
  GameState root_;
  ZoneSet offered_;  // without a push, or by the first
  std::set<std::int32_t> yards_;
  std::vector<Wish> wishes_;
  std::vector<std::int32_t> blocks_;  // the variables of the yard's cells
  std::vector<Cell> cells_;
};

}  // namespace

std::vector<std::vector<ZoneMove>> find_useful_pushes(
    const Game& game, const GameState& state, std::size_t most_states,
    const std::function<bool(const GameState&)>& is_good) {
  PushSearch search{game, state};
  std::vector<std::vector<ZoneMove>> runs;
  for (const std::int32_t yard : search.yards()) {
    std::vector<ZoneMove> run = search.run(yard, most_states, is_good);
    if (!run.empty()) runs.push_back(std::move(run));
  }
  return runs;
}

}  // namespace leewave::detail
