// Makes a level from its cells and objects: lays the objects, then lists what stands where.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>
#include <limits>
#include <map>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "grid/cost_plane.hpp"
#include "leewave/level.hpp"
#include "level/model/typos.hpp"

namespace leewave {
namespace {

/// The most cells that a level may have of each kind but floor, walls, costs, arrows and exits.
constexpr std::size_t kMostItems = std::size_t{1} << 22;

/// Marks a cell that may be more than terrain, until the builder has listed it.
constexpr Kind kUnlisted{0xFF};

std::size_t next_unlisted(std::span<const Kind> kinds, std::size_t from) {
  if (from == kinds.size() || kinds[from] == kUnlisted) return from;
  const void* found = std::memchr(&kinds[from], static_cast<int>(kUnlisted), kinds.size() - from);
  return found == nullptr ? kinds.size() : static_cast<const Kind*>(found) - kinds.data();
}

/// Orders names as their text does, and mostly by one comparison of numbers.
struct Mention {
  std::uint64_t prefix = 0;
  std::string_view text;
  /// Where the name's number goes.
  std::int32_t* number = nullptr;

  Mention(std::string_view name, std::int32_t& target) : text{name}, number{&target} {
    for (std::size_t at = 0; at < std::min(name.size(), sizeof prefix); ++at) {
      prefix |= std::uint64_t{static_cast<unsigned char>(name[at])} << (56 - (8 * at));
    }
  }

  bool operator<(const Mention& other) const {
    if (prefix != other.prefix) return prefix < other.prefix;
    return text.size() + other.text.size() > 2 && text < other.text;
  }
};

/// Most lists are short, and are then allocated once.
template <class Item>
void append(std::vector<Item>& list, std::type_identity_t<Item> item) {
  constexpr std::size_t kFirstBytes = 1024;
  if (list.empty()) list.reserve(kFirstBytes / sizeof(Item));
  list.push_back(std::move(item));
}

void validate_object(const Object& object, Shape shape) {
  object.is.validate();
  shape.require(object.at, "cell");
  const auto [rows, cols] = object.size;
  const auto size = [&] {
    return "its size is " + std::to_string(object.size.rows) + " by " +
           std::to_string(object.size.cols);
  };
  if (rows < 1 || cols < 1) throw Error{size() + "; give at least one row and one column"};
  if (rows > shape.rows - object.at.row || cols > shape.cols - object.at.col) {
    throw Error{size() + ", which runs off the grid; a size is rows, then columns"};
  }
  if ((object.is.kind == Kind::key || object.is.kind == Kind::start) && (rows > 1 || cols > 1)) {
    throw Error{size() + ", but a key or a start takes exactly one cell"};
  }
}

void validate_objects(std::span<const Object> objects, Shape shape) {
  std::uint64_t area = 0;
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const Object& object = objects[index];
    try {
      validate_object(object, shape);
    } catch (const Error& error) {
      const std::string name =
          object.label.empty() ? std::to_string(index) : detail::printable(object.label);
      throw Error{"object " + name + " at " + to_string(object.at) + ": " + error.what()};
    }
    area += object.size.size();
  }
  if (std::cmp_greater(area, kMaxCells)) {
    throw Error{"the objects cover " + std::to_string(area) +
                " cells between them, and the limit is " + std::to_string(kMaxCells) +
                "; remove those that later ones hide"};
  }
}

void validate_floors(std::span<const Floor> floors, Shape shape) {
  for (const auto& [name, at, size, origin] : floors) {
    if (name.empty()) throw Error{"the floor at " + to_string(at) + " has no name; give it one"};
    if (shape.contains(at) && size.rows > 0 && size.rows <= shape.rows - at.row && size.cols > 0 &&
        size.cols <= shape.cols - at.col) {
      continue;
    }
    throw Error{"the floor " + detail::printable(name) + ", of " + std::to_string(size.rows) +
                " by " + std::to_string(size.cols) + " cells at " + to_string(at) +
                ", does not lie in the grid; a size is rows, then columns"};
  }
}

/// Calls `visit` with the index of each of the object's cells.
template <class Visit>
void for_each_cell_of(const Object& object, Shape shape, Visit visit) {
  for (std::int32_t row = 0; row < object.size.rows; ++row) {
    const std::size_t first = shape.index(object.at + Cell{row, 0});
    for (std::size_t at = first; at < first + object.size.cols; ++at) visit(at);
  }
}

/// False for an object that leaves the kind of its cells as it is.
bool replaces_cells(const Meaning& is) {
  return is.kind != Kind::ignore && (is.kind != Kind::floor || is.walls == 0);
}

/// It names the fields that are not special, so that any new one is.
bool is_special(const Meaning& is) {
  return is.kind > Kind::ignore ||
         is != Meaning{is.kind,
                       is.name,
                       is.count,
                       Direction::none,
                       is.cost,
                       is.walls,
                       is.kind == Kind::portal ? is.portal_name : std::string{}};
}

/// True for what is plainly meant to take the place of a wall or a door.
constexpr bool may_replace_anything(Kind kind) {
  return kind == Kind::floor || kind == Kind::wall || kind == Kind::lock || kind == Kind::gate;
}

/// Doorways, exits and ground are cut into walls on purpose. Keys and starts get there by a slip.
constexpr bool erases(Kind object, Kind under) {
  return under == Kind::lock || under == Kind::gate ||
         (under == Kind::wall && (object == Kind::key || object == Kind::start));
}

}  // namespace

