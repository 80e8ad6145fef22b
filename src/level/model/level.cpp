// A level's accessors. Its constructor is in builder.cpp.
#include "leewave/level.hpp"

#include <algorithm>
#include <bit>

#include "base/directions.hpp"
#include "base/text.hpp"
#include "level/model/wording.hpp"

namespace leewave {
namespace {

std::string noun_for(const Meaning& is) {
  switch (is.kind) {
    case Kind::one_way:
      return "one-way cell";
    case Kind::needs:
      return "terrain that needs";
    case Kind::fragile:
      return "fragile floor";
    case Kind::link:
      return is.is_forced ? "pit" : "link";
    default:
      return std::string{to_string(is.kind)};
  }
}

/// The cell, its floor, and in brackets how the editor knows the thing there.
std::string place_of(const Level& level, Cell cell, const Object* object) {
  std::string text = to_string(cell);
  std::string known_as = object == nullptr ? "" : detail::printable(object->label);
  if (const Floor* floor = level.floor_at(cell)) {
    const Cell shown = cell - floor->at + floor->origin;
    const std::string name = detail::printable(floor->name);
    text += " in " + name;
    if (known_as.starts_with(name + '/')) known_as.erase(0, name.size() + 1);
    known_as = "x " + std::to_string(shown.col) + ", y " + std::to_string(shown.row) +
               (known_as.empty() ? "" : ", " + known_as);
  }
  return known_as.empty() ? text : text + " (" + known_as + ')';
}

/// "lock B at 2,3", for what `object` puts on the cell or, if that is null, for its symbol.
std::string describe_thing(const Level& level, const Meaning& is, Cell cell, const Object* object) {
  // Lock B is the designer's own word for the lock of key b.
  const std::string_view symbol = level.symbol(cell);
  const bool is_capital = is.kind == Kind::lock && object == nullptr && is.name.size() == 1 &&
                          symbol.front() == is.name.front() - 'a' + 'A';
  const std::string name = detail::printable(is_capital ? symbol : is.own_name());
  return noun_for(is) + (name.empty() ? "" : ' ' + name) + " at " + place_of(level, cell, object);
}

}  // namespace

Goal parse_goal(std::string_view name) { return parse_name<Goal>(name, "goal"); }

Goal Level::goal() const {
  return options_.goal.value_or(exits_.empty() ? Goal::keys : Goal::exit);
}

void Level::set_movement(MovementOptions instead) {
  movement(instead);
  options_.movement = instead.over(options_.movement);
}

void Level::require_playable(std::optional<Goal> instead) const {
  const auto is_erased = [](Kind kind) { return kind != Kind::floor; };
  if (const auto first = std::ranges::find_if(erased_, is_erased); first != erased_.end()) {
    const auto more = std::count_if(first + 1, erased_.end(), is_erased);
    throw Error{describe_erased(shape_.cell(first - erased_.begin())) +
                (more > 0 ? " (and so for " + detail::counted(more, "more cell") + ')' : "")};
  }
  if (starts_.empty()) {
    throw Error{"the level has no start; mark one with '@', or as \"start\" in the legend"};
  }
  const Goal wanted = instead.value_or(goal());
  if (keys_.empty() && exits_.empty()) {
    throw Error{
        "the level has no exit and no key, so there is nothing to reach; mark an exit with '$', "
        "or as \"exit\" in the legend"};
  }
  const std::string subject = "the goal is " + std::string{to_string(wanted)};
  if (wanted != Goal::exit && keys_.empty()) {
    throw Error{subject + ", but the level has no key; add one, or make the goal exit"};
  }
  if (wanted != Goal::keys && exits_.empty()) {
    throw Error{subject + ", but the level has no exit; add one, or make the goal keys"};
  }
}

std::size_t Level::entry_at(std::size_t cell) const {
  return std::visit([&](const auto& entries) -> std::size_t { return entries[cell]; }, entries_);
}

const Meaning& Level::listed_meaning(std::size_t cell) const {
  if (!object_of_.empty() && object_of_[cell] >= 0) return options_.objects[object_of_[cell]].is;
  return legend_->entries()[entry_at(cell)].meaning;
}

double Level::listed_cost(std::size_t cell) const {
  const bool is_covered = !object_of_.empty() && object_of_[cell] >= 0;
  return options_.costs.empty() || is_covered || kinds_[cell] != Kind::cost
             ? listed_meaning(cell).cost
             : options_.costs[cell];
}

Meaning Level::meaning(Cell cell) const {
  Meaning found = listed_meaning(shape_.index(cell));
  found.cost = cost(cell);
  found.walls = thin_walls(cell);
  return found;
}

bool Level::starts_closed(Cell cell) const {
  if (kind(cell) < Kind::start) return false;
  const Meaning& is = given_meaning(cell);
  return is.kind == Kind::lock || is.kind == Kind::block || !is.needs.empty() ||
         (!is.gate_name.empty() &&
          flags_[flag_index(is.gate_name)].starts_on != (is.open_when == OpenWhen::on));
}

const Floor* Level::floor_at(Cell cell) const {
  const auto holds = [&](const Floor& floor) { return floor.size.contains(cell - floor.at); };
  const auto found = std::ranges::find_if(options_.floors, holds);
  return found == options_.floors.end() ? nullptr : &*found;
}

std::int32_t Level::key_name_index(std::string_view name) const {
  const auto found = std::ranges::lower_bound(key_names_, name, {}, &KeyName::text);
  return static_cast<std::int32_t>(found - key_names_.begin());
}

std::int32_t Level::flag_index(std::string_view name) const {
  const auto found = std::ranges::lower_bound(flags_, name, {}, &Flag::name);
  return static_cast<std::int32_t>(found - flags_.begin());
}

std::int32_t Level::item_at(Cell cell) const {
  if (kind(cell) != Kind::key && kind(cell) != Kind::lock) return portal_at(cell);
  const auto index = static_cast<std::int32_t>(shape_.index(cell));
  return std::ranges::lower_bound(item_cells_, index, {}, &ItemCell::cell)->item;
}

std::int32_t Level::portal_at(Cell cell) const {
  if (portals_.empty() || kind(cell) < Kind::start) return -1;
  const auto index = static_cast<std::int32_t>(shape_.index(cell));
  const auto found = std::ranges::lower_bound(portal_cells_, index, {}, &ItemCell::cell);
  return found != portal_cells_.end() && found->cell == index ? found->item : -1;
}

bool Level::share_portal(Cell a, Cell b) const {
  if (kind(a) < Kind::start || kind(b) < Kind::start) return false;
  const std::int32_t portal = portal_at(a);
  return portal >= 0 && portal == portal_at(b);
}

// Of the four borders that meet in a corner, two are sides of the cell left, and two of the other.
std::optional<ThinWall> Level::thin_wall_met(Cell from, Direction step) const {
  for (const auto& [cell, way] : {std::pair{from, step}, {from + offset(step), opposite(step)}}) {
    for (unsigned sides = thin_walls(cell); sides != 0; sides &= sides - 1) {
      const auto side = static_cast<Direction>(std::countr_zero(sides));
      if (detail::goes_against(way, opposite(side))) return ThinWall{cell, side};
    }
  }
  return std::nullopt;
}

const Object* Level::object_at(Cell cell) const {
  const std::int32_t object = object_of_.empty() ? -1 : object_of_[shape_.index(cell)];
  return object < 0 ? nullptr : &options_.objects[object];
}

std::string_view Level::symbol(Cell cell) const {
  return legend_->entries()[entry_at(shape_.index(cell))].symbol;
}

std::string Level::describe(Cell cell) const {
  const Meaning& is = listed_meaning(shape_.index(cell));
  const bool hides_arrow = is.arrow != Direction::none && is.kind != Kind::one_way;
  return describe_thing(*this, is, cell, object_at(cell)) +
         (hides_arrow ? " (" + to_string(Meaning::one_way(is.arrow)) + ')' : "");
}

std::string Level::describe(Cell cell, Kind part) const {
  Meaning is = given_meaning(cell);
  is.kind = part;
  return part == kind(cell) ? describe(cell) : describe_thing(*this, is, cell, object_at(cell));
}

std::string Level::describe_place(Cell cell) const { return place_of(*this, cell, nullptr); }

std::string Level::describe_erased(Cell cell) const {
  const Object* under = nullptr;
  for (const Object& object : options_.objects) {
    if (object.is.kind == erased(cell) && object.size.contains(cell - object.at)) under = &object;
  }
  const Meaning& is = under ? under->is : legend_->entries()[entry_at(shape_.index(cell))].meaning;
  return "the " + describe(cell) + " would erase the " + describe_thing(*this, is, cell, under) +
         "; move one of them" +
         // A label comes from an editor, which has no such object.
         (object_at(cell)->label.empty()
              ? " or, if that is meant, put a \"floor\" object there first"
              : "");
}

bool Level::operator==(const Level& other) const {
  const auto own = legend_->entries();
  const auto theirs = other.legend_->entries();
  if (shape_ != other.shape_ || options_ != other.options_ || own.size() != theirs.size())
    return false;
  std::vector<std::size_t> their_entry;
  for (const Legend::Entry& entry : own) {
    const std::int32_t found = other.legend_->find(entry.symbol);
    if (found < 0 || theirs[found] != entry) return false;
    their_entry.push_back(found);
  }
  for (std::size_t at = 0; at < shape_.size(); ++at) {
    if (their_entry[entry_at(at)] != other.entry_at(at)) return false;
  }
  return true;
}

std::vector<std::string> Level::rows() const {
  std::vector<std::string> text(shape_.rows);
  for (std::int32_t row = 0; row < shape_.rows; ++row) {
    for (std::int32_t col = 0; col < shape_.cols; ++col) text[row] += symbol({row, col});
  }
  return text;
}

}  // namespace leewave
