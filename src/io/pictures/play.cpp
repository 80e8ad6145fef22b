#include "io/pictures/play.hpp"

#include <algorithm>

#include "io/answers/patches.hpp"

namespace leewave::io {
namespace {

constexpr std::size_t kMostStagedCells = std::size_t{1} << 20;
/// A stage's number is repeated in each room of at least this many cells.
constexpr std::size_t kLeastNumberedRoom = 12;

/// An answer does not say which options it was found with. So it is tried with each set of rules
/// that the level can be played by, the level's own first.
std::vector<ReplayOptions> possible_rules(const Level& level) {
  std::vector<Goal> goals{level.goal()};
  if (!level.keys().empty() && !level.exits().empty()) {
    goals.insert(goals.end(), {Goal::keys_and_exit, Goal::keys, Goal::exit});
    goals.erase(std::remove(goals.begin() + 1, goals.end(), level.goal()), goals.end());
  }
  std::vector<ReplayOptions> rules;
  for (const Goal goal : goals) {
    rules.push_back({{}, goal});
    rules.push_back({{Moves::four}, goal});
    for (const Corners corners : {Corners::never, Corners::cut, Corners::squeeze})
      rules.push_back({{.moves = Moves::eight, .corners = corners}, goal});
  }
  return rules;
}

/// The first result of `attempt(rules)` that is not empty.
template <class Attempt>
auto by_fitting_rules(const Level& level, Attempt attempt) {
  decltype(attempt(ReplayOptions{})) result;
  for (const ReplayOptions& rules : possible_rules(level)) {
    try {
      result = attempt(rules);
    } catch (const Error&) {
      continue;  // the level cannot be played by these
    }
    if (result) break;
  }
  return std::move(result).value_or(typename decltype(result)::value_type{});
}

std::vector<std::int32_t> stage_map_for(const Level& level, const Report& report) {
  return by_fitting_rules(level, [&](const ReplayOptions& rules) {
    std::vector<std::int32_t> stages = stage_map(level, {rules.movement, rules.goal});
    std::vector<std::int64_t> sizes(std::ranges::max(stages) + 1);
    for (const std::int32_t stage : stages) {
      if (stage >= 0) ++sizes[stage];
    }
    const bool fits = std::ranges::equal(sizes, report.stages, {}, {}, &Stage::cells);
    return fits ? std::optional{std::move(stages)} : std::nullopt;
  });
}

void number_stages(Sheet& sheet, std::span<const std::int32_t> stages, std::vector<Cell> cells) {
  std::set<Cell> marked;
  for (const Mark& mark : sheet.marks) marked.insert(mark.cell);
  for (const Walk& walk : sheet.walks) marked.insert(walk.cells.begin(), walk.cells.end());
  const auto stage_at = [&](Cell cell) { return stages[sheet.shape.index(cell)]; };
  std::vector<Patch> rooms =
      patches_among(cells, [&](Cell a, Cell b) { return stage_at(a) == stage_at(b); });
  std::ranges::stable_sort(rooms, std::greater{}, &Patch::size);
  std::set<std::int32_t> numbered;
  for (Patch& room : rooms) {
    const bool is_small = room.size() < kLeastNumberedRoom;
    std::erase_if(room, [&](Cell cell) { return marked.contains(cell); });
    if (room.empty() || (!numbered.insert(stage_at(room.front())).second && is_small)) continue;
    sheet.marks.push_back(
        {Icon::stage, middle_of(room), kFaintInk, std::to_string(stage_at(room.front()) + 1)});
  }
  add_caption(sheet, {Icon::stage, {}, kFaintInk, "1"}, "stage, in the order of opening",
              ground_palette().at(ground::stage(0)));
}

}  // namespace

std::vector<Change> changes_by(const Sheet& sheet, std::span<const Step> steps) {
  if (!sheet.level || (sheet.level->blocks().empty() && sheet.level->flags().empty())) return {};
  return by_fitting_rules(*sheet.level, [&](const ReplayOptions& rules) {
    Replay played = replay(*sheet.level, steps, rules);
    const bool fits = played.status != ReplayStatus::illegal;
    return fits ? std::optional{std::move(played.changes)} : std::nullopt;
  });
}

void add_pushes(Sheet& sheet, std::span<const Change> changes, std::size_t time) {
  std::map<Cell, std::size_t> way_to;  // where a block stands, and its index among the pushes
  for (const Change& change : changes) {
    if (change.event != Event::block_moves) continue;
    sheet.shape.require(change.cell, "block");
    sheet.shape.require(change.to, "block");
    const auto known = way_to.extract(change.cell);
    const std::size_t way = known ? known.mapped() : sheet.pushes.size();
    if (!known) sheet.pushes.push_back({{change.cell}, kTimber});
    sheet.pushes[way].cells.push_back(change.to);
    sheet.pushes[way].time = time + change.step + 1;
    way_to[change.to] = way;
  }
  for (const auto& [cell, way] : way_to) {
    const Mark mark{.icon = Icon::pushed_block,
                    .cell = cell,
                    .colour = kTimber,
                    .time = sheet.pushes[way].time};
    sheet.marks.push_back(mark);
    add_caption(sheet, mark, "where it is pushed");
  }
}

void add_stages(Sheet& sheet, const Report& report) {
  if (!sheet.level || report.stages.empty() || sheet.shape.size() > kMostStagedCells) return;
  const std::vector<std::int32_t> stages = stage_map_for(*sheet.level, report);
  std::vector<Cell> tinted;
  bool has_unreached = false;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    if (sheet.ground[i] != ground::kFloor) continue;
    if (stages[i] < 0) {
      sheet.ground[i] = ground::kUnreached;
      has_unreached = true;
    } else if (report.stages.size() > 1) {
      sheet.ground[i] = ground::stage(stages[i]);
      tinted.push_back(sheet.shape.cell(i));
    }
  }
  if (!tinted.empty()) number_stages(sheet, stages, std::move(tinted));
  if (has_unreached)
    add_caption(sheet, {Icon::swatch, {}, ground_palette()[ground::kUnreached]}, "out of reach");
}

}  // namespace leewave::io
