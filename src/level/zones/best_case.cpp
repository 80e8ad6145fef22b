#include "level/zones/best_case.hpp"

#include <algorithm>
#include <utility>

namespace leewave::detail {

BestCase::BestCase(const Game& game)
    : game_{game}, flood_{game.graph()}, waiting_(game.graph().level().key_names().size()) {}

bool BestCase::allows(const GameState& state, const ZoneLink& link) const {
  const auto may_enter = [&](std::int32_t zone) { return game_.may_enter(state, supply_, zone); };
  return may_enter(link.zone) && are_open(link.guards, may_enter);
}

void BestCase::wait(const ZoneLink& link) {
  for (const std::int32_t zone : {link.zone, link.guards[0], link.guards[1]}) {
    if (zone >= 0 && game_.graph()[zone].kind == ZoneKind::door) {
      waiting_[game_.graph()[zone].name].push_back(&link);
    }
  }
}

void BestCase::look(const GameState& state, const OnStage& on_stage) {
  const ZoneGraph& graph = game_.graph();
  supply_ = state.held;
  for (auto& links : waiting_) links.clear();
  flood_.clear();
  for (const std::int32_t zone : state.at) flood_.add(zone);

  const auto follow = [&](std::int32_t from, const ZoneLink& link) {
    if (game_.ends_play(from)) return false;
    if (allows(state, link)) return true;
    wait(link);
    return false;
  };
  const auto let_through = [&](const ZoneLink* link) {
    if (allows(state, *link)) flood_.add(link->zone);
    return flood_.contains(link->zone);
  };
  for (std::size_t first = 0; first < flood_.zones().size();) {
    game_.budget().spend(flood_.spread(Along::links, follow));
    const auto stage = flood_.zones().subspan(first);
    first += stage.size();
    if (on_stage) on_stage(stage);

    fresh_names_.clear();
    for (const std::int32_t zone : stage) {
      if (graph[zone].kind != ZoneKind::key || state.used.contains(zone)) continue;
      ++supply_[graph[zone].name];
      fresh_names_.push_back(graph[zone].name);
    }
    std::ranges::sort(fresh_names_);
    for (std::int32_t previous = -1; const std::int32_t name : fresh_names_) {
      if (std::exchange(previous, name) == name) continue;
      game_.budget().spend(waiting_[name].size());
      std::erase_if(waiting_[name], let_through);
    }
  }
}

}  // namespace leewave::detail
