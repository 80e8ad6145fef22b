// The parts of C++20 that Leewave uses and libc++ 13 lacks, which is the library of the Emscripten
// in Debian 12 and Ubuntu 24.04. The build puts this before every source; with a newer library it
// adds nothing.
#pragma once

#include <version>

#ifndef __cpp_lib_ranges

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <compare>
#include <memory>
#include <optional>
#include <range/v3/algorithm.hpp>
#include <ranges>
#include <span>
#include <string>

namespace std {

namespace ranges {
using namespace ::ranges::cpp20;

/// The standard's returns the leftover range, where range-v3's returns only its beginning.
template <class Range, class... Rest>
auto unique(Range& range, Rest... rest) {
  return subrange{::ranges::unique(range, rest...), range.end()};
}
}  // namespace ranges

inline strong_ordering operator<=>(const string& a, const string& b) { return a.compare(b) <=> 0; }

#ifndef __cpp_lib_bit_cast
template <class To, class From>
constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}
#endif

template <class Value>
  requires(!is_array_v<Value>)
unique_ptr<Value> make_unique_for_overwrite() {
  return unique_ptr<Value>{new Value};
}

template <class Array>
  requires is_unbounded_array_v<Array>
unique_ptr<Array> make_unique_for_overwrite(size_t size) {
  return unique_ptr<Array>{new remove_extent_t<Array>[size]};
}

template <class Value, size_t Size>
constexpr auto operator<=>(const array<Value, Size>& a, const array<Value, Size>& b) {
  const auto [left, right] = std::mismatch(a.begin(), a.end(), b.begin());
  return left == a.end() ? strong_ordering::equal : *left <=> *right;
}

template <class Value>
constexpr strong_ordering operator<=>(const optional<Value>& a, const optional<Value>& b) {
  return a && b ? *a <=> *b : a.has_value() <=> b.has_value();
}

#if _LIBCPP_VERSION < 14000
inline to_chars_result to_chars(char* first, char* last, double value) {
  return {fmt::format_to_n(first, last - first, "{}", value).out, {}};
}

/// Always in the general format.
inline to_chars_result to_chars(char* first, char* last, double value, chars_format /*format*/,
                                int precision) {
  return {fmt::format_to_n(first, last - first, "{:.{}g}", value, precision).out, {}};
}
#endif

}  // namespace std

#endif
