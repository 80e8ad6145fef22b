#include "io/formats/literal_scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/base/limits.hpp"

namespace leewave::io {
namespace {

constexpr std::array<std::string_view, 6> kQuotes{"\"", "'", "“", "”", "‘", "’"};

}  // namespace

std::string_view quote_at(std::string_view text) {
  for (const std::string_view mark : kQuotes) {
    if (text.starts_with(mark)) return mark;
  }
  return "";
}

bool has_quotes(std::string_view text) {
  return std::ranges::any_of(
      kQuotes, [&](std::string_view mark) { return text.find(mark) != std::string_view::npos; });
}

std::size_t find_array(std::string_view text) {
  std::size_t at = std::min(text.find_first_not_of(kBlanks), text.size());
  const std::string_view head = text.substr(0, at + head_of(text.substr(at), 200).size());
  const std::size_t equals = head.find('=');
  const std::size_t first_value = std::min(head.find_first_of("\"'{“‘"), head.find("[["));
  if (equals < first_value) at = equals + 1;
  while (at < head.size()) {
    if (head.substr(at).starts_with("[]") && at > 0 &&
        (is_letter(head[at - 1]) || head[at - 1] == ']')) {
      at += 2;
    } else if (is_letter(head[at]) || starts_with_one_of(head.substr(at), "._!: \t\r\n")) {
      ++at;
    } else {
      break;
    }
  }
  return at;
}

LiteralItem take_string(std::string_view text, std::size_t& at) {
  // Word processors curl quotes either way, and sometimes only one of a pair.
  const auto is_double = [](std::string_view mark) {
    return mark == "\"" || mark == "“" || mark == "”";
  };
  const std::string_view opening = quote_at(text.substr(at));
  const std::size_t begin = at + opening.size();
  for (std::size_t end = begin; end < text.size() && text[end] != '\n'; ++end) {
    if (end - begin > 4 * kMaxSide) refuse_long_row();
    if (text[end] != '"' && text[end] != '\'' && text[end] != *"“") continue;
    const std::string_view mark = quote_at(text.substr(end));
    if (mark.empty() || is_double(mark) != is_double(opening)) continue;
    at = end + mark.size();
    return {text.substr(begin, end - begin), true};
  }
  fail_at(text, at, "this string never ends; close its quotes");
}

void OpenBrackets::open(std::size_t at) {
  if (depth() == kMaxNesting) refuse_deep_brackets(text_, at);
  closers_ += kClosers[kOpeners.find(text_[at])];
}

void OpenBrackets::close(std::size_t at) {
  if (!closers_.ends_with(text_[at])) fail_at(text_, at, "this bracket closes none; remove it");
  closers_.pop_back();
}

void OpenBrackets::require_none() const {
  if (closers_.empty()) return;
  fail_at(text_, text_.find_last_not_of(kBlanks) + 1,
          fmt::format("the array never ends; close it with '{}'", closers_.back()));
}

}  // namespace leewave::io
