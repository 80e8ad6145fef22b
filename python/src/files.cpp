// `load`, what a Level knows of the file that it came from, and the class WorldFrame.
#include <new>

#include "arguments.hpp"
#include "array.hpp"
#include "bindings.hpp"
#include "cells.hpp"
#include "leewave/io/json_level.hpp"
#include "levels.hpp"

namespace leewave::python {
namespace {

std::vector<std::string> to_names(nb::handle value) {
  if (nb::isinstance<nb::str>(value)) return {std::string{to_text(value, "levels")}};
  std::vector<std::string> names;
  for (const nb::handle name : to_items(value, "levels", "a name or a list of names")) {
    names.emplace_back(to_text(name, "each of levels"));
  }
  return names;
}

SharedLevel load_level(const PyFile& file, const PyLegend& legend, const PyFloat& wall,
                       const PyBool& costs, const Hinted<"typing.Literal['wall']">& zero,
                       const PyInt& threshold, const PyBool& open_unknown,
                       const PyBool& exact_thresholds, const PyNames& levels) {
  const std::filesystem::path path = to_path(file, "file");
  io::LoadOptions options{.costs = to_flag(costs, "costs"),
                          .open_unknown = to_flag(open_unknown, "open_unknown"),
                          .exact_thresholds = to_flag(exact_thresholds, "exact_thresholds")};
  if (!legend.is_none()) options.legend = to_legend(legend);
  if (!wall.is_none()) options.wall = to_number(wall, "wall");
  if (!zero.is_none()) options.zero = io::parse_zero(to_text(zero, "zero"));
  if (!threshold.is_none()) options.threshold = to_int(threshold, "threshold");
  if (!levels.is_none()) options.levels = to_names(levels);
  return SharedLevel{without_gil([&] { return io::load(path, options); })};
}

std::string starter_legend(const PyFile& file, const PyLegend& legend, const PyNames& levels) {
  const std::filesystem::path path = to_path(file, "file");
  io::LoadOptions options;
  if (!legend.is_none()) options.legend = to_legend(legend);
  if (!levels.is_none()) options.levels = to_names(levels);
  return without_gil([&] { return io::starter_legend(path, options); });
}

PyState level_state(const SharedLevel& self) {
  const io::Map& map = *self.map;
  return nb::make_tuple<nb::rv_policy::copy>(
      io::to_json(map.level), map.format, map.name, map.files, map.readings, map.ignored,
      map.wall_number, map.frame, nb::bytes{map.unknown.data(), map.unknown.size()}, map.guesses,
      map.games);
}

void restore_level(SharedLevel* self, const PyState& state) {
  io::Map map{io::level_from_json(to_text(state[0], "state"))};
  restore_parts(state, 1, map.format, map.name, map.files, map.readings, map.ignored,
                map.wall_number, map.frame);
  const auto unknown = nb::cast<nb::bytes>(state[8]);
  map.unknown.assign(unknown.c_str(), unknown.c_str() + unknown.size());
  restore_parts(state, 9, map.guesses, map.games);
  new (self) SharedLevel{std::move(map)};
}

PyFloat64s world_points(const io::WorldFrame& frame, const PyCells& where) {
  const std::vector<Cell> cells = to_cells(where, "cells", frame.shape);
  const Array points = Array::empty(Element::float64, {std::ssize(cells), 2});
  std::ranges::transform(cells, points.span<io::Point>().data(),
                         [&](Cell cell) { return frame.centre_of(cell); });
  return points;
}

PyInt32s world_cells(const io::WorldFrame& frame, const PyArrayLike& points) {
  const Array array = Array::of_numbers(points, "points").as(Element::float64);
  if (array.extents().size() != 2 || array.extents()[1] != 2) {
    throw Error{"points must have the shape (n, 2), but it has " + describe(array.extents())};
  }
  const auto metres = array.span<const double>();
  std::vector<Cell> cells(metres.size() / 2);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = frame.cell_at({metres[2 * i], metres[(2 * i) + 1]});
  }
  return from_cells(cells);
}

void bind_frame_class(nb::module_& module) {
  using io::WorldFrame;
  nb::class_<WorldFrame> frame{module, "WorldFrame",
                               "Where a robot's map lies in the world. Points are (x, y) metres."};
  frame.def_ro("resolution", &WorldFrame::resolution, "The width of a cell, in metres.");
  frame.def_ro("origin", &WorldFrame::origin, "The outer corner of the bottom left cell.");
  frame.def_ro("yaw", &WorldFrame::yaw, "The turn about the origin, in radians.");
  frame.def(
      "cell_at",
      [](const WorldFrame& self, const PyPoint& point) {
        return self.cell_at(to_point(point, "point"));
      },
      "point"_a, "The cell that holds the point.");
  frame.def("cells", world_cells, "points"_a, "The cells that hold n points, as an n x 2 array.");
  frame.def("points", world_points, "cells"_a, "The centres of the cells, as an n x 2 array.");
  frame.def("__repr__", [](const WorldFrame& self) {
    return nb::str{"<WorldFrame: {} m a cell, origin {}, yaw {}>"}.format(self.resolution,
                                                                          self.origin, self.yaw);
  });
  def_state<&WorldFrame::shape, &WorldFrame::resolution, &WorldFrame::origin, &WorldFrame::yaw>(
      frame);
}

}  // namespace

