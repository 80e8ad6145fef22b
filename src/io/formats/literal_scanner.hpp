// Going through the items of an array that was pasted from a program.
#pragma once

#include <string>
#include <string_view>

#include "io/base/text.hpp"

namespace leewave::io {

inline constexpr std::string_view kOpeners = "[{(";
inline constexpr std::string_view kClosers = "]})";

/// A number, or a string with its quotes taken off.
struct LiteralItem {
  std::string_view text;
  bool quoted = false;
};

inline bool starts_with_one_of(std::string_view text, std::string_view characters) {
  return !text.empty() && characters.find(text[0]) != std::string_view::npos;
}

/// The quote mark that `text` begins with, if any.
std::string_view quote_at(std::string_view text);

bool has_quotes(std::string_view text);

/// Where the array itself begins: after `int grid[3][5] =`, `np.array(` or `new int[][]`.
std::size_t find_array(std::string_view text);

/// The string whose opening quote is at `at`, which is moved past its end.
LiteralItem take_string(std::string_view text, std::size_t& at);

/// The brackets that are open.
class OpenBrackets {
 public:
  explicit OpenBrackets(std::string_view text) : text_{text} {}

  std::size_t depth() const { return closers_.size(); }

  // Each takes the offset of a bracket, and throws TextError if it is out of place.

  void open(std::size_t at);
  void close(std::size_t at);
  void require_none() const;

 private:
  std::string_view text_;
  std::string closers_;
};

/// Calls `on_item(item)` for each item, and `on_break(offset)` wherever a list of them ends: at a
/// closing bracket, at a semicolon as in MATLAB, and at the end of a line of a flat list of
/// numbers. It stops if `on_break` returns false.
template <class OnItem, class OnBreak>
void scan_literal(std::string_view text, OnItem on_item, OnBreak on_break) {
  OpenBrackets brackets{text};
  bool has_strings = false;
  for (std::size_t at = find_array(text); at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (rest.size() > 1 && is_digit(rest[0]) && rest[1] == ',') {  // nearly all of a large array
      on_item(LiteralItem{rest.substr(0, 1)});
      at += 2;
    } else if (rest[0] == ' ' || starts_with_one_of(rest, ",\t\r\n;")) {
      const bool ends_list =
          rest[0] == ';' || (rest[0] == '\n' && brackets.depth() == 1 && !has_strings);
      if (ends_list && !on_break(at)) return;
      ++at;
    } else if (starts_with_one_of(rest, kOpeners)) {
      brackets.open(at++);
    } else if (starts_with_one_of(rest, kClosers)) {
      brackets.close(at);
      if (!on_break(at++)) return;
    } else if (rest.starts_with("//") || rest.starts_with("# ")) {
      at = text.find('\n', at);
    } else if (!quote_at(rest).empty()) {
      has_strings = true;
      on_item(take_string(text, at));
    } else {
      const std::string_view word = rest.substr(0, rest.find_first_of(", \t\r\n;]})"));
      if (!word.starts_with("dtype=")) on_item(LiteralItem{word});
      at += word.size();
    }
  }
  brackets.require_none();
}

}  // namespace leewave::io
