#include "check/softlock/key_supply.hpp"

#include <algorithm>

namespace leewave::detail {

KeySupply::KeySupply(const Game& game)
    : game_{game},
      graph_{game.graph()},
      room_of_(graph_.size(), kNone),
      rooms_with_exits_{graph_},
      as_good_as_won_{graph_},
      exposed_{graph_},
      ahead_{graph_},
      place_(graph_.size()),
      dominators_{game},
      pledged_(graph_.size()) {
  find_rooms();
  for (const std::int32_t door : graph_.zones_of(ZoneKind::door)) {
    if (leads_to_exit(door)) as_good_as_won_.insert(door);
  }
}

void KeySupply::find_rooms() {
  for (std::int32_t room = 0; room < graph_.size(); ++room) {
    if (room_of_[room] != kNone) continue;
    ahead_.clear();
    ahead_.add(room);
    ahead_.spread(Along::links, [&](std::int32_t from, const ZoneLink& link) {
      const auto back =
          std::ranges::equal_range(graph_.links_from(link.zone), from, {}, &ZoneLink::zone);
      return !link.is_guarded() && !std::ranges::all_of(back, &ZoneLink::is_guarded) &&
             graph_[from].kind != ZoneKind::door && graph_[link.zone].kind != ZoneKind::door;
    });
    for (const std::int32_t zone : ahead_.zones()) {
      room_of_[zone] = room;
      if (!game_.ends_play(zone)) continue;
      rooms_with_exits_.insert(room);
      as_good_as_won_.insert(zone);
    }
  }
}

bool KeySupply::leads_to_exit(std::int32_t door) const {
  return std::ranges::any_of(graph_.links_from(door), [&](const ZoneLink& link) {
    return !link.is_guarded() && rooms_with_exits_.contains(room_of_[link.zone]);
  });
}

void KeySupply::look_ahead(const GameState& state) {
  ahead_.clear();
  for (const std::int32_t zone : state.at) ahead_.add(zone);
  game_.budget().spend(ahead_.spread(Along::links, [&](std::int32_t from, const ZoneLink& link) {
    return !as_good_as_won_.contains(from) && !is_closed(link.zone);
  }));
  for (std::int32_t place = 0; const std::int32_t zone : ahead_.zones()) place_[zone] = place++;
  ZoneSet dead_ends = as_good_as_won_;
  for (const std::int32_t door : graph_.zones_of(ZoneKind::door)) {
    if (is_closed(door)) dead_ends.insert(door);
  }
  dominators_.find(state.at, dead_ends);
}

/// Pledges spare keys from the room of the zone `from`. True if the door can get no more.
bool KeySupply::pledge(std::int32_t door, std::int32_t from) {
  if (exposed_.contains(door)) return true;
  const std::tuple spare{room_of_[from], graph_[door].name, false};
  for (auto after = std::ranges::upper_bound(keys_, spare);
       pledged_[door] < graph_[door].lock.price() && after != keys_.begin() &&
       after[-1] == spare;) {
    std::get<bool>(*--after) = true;
    ++pledged_[door];
  }
  return pledged_[door] == graph_[door].lock.price();
}

void KeySupply::list_keys_and_doors(const GameState& state) {
  keys_.clear();
  doors_.clear();
  for (const std::int32_t zone : ahead_.zones()) {
    if (state.used.contains(graph_[zone].owner)) continue;
    if (graph_[zone].kind == ZoneKind::key && !graph_[zone].is_in_pieces &&
        !exposed_.contains(zone))
      keys_.emplace_back(room_of_[zone], graph_[zone].name, false);
    if (graph_[zone].lock.spends) doors_.push_back(zone);
  }
  std::ranges::sort(keys_);
  std::ranges::reverse(doors_);
}

/// The furthest doors choose first, and each takes the furthest keys, which the fewest can use.
void KeySupply::pledge_keys() {
  for (const std::int32_t door : doors_) {
    pledged_[door] = as_good_as_won_.contains(door) ? graph_[door].lock.price() : 0;
    for (const ZoneLink& link : graph_.links_from(door)) {
      if (!link.is_guarded() && place_[link.zone] > place_[door]) pledge(door, link.zone);
    }
  }
  for (const std::int32_t door : doors_) {
    for (const ZoneLink& link : graph_.links_from(door)) {
      if (!link.is_guarded()) pledge(door, link.zone);
    }
    for (std::int32_t zone = door; (zone = dominators_.before(zone)) != kNone;) {
      game_.budget().spend(4);
      if (pledge(door, zone)) break;
    }
  }
}

void KeySupply::expose(const ZoneSet& zones) {
  exposed_ = zones;
  for (const std::int32_t door : graph_.zones_of(ZoneKind::door)) {
    if (zones.contains(door)) as_good_as_won_.erase(door);
  }
}

std::vector<std::int64_t> KeySupply::losses(const GameState& state) {
  look_ahead(state);
  list_keys_and_doors(state);
  pledge_keys();
  std::vector<std::int64_t> loss(state.held.size());
  for (const std::int32_t door : doors_)
    loss[graph_[door].name] += graph_[door].lock.price() - pledged_[door];
  return loss;
}

bool KeySupply::never_runs_out(const GameState& state) {
  const auto has_won = [&](std::int32_t zone) {
    return rooms_with_exits_.contains(room_of_[zone]) || as_good_as_won_.contains(zone);
  };
  if (std::ranges::any_of(state.at, has_won)) return true;

  const std::vector<std::int64_t> loss = losses(state);
  std::vector<std::int32_t> to_spare(state.held.size());
  for (const std::int32_t door : doors_) {
    // A door that is still to be opened has not yet taken its own part of the loss.
    const Zone& zone = graph_[door];
    to_spare[zone.name] = std::max(to_spare[zone.name], pledged_[door]);
  }
  for (std::size_t name = 0; name < loss.size(); ++name) {
    if (state.held[name] - loss[name] < to_spare[name]) return false;
  }
  return true;
}

}  // namespace leewave::detail
