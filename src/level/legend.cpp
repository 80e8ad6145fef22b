#include "leewave/legend.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "grid/cost_plane.hpp"
#include "leewave/error.hpp"
#include "level/symbols.hpp"
#include "level/wording.hpp"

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

Meaning named_meaning(Kind kind, std::string name) {
  if (name.empty()) {
    throw Error{"a " + std::string{to_string(kind)} + " has an empty name; give it one"};
  }
  return {kind, std::move(name)};
}

std::string cost_text(double cost) {
  std::array<char, 32> text{};
  char* const end = text.data() + text.size();
  return {text.data(), std::to_chars(text.data(), end, cost, std::chars_format::general, 6).ptr};
}

std::string without_walls(const Meaning& meaning) {
  if (meaning.kind == Kind::cost) return "cost " + cost_text(meaning.cost);
  if (meaning.kind == Kind::one_way) return "one-way " + std::string{to_string(meaning.arrow)};
  std::string text{to_string(meaning.kind)};
  if (!meaning.name.empty()) text += ' ' + detail::printable(meaning.name);
  if (meaning.count != 1) text += " (needs " + std::to_string(meaning.count) + ')';
  return text;
}

}  // namespace

std::vector<Direction> directions_of(Sides sides) {
  std::vector<Direction> directions;
  for (const Direction way : {Direction::up, Direction::down, Direction::left, Direction::right}) {
    if ((sides & side(way)) != 0) directions.push_back(way);
  }
  return directions;
}

std::string_view to_string(Kind kind) {
  constexpr std::array<std::string_view, 10> kNames{"floor", "wall", "cost", "one_way", "start",
                                                    "exit",  "key",  "lock", "portal",  "ignore"};
  return kNames[static_cast<std::size_t>(kind)];
}

Meaning Meaning::key(std::string name) { return named_meaning(Kind::key, std::move(name)); }

Meaning Meaning::portal(std::string name) { return named_meaning(Kind::portal, std::move(name)); }

Meaning Meaning::lock(std::string name, std::int64_t count) {
  Meaning meaning = named_meaning(Kind::lock, std::move(name));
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

void Meaning::validate() const {
  Meaning remade{kind};
  if (kind == Kind::key || kind == Kind::portal) remade = named_meaning(kind, name);
  if (kind == Kind::lock) remade = lock(name, count);
  if (kind == Kind::one_way) remade = one_way(arrow);
  if (kind == Kind::cost) remade = costing(cost);
  if (walls != 0) remade = remade.with_walls(walls);
  if (remade != *this) {
    throw Error{"a meaning of kind " + std::string{to_string(kind)} +
                " has a field that does not apply to it; make it with a function of Meaning"};
  }
}

std::string to_string(const Meaning& meaning) {
  if (meaning.walls == 0) return without_walls(meaning);
  std::vector<std::string> sides;
  for (const Direction way : directions_of(meaning.walls)) sides.emplace_back(to_string(way));
  return without_walls(meaning) + (sides.size() == 1 ? " with a thin wall " : " with thin walls ") +
         detail::listed(sides);
}

Legend::Legend() : entries_{default_entries()} {}

Legend& Legend::set(std::string_view symbol, Meaning meaning) {
  if (!detail::is_one_symbol(symbol) || symbol == "\n" || symbol == "\r") {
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
