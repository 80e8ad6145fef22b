#include "level/zones/free_areas.hpp"

#include <algorithm>
#include <utility>

namespace leewave::detail {

FreeAreas::FreeAreas(const Game& game)
    : game_{game},
      may_roam_{game.graph().only_opens() || game.graph().level().starts().size() == 1},
      opens_freely_(game.graph().level().key_names().size()),
      scratch_{game.graph()},
      lease_{game.budget()} {
  for (const std::int32_t door : game.graph().zones_of(ZoneKind::door)) {
    if (!game.spends_keys(game.graph()[door])) opens_freely_[game.graph()[door].name] = true;
  }
  for (std::int32_t name = 0; !game.graph().terms().is_empty() && name < std::ssize(opens_freely_);
       ++name) {
    if (!game.graph().level().key_names()[name].consumable) opens_freely_[name] = true;
  }
}

void FreeAreas::settle(GameState& state, const ZoneSet& wanted, std::vector<Trip>* trips) {
  find_ranges(state, wanted);
  while (pick_up_keys(state, trips)) {
    for (const std::int32_t agent : leaders_) follow_chain(state, wanted, agent, trips);
    find_ranges(state, wanted);
  }
  find_choices(state);
}

bool FreeAreas::roams(const GameState& state, const ZoneSet& wanted, std::int32_t zone) const {
  const ZoneKind kind = game_.graph()[zone].kind;
  if (kind == ZoneKind::key) {
    const Zone& key = game_.graph()[zone];
    return state.used.contains(key.owner) ||
           (wanted.contains(zone) && !game_.graph().may_hurt(key.name));
  }
  if (kind == ZoneKind::door) return game_.is_open(state, zone);
  return kind == ZoneKind::ground ? !game_.barred.contains(zone) : !game_.stops_at_exits;
}

void FreeAreas::find_range(const GameState& state, const ZoneSet& wanted, std::int32_t from,
                           ZoneFlood& range) {
  range.clear();
  range.add(from);
  if (!may_roam_ || !roams(state, wanted, from)) return;
  // A "what if?" may put an agent on a gate that it could not have entered, and cannot again.
  bool is_two_way = game_.graph().terms().is_empty();
  game_.budget().spend(range.spread(Along::links, [&](std::int32_t, const ZoneLink& link) {
    if (!roams(state, wanted, link.zone) || !is_free(state, link)) return false;
    is_two_way = is_two_way && link.two_way;
    return true;
  }));
  if (is_two_way) return;

  std::swap(range, scratch_);
  range.clear();
  range.add(from);
  game_.budget().spend(
      range.spread(Along::links_backwards, [&](std::int32_t, const ZoneLink& link) {
        return scratch_.contains(link.zone) && is_free(state, link);
      }));
}

void FreeAreas::find_ranges(const GameState& state, const ZoneSet& wanted) {
  leaders_.clear();
  range_of_.clear();
  for (std::int32_t agent = 0; agent < std::ssize(state.at); ++agent) {
    const std::int32_t zone = state.at[agent];
    const std::int32_t last = agent == 0 ? 0 : last_range_at_[zone];
    if (last < std::ssize(leaders_) && ranges_[last].contains(zone)) {
      range_of_.push_back(last);
      continue;
    }
    const auto range = static_cast<std::int32_t>(leaders_.size());
    range_of_.push_back(range);
    leaders_.push_back(agent);
    if (ranges_.size() < leaders_.size()) {
      lease_.grow(sizeof(ZoneFlood) + scratch_.set().words().size_bytes());
      ranges_.emplace_back(game_.graph());
    }
    find_range(state, wanted, zone, ranges_[range]);
    if (state.at.size() == 1) return;
    last_range_at_.resize(game_.graph().size());
    for (const std::int32_t inside : ranges_[range].zones()) last_range_at_[inside] = range;
  }
}

/// True if a key may have opened a door, or made the rides over its cell free to take.
bool FreeAreas::pick_up_keys(GameState& state, std::int32_t agent,
                             std::span<const std::int32_t> zones, std::vector<Trip>* trips) const {
  bool may_open = false;
  Trip trip{agent};
  for (const std::int32_t zone : zones) {
    if (game_.graph()[zone].kind != ZoneKind::key || state.used.contains(game_.graph()[zone].owner))
      continue;
    game_.take(state, zone);
    may_open =
        may_open || opens_freely_[game_.graph()[zone].name] || game_.graph()[zone].is_in_pieces;
    if (trips != nullptr) trip.zones.push_back(zone);
  }
  if (trips != nullptr && !trip.zones.empty()) trips->push_back(std::move(trip));
  return may_open;
}

bool FreeAreas::pick_up_keys(GameState& state, std::vector<Trip>* trips) const {
  bool may_open = false;
  for (const std::int32_t agent : leaders_) {
    may_open = pick_up_keys(state, agent, range(agent).zones(), trips) || may_open;
  }
  return may_open;
}

/// What two-way links lead to is in range for sure. So one flood, which goes on as its keys open
/// doors, takes a whole chain of them, where finding the range afresh would take a flood for each.
void FreeAreas::follow_chain(GameState& state, const ZoneSet& wanted, std::int32_t agent,
                             std::vector<Trip>* trips) {
  if (!may_roam_ || !roams(state, wanted, state.at[agent])) return;
  const auto is_open = [&](const ZoneLink& link) {
    return roams(state, wanted, link.zone) && is_free(state, link);
  };
  const auto follow = [&](std::int32_t, const ZoneLink& link) {
    if (!link.two_way) return false;
    if (is_open(link)) return true;
    shut_.push_back(&link);
    return false;
  };
  const auto let_through = [&](const ZoneLink* link) {
    if (is_open(*link)) scratch_.add(link->zone);
    return scratch_.contains(link->zone);
  };
  shut_.clear();
  scratch_.clear();
  scratch_.add(state.at[agent]);
  for (std::size_t first = 0; first < scratch_.zones().size();) {
    game_.budget().spend(scratch_.spread(Along::links, follow) + shut_.size());
    const auto found = scratch_.zones().subspan(first);
    first += found.size();
    if (pick_up_keys(state, agent, found, trips)) std::erase_if(shut_, let_through);
  }
}

bool FreeAreas::is_idle(const GameState& state, const ZoneFlood& range, std::int32_t index) const {
  const Zone& zone = game_.graph()[index];
  const auto stays_in_range = [&](std::span<const ZoneLink> links) {
    return std::ranges::all_of(links,
                               [&](const ZoneLink& link) { return range.contains(link.zone); }) &&
           !std::ranges::all_of(links, &ZoneLink::is_guarded);
  };
  return game_.graph().only_opens() &&
         (zone.kind == ZoneKind::key || (game_.spends_keys(zone) && !zone.acts_at_a_distance())) &&
         !state.used.contains(index) && !game_.barred.contains(index) &&
         stays_in_range(game_.graph().links_from(index)) &&
         stays_in_range(game_.graph().links_into(index));
}

void FreeAreas::find_choices(const GameState& state) {
  choices_.clear();
  idle_zones_.clear();
  const auto has_ended = [&](std::int32_t zone) { return game_.ends_play(zone); };
  if (!may_roam_ && std::ranges::any_of(state.at, has_ended)) return;
  const auto rides = [&](std::int32_t agent) { return game_.graph()[state.at[agent]].is_ride; };
  const bool has_rider = !may_roam_ && std::ranges::any_of(leaders_, rides);
  for (const std::int32_t agent : leaders_) {
    if (!has_rider || rides(agent)) find_choices(state, agent);
  }
}

void FreeAreas::find_choices(const GameState& state, std::int32_t agent) {
  const ZoneFlood& own = range(agent);
  scratch_.clear();
  for (const std::int32_t zone : own.zones()) {
    if (game_.ends_play(zone)) continue;
    for (const ZoneLink& link : game_.graph().links_from(zone)) {
      if (link.terms == kNone && own.contains(link.zone)) continue;
      if (!game_.passes_now(state, link)) continue;
      if (game_.is_quiet(state, link)) {
        if (!own.contains(link.zone)) scratch_.add(link.zone);
      } else if (game_.may_enter(state, state.held, link.zone)) {
        choices_.push_back({{agent, link.zone, link.terms}});
      }
    }
  }
  for (const std::int32_t zone : scratch_.zones()) {
    const bool idle = is_idle(state, own, zone);
    if (idle) idle_zones_.push_back({range_of_[agent], zone});
    if (game_.may_enter(state, state.held, zone)) choices_.push_back({{agent, zone}, idle});
  }
}

bool FreeAreas::offers(ZoneMove move) const {
  const ZoneMove leaders_move{leaders_[range_of_[move.agent]], move.zone, move.terms};
  return (move.terms == kNone && range(move.agent).contains(move.zone)) ||
         std::ranges::find(choices_, leaders_move, &Choice::move) != choices_.end();
}

/// An idle zone counts as used, with a note of what it would still give or take. So the code does
/// not tell by which of two doors a room was entered, on which door a key was wasted, which of a
/// room's keys was taken, or which agent is which.
StateCode FreeAreas::code(const GameState& state) const {
  ZoneSet used = state.used;
  for (const IdleZone& idle : idle_zones_) used.insert(idle.zone);
  std::vector<std::int32_t> first_zones;
  first_zones.reserve(leaders_.size());
  for (const std::int32_t agent : leaders_) {
    first_zones.push_back(std::ranges::min(range(agent).zones(), {}, [&](std::int32_t zone) {
      return std::pair{game_.graph()[zone].kind != ZoneKind::ground, zone};
    }));
  }
  // A note is a place, then an idle zone's price and name, or -1 for an agent.
  std::vector<std::array<std::int32_t, 3>> notes;
  notes.reserve(range_of_.size() + idle_zones_.size());
  for (const std::int32_t range : range_of_) notes.push_back({first_zones[range], -1, -1});
  for (const auto& [range, zone] : idle_zones_) {
    notes.push_back(
        {first_zones[range], game_.graph()[zone].lock.price(), game_.graph()[zone].name});
  }
  std::ranges::sort(notes);

  StateCode code{used.words().begin(), used.words().end()};
  for (std::size_t index = 0; index < state.values.size(); ++index) {
    if (state.values[index] != 0)
      code += {static_cast<char32_t>(index + 1), static_cast<char32_t>(state.values[index])};
  }
  if (!state.values.empty()) code += U'\0';
  for (auto run = notes.begin(); run != notes.end();) {
    const auto end = std::upper_bound(run, notes.end(), *run);
    code.append(run->begin(), run->end());
    code += static_cast<char32_t>(end - run);
    run = end;
  }
  return code;
}

}  // namespace leewave::detail
