// How a call from JavaScript gets its arguments and hands back its results. The other side of this
// is src/call.ts.
//
// An exported function has no parameters: it takes its arguments from the host one after another,
// and gives its results likewise. So JavaScript never holds memory that it would have to free.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "leewave/cell.hpp"
#include "leewave/movement.hpp"
#include "leewave/route.hpp"

/// Defines an exported function. What its body throws reaches JavaScript as an Error.
#define LEEWAVE_EXPORT(name)                                                   \
  void name##_body();                                                          \
  [[clang::export_name(#name)]] void name##_export() { guarded(name##_body); } \
  void name##_body()

namespace leewave::web {

/// The kinds of typed array, numbered as in src/call.ts.
enum class Element : std::uint8_t { uint8, int32, float32, float64 };

template <class Value>
constexpr Element element_of() {
  if (std::same_as<Value, double>) return Element::float64;
  if (std::same_as<Value, float>) return Element::float32;
  return sizeof(Value) == 1 ? Element::uint8 : Element::int32;
}

namespace host {
#define LEEWAVE_IMPORT(name) [[clang::import_module("host"), clang::import_name(#name)]]

/// Passes over the next argument, and returns true, if it is undefined.
LEEWAVE_IMPORT(skipAbsent) bool skip_absent();
LEEWAVE_IMPORT(skip) void skip(int count);
/// Of the next argument, which is an array or a string.
LEEWAVE_IMPORT(nextSize) std::size_t next_size_in_bytes();
LEEWAVE_IMPORT(nextElement) Element next_element();
LEEWAVE_IMPORT(takeBytes) void take_bytes(void* out);
LEEWAVE_IMPORT(takeNumber) double take_number();

LEEWAVE_IMPORT(giveNumber) void give_number(double number);
LEEWAVE_IMPORT(giveText) void give_text(const char* text, std::size_t size);
LEEWAVE_IMPORT(giveCells) void give_cells(const Cell* cells, std::size_t count);
LEEWAVE_IMPORT(giveSteps) void give_steps(const Step* steps, std::size_t count);
LEEWAVE_IMPORT(giveArray) void give_array(Element element, const void* data, std::size_t bytes);
LEEWAVE_IMPORT(giveError) void give_error(const char* message, std::size_t size, bool bad_input);

/// Calls the caller's `progress`.
LEEWAVE_IMPORT(progress)
void progress(double seconds, double cost, double lower_bound, double states);
/// Calls the caller's `onShare`.
LEEWAVE_IMPORT(onShare) void on_share(double done);
/// Calls the caller's `onRoute` with the results so far, which it takes away.
LEEWAVE_IMPORT(onRoute) void on_route();
/// Calls the caller's `cancelled`. Also true once a callback has thrown.
LEEWAVE_IMPORT(cancelled) bool cancelled();

#undef LEEWAVE_IMPORT
}  // namespace host

void guarded(void (*body)());

using host::take_number;
inline std::int32_t take_integer() { return static_cast<std::int32_t>(take_number()); }
inline bool take_flag() { return take_number() != 0; }
inline Cell take_cell() { return {take_integer(), take_integer()}; }
std::string take_text();
Shape take_shape();
MovementOptions take_movement();
Limits take_limits();
void report_progress(const Progress& progress);

template <class Value>
std::vector<Value> take_array() {
  std::vector<Value> values(host::next_size_in_bytes() / sizeof(Value));
  host::take_bytes(values.data());
  return values;
}

/// A vector would first be filled with zeros, which in code that is compiled for size takes longer
/// than making a grid.
template <class Value>
auto uninitialised(std::uint64_t count) {
  if (count > PTRDIFF_MAX / sizeof(Value)) throw std::bad_alloc{};
  return std::make_unique_for_overwrite<Value[]>(count);  // NOLINT(modernize-avoid-c-arrays)
}

/// Calls `use` with a span of the next array, which may be large.
template <class Value, class Use>
auto with_array(Use use) {
  const std::size_t count = host::next_size_in_bytes() / sizeof(Value);
  const auto memory = uninitialised<Value>(count);
  host::take_bytes(memory.get());
  return use(std::span<const Value>{memory.get(), count});
}

inline void give(double number) { host::give_number(number); }
inline void give(std::string_view text) { host::give_text(text.data(), text.size()); }
inline void give(std::span<const Cell> cells) { host::give_cells(cells.data(), cells.size()); }
inline void give(std::span<const Step> steps) { host::give_steps(steps.data(), steps.size()); }

template <class Values>
void give_array(const Values& values) {
  using Value = Values::value_type;
  host::give_array(element_of<Value>(), values.data(), values.size() * sizeof(Value));
}

/// Has `fill` write a span of `count` values, and gives them.
template <class Value, class Fill>
void give_filled(std::uint64_t count, Fill fill) {
  const auto memory = uninitialised<Value>(count);
  const std::span values{memory.get(), static_cast<std::size_t>(count)};
  fill(values);
  give_array(values);
}

/// What a Route and a Tour share.
template <class Outcome>
void give_outcome(const Outcome& outcome) {
  give(static_cast<double>(outcome.status));
  give(outcome.cost);
  give(outcome.lower_bound);
  give(static_cast<double>(outcome.stopped_by));
}

}  // namespace leewave::web
