// What a WinSearch does about a question that its first look does not answer.
#include <algorithm>
#include <limits>
#include <unordered_set>

#include "level/zones/win_search.hpp"

namespace leewave::detail {

Truth WinSearch::is_possible_within(const GameState& from, Work effort) {
  const Work first = game_.budget().work();
  door_bound_.reset();
  for (std::size_t states = game_.patience; game_.budget().work() - first < effort; states *= 4) {
    Truth found = search(from, Pushes::planned, states);
    if (found != Truth::maybe) return found;
    const bool has_pushes = skipped_pushes_;
    if (!door_bound_) door_bound_.emplace(game_, aim_, from);
    if (game_.graph().only_opens() && search_widely(from, 1 + (states / 16))) return Truth::yes;
    if (!from.values.empty() && is_ruled_out(from, states)) return Truth::no;
    if (has_pushes) found = search(from, Pushes::all, states);
    if (found != Truth::maybe) return found;
  }
  return Truth::maybe;
}

bool WinSearch::decide(const GameState& from) {
  return is_possible_within(from, std::numeric_limits<Work>::max()) == Truth::yes;
}

/// A beam search, which keeps the states with the most keys taken after each number of moves. It
/// finds the doors that pay best, where a depth-first search would be slow to undo its first.
bool WinSearch::search_widely(const GameState& from, std::size_t width) {
  struct Node {
    GameState state;
    ZoneMove move;
    std::size_t parent = 0;
  };
  Budget::Lease lease{game_.budget()};
  std::vector<Node> kept;
  std::vector<Node> next{{from}};
  std::unordered_set<StateCode> seen;
  while (!next.empty()) {
    std::vector<Node> row = std::exchange(next, {});
    std::ranges::stable_sort(row, {}, [](const Node& node) { return node.state.keys_left; });
    const std::size_t most = kept.size() + width;
    for (auto node = row.begin(); node != row.end() && kept.size() < most; ++node) {
      areas_.settle(node->state, every_key_);
      if (!seen.insert(areas_.code(node->state)).second) continue;
      if (finishing_move(node->state)) {
        std::vector<ZoneMove> moves{node->move};
        for (std::size_t at = node->parent; at != 0; at = kept[at].parent)
          moves.push_back(kept[at].move);
        return follow(from, std::move(moves));
      }
      if (!has_hope(node->state)) continue;
      for (const ZoneMove move : useful_moves(node->state)) {
        Node& child = next.emplace_back(Node{node->state, move, kept.size()});
        game_.enter(child.state, move);
        areas_.settle(child.state, every_key_);
      }
      lease.grow(4 * node->state.memory());
      kept.push_back(std::move(*node));
    }
  }
  return false;
}

/// Makes a way that is known to reach the aim the path. Its moves are the last first.
bool WinSearch::follow(const GameState& from, std::vector<ZoneMove> moves) {
  path_.clear();
  GameState state = from;
  for (moves.emplace_back(); !moves.empty(); moves.pop_back()) {
    if (moves.back().zone != kNone) game_.enter(state, moves.back());
    areas_.settle(state, every_key_);
    note_entered();
    answers_[areas_.code(state)].is_possible = true;
    path_.push_back({state, moves.back()});
  }
  last_move_ = finishing_move(state).value_or(ZoneMove{});
  return true;
}

/// Each of these games allows all that the real one does, and has far fewer states.
bool WinSearch::is_ruled_out(const GameState& from, std::size_t states) {
  const ZoneGraph& graph = game_.graph();
  if (!with_same_keys_) {
    Game lasting = game_;
    if (!graph.spent_keys_may_hurt()) lasting.lasting_name = Game::kEveryName;
    with_lasting_keys_ = std::make_unique<WinSearch>(std::move(lasting), aim_);
    with_same_keys_ = std::make_unique<WinSearch>(game_, aim_);
  }
  const auto fails = [&](WinSearch& simpler, const auto& keeps) {
    const GameState state = Game::leaving_out(
        from, [&](std::int32_t variable) { return !keeps(graph.terms().variables()[variable]); });
    simpler.door_bound_.emplace(simpler.game_, simpler.aim_, state);
    return simpler.search(state, Pushes::all, states) == Truth::no;
  };
  const auto is_no_block = [](const Variable& variable) { return variable.yard == kNone; };
  if (fails(*with_lasting_keys_, is_no_block) ||
      fails(*with_same_keys_, [](const Variable&) { return false; }))
    return true;
  const std::int32_t yards = graph.cells().yards().count();
  for (std::int32_t yard = 0; yard < yards; ++yard) {
    if (fails(*with_lasting_keys_, [&](const Variable& variable) { return variable.yard == yard; }))
      return true;
  }
  return yards > 0 && fails(*with_same_keys_, is_no_block);
}

}  // namespace leewave::detail
