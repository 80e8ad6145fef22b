#include "leewave/io/picture.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>

#include "io/answers/patches.hpp"
#include "io/base/text.hpp"
#include "io/pictures/play.hpp"
#include "io/pictures/render.hpp"
#include "leewave/io/files.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

/// Walks from one cell to the next, which carries on the last walk where it can.
void add_step(Sheet& sheet, Cell from, Cell to, Colour colour) {
  sheet.shape.require(from, "cell");
  sheet.shape.require(to, "cell");
  const Cell step = to - from;
  const bool is_far = std::abs(step.row) + std::abs(step.col) > 1;
  const bool is_portal = sheet.portal_of.contains(from) && sheet.portal_of.contains(to) &&
                         sheet.portal_of[from] == sheet.portal_of[to];
  const bool is_jump = is_far && (is_portal || sheet.links.contains({from, to}));
  const bool carries_on = !is_jump && !sheet.walks.empty() && !sheet.walks.back().is_jump &&
                          sheet.walks.back().colour == colour &&
                          sheet.walks.back().cells.back() == from;
  if (!carries_on) sheet.walks.push_back({{from}, colour, sheet.duration, is_jump});
  sheet.walks.back().cells.push_back(to);
  ++sheet.duration;
}

/// `colour_of(i)` is the colour of step i.
template <class ColourOf>
void add_steps(Sheet& sheet, std::span<const Step> steps, ColourOf colour_of) {
  std::vector<Cell> positions = sheet.starts;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].agent < 0 || steps[i].agent >= std::ssize(positions)) {
      throw Error{"the route moves an agent that this map does not have"};
    }
    add_step(sheet, std::exchange(positions[steps[i].agent], steps[i].cell), steps[i].cell,
             colour_of(i));
  }
}

/// Adds steps that lead to a fault, and makes their walks bold.
template <class ColourOf>
void add_bold_steps(Sheet& sheet, std::span<const Step> steps, ColourOf colour_of) {
  const std::size_t first = sheet.walks.size();
  add_steps(sheet, steps, colour_of);
  for (Walk& walk : std::span{sheet.walks}.subspan(first)) walk.is_bold = true;
}

/// The things, with each lake and each large exit as the one cell that has its icon.
std::vector<Cell> cells_with_icons(const Sheet& sheet, std::vector<Cell> things) {
  std::ranges::sort(things);
  for (const Cell cell : things) sheet.shape.require(cell, "cell");
  const auto fill_at = [&](Cell cell) { return sheet.ground[sheet.shape.index(cell)]; };
  const auto are_one_thing = [&](Cell a, Cell b) {
    return fill_at(a) == fill_at(b) &&
           (ground::is_terrain(fill_at(a)) || fill_at(a) == ground::kExit);
  };
  std::vector<Cell> cells;
  for (Patch& patch : patches_among(things, are_one_thing)) {
    if (patch.size() > kMostExitFlags) patch = {middle_of(patch)};
    cells.insert(cells.end(), patch.begin(), patch.end());
  }
  return cells;
}

/// Marks each of `cells` that does not yet have that icon.
void mark_cells(Sheet& sheet, Icon icon, std::span<const Cell> cells, char symbol,
                const std::string& caption) {
  std::vector<Cell> marked;
  for (const Mark& mark : sheet.marks) {
    if (mark.icon == icon) marked.push_back(mark.cell);
  }
  std::ranges::sort(marked);
  for (const Cell cell : cells) {
    sheet.shape.require(cell, caption);
    const bool is_exit =
        icon == Icon::exit && sheet.ground[sheet.shape.index(cell)] == ground::kExit;
    if (is_exit || std::ranges::binary_search(marked, cell)) continue;
    sheet.marks.push_back(
        {.icon = icon,
         .cell = cell,
         .time = icon == Icon::fault || icon == Icon::shutting ? sheet.duration : 0});
    if (symbol != 0 && !sheet.symbols.empty()) sheet.symbols[sheet.shape.index(cell)] = symbol;
    add_caption(sheet, {icon}, caption);
  }
}

void add_softlock(Sheet& sheet, std::span<const Step> steps) {
  const std::size_t time = sheet.duration;
  const std::size_t last = steps.size() - 1;
  add_bold_steps(sheet, steps,
                 [&](std::size_t step) { return step == last ? kAlarm : kBoldTrail; });
  const std::vector<Change> changes = changes_by(sheet, steps);
  add_pushes(sheet, changes, time);
  if (last > 0) add_caption(sheet, {Icon::trail, {}, kBoldTrail}, "the player's way");
  mark_cells(sheet, Icon::fault, {&steps.back().cell, 1}, '!', "the step that loses the game");
  const std::vector<Cell>& cells = sheet.walks.back().cells;
  for (const Direction way : {Direction::down, Direction::left}) {
    if (cells.back() - cells.front() == offset(way)) sheet.marks.back().direction = way;
  }
  std::set<Cell> shut;
  for (const Change& change : changes) {
    if (change.event == Event::gate_shuts) shut.insert(change.cell);
    if (change.event == Event::gate_opens) shut.erase(change.cell);
  }
  mark_cells(sheet, Icon::shutting, std::vector<Cell>{shut.begin(), shut.end()}, 0,
             "shut on the way");
}

