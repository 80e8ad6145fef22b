#include "level/zones/door_bound.hpp"

#include <algorithm>
#include <limits>

#include "level/zones/unavoidable.hpp"

namespace leewave::detail {

DoorBound::DoorBound(const Game& game, const Aim& aim, const GameState& from)
    : game_{game},
      aim_{aim},
      needed_{find_unavoidable(game, aim, from)},
      left_(game.graph().size()),
      spare_(from.held.size()),
      inside_{game.graph()},
      around_{game.graph()} {}

bool DoorBound::look(const GameState& state, const ZoneSet& in_sight) {
  const ZoneGraph& graph = game_.graph();
  std::vector<bool> is_spent(spare_.size());
  for (const std::int32_t door : graph.zones_of(ZoneKind::door)) {
    left_[door] = game_.price(state, door);
    if (left_[door] > 0) is_spent[graph[door].name] = true;
  }
  for (std::int32_t name = 0; name < std::ssize(spare_); ++name) {
    spare_[name] = is_spent[name] ? count_keys(state, in_sight, name) : 0;
    if (spare_[name] < 0) return false;
  }
  return true;
}

/// Finds the doors around the place. False if an agent is in it, or none can be.
bool DoorBound::surround(const Place& place, const GameState& state, const ZoneSet& in_sight,
                         std::int32_t name) {
  const auto is_inside = [&](std::int32_t zone) {
    const bool is_dear = left_[zone] > 0 && game_.graph()[zone].name == name;
    if (is_dear && in_sight.contains(zone)) around_.add(zone);
    return !is_dear && in_sight.contains(zone);
  };
  const auto holds_agent = [&] {
    return std::ranges::any_of(state.at, [&](std::int32_t zone) { return inside_.contains(zone); });
  };
  inside_.clear();
  around_.clear();
  for (const std::int32_t zone : place.zones) {
    if (is_inside(zone)) inside_.add(zone);
  }
  game_.budget().spend(
      inside_.spread(Along::links_backwards, [&](std::int32_t, const ZoneLink& link) {
        return !holds_agent() && !game_.ends_play(link.zone) && is_inside(link.zone);
      }));
  return !holds_agent() && !around_.zones().empty();
}

/// Those that there are, less the bound. The place with the fewest doors goes first, since it takes
/// the least from the others.
std::int64_t DoorBound::count_keys(const GameState& state, const ZoneSet& in_sight,
                                   std::int32_t name) {
  constexpr std::int32_t kNeeded = std::numeric_limits<std::int32_t>::max();
  std::int64_t spare = state.held[name];
  places_.assign(1, {aim_.zones, kNeeded});
  for (const std::int32_t& key : game_.graph().zones_of(ZoneKind::key)) {
    if (state.used.contains(key) || !in_sight.contains(key)) continue;
    const bool is_spent = game_.graph()[key].name == name;
    if (is_spent) ++spare;
    if (is_spent || needed_.contains(key))
      places_.push_back({{&key, 1}, needed_.contains(key) ? kNeeded : 1});
  }
  while (!places_.empty() && spare >= 0) {
    std::ranges::pop_heap(places_, std::greater{}, &Place::doors);
    Place& place = places_.back();
    if (place.worth == 0 || !surround(place, state, in_sight, name)) {
      places_.pop_back();
      continue;
    }
    place.doors = around_.zones().size();
    if (place.doors <= places_.front().doors) {
      std::int32_t counted = place.worth;
      for (const std::int32_t door : around_.zones()) counted = std::min(counted, left_[door]);
      for (const std::int32_t door : around_.zones()) left_[door] -= counted;
      place.worth -= counted;
      spare -= counted;
    }
    std::ranges::push_heap(places_, std::greater{}, &Place::doors);
  }
  return spare;
}

}  // namespace leewave::detail
