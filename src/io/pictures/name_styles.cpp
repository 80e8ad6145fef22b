#include "io/pictures/name_styles.hpp"

#include <algorithm>
#include <set>

#include "io/base/text.hpp"
#include "io/pictures/palette.hpp"

namespace leewave::io {
namespace {

constexpr std::size_t kLeastLakeCells = 6;

bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

/// A different tag for each name: its first free letter, or a capital that it ends in, so that
/// "red" is r and "KeyB" is b. When letters run out, a number.
std::vector<std::string> tags_for(std::span<const std::string> names) {
  std::set<char> taken;
  for (const std::string& name : names) {
    if (name.size() == 1) taken.insert(name[0]);
  }
  std::vector<std::string> tags;
  for (const std::string& name : names) {
    const std::size_t capital = name.find_last_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const bool ends_in_capital = capital != std::string::npos && capital + 1 == name.size() &&
                                 (capital == 0 || !is_capital(name[capital - 1]));
    std::string choices =
        (ends_in_capital ? name.substr(capital) : "") + name + "abcdefghijklmnopqrstuvwxyz";
    choices = lower_case(choices);
    if (name.size() == 1 && is_small_letter(name[0])) {
      tags.push_back(name);
      continue;
    }
    const auto free = std::ranges::find_if(
        choices, [&](char c) { return is_small_letter(c) && taken.insert(c).second; });
    tags.push_back(free == choices.end() ? std::to_string(tags.size() + 1) : std::string{*free});
  }
  return tags;
}

/// An accent for each name. One that says a colour gets the nearest, and the rest share what is
/// left. Those of `terrain` choose first, so that water is blue.
std::vector<std::size_t> accents_for(std::span<const std::string> names,
                                     const std::set<std::size_t>& terrain) {
  constexpr std::array<std::pair<std::string_view, std::size_t>, 11> kColourWords{{{"blue", 0},
                                                                                   {"yellow", 1},
                                                                                   {"gold", 1},
                                                                                   {"orange", 1},
                                                                                   {"green", 2},
                                                                                   {"purple", 3},
                                                                                   {"pink", 3},
                                                                                   {"cyan", 4},
                                                                                   {"red", 5},
                                                                                   {"fire", 5},
                                                                                   {"lava", 5}}};
  constexpr std::size_t kNone = kAccents.size();
  std::vector<std::size_t> accents(names.size(), kNone);
  std::array<int, kAccents.size()> uses{};
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const auto& [word, index] : kColourWords) {
      if (uses.at(index) > 0 || !lower_case(names[i]).starts_with(word)) continue;
      accents[i] = index;
      ++uses.at(index);
    }
  }
  const auto give_least_used = [&](std::size_t i) {
    if (accents[i] != kNone) return;
    accents[i] = std::ranges::min_element(uses) - uses.begin();
    ++uses.at(accents[i]);
  };
  std::ranges::for_each(terrain, give_least_used);
  for (std::size_t i = 0; i < names.size(); ++i) give_least_used(i);
  return accents;
}

}  // namespace

std::string as_capital(std::string tag) {
  if (is_small_letter(tag[0])) tag[0] = static_cast<char>(tag[0] - 'a' + 'A');
  return tag;
}

bool is_lake(const Level& level, const Patch& locks) {
  return locks.size() >= kLeastLakeCells &&
         level.doors()[level.item_at(locks.front())].cells.size() < locks.size();
}

NameStyles styles_for(const Level& level, std::span<const Patch> locks) {
  std::vector<std::string> names;
  for (const KeyName& name : level.key_names()) names.push_back(name.text);
  for (const Flag& flag : level.flags()) names.push_back(flag.name);
  std::set<std::size_t> terrain;
  for (const Cell cell : level.special_cells()) {
    const std::string& needed = level.given_meaning(cell).needs;
    if (!needed.empty()) terrain.insert(level.key_name_index(needed));
  }
  for (const Patch& patch : locks) {
    if (is_lake(level, patch)) terrain.insert(level.doors()[level.item_at(patch.front())].name);
  }
  const std::vector<std::string> tags = tags_for(names);
  const std::vector<std::size_t> accents = accents_for(names, terrain);
  NameStyles styles;
  for (std::size_t i = 0; i < names.size(); ++i)
    (i < level.key_names().size() ? styles.keys : styles.flags).push_back({tags[i], accents[i]});
  std::set<std::string> taken{tags.begin(), tags.end()};
  for (std::size_t i = 0; i < styles.flags.size(); ++i) {
    // "Button 3" is better known by its number.
    const std::string& name = level.flags()[i].name;
    const std::string number = name.substr(name.find_last_not_of("0123456789") + 1);
    const bool is_numbered = !number.empty() && number.size() <= 2 && taken.insert(number).second;
    styles.flags[i].tag = is_numbered ? number : as_capital(styles.flags[i].tag);
  }
  return styles;
}

}  // namespace leewave::io
