// What the links between zones ask for and do, beyond the keys and doors that they enter.
//
// The zones know no rule for switches, ice or blocks. They take the counters of those from the
// rules as variables, and each search judges the same terms by what it knows of them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "level/graph/level_graph.hpp"

namespace leewave::detail {

/// "And" is the least of two, and "or" the greatest.
enum class Truth : std::uint8_t { no, maybe, yes };

constexpr Truth truth_of(bool is_so) { return is_so ? Truth::yes : Truth::no; }
constexpr Truth truth_of(bool may_be, bool must_be) {
  return may_be && !must_be ? Truth::maybe : truth_of(may_be);
}
constexpr Truth negated(Truth truth) { return truth_of(truth != Truth::yes, truth == Truth::no); }

struct Fact {
  enum class Sort : std::uint8_t {
    never,
    /// The variable of that index lies between two values.
    value,
    /// A key of that name is held.
    holds_key,
    // Of the zone of that index.
    door_is_open,
    door_can_be_entered,
    has_no_agent,
  };

  Sort sort = Sort::never;
  std::int32_t index = 0;
  std::int32_t least = 0;
  std::int32_t most = 0;

  /// For a variable that is known to lie between two values.
  Truth truth_between(std::int32_t low, std::int32_t high) const {
    return truth_of(high >= least && low <= most, low >= least && high <= most);
  }

  friend bool operator==(const Fact&, const Fact&) = default;
};

/// A Condition, in facts.
struct Demand {
  Fact fact;
  Fact or_else;
  Violation violation = Violation::none;
  /// Whose rule `fact` is.
  Cell cell;
};

/// An Effect, on a variable.
struct Update {
  Fact when;
  std::int32_t variable = 0;
  std::int32_t change = 0;

  friend bool operator==(const Update&, const Update&) = default;
};

/// A counter that is not about keys and doors.
struct Variable {
  Counter counter;
  /// Of a block, or of the flag of plates; otherwise kNone.
  std::int32_t yard = kNone;
  /// Of the steps that change it.
  bool rises = false;
  bool falls = false;
  /// True if every such step takes it from 0 to 1, or back, and asks about nothing else for that.
  bool is_a_bit = true;
  /// True if some step is easier while it is low.
  bool may_hurt = false;
};

class LinkTerms {
 public:
  struct Entry {
    /// One of the steps that have these terms.
    Cell from;
    Cell to;
    /// True for the link from a ride to its own cell. It is open just when the demands, which are
    /// those of the dictated step, are not met.
    bool ends_ride = false;
    /// The yard in which the step may push a block, or kNone.
    std::int32_t yard = kNone;
    std::uint32_t first_demand = 0;
    std::uint32_t demands = 0;
    std::uint32_t first_update = 0;
    std::uint32_t updates = 0;
  };

  /// `cells` must outlive this.
  explicit LinkTerms(const LevelGraph& cells) : cells_{cells} {}

  /// The index of the step's terms; kNone if they are plain.
  std::int32_t add_step(Cell from, Cell to);
  /// The same for the end of a ride; kNone if it has none, unless it is `wanted` all the same.
  std::int32_t add_end_of(Ride ride, bool wanted);
  /// Until this is called, facts have the index of a cell in place of that of its zone.
  template <class ZoneAt>
  void name_zones(ZoneAt zone_at) {
    for (Demand& demand : demands_) {
      for (Fact* fact : {&demand.fact, &demand.or_else}) {
        if (fact->sort < Fact::Sort::door_is_open) continue;
        fact->index = zone_at(cells_.level().shape().cell(fact->index));
      }
    }
  }

  bool is_empty() const { return entries_.empty(); }
  std::size_t memory() const { return bytes_of(entries_, demands_, updates_); }
  const Entry& operator[](std::int32_t terms) const { return entries_[terms]; }
  std::span<const Demand> demands(std::int32_t terms) const {
    return {demands_.data() + entries_[terms].first_demand, entries_[terms].demands};
  }
  /// None for kNone.
  std::span<const Update> updates(std::int32_t terms) const {
    if (terms == kNone) return {};
    return {updates_.data() + entries_[terms].first_update, entries_[terms].updates};
  }
  /// True if the terms change no variable that can fall.
  bool only_raise(std::int32_t terms) const;
  /// True if they are met, and change nothing, for anyone who has once entered their cell.
  bool stay_met(std::int32_t terms) const;
  bool are_alike(std::int32_t terms, std::int32_t other) const;
  std::span<const Variable> variables() const { return variables_; }
  /// kNone for a counter that no link mentions.
  std::int32_t variable_of(Counter counter) const {
    const auto found = variable_of_.find(counter.index);
    return found == variable_of_.end() ? kNone : found->second;
  }

  /// Whether a link with these terms is open. `truth(fact, as_it_is)` is what the caller knows.
  /// A "what if?" may keep the player from a door, but must not stop a ride at it: so the facts of
  /// a ride's end are asked for as they are.
  template <class TruthOf>
  Truth judge(std::int32_t terms, TruthOf truth) const {
    const bool ends_ride = entries_[terms].ends_ride;
    Truth all = Truth::yes;
    for (const Demand& demand : demands(terms)) {
      Truth either = truth(demand.fact, ends_ride);
      if (either != Truth::yes && demand.or_else.sort != Fact::Sort::never) {
        either = std::max(either, truth(demand.or_else, ends_ride));
      }
      all = std::min(all, either);
      if (all == Truth::no) break;
    }
    return ends_ride ? negated(all) : all;
  }

 private:
  std::int32_t add_variable(Counter counter);
  Fact fact_of(Test test, Cell cell);
  Fact fact_about(Fact::Sort sort, Cell cell) const;
  void add_demands(Entry& entry);

  const LevelGraph& cells_;
  std::vector<Entry> entries_;
  std::vector<Demand> demands_;
  std::vector<Update> updates_;
  std::vector<Variable> variables_;
  std::unordered_map<std::int32_t, std::int32_t> variable_of_;
  Terms terms_;
};

}  // namespace leewave::detail
