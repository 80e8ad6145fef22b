#include "leewave/check.hpp"

#include <algorithm>

#include "check/explain.hpp"
#include "check/halving.hpp"
#include "check/quest.hpp"
#include "check/softlock.hpp"
#include "check/unavoidable.hpp"
#include "level/level_batch.hpp"

namespace leewave::detail {
namespace {

/// Fills a report in order of importance. Nothing enters it before it is proved, so it stays true
/// if the budget runs out half way.
class Checker {
 public:
  Checker(const ZoneGraph& graph, Goal goal, Meter& meter, Report& report)
      : graph_{graph},
        level_{graph.level()},
        game_{graph, goal, meter},
        start_{game_.start()},
        unreachable_{graph},
        report_{report} {}

  void run() {
    list_unreachable(judge());
    list_stages();
    if (report_.solvable != true) return;
    const ZoneSet unavoidable = find_unavoidable(game_, start_);
    list_required_keys(unavoidable);
    list_bypassable_doors(unavoidable);
  }

 private:
  /// Returns the zones that were entered along the way.
  ZoneSet judge() {
    Quest win{game_, Aim::of_goal(game_)};
    report_.solvable = win.is_possible(start_);
    if (report_.solvable == false) {
      report_.reasons = explain_defeat(game_, start_);
    } else if (std::optional<ZonePlan> plan = find_losing_plan(game_, win)) {
      report_.softlock = present_softlock(game_, win, std::move(*plan));
    }
    return win.entered();
  }

  bool is_unreachable(Cell cell) const { return unreachable_.contains(graph_.zone_at(cell)); }
  bool is_unreachable(const Door& door) const {
    return std::ranges::all_of(door.cells, [&](Cell cell) { return is_unreachable(cell); });
  }

  void list_unreachable(ZoneSet entered) {
    std::vector<std::int32_t> items;
    for (const ZoneKind kind : {ZoneKind::key, ZoneKind::exit, ZoneKind::door}) {
      items.insert(items.end(), graph_.zones_of(kind).begin(), graph_.zones_of(kind).end());
    }
    find_unreachable(game_, start_, items, std::move(entered),
                     [&](std::int32_t zone) { unreachable_.insert(zone); });
    for (const Key& key : level_.keys()) {
      if (is_unreachable(key.cell)) report_.unreachable_keys.push_back(key.cell);
    }
    for (const Cell exit : level_.exits()) {
      if (is_unreachable(exit)) report_.unreachable_exits.push_back(exit);
    }
    for (const Door& door : level_.doors()) {
      if (is_unreachable(door)) report_.unreachable_doors.push_back(door.cells.front());
    }
    std::erase_if(items, [&](std::int32_t item) {
      const Zone& zone = graph_[item];
      return !unreachable_.contains(item) || zone.owner != item ||
             (zone.door != nullptr && !is_unreachable(*zone.door));
    });
    report_.warnings = explain_unreachable(game_, items);
  }

  void list_stages() {
    Outlook{game_}.look(start_, [&](std::span<const std::int32_t> zones) {
      Stage stage;
      for (const std::int32_t index : zones) {
        const Zone& zone = graph_[index];
        stage.cells += zone.cells;
        if (unreachable_.contains(index) || zone.owner != index) continue;
        if (zone.kind == ZoneKind::key) stage.keys.push_back(zone.cell);
        if (zone.kind == ZoneKind::door) stage.doors.push_back(zone.cell);
        if (zone.kind == ZoneKind::exit) stage.exits.push_back(zone.cell);
      }
      for (auto* cells : {&stage.keys, &stage.doors, &stage.exits}) std::ranges::sort(*cells);
      report_.stages.push_back(std::move(stage));
    });
  }

  bool can_win_without(std::span<const std::int32_t> doors) const {
    Game trial = game_;
    trial.barred = ZoneSet{graph_, doors};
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
      if (can_win_without(doors)) return true;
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
  Game game_;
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
}  // namespace leewave::detail

namespace leewave {

Report check(const Level& level, const CheckOptions& options) {
  const Movement movement = level.movement(options.movement);
  const Goal goal = options.goal.value_or(level.goal());
  level.require_playable(goal);
  detail::Budget budget{options.limits};
  Report report;
  try {
    detail::Meter meter{budget};
    detail::Meter::Lease lease{meter};
    lease.grow(detail::ZoneGraph::memory_needed(level, movement));
    const detail::ZoneGraph graph{level, movement};
    detail::Checker{graph, goal, meter, report}.run();
    report.complete = true;
  } catch (const detail::BudgetSpent&) {
    report.stopped_by = budget.stop();
  }
  report.status = detail::status_of(report, options.strict);
  return report;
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
