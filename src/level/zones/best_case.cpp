#include "level/zones/best_case.hpp"

#include <algorithm>
#include <utility>

namespace leewave::detail {

BestCase::BestCase(const Game& game)
    : game_{game}, flood_{game.graph()}, waiting_(game.graph().level().key_names().size()) {}

Truth BestCase::truth(const GameState& state, const Fact& fact, bool as_it_is) const {
  using enum Fact::Sort;
  if (fact.sort == value)
    return fact.truth_between(bounds_[fact.index].low, bounds_[fact.index].high);
  if (fact.sort == has_no_agent) return Truth::maybe;
  // A door that is open stays so, and any door that can be entered can be opened.
  Fact loose = fact;
  Fact strict = fact;
  if (fact.sort == door_is_open) loose.sort = door_can_be_entered;
  if (fact.sort == door_can_be_entered) strict.sort = door_is_open;
  return truth_of(game_.holds(state, supply_, loose, as_it_is),
                  game_.holds(state, state.held, strict, as_it_is));
}

bool BestCase::allows(const GameState& state, const ZoneLink& link) const {
  const auto may_enter = [&](std::int32_t zone) { return game_.may_enter(state, supply_, zone); };
  if (!may_enter(link.zone)) return false;
  if (link.terms == kNone) return are_open(link.guards, may_enter);
  const LinkTerms& terms = game_.graph().terms();
  if (terms[link.terms].ends_ride && game_.graph()[link.zone].kind != ZoneKind::ground) return true;
  return terms.judge(link.terms, [&](const Fact& fact, bool as_it_is) {
    return truth(state, fact, as_it_is);
  }) != Truth::no;
}

void BestCase::wait(const ZoneLink& link) {
  for (const std::int32_t zone : {link.zone, link.guards[0], link.guards[1]}) {
    if (zone >= 0 && game_.graph()[zone].kind == ZoneKind::door) {
      waiting_[game_.graph()[zone].name].push_back(&link);
    }
  }
}

/// For a link with terms. A gate that only this stage opens leads to the next.
void BestCase::try_link(const GameState& state, PlacedLink placed) {
  const ZoneLink& link = *placed.link;
  const LinkTerms& terms = game_.graph().terms();
  const std::span<const Update> updates = terms.updates(link.terms);
  const bool is_new = !flood_.contains(link.zone);
  const auto widens = [&](const Update& update) {
    const Bounds bounds = bounds_[update.variable];
    return (update.change > 0 ? bounds.high < kHighest : bounds.low > 0) &&
           truth(state, update.when) != Truth::no;
  };
  if (!is_new && std::ranges::none_of(updates, widens)) return;
  if (game_.ends_play(placed.from) || !allows(state, link)) return;
  for (const Update& update : updates) {
    if (!widens(update)) continue;
    Bounds& bounds = bounds_[update.variable];
    bounds =
        update.change > 0 ? Bounds{bounds.low, kHighest, stage_} : Bounds{0, bounds.high, stage_};
    widened_.push_back(update.variable);
  }
  if (!is_new) return;
  const auto is_fresh = [&](const Demand& demand) {
    return demand.fact.sort == Fact::Sort::value && bounds_[demand.fact.index].stage == stage_;
  };
  if (game_.graph()[link.zone].yard == kNone &&
      std::ranges::any_of(terms.demands(link.terms), is_fresh) && !game_.passes_now(state, link)) {
    next_stage_.push_back(link.zone);
  } else {
    flood_.add(link.zone);
  }
}

void BestCase::begin(const GameState& state) {
  supply_ = state.held;
  for (auto& links : waiting_) links.clear();
  bounds_.resize(state.values.size());
  std::ranges::transform(state.values, bounds_.begin(), [](std::int32_t value) {
    return value == kAnyValue ? Bounds{0, kHighest} : Bounds{value, value};
  });
  widened_.clear();
  next_stage_.clear();
  tried_ = 0;
  stage_ = 0;
  flood_.clear();
  for (const std::int32_t zone : state.at) flood_.add(zone);
}

/// To the end of a stage.
void BestCase::spread(const GameState& state) {
  const ZoneGraph& graph = game_.graph();
  const auto follow = [&](std::int32_t from, const ZoneLink& link) {
    if (link.terms != kNone || game_.ends_play(from)) return false;
    if (allows(state, link)) return true;
    wait(link);
    return false;
  };
  Work work = flood_.spread(Along::links, follow);
  while (!graph.terms().is_empty() && (tried_ < flood_.zones().size() || !widened_.empty())) {
    if (tried_ < flood_.zones().size()) {
      const std::int32_t from = flood_.zones()[tried_++];
      for (const ZoneLink& link : graph.links_from(from)) {
        if (link.terms != kNone) try_link(state, {from, &link});
      }
    } else {
      const std::int32_t variable = widened_.back();
      widened_.pop_back();
      for (const PlacedLink placed : graph.links_on_variable(variable)) {
        if (flood_.contains(placed.from)) try_link(state, placed);
      }
    }
    work += 8 + flood_.spread(Along::links, follow);
  }
  game_.budget().spend(work);
}

void BestCase::take_keys(const GameState& state, std::span<const std::int32_t> stage) {
  const ZoneGraph& graph = game_.graph();
  fresh_names_.clear();
  for (const std::int32_t index : stage) {
    const Zone& zone = graph[index];
    if (zone.kind != ZoneKind::key || zone.is_ride || state.used.contains(index)) continue;
    ++supply_[zone.name];
    fresh_names_.push_back(zone.name);
  }
  const auto let_through = [&](const ZoneLink* link) {
    if (allows(state, *link)) flood_.add(link->zone);
    return flood_.contains(link->zone);
  };
  std::ranges::sort(fresh_names_);
  for (std::int32_t previous = -1; const std::int32_t name : fresh_names_) {
    if (std::exchange(previous, name) == name) continue;
    game_.budget().spend(waiting_[name].size());
    std::erase_if(waiting_[name], let_through);
    if (graph.terms().is_empty()) continue;
    for (const PlacedLink placed : graph.links_on_name(name)) {
      if (flood_.contains(placed.from)) try_link(state, placed);
    }
  }
}

void BestCase::look(const GameState& state, const OnStage& on_stage) {
  begin(state);
  for (std::size_t first = 0; first < flood_.zones().size() || !widened_.empty();) {
    spread(state);
    const auto stage = flood_.zones().subspan(first);
    first += stage.size();
    if (on_stage && !stage.empty()) on_stage(stage);
    ++stage_;
    take_keys(state, stage);
    for (const std::int32_t zone : next_stage_) flood_.add(zone);
    next_stage_.clear();
  }
}

}  // namespace leewave::detail