void bind_files(nb::module_& module, LevelClass& level) {
  bind_frame_class(module);
  level.def_prop_ro(
      "format", [](const SharedLevel& self) { return self.map->format; },
      "What its file was read as, such as 'tiled'.");
  level.def_prop_ro(
      "readings", [](const SharedLevel& self) { return self.map->readings; },
      "(what, taken for) for each kind of thing in its file.");
  level.def_prop_ro(
      "ignored", [](const SharedLevel& self) { return self.map->ignored; },
      "The layers, classes and legend entries that play no part in it.");
  level.def_prop_ro(
      "frame", [](const SharedLevel& self) { return self.map->frame; }, nb::rv_policy::move,
      "Where a ROS map lies in the world; None for other levels.");
  level.def(
      "info",
      [](const SharedLevel& self) {
        return without_gil(
            [&] { return io::describe_map(*self.map, io::find_regions(*self.map)); });
      },
      "How its file was understood, as `leewave info` prints it.");
  level.def("__getstate__", level_state);
  level.def("__setstate__", restore_level);
  module.def("load", load_level, "file"_a, "legend"_a = nb::none(), nb::kw_only(),
             "wall"_a = nb::none(), "costs"_a = false, "zero"_a = nb::none(),
             "threshold"_a = nb::none(), "open_unknown"_a = false, "exact_thresholds"_a = false,
             "levels"_a = nb::none(),
             R"(Read a level from any file that the leewave command reads.

An option that the file's format has no use for is refused.

Args:
    file: Text, JSON, CSV, .npy, Moving AI, PNG, PGM, BMP, ROS, Tiled or LDtk.
    legend: A legend file, or a dict with any of "legend", "consumable" and
        "goal", or just the dict of symbols.
    wall: In numbers and images, the value that is a wall, in place of 0.
    costs: Take numbers, or a ROS map's partial occupancy, as costs.
    zero: With costs, "wall" says that a 0 is a wall. Otherwise it is an error.
    threshold: In images, the least brightness of an open pixel; 128 by default.
    open_unknown: In ROS maps, unknown cells are floor.
    exact_thresholds: In ROS maps, grey 205 is not kept as unknown.
    levels: The levels or world of an LDtk project, or maps of a Tiled world.

>>> _ = pathlib.Path("moat.txt").write_text("@~a")
>>> lw.solve(lw.load("moat.txt", legend={"~": {"cost": 3}})).cost
4)");
  module.def("starter_legend", starter_legend, "file"_a, "legend"_a = nb::none(), nb::kw_only(),
             "levels"_a = nb::none(),
             R"(The text of a legend file to correct, with an entry for all that is unexplained.

>>> "class:Water" in lw.starter_legend("examples/tiled/keep.tmx")
True)");
}

}  // namespace leewave::python
