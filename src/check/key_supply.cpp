#include "check/key_supply.hpp"

#include <algorithm>

namespace leewave::detail {

KeySupply::KeySupply(const Game& game)
    : game_{game},
      graph_{game.graph()},
      room_of_(graph_.size(), kNoZone),
      rooms_with_exits_{graph_},
      last_doors_{graph_},
      ahead_{graph_} {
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
    ahead_.spread(Along::links, [&](std::int32_t from, const Link& link) {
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
  return std::ranges::any_of(graph_.links_from(door), [&](const Link& link) {
    return !link.is_gated() && rooms_with_exits_.contains(room_of_[link.zone]);
  });
}

/// How many keys are found for the door.
std::int32_t KeySupply::pledge(std::int32_t door) {
  const Zone& zone = graph_[door];
  std::int32_t found = 0;
  for (const Link& link : graph_.links_from(door)) {
    const std::tuple spare{room_of_[link.zone], zone.name, false};
    while (!link.is_gated() && found < zone.spends) {
      const auto after = std::ranges::upper_bound(keys_, spare);
      if (after == keys_.begin() || after[-1] != spare) break;
      std::get<bool>(after[-1]) = true;
      ++found;
    }
  }
  return found;
}

bool KeySupply::never_runs_out(const GameState& state) {
  // Whoever gets into a last door has won, so its price and all that lies behind it do not count.
  ahead_.clear();
  for (const std::int32_t zone : state.at) {
    if (rooms_with_exits_.contains(room_of_[zone]) || last_doors_.contains(zone)) return true;
    ahead_.add(zone);
  }
  game_.meter().spend(ahead_.spread(Along::links, [&](std::int32_t from, const Link&) {
    return !last_doors_.contains(from) && !game_.ends_play(from);
  }));

  keys_.clear();
  for (const std::int32_t zone : ahead_.zones()) {
    if (graph_[zone].kind == ZoneKind::key && !state.used.contains(zone)) {
      keys_.emplace_back(room_of_[zone], graph_[zone].name, false);
    }
  }
  std::ranges::sort(keys_);

  std::vector<std::int64_t> loss(state.held.size());
  std::vector<std::int32_t> to_spare(state.held.size());
  for (const std::int32_t door : ahead_.zones()) {
    const Zone& zone = graph_[door];
    if (zone.spends == 0 || state.used.contains(zone.owner)) continue;
    // A door that is still to be opened has not yet taken its own part of the loss.
    const std::int32_t repaid = last_doors_.contains(door) ? zone.spends : pledge(door);
    loss[zone.name] += zone.spends - repaid;
    to_spare[zone.name] = std::max(to_spare[zone.name], repaid);
  }
  for (std::size_t name = 0; name < loss.size(); ++name) {
    if (state.held[name] - loss[name] < to_spare[name]) return false;
  }
  return true;
}

}  // namespace leewave::detail
