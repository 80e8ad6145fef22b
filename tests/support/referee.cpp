#include "support/referee.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace leewave::support {

Referee::Referee(const Level& level, RefereeOptions options)
    : shape_{level.shape()},
      options_{std::move(options)},
      consumable_{level.options().consumable.begin(), level.options().consumable.end()} {
  std::map<const Object*, char32_t> first_cell;
  bool has_exit = false;
  for (char32_t index = 0; index < shape_.size(); ++index) {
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
    numbers_.push_back(object == nullptr ? index : first_cell.emplace(object, index).first->second);
    if (at(cell).kind == Kind::start) start_ += index;
    if (at(cell).kind == Kind::key) keys_.push_back(cell);
    if (at(cell).kind == Kind::exit) has_exit = true;
  }
  if (!options_.goal) options_.goal = level.options().goal;
  if (!options_.goal) options_.goal = has_exit ? Goal::exit : Goal::keys;
}

bool Referee::is_used(const State& state, Cell cell) const {
  return state.find(numbers_[shape_.index(cell)], start_.size()) != State::npos;
}

int Referee::held(const State& state, const std::string& name) const {
  int count = 0;
  for (const char32_t number : std::u32string_view{state}.substr(start_.size())) {
    const Meaning& used = meanings_[number];
    if (used.name == name) count += used.kind == Kind::key ? 1 : -used.count;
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

bool Referee::is_closed_lock(const State& state, Cell cell) const {
  const Meaning& lock = at(cell);
  if (lock.kind != Kind::lock) return false;
  if (options_.jammed.contains(cell)) return true;
  if (consumable_.contains(lock.name)) return !is_used(state, cell);
  return held(state, lock.name) < lock.count;
}

bool Referee::may_walk(const State& state, Cell from, Cell to) const {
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
    if (is_closed_lock(state, side)) ++locks;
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
  return cells;
}

std::optional<std::pair<Referee::State, double>> Referee::play(const State& state,
                                                               Step step) const {
  const Cell to = step.cell;
  if (step.agent < 0 || step.agent >= agents() || !shape_.contains(to)) return std::nullopt;
  const Cell from = position(state, step.agent);
  const Meaning& target = at(to);
  if (from == to || target.kind == Kind::wall) return std::nullopt;

  double length = 1;
  if (target.portal_name.empty() || at(from).portal_name != target.portal_name) {
    if (std::abs(from.row - to.row) > 1 || std::abs(from.col - to.col) > 1) return std::nullopt;
    if (!may_walk(state, from, to)) return std::nullopt;
    const bool diagonal = from.row != to.row && from.col != to.col;
    if (diagonal && options_.movement.diagonal == Diagonal::sqrt2) length = std::numbers::sqrt2;
  }
  const bool pays = is_closed_lock(state, to);
  if (pays && (options_.jammed.contains(to) || held(state, target.name) < target.count)) {
    return std::nullopt;
  }
  if (!options_.endless && is_won(state)) return std::nullopt;

  State next = state;
  next[step.agent] = static_cast<char32_t>(shape_.index(to));
  if (pays || key_on(state, to)) {
    next += numbers_[shape_.index(to)];
    std::sort(next.begin() + agents(), next.end());
  }
  return std::pair{std::move(next), length * target.cost};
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
