#include "leewave/io/check_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "io/answers/questions.hpp"
#include "io/answers/variants.hpp"
#include "io/editors/coverage.hpp"
#include "level/level_batch.hpp"

namespace leewave::io {
namespace {

/// Each further one doubles the number of checks.
constexpr std::size_t kMostEntangled = 12;
/// A question names this many separate causes at most.
constexpr int kMostCauses = 8;

using Clock = std::chrono::steady_clock;

Changes joined(Changes a, std::span<const std::size_t> b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

/// Looks for a variant of the map that fails where the map's own level passes, or the reverse.
class Dissent {
 public:
  Dissent(Variants& variants, const Report& own, CheckOptions options, Clock::time_point began)
      : variants_{&variants}, own_{&own}, options_{std::move(options)}, began_{began} {}

  /// The limit that kept a variant from being checked.
  Stop stopped_by() const { return stopped_by_; }

  std::optional<Changes> at_extremes() {
    std::vector<Changes> tried{{}};
    for (const bool walls : {false, true}) {
      for (const bool used_up : {false, true}) {
        Changes changes = variants_->extreme(walls, used_up);
        if (std::ranges::count(tried, changes) == 0 && differs(changes)) return changes;
        tried.push_back(changes);
        // No variant of a monotone level is easier to win than the first.
        if (changes.empty() && !walls && own_->solvable == false && variants_->is_monotone()) {
          return std::nullopt;
        }
      }
    }
    return std::nullopt;
  }

  /// With the other doubts as walls.
  std::optional<Changes> in_combinations(std::span<const std::size_t> entangled) {
    Changes others = variants_->extreme(true, false);
    std::erase_if(others, [&](std::size_t doubt) { return std::ranges::count(entangled, doubt); });
    for (std::size_t chosen = 0; !entangled.empty() && chosen >> entangled.size() == 0; ++chosen) {
      Changes changes = others;
      for (std::size_t i = 0; i < entangled.size(); ++i) {
        if (((chosen >> i) & 1U) != 0) changes.push_back(entangled[i]);
      }
      if (differs(changes)) return changes;
    }
    return std::nullopt;
  }

  /// Of changes that make a difference, those that are to blame for it.
  Changes causes_in(Changes changes) {
    Changes causes;
    for (int round = 0; round == 0 || (round < kMostCauses && differs(changes)); ++round) {
      for (const std::size_t cause : fewest_of(changes, {})) {
        causes.push_back(cause);
        std::erase(changes, cause);
      }
    }
    std::ranges::sort(causes);
    return causes;
  }

 private:
  /// False once a limit has been hit.
  bool differs(const Changes& changes) {
    if (changes.empty() || stopped_by_ != Stop::none) return false;
    CheckOptions options = options_;
    options.limits.seconds -= std::chrono::duration<double>(Clock::now() - began_).count();
    if (options.limits.seconds <= 0) stopped_by_ = Stop::time;
    if (options.limits.cancelled && options.limits.cancelled()) stopped_by_ = Stop::cancelled;
    if (stopped_by_ != Stop::none) return false;
    const Report report = check(variants_->level_with(changes), options);
    if (report.status == CheckStatus::unknown) stopped_by_ = report.stopped_by;
    return stopped_by_ == Stop::none && static_cast<bool>(report) != static_cast<bool>(*own_);
  }

  /// A few of `changes` that, with `given`, still make the difference that all of them make.
  Changes fewest_of(std::span<const std::size_t> changes, const Changes& given) {
    if (changes.size() == 1) return {changes.front()};
    const auto first = changes.first(changes.size() / 2);
    const auto second = changes.subspan(first.size());
    if (differs(joined(given, first))) return fewest_of(first, given);
    if (differs(joined(given, second))) return fewest_of(second, given);
    const Changes of_first = fewest_of(first, joined(given, second));
    return joined(fewest_of(second, joined(given, of_first)), of_first);
  }

  Variants* variants_;
  const Report* own_;
  CheckOptions options_;
  Clock::time_point began_;
  Stop stopped_by_ = Stop::none;
};

struct KeysInDoubt {
  std::vector<std::string> names;
  /// The consumable names that match nothing in the run.
  std::vector<std::string> slips;
};

KeysInDoubt keys_in_doubt(const Map& map, const NameInRun& in_run) {
  const Guesses& guesses = map.guesses;
  KeysInDoubt doubt;
  if (guesses.kept_keys.empty()) return doubt;
  std::ranges::copy_if(guesses.unused_consumable, std::back_inserter(doubt.slips),
                       [&](const std::string& name) { return !in_run || !in_run(name); });
  if (!guesses.lists_consumable || !doubt.slips.empty()) doubt.names = guesses.kept_keys;
  return doubt;
}

/// `stages` is the level's stage_map. One that is drawn in a wall is reached from beside it.
bool is_in_reach(const Unexplained& thing, const Level& level,
                 std::span<const std::int32_t> stages) {
  const Shape shape = level.shape();
  bool is_reached = false;
  const auto look_at = [&](Cell cell) {
    is_reached |= shape.contains(cell) && stages[shape.index(cell)] >= 0;
  };
  for_each_cell(thing.footprint.cells, look_at);
  for (const CellPair& step : thing.footprint.steps) {
    look_at(step.from);
    look_at(step.from + offset(step.direction));
  }
  for (const Cell cell : thing.objects) {
    look_at(cell);
    if (!shape.contains(cell) || level.kind(cell) != Kind::wall) continue;
    for (const Cell step : {Cell{-1, 0}, Cell{1, 0}, Cell{0, -1}, Cell{0, 1}}) look_at(cell + step);
  }
  return is_reached;
}

/// Trying a link as floor and as wall proves nothing, so one that leads nowhere must be out of
/// reach.
void require_known_links(const Map& map, const Report& report, Variants& variants,
                         const CheckOptions& options) {
  const std::vector<Unexplained>& things = map.guesses.things;
  const auto first = std::ranges::find_if(things, &Unexplained::may_be_link);
  if (first == things.end()) return;
  // Where cells dictate steps, any other doubt may be the wall that stops a slide beside it.
  if (report.status == CheckStatus::unsolvable ||
      (!variants.is_monotone() && variants.doubts().size() > 1)) {
    ask_where_it_leads(map, *first);
  }
  const Level most_open = variants.level_with(variants.extreme(false, false));
  const std::vector<std::int32_t> stages = stage_map(most_open, options);
  for (const Unexplained& thing : things) {
    if (thing.may_be_link && is_in_reach(thing, most_open, stages)) ask_where_it_leads(map, thing);
  }
}

}  // namespace

Report check_map(const Map& map, const CheckOptions& options, const NameInRun& in_run) {
  require_one_game(map);
  if (!options.goal) require_goal(map);
  const KeysInDoubt keys = keys_in_doubt(map, in_run);
  const Clock::time_point began = Clock::now();
  Report report = check(map.level, options);
  Variants variants{map, keys.names};
  require_known_links(map, report, variants, options);
  if (variants.doubts().empty() || report.status == CheckStatus::unknown) return report;

  const auto ask = [&](std::string_view opening, const Changes& changes) {
    std::vector<Doubt> doubts;
    for (const std::size_t index : changes) doubts.push_back(variants.doubts()[index]);
    ask_about(map, opening, doubts, keys.slips);
  };
  Dissent dissent{variants, report, options, began};
  std::optional<Changes> found = dissent.at_extremes();
  if ((report || !variants.is_monotone()) && !found && variants.doubts().size() > 1) {
    const std::vector<std::size_t> entangled = variants.entangled(options.allow_softlocks);
    if (entangled.size() <= kMostEntangled) {
      found = dissent.in_combinations(entangled);
    } else if (report) {
      ask("there are too many combinations to try, as a softlock may depend on", entangled);
    }
  }
  if (found) ask("whether the level passes depends on", dissent.causes_in(*found));
  if (report && dissent.stopped_by() != Stop::none) {
    report.status = CheckStatus::unknown;
    report.complete = false;
    report.stopped_by = dissent.stopped_by();
  }
  return report;
}

std::vector<Report> check_maps(std::span<const Map* const> maps, const CheckOptions& options,
                               const BatchOptions& batch) {
  const auto naming_index = [](std::size_t index, const auto& work) {
    try {
      work();
    } catch (const NeedsLegend& error) {
      throw NeedsLegend{fmt::format("level {}: {}", index, error.what()), error.legend()};
    }
  };
  const auto has_unused = [](const Map* map) { return !map->guesses.unused_consumable.empty(); };
  const bool needs_names = std::ranges::any_of(maps, has_unused);
  std::vector<const Level*> levels;
  std::set<std::string_view> names;
  for (const Map* map : maps) {
    if (!options.goal) naming_index(levels.size(), [&] { require_goal(*map); });
    levels.push_back(&map->level);
    if (!needs_names) continue;
    for (const KeyName& name : map->level.key_names()) names.insert(name.text);
  }
  const NameInRun in_run = [&](const std::string& name) { return names.contains(name); };
  std::vector<Report> reports(maps.size());
  detail::for_each_level(
      levels, options.movement, options.goal, options.limits, batch,
      [&](std::size_t index, const Limits& limits) {
        CheckOptions own = options;
        own.limits = limits;
        naming_index(index, [&] { reports[index] = check_map(*maps[index], own, in_run); });
      });
  return reports;
}

}  // namespace leewave::io
