// Taking text apart.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace leewave::io {

using detail::character_length, detail::count_characters, detail::first_character,
    detail::is_one_character, detail::is_utf8, detail::lower_case, detail::without_byte_order_mark;

inline constexpr std::string_view kBlanks = " \t\r\n\f\v";
/// A row of a spreadsheet with nothing in it still has its separators.
inline constexpr std::string_view kEmptyRow = " \t\r,;\"";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

std::string_view trimmed(std::string_view text, std::string_view blanks = kBlanks);
/// The start of `text`, by which its format is told: `length` bytes, and any carriage returns among
/// them, so that it holds the same with any line ends.
std::string_view head_of(std::string_view text, std::size_t length);
/// Names in files and in messages are UTF-8, which is not what Windows takes a narrow path for.
std::string utf8_of(const std::filesystem::path& path);
std::filesystem::path path_from_utf8(std::string_view name);
/// In any letter case. `extension` is in lower case, with its dot.
bool has_extension(const std::filesystem::path& path, std::string_view extension);
/// Text that is copied from a chat or a README may still be in its Markdown fence. The first line
/// is left empty, so that the others keep their numbers.
std::string_view without_fence(std::string_view text);
/// `text` without its first `length` bytes, but for their line ends: lines keep their numbers.
std::string without_heading(std::string_view text, std::size_t length);
/// The parts of `text` between runs of `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = kBlanks);

/// All of `text` as a number, such as "1", "+2.5", "1.000e+00" or "inf", in any locale.
std::optional<double> parse_number(std::string_view text);
/// The same for a whole number of at most 53 bits.
std::optional<std::int64_t> parse_integer(std::string_view text);
/// The same for a number, or "true" or "false" in any letter case.
std::optional<double> parse_number_or_truth(std::string_view text);

/// For a message: printable, cut short if it is long, and in double quotes.
std::string in_quotes(std::string_view text);
/// XML may hold any bytes, but the JSON form, which must keep names apart, holds only UTF-8.
std::string as_utf8(const std::string& name);
/// "a, b and c", or "a, b and 7 more" past `most`.
std::string listed(std::span<const std::string> items, std::size_t most = 30);

/// The message for a symbol that the legend lacks.
std::string unknown_symbol(std::string_view symbol);

/// Throws TextError with the line and column of the byte at `offset`.
[[noreturn]] void fail_at(std::string_view text, std::size_t offset, const std::string& reason);

/// No row of a grid within the limits takes more bytes.
inline constexpr std::size_t kLongestLine = std::size_t{1} << 26;

/// Goes through a text's lines, whichever line ends it has.
class Lines {
 public:
  explicit Lines(std::string_view text);

  /// The next line without its end, or nothing after the last.
  std::optional<std::string_view> next();
  /// Passes over lines that hold only `blanks`.
  std::optional<std::string_view> next_filled(std::string_view blanks = kBlanks);
  /// Of the line that was returned last, from 1.
  std::int64_t number() const { return number_; }
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  char line_end_;
  std::int64_t number_ = 0;
};

}  // namespace leewave::io
