#include "check/key_supply.hpp"

#include <algorithm>
#include <utility>

namespace leewave::detail {

KeySupply::KeySupply(const Game& game)
    : game_{game},
      graph_{game.graph()},
      room_of_(graph_.size(), kNoZone),
      rooms_with_exits_{graph_},
      last_doors_{graph_},
      ahead_{graph_},
      place_(graph_.size()),
      dominator_(graph_.size()),
      pledged_(graph_.size()) {
  find_rooms();
  for (const std::int32_t door : graph_.zones_of(ZoneKind::door)) {
    if (leads_to_exit(door)) last_doors_.insert(door);
  }
}

void KeySupply::find_rooms() {
  for (std::int32_t room = 0; room < graph_.size(); ++room) {
    if (room_of_[room] != kNoZone) continue;
    ahead_.clear();
    ahead_.add(room);
    ahead_.spread(Along::links, [&](std::int32_t from, const ZoneLink& link) {
      return link.two_way && !link.is_gated() && graph_[from].kind != ZoneKind::door &&
             graph_[link.zone].kind != ZoneKind::door;
    });
    for (const std::int32_t zone : ahead_.zones()) {
      room_of_[zone] = room;
      if (game_.ends_play(zone)) rooms_with_exits_.insert(room);
    }
  }
}

bool KeySupply::leads_to_exit(std::int32_t door) const {
  return std::ranges::any_of(graph_.links_from(door), [&](const ZoneLink& link) {
    return !link.is_gated() && rooms_with_exits_.contains(room_of_[link.zone]);
  });
}

/// Whoever gets into a last door has won, so all that lies behind it does not count.
bool KeySupply::leads_on(std::int32_t zone) const {
  return !last_doors_.contains(zone) && !game_.ends_play(zone);
}

/// Cooper, Harvey and Kennedy, "A simple, fast dominance algorithm" (2001), from a breadth-first
/// tree.
void KeySupply::find_dominators(const GameState& state) {
  ahead_.clear();
  for (const std::int32_t zone : state.at) {
    ahead_.add(zone);
    dominator_[zone] = -1;
  }
  std::size_t placed = 0;
  const auto place_all = [&] {
    for (; placed < ahead_.zones().size(); ++placed) {
      place_[ahead_.zones()[placed]] = static_cast<std::int32_t>(placed);
    }
  };
  const std::size_t work =
      ahead_.spread(Along::links, [&](std::int32_t from, const ZoneLink& link) {
        place_all();
        dominator_[link.zone] = place_[from];
        return leads_on(from);
      });
  place_all();

  const auto common = [&](std::int32_t a, std::int32_t b) {
    while (a != b) {
      std::int32_t& later = a > b ? a : b;
      later = dominator_[ahead_.zones()[later]];
    }
    return a;
  };
  for (bool changed = true; std::exchange(changed, false);) {
    game_.meter().spend(4 * work);
    for (const std::int32_t zone : ahead_.zones()) {
      for (const ZoneLink& link : graph_.links_into(zone)) {
        if (!ahead_.contains(link.zone) || !leads_on(link.zone)) continue;
        const std::int32_t above = common(dominator_[zone], place_[link.zone]);
        changed = std::exchange(dominator_[zone], above) != above || changed;
      }
    }
  }
}

/// Pledges spare keys from the room of the zone `from`. True if the door is repaid in full.
bool KeySupply::pledge(std::int32_t door, std::int32_t from) {
  const std::tuple spare{room_of_[from], graph_[door].name, false};
  for (auto after = std::ranges::upper_bound(keys_, spare);
       pledged_[door] < graph_[door].spends && after != keys_.begin() && after[-1] == spare;) {
    std::get<bool>(*--after) = true;
    ++pledged_[door];
  }
  return pledged_[door] == graph_[door].spends;
}

void KeySupply::list_keys_and_doors(const GameState& state) {
  keys_.clear();
  doors_.clear();
  for (const std::int32_t zone : ahead_.zones()) {
    if (state.used.contains(graph_[zone].owner)) continue;
    if (graph_[zone].kind == ZoneKind::key)
      keys_.emplace_back(room_of_[zone], graph_[zone].name, false);
    if (graph_[zone].spends > 0) doors_.push_back(zone);
  }
  std::ranges::sort(keys_);
  std::ranges::reverse(doors_);
}

/// The furthest doors choose first, and each takes the furthest keys, which the fewest can use.
void KeySupply::pledge_keys() {
  for (const std::int32_t door : doors_) {
    pledged_[door] = last_doors_.contains(door) ? graph_[door].spends : 0;
    for (const ZoneLink& link : graph_.links_from(door)) {
      if (!link.is_gated() && place_[link.zone] > place_[door]) pledge(door, link.zone);
    }
  }
  for (const std::int32_t door : doors_) {
    for (const ZoneLink& link : graph_.links_from(door)) {
      if (!link.is_gated()) pledge(door, link.zone);
    }
    for (std::int32_t zone = door; dominator_[zone] >= 0;) {
      zone = ahead_.zones()[dominator_[zone]];
      game_.meter().spend(4);
      if (pledge(door, zone)) break;
    }
  }
}

bool KeySupply::never_runs_out(const GameState& state) {
  const auto has_won = [&](std::int32_t zone) {
    return rooms_with_exits_.contains(room_of_[zone]) || last_doors_.contains(zone);
  };
  if (std::ranges::any_of(state.at, has_won)) return true;
  find_dominators(state);
  list_keys_and_doors(state);
  pledge_keys();

  std::vector<std::int64_t> loss(state.held.size());
  std::vector<std::int32_t> to_spare(state.held.size());
  for (const std::int32_t door : doors_) {
    // A door that is still to be opened has not yet taken its own part of the loss.
    const Zone& zone = graph_[door];
    loss[zone.name] += zone.spends - pledged_[door];
    to_spare[zone.name] = std::max(to_spare[zone.name], pledged_[door]);
  }
  for (std::size_t name = 0; name < loss.size(); ++name) {
    if (state.held[name] - loss[name] < to_spare[name]) return false;
  }
  return true;
}

}  // namespace leewave::detail
