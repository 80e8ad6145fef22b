#include "check/softlock/dead_ends.hpp"

#include <algorithm>
#include <cstdint>

namespace leewave::detail {

DeadEnds::DeadEnds(const Game& game, Work effort)
    : game_{game},
      open_game_{game},
      setting_{open_game_, static_cast<std::size_t>(std::min<Work>(effort / 32, SIZE_MAX))},
      best_case_{game_} {}

bool DeadEnds::knows_every_yard() const {
  return std::ranges::all_of(setting_.yards, &Layouts::are_known);
}

/// The entry is not the first node of the area if the origin is in it, or all that leads there.
bool DeadEnds::grow(Ending& ending) const {
  const auto is_in_area = [&](const LayeredGraph::Edge& edge) {
    return ending.area().contains(edge.from);
  };
  return ending.grow([&] {
    return entry_ != first_ && (ending.area().contains(first_) ||
                                std::ranges::all_of(setting_.nodes.edges_into(entry_), is_in_area));
  });
}

/// The nodes that the player may be at before the entry; nothing if no way leads there.
std::optional<IndexSet> DeadEnds::find_way_in(const Ending& ending) const {
  const LayeredGraph& nodes = setting_.nodes;
  IndexSet way_in{nodes.size()};
  if (entry_ == first_) return way_in;
  IndexSet before{nodes.size()};
  nodes.flood(entry_, Along::links_backwards, before, [&](std::int32_t node) {
    return !ending.area().contains(node) && in_sight_.contains(nodes.zone_of(node));
  });
  if (!before.contains(first_) || !in_sight_.contains(nodes.zone_of(entry_))) return std::nullopt;
  nodes.flood(first_, Along::links, way_in,
              [&](std::int32_t node) { return node != entry_ && before.contains(node); });
  return way_in;
}

/// A player leaves the area only by an edge that closes later on. These are the zones in which it
/// may then be before it is back: there it may pay for a door and miss the keys behind.
ZoneSet DeadEnds::find_exposed() const {
  const LayeredGraph& nodes = setting_.nodes;
  const GameState start = open_game_.start();
  const Ending any{setting_, start};
  ZoneSet exposed{game_.graph()};
  std::vector<std::int32_t> heads;
  for (std::int32_t node = 0; node < static_cast<std::int32_t>(nodes.size()); ++node) {
    heads.clear();
    for (const LayeredGraph::Edge& edge : nodes.edges_from(node)) {
      if (nodes.may_close(edge)) heads.push_back(edge.to);
    }
    if (heads.empty()) continue;
    Ending ending = any;
    const auto is_in_area = [&](std::int32_t head) { return ending.area().contains(head); };
    ending.begin_at(node);
    if (!ending.grow([&] { return std::ranges::all_of(heads, is_in_area); })) continue;
    IndexSet found = ending.area();
    const auto expose = [&](std::int32_t outside) {
      exposed.insert(nodes.zone_of(outside));
      return true;
    };
    for (const std::int32_t head : heads) {
      if (!found.contains(head) && expose(head)) nodes.flood(head, Along::links, found, expose);
    }
  }
  return exposed;
}

/// Counts from the origin, or from the entry. In the first case, each door on the way in may have
/// taken a key. In the second, the player may come with empty hands, but gets only the keys of the
/// area that it did not pass on the way in.
bool DeadEnds::has_keys_to_spare(const Ending& ending, const ZoneSet& passed, const ZoneSet& gained,
                                 bool from_entry) {
  const ZoneGraph& graph = game_.graph();
  GameState state{
      .used = ending.used(), .held = origin_->held, .at = {setting_.nodes.zone_of(entry_)}};
  const auto is_new = [&](const ZoneSet& zones, std::int32_t zone) {
    return zones.contains(zone) && !origin_->used.contains(zone);
  };
  for (const std::int32_t door : graph.zones_of(ZoneKind::door)) {
    if (!is_new(passed, door) || (!from_entry && !state.used.insert(door))) continue;
    std::int32_t& held = state.held[graph[door].name];
    held -= from_entry ? std::min(held, graph[door].lock.price()) : graph[door].lock.price();
  }
  for (const std::int32_t door : graph.zones_of(ZoneKind::door)) {
    if (is_new(ending.used(), door)) state.held[graph[door].name] -= graph[door].lock.price();
  }
  for (const std::int32_t key : graph.zones_of(ZoneKind::key)) {
    const bool may_be_spent = from_entry && passed.contains(key);
    if (is_new(gained, key) && !may_be_spent) ++state.held[graph[key].name];
    // With layers, that also holds for a key that joins the area later on.
    if (may_be_spent && setting_.nodes.has_layers()) state.used.insert(key);
  }
  const std::vector<std::int64_t> losses = supply_->losses(state);
  return std::ranges::any_of(ending.closed_doors(), [&](std::int32_t door) {
    return state.held[graph[door].name] - losses[graph[door].name] >= graph[door].lock.price();
  });
}

bool DeadEnds::has_keys_to_spare(const Ending& ending, const IndexSet& way_in) {
  if (ending.closed_doors().empty()) return false;
  const ZoneGraph& graph = game_.graph();
  const LayeredGraph& nodes = setting_.nodes;
  if (!supply_) supply_.emplace(game_).expose(find_exposed());
  ZoneSet passed{graph};
  ZoneSet gained{graph};
  for (std::int32_t node = 0; node < static_cast<std::int32_t>(nodes.size()); ++node) {
    if (way_in.contains(node)) passed.insert(graph[nodes.zone_of(node)].owner);
    if (ending.area().contains(node)) gained.insert(graph[nodes.zone_of(node)].owner);
  }
  game_.budget().spend(nodes.size());
  return has_keys_to_spare(ending, passed, gained, true) ||
         (nodes.has_layers() && entry_ != first_ &&
          has_keys_to_spare(ending, passed, gained, false));
}

/// The fragile floor from which every way in steps to the entry, if there is one.
std::int32_t DeadEnds::floor_broken_on(const IndexSet& way_in) const {
  const ZoneGraph& graph = game_.graph();
  std::int32_t last = kNone;
  for (const LayeredGraph::Edge& edge : setting_.nodes.edges_into(entry_)) {
    const std::int32_t zone = setting_.nodes.zone_of(edge.from);
    if (!way_in.contains(edge.from)) continue;
    if (zone == setting_.nodes.zone_of(first_) || (last != kNone && last != zone)) return kNone;
    last = zone;
  }
  const bool breaks = last != kNone && graph[last].kind == ZoneKind::ground &&
                      graph.zone_at(graph[last].cell) == last &&
                      graph.level().given_meaning(graph[last].cell).is_fragile;
  return breaks ? last : kNone;
}

bool DeadEnds::is_refuted(Ending& ending, bool is_first) {
  if (!grow(ending)) return true;
  game_.barred = ending.barred();
  if (!is_first) {
    best_case_.look(*origin_);
    in_sight_ = best_case_.reached();
    if (!ending.stay_within(best_case_) || !grow(ending)) return true;
    game_.barred = ending.barred();
  }
  std::optional<IndexSet> way_in = find_way_in(ending);
  if (const std::int32_t floor = way_in ? floor_broken_on(*way_in) : kNone; floor != kNone) {
    // The player passes it neither before that, nor after.
    const IndexSet before = std::exchange(*way_in, IndexSet{setting_.nodes.size()});
    setting_.nodes.flood(first_, Along::links, *way_in, [&](std::int32_t node) {
      return before.contains(node) && setting_.nodes.zone_of(node) != floor;
    });
    game_.barred.insert(floor);
  }
  return !way_in || has_keys_to_spare(ending, *way_in);
}

/// One that nothing refutes. It gives up at the work `until`.
std::optional<DeadEnd> DeadEnds::find_ending(Ending ending, Work until) {
  Budget::Lease lease{game_.budget()};
  std::vector<Ending> open;
  open.push_back(std::move(ending));
  for (bool is_first = true; !open.empty() && game_.budget().work() < until; is_first = false) {
    if (is_refuted(open.back(), is_first)) {
      open.pop_back();
      continue;
    }
    const std::optional<Ending::Choice> choice = open.back().next_choice();
    if (!choice)
      return DeadEnd{setting_.nodes.zone_of(entry_), open.back().barred(), open.back().used()};
    if (open.size() == open.capacity()) lease.grow(open.size() * 8 * setting_.nodes.size());
    open.push_back(open.back());
    open.end()[-2].choose(*choice, true);
    open.back().choose(*choice, false);
  }
  return std::nullopt;
}

std::optional<std::vector<DeadEnd>> DeadEnds::find(const GameState& origin, std::size_t most,
                                                   Work effort) {
  const LayeredGraph& nodes = setting_.nodes;
  const Work until = game_.budget().work() + effort;
  origin_ = &origin;
  first_ = nodes.node_of(origin);
  game_.barred.clear();
  best_case_.look(origin);
  const ZoneSet in_sight = best_case_.reached();
  Ending any{setting_, origin};
  any.stay_within(best_case_);
  // Who enters by an edge that can be taken back was in the area already.
  const auto is_one_way = [](const LayeredGraph::Edge& edge) { return !edge.link->two_way; };
  std::vector<std::int32_t> entries{first_};
  IndexSet reached{nodes.size()};
  nodes.flood(first_, Along::links, reached, [&](std::int32_t node) {
    if (!in_sight.contains(nodes.zone_of(node))) return false;
    if (std::ranges::any_of(nodes.edges_into(node), is_one_way)) entries.push_back(node);
    return true;
  });
  std::vector<DeadEnd> found;
  for (std::size_t next = 0; next < entries.size() && found.size() < most; ++next) {
    entry_ = entries[next];
    in_sight_ = in_sight;
    Ending ending = any;
    ending.begin_at(entry_);
    if (auto end = find_ending(std::move(ending), until)) found.push_back(std::move(*end));
    if (game_.budget().work() >= until)
      return found.empty() ? std::nullopt : std::optional{std::move(found)};
  }
  return found;
}

}  // namespace leewave::detail
