#include "check/softlock/ending.hpp"

#include <algorithm>

namespace leewave::detail {

Ending::Setting::Setting(const Game& played, std::size_t most_states)
    : game{played}, nodes{game}, keys_of_name{game.graph().zones_by_name(ZoneKind::key)} {
  for (std::int32_t yard = 0; yard < game.graph().cells().yards().count(); ++yard) {
    yards.emplace_back(game, yard, most_states);
  }
}

Ending::Ending(const Setting& setting, const GameState& origin)
    : setting_{&setting},
      origin_{&origin},
      used_{origin.used},
      barred_{graph()},
      keys_left_{origin.keys_left},
      area_{setting.nodes.size()} {
  for (const std::int32_t held : origin.held) keys_.push_back({held});
  for (const std::int32_t key : graph().zones_of(ZoneKind::key)) {
    if (!used_.contains(key)) ++keys_[graph()[key].name].lying;
  }
  for (const std::int32_t value : origin.values) has_risen_.push_back(truth_of(true, value > 0));
  for (const Layouts& yard : setting.yards)
    layouts_.push_back(yard.are_known() ? yard.after(origin) : IndexSet{});
}

Truth Ending::truth(std::int32_t node, const Fact& fact) const {
  if (fact.sort == Fact::Sort::never) return Truth::no;
  if (fact.sort == Fact::Sort::holds_key) return holds(fact.index, 1);
  if (fact.sort != Fact::Sort::value) {
    // A door that could still be paid for would be no end.
    const Zone& door = graph()[fact.index];
    if (!door.lock.spends) return holds(door.name, door.lock.count);
    return truth_of(!barred_.contains(door.owner), used_.contains(door.owner));
  }
  const std::int32_t yard = graph().terms().variables()[fact.index].yard;
  switch (setting_->nodes.course(fact.index)) {
    case Course::constant:
      return fact.truth_between(origin_->values[fact.index], origin_->values[fact.index]);
    case Course::rises_once:
      return fact.truth_between(has_risen_[fact.index] == Truth::yes ? 1 : 0,
                                has_risen_[fact.index] == Truth::no ? 0 : 1);
    case Course::layered:
      return setting_->nodes.truth(node, fact);
    case Course::of_blocks:
      return setting_->yards[yard].are_known()
                 ? layouts_[yard].are_in(setting_->yards[yard].where(fact))
                 : Truth::maybe;
    default:
      return Truth::maybe;
  }
}

/// Whatever the zone that it enters. A push does not count, as the blocks are to stay where they
/// are.
Truth Ending::is_open(const Edge& edge) const {
  const ZoneLink& link = *edge.link;
  const auto in_the_end = [&](const Fact& fact, bool = false) { return truth(edge.from, fact); };
  Truth open = link.terms == kNone ? Truth::yes : graph().terms().judge(link.terms, in_the_end);
  for (const std::int32_t door : link.guards) {
    if (door != kNone) open = std::min(open, in_the_end({Fact::Sort::door_is_open, door}));
  }
  for (const Update& update : graph().terms().updates(link.terms)) {
    if (setting_->nodes.course(update.variable) == Course::of_blocks)
      return std::min(open, negated(in_the_end(update.when)));
  }
  return open;
}

void Ending::decide(std::int32_t zone, bool is_used) {
  if (is_decided(zone)) {
    is_possible_ = is_possible_ && used_.contains(zone) == is_used;
    return;
  }
  (is_used ? used_ : barred_).insert(zone);
  if (graph()[zone].kind != ZoneKind::key) return;
  Keys& keys = keys_[graph()[zone].name];
  --keys.lying;
  keys.taken += is_used ? 1 : 0;
  keys_left_ -= is_used ? 1 : 0;
  if (keys.taken > keys.most || keys.taken + keys.lying < keys.least) is_possible_ = false;
}

/// Decides the keys of a name, if their number leaves no choice.
void Ending::heed_count(std::int32_t name) {
  const Keys keys = keys_[name];
  if (keys.taken < keys.most && keys.taken + keys.lying > keys.least) return;
  for (const std::int32_t key : setting_->keys_of_name[name]) {
    if (!is_decided(key)) decide(key, keys.taken < keys.most);
  }
}

void Ending::begin_at(std::int32_t node) {
  for (std::size_t yard = 0; yard < layouts_.size(); ++yard) {
    const Layouts& all = setting_->yards[yard];
    if (!all.are_known()) continue;
    layouts_[yard] &= all.met_at(setting_->nodes.zone_of(node));
    if (layouts_[yard].is_empty()) is_possible_ = false;
  }
  enter(node);
}

void Ending::enter(std::int32_t node) {
  if (!area_.insert(node)) return;
  order_.push_back(node);
  const std::int32_t index = setting_->nodes.zone_of(node);
  const Zone& zone = graph()[index];
  if (zone.kind == ZoneKind::key || zone.lock.spends) decide(zone.owner, true);
  has_exit_ = has_exit_ || zone.kind == ZoneKind::exit;
  if (is_met(setting_->game.goal(), keys_left_ == 0, has_exit_)) is_possible_ = false;
  for (std::size_t yard = 0; yard < layouts_.size(); ++yard) {
    const Layouts& all = setting_->yards[yard];
    if (!all.are_known() || all.at_rest(index) == nullptr) continue;
    layouts_[yard] &= *all.at_rest(index);
    if (layouts_[yard].is_empty()) is_possible_ = false;
  }
}

/// What an open edge would raise has risen already.
void Ending::raise(const Edge& edge) {
  for (const Update& update : graph().terms().updates(edge.link->terms)) {
    if (setting_->nodes.course(update.variable) != Course::rises_once) continue;
    if (std::exchange(has_risen_[update.variable], Truth::yes) == Truth::no) is_possible_ = false;
  }
}

/// False if it is not yet known whether the edge can be taken.
bool Ending::follow(const Edge& edge) {
  if (area_.contains(edge.to) && edge.link->terms == kNone) return true;
  const Truth open = is_open(edge);
  const Zone& zone = graph()[edge.link->zone];
  const Truth enters = zone.kind == ZoneKind::door
                           ? truth(edge.to, {Fact::Sort::door_can_be_entered, edge.link->zone})
                           : Truth::yes;
  if (open == Truth::yes && enters == Truth::no && zone.lock.spends)
    closed_doors_.push_back(zone.owner);
  if (open == Truth::yes && enters == Truth::yes) {
    raise(edge);
    enter(edge.to);
  }
  return open == Truth::no || (open == Truth::yes && enters != Truth::maybe);
}

void Ending::spread_from(std::int32_t node) {
  setting_->game.budget().spend(16);
  for (const Edge& edge : setting_->nodes.edges_from(node)) {
    if (!follow(edge)) frontier_.push_back(&edge);
  }
}

/// True if it settled some edge.
bool Ending::follow_frontier() {
  setting_->game.budget().spend(4 * frontier_.size());
  return std::erase_if(frontier_, [&](const Edge* edge) { return follow(*edge); }) > 0;
}

bool Ending::stay_within(const BestCase& best_case) {
  for (const ZoneKind kind : {ZoneKind::key, ZoneKind::door}) {
    for (const std::int32_t zone : graph().zones_of(kind)) {
      const Zone& item = graph()[zone];
      const bool is_item = kind == ZoneKind::key || (item.lock.spends && !item.is_in_pieces);
      if (is_item && !best_case.reached().contains(zone) && !origin_->used.contains(zone))
        decide(zone, false);
    }
  }
  for (std::int32_t variable = 0; variable < std::ssize(has_risen_); ++variable) {
    if (setting_->nodes.course(variable) == Course::rises_once &&
        best_case.truth(*origin_, {Fact::Sort::value, variable, 1, 1}) == Truth::no &&
        std::exchange(has_risen_[variable], Truth::no) == Truth::yes) {
      is_possible_ = false;
    }
  }
  return is_possible_;
}

/// For a fact that may or may not hold.
std::optional<Ending::Choice> Ending::choice_about(const Fact& fact) const {
  if (fact.sort == Fact::Sort::value) {
    const Course course = setting_->nodes.course(fact.index);
    const std::int32_t yard = graph().terms().variables()[fact.index].yard;
    if (course == Course::rises_once) return Choice{kNone, {fact.sort, fact.index, 1, 1}};
    if (course == Course::of_blocks && setting_->yards[yard].are_known())
      return Choice{kNone, fact};
    return std::nullopt;
  }
  if (fact.sort == Fact::Sort::holds_key) return Choice{kNone, {fact.sort, fact.index, 1}};
  const Zone& door = graph()[fact.index];
  return door.lock.spends ? Choice{door.owner}
                          : Choice{kNone, {Fact::Sort::holds_key, door.name, door.lock.count}};
}

std::optional<Ending::Choice> Ending::choice_about(const Edge& edge) const {
  const ZoneLink& link = *edge.link;
  std::vector<Fact> facts;
  for (const std::int32_t door : link.guards) {
    if (door != kNone) facts.push_back({Fact::Sort::door_is_open, door});
  }
  for (const Demand& demand :
       link.terms == kNone ? std::span<const Demand>{} : graph().terms().demands(link.terms)) {
    facts.insert(facts.end(), {demand.fact, demand.or_else});
  }
  if (graph()[link.zone].kind == ZoneKind::door)
    facts.push_back({Fact::Sort::door_can_be_entered, link.zone});
  for (const Fact& fact : facts) {
    if (truth(edge.from, fact) != Truth::maybe) continue;
    if (std::optional<Choice> choice = choice_about(fact)) return choice;
  }
  return std::nullopt;
}

/// False for a corner of a yard, where it makes no difference whether a block has ended up.
bool Ending::leads_out_of_yard(std::int32_t node) const {
  const auto is_in_yard = [&](std::int32_t at) {
    return graph()[setting_->nodes.zone_of(at)].yard != kNone;
  };
  bool leads_out = !is_in_yard(node);
  IndexSet found = area_;
  setting_->nodes.flood(node, Along::links, found, [&](std::int32_t next) {
    leads_out = leads_out || !is_in_yard(next);
    return !leads_out;
  });
  return leads_out;
}

/// Doors come first, since the count of keys then rules most endings out, and blocks last.
std::optional<Ending::Choice> Ending::next_choice() const {
  const auto rank = [&](const Choice& choice) {
    if (choice.zone != kNone) return graph()[choice.zone].kind == ZoneKind::door ? 0 : 1;
    return choice.fact.sort == Fact::Sort::value &&
                   setting_->nodes.course(choice.fact.index) == Course::of_blocks
               ? 2
               : 1;
  };
  std::optional<Choice> best;
  for (const Edge* edge : frontier_) {
    const std::optional<Choice> choice =
        area_.contains(edge->to) ? std::nullopt : choice_about(*edge);
    if (choice && (!best || rank(*choice) < rank(*best)) && leads_out_of_yard(edge->to))
      best = choice;
    if (best && rank(*best) == 0) break;
  }
  const auto keys = graph().zones_of(ZoneKind::key);
  const auto is_barred = [&](std::int32_t key) { return barred_.contains(key); };
  if (best || !is_met(setting_->game.goal(), std::ranges::none_of(keys, is_barred), has_exit_))
    return best;
  return Choice{*std::ranges::find_if_not(keys, [&](std::int32_t key) { return is_decided(key); })};
}

void Ending::choose(const Choice& choice, bool is_so) {
  const std::int32_t variable = choice.fact.index;
  if (choice.zone != kNone) {
    decide(choice.zone, is_so);
  } else if (choice.fact.sort == Fact::Sort::holds_key) {
    Keys& keys = keys_[choice.fact.index];
    is_so ? keys.least = choice.fact.least : keys.most = choice.fact.least - 1;
    heed_count(choice.fact.index);
  } else if (setting_->nodes.course(variable) == Course::of_blocks) {
    const std::int32_t yard = graph().terms().variables()[variable].yard;
    const IndexSet& where = setting_->yards[yard].where(choice.fact);
    is_so ? layouts_[yard] &= where : layouts_[yard] -= where;
  } else if (is_so) {
    has_risen_[variable] = Truth::yes;
  } else {
    has_risen_[variable] = Truth::no;
    for (const auto& [from, link] : graph().links_on_variable(variable)) {
      const auto updates = graph().terms().updates(link->terms);
      if (std::ranges::count(updates, variable, &Update::variable) > 0)
        decide(graph()[link->zone].owner, false);
    }
  }
  if (is_met(setting_->game.goal(), keys_left_ == 0, has_exit_)) is_possible_ = false;
}

}  // namespace leewave::detail
