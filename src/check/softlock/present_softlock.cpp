#include <algorithm>
#include <numeric>

#include "check/halving.hpp"
#include "check/report/explain.hpp"
#include "check/softlock/softlock.hpp"
#include "level/model/wording.hpp"

namespace leewave::detail {
namespace {

/// Each try at trimming a plan plays all of it again, which for thousands of turns would take far
/// longer than it took to find. So each kind of trimming ends after a share of work.
Work end_of_trimming(const Game& game) {
  constexpr Work kLeastShare = Work{1} << 24;
  return (2 * game.budget().work()) + kLeastShare;
}

ZonePlan without_needless_moves(const Game& game, WinSearch& win, ZonePlan plan) {
  // From the last turn to the first, so that dropping some leaves the others their numbers.
  std::vector<std::int32_t> turns(plan.size() - 1);
  std::iota(turns.rbegin(), turns.rend(), 1);
  const Work until = end_of_trimming(game);
  offer_by_halves(turns, [&](std::span<const std::int32_t> dropped) {
    if (game.budget().work() > until) return false;
    ZonePlan shorter = plan;
    shorter.erase(shorter.begin() + dropped.back(), shorter.begin() + dropped.front() + 1);
    const std::optional<GameState> end = follow_plan(game, shorter);
    if (!end || win.is_possible(*end)) return false;
    plan = std::move(shorter);
    return true;
  });
  return plan;
}

/// With fewer keys, the end is no less lost.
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

GameState state_after(const Game& game, std::span<const Step> steps) {
  GameState state = game.start();
  game.budget().spend(steps.size());
  for (const auto& [agent, cell] : steps) game.enter(state, {agent, game.graph().zone_at(cell)});
  return state;
}

/// Once lost, a game stays lost, so a binary search finds the step.
void cut_after_losing_step(const Game& game, WinSearch& win, std::vector<Step>& steps) {
  const auto losing = std::ranges::partition_point(steps, [&](const Step& step) {
    return win.is_possible(state_after(game, {steps.data(), &step + 1}));
  });
  steps.erase(losing + 1, steps.end());
}

/// What the step from `from` to `to` does that cannot be undone. One that both passes an arrow and
/// pays for a door is blamed on the arrow, unless the keys would have saved the game.
std::string describe_deed(const Game& game, Cell from, Cell to, const GameState& before,
                          GameState after) {
  const Level& level = game.graph().level();
  const std::optional<Cell> arrow = game.graph().rules().obstacle(to, from);
  const Zone& zone = game.graph()[game.graph().zone_at(to)];
  if (arrow == to) return "enters the " + level.describe(to);
  if (zone.lock.spends && !before.used.contains(zone.owner)) {
    after.held[zone.name] += zone.lock.price();
    if (!arrow || can_win(game, after)) {
      return "spends " + counted_keys(zone.lock.price(), level.key_names()[zone.name]) + " on " +
             level.describe(to);
    }
  }
  return "leaves the " + level.describe(from);
}

std::string explain_last_step(const Game& game, std::span<const Step> steps) {
  const auto [agent, to] = steps.back();
  const auto earlier = steps.first(steps.size() - 1);
  const auto previous = std::ranges::find(earlier.rbegin(), earlier.rend(), agent, &Step::agent);
  const Cell from =
      previous == earlier.rend() ? game.graph().level().starts()[agent] : previous->cell;
  const GameState before = state_after(game, earlier);
  GameState after = before;
  game.enter(after, {agent, game.graph().zone_at(to)});
  return name_losing_step(game.graph().level(), steps, describe_deed(game, from, to, before, after),
                          explain_loss(game, before, after));
}

}  // namespace

Softlock present_softlock(const Game& game, WinSearch& win, ZonePlan plan) {
  // A player who never holds every key can walk over exits, and the plan may count on that.
  const auto is_taken = [&](std::int32_t key) { return plan.back().keys.contains(key); };
  const bool takes_all = std::ranges::all_of(game.graph().zones_of(ZoneKind::key), is_taken);
  const Game played = takes_all ? game.minding_exits() : game;
  plan = without_needless_keys(played, without_needless_moves(played, win, std::move(plan)));

  Softlock softlock{walk_plan(played, plan)};
  cut_after_losing_step(game, win, softlock.steps);
  softlock.reason = explain_last_step(game, softlock.steps);
  return softlock;
}

}  // namespace leewave::detail
