#include "check/check.hpp"

#include <algorithm>

#include "check/halving.hpp"
#include "check/report/explain.hpp"
#include "check/softlock/softlock.hpp"
#include "check/stages.hpp"
#include "level/level_batch.hpp"
#include "level/zones/unavoidable.hpp"
#include "level/zones/win_search.hpp"

namespace leewave::detail {
namespace {

/// Fills a report in order of importance. Nothing enters it before it is proved, so it stays true
/// if the budget runs out half way.
class Checker {
 public:
  Checker(const Game& game, Report& report)
      : graph_{game.graph()},
        level_{graph_.level()},
        game_{game},
        start_{game_.start()},
        unreachable_{graph_},
        report_{report} {}

  void run() {
    judge();
    report_.stages = list_stages(game_, unreachable_);
    if (report_.solvable != true) return;
    const ZoneSet unavoidable = find_unavoidable(game_, Aim::of_goal(game_), start_);
    list_required_keys(unavoidable);
    list_bypassable_doors(unavoidable);
  }

 private:
  void judge() {
    WinSearch win{game_, Aim::of_goal(game_)};
    report_.solvable = win.is_possible(start_);
    if (report_.solvable == false) {
      report_.reasons = explain_defeat(game_, start_);
    } else if (auto plan = report_.allows_softlocks ? std::nullopt : find_losing_plan(game_, win)) {
      report_.softlock = present_softlock(game_, win, std::move(*plan));
    }
    // The lists can take far longer than the verdict, which nobody should have to wait for.
    constexpr double kLeastSeconds = 1;
    if (report_.solvable == false || report_.softlock) {
      game_.budget().hurry(std::max(kLeastSeconds, game_.budget().limits().seconds / 60));
    }
    find_unreachable(game_, start_, items(), win.entered(),
                     [&](std::int32_t zone) { unreachable_.insert(zone); });
    list_unreachable();
  }

  std::vector<std::int32_t> items() const {
    std::vector<std::int32_t> all;
    for (const ZoneKind kind : {ZoneKind::key, ZoneKind::exit, ZoneKind::door}) {
      all.insert(all.end(), graph_.zones_of(kind).begin(), graph_.zones_of(kind).end());
    }
    return all;
  }

  bool is_unreachable(Cell cell) const { return unreachable_.contains(graph_.zone_at(cell)); }
  bool is_unreachable(const Door& door) const {
    return std::ranges::all_of(door.cells, [&](Cell cell) { return is_unreachable(cell); });
  }

  void list_unreachable() {
    for (const Key& key : level_.keys()) {
      if (is_unreachable(key.cell)) report_.unreachable_keys.push_back(key.cell);
    }
    for (const Cell exit : level_.exits()) {
      if (is_unreachable(exit)) report_.unreachable_exits.push_back(exit);
    }
    for (const Door& door : level_.doors()) {
      if (is_unreachable(door)) report_.unreachable_doors.push_back(door.cells.front());
    }
    std::vector<std::int32_t> lost = items();
    std::erase_if(lost, [&](std::int32_t item) {
      const Zone& zone = graph_[item];
      return !unreachable_.contains(item) || zone.owner != item ||
             (zone.door != nullptr && !is_unreachable(*zone.door));
    });
    report_.warnings = explain_unreachable(game_, lost);
  }

  bool can_win_without(std::span<const std::int32_t> doors,
                       std::span<const std::int32_t> names = {}) const {
    Game trial = game_;
    trial.barred = ZoneSet{graph_, doors};
    trial.withheld.assign(names.begin(), names.end());
    return can_win(trial, start_);
  }

  void list_required_keys(const ZoneSet& unavoidable) {
    const auto names = level_.key_names();
    const Adjacency<std::int32_t> doors_of = graph_.zones_by_name(ZoneKind::door);
    const auto is_unavoidable = [&](std::int32_t door) { return unavoidable.contains(door); };
    std::vector<std::string>& required = report_.required_keys;
    std::vector<std::int32_t> in_doubt;
    for (std::int32_t name = 0; name < std::ssize(names); ++name) {
      if (names[name].copies == 0) continue;
      if (needs_keys(game_.goal()) || std::ranges::any_of(doors_of[name], is_unavoidable)) {
        required.push_back(names[name].text);
      } else {
        in_doubt.push_back(name);
      }
    }
    offer_by_halves(in_doubt, [&](std::span<const std::int32_t> group) {
      std::vector<std::int32_t> doors;
      for (const std::int32_t name : group) {
        doors.insert(doors.end(), doors_of[name].begin(), doors_of[name].end());
      }
      if (can_win_without(doors, group)) return true;
      const std::string& text = names[group.front()].text;
      if (group.size() == 1) required.insert(std::ranges::lower_bound(required, text), text);
      return false;
    });
  }

  void list_bypassable_doors(const ZoneSet& unavoidable) {
    ZoneFlood candidates{graph_};
    const auto owner = [&](const Door& door) { return graph_.zone_at(door.cells.front()); };
    for (const Door& door : level_.doors()) {
      if (!is_unreachable(door) && !unavoidable.contains(owner(door))) candidates.add(owner(door));
    }
    ZoneSet bypassable{graph_};
    offer_by_halves(candidates.zones(), [&](std::span<const std::int32_t> group) {
      if (!can_win_without(group)) return false;
      bypassable |= ZoneSet{graph_, group};
      return true;
    });
    for (const Door& door : level_.doors()) {
      if (bypassable.contains(owner(door))) report_.bypassable_doors.push_back(door.cells.front());
    }
  }

  const ZoneGraph& graph_;
  const Level& level_;
  const Game& game_;
  GameState start_;
  ZoneSet unreachable_;
  Report& report_;
};

CheckStatus status_of(const Report& report, bool strict) {
  const bool has_unreachable = !report.unreachable_keys.empty() ||
                               !report.unreachable_doors.empty() ||
                               !report.unreachable_exits.empty();
  if (report.solvable == false) return CheckStatus::unsolvable;
  if (report.softlock) return CheckStatus::softlock;
  if (strict && has_unreachable) return CheckStatus::unreachable;
  return report.complete ? CheckStatus::passed : CheckStatus::unknown;
}

}  // namespace

Report check_with(const Rules& rules, const CheckOptions& options, std::size_t patience) {
  Budget budget{options.limits};
  Report report{.allows_softlocks = options.allow_softlocks};
  try {
    const LevelGraph cells{rules, budget};
    const ZoneGraph graph{cells, budget};
    Game game{graph, budget};
    game.patience = patience;
    Checker{game, report}.run();
    report.complete = true;
  } catch (const BudgetSpent&) {
    report.stopped_by = budget.stop();
  }
  report.status = status_of(report, options.strict);
  return report;
}

}  // namespace leewave::detail

namespace leewave {

Report check(const Level& level, const CheckOptions& options) {
  return detail::check_with({level, options.movement, options.goal}, options);
}

std::vector<Report> check(std::span<const Level* const> levels, const CheckOptions& options,
                          const BatchOptions& batch) {
  return detail::answer_each<Report>(check, levels, options, batch);
}

std::vector<Report> check(std::span<const Level> levels, const CheckOptions& options,
                          const BatchOptions& batch) {
  return check(detail::addresses_of(levels), options, batch);
}

}  // namespace leewave
