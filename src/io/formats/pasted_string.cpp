// A grid that was pasted from a program as one string of several lines.
#include <algorithm>
#include <array>

#include "io/base/legend_keys.hpp"
#include "io/base/text.hpp"
#include "io/formats/readers.hpp"

namespace leewave::io {
namespace {

struct LongQuotes {
  std::string_view opening;
  std::string_view closing;
  bool has_escapes = true;
};

/// Where two begin alike, the longer is first.
constexpr std::array<LongQuotes, 9> kLongQuotes{{
    {R"(r""")", R"(""")", false},
    {"r'''", "'''", false},
    {R"(""")", R"(""")"},
    {"'''", "'''"},
    {"“””", "”””"},
    {"“““", "”””"},
    {"R\"(", ")\"", false},
    {"r#\"", "\"#", false},
    {"`", "`"},
}};

/// True for what may stand before a string: nothing, `grid =`, or `grid = textwrap.dedent(`.
bool leads_to_string(std::string_view lead) {
  const std::size_t equals = lead.rfind('=');
  if (equals == std::string_view::npos && !lead.empty() && !lead.ends_with('(')) return false;
  return std::ranges::all_of(lead.substr(equals + 1), [](char c) {
    return is_letter(c) || std::string_view{"._:( \t\r\n"}.find(c) != std::string_view::npos;
  });
}

/// A backslash before a line end only keeps the first row off the line of the quotes, so the line
/// end stays, and rows keep their numbers.
std::string without_escapes(std::string_view text) {
  if (text.starts_with("\\\n") || text.starts_with("\\\r")) text.remove_prefix(1);
  std::string plain;
  for (std::size_t at = 0; (at = text.find('\\')) < text.size() - 1 && !text.empty();) {
    const char next = text[at + 1];
    plain += text.substr(0, at);
    if (std::string_view{"\\\"'`$n"}.find(next) == std::string_view::npos) plain += '\\';
    plain += next == 'n' ? '\n' : next;
    text.remove_prefix(at + 2);
  }
  return plain += text;
}

std::string string_from(std::string_view text, std::size_t at, const LongQuotes& quotes) {
  const std::size_t begin = at + quotes.opening.size();
  const std::size_t end = text.find(quotes.closing, begin);
  if (end == std::string_view::npos) fail_at(text, at, "this string never ends; close its quotes");
  const std::string_view after = trimmed(text.substr(end + quotes.closing.size()), " \t\r\n);");
  if (after.find_first_of("\r\n") != std::string_view::npos ||
      (!after.empty() && !after.starts_with('.') && !after.starts_with("# ") &&
       !after.starts_with("//"))) {
    fail_at(text, after.data() - text.data(),
            "this comes after the string has ended; paste one string, and nothing else");
  }
  std::string_view rows = text.substr(begin, end - begin);
  // Closing quotes on a line of their own may be indented.
  const std::size_t last = rows.find_last_not_of(" \t");
  if (last != std::string_view::npos && rows[last] == '\n') rows = rows.substr(0, last + 1);
  return without_heading(text.substr(0, begin), begin) +
         (quotes.has_escapes ? without_escapes(rows) : std::string{rows});
}

}  // namespace

std::optional<std::string> pasted_string(const Source& source) {
  const std::string_view head = head_of(trimmed(source.bytes), 200);
  if (head.find_first_of("\"'`\xE2") == std::string_view::npos) return std::nullopt;
  const std::span kinds{kLongQuotes};
  for (std::size_t at = 0; at < head.size(); ++at) {
    const auto quotes = std::ranges::find_if(
        kinds, [&](const LongQuotes& kind) { return head.substr(at).starts_with(kind.opening); });
    if (quotes == kinds.end()) continue;
    // A legend may make symbols of quotes, and three backticks are Markdown's.
    const std::string_view lead = head.substr(0, at);
    const Legend legend = with_symbols({}, source.options->legend);
    if (!leads_to_string(lead) || head.substr(at).starts_with("```") ||
        is_row_of_symbols(head.substr(0, at + quotes->opening.size()), legend)) {
      break;
    }
    return string_from(source.bytes, head.data() + at - source.bytes.data(), *quotes);
  }
  return std::nullopt;
}

}  // namespace leewave::io