class Level::Builder {
 public:
  explicit Builder(Level& level) : level_{level} {}

  void build() {
    level_.options_.movement.or_defaults();
    if (!level_.options_.costs.empty()) require_valid_costs();
    std::visit([&](const auto& entries) { mark_terrain(entries); }, level_.entries_);
    validate_floors(level_.options_.floors, level_.shape_);
    lay_objects();
    raise_thin_walls();
    refuse_too_many_items();
    const std::span<const Kind> kinds = level_.kinds_;
    for (std::size_t at = 0; (at = next_unlisted(kinds, at)) < kinds.size(); ++at) list(at);
    number_key_names();
    for (const std::string& name : level_.options_.consumable) make_consumable(name);
    detail::refuse_misspelt_consumables(level_);
    refuse_needs_that_run_out();
    list_flags();
  }

 private:
  void require_valid_costs() const {
    const std::vector<double>& costs = level_.options_.costs;
    const Shape shape = level_.shape_;
    detail::require_size("costs", costs.size(), shape.size(), "cells");
    for (std::size_t at = 0; at < costs.size(); ++at) {
      const bool is_cost =
          level_.legend_->entries()[level_.entry_at(at)].meaning.kind == Kind::cost;
      if (is_cost ? costs[at] > 0 && costs[at] <= detail::kGreatestCost : costs[at] == 1) continue;
      throw Error{
          "costs has " + detail::number_text(costs[at]) + " at " + to_string(shape.cell(at)) +
          (is_cost ? "; give a number above 0, up to " + detail::number_text(detail::kGreatestCost)
                   : ", whose symbol is no cost; give 1, or a symbol that is a cost")};
    }
  }

  template <class Index>
  void mark_terrain(const std::vector<Index>& entries) {
    const auto legend = level_.legend_->entries();
    // Where no object can cover a cost, a cell of one needs no visit of its own.
    const Kind last =
        level_.options_.objects.empty() && level_.options_.costs.empty() ? Kind::cost : Kind::wall;
    const auto mark = [last](const Legend::Entry& entry) {
      return entry.meaning.kind <= last ? entry.meaning.kind : kUnlisted;
    };
    level_.kinds_.resize(entries.size());
    // As a rule the first two symbols are the only terrain, and then the loop vectorizes.
    if (mark(legend[0]) == Kind{0} && mark(legend[1]) == Kind{1} &&
        std::ranges::count(legend, kUnlisted, mark) + 2 == std::ssize(legend)) {
      std::ranges::transform(entries, level_.kinds_.begin(), [](Index entry) {
        return entry < 2 ? static_cast<Kind>(entry) : kUnlisted;
      });
      return;
    }
    std::vector<Kind> marks(legend.size());
    std::vector<std::uint8_t> is_used(legend.size());
    std::ranges::transform(legend, marks.begin(), mark);
    std::ranges::transform(entries, level_.kinds_.begin(),
                           [table = marks.data(), used = is_used.data()](Index entry) {
                             used[entry] = 1;
                             return table[entry];
                           });
    for (std::size_t entry = 0; entry < legend.size(); ++entry) {
      if (is_used[entry] != 0 && marks[entry] == Kind::cost) note_cost(legend[entry].meaning.cost);
    }
  }

  void lay_objects() {
    const std::vector<Object>& objects = level_.options_.objects;
    if (objects.empty()) return;
    validate_objects(objects, level_.shape_);
    level_.object_of_.assign(level_.shape_.size(), -1);
    door_of_object_.assign(objects.size(), -1);
    for (std::int32_t index = 0; index < std::ssize(objects); ++index) {
      const Object& object = objects[index];
      if (!replaces_cells(object.is)) continue;
      note_what_is_erased(object);
      for (std::int32_t row = 0; row < object.size.rows; ++row) {
        const std::size_t first = level_.shape_.index(object.at + Cell{row, 0});
        std::fill_n(&level_.object_of_[first], object.size.cols, index);
        std::fill_n(&level_.kinds_[first], object.size.cols, kUnlisted);
      }
    }
  }

