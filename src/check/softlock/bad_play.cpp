#include "check/softlock/bad_play.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "check/softlock/softlock.hpp"

namespace leewave::detail {

namespace {

/// A depth-first search in a random order, as far as the first strong component that it completes.
/// No move leads out of that one.
class RandomDescent {
 public:
  RandomDescent(const Game& game, WinSearch& win, const ZoneSet& keys, std::minstd_rand& random)
      : game_{game}, win_{win}, random_{random}, keys_{keys}, areas_{game}, lease_{game.budget()} {}

  /// Goes on with a plan that leads to `state`. True if it then loses.
  bool run(GameState state, ZonePlan& plan) {
    if (!win_.is_in_sight(state)) return true;
    if (!visit(std::move(state), plan.back().move)) return false;
    plan.pop_back();
    for (std::int32_t left = 8 * game_.graph().size(); left > 0 && step_on();) --left;
    for (const Fork& fork : path_) plan.push_back({fork.move, fork.state.used});
    constexpr Work kEffort = Work{1} << 22;
    return win_.is_possible_within(path_.back().state, kEffort) == Truth::no;
  }

 private:
  struct Fork {
    GameState state;
    ZoneMove move;
    /// The next to try is the last.
    std::vector<ZoneMove> moves;
    std::size_t number = 0;
    /// Of the earliest state that it is known to lead back to.
    std::size_t earliest = 0;
  };

  /// To keep a plan short and in one place, a push is as a rule followed by the same again, or else
  /// by another in its yard. Keys that are not sure to be taken come last.
  std::vector<ZoneMove> shuffled_moves(ZoneMove last) {
    const ZoneGraph& graph = game_.graph();
    const std::int32_t yard = graph.yard_pushed_in(last.terms);
    const bool goes_straight = random_() % 8 != 0;
    std::vector<ZoneMove> moves;
    for (const FreeAreas::Choice& choice : areas_.choices()) {
      moves.push_back(choice.move);
      std::swap(moves.back(), moves[random_() % moves.size()]);
    }
    std::ranges::stable_sort(moves, {}, [&](ZoneMove move) {
      const bool is_near = yard != kNone && graph.yard_pushed_in(move.terms) == yard;
      return std::tuple{graph[move.zone].kind != ZoneKind::key, is_near,
                        is_near && goes_straight &&
                            graph.terms()[move.terms].from == graph.terms()[last.terms].to};
    });
    return moves;
  }

  /// True if the state is new.
  bool visit(GameState state, ZoneMove move) {
    areas_.settle(state, keys_);
    if (game_.is_over(state)) return false;
    const auto [entry, is_new] = numbers_.try_emplace(areas_.code(state), numbers_.size());
    if (!is_new) {
      path_.back().earliest = std::min(path_.back().earliest, entry->second);
      return false;
    }
    lease_.grow(entry_memory(entry->first) + (2 * state.memory()));
    path_.push_back({std::move(state), move, shuffled_moves(move), entry->second, entry->second});
    return true;
  }

  /// False at the end.
  bool step_on() {
    Fork& fork = path_.back();
    if (fork.moves.empty()) {
      const std::size_t earliest = fork.earliest;
      if (earliest == fork.number) return false;
      path_.pop_back();
      path_.back().earliest = std::min(path_.back().earliest, earliest);
      return true;
    }
    const ZoneMove move = fork.moves.back();
    fork.moves.pop_back();
    GameState next = fork.state;
    game_.enter(next, move);
    return !visit(std::move(next), move) || win_.is_in_sight(path_.back().state);
  }

  const Game& game_;
  WinSearch& win_;
  std::minstd_rand& random_;
  const ZoneSet& keys_;  // those that it picks up as they come into range
  FreeAreas areas_;
  Budget::Lease lease_;
  std::unordered_map<StateCode, std::size_t> numbers_;
  std::vector<Fork> path_;
};

}  // namespace

std::optional<ZonePlan> play_badly(const Game& game, WinSearch& win, const DeadEnd& end,
                                   std::minstd_rand& random) {
  Game played = game.minding_exits();
  played.barred = end.barred;
  std::optional<ZonePlan> plan = WinSearch{played, {.zones = {end.zone}}}.guess_plan(game.start());
  if (!plan || !follow_plan(played, *plan)) return std::nullopt;
  plan = without_needless_keys(played, std::move(*plan));
  GameState state = follow_plan(played, *plan).value_or(GameState{});
  plan->back().keys = state.used;
  return RandomDescent{played, win, end.keys, random}.run(std::move(state), *plan) ? plan
                                                                                   : std::nullopt;
}

}  // namespace leewave::detail
