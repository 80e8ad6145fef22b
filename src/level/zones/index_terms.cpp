// Lists the links of a ZoneGraph by what their terms are about.
#include <algorithm>

#include "level/zones/zones.hpp"

namespace leewave::detail {

void ZoneGraph::index_terms() {
  is_reversible_ = false;
  hurting_names_.resize(level().key_names().size());
  std::vector<std::pair<std::int32_t, PlacedLink>> watchers;
  for (std::int32_t zone = 0; zone < size(); ++zone) {
    bool updates = false;
    for (const ZoneLink& link : links_from(zone)) {
      if (link.terms == kNone) continue;
      note_facts({zone, &link}, watchers);
      updates = updates || !terms_.updates(link.terms).empty();
    }
    if (updates) before_updates_.push_back(zone);
  }
  watchers_ = {terms_.variables().size() + hurting_names_.size(), watchers};
  only_opens_ =
      only_opens_ && std::ranges::none_of(terms_.variables(), [](const Variable& variable) {
        return variable.falls || (variable.rises && variable.may_hurt);
      });
  for (Zone& zone : zones_) {
    if (zone.kind == ZoneKind::door && may_hurt(zone.name)) zone.is_flank = true;
  }
}

void ZoneGraph::note_facts(PlacedLink placed,
                           std::vector<std::pair<std::int32_t, PlacedLink>>& watchers) {
  const std::int32_t terms = placed.link->terms;
  const auto first_name = static_cast<std::int32_t>(terms_.variables().size());
  const auto note = [&](const Fact& fact) {
    if (fact.sort == Fact::Sort::value) watchers.emplace_back(fact.index, placed);
    if (fact.sort <= Fact::Sort::value || fact.sort == Fact::Sort::has_no_agent) return;
    const std::int32_t name =
        fact.sort == Fact::Sort::holds_key ? fact.index : zones_[fact.index].name;
    watchers.emplace_back(first_name + name, placed);
    if (fact.sort == Fact::Sort::door_is_open)
      zones_[zones_[fact.index].owner].is_flank = zones_[fact.index].is_flank = true;
    if (terms_[terms].ends_ride) hurting_names_[name] = true;
  };
  for (const Demand& demand : terms_.demands(terms)) {
    note(demand.fact);
    note(demand.or_else);
  }
  // An update of a block has the same fact as one of the demands.
  for (const Update& update : terms_.updates(terms)) {
    if (terms_[terms].yard == kNone || terms_.variables()[update.variable].yard == kNone)
      note(update.when);
  }
  if (const Zone& entered = zones_[placed.link->zone]; entered.kind == ZoneKind::door) {
    watchers.emplace_back(first_name + entered.name, placed);
  }
}

}  // namespace leewave::detail