void require_fit(const Sheet& sheet, const Table& table, bool directions) {
  const std::size_t size =
      std::visit([](const auto& values) { return values.size(); }, table.values);
  if (table.shape != sheet.shape || size != sheet.shape.size() ||
      std::holds_alternative<std::vector<Direction>>(table.values) != directions) {
    throw Error{"the table does not have a value of the right kind for each cell of the map"};
  }
}

template <class Distance>
void add_heat(Sheet& sheet, const std::vector<Distance>& distances) {
  const auto is_reached = [](Distance distance) {
    return distance < kUnreachableAs<Distance> &&
           distance >= std::numeric_limits<Distance>::lowest();
  };
  Distance low = std::numeric_limits<Distance>::max();
  Distance high = std::numeric_limits<Distance>::lowest();
  for (const Distance distance : distances) {
    low = std::min(low, is_reached(distance) ? distance : low);
    high = std::max(high, is_reached(distance) ? distance : high);
  }
  if (low > high) return;
  sheet.heat = {1.0 * low, 1.0 * high};
  // The heat covers the shades of the costs.
  std::erase_if(sheet.captions, [](const Caption& caption) {
    return caption.mark.icon == Icon::swatch && caption.text.starts_with("cost");
  });
  const double range = sheet.heat->high - sheet.heat->low;
  const double bands_per_unit = range > 0 ? (ground::kHeatCount - 0.001) / range : 0;
  std::uint8_t* fill = sheet.ground.data();
  for (const Distance distance : distances) {
    if (is_reached(distance))
      *fill = ground::kHeats + static_cast<int>((1.0 * distance - low) * bands_per_unit);
    ++fill;
  }
}

}  // namespace

Picture::Picture(const Grid& grid) : sheet_{std::make_unique<Sheet>(sheet_of(grid))} {}

Picture::Picture(const Level& level) : sheet_{std::make_unique<Sheet>(sheet_of(level, true))} {}

Picture::Picture(const Map& map)
    : sheet_{std::make_unique<Sheet>(map.index ? sheet_of(map.index->grid())
                                               : sheet_of(map.level, map.readings.empty()))} {
  sheet_->has_open_margins = is_from_editor(map.format);
  add_unexplained(*sheet_, map.guesses.things);
  if (map.frame) sheet_->metres_per_cell = map.frame->resolution;
  for (std::size_t i = 0; i < map.unknown.size(); ++i) {
    if (map.unknown[i] == 0) continue;
    sheet_->ground[i] = ground::kUnknown;
    if (!sheet_->symbols.empty()) sheet_->symbols[i] = '?';
  }
  if (std::ranges::find(map.unknown, 1) != map.unknown.end()) {
    add_caption(*sheet_, {Icon::swatch, {}, ground_palette()[ground::kUnknown]}, "unknown");
  }
}

Picture::Picture(Picture&& other) noexcept = default;
Picture& Picture::operator=(Picture&& other) noexcept = default;
Picture::~Picture() = default;

Picture& Picture::add(const Path& path) {
  if (path.cells.empty()) return *this;
  for (std::size_t i = 1; i < path.cells.size(); ++i) {
    add_step(*sheet_, path.cells[i - 1], path.cells[i], sheet_->heat ? kInk : kAccents.back());
  }
  if (path && !sheet_->heat)
    mark_cells(*sheet_, Icon::exit, std::span{path.cells}.last(1), '$', "goal");
  if (!sheet_->heat) mark_cells(*sheet_, Icon::start, std::span{path.cells}.first(1), '@', "start");
  return *this;
}

Picture& Picture::add(const PathAnswer& answer) {
  mark_cells(*sheet_, Icon::start, {&answer.start, 1}, '@', "start");
  mark_cells(*sheet_, Icon::exit, answer.goals, '$', "goal");
  return add(answer.path);
}

Picture& Picture::add(const Route& route) {
  // Each stretch has the colour of the key that it leads to.
  auto next = route.pickups.begin();
  const std::size_t time = sheet_->duration;
  add_steps(*sheet_, route.steps, [&](std::size_t step) {
    while (next != route.pickups.end() && next->step < step) ++next;
    const bool to_key = next != route.pickups.end() && sheet_->key_colours.contains(next->cell);
    return to_key ? sheet_->key_colours[next->cell] : kTrail;
  });
  add_pushes(*sheet_, changes_by(*sheet_, route.steps), time);
  for (std::size_t i = 0; i < route.pickups.size(); ++i) {
    sheet_->badges.push_back({route.pickups[i].cell, i + 1, time + route.pickups[i].step + 1});
  }
  return *this;
}

