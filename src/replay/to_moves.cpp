// Steps written as text, such as "RRDD".
#include <array>
#include <utility>

#include "leewave/replay.hpp"
#include "level/model/wording.hpp"

namespace leewave {
namespace {

/// Gathers steps in one direction into a run, which is written with a count if it is long.
class MoveWriter {
 public:
  void change_agent(std::int32_t agent) {
    end_run();
    text_ += (text_.empty() ? "" : " ") + std::to_string(agent) + ':';
  }

  void add(Cell from, Cell to) {
    const Direction direction = direction_of(to - from);
    if (direction != direction_) end_run();
    direction_ = direction;
    if (direction == Direction::none) {
      text_ += '(' + to_string(to) + ')';
    } else {
      ++length_;
    }
  }

  std::string finish() {
    end_run();
    return std::move(text_);
  }

 private:
  void end_run() {
    constexpr std::size_t kLongestSpeltOut = 4;
    constexpr std::array<std::string_view, 8> kWords{"U",    "D",    "L",    "R",
                                                     "(UL)", "(DR)", "(UR)", "(DL)"};
    if (length_ > kLongestSpeltOut) text_ += std::to_string(std::exchange(length_, 1));
    for (; length_ > 0; --length_) text_ += kWords[static_cast<std::size_t>(direction_)];
  }

  std::string text_;
  Direction direction_ = Direction::none;
  std::size_t length_ = 0;
};

}  // namespace

std::string to_moves(const Level& level, std::span<const Step> steps) {
  std::vector<Cell> positions(level.starts().begin(), level.starts().end());
  MoveWriter writer;
  std::int32_t mover = 0;
  for (const auto& [agent, cell] : steps) {
    if (agent < 0 || agent >= std::ssize(positions)) {
      throw Error{"a step " + detail::moves_no_such_agent(level, agent)};
    }
    level.shape().require(cell, "step to");
    if (std::exchange(mover, agent) != agent) writer.change_agent(agent);
    writer.add(std::exchange(positions[agent], cell), cell);
  }
  return writer.finish();
}

}  // namespace leewave
