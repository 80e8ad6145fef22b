#include "io/answers/contents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/answers/obstacles.hpp"
#include "io/answers/patches.hpp"
#include "io/base/text.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {
namespace {

constexpr std::size_t kMostItemsListed = 12;
/// A list that is longer than this, on a level with floors, gets a line for each item.
constexpr std::size_t kLongestItemLine = 86;

std::string headed_line(std::string_view heading, const std::string& text) {
  return fmt::format("\n  {:<12}{}", heading, printable(text));
}

/// The name of each of `items`. Those that no list shows are left empty.
template <class Items, class Name>
std::vector<std::string> names_for(const Items& items, Name name) {
  std::vector<std::string> names(items.size());
  std::transform(items.begin(), items.begin() + std::min(items.size(), kMostItemsListed),
                 names.begin(), name);
  return names;
}

std::string lines_for(std::string_view heading, std::span<const std::string> names) {
  std::string text;
  for (const std::string& name : names.first(std::min(names.size(), kMostItemsListed)))
    text += headed_line(text.empty() ? heading : "", name);
  if (names.size() <= kMostItemsListed) return text;
  return text + headed_line("", fmt::format("and {} more", names.size() - kMostItemsListed));
}

class Contents {
 public:
  explicit Contents(const Level& level) : level_{&level} {}

  std::string text() const {
    const auto place = [&](Cell cell) { return place_of(cell); };
    const auto key = [&](const Key& one) {
      return fmt::format("{} at {}", level_->key_names()[one.name].text, place(one.cell));
    };
    return floors() + list("starts", level_->starts(), place) + exits() +
           list("keys", level_->keys(), key) + patches("doors", Kind::lock, &Meaning::name) +
           patches("terrain", Kind::needs, [](const Meaning& is) { return "needs " + is.needs; }) +
           flags() + list("blocks", level_->blocks(), place) + portals() + links() + one_ways() +
           patches("ice", Kind::ice, no_name) +
           patches("conveyors", Kind::conveyor,
                   [](const Meaning& is) { return std::string{to_string(is.conveyor)}; }) +
           patches("fragile", Kind::fragile, no_name) +
           list("consumable", level_->options().consumable, std::identity{});
  }

 private:
  static std::string no_name(const Meaning& /*any*/) { return ""; }

  /// Nothing if there are no items.
  template <class Items, class Name>
  std::string list(std::string_view heading, const Items& items, Name name) const {
    if (items.empty()) return "";
    const std::vector<std::string> names = names_for(items, name);
    const std::string line = listed(names, kMostItemsListed);
    const bool is_long = !level_->options().floors.empty() && line.size() > kLongestItemLine;
    return is_long ? lines_for(heading, names) : headed_line(heading, line);
  }

  /// "2,15 in cellar (x 3, y 2, Things/lever#4, 2 cells)".
  std::string place_of(Cell cell, std::size_t cells = 1) const {
    std::string text = level_->describe_place(cell);
    const auto add_note = [&](const std::string& note) {
      const bool has_notes = text.ends_with(')');
      if (has_notes) text.pop_back();
      text += (has_notes ? ", " : " (") + note + ')';
    };
    const Object* object = level_->object_at(cell);
    if (object != nullptr && !object->label.empty()) add_note(object->label);
    if (cells > 1) add_note(counted(cells, "cell"));
    return text;
  }
  std::string place_of(const Patch& patch) const { return place_of(patch.front(), patch.size()); }

  template <class Name>
  std::string patches(std::string_view heading, Kind part, Name name_of) const {
    return list(heading, patches_of(*level_, part), [&](const Patch& patch) {
      const std::string name = std::invoke(name_of, level_->given_meaning(patch.front()));
      return (name.empty() ? "" : name + " at ") + place_of(patch);
    });
  }

  std::string floors() const {
    return list("floors", level_->options().floors, [](const Floor& floor) {
      return fmt::format("{} ({} wide and {} high, from {})", floor.name, floor.size.cols,
                         floor.size.rows, to_string(floor.at));
    });
  }

  std::string exits() const {
    return list("exits", patches_among(level_->exits(), [](Cell, Cell) { return true; }),
                [&](const Patch& patch) { return place_of(patch); });
  }

