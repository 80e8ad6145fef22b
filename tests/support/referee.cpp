#include "support/referee.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace leewave::support {

Referee::Referee(const Level& level, RefereeOptions options)
    : shape_{level.shape()},
      options_{std::move(options)},
      consumable_{level.options().consumable.begin(), level.options().consumable.end()} {
  std::map<const Object*, Cell> first_cell;
  bool has_exit = false;
  for (std::size_t index = 0; index < shape_.size(); ++index) {
    const Cell cell = shape_.cell(index);
    const Object* object = level.object_at(cell);
    meanings_.push_back(level.meaning(cell));
    meanings_.back().walls = 0;
    Sides sides = level.legend().entries()[level.legend().find(level.symbol(cell))].meaning.walls;
    for (const Object& placed : level.options().objects) {
      if (placed.size.contains(cell - placed.at)) sides |= placed.is.walls;
    }
    for (const Direction way :
         {Direction::up, Direction::down, Direction::left, Direction::right}) {
      if ((sides & side(way)) != 0) thin_walls_.insert(std::minmax({cell, cell + offset(way)}));
    }
    firsts_.push_back(object == nullptr ? cell : first_cell.emplace(object, cell).first->second);
    list_what_is_on(cell);
    if (at(cell).kind == Kind::exit) has_exit = true;
  }
  if (!options_.goal) options_.goal = level.options().goal;
  if (!options_.goal) options_.goal = has_exit ? Goal::exit : Goal::keys;
}

void Referee::list_what_is_on(Cell cell) {
  if (at(cell).kind == Kind::start) start_.agents += static_cast<char32_t>(shape_.index(cell));
  if (at(cell).kind == Kind::block) flip(start_, cell, kBlock);
  first_switches_.emplace(at(cell).switch_name, cell);
  if (!at(cell).plate_name.empty()) plates_.emplace(at(cell).plate_name, cell);
  if (at(cell).kind == Kind::key) keys_.push_back(cell);
}

std::size_t Referee::Hash::operator()(const State& state) const {
  const std::hash<std::u32string> hash;
  return (31 * hash(state.agents)) + hash(state.marks);
}

void Referee::flip(State& state, Cell cell, Mark mark) const {
  if (std::erase(state.marks, number(cell, mark)) > 0) return;
  state.marks.insert(std::ranges::lower_bound(state.marks, number(cell, mark)), number(cell, mark));
}

bool Referee::is_used(const State& state, Cell cell) const {
  return has(state, firsts_[shape_.index(cell)], kUsed);
}

int Referee::held(const State& state, const std::string& name) const {
  int count = 0;
  for (const char32_t mark : state.marks) {
    const Meaning& used = meanings_[mark / kMarks];
    if (mark % kMarks == kUsed && used.name == name)
      count += used.kind == Kind::key ? 1 : -used.count;
  }
  return count;
}

std::optional<std::string> Referee::key_on(const State& state, Cell cell) const {
  if (at(cell).kind != Kind::key || is_used(state, cell)) return std::nullopt;
  return at(cell).name;
}

bool Referee::is_won(const State& state) const {
  const bool every_key = std::ranges::all_of(keys_, [&](Cell key) { return is_used(state, key); });
  bool on_exit = false;
  for (int agent = 0; agent < agents(); ++agent) {
    on_exit = on_exit || at(position(state, agent)).kind == Kind::exit;
  }
  if (options_.goal == Goal::keys) return every_key;
  if (options_.goal == Goal::exit) return on_exit;
  return every_key && on_exit;
}

bool Referee::is_closed_lock(const State& state, Cell cell, bool as_it_is) const {
  const Meaning& lock = at(cell);
  if (lock.kind != Kind::lock) return false;
  if (!as_it_is && options_.jammed.contains(cell)) return true;
  if (consumable_.contains(lock.name)) return !is_used(state, cell);
  return held(state, lock.name) < lock.count;
}

bool Referee::is_on(const State& state, const std::string& flag) const {
  const auto [first, end] = plates_.equal_range(flag);
  if (first == end)
    return first_switches_.contains(flag) && has(state, first_switches_.at(flag), kOn);
  return std::all_of(first, end,
                     [&](const auto& plate) { return has(state, plate.second, kBlock); });
}

/// By terrain, a gate or a hole.
bool Referee::is_barred(const State& state, Cell cell, bool as_it_is) const {
  const Meaning& is = at(cell);
  if (!is.needs.empty() &&
      (held(state, is.needs) == 0 || (!as_it_is && options_.withheld == is.needs)))
    return true;
  if (!is.gate_name.empty() && is_on(state, is.gate_name) != (is.open_when == OpenWhen::on))
    return true;
  return has(state, cell, kBroken);
}

bool Referee::jumps(Cell from, Cell to) const {
  return at(from).link == to ||
         (!at(to).portal_name.empty() && at(from).portal_name == at(to).portal_name);
}

bool Referee::may_push(const State& state, Cell from, Cell to) const {
  const Cell beyond = to + (to - from);
  if (jumps(from, to) || (from.row != to.row && from.col != to.col)) return false;
  if (!shape_.contains(beyond) || has_thin_wall(to, beyond)) return false;
  if (has(state, beyond, kBlock) || std::ranges::count(state.agents, shape_.index(beyond)) > 0)
    return false;
  return std::ranges::all_of(at(beyond).parts(), [](const Meaning& part) {
    return std::set{Kind::floor, Kind::start, Kind::cost, Kind::plate, Kind::block}.contains(
        part.kind);
  });
}

