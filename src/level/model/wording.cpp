#include "level/model/wording.hpp"

#include <algorithm>
#include <vector>

namespace leewave::detail {

std::string counted_keys(std::int64_t count, const KeyName& name) {
  const std::string number = count == 0 ? "no" : std::to_string(count);
  const std::string noun = count > 1 ? "keys" : "key";
  const std::string text = printable(name.text);
  return number + ' ' + (count_characters(text) == 1 ? noun + ' ' + text : text + ' ' + noun);
}

std::string a_key(const KeyName& name) {
  const std::string key = counted_keys(1, name).substr(2);
  return (std::string_view{"aeiouAEIOU"}.find(key.front()) == std::string_view::npos ? "a "
                                                                                     : "an ") +
         key;
}

std::string listed_things(const Level& level, std::span<const Cell> cells) {
  std::vector<std::string> things(cells.size());
  std::ranges::transform(cells.first(std::min(cells.size(), kMostListed)), things.begin(),
                         [&](Cell cell) { return level.describe(cell); });
  return listed(things);
}

std::string moves_no_such_agent(const Level& level, std::int32_t agent) {
  return "moves agent " + std::to_string(agent) + ", but the level has " +
         counted(std::ssize(level.starts()), "agent") + ", counted from 0";
}

}  // namespace leewave::detail