Picture& Picture::add(const Tour& tour, std::span<const Cell> waypoints) {
  std::vector<Cell> bare{waypoints.begin(), waypoints.end()};
  std::erase_if(bare, [&](Cell cell) { return sheet_->key_colours.contains(cell); });
  mark_cells(*sheet_, Icon::waypoint, bare, 'o', "waypoint");
  std::size_t visited = 0;
  for (std::size_t i = 0; i < tour.cells.size(); ++i) {
    if (i == 0) mark_cells(*sheet_, Icon::start, std::span{tour.cells}.first(1), '@', "start");
    if (i > 0) add_step(*sheet_, tour.cells[i - 1], tour.cells[i], kAccents.front());
    while (visited < tour.order.size() && tour.order[visited] < std::ssize(waypoints) &&
           waypoints[tour.order[visited]] == tour.cells[i]) {
      sheet_->badges.push_back({tour.cells[i], ++visited, sheet_->duration});
    }
  }
  return *this;
}

Picture& Picture::add(const Report& report) {
  for (const auto* cells :
       {&report.unreachable_keys, &report.unreachable_doors, &report.unreachable_exits}) {
    mark_cells(*sheet_, Icon::unreached, cells_with_icons(*sheet_, *cells), 0, "never reached");
  }
  if (report.softlock && !report.softlock->steps.empty())
    add_softlock(*sheet_, report.softlock->steps);
  add_stages(*sheet_, report);
  return *this;
}

Picture& Picture::add(const Replay& replay) {
  const std::size_t time = sheet_->duration;
  if (replay.status == ReplayStatus::illegal) {
    add_bold_steps(*sheet_, replay.steps, [](std::size_t) { return kBoldTrail; });
  } else {
    add_steps(*sheet_, replay.steps, [](std::size_t) { return kTrail; });
  }
  add_pushes(*sheet_, replay.changes, time);
  if (replay.status != ReplayStatus::illegal) return *this;
  const Cell last = replay.steps.empty() ? replay.positions.at(0) : replay.steps.back().cell;
  mark_cells(*sheet_, Icon::fault, {&last, 1}, '!', "the last legal cell");
  return *this;
}

Picture& Picture::add_field(const Table& distances, std::span<const Cell> sources) {
  require_fit(*sheet_, distances, false);
  if (const auto* whole = std::get_if<std::vector<std::int32_t>>(&distances.values)) {
    add_heat(*sheet_, *whole);
  } else {
    add_heat(*sheet_, std::get<std::vector<double>>(distances.values));
  }
  if (!sheet_->symbols.empty()) sheet_->numbers = distances;
  mark_cells(*sheet_, Icon::start, sources, '@', "source");
  return *this;
}

Picture& Picture::add_labels(const Table& labels, std::int32_t first) {
  require_fit(*sheet_, labels, false);
  const auto* values = std::get_if<std::vector<std::int32_t>>(&labels.values);
  if (values == nullptr) throw Error{"labels must be whole numbers"};
  for (std::size_t i = 0; i < values->size(); ++i) {
    if ((*values)[i] >= first) sheet_->ground[i] = ground::tint((*values)[i] - first);
  }
  sheet_->heat.reset();
  if (sheet_->symbols.empty()) return *this;
  std::vector<std::int32_t> shown = *values;
  std::ranges::replace_if(shown, [&](std::int32_t label) { return label < first; }, kUnreachable);
  sheet_->numbers = {labels.shape, std::move(shown)};
  return *this;
}

Picture& Picture::add_directions(const Table& directions) {
  require_fit(*sheet_, directions, true);
  const auto& values = std::get<std::vector<Direction>>(directions.values);
  sheet_->numbers.reset();
  for (std::size_t i = 0; i < sheet_->symbols.size(); ++i) {
    if (values[i] >= Direction::portal) continue;
    const Colour colour = text_on(ground_palette().at(sheet_->ground[i]));
    sheet_->marks.push_back({Icon::arrow, sheet_->shape.cell(i), colour, "", values[i]});
    sheet_->symbols[i] = std::string_view{"^v<>7391"}.at(static_cast<std::size_t>(values[i]));
  }
  return *this;
}

Picture& Picture::set_title(std::string_view text) {
  sheet_->title = printable(text.substr(0, std::min<std::size_t>(text.find('\n'), 800)));
  return *this;
}

std::string Picture::svg(Motion motion) const { return to_svg(lay_out(*sheet_), motion); }

std::string Picture::png() const { return to_png(lay_out(*sheet_)); }

std::string Picture::text(const Terminal& terminal) const { return to_text(*sheet_, terminal); }

void Picture::require_name(const std::filesystem::path& path, Motion motion) {
  if (has_extension(path, ".svg") || (has_extension(path, ".png") && motion == Motion::still))
    return;
  throw Error{display_name(path) + (motion == Motion::still
                                        ? ": cannot tell the format; end the name in .svg or .png"
                                        : ": only SVG can be animated; end the name in .svg")};
}

void Picture::save(const std::filesystem::path& path, Motion motion) const {
  require_name(path, motion);
  write_file(
      path, [&](std::ostream& out) { out << (has_extension(path, ".png") ? png() : svg(motion)); });
}

}  // namespace leewave::io
