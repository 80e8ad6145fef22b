#include "host.hpp"

#include <algorithm>
#include <new>

#include "leewave/error.hpp"
#include "leewave/version.hpp"

namespace leewave::web {

void guarded(void (*body)()) {
  const auto fail = [](std::string_view message, bool bad_input) {
    host::give_error(message.data(), message.size(), bad_input);
  };
  constexpr std::string_view kTooLarge =
      "out of memory: WebAssembly has 2 GiB; use a smaller grid, or fewer queries in one call";
  try {
    body();
  } catch (const Error& error) {
    fail(error.what(), true);
  } catch (const OutOfMemory& error) {
    fail(error.what(), false);
  } catch (const std::bad_alloc&) {
    fail(kTooLarge, false);
  } catch (const std::length_error&) {
    fail(kTooLarge, false);
  } catch (const std::exception& error) {
    fail(error.what(), false);
  }
}

std::string take_text() {
  std::string text(host::next_size_in_bytes(), '\0');
  host::take_bytes(text.data());
  return text;
}

Shape take_shape() {
  const Cell size = take_cell();
  return Shape::checked(size.row, size.col);
}

MovementOptions take_movement() {
  MovementOptions movement;
  if (!host::skip_absent()) movement.moves = parse_moves(take_integer());
  if (!host::skip_absent()) movement.diagonal = parse_diagonal(take_text());
  if (!host::skip_absent()) movement.corners = parse_corners(take_text());
  return movement;
}

Limits take_limits() {
  Limits limits{.cancelled = [] { return host::cancelled(); }};
  if (!host::skip_absent()) limits.seconds = take_number();
  if (!host::skip_absent()) {
    limits.memory = static_cast<std::size_t>(std::clamp(take_number(), 0.0, 0x1p31));
  }
  return limits;
}

void report_progress(const Progress& progress) {
  host::progress(progress.seconds, progress.cost, progress.lower_bound,
                 static_cast<double>(progress.states));
}

LEEWAVE_EXPORT(about) {
  give(version());
  give(instruction_set());
}

}  // namespace leewave::web
