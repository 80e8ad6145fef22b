#include "level/graph/level_graph.hpp"

namespace leewave::detail {

// The rules only take steps away from those that walls allow, or add far ones. So they are asked
// only near the cells that have any.
LevelGraph::LevelGraph(const Rules& rules, Budget& budget)
    : rules_{rules},
      budget_{budget},
      lease_{budget},
      yards_{rules, budget},
      stride_{level().shape().cols + 1},
      ways_(place_of({level().shape().rows + 1, 1})) {
  find_ways_among_walls();
  if (level().has_thin_walls()) close_ways_at_thin_walls();
  const std::span<const Cell> special = level().special_cells();
  for (const Cell cell : special) {
    ask_about_ways(cell, 0xFF);
    rules.for_each_far_target(cell, [&](Cell target) {
      add_links(cell, target);
      if (!std::ranges::binary_search(special, target) && level().share_portal(cell, target))
        add_links(target, cell);
    });
  }
  for (const Cell cell : yards_.cells()) ask_about_ways(cell, 0xFF);
  // A diagonal that passes a cell begins straight beside it.
  const auto ask_beside = [&](Cell cell) {
    for (const Direction side : steps_of(Moves::four)) ask_about_ways(cell + offset(side), 0xF0);
  };
  if (rules.movement().moves == Moves::eight) {
    std::ranges::for_each(special, ask_beside);
    std::ranges::for_each(yards_.cells(), ask_beside);
    for (const Door& door : level().doors()) std::ranges::for_each(door.cells, ask_beside);
  }
  if (!rules.has(kOnlyKeysAndDoors)) list_rides();
}

/// A row of cells at a time.
void LevelGraph::find_ways_among_walls() {
  const Shape shape = level().shape();
  std::vector<std::uint8_t> is_open(ways_.size());
  for (std::int32_t row = 0; row < shape.rows; ++row) {
    std::ranges::transform(level().kinds().subspan(shape.index({row, 0}), shape.cols),
                           &is_open[place_of({row, 0})],
                           [](Kind kind) { return kind == Kind::wall ? 0 : 0xFF; });
  }
  const Place first = place_of({});
  const Place count = place_of({shape.rows - 1, shape.cols}) - first;
  const std::uint8_t* const open = &is_open[first];
  std::uint8_t* const ways = &ways_[first];
  for (const Direction step : steps_of(rules_.movement().moves)) {
    const std::uint8_t* const to = open + jump(step);
    // Beside a straight step lie its own two ends.
    const std::uint8_t* const a = open + offset(step).col;
    const std::uint8_t* const b = to - offset(step).col;
    const Corners corners = rules_.movement().corners;
    const std::uint8_t mask = bit(step);
    for (Place at = 0; at < count; ++at) {
      ways[at] |=
          mask & open[at] & to[at] & may_pass_between<std::uint8_t>(corners, a[at], b[at], 0xFF);
    }
  }
}

void LevelGraph::close_ways_at_thin_walls() {
  for (std::size_t at = 0; at < level().shape().size(); ++at) {
    // A step that meets a thin wall begins or ends beside it.
    const Cell cell = level().shape().cell(at);
    if (level().thin_walls(cell) == 0) continue;
    for (const Direction step : steps_of(rules_.movement().moves)) {
      if (!has_way(cell, step) || !level().thin_wall_met(cell, step)) continue;
      ways_[place_of(cell)] ^= bit(step);
      ways_[place_of(cell + offset(step))] ^= bit(opposite(step));
    }
  }
}

/// Turns into links those of `ways` that are not plain, or cannot be taken back.
void LevelGraph::ask_about_ways(Cell cell, std::uint8_t ways) {
  for (const Direction step : steps_of(rules_.movement().moves)) {
    if ((ways_[place_of(cell)] & ways & bit(step)) == 0) continue;
    const Cell next = cell + offset(step);
    const std::size_t before = links_.size();
    const bool is_free = add_links(cell, next);
    if (add_links(next, cell) && is_free) {
      links_.resize(before);
      continue;
    }
    ways_[place_of(cell)] ^= bit(step);
    ways_[place_of(next)] ^= bit(opposite(step));
  }
}

void LevelGraph::add_link(GuardedStep step) {
  budget_.spend(16);
  if (links_.size() == links_.capacity()) lease_.grow((links_.size() + 1) * sizeof(GuardedStep));
  links_.push_back(step);
}

/// True if the step is plain.
bool LevelGraph::add_links(Cell from, Cell to) {
  if (rules_.has(kOnlyKeysAndDoors)) return add_links_past_doors(from, to);
  list_terms(from, to, terms_);
  if (!terms_.is_possible()) return false;
  add_link({from, to});
  return are_plain(terms_) && !rules_.dictated_after(from, to);
}

/// A link for each least set of doors that lets the step by. True if it needs none.
bool LevelGraph::add_links_past_doors(Cell from, Cell to) {
  rules_.list_terms(from, to, terms_);
  const auto door_at = [&](Cell cell) {
    return level().kind(cell) == Kind::lock ? level().item_at(cell) : kNone;
  };
  const auto add_if_enough = [&](Guards open) {
    const auto holds = [&](Test test, Cell cell) {
      return test.is_possible() && (cell == to || door_at(cell) == kNone ||
                                    door_at(cell) == open[0] || door_at(cell) == open[1]);
    };
    for (const Condition& asked : terms_.conditions) {
      if (!holds(asked.test, asked.cell) && !holds(asked.other_test, asked.other_cell))
        return false;
    }
    add_link({from, to, open});
    return true;
  };
  if (add_if_enough(kUnguarded)) return true;
  if (!is_diagonal(direction_of(to - from))) return false;
  const auto [a, b] = cells_beside(from, direction_of(to - from));
  const bool first_is_enough = add_if_enough({door_at(a), kNone});
  if (!add_if_enough({door_at(b), kNone}) && !first_is_enough)
    add_if_enough({door_at(a), door_at(b)});
  return false;
}

bool LevelGraph::are_plain(const Terms& terms) const {
  return std::ranges::all_of(
             terms.conditions,
             [](const Condition& asked) { return asked.violation == Violation::lock; }) &&
         std::ranges::all_of(terms.effects, [&](const Effect& effect) {
           return rules_.is_of_keys(effect.counter);
         });
}

void LevelGraph::list_terms(Cell from, Cell to, Terms& terms) const {
  rules_.list_terms(from, to, terms);
  if (terms.pushes_to && (yards_.at(to) == kNone || yards_.at(*terms.pushes_to) != yards_.at(to))) {
    drop_pushes_outside_yards(to, terms);
  }
  // A door keeps its own test, so that a "what if?" can hold it shut.
  const auto is_needless = [&](Test test, Cell cell) {
    return is_certain(test, from) && level().kind(cell) != Kind::lock;
  };
  std::erase_if(terms.conditions, [&](const Condition& asked) {
    return is_needless(asked.test, asked.cell) || is_needless(asked.other_test, asked.other_cell);
  });
}

void LevelGraph::drop_pushes_outside_yards(Cell to, Terms& terms) const {
  terms.pushes_to.reset();
  for (Condition& asked : terms.conditions) {
    if (asked.violation == Violation::block) asked.other_test = {};
  }
  std::erase_if(terms.effects, [&](const Effect& effect) {
    return effect.when.counter == rules_.block_at(to).index;
  });
}

/// No block is outside the yards, and who has entered terrain holds what it needs.
bool LevelGraph::is_certain(Test test, Cell from) const {
  if (test.counter >= rules_.block.index) {
    return test.admits(0) && yards_.at(rules_.cell_of_block({test.counter})) == kNone;
  }
  if (level().kind(from) <= Kind::start || !rules_.is_of_keys({test.counter})) return false;
  const std::string& needs = level().given_meaning(from).needs;
  return !needs.empty() && test == (rules_.held[level().key_name_index(needs)] >= 1);
}

std::int32_t LevelGraph::yard_of(Counter counter) const {
  if (counter.index >= rules_.block.index) return yards_.at(rules_.cell_of_block(counter));
  if (rules_.is_of_keys(counter) || counter.index >= rules_.broken.index) return kNone;
  for (const Cell plate : level().flags()[counter.index - rules_.flag.index].plates) {
    if (yards_.at(plate) != kNone) return yards_.at(plate);
  }
  return kNone;
}

void LevelGraph::list_rides() {
  for (const GuardedStep& step : links_) {
    if (const auto next = rules_.dictated_after(step.from, step.to))
      rides_.push_back({step.to, *next});
  }
  lease_.grow(bytes_of(rides_));
  std::ranges::sort(rides_);
  rides_.erase(std::ranges::unique(rides_).begin(), rides_.end());
  std::erase_if(rides_, [&](Ride ride) {
    list_terms(ride.cell, ride.next, terms_);
    return !terms_.is_possible();
  });
}

std::int32_t LevelGraph::index_of(Ride ride) const {
  const auto found = std::ranges::lower_bound(rides_, ride);
  return found != rides_.end() && *found == ride ? static_cast<std::int32_t>(found - rides_.begin())
                                                 : kNone;
}

std::int32_t LevelGraph::ride_after(Cell from, Cell to) const {
  const std::optional<Cell> next = rides_.empty() ? std::nullopt : rules_.dictated_after(from, to);
  return next ? index_of({to, *next}) : kNone;
}

}  // namespace leewave::detail
