// Makes a level from its cells and objects: lays the objects, then lists what stands where.
#include <algorithm>
#include <cctype>
#include <cstring>
#include <functional>
#include <limits>
#include <unordered_map>

#include "leewave/level.hpp"
#include "level/symbols.hpp"

namespace leewave {
namespace {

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

/// True if the names differ in letter case, and by a slip of at most two neighbouring letters.
bool looks_like(std::string_view a, std::string_view b) {
  const auto same = [](unsigned char x, unsigned char y) {
    return std::tolower(x) == std::tolower(y);
  };
  const std::size_t shorter = std::min(a.size(), b.size());
  std::size_t shared = 0;
  while (shared < shorter && same(a[shared], b[shared])) ++shared;
  for (std::size_t back = 1; shared < shorter && same(a[a.size() - back], b[b.size() - back]);) {
    ++back;
    ++shared;
  }
  return shared > 0 && std::max(a.size(), b.size()) - shared <= 2;
}

}  // namespace

class Level::Builder {
 public:
  explicit Builder(Level& level) : level_{level} {}

  void build() {
    std::visit([&](const auto& entries) { mark_terrain(entries); }, level_.entries_);
    lay_objects();
    const std::span<const Kind> kinds = level_.kinds_;
    for (std::size_t at = 0; (at = next_unlisted(kinds, at)) < kinds.size(); ++at) list(at);
    number_key_names();
    for (const std::string& name : level_.options_.consumable) make_consumable(name);
    for (const std::string& name : level_.options_.consumable) refuse_if_misspelt(name);
  }

 private:
  template <class Index>
  void mark_terrain(const std::vector<Index>& entries) {
    const auto legend = level_.legend_->entries();
    // Where no object can cover a cost, a cell of one needs no visit of its own.
    const Kind last =
        level_.options_.objects.empty() && level_.costs_.empty() ? Kind::cost : Kind::wall;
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
    level_.object_of_.assign(level_.shape_.size(), -1);
    door_of_object_.assign(objects.size(), -1);
    for (std::int32_t index = 0; index < std::ssize(objects); ++index) {
      const Object& object = objects[index];
      try {
        validate_object(object, level_.shape_);
      } catch (const Error& error) {
        const std::string name =
            object.label.empty() ? std::to_string(index) : detail::printable(object.label);
        throw Error{"object " + name + " at " + to_string(object.at) + ": " + error.what()};
      }
      for (std::int32_t row = 0; row < object.size.rows; ++row) {
        const std::size_t first = level_.shape_.index(object.at + Cell{row, 0});
        std::fill_n(&level_.object_of_[first], object.size.cols, index);
        std::fill_n(&level_.kinds_[first], object.size.cols, kUnlisted);
      }
    }
  }

  void list(std::size_t at) {
    const Cell cell = level_.shape_.cell(at);
    const Meaning& meaning = level_.listed_meaning(at);
    level_.kinds_[at] = meaning.kind;
    const auto mark = [&](std::int32_t item) {
      append(level_.item_cells_, {static_cast<std::int32_t>(at), item});
    };
    switch (meaning.kind) {
      case Kind::floor:
      case Kind::wall:
        break;
      case Kind::cost:
        note_cost(level_.listed_cost(at));
        break;
      case Kind::one_way:
        level_.one_way_cells_.push_back({cell, meaning.arrow});
        break;
      case Kind::start:
        level_.starts_.push_back(cell);
        break;
      case Kind::exit:
        level_.exits_.push_back(cell);
        break;
      case Kind::key:
        mark(static_cast<std::int32_t>(level_.keys_.size()));
        append(level_.keys_, {cell});
        break;
      case Kind::lock:
        mark(add_to_door(cell, meaning));
        break;
      case Kind::portal:
        mark(add_to_portal(cell, meaning.name));
        break;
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
    std::vector<Mention> mentions;
    mentions.reserve(level_.keys_.size() + level_.doors_.size());
    const auto name_at = [&](Cell cell) -> std::string_view {
      return level_.listed_meaning(level_.shape_.index(cell)).name;
    };
    for (Key& key : level_.keys_) mentions.emplace_back(name_at(key.cell), key.name);
    for (Door& door : level_.doors_) mentions.emplace_back(name_at(door.cells.front()), door.name);
    std::ranges::sort(mentions, std::less{});

    std::vector<KeyName>& names = level_.key_names_;
    for (std::size_t at = 0; at < mentions.size(); ++at) {
      if (at == 0 || mentions[at - 1] < mentions[at])
        append(names, {std::string{mentions[at].text}});
      *mentions[at].number = static_cast<std::int32_t>(names.size()) - 1;
    }
    for (const Key& key : level_.keys_) ++names[key.name].copies;
  }

  KeyName* find_key_name(const std::string& text) {
    const auto found = std::ranges::lower_bound(level_.key_names_, text, {}, &KeyName::text);
    return found != level_.key_names_.end() && found->text == text ? &*found : nullptr;
  }

  void make_consumable(const std::string& text) {
    if (KeyName* name = find_key_name(text)) name->consumable = true;
  }

  /// One list of consumable names may serve many levels, so a level need not use them all. A name
  /// is a typo if the legend, which then names everything, lacks it, or if a door's is much like
  /// it.
  void refuse_if_misspelt(const std::string& text) {
    const auto has_name = [&](const Legend::Entry& entry) { return entry.meaning.name == text; };
    if (find_key_name(text) != nullptr ||
        std::ranges::any_of(level_.legend_->entries(), has_name)) {
      return;
    }
    for (const Door& door : level_.doors_) {
      const KeyName& name = level_.key_names_[door.name];
      if (!name.consumable && (level_.options_.objects.empty() || looks_like(text, name.text))) {
        throw Error{"consumable names '" + detail::printable(text) +
                    "', but no key or lock has that name; did you mean '" +
                    detail::printable(name.text) + "'?"};
      }
    }
  }

  Level& level_;
  std::vector<std::int32_t> door_of_object_;
  std::unordered_map<std::string_view, std::int32_t> portal_of_name_;
};

Level::Level(Shape shape, MeaningIndices indices, std::shared_ptr<const Legend> legend,
             LevelOptions options, std::vector<double> costs)
    : shape_{shape},
      legend_{std::move(legend)},
      options_{std::move(options)},
      entries_{std::move(indices)},
      costs_{std::move(costs)} {
  Builder{*this}.build();
}

}  // namespace leewave
