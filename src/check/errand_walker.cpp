#include "check/errand_walker.hpp"

#include <algorithm>
#include <stdexcept>

namespace leewave::detail {
namespace {

/// A wall, or a cell that the search has found.
constexpr std::uint8_t kShut = 1;
/// A step from here may meet a rule other than that of wall cells, or may enter another zone.
constexpr std::uint8_t kNearRules = 2;

}  // namespace

ErrandWalker::ErrandWalker(const Game& game)
    : game_{game},
      level_{game.graph().level()},
      play_{level_, game.graph().movement(), game.goal()},
      walled_{level_.shape().rows + 2, level_.shape().cols + 2},
      pending_{game.graph()},
      flags_(walled_.size(), kShut),
      is_portal_found_(level_.portals().size()),
      found_(level_.shape().size() + 1) {
  const Shape shape = level_.shape();
  const std::uint8_t open = game.graph().movement().moves == Moves::eight ? kNearRules : 0;
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    std::ranges::transform(level_.kinds().subspan(shape.index({row, 0}), shape.cols),
                           &flags_[spot_of({row, 0})],
                           [open](Kind kind) { return kind == Kind::wall ? kShut : open; });
  }
  for (std::size_t index = 0; index < shape.size(); ++index) {
    if (level_.has_thin_walls() && level_.thin_walls(shape.cell(index)) != 0) {
      flags_[spot_of(shape.cell(index))] |= kNearRules;
    }
    if (level_.kinds()[index] <= Kind::cost) continue;
    for (const Cell side : {Cell{0, 0}, Cell{-1, 0}, Cell{1, 0}, Cell{0, -1}, Cell{0, 1}}) {
      flags_[spot_of(shape.cell(index) + side)] |= kNearRules;
    }
  }
}

void ErrandWalker::run(const Errand& errand) {
  for (const std::int32_t zone : errand.zones) pending_.insert(zone);
  for (std::size_t left = errand.zones.size(); left > 0 && !play_.is_won(); --left) {
    Cell place = play_.positions()[errand.agent];
    if (!pending_.contains(game_.graph().zone_at(place))) {
      const std::size_t first = steps_.size();
      for (Found step = search(place); step.spot != spot_of(place); step = found_[step.parent]) {
        steps_.push_back({errand.agent, cell_of(step.spot)});
      }
      const auto trip = std::span{steps_}.subspan(first);
      std::ranges::reverse(trip);
      for (const Step step : trip) play_.take(step);
      place = trip.back().cell;
    }
    pending_.erase(game_.graph().zone_at(place));
  }
}

/// The last step to the nearest cell of a pending zone.
ErrandWalker::Found ErrandWalker::search(Cell from) {
  std::uint8_t* const flags = flags_.data();
  Found* const found = found_.data();
  for (const Found old : std::span{found, found_count_}) flags[old.spot] &= ~kShut;
  game_.meter().spend(found_count_);
  is_portal_found_.assign(is_portal_found_.size(), false);
  found[0] = {spot_of(from), 0};
  flags[found[0].spot] |= kShut;
  const auto stride = static_cast<Spot>(walled_.cols);
  for (std::uint32_t at = 0, count = 1; at < count; ++at) {
    const Spot spot = found[at].spot;
    if ((flags[spot] & kNearRules) != 0) {
      found_count_ = count;
      if (const auto end = spread_by_the_rules(at)) return {*end, at};
      count = found_count_;
      continue;
    }
    for (const Spot next : {spot - stride, spot + stride, spot - 1, spot + 1}) {
      found[count] = {next, at};
      count += ~flags[next] & kShut;
      flags[next] |= kShut;
    }
  }
  throw std::logic_error{"a zone on offer cannot be walked to"};
}

/// Returns the end of the trip, if it is one step on.
std::optional<ErrandWalker::Spot> ErrandWalker::spread_by_the_rules(std::uint32_t at) {
  const Cell cell = cell_of(found_[at].spot);
  const auto is_new = [&](Cell next) { return (flags_[spot_of(next)] & kShut) == 0; };
  const int directions = game_.graph().movement().directions();
  game_.meter().spend(directions);
  for (int index = 0; index < directions; ++index) {
    const auto direction = static_cast<Direction>(index);
    const Cell next = cell + offset(direction);
    if (is_new(next) && play_.judge(cell, direction) == Violation::none && arrives(next, at)) {
      return spot_of(next);
    }
  }
  if (level_.kind(cell) != Kind::portal || is_portal_found_[level_.item_at(cell)]) return {};
  is_portal_found_[level_.item_at(cell)] = true;
  for (const Cell end : level_.portals()[level_.item_at(cell)].cells) {
    if (is_new(end) && arrives(end, at)) return spot_of(end);
  }
  return std::nullopt;
}

/// True if the trip ends on `cell`. If not, the search goes on from it, unless that changes keys.
bool ErrandWalker::arrives(Cell cell, std::uint32_t parent) {
  if (pending_.contains(game_.graph().zone_at(cell))) return true;
  if (level_.kind(cell) == Kind::exit && is_met(game_.goal(), play_.has_every_key(), true)) {
    return !game_.stops_at_exits;  // A plan that heeds no exit wins at the first that it meets.
  }
  const bool is_free_door =
      level_.kind(cell) == Kind::lock && game_.graph()[game_.graph().zone_at(cell)].spends == 0;
  if (is_free_door || !play_.changes_keys(cell)) {
    flags_[spot_of(cell)] |= kShut;
    found_[found_count_++] = {spot_of(cell), parent};
  }
  return false;
}

}  // namespace leewave::detail
