// Python objects that carry a type hint for signatures and stubs.
//
// Arguments arrive unchecked, and are converted by the functions of arguments.hpp. That is what
// lets an error name the argument, which nanobind's own conversions do not.
#pragma once

#include <nanobind/nanobind.h>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace leewave::python {

namespace nb = nanobind;
using nb::literals::operator""_a;

// NOLINTBEGIN(google-explicit-constructor, modernize-avoid-c-arrays): a literal must convert.
template <std::size_t Size>
struct Hint {
  constexpr Hint(const char (&literal)[Size]) { std::copy_n(literal, Size, text); }
  char text[Size]{};
};

template <Hint>
class Hinted : public nb::object {
 public:
  Hinted() = default;
  Hinted(nb::object value) : nb::object{std::move(value)} {}
  /// Keeps nanobind's caster for its own object types away from this one.
  static constexpr bool nb_typed = true;
};
// NOLINTEND(google-explicit-constructor, modernize-avoid-c-arrays)

using PyInt = Hinted<"int">;
using PyFloat = Hinted<"float">;
using PyBool = Hinted<"bool">;
using PyText = Hinted<"str">;
using PyCell = Hinted<"leewave.typing.CellLike">;
using PyCells = Hinted<"leewave.typing.CellsLike">;
using PyDiagonal = Hinted<"leewave.typing.Diagonal">;
using PyCorners = Hinted<"leewave.typing.Corners">;
using PyNames = Hinted<"str | collections.abc.Iterable[str]">;
using PyForm = Hinted<"leewave.typing.PathForm">;
using PyShareDone = Hinted<"collections.abc.Callable[[float], object]">;
using PyGoal = Hinted<"leewave.typing.Goal">;
using PyFile = Hinted<"leewave.typing.File">;
using PyPoint = Hinted<"leewave.typing.PointLike">;
using PyLegend = Hinted<"leewave.typing.LegendLike">;
using PyArrayLike = Hinted<"numpy.typing.ArrayLike">;
using PyDtype = Hinted<"numpy.typing.DTypeLike">;
using PyDistances = Hinted<"numpy.typing.NDArray[typing.Any]">;
using PyInt32s = Hinted<"numpy.typing.NDArray[numpy.int32]">;
using PyFloat64s = Hinted<"numpy.typing.NDArray[numpy.float64]">;
using PyCost = Hinted<"float | None">;
using PyState = Hinted<"tuple[typing.Any, ...]">;

}  // namespace leewave::python

template <leewave::python::Hint Text>
struct nanobind::detail::type_caster<leewave::python::Hinted<Text>> {
  NB_TYPE_CASTER(leewave::python::Hinted<Text>, const_name(Text.text))

  bool from_python(handle source, uint32_t, cleanup_list*) noexcept {
    value = borrow(source);
    return true;
  }
  static handle from_cpp(const Value& source, rv_policy, cleanup_list*) noexcept {
    return source.inc_ref();
  }
};
