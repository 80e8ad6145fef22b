#include "level/zones/link_terms.hpp"

#include <cstdlib>

namespace leewave::detail {

std::int32_t LinkTerms::add_variable(Counter counter) {
  const auto [entry, is_new] =
      variable_of_.try_emplace(counter.index, static_cast<std::int32_t>(variables_.size()));
  if (is_new) variables_.push_back({counter, cells_.yard_of(counter)});
  return entry->second;
}

Fact LinkTerms::fact_about(Fact::Sort sort, Cell cell) const {
  return {sort, static_cast<std::int32_t>(cells_.level().shape().index(cell))};
}

/// `test` is a rule of `cell`.
Fact LinkTerms::fact_of(Test test, Cell cell) {
  const Rules& rules = cells_.rules();
  if (!test.is_possible()) return {};
  if (!rules.is_of_keys({test.counter})) {
    return {Fact::Sort::value, add_variable({test.counter}), test.least, test.most};
  }
  if (rules.level().kind(cell) == Kind::lock) {
    const std::int32_t door = rules.level().item_at(cell);
    const Lock lock = rules.locks()[door];
    if (test == lock.is_open(rules.paid[door], rules.held[lock.name]))
      return fact_about(Fact::Sort::door_is_open, cell);
  }
  return {Fact::Sort::holds_key, test.counter - rules.held.index};
}

void LinkTerms::add_demands(Entry& entry) {
  entry.first_demand = static_cast<std::uint32_t>(demands_.size());
  for (const auto& [violation, cell, test, other_cell, other_test] : terms_.conditions) {
    if (violation != Violation::lock) {
      demands_.push_back({fact_of(test, cell), fact_of(other_test, other_cell), violation,
                          test.is_possible() ? cell : other_cell});
    } else if (entry.ends_ride) {
      demands_.push_back({fact_about(Fact::Sort::door_can_be_entered, cell), {}, violation, cell});
    }
  }
  if (terms_.pushes_to && cells_.level().starts().size() > 1) {
    demands_.push_back({fact_of(cells_.rules().block_at(entry.to) == 0, entry.to),
                        fact_about(Fact::Sort::has_no_agent, *terms_.pushes_to), Violation::block,
                        entry.to});
  }
  entry.demands = static_cast<std::uint32_t>(demands_.size()) - entry.first_demand;
  for (const Demand& demand : std::span{demands_}.last(entry.demands)) {
    for (const Fact& fact : {demand.fact, demand.or_else}) {
      if (fact.sort != Fact::Sort::value) continue;
      if (entry.ends_ride || fact.least == 0) variables_[fact.index].may_hurt = true;
    }
  }
}

std::int32_t LinkTerms::add_step(Cell from, Cell to) {
  cells_.list_terms(from, to, terms_);
  if (cells_.are_plain(terms_)) return kNone;
  Entry entry{from, to, false, terms_.pushes_to ? cells_.yards().at(to) : kNone};
  add_demands(entry);
  entry.first_update = static_cast<std::uint32_t>(updates_.size());
  for (const auto& [when, counter, change] : terms_.effects) {
    if (cells_.rules().is_of_keys(counter)) continue;
    updates_.push_back({fact_of(when, to), add_variable(counter), change});
    Variable& changed = variables_[updates_.back().variable];
    (change > 0 ? changed.rises : changed.falls) = true;
    changed.is_a_bit =
        changed.is_a_bit && std::abs(change) == 1 && when == (counter == (change > 0 ? 0 : 1));
    ++entry.updates;
  }
  entries_.push_back(entry);
  return static_cast<std::int32_t>(entries_.size()) - 1;
}

std::int32_t LinkTerms::add_end_of(Ride ride, bool wanted) {
  cells_.list_terms(ride.cell, ride.next, terms_);
  if (terms_.conditions.empty() && !wanted) return kNone;
  Entry entry{ride.cell, ride.next, true};
  add_demands(entry);
  entries_.push_back(entry);
  return static_cast<std::int32_t>(entries_.size()) - 1;
}

bool LinkTerms::only_raise(std::int32_t terms) const {
  return std::ranges::none_of(
      updates(terms), [&](const Update& update) { return variables_[update.variable].falls; });
}

bool LinkTerms::stay_met(std::int32_t terms) const {
  const auto lasts = [&](const Demand& demand) {
    const Fact& fact = demand.fact;
    return demand.violation == Violation::needs ||
           (demand.violation == Violation::gate && fact.least > 0 && !variables_[fact.index].falls);
  };
  return only_raise(terms) && std::ranges::all_of(demands(terms), lasts);
}

bool LinkTerms::are_alike(std::int32_t terms, std::int32_t other) const {
  if (terms == kNone || other == kNone) return terms == other;
  const auto facts = [](const Demand& demand) { return std::pair{demand.fact, demand.or_else}; };
  return entries_[terms].ends_ride == entries_[other].ends_ride &&
         std::ranges::equal(demands(terms), demands(other), {}, facts, facts) &&
         std::ranges::equal(updates(terms), updates(other));
}

}  // namespace leewave::detail
