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
    throw Error{"a " + std::string{to_string(kind)} + " has an empty name; give it one"};
  }
  return name;
}

std::string cost_text(double cost) {
  std::array<char, 32> text{};
  char* const end = text.data() + text.size();
  return {text.data(), std::to_chars(text.data(), end, cost, std::chars_format::general, 6).ptr};
}

std::string describe_part(const Meaning& part) {
  if (part.kind == Kind::cost) return "cost " + cost_text(part.cost);
  if (part.kind == Kind::one_way) return "one-way " + std::string{to_string(part.arrow)};
  const std::string name = part.name + part.portal_name;
  return std::string{to_string(part.kind)} + (name.empty() ? "" : ' ' + detail::printable(name)) +
         (part.count == 1 ? "" : " (needs " + std::to_string(part.count) + ')');
}

/// Of two kinds on one cell, the higher gives the cell its kind. A cell has one of the highest.
constexpr int kHighestRank = 4;
constexpr int rank_of(Kind kind) {
  constexpr std::array kRising{Kind::floor, Kind::cost, Kind::one_way, Kind::portal};
  return static_cast<int>(std::ranges::find(kRising, kind) - kRising.begin());
}

/// Copies the fields that `from` has. False if `into` has one of them already.
template <auto... Fields>
bool take_fields(Meaning& into, const Meaning& from) {
  const Meaning none;
  const auto take = [&](auto field) {
    return from.*field == none.*field || std::exchange(into.*field, from.*field) == none.*field;
  };
  return (take(Fields) && ...);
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

Meaning Meaning::with(const Meaning& other) const {
  const bool leads = rank_of(kind) >= rank_of(other.kind);
  Meaning both = leads ? *this : other;
  const Meaning& added = leads ? other : *this;
  const bool stands_alone = both.kind == Kind::wall || both.kind == Kind::ignore;
  if (rank_of(added.kind) == kHighestRank || (stands_alone && added.kind != Kind::floor) ||
      !take_fields<&Meaning::arrow, &Meaning::cost, &Meaning::portal_name>(both, added)) {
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
  if (kind == Kind::floor || rank_of(kind) == kHighestRank) all.push_back({kind, name, count});
  if (kind == Kind::portal || !portal_name.empty()) all.push_back(portal(portal_name));
  if (kind == Kind::one_way || arrow != Direction::none) all.push_back(one_way(arrow));
  if (kind == Kind::cost || cost != 1) all.push_back(costing(cost));
  return all;
}

void Meaning::validate() const {
  Meaning remade = floor().with_walls(walls);
  for (Meaning& part : parts()) {
    if (part.kind == Kind::key) {
      part = key(name);
    } else if (part.kind == Kind::lock) {
      part = lock(name, count);
    } else {
      part.name.clear();
      part.count = 1;
    }
    remade = remade.with(part);
  }
  if (remade != *this) {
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
