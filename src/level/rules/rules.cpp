#include "level/rules/rules.hpp"

#include <algorithm>
#include <utility>

namespace leewave::detail {
namespace {

/// A meaning with any field but these has a rule for which nothing is claimed.
bool is_about_keys_and_doors(const Meaning& is) {
  return is.kind != Kind::block && is == Meaning{.kind = is.kind,
                                                 .name = is.name,
                                                 .count = is.count,
                                                 .arrow = is.arrow,
                                                 .cost = is.cost,
                                                 .walls = is.walls,
                                                 .portal_name = is.portal_name,
                                                 .link = is.link};
}

Properties properties_of(const Level& level, Movement movement) {
  bool is_two_way = level.one_way_cells().empty();
  for (const Cell cell : level.special_cells()) {
    if (!is_about_keys_and_doors(level.given_meaning(cell))) return 0;
    if (level.given_meaning(cell).link) is_two_way = false;
  }
  const bool has_unit_steps = movement.moves == Moves::four && !level.has_costs() &&
                              !level.has_thin_walls() && is_two_way && level.portals().empty();
  return kOnlyKeysAndDoors | kKeysNeverHurt | kKeysLast | (is_two_way ? kTwoWay : 0) |
         (level.starts().size() == 1 ? kOneAgent : 0) | (has_unit_steps ? kUnitSteps : 0);
}

}  // namespace

Rules::Rules(const Level& level, MovementOptions movement, std::optional<Goal> goal,
             Properties most)
    : level_{&level},
      movement_{level.movement(movement)},
      goal_{goal.value_or(level.goal())},
      properties_{properties_of(level, movement_) & most} {
  level.require_playable(goal_);
  std::vector<int> doors_of_name(level.options().consumable.empty() ? 0 : level.key_names().size());
  for (const Door& door : doors_of_name.empty() ? std::span<const Door>{} : level.doors()) {
    ++doors_of_name[door.name];
  }
  // No other door misses the keys of a name that has only one. So with four moves, where it makes
  // no difference when a door opens, they may as well last.
  const bool lone_doors_are_free = has(kOnlyKeysAndDoors) && movement_.moves == Moves::four;
  locks_.reserve(level.doors().size());
  for (const Door& door : level.doors()) {
    const bool spends = level.key_names()[door.name].consumable &&
                        (doors_of_name[door.name] > 1 || !lone_doors_are_free);
    locks_.push_back({door.name, door.count, spends});
    if (spends) properties_ &= ~kKeysLast;
  }
}

Counter Rules::counters(std::size_t count) {
  return {std::exchange(counter_count_, counter_count_ + static_cast<std::int32_t>(count))};
}

/// What it takes to enter a cell. Beside a diagonal, the cell is open while each first test holds.
void Rules::guard(Cell cell, Terms& terms) const {
  if (level_->kind(cell) == Kind::wall) terms.forbid(Violation::wall, cell);
  if (level_->kind(cell) == Kind::lock) {
    const std::int32_t door = level_->item_at(cell);
    const Lock lock = locks_[door];
    terms.require(Violation::lock, cell, lock.is_open(paid[door], held[lock.name]),
                  lock.fits(held[lock.name]));
  }
  if (has(kOnlyKeysAndDoors)) return;
  const Meaning& is = level_->given_meaning(cell);
  if (!is.needs.empty()) {
    terms.require(Violation::needs, cell, held[level_->key_name_index(is.needs)] >= 1);
  }
  if (!is.gate_name.empty()) guard_gate(cell, is, terms);
  if (is.is_fragile) terms.require(Violation::fragile, cell, broken_at(cell) == 0);
  if (!level_->blocks().empty() && (is.kind == Kind::block || takes_blocks(cell))) {
    terms.require(Violation::block, cell, block_at(cell) == 0);
  }
}

/// To ask for each plate by itself tells a search more than to ask for their number.
void Rules::guard_gate(Cell cell, const Meaning& is, Terms& terms) const {
  const std::vector<Cell>& plates = level_->flags()[level_->flag_index(is.gate_name)].plates;
  if (is.open_when == OpenWhen::off || plates.empty() || level_->blocks().empty()) {
    terms.require(Violation::gate, cell, gate_test(cell));
    return;
  }
  for (const Cell plate : plates) terms.require(Violation::gate, cell, block_at(plate) == 1);
}

Test Rules::gate_test(Cell gate) const {
  const Meaning& is = level_->given_meaning(gate);
  const std::int32_t index = level_->flag_index(is.gate_name);
  const auto on = std::max(1, static_cast<std::int32_t>(level_->flags()[index].plates.size()));
  return is.open_when == OpenWhen::on ? flag[index] == on : flag[index] < on;
}

Counter Rules::broken_at(Cell cell) const {
  const std::span<const Cell> special = level_->special_cells();
  return broken[static_cast<std::int32_t>(std::ranges::lower_bound(special, cell) -
                                          special.begin())];
}

bool Rules::takes_blocks(Cell cell) const {
  const Kind kind = level_->kind(cell);
  if (kind == Kind::floor || kind == Kind::cost) return true;
  if (kind != Kind::start && kind != Kind::plate && kind != Kind::block) return false;
  const Meaning& is = level_->given_meaning(cell);
  return is ==
         Meaning{.kind = kind, .cost = is.cost, .walls = is.walls, .plate_name = is.plate_name};
}

std::vector<Counter> Rules::raised_at_first() const {
  std::vector<Counter> raised;
  for (const Cell cell : level_->blocks()) {
    raised.push_back(block_at(cell));
    const std::string& plate = level_->given_meaning(cell).plate_name;
    if (!plate.empty()) raised.push_back(flag[level_->flag_index(plate)]);
  }
  return raised;
}

/// What entering a cell does.
void Rules::arrive(Cell cell, Terms& terms) const {
  if (level_->kind(cell) == Kind::key) {
    const std::int32_t item = level_->item_at(cell);
    for (const Counter counter : {taken[item], held[level_->keys()[item].name], keys_taken}) {
      terms.add(1, counter, taken[item] == 0);
    }
  }
  if (level_->kind(cell) == Kind::lock) {
    const std::int32_t door = level_->item_at(cell);
    if (const Lock lock = locks_[door]; lock.spends) {
      terms.add(1, paid[door], paid[door] == 0);
      terms.add(-lock.count, held[lock.name], paid[door] == 0);
    }
  }
  if (has(kOnlyKeysAndDoors)) return;
  const Meaning& is = level_->given_meaning(cell);
  if (!is.switch_name.empty()) {
    const Counter own = flag[level_->flag_index(is.switch_name)];
    if (is.sets != Sets::off) terms.add(1, own, own == 0);
    if (is.sets != Sets::on) terms.add(-1, own, own == 1);
  }
  if (is.is_fragile) terms.add(1, broken_at(cell), broken_at(cell) == 0);
}

/// Lets a straight step enter a block, if there is room beyond. It follows `guard`.
void Rules::push(Cell cell, Direction step, Terms& terms) const {
  const Cell beyond = cell + offset(step);
  if (terms.conditions.empty() || terms.conditions.back().violation != Violation::block ||
      !level_->shape().contains(beyond) || !takes_blocks(beyond) ||
      level_->thin_wall_met(cell, step)) {
    return;
  }
  terms.conditions.back().other_test = block_at(beyond) == 0;
  terms.pushes_to = beyond;
  for (const auto& [place, change] : {std::pair{cell, -1}, {beyond, 1}}) {
    terms.add(change, block_at(place), block_at(cell) == 1);
    const std::string& plate = level_->given_meaning(place).plate_name;
    if (!plate.empty()) terms.add(change, flag[level_->flag_index(plate)], block_at(cell) == 1);
  }
}

std::optional<Cell> Rules::dictated_after(Cell from, Cell to) const {
  if (has(kOnlyKeysAndDoors) || (goal_ == Goal::exit && level_->kind(to) == Kind::exit)) return {};
  const Meaning& is = level_->given_meaning(to);
  if (is.is_forced) return link_from(to);
  if (is.conveyor != Direction::none) return to + offset(is.conveyor);
  if (is.is_ice && step_between(from, to) != Direction::portal) return to + (to - from);
  return {};
}

/// What is closed counts as a wall, except that no step squeezes past it.
void Rules::pass_corner(Cell from, Direction step, Terms& terms) const {
  const auto [a, b] = cells_beside(from, step);
  const bool are_walls = level_->kind(a) == Kind::wall && level_->kind(b) == Kind::wall;
  if (are_walls && may_pass_between(movement_.corners, 0, 0, 1) == 1) return;
  std::vector<Condition>& all = terms.conditions;
  const auto first = std::ssize(all);
  guard(a, terms);
  const auto middle = std::ssize(all);
  guard(b, terms);
  const auto last = std::ssize(all);
  const bool one_is_enough = may_pass_between(movement_.corners, 0, 1, 1) == 1;
  for (auto i = first; i < last; ++i) {
    if (!one_is_enough) terms.require(Violation::corner, all[i].cell, all[i].test);
    for (auto j = middle; one_is_enough && i < middle && j < last; ++j) {
      all.push_back({Violation::corner, a, all[i].test, b, all[j].test});
    }
  }
  all.erase(all.begin() + first, all.begin() + last);
}

void Rules::list_terms(Cell from, Cell to, Terms& terms) const {
  terms.conditions.clear();
  terms.effects.clear();
  terms.pushes_to.reset();
  const bool is_inside = level_->shape().contains(to);
  const Direction step = is_inside ? step_between(from, to) : Direction::none;
  if (step == Direction::none) {
    terms.forbid(is_inside ? Violation::not_adjacent : Violation::outside, to);
    return;
  }
  if (step != Direction::portal && level_->kind(to) != Kind::wall) {
    if (level_->thin_wall_met(from, step)) terms.forbid(Violation::thin_wall, to);
    for (const Cell cell : {from, to}) {
      if (goes_against(step, level_->arrow(cell))) terms.forbid(Violation::one_way, cell);
    }
  }
  guard(to, terms);
  if (is_diagonal(step)) pass_corner(from, step, terms);
  if (is_step_of(Moves::four, step)) push(to, step, terms);
  arrive(to, terms);
}

/// Direction::portal along a link or between two ends of a portal, and Direction::none if no step
/// joins the cells.
Direction Rules::step_between(Cell from, Cell to) const {
  if (from != to && (link_from(from) == to || level_->share_portal(from, to)))
    return Direction::portal;
  const Direction step = direction_of(to - from);
  return is_step_of(movement_.moves, step) ? step : Direction::none;
}

double Rules::cost(Cell from, Cell to) const {
  const bool is_slanted = is_diagonal(direction_of(to - from));
  return (is_slanted ? length_of(step_between(from, to), movement_) : 1) * level_->cost(to);
}

std::optional<Cell> Rules::obstacle(Cell from, Cell to) const {
  Terms terms;
  list_terms(from, to, terms);
  const auto found = std::ranges::find_if_not(terms.conditions, &Condition::is_possible);
  return found == terms.conditions.end() ? std::nullopt : std::optional{found->cell};
}

}  // namespace leewave::detail