  /// Before `object` is laid.
  void note_what_is_erased(const Object& object) {
    std::vector<Kind>& erased = level_.erased_;
    if (may_replace_anything(object.is.kind)) {
      if (erased.empty()) return;
      for_each_cell_of(object, level_.shape_, [&](std::size_t at) { erased[at] = Kind::floor; });
      return;
    }
    for_each_cell_of(object, level_.shape_, [&](std::size_t at) {
      const Kind under = level_.listed_meaning(at).kind;
      if (!erases(object.is.kind, under)) return;
      erased.resize(level_.shape_.size(), Kind::floor);
      erased[at] = under;
    });
  }

  void raise_thin_walls() {
    const auto legend = level_.legend_->entries();
    const auto has_walls = [](const Legend::Entry& entry) { return entry.meaning.walls != 0; };
    if (std::ranges::any_of(legend, has_walls)) {
      for (std::size_t at = 0; at < level_.shape_.size(); ++at) {
        raise(at, legend[level_.entry_at(at)].meaning.walls);
      }
    }
    for (const Object& object : level_.options_.objects) {
      if (object.is.walls == 0) continue;
      for_each_cell_of(object, level_.shape_, [&](std::size_t at) { raise(at, object.is.walls); });
    }
  }

  /// Each wall is noted on both of its cells.
  void raise(std::size_t at, Sides sides) {
    if (sides == 0) return;
    const Shape shape = level_.shape_;
    std::vector<Sides>& walls = level_.thin_walls_;
    walls.resize(shape.size());
    for (unsigned added = sides & ~walls[at]; added != 0; added &= added - 1) {
      const auto way = static_cast<Direction>(std::countr_zero(added));
      const Cell beyond = shape.cell(at) + offset(way);
      if (shape.contains(beyond)) walls[shape.index(beyond)] |= side(opposite(way));
    }
    walls[at] |= sides;
  }

  /// Counts before anything is listed, so that a refusal takes no memory.
  void refuse_too_many_items() const {
    const std::span<const Kind> kinds = level_.kinds_;
    if (kinds.size() <= kMostItems ||
        std::cmp_less_equal(std::ranges::count(kinds, kUnlisted), kMostItems)) {
      return;
    }
    std::array<std::size_t, kNames<Kind>.size()> counts{};
    for (std::size_t at = 0; (at = next_unlisted(kinds, at)) < kinds.size(); ++at) {
      const Kind kind = level_.listed_meaning(at).kind;
      if ((kind == Kind::start || kind >= Kind::key) &&
          ++counts[static_cast<std::size_t>(kind)] > kMostItems) {
        throw Error{"the level has more than " + std::to_string(kMostItems) + ' ' +
                    std::string{to_string(kind)} + " cells, which is the limit; check that its " +
                    "legend is the right one, or split it"};
      }
    }
  }

  void list(std::size_t at) {
    const Cell cell = level_.shape_.cell(at);
    const Meaning& meaning = level_.listed_meaning(at);
    level_.kinds_[at] = meaning.kind;
    const auto index = static_cast<std::int32_t>(at);
    if (meaning.kind == Kind::start) level_.starts_.push_back(cell);
    if (meaning.kind == Kind::exit) level_.exits_.push_back(cell);
    if (meaning.kind == Kind::lock) append(level_.item_cells_, {index, add_to_door(cell, meaning)});
    if (meaning.kind == Kind::key) {
      append(level_.item_cells_, {index, static_cast<std::int32_t>(level_.keys_.size())});
      append(level_.keys_, {cell});
    }
    if (!meaning.portal_name.empty()) {
      level_.portal_cells_.push_back({index, add_to_portal(cell, meaning.portal_name)});
    }
    if (meaning.arrow != Direction::none) level_.one_way_cells_.push_back({cell, meaning.arrow});
    if (meaning.kind == Kind::cost || meaning.cost != 1) note_cost(level_.listed_cost(at));
    if (meaning.kind > Kind::cost && is_special(meaning)) list_special(cell, meaning);
  }

  void list_special(Cell cell, const Meaning& meaning) {
    level_.special_cells_.push_back(cell);
    if (meaning.kind == Kind::block) level_.blocks_.push_back(cell);
    if (!meaning.needs.empty()) needed_.try_emplace(meaning.needs, cell);
    if (!meaning.switch_name.empty()) flags_[meaning.switch_name].switches.push_back(cell);
    if (!meaning.plate_name.empty()) flags_[meaning.plate_name].plates.push_back(cell);
    if (!meaning.gate_name.empty()) flags_[meaning.gate_name].gates.push_back(cell);
    if (meaning.link && !level_.shape_.contains(*meaning.link)) {
      throw Error{"the " + level_.describe(cell, Kind::link) + " leads to " +
                  to_string(*meaning.link) + ", outside the grid; give a row and a column in it"};
    }
  }

