#include "level/model/typos.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace leewave::detail {
namespace {

/// True if the names differ in letter case, and by a slip of at most two neighbouring letters.
bool looks_like(std::string_view first, std::string_view second) {
  const std::string a = lower_case(first);
  const std::string b = lower_case(second);
  const auto ahead = std::ranges::mismatch(a, b).in1 - a.begin();
  const auto behind =
      std::mismatch(a.rbegin(), a.rend() - ahead, b.rbegin(), b.rend() - ahead).first - a.rbegin();
  return ahead + behind > 0 && std::max(std::ssize(a), std::ssize(b)) - (ahead + behind) <= 2;
}

std::string did_you_mean(std::string_view name) {
  return "; did you mean '" + printable(name) + "'?";
}

/// The consumable names that neither the level nor its legend has.
std::set<std::string_view> unknown_consumables(const Level& level) {
  std::set<std::string_view> names;
  for (const std::string& name : level.options().consumable) {
    if (!std::ranges::binary_search(level.key_names(), name, {}, &KeyName::text))
      names.insert(name);
  }
  if (names.empty()) return names;
  for (const Legend::Entry& entry : level.legend().entries()) names.erase(entry.meaning.name);
  return names;
}

}  // namespace

void refuse_misspelt_consumables(const Level& level) {
  const std::set<std::string_view> unknown = unknown_consumables(level);
  if (unknown.empty()) return;
  std::vector<bool> is_compared(level.key_names().size());
  for (const Door& door : level.doors()) {
    const KeyName& name = level.key_names()[door.name];
    if (name.consumable || is_compared[door.name]) continue;
    is_compared[door.name] = true;
    for (const std::string_view text : unknown) {
      const bool is_slip = looks_like(text, name.text);
      if (!is_slip && !level.options().objects.empty()) continue;
      throw Error{"consumable names '" + printable(text) + "', but no key or lock has that name" +
                  (is_slip ? did_you_mean(name.text)
                           : "; remove it, or give a name that one has, such as '" +
                                 printable(name.text) + "'")};
    }
  }
}

std::optional<std::string> describe_lone_portal(const Level& level) {
  const auto is_lone = [](const Portal& portal) { return portal.cells.size() == 1; };
  const auto portals = level.portals();
  const auto lone = std::ranges::find_if(portals, is_lone);
  if (lone == portals.end()) return std::nullopt;
  const std::string fault = level.describe(lone->cells.front()) + " has no other end";
  const auto is_alike = [&](const Portal& other) {
    return &other != &*lone && looks_like(lone->name, other.name);
  };
  // A slip in one end of a pair leaves both alone, and either may be the one that is misspelt.
  for (const Portal& other : portals) {
    if (is_lone(other) && is_alike(other)) {
      return fault + ", nor has " + level.describe(other.cells.front()) + "; give both one name";
    }
  }
  const auto alike = std::ranges::find_if(portals, is_alike);
  return fault +
         (alike == portals.end() ? "; give its name to a second cell" : did_you_mean(alike->name));
}

}  // namespace leewave::detail
