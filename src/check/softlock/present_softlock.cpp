#include <algorithm>
#include <numeric>

#include "check/halving.hpp"
#include "check/report/losing_step.hpp"
#include "check/softlock/softlock.hpp"

namespace leewave::detail {
namespace {

constexpr Work kLeastTrimming = Work{1} << 24;

/// Each try at trimming a plan plays all of it again, which for thousands of turns would take far
/// longer than it took to find. So each kind of trimming ends after a share of work.
Work end_of_trimming(const Game& game) { return (2 * game.budget().work()) + kLeastTrimming; }

ZonePlan without_needless_moves(const Game& game, WinSearch& win, ZonePlan plan) {
  const Work until = end_of_trimming(game);
  const auto try_to_drop = [&](std::int32_t first, std::int32_t last) {
    if (game.budget().work() > until) return false;
    ZonePlan shorter = plan;
    shorter.erase(shorter.begin() + first, shorter.begin() + last + 1);
    const std::optional<GameState> end = follow_plan(game, shorter);
    if (!end || win.is_possible_within(*end, kLeastTrimming / 8) != Truth::no) return false;
    plan = std::move(shorter);
    return true;
  };
  // From the last turn to the first, so that dropping some leaves the others their numbers.
  std::vector<std::int32_t> turns(plan.size() - 1);
  std::iota(turns.rbegin(), turns.rend(), 1);
  offer_by_halves(turns, [&](std::span<const std::int32_t> dropped) {
    return try_to_drop(dropped.back(), dropped.front());
  });
  // To work a switch takes a move onto it and one off it, and to undo that takes two more.
  for (const std::int32_t moves : {2, 4, 1}) {
    for (auto last = static_cast<std::int32_t>(plan.size()) - 1;
         !game.graph().only_opens() && last >= moves; --last) {
      if (try_to_drop(last - moves + 1, last)) last -= moves - 1;
    }
  }
  return plan;
}

Play play_of(const Game& game, std::span<const Step> steps) {
  Play play{game.graph().rules()};
  game.budget().spend(4 * steps.size());
  play.follow(steps);
  return play;
}

/// Once lost, a game stays lost, so a binary search finds the step.
void cut_after_losing_step(const Game& game, WinSearch& win, std::vector<Step>& steps) {
  const auto losing = std::ranges::partition_point(steps, [&](const Step& step) {
    return win.is_possible(game.state_of(play_of(game, {steps.data(), &step + 1})));
  });
  steps.erase(losing + 1, steps.end());
}

}  // namespace

ZonePlan without_needless_keys(const Game& game, ZonePlan plan) {
  const Work until = end_of_trimming(game);
  offer_by_halves(game.graph().zones_of(ZoneKind::key), [&](std::span<const std::int32_t> dropped) {
    if (game.budget().work() > until) return false;
    ZonePlan poorer = plan;
    for (Turn& turn : poorer) {
      for (const std::int32_t key : dropped) turn.keys.erase(key);
    }
    if (!follow_plan(game, poorer)) return false;
    plan = std::move(poorer);
    return true;
  });
  return plan;
}

Softlock present_softlock(const Game& game, WinSearch& win, ZonePlan plan) {
  // A player who never holds every key can walk over exits, and the plan may count on that.
  const auto is_taken = [&](std::int32_t key) { return plan.back().keys.contains(key); };
  const bool takes_all = std::ranges::all_of(game.graph().zones_of(ZoneKind::key), is_taken);
  const Game played = takes_all ? game.minding_exits() : game;
  plan = without_needless_keys(played, without_needless_moves(played, win, std::move(plan)));

  Softlock softlock{walk_plan(played, plan)};
  cut_after_losing_step(game, win, softlock.steps);
  softlock.reason = explain_losing_step(game, softlock.steps);
  return softlock;
}

}  // namespace leewave::detail