  void refuse_needs_that_run_out() const {
    for (const auto& [name, cell] : needed_) {
      if (!level_.key_names_[level_.key_name_index(name)].consumable) continue;
      throw Error{"the cell " + level_.describe_place(cell) + " needs " + detail::printable(name) +
                  ", which is consumable; make it a lock, or take that name out of consumable"};
    }
  }

  void list_flags() {
    const auto has_block = [&](Cell plate) { return level_.kind(plate) == Kind::block; };
    for (auto& [name, flag] : flags_) {
      if (!flag.switches.empty() && !flag.plates.empty()) {
        throw Error{"the " + level_.describe(flag.switches.front(), Kind::lever) + " and the " +
                    level_.describe(flag.plates.front(), Kind::plate) +
                    " set the same flag; a name belongs to switches or to plates, not both"};
      }
      flag.name = name;
      flag.starts_on = !flag.plates.empty() && std::ranges::all_of(flag.plates, has_block);
      level_.flags_.push_back(std::move(flag));
    }
  }

  void note_cost(double cost) {
    level_.highest_cost_ = std::max(level_.highest_cost_, cost);
    level_.has_integer_costs_ &=
        cost <= std::numeric_limits<std::int32_t>::max() && cost == static_cast<std::int32_t>(cost);
  }

  std::int32_t add_to_door(Cell cell, const Meaning& meaning) {
    const auto next = static_cast<std::int32_t>(level_.doors_.size());
    if (level_.object_at(cell) != nullptr) {
      std::int32_t& door = door_of_object_[level_.object_of_[level_.shape_.index(cell)]];
      if (door >= 0) {
        level_.doors_[door].cells.push_back(cell);
        return door;
      }
      door = next;
    }
    append(level_.doors_, {.cells = {cell}, .count = meaning.count});
    return next;
  }

  std::int32_t add_to_portal(Cell cell, const std::string& name) {
    const auto [found, is_new] =
        portal_of_name_.try_emplace(name, static_cast<std::int32_t>(level_.portals_.size()));
    if (is_new) level_.portals_.push_back({name, {}});
    level_.portals_[found->second].cells.push_back(cell);
    return found->second;
  }

  void number_key_names() {
    constexpr std::size_t kRemembered = 64;
    std::vector<Mention> mentions;
    mentions.reserve(std::min(level_.keys_.size() + level_.doors_.size(), kRemembered));
    // Many cells share a meaning, so only the first of those with a symbol needs sorting.
    std::array<const std::int32_t*, kRemembered> first_of_entry{};
    std::vector<std::pair<std::int32_t*, const std::int32_t*>> repeats;
    const auto mention = [&](Cell cell, std::int32_t& number) {
      const std::size_t at = level_.shape_.index(cell);
      if (const std::size_t entry = level_.entry_at(at);
          entry < kRemembered && level_.object_at(cell) == nullptr) {
        if (first_of_entry[entry] != nullptr) {
          append(repeats, {&number, first_of_entry[entry]});
          return;
        }
        first_of_entry[entry] = &number;
      }
      mentions.emplace_back(level_.listed_meaning(at).name, number);
    };
    for (Key& key : level_.keys_) mention(key.cell, key.name);
    for (Door& door : level_.doors_) mention(door.cells.front(), door.name);
    std::int32_t unused = 0;
    for (const auto& [name, cell] : needed_) mentions.emplace_back(name, unused);
    std::ranges::sort(mentions, std::less{});

    std::vector<KeyName>& names = level_.key_names_;
    for (std::size_t at = 0; at < mentions.size(); ++at) {
      if (at == 0 || mentions[at - 1] < mentions[at])
        append(names, {std::string{mentions[at].text}});
      *mentions[at].number = static_cast<std::int32_t>(names.size()) - 1;
    }
    for (const auto& [number, first] : repeats) *number = *first;
    for (const Key& key : level_.keys_) ++names[key.name].copies;
  }

  void make_consumable(const std::string& text) {
    const auto name = std::ranges::lower_bound(level_.key_names_, text, {}, &KeyName::text);
    if (name != level_.key_names_.end() && name->text == text) name->consumable = true;
  }

  Level& level_;
  std::vector<std::int32_t> door_of_object_;
  std::unordered_map<std::string_view, std::int32_t> portal_of_name_;
  std::map<std::string_view, Cell> needed_;  // the first cell that needs each name
  std::map<std::string_view, Flag> flags_;
};

Level::Level(Shape shape, MeaningIndices indices, std::shared_ptr<const Legend> legend,
             LevelOptions options)
    : shape_{shape},
      legend_{std::move(legend)},
      options_{std::move(options)},
      entries_{std::move(indices)} {
  Builder{*this}.build();
}

}  // namespace leewave
