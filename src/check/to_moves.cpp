// Steps written as text, such as "RRDD".
#include <algorithm>
#include <array>

#include "check/wording.hpp"
#include "leewave/replay.hpp"
#include "level/play.hpp"

namespace leewave {
namespace {

/// One move, as `replay` reads it.
std::string move_word(Cell from, Cell to) {
  constexpr std::array<std::string_view, 8> kWords{"U",    "D",    "L",    "R",
                                                   "(UL)", "(DR)", "(UR)", "(DL)"};
  const Direction direction = detail::direction_between(from, to);
  if (direction == Direction::none) return '(' + to_string(to) + ')';
  return std::string{kWords[static_cast<std::size_t>(direction)]};
}

}  // namespace

std::string to_moves(const Level& level, std::span<const Step> steps) {
  constexpr std::size_t kLongestSpeltOut = 4;
  std::vector<Cell> positions(level.starts().begin(), level.starts().end());
  std::vector<std::string> words;
  std::int32_t mover = 0;
  for (const auto& [agent, cell] : steps) {
    if (agent < 0 || agent >= std::ssize(positions)) {
      throw Error{"a step moves agent " + std::to_string(agent) + ", but the level has " +
                  detail::counted(std::ssize(positions), "agent") + ", counted from 0"};
    }
    level.shape().require(cell, "step to");
    if (agent != mover) words.push_back((words.empty() ? "" : " ") + std::to_string(agent) + ':');
    mover = agent;
    words.push_back(move_word(positions[agent], cell));
    positions[agent] = cell;
  }
  std::string text;
  for (auto run = words.begin(); run != words.end();) {
    const auto end = std::find_if(run, words.end(), [&](const auto& word) { return word != *run; });
    const auto times = static_cast<std::size_t>(end - run);
    const bool is_counted = times > kLongestSpeltOut && run->find(',') == std::string::npos;
    text += is_counted ? std::to_string(times) + *run : *run;
    run = is_counted ? end : run + 1;
  }
  return text;
}

}  // namespace leewave
