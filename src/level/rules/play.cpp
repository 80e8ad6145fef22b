#include "level/rules/play.hpp"

#include <algorithm>
#include <cstdlib>

namespace leewave::detail {

Play::Play(const Rules& rules)
    : rules_{&rules},
      positions_(rules.level().starts().begin(), rules.level().starts().end()),
      values_(rules.counter_count()) {
  for (const Counter counter : rules.raised_at_first()) ++values_[counter.index];
}

bool Play::has_every_key() const {
  return value(rules_->keys_taken) == std::ssize(rules_->level().keys());
}

const Condition* Play::judge(std::int32_t agent, Cell from, Cell to) {
  rules_->list_terms(from, to, terms_);
  for (const Condition& condition : terms_.conditions) {
    if (!holds(condition.test) && !holds(condition.other_test)) return &condition;
  }
  if (terms_.pushes_to && value(rules_->block_at(to)) == 1 &&
      std::ranges::count(positions_, *terms_.pushes_to) >
          (positions_[agent] == terms_.pushes_to ? 1 : 0)) {
    return &(refusal_ = {Violation::block, to});
  }
  return nullptr;
}

bool Play::would_change() const {
  return std::ranges::any_of(terms_.effects, [&](Test when) { return holds(when); }, &Effect::when);
}

const Condition* Play::take(Step step) {
  const Cell from = positions_[step.agent];
  if (dictated_ && step != dictated_) {
    return &(refusal_ = {Violation::dictated, positions_[dictated_->agent]});
  }
  if (const Condition* broken = judge(step.agent, from, step.cell)) return broken;
  std::erase_if(terms_.effects, [&](const Effect& effect) { return !holds(effect.when); });
  for (const Effect& effect : terms_.effects) values_[effect.counter.index] += effect.change;
  last_effects_.swap(terms_.effects);
  place(step.agent, step.cell);
  const std::optional<Cell> next = rules_->dictated_after(from, step.cell);
  dictated_.reset();
  if (next && judge(step.agent, step.cell, *next) == nullptr) dictated_ = {step.agent, *next};
  return nullptr;
}

std::size_t Play::follow(std::span<const Step> steps) {
  std::size_t taken = 0;
  while (taken < steps.size() && !is_won()) {
    const Step step = steps[taken];
    if (step.agent < 0 || step.agent >= std::ssize(positions_)) break;
    const Cell from = positions_[step.agent];
    const std::int32_t keys = value(rules_->keys_taken);
    if (take(step) != nullptr) break;
    cost_ += rules_->cost(from, step.cell);
    if (value(rules_->keys_taken) > keys) pickups_.push_back(step.cell);
    taken += 1 + cross_floor(step.agent, steps.subspan(taken + 1));
  }
  return taken;
}

/// Takes the mover's steps for as long as they are straight and on plain floor, and so have no
/// terms.
std::size_t Play::cross_floor(std::int32_t mover, std::span<const Step> steps) {
  const Level& level = rules_->level();
  Cell here = positions_[mover];
  if (!rules_->has(kOnlyKeysAndDoors) || level.kind(here) != Kind::floor) return 0;
  std::size_t taken = 0;
  double cost = cost_;
  for (const auto& [agent, cell] : steps) {
    if (agent != mover || !level.shape().contains(cell) || level.kind(cell) != Kind::floor ||
        level.thin_walls(cell) != 0 ||
        std::abs(cell.row - here.row) + std::abs(cell.col - here.col) != 1) {
      break;
    }
    here = cell;
    ++taken;
    ++cost;
  }
  positions_[mover] = here;
  cost_ = cost;
  return taken;
}

void Play::place(std::int32_t agent, Cell cell) {
  const auto is_exit = [&](Cell at) { return rules_->level().kind(at) == Kind::exit ? 1 : 0; };
  agents_on_exits_ += is_exit(cell) - is_exit(positions_[agent]);
  positions_[agent] = cell;
}

}  // namespace leewave::detail
