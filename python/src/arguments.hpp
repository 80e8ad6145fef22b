// Python arguments as C++ values. Each function throws TypeError or ValueError, which calls the
// argument `name`, for one that it cannot convert.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "casters.hpp"
#include "gil.hpp"

namespace leewave::python {

/// Python's `str(value)` and `repr(value)`.
std::string text_of(nb::handle value);
std::string repr_of(nb::handle value);

/// Raises TypeError: "moves must be an integer, not str".
[[noreturn]] void refuse_type(std::string_view name, std::string_view wanted, nb::handle value);

std::int32_t to_int(nb::handle value, std::string_view name);
double to_number(nb::handle value, std::string_view name);
bool to_flag(nb::handle value, std::string_view name);
/// The text lives as long as `value`.
std::string_view to_text(nb::handle value, std::string_view name);
/// The items of any iterable but a string.
nb::tuple to_items(nb::handle value, std::string_view name, std::string_view wanted);

std::filesystem::path to_path(nb::handle value, std::string_view name);
io::Point to_point(nb::handle value, std::string_view name);

/// One side of a cell, or any number of them.
std::vector<Direction> to_sides(nb::handle value, std::string_view name);

Movement to_movement(nb::handle moves, nb::handle diagonal, nb::handle corners);
/// For a level, whose own movement takes the place of None.
MovementOptions to_movement_options(nb::handle moves, nb::handle diagonal, nb::handle corners);
/// With a frame, `radius` is in metres.
Agent to_agent(nb::handle size, nb::handle radius, const std::optional<io::WorldFrame>& frame = {});
/// For BatchOptions: None means every core.
int to_threads(nb::handle threads);
/// None passes too.
void require_callable(nb::handle progress);
PathOptions to_path_options(nb::handle closest, nb::handle fewest_turns, nb::handle form);

/// The arguments `threads` and `progress` of a batch.
class BatchArguments {
 public:
  BatchArguments(nb::handle threads, nb::handle progress);

  /// They let Ctrl-C in too.
  BatchOptions options(const Unlocked& python) const;

 private:
  int threads_;
  nb::handle progress_;
};

}  // namespace leewave::python

/// The three arguments of to_movement, with their defaults.
#define LEEWAVE_MOVEMENT_ARGUMENTS "moves"_a = 4, "diagonal"_a = "sqrt2", "corners"_a = "never"
/// And those of to_movement_options.
#define LEEWAVE_LEVEL_MOVEMENT_ARGUMENTS \
  "moves"_a = nb::none(), "diagonal"_a = nb::none(), "corners"_a = nb::none()
