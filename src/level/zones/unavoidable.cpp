#include "level/zones/unavoidable.hpp"

#include "level/zones/dominators.hpp"

namespace leewave::detail {

ZoneSet find_unavoidable(const Game& game, const Aim& aim, const GameState& state) {
  const ZoneGraph& graph = game.graph();
  const auto names = graph.level().key_names();
  const auto exits = graph.zones_of(ZoneKind::exit);
  ZoneSet dead_ends = game.barred;
  if (game.goal() == Goal::exit) dead_ends |= ZoneSet{graph, exits};
  Dominators dominators{game};
  dominators.find(state.at, dead_ends);

  ZoneFlood found{graph};
  const auto add = [&](std::int32_t zone) {
    if (zone != kNone && dominators.is_reached(zone)) found.add(zone);
  };
  const auto add_keys = [&](std::span<const std::int32_t> keys) {
    for (const std::int32_t key : keys) {
      if (!state.used.contains(key)) add(key);
    }
  };
  add(dominators.shared_by(aim.zones));
  if (aim.every_key) add_keys(graph.zones_of(ZoneKind::key));

  const Adjacency<std::int32_t> keys_of_name = graph.zones_by_name(ZoneKind::key);
  for (std::size_t next = 0; next < found.zones().size(); ++next) {
    const std::int32_t index = found.zones()[next];
    const Zone& zone = graph[index];
    add(dominators.before(index));
    if (zone.kind != ZoneKind::door || zone.lock.count < names[zone.name].copies) continue;
    game.budget().spend(keys_of_name[zone.name].size());
    add_keys(keys_of_name[zone.name]);
  }
  return found.set();
}

}  // namespace leewave::detail