bool Referee::may_walk(const State& state, Cell from, Cell to, bool as_it_is) const {
  const auto is_against = [&](Direction arrow) {
    return (arrow == Direction::up && to.row > from.row) ||
           (arrow == Direction::down && to.row < from.row) ||
           (arrow == Direction::left && to.col > from.col) ||
           (arrow == Direction::right && to.col < from.col);
  };
  if (is_against(at(from).arrow) || is_against(at(to).arrow)) return false;
  if (from.row == to.row || from.col == to.col) return !has_thin_wall(from, to);
  if (options_.movement.moves == Moves::four) return false;
  int walls = 0;
  int locks = 0;
  for (const Cell side : {Cell{from.row, to.col}, Cell{to.row, from.col}}) {
    if (has_thin_wall(from, side) || has_thin_wall(side, to)) return false;
    if (at(side).kind == Kind::wall) ++walls;
    if (is_closed_lock(state, side, as_it_is) || is_barred(state, side, as_it_is) ||
        has(state, side, kBlock))
      ++locks;
  }
  if (options_.movement.corners == Corners::never) return walls + locks == 0;
  if (options_.movement.corners == Corners::cut) return walls + locks < 2;
  return walls + locks < 2 || locks == 0;
}

std::vector<Cell> Referee::candidates(Cell cell) const {
  std::vector<Cell> cells;
  cells.reserve(9);
  for (int row = cell.row - 1; row <= cell.row + 1; ++row) {
    for (int col = cell.col - 1; col <= cell.col + 1; ++col) cells.push_back({row, col});
  }
  for (std::size_t other = 0; !at(cell).portal_name.empty() && other < shape_.size(); ++other) {
    if (meanings_[other].portal_name == at(cell).portal_name) cells.push_back(shape_.cell(other));
  }
  if (const std::optional<Cell> target = at(cell).link) cells.push_back(*target);
  return cells;
}

bool Referee::is_legal(const State& state, Step step, bool as_it_is) const {
  const Cell to = step.cell;
  if (step.agent < 0 || step.agent >= agents() || !shape_.contains(to)) return false;
  const Cell from = position(state, step.agent);
  if (from == to || at(to).kind == Kind::wall || is_barred(state, to, as_it_is)) return false;
  if (!jumps(from, to)) {
    if (std::abs(from.row - to.row) > 1 || std::abs(from.col - to.col) > 1) return false;
    if (!may_walk(state, from, to, as_it_is)) return false;
  }
  if (has(state, to, kBlock) && !may_push(state, from, to)) return false;
  return !is_closed_lock(state, to, as_it_is) ||
         ((as_it_is || !options_.jammed.contains(to)) && held(state, at(to).name) >= at(to).count);
}

std::optional<std::pair<Referee::State, double>> Referee::play(const State& state,
                                                               Step step) const {
  const auto [agent, to] = step;
  if (state.dictated && state.dictated != std::pair{agent, to}) return std::nullopt;
  if (!is_legal(state, step, false) || (!options_.endless && is_won(state))) return std::nullopt;
  const Cell from = position(state, agent);
  const Meaning& target = at(to);
  State next = state;
  next.agents[agent] = static_cast<char32_t>(shape_.index(to));
  if (is_closed_lock(state, to, false) || key_on(state, to))
    flip(next, firsts_[shape_.index(to)], kUsed);
  if (has(state, to, kBlock)) {
    flip(next, to, kBlock);
    flip(next, to + (to - from), kBlock);
  }
  if (target.is_fragile) flip(next, to, kBroken);
  if (!target.switch_name.empty() &&
      target.sets != (is_on(state, target.switch_name) ? Sets::on : Sets::off)) {
    flip(next, first_switches_.at(target.switch_name), kOn);
  }

  std::optional<Cell> onward = target.is_forced ? target.link : std::nullopt;
  if (target.conveyor != Direction::none) onward = to + offset(target.conveyor);
  if (target.is_ice && !jumps(from, to)) onward = to + (to - from);
  next.dictated.reset();
  if (onward && is_legal(next, {agent, *onward}, true)) next.dictated = {agent, *onward};

  const bool is_long = !jumps(from, to) && from.row != to.row && from.col != to.col &&
                       options_.movement.diagonal == Diagonal::sqrt2;
  return std::pair{std::move(next), (is_long ? std::numbers::sqrt2 : 1) * target.cost};
}

Replayed replay_slowly(const Level& level, std::span<const Step> steps,
                       const RefereeOptions& options) {
  const Referee referee{level, options};
  Replayed result{.state = referee.start()};
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const Step step = steps[index];
    auto played = referee.play(result.state, step);
    if (!played) {
      result.fault = "step " + std::to_string(index) + ", of agent " + std::to_string(step.agent) +
                     " to " + to_string(step.cell) + ", is illegal";
      return result;
    }
    if (const auto name = referee.key_on(result.state, step.cell)) result.keys.push_back(*name);
    result.state = std::move(played->first);
    result.cost += played->second;
  }
  result.won = referee.is_won(result.state);
  return result;
}

}  // namespace leewave::support