  std::string portals() const {
    return list("portals", level_->portals(), [](const Portal& portal) {
      return fmt::format("{} ({})", portal.name, counted(std::ssize(portal.cells), "cell"));
    });
  }

  std::string one_ways() const {
    std::vector<Cell> cells;
    for (const OneWay& one_way : level_->one_way_cells()) cells.push_back(one_way.cell);
    const auto alike = [&](Cell a, Cell b) { return level_->arrow(a) == level_->arrow(b); };
    return list("one-way", patches_among(cells, alike), [&](const Patch& patch) {
      return fmt::format("{} at {}", to_string(level_->arrow(patch.front())), place_of(patch));
    });
  }

  /// True for each of two links, neither of them forced, that lead to one another.
  bool leads_back(Cell link) const {
    const Meaning& here = level_->given_meaning(link);
    const Meaning& there = level_->given_meaning(here.link.value_or(link));
    return there.link == link && !here.is_forced && !there.is_forced;
  }

  std::string links() const {
    std::vector<Patch> optional;
    std::vector<Patch> forced;
    for (Patch& patch : patches_of(*level_, Kind::link)) {
      const Meaning& is = level_->given_meaning(patch.front());
      if (patch.size() == 1 && leads_back(patch.front()) && is.link < patch.front()) continue;
      (is.is_forced ? forced : optional).push_back(std::move(patch));
    }
    const auto way = [&](const Patch& patch) {
      const Cell target = level_->given_meaning(patch.front()).link.value_or(Cell{});
      return fmt::format("{} to {}{}", place_of(patch), level_->describe_place(target),
                         patch.size() == 1 && leads_back(patch.front()) ? ", and back" : "");
    };
    return lines_for("links", names_for(optional, way)) + lines_for("pits", names_for(forced, way));
  }

  /// What a switch, a plate or a gate does, and where.
  std::string wired_part(const Patch& patch, Kind part) const {
    constexpr std::array<std::string_view, 3> kEffects{"toggles it", "turns it on", "turns it off"};
    const Meaning& is = level_->given_meaning(patch.front());
    const std::string place = place_of(patch);
    if (part == Kind::plate) {
      return fmt::format("plate at {} begins {}", place,
                         is.kind == Kind::block ? "under a block" : "bare");
    }
    if (part == Kind::lever)
      return fmt::format("switch at {} {}", place, kEffects.at(static_cast<std::size_t>(is.sets)));
    return fmt::format("gate at {} begins {}", place,
                       starts_open(*level_, patch.front()) ? "open" : "shut");
  }

  /// For each flag: what sets it, and then the gates that follow it.
  std::string flags() const {
    std::map<std::string_view, std::string> lines_of;
    const std::span<const Flag> all = level_->flags();
    const std::span<const Flag> shown = all.first(std::min(all.size(), kMostItemsListed));
    for (const auto& [part, name] : {std::pair{Kind::lever, &Meaning::switch_name},
                                     {Kind::plate, &Meaning::plate_name},
                                     {Kind::gate, &Meaning::gate_name}}) {
      std::map<std::string_view, std::vector<Patch>> of_flag;
      for (Patch& patch : patches_of(*level_, part)) {
        const std::string& flag = level_->given_meaning(patch.front()).*name;
        of_flag[flag].push_back(std::move(patch));
      }
      const auto indented = [&, kind = part](const Patch& patch) {
        return "  " + wired_part(patch, kind);
      };
      for (const Flag& flag : shown)
        lines_of[flag.name] += lines_for("", names_for(of_flag[flag.name], indented));
    }
    std::string text;
    for (const Flag& flag : shown) {
      const bool is_set = !flag.switches.empty() || !flag.plates.empty();
      const std::string_view lack = !is_set ? ", which nothing sets" : ", which no gate follows";
      text +=
          headed_line(text.empty() ? "wiring" : "",
                      fmt::format("{}{}:", flag.name, is_set && !flag.gates.empty() ? "" : lack));
      text += lines_of[flag.name];
    }
    if (all.size() == shown.size()) return text;
    return text + headed_line("", fmt::format("and {} more", all.size() - shown.size()));
  }

  const Level* level_;
};

}  // namespace

std::string contents_of(const Level& level) { return Contents{level}.text(); }

}  // namespace leewave::io
