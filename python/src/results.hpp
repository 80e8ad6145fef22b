// What the classes of results share: read-only fields, equality and pickling.
#pragma once

#include <cmath>
#include <memory>
#include <new>
#include <utility>

#include "casters.hpp"

namespace leewave::python {

/// What a result was found on: one of the two. Pickling drops it, since a result is usually far
/// smaller than its map.
struct Backdrop {
  /// It may see later edits, so use it only with the GIL.
  std::shared_ptr<const Grid> grid;
  std::shared_ptr<const io::Map> map;
};

/// A result of the library, with what it is drawn on.
template <class Value>
struct Result {
  Value value;
  Backdrop backdrop;
  /// The value's long list of cells or steps, converted when it is first asked for.
  mutable nb::object listing;

  template <class Convert>
  const nb::object& listed(Convert convert) const {
    if (!listing.is_valid()) listing = convert(value);
    return listing;
  }
};

struct ExplainedPath : Path {
  /// Why no goal was reached, where a level can tell.
  std::optional<std::string> reason;
};

struct WaypointTour : Tour {
  std::vector<Cell> waypoints;
};

using PathResult = Result<ExplainedPath>;
using FlowResult = Result<FlowField>;
using TourResult = Result<WaypointTour>;
using RouteResult = Result<Route>;
using ReportResult = Result<Report>;
using ReplayResult = Result<Replay>;

/// A cost as JSON has it: an int if it is whole, and None if it is infinite.
inline PyCost from_cost(double cost) {
  if (std::isinf(cost)) return nb::object{nb::none()};
  return cost == std::floor(cost) ? nb::steal(PyLong_FromDouble(cost)) : nb::cast(cost);
}

/// The same, but infinity stays.
inline PyFloat from_distance(double cost) {
  return std::isinf(cost) ? nb::cast(cost) : from_cost(cost);
}

/// A list of the named tuples of _records.py, from structs that convert to plain ones.
template <class Items>
nb::object as_records(const char* name, const Items& items) {
  const nb::object make = nb::module_::import_("leewave._records").attr(name).attr("_make");
  nb::list records;
  for (const auto& item : items) records.append(make(item));
  return records;
}

template <class Value>
Value& value_of(Value& value) {
  return value;
}
template <class Value>
Value& value_of(Result<Value>& result) {
  return result.value;
}

/// Makes a copy of a member of a Result's value a read-only attribute.
template <auto Member, class Value>
void def_member(nb::class_<Result<Value>>& binding, const char* name, const char* meaning) {
  binding.def_prop_ro(
      name, [](const Result<Value>& self) { return self.value.*Member; }, nb::rv_policy::move,
      meaning);
}

template <class Class>
void def_to_json(nb::class_<Class>& binding) {
  binding.def(
      "to_json", [](Class& self) { return io::to_json(value_of(self)); },
      "The text that the leewave command prints with --json.");
}

/// Assigns the items of `state`, from `index` on, to `parts`. An older pickle ends sooner, and
/// leaves the other parts as they are, so a new part goes last.
template <class... Parts>
void restore_parts(const PyState& state, std::size_t index, Parts&... parts) {
  const auto restore = [&]<class Part>(Part& part) {
    if (index < nb::len(state)) part = nb::cast<Part>(state[index]);
    ++index;
  };
  (restore(parts), ...);
}

/// Makes `Members`, which must be all that the value has, the state that is pickled and compared.
template <auto... Members, class Class>
void def_state(nb::class_<Class>& binding) {
  const auto state = [](Class& self) -> PyState {
    return nb::make_tuple<nb::rv_policy::copy>(value_of(self).*Members...);
  };
  binding.def("__getstate__", state);
  binding.def("__setstate__", [](Class& self, const PyState& parts) {
    Class restored{};
    restore_parts(parts, 0, value_of(restored).*Members...);
    new (&self) Class{std::move(restored)};
  });
  binding.def(
      "__eq__", [state](Class& self, Class& other) { return state(self).equal(state(other)); },
      nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"));
  binding.attr("__hash__") = nb::none();
}

}  // namespace leewave::python
