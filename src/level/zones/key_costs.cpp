#include "level/zones/key_costs.hpp"

#include <algorithm>
#include <functional>

namespace leewave::detail {

KeyCosts::KeyCosts(const Game& game)
    : game_{game},
      is_spent_(game.graph().level().key_names().size()),
      queued_{game.graph()},
      affordable_{game.graph()} {
  for (const std::int32_t door : game.graph().zones_of(ZoneKind::door)) {
    if (!game.may_spend || !game.spends_keys(game.graph()[door])) continue;
    is_spent_[game.graph()[door].name] = true;
    has_prices_ = true;
  }
}

/// Dijkstra's search. Prices are on zones, so the first offer to a zone is its best.
const ZoneSet& KeyCosts::affordable(const GameState& state, const ZoneSet& in_sight) {
  if (!has_prices_) return affordable_ = in_sight;
  const ZoneGraph& graph = game_.graph();
  std::int64_t keys = 0;
  for (std::size_t name = 0; name < is_spent_.size(); ++name) {
    if (is_spent_[name]) keys += state.held[name];
  }
  queued_.clear();
  affordable_.clear();
  heap_.clear();
  free_.clear();
  std::int64_t key_cost = 0;
  const auto offer = [&](std::int32_t zone) {
    if (!in_sight.contains(zone) || !queued_.insert(zone)) return;
    if (game_.price(state, zone) == 0) {
      free_.push_back(zone);
    } else {
      heap_.emplace_back(key_cost + game_.price(state, zone), zone);
      std::ranges::push_heap(heap_, std::greater{});
    }
  };
  std::ranges::for_each(state.at, offer);
  while (!free_.empty() || (!heap_.empty() && heap_.front().first <= keys)) {
    if (free_.empty()) {
      std::ranges::pop_heap(heap_, std::greater{});
      key_cost = heap_.back().first;
      free_.push_back(heap_.back().second);
      heap_.pop_back();
    }
    const std::int32_t zone = free_.back();
    free_.pop_back();
    affordable_.insert(zone);
    const bool is_key =
        graph[zone].kind == ZoneKind::key && !graph[zone].is_ride && !state.used.contains(zone);
    if (is_key && is_spent_[graph[zone].name]) ++keys;
    if (game_.ends_play(zone)) continue;
    game_.budget().spend(graph.links_from(zone).size());
    for (const ZoneLink& link : graph.links_from(zone)) offer(link.zone);
  }
  return affordable_;
}

}  // namespace leewave::detail
