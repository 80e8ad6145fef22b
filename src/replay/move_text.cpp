#include "replay/move_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "leewave/error.hpp"

namespace leewave::detail {
namespace {

constexpr std::string_view kSeparators = " \t\r\n,;";

/// A word stands before the letters that it starts with. No word is also a row of single letters.
constexpr std::array<std::pair<std::string_view, Direction>, 26> kSpellings{{
    {"up_left", Direction::up_left},
    {"up_right", Direction::up_right},
    {"down_left", Direction::down_left},
    {"down_right", Direction::down_right},
    {"up", Direction::up},
    {"down", Direction::down},
    {"left", Direction::left},
    {"right", Direction::right},
    {"north", Direction::up},
    {"south", Direction::down},
    {"west", Direction::left},
    {"east", Direction::right},
    {"portal", Direction::portal},
    {"*", Direction::portal},
    {"u", Direction::up},
    {"d", Direction::down},
    {"l", Direction::left},
    {"r", Direction::right},
    {"n", Direction::up},
    {"s", Direction::down},
    {"w", Direction::left},
    {"e", Direction::right},
    {"^", Direction::up},
    {"v", Direction::down},
    {"<", Direction::left},
    {">", Direction::right},
}};

class MoveReader {
 public:
  explicit MoveReader(std::string_view text) : text_{text}, rest_{text} {
    take("\xEF\xBB\xBF");
    const std::size_t last = text.find_last_not_of(kSeparators);
    counts_follow_ = last != std::string_view::npos && text[last] >= '0' && text[last] <= '9';
  }

  std::vector<WrittenMove> read() {
    std::vector<WrittenMove> moves;
    std::int32_t agent = 0;
    while (skip_separators()) {
      const std::string_view start = rest_;
      if (const auto number = take_number(); number && take(":")) {
        agent = *number;
        continue;
      }
      rest_ = start;
      std::optional<std::int32_t> number = counts_follow_ ? std::nullopt : take_number();
      WrittenMove move = take("(") ? take_bracket() : WrittenMove{.direction = take_direction()};
      if (counts_follow_) number = take_number();
      if (number && move.direction >= Direction::portal) refuse("only a direction takes a count");
      move.agent = agent;
      move.times = number.value_or(1);
      moves.push_back(move);
    }
    return moves;
  }

 private:
  bool skip_separators() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(kSeparators), rest_.size()));
    return !rest_.empty();
  }

  bool take(std::string_view word) {
    const auto same = [](char lower, char typed) { return lower == lower_case({&typed, 1})[0]; };
    if (!std::ranges::equal(word, rest_.substr(0, word.size()), same)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  std::optional<std::int32_t> take_number() {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (error == std::errc::invalid_argument) return std::nullopt;
    if (error != std::errc{} || number > kMaxSide) refuse("the number is larger than any grid");
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return static_cast<std::int32_t>(number);
  }

  Direction take_direction() {
    for (const auto& [word, direction] : kSpellings) {
      if (take(word)) return direction;
    }
    refuse("found " + (rest_.empty() ? "the end" : quote_character(first_character(rest_))) +
           " in place of a move");
  }

  WrittenMove take_bracket() {
    WrittenMove move;
    skip_separators();
    if (const auto row = take_number()) {
      skip_separators();
      const auto col = take_number();
      if (!col) refuse("the cell has no column");
      move.cell = {*row, *col};
    } else {
      const Cell first = offset(take_direction());
      skip_separators();
      move.direction = direction_of(first + offset(take_direction()));
      if (!is_diagonal(move.direction)) refuse("the two directions make no diagonal");
    }
    skip_separators();
    if (!take(")")) refuse("the bracket is not closed");
    return move;
  }

  [[noreturn]] void refuse(const std::string& fault) const {
    const std::size_t before = count_characters(text_.substr(0, text_.size() - rest_.size()));
    throw Error{"moves, character " + std::to_string(before + 1) + ": " + fault +
                "; write U, D, L and R, 3R for RRR, (UR) for a diagonal, * for a portal, (4,7) "
                "for a cell, and 1: before the moves of agent 1"};
  }

  std::string_view text_;
  std::string_view rest_;
  bool counts_follow_ = false;  // as in "R3 D2", which the last character tells
};

}  // namespace

std::vector<WrittenMove> read_moves(std::string_view text) { return MoveReader{text}.read(); }

}  // namespace leewave::detail
