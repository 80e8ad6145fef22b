#include "leewave/legend.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "grid/cost_plane.hpp"
#include "leewave/error.hpp"

namespace leewave {
namespace {

constexpr std::string_view kDefaultSymbols =
    ".#@$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

const std::vector<Legend::Entry>& default_entries() {
  static const auto entries = [] {
    std::vector<Legend::Entry> list{{".", Meaning::floor()},
                                    {"#", Meaning::wall()},
                                    {"@", Meaning::start()},
                                    {"$", Meaning::exit()}};
    for (const char symbol : kDefaultSymbols.substr(list.size())) {
      list.push_back({{symbol},
                      symbol >= 'a' ? Meaning::key({symbol})
                                    : Meaning::lock({static_cast<char>(symbol - 'A' + 'a')})});
    }
    return list;
  }();
  return entries;
}

std::string required_name(Kind kind, std::string name) {
  if (name.empty()) {
    throw Error{(kind == Kind::needs ? "\"needs\"" : "a " + std::string{to_string(kind)}) +
                " has an empty name; give it one"};
  }
  return name;
}

std::string cost_text(double cost) {
  std::array<char, 32> text{};
  char* const end = text.data() + text.size();
  return {text.data(), std::to_chars(text.data(), end, cost, std::chars_format::general, 6).ptr};
}

/// What follows the kind's own word.
std::string details_of(const Meaning& part) {
  switch (part.kind) {
    case Kind::cost:
      return cost_text(part.cost);
    case Kind::conveyor:
      return std::string{to_string(part.conveyor)};
    case Kind::link:
      return "to " + to_string(part.link.value_or(Cell{}));
    default:
      return detail::printable(part.own_name()) +
             (part.count == 1 ? "" : " (needs " + std::to_string(part.count) + ')') +
             (part.sets == Sets::toggle ? ""
                                        : " (sets " + std::string{to_string(part.sets)} + ')') +
             (part.open_when == OpenWhen::on ? "" : " (open when off)");
  }
}

std::string describe_part(const Meaning& part) {
  if (part.kind == Kind::one_way) return "one-way " + std::string{to_string(part.arrow)};
  const std::string details = details_of(part);
  return (part.is_forced ? "forced " : "") + std::string{to_string(part.kind)} +
         (details.empty() ? "" : ' ' + details);
}

/// Calls `visit` with each kind that can share a cell, and its fields. Of two on one cell, the
/// earlier gives the cell its kind, and any kind that is not here comes before them all.
template <class Visit>
void for_each_shared_kind(Visit visit) {
  visit(Kind::gate, &Meaning::gate_name, &Meaning::open_when);
  visit(Kind::lever, &Meaning::switch_name, &Meaning::sets);
  visit(Kind::plate, &Meaning::plate_name);
  visit(Kind::link, &Meaning::link, &Meaning::is_forced);
  visit(Kind::portal, &Meaning::portal_name);
  visit(Kind::conveyor, &Meaning::conveyor);
  visit(Kind::ice, &Meaning::is_ice);
  visit(Kind::fragile, &Meaning::is_fragile);
  visit(Kind::needs, &Meaning::needs);
  visit(Kind::one_way, &Meaning::arrow);
  visit(Kind::cost, &Meaning::cost);
  visit(Kind::floor);
}

/// 0 for a kind of which a cell has at most one, and highest for floor.
int rank_of(Kind kind) {
  int rank = 0;
  for_each_shared_kind([&, next = 1](Kind shared, auto...) mutable {
    if (shared == kind) rank = next;
    ++next;
  });
  return rank;
}

template <class... Field>
bool has_any(const Meaning& meaning, Field... field) {
  static const Meaning none;
  return (... || (meaning.*field != none.*field));
}

int ways_to_move_on(const Meaning& is) {
  return static_cast<int>(
      std::ranges::count(std::array{!is.portal_name.empty(), is.link.has_value(), is.is_ice,
                                    is.conveyor != Direction::none},
                         true));
}

/// The part as the function for its kind makes it.
Meaning remade(const Meaning& part) {
  switch (part.kind) {
    case Kind::lock:
      return Meaning::lock(part.name, part.count);
    case Kind::cost:
      return Meaning::costing(part.cost);
    case Kind::one_way:
      return Meaning::one_way(part.arrow);
    case Kind::conveyor:
      return Meaning::conveying(part.conveyor);
    case Kind::ice:
      return Meaning::ice();
    case Kind::fragile:
      return Meaning::fragile();
    case Kind::link:
      return part.link ? part : Meaning::floor();
    case Kind::key:
      return Meaning::key(part.name);
    case Kind::needs:
    case Kind::portal:
    case Kind::lever:
    case Kind::gate:
    case Kind::plate:
      required_name(part.kind, part.own_name());
      return part;
    default:
      return {part.kind};
  }
}

}  // namespace

std::vector<Direction> directions_of(Sides sides) {
  std::vector<Direction> directions;
  for (const Direction way : {Direction::up, Direction::down, Direction::left, Direction::right}) {
    if ((sides & side(way)) != 0) directions.push_back(way);
  }
  return directions;
}

Meaning Meaning::key(std::string name) {
  return {Kind::key, required_name(Kind::key, std::move(name))};
}

Meaning Meaning::portal(std::string name) {
  return {.kind = Kind::portal, .portal_name = required_name(Kind::portal, std::move(name))};
}

Meaning Meaning::lock(std::string name, std::int64_t count) {
  Meaning meaning{Kind::lock, required_name(Kind::lock, std::move(name))};
  if (count < 1 || count > kMaxCells) {
    throw Error{"lock " + detail::printable(meaning.name) + " has a count of " +
                std::to_string(count) + "; give a number of keys from 1 to " +
                std::to_string(kMaxCells)};
  }
  meaning.count = static_cast<std::int32_t>(count);
  return meaning;
}

Meaning Meaning::one_way(Direction arrow) {
  if (arrow > Direction::right) throw Error{"a one-way cell must point up, down, left or right"};
  return {.kind = Kind::one_way, .arrow = arrow};
}

Meaning Meaning::costing(double cost) {
  if (std::isnan(cost) || cost <= 0) {
    throw Error{"a cost is " + cost_text(cost) + "; give a number above 0, or make it a wall"};
  }
  if (std::isinf(cost)) return wall();
  if (cost > detail::kGreatestCost) {
    throw Error{"a cost is " + cost_text(cost) + "; give at most " +
                cost_text(detail::kGreatestCost) + ", or make it a wall"};
  }
  return Meaning{.kind = Kind::cost, .cost = cost};
}

Meaning Meaning::needing(std::string name) {
  return {.kind = Kind::needs, .needs = required_name(Kind::needs, std::move(name))};
}

Meaning Meaning::link_to(Cell target, bool is_forced) {
  return {.kind = Kind::link, .link = target, .is_forced = is_forced};
}

Meaning Meaning::lever(std::string flag, Sets sets) {
  return {.kind = Kind::lever,
          .switch_name = required_name(Kind::lever, std::move(flag)),
          .sets = sets};
}

Meaning Meaning::gate(std::string flag, OpenWhen open_when) {
  return {.kind = Kind::gate,
          .gate_name = required_name(Kind::gate, std::move(flag)),
          .open_when = open_when};
}

Meaning Meaning::plate(std::string flag) {
  return {.kind = Kind::plate, .plate_name = required_name(Kind::plate, std::move(flag))};
}

Meaning Meaning::conveying(Direction way) {
  if (way > Direction::right) throw Error{"a conveyor must run up, down, left or right"};
  return {.kind = Kind::conveyor, .conveyor = way};
}

Meaning Meaning::with(const Meaning& other) const {
  const bool leads = rank_of(kind) <= rank_of(other.kind);
  Meaning both = leads ? *this : other;
  const Meaning& added = leads ? other : *this;
  const bool stands_alone = both.kind == Kind::wall || both.kind == Kind::ignore;
  bool clashes = rank_of(added.kind) == 0 || (stands_alone && added.kind != Kind::floor);
  for_each_shared_kind([&](Kind, auto... field) {
    if (!has_any(added, field...)) return;
    clashes = clashes || has_any(both, field...);
    ((both.*field = added.*field), ...);
  });
  if (clashes || ways_to_move_on(both) > 1) {
    throw Error{"a cell cannot be both " + to_string(*this) + " and " + to_string(other)};
  }
  return both.with_walls(added.walls);
}

Meaning Meaning::with_walls(Sides sides) const {
  if (sides >= side(Direction::up_left)) {
    throw Error{"a thin wall must be on the side up, down, left or right"};
  }
  if (kind == Kind::ignore && sides != 0) {
    throw Error{"what is ignored can have no thin walls; give the walls alone"};
  }
  Meaning walled = *this;
  walled.walls |= sides;
  return walled;
}

std::vector<Meaning> Meaning::parts() const {
  std::vector<Meaning> all;
  if (rank_of(kind) == 0) all.push_back({kind, name, count});
  for_each_shared_kind([&](Kind shared, auto... field) {
    if (kind != shared && !has_any(*this, field...)) return;
    all.push_back({shared});
    ((all.back().*field = this->*field), ...);
  });
  return all;
}

const std::string& Meaning::own_name() const {
  switch (kind) {
    case Kind::portal:
      return portal_name;
    case Kind::needs:
      return needs;
    case Kind::lever:
      return switch_name;
    case Kind::gate:
      return gate_name;
    case Kind::plate:
      return plate_name;
    default:
      return name;
  }
}

void Meaning::validate() const {
  Meaning whole = floor().with_walls(walls);
  for (const Meaning& part : parts()) whole = whole.with(remade(part));
  if (whole != *this) {
    throw Error{"a meaning of kind " + std::string{to_string(kind)} +
                " has a field that does not apply to it; make it with a function of Meaning"};
  }
}

std::string to_string(const Meaning& meaning) {
  std::vector<std::string> parts;
  for (const Meaning& part : meaning.parts()) parts.push_back(describe_part(part));
  std::vector<std::string> sides;
  for (const Direction way : directions_of(meaning.walls)) sides.emplace_back(to_string(way));
  if (!sides.empty()) {
    parts.push_back((sides.size() == 1 ? "a thin wall " : "thin walls ") + detail::listed(sides));
  }
  return parts[0] + (parts.size() > 1 ? " with " : "") +
         detail::listed(std::span{parts}.subspan(1));
}

Legend::Legend() : entries_{default_entries()} {}

Legend& Legend::set(std::string_view symbol, Meaning meaning) {
  if (!detail::is_one_character(symbol) || symbol == "\n" || symbol == "\r") {
    throw Error{"the legend's symbol \"" + detail::printable(symbol) +
                "\" is not one character; give each symbol an entry of its own"};
  }
  meaning.validate();
  if (meaning.kind == Kind::ignore) meaning = Meaning::floor();
  if (const std::int32_t entry = find(symbol); entry >= 0) {
    entries_[entry].meaning = std::move(meaning);
  } else {
    added_.emplace(symbol, static_cast<std::int32_t>(entries_.size()));
    entries_.push_back({std::string{symbol}, std::move(meaning)});
  }
  return *this;
}

std::int32_t Legend::find(std::string_view symbol) const {
  if (symbol.size() == 1) {
    const std::size_t entry = kDefaultSymbols.find(symbol.front());
    if (entry != std::string_view::npos) return static_cast<std::int32_t>(entry);
  }
  const auto added = added_.find(symbol);
  return added == added_.end() ? -1 : added->second;
}

std::vector<Legend::Entry> Legend::changes() const {
  const auto& defaults = default_entries();
  std::vector<Entry> changed;
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    if (entry >= defaults.size() || entries_[entry] != defaults[entry]) {
      changed.push_back(entries_[entry]);
    }
  }
  return changed;
}

}  // namespace leewave
