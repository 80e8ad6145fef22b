#include "arguments.hpp"

#include <numbers>

namespace leewave::python {
namespace {

Diagonal to_diagonal(nb::handle value) {
  if (nb::isinstance<nb::str>(value)) return parse_diagonal(to_text(value, "diagonal"));
  const double length = to_number(value, "diagonal");
  if (length == 1) return Diagonal::one;
  if (length == std::numbers::sqrt2) return Diagonal::sqrt2;
  throw Error{"diagonal is " + text_of(value) + "; give 'sqrt2' or 'one'"};
}

}  // namespace

std::string text_of(nb::handle value) { return nb::cast<std::string>(nb::str{value}); }

std::string repr_of(nb::handle value) { return text_of(nb::repr(value)); }

void refuse_type(std::string_view name, std::string_view wanted, nb::handle value) {
  const std::string message = std::string{name} + " must be " + std::string{wanted} + ", not " +
                              text_of(value.type().attr("__name__"));
  throw nb::type_error(message.c_str());
}

std::int32_t to_int(nb::handle value, std::string_view name) {
  if (PyIndex_Check(value.ptr()) == 0) refuse_type(name, "an integer", value);
  std::int32_t number = 0;
  if (!nb::try_cast(value, number)) {
    throw Error{std::string{name} + " is " + text_of(value) + ", which is out of range"};
  }
  return number;
}

double to_number(nb::handle value, std::string_view name) {
  double number = 0;
  if (!nb::try_cast(value, number)) refuse_type(name, "a number", value);
  return number;
}

bool to_flag(nb::handle value, std::string_view name) {
  if (PyBool_Check(value.ptr())) return value.ptr() == Py_True;
  double number = 0;
  if (!nb::try_cast(value, number) || (number != 0 && number != 1)) {
    refuse_type(name, "True or False", value);
  }
  return number == 1;
}

std::string_view to_text(nb::handle value, std::string_view name) {
  if (!nb::isinstance<nb::str>(value)) refuse_type(name, "a string", value);
  Py_ssize_t size = 0;
  const char* const text = PyUnicode_AsUTF8AndSize(value.ptr(), &size);
  if (text == nullptr) throw nb::python_error{};
  return {text, static_cast<std::size_t>(size)};
}

nb::tuple to_items(nb::handle value, std::string_view name, std::string_view wanted) {
  if (nb::isinstance<nb::str>(value) || !nb::isinstance<nb::iterable>(value)) {
    refuse_type(name, wanted, value);
  }
  return nb::tuple{value};
}

std::filesystem::path to_path(nb::handle value, std::string_view name) {
  std::filesystem::path path;
  if (!nb::try_cast(value, path)) refuse_type(name, "a file's path", value);
  return path;
}

io::Point to_point(nb::handle value, std::string_view name) {
  io::Point point;
  if (!nb::try_cast(value, point)) refuse_type(name, "(x, y) in metres", value);
  return point;
}

Movement to_movement(nb::handle moves, nb::handle diagonal, nb::handle corners) {
  return {parse_moves(to_int(moves, "moves")), to_diagonal(diagonal),
          parse_corners(to_text(corners, "corners"))};
}

MovementOptions to_movement_options(nb::handle moves, nb::handle diagonal, nb::handle corners) {
  MovementOptions options;
  if (!moves.is_none()) options.moves = parse_moves(to_int(moves, "moves"));
  if (!diagonal.is_none()) options.diagonal = to_diagonal(diagonal);
  if (!corners.is_none()) options.corners = parse_corners(to_text(corners, "corners"));
  return options;
}

std::vector<Direction> to_sides(nb::handle value, std::string_view name) {
  if (nb::isinstance<nb::str>(value)) return {parse_side(to_text(value, name))};
  std::vector<Direction> sides;
  for (const nb::handle side : to_items(value, name, "a side, such as 'up', or a list of them")) {
    sides.push_back(parse_side(to_text(side, "a thin wall's side")));
  }
  return sides;
}

Agent to_agent(nb::handle size, nb::handle radius, const std::optional<io::WorldFrame>& frame) {
  const double length = to_number(radius, "radius");
  return {to_int(size, "size"), frame ? frame->to_cells(length) : length};
}

PathOptions to_path_options(nb::handle closest, nb::handle fewest_turns, nb::handle form) {
  return {to_flag(closest, "closest"), to_flag(fewest_turns, "fewest_turns"),
          parse_name<PathForm>(to_text(form, "form"), "form")};
}

void require_callable(nb::handle progress) {
  if (!progress.is_none() && PyCallable_Check(progress.ptr()) == 0) {
    refuse_type("progress", "a function", progress);
  }
}

BatchArguments::BatchArguments(nb::handle threads, nb::handle progress)
    : threads_{to_threads(threads)}, progress_{progress} {
  require_callable(progress);
}

BatchOptions BatchArguments::options(const Unlocked& python) const {
  BatchOptions batch{threads_, python.on_interrupt()};
  if (!progress_.is_none()) {
    batch.progress = [this, &python](double done) { python.locked([&] { progress_(done); }); };
  }
  return batch;
}

int to_threads(nb::handle threads) {
  if (threads.is_none()) return 0;
  const int count = to_int(threads, "threads");
  if (count < 1) {
    throw Error{"threads is " + text_of(threads) + "; give 1 or more, or None for every core"};
  }
  return count;
}

}  // namespace leewave::python
