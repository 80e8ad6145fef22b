#include "distances.hpp"

#include <algorithm>
#include <string>

#include "arguments.hpp"

namespace leewave::python {
namespace {

Array checked_out(nb::handle out, nb::handle dtype, Extents extents) {
  if (!Array::is_one(out)) refuse_type("out", "a NumPy array", out);
  Array array{nb::borrow(out)};
  if (!std::ranges::equal(array.extents(), extents)) {
    throw Error{"out has the shape " + describe(array.extents()) + ", but the result has " +
                describe(extents)};
  }
  if (!array.is_writable()) throw Error{"out is read-only"};
  if (!dtype.is_none() && to_element(dtype) != array.element()) {
    throw Error{"dtype differs from the type of out; give one of the two"};
  }
  return array;
}

void require_distance_type(Element element, std::string_view name) {
  if (element == Element::boolean || element == Element::uint8 || element == Element::other) {
    const std::string message =
        std::string{name} + " must be int32, int64, uint16, float32 or float64 to hold distances";
    throw nb::type_error(message.c_str());
  }
}

Distances buffer_of(const Array& array) {
  switch (array.element()) {
    case Element::int32:
      return array.span<std::int32_t>();
    case Element::int64:
      return array.span<std::int64_t>();
    case Element::uint16:
      return array.span<std::uint16_t>();
    case Element::float32:
      return array.span<float>();
    default:
      return array.span<double>();
  }
}

}  // namespace

FieldArguments::FieldArguments(nb::handle limit, nb::handle start_values, nb::handle to_sources,
                               std::size_t sources) {
  if (!limit.is_none()) options_.limit = to_number(limit, "limit");
  options_.to_sources = to_flag(to_sources, "to_sources");
  if (start_values.is_none()) return;
  const Array values = Array::of_numbers(start_values, "start_values");
  if (values.extents().size() > 1 || values.size() != sources) {
    throw Error{"start_values must have a number for each of the " + std::to_string(sources) +
                " sources, but its shape is " + describe(values.extents())};
  }
  start_values_ = values.to_vector<double>(Element::float64);
  options_.start_values = start_values_;
}

Output::Output(nb::handle out, nb::handle dtype, std::initializer_list<std::intptr_t> extents,
               bool integer) {
  if (!out.is_none()) {
    result_ = checked_out(out, dtype, extents);
    require_distance_type(result_.element(), "the type of out");
  } else if (!dtype.is_none()) {
    require_distance_type(to_element(dtype), "dtype");
    result_ = Array::empty(to_element(dtype), extents);
  } else {
    result_ = Array::empty(integer ? Element::int32 : Element::float64, extents);
  }
  written_ = result_.is_plain() ? result_ : Array::empty(result_.element(), extents);
  buffer_ = buffer_of(written_);
}

}  // namespace leewave::python
