// A game in progress, a step at a time. It knows no rule but through their Terms.
#pragma once

#include "level/rules/rules.hpp"

namespace leewave::detail {

class Play {
 public:
  /// `rules` must outlive the play.
  explicit Play(const Rules& rules);

  const Rules& rules() const { return *rules_; }
  std::span<const Cell> positions() const { return positions_; }
  std::int32_t value(Counter counter) const { return values_[counter.index]; }
  /// Of the steps that were followed, added up in their order.
  double cost() const { return cost_; }
  /// The only step that may come next, if there is one.
  std::optional<Step> dictated() const { return dictated_; }
  /// Where they picked keys up.
  std::span<const Cell> pickups() const { return pickups_; }
  bool holds(Test test) const { return test.admits(values_[test.counter]); }
  bool has_every_key() const;
  bool is_won() const { return is_met(rules_->goal(), has_every_key(), agents_on_exits_ > 0); }

  /// The condition that the step would break, were the agent free at `from`, or null. Valid until
  /// the next call.
  const Condition* judge(std::int32_t agent, Cell from, Cell to);
  /// True if the step that was judged last would change a counter.
  bool would_change() const;
  /// Takes the step of an agent that there is, unless it breaks a condition.
  const Condition* take(Step step);
  /// What the step that was taken last did.
  std::span<const Effect> last_effects() const { return last_effects_; }
  /// Takes steps until one is illegal or the goal is met, and returns their number.
  std::size_t follow(std::span<const Step> steps);

 private:
  std::size_t cross_floor(std::int32_t mover, std::span<const Step> steps);
  void place(std::int32_t agent, Cell cell);

  const Rules* rules_;
  std::vector<Cell> positions_;
  std::vector<std::int32_t> values_;
  std::int32_t agents_on_exits_ = 0;
  double cost_ = 0;
  std::vector<Cell> pickups_;
  std::optional<Step> dictated_;
  Condition refusal_;  // of a step, for a cause that no counter shows
  Terms terms_;
  std::vector<Effect> last_effects_;
};

}  // namespace leewave::detail
