// Distance fields, movement ranges, and the class FlowField.
#include "arguments.hpp"
#include "bindings.hpp"
#include "cells.hpp"
#include "distances.hpp"
#include "results.hpp"

namespace leewave::python {
namespace {

PyDistances find_field(const SharedGrid& self, const PyCells& sources, const PyDistances& out,
                       const PyFloat& limit, const PyArrayLike& start_values,
                       const PyBool& to_sources, const PyDtype& dtype) {
  const Shape shape = self.shape();
  const std::vector<Cell> cells = to_cells(sources, "sources", shape);
  const FieldArguments arguments{limit, start_values, to_sources, cells.size()};
  const FieldOptions& options = arguments.options();
  const Output output{
      out, dtype, {shape.rows, shape.cols}, has_integer_distances(self.get(), options)};
  return output.filled_by([&](const Distances& buffer) {
    self.search([&](Searcher& searcher) { searcher.field(cells, buffer, options); });
  });
}

std::pair<PyInt32s, PyFloat64s> find_range(const SharedGrid& self, const PyCells& sources,
                                           const PyFloat& limit, const PyArrayLike& start_values,
                                           const PyBool& to_sources) {
  const std::vector<Cell> cells = to_cells(sources, "sources", self.shape());
  const FieldArguments arguments{limit, start_values, to_sources, cells.size()};
  const std::vector<Reached> reached =
      self.search([&](Searcher& searcher) { return searcher.range(cells, arguments.options()); });
  const Array places = Array::empty(Element::int32, {std::ssize(reached), 2});
  const Array distances = Array::empty(Element::float64, {std::ssize(reached)});
  std::ranges::transform(reached, places.span<Cell>().data(), &Reached::cell);
  std::ranges::transform(reached, distances.span<double>().data(), &Reached::distance);
  return {places, distances};
}

FlowResult find_flow(const SharedGrid& self, const PyCells& sources, const PyFloat& limit,
                     const PyArrayLike& start_values, const PyBool& to_sources) {
  const std::vector<Cell> cells = to_cells(sources, "sources", self.shape());
  const FieldArguments arguments{limit, start_values, to_sources, cells.size()};
  return {self.read([&](const Grid& grid, const Unlocked&) {
            return flow_field(grid, cells, arguments.options());
          }),
          self.backdrop()};
}

/// One of a flow field's vectors, as an array of the grid's shape.
template <auto Member, Element Type>
nb::object flow_view(const FlowResult& self) {
  const Shape shape = self.value.shape;
  return Array::view((self.value.*Member).data(), Type, {shape.rows, shape.cols}, nb::find(self));
}

PyState flow_state(const FlowResult& self) {
  return nb::make_tuple(self.value.shape, self.value.to_sources, self.value.portal_steps,
                        flow_view<&FlowField::distances, Element::float64>(self),
                        flow_view<&FlowField::directions, Element::uint8>(self),
                        flow_view<&FlowField::nearest, Element::int32>(self));
}

void restore_flow(FlowResult* self, const PyState& state) {
  FlowField flow;
  restore_parts(state, 0, flow.shape, flow.to_sources, flow.portal_steps);
  const auto array = [&](int index) { return Array::of_numbers(state[index], "state"); };
  flow.distances = array(3).to_vector<double>(Element::float64);
  flow.directions = array(4).to_vector<Direction>(Element::uint8);
  flow.nearest = array(5).to_vector<std::int32_t>(Element::int32);
  new (self) FlowResult{std::move(flow)};
}

void bind_flow_class(nb::module_& module) {
  nb::class_<FlowResult> flow{module, "FlowField", R"(A field that also knows the way.

It is a snapshot of the grid, and its arrays are read-only.)"};
  flow.def_prop_ro(
      "distances",
      [](const FlowResult& self) -> PyFloat64s {
        return flow_view<&FlowField::distances, Element::float64>(self);
      },
      "Each cell's distance; inf where it is not reached.");
  flow.def_prop_ro(
      "directions", [](const FlowResult& self) -> Hinted<"numpy.typing.NDArray[numpy.uint8]"> {
        return flow_view<&FlowField::directions, Element::uint8>(self);
      },
      "The way from each cell to its nearest source, as an index into DIRECTIONS and OFFSETS.");
  flow.def_prop_ro(
      "nearest",
      [](const FlowResult& self) -> PyInt32s {
        return flow_view<&FlowField::nearest, Element::int32>(self);
      },
      "The index of each cell's nearest source; -1 where it is not reached.");
  flow.def(
      "path",
      [](const FlowResult& self, const PyCell& cell) {
        return PathResult{{self.value.path(to_cell(cell, "cell", self.value.shape))},
                          self.backdrop};
      },
      "cell"_a, "The shortest path between the cell and its nearest source, with no search.");
  flow.def("__repr__", [](const FlowResult& self) {
    return nb::str{"<FlowField {}x{}>"}.format(self.value.shape.rows, self.value.shape.cols);
  });
  flow.def("__getstate__", flow_state);
  flow.def("__setstate__", restore_flow);

  nb::list names;
  std::vector<Cell> offsets;
  for (int code = 0; code <= static_cast<int>(Direction::none); ++code) {
    names.append(static_cast<Direction>(code));
    offsets.push_back(offset(static_cast<Direction>(code)));
  }
  module.attr("DIRECTIONS") = nb::tuple{names};
  module.attr("OFFSETS") = from_cells(offsets);
  module.attr("OFFSETS").attr("setflags")("write"_a = false);
}

}  // namespace

void bind_fields(nb::module_& module, GridClass& grid) {
  bind_flow_class(module);
  module.attr("UNREACHABLE") = kUnreachable;
  grid.def("field", find_field, "sources"_a, "out"_a = nb::none(), nb::kw_only(),
           LEEWAVE_FIELD_ARGUMENTS, "dtype"_a = nb::none(),
           R"(The distance of every cell from the nearest source.

Whole distances are int32, with UNREACHABLE on walls and cells not reached.
Others are float64, with inf.

Args:
    sources: One cell or many, none of them a wall.
    out: An array of the grid's shape, to fill and return.
    limit: Cells further than this count as not reached.
    start_values: What each source starts from, in place of 0. May be negative.
    to_sources: Measure the way to the sources, and not from them. The two
        differ only with costs, one-way cells or links.
    dtype: int32, int64, uint16, float32 or float64. uint16 marks cells not
        reached with 65535, and int64 holds the values of int32. A distance
        that does not fit raises Overflow.

>>> grid = lw.Grid(passable=[[1, 1, 1], [1, 0, 1]])
>>> grid.field((0, 0)).tolist()
[[0, 1, 2], [1, 2147483647, 3]]
>>> grid.field([(1, 0), (1, 2)], limit=1, dtype=float).tolist()
[[1.0, inf, 1.0], [0.0, inf, 0.0]])");
  grid.def("range", find_range, "sources"_a, "limit"_a, nb::kw_only(),
           "start_values"_a = nb::none(), "to_sources"_a = false,
           R"(The cells within `limit` of a source, in reading order, and their distances.

No other cell is touched, so the size of the map makes no difference.

>>> cells, distances = lw.Grid(cost=[[1, 2, 3]]).range((0, 0), 4)
>>> cells.tolist(), distances.tolist()
([[0, 0], [0, 1]], [0.0, 2.0]))");
  grid.def("flow", find_flow, "sources"_a, nb::kw_only(), "limit"_a = nb::none(),
           "start_values"_a = nb::none(), "to_sources"_a = true,
           R"(A field with directions, for any number of agents to follow to the sources.

The options are those of `field`.

>>> flow = lw.Grid(passable=[[1, 1, 1, 1]]).flow([(0, 0), (0, 3)])
>>> flow.nearest.tolist(), lw.DIRECTIONS[flow.directions[0, 2]]
([[0, 0, 1, 1]], 'right')
>>> flow.path((0, 1))
<Path found: cost 1, from (0, 1) to (0, 0)>)");
}

}  // namespace leewave::python
