// `draw`, the class Picture, and how results show themselves in a notebook.
#include <algorithm>
#include <optional>

#include "arguments.hpp"
#include "array.hpp"
#include "bindings.hpp"

namespace leewave::python {
namespace {

/// The class Picture.
struct Drawing {
  io::Picture picture;
  Shape shape;
  /// The files that the map came from, which the picture must not be saved over.
  std::vector<std::filesystem::path> inputs;
};

template <class... Classes, class Visitor>
bool visit_instance(nb::handle thing, Visitor visitor) {
  return ((nb::isinstance<Classes>(thing) && (visitor(nb::cast<const Classes&>(thing)), true)) ||
          ...);
}

template <class Visitor>
bool visit_result(nb::handle thing, Visitor visitor) {
  return visit_instance<PathResult, FlowResult, TourResult, RouteResult, ReportResult,
                        ReplayResult>(thing, visitor);
}

/// A blank picture of the map that `thing` is, or lies on.
std::optional<Drawing> map_of(nb::handle thing) {
  Backdrop on;
  if (!visit_result(thing, [&](const auto& result) { on = result.backdrop; })) {
    visit_instance<SharedGrid, SharedLevel>(thing, [&](const auto& map) { on = map.backdrop(); });
  }
  if (on.grid) return Drawing{io::Picture{*on.grid}, on.grid->shape()};
  if (on.map) return Drawing{io::Picture{*on.map}, on.map->level.shape(), on.map->files};
  return std::nullopt;
}

io::Table to_table(nb::handle value, std::string_view name, Shape shape) {
  const Array array = Array::of_numbers(value, name);
  const std::array<std::intptr_t, 2> wanted{shape.rows, shape.cols};
  if (!std::ranges::equal(array.extents(), wanted)) {
    throw Error{std::string{name} + " has the shape " + describe(array.extents()) +
                ", but the map has " + describe(wanted)};
  }
  if (!array.holds_integers()) return {shape, array.to_vector<double>(Element::float64)};
  const Element element = array.element();
  const double unreached = element == Element::uint16
                               ? kUnreachableAs<std::uint16_t>
                               : static_cast<double>(kUnreachableAs<std::int64_t>);
  auto numbers = array.to_vector<double>(Element::float64);
  std::ranges::replace(numbers, unreached, kUnreachableAs<double>);
  const auto is_too_wide = [](double x) { return std::isfinite(x) && std::abs(x) > kUnreachable; };
  if (std::ranges::any_of(numbers, is_too_wide)) return {shape, std::move(numbers)};
  std::vector<std::int32_t> narrow(numbers.size());
  std::ranges::transform(numbers, narrow.begin(), [](double x) {
    return static_cast<std::int32_t>(std::min<double>(x, kUnreachable));
  });
  return {shape, std::move(narrow)};
}

template <class Value>
void add_value(io::Picture& picture, const Value& value) {
  picture.add(value);
}

void add_value(io::Picture& picture, const WaypointTour& tour) {
  picture.add(tour, tour.waypoints);
}

void add_value(io::Picture& picture, const FlowField& flow) {
  picture.add_field({flow.shape, flow.distances}).add_directions({flow.shape, flow.directions});
}

/// False if `thing` is no result.
bool add_result(Drawing& drawing, nb::handle thing) {
  return visit_result(thing, [&](const auto& result) { add_value(drawing.picture, result.value); });
}

Drawing draw(const Hinted<"leewave.typing.Drawable">& subject, const nb::args& layers,
             const PyArrayLike& labels, const PyText& title) {
  std::optional<Drawing> drawing = map_of(subject);
  if (!drawing) {
    throw nb::type_error(
        "draw needs a map: give a Grid or a Level first, as in draw(grid, field). Only a result "
        "that was not pickled brings its own");
  }
  add_result(*drawing, subject);
  for (const nb::handle layer : layers) {
    if (add_result(*drawing, layer)) continue;
    drawing->picture.add_field(to_table(layer, "a field to draw", drawing->shape));
  }
  if (!labels.is_none()) drawing->picture.add_labels(to_table(labels, "labels", drawing->shape));
  if (!title.is_none()) drawing->picture.set_title(to_text(title, "title"));
  return std::move(*drawing);
}

io::Motion to_motion(nb::handle animate) {
  return to_flag(animate, "animate") ? io::Motion::animated : io::Motion::still;
}

std::string as_svg(const Drawing& self, const PyBool& animate) {
  const io::Motion motion = to_motion(animate);
  return without_gil([&] { return self.picture.svg(motion); });
}

nb::bytes as_png(const Drawing& self) {
  const std::string file = without_gil([&] { return self.picture.png(); });
  return nb::bytes{file.data(), file.size()};
}

void save_drawing(const Drawing& self, const PyFile& file, const PyBool& animate) {
  const std::filesystem::path path = to_path(file, "file");
  const io::Motion motion = to_motion(animate);
  const Unlocked unlocked;
  io::require_writable(path, self.inputs);
  self.picture.save(path, motion);
}

/// What a notebook shows of `thing`: SVG, or PNG if a browser would labour over that. It asks for
/// both, and gets None for the other.
template <bool AsSvg>
nb::object notebook_image(nb::handle thing) {
  constexpr std::size_t kMostSvgCells = 512 * 512;
  std::optional<Drawing> made = map_of(thing);
  if (!made && !nb::isinstance<Drawing>(thing)) return nb::none();
  const Drawing& drawing = made ? *made : nb::cast<const Drawing&>(thing);
  if ((drawing.shape.size() <= kMostSvgCells) != AsSvg) return nb::none();
  if (made) add_result(*made, thing);
  return AsSvg ? nb::cast(drawing.picture.svg()) : as_png(drawing);
}

}  // namespace

void bind_pictures(nb::module_& module) {
  nb::class_<Drawing> picture{module, "Picture", "What `draw` makes. A notebook shows it."};
  picture.def("svg", as_svg, nb::kw_only(), "animate"_a = false,
              "The text of an SVG file. With `animate`, the wave spreads or the route is walked.");
  picture.def("png", as_png, "The bytes of a PNG file.");
  picture.def(
      "text", [](const Drawing& self) { return self.picture.text(); },
      "Lines of characters; empty if they would not fit a terminal.");
  picture.def("save", save_drawing, "file"_a, nb::kw_only(), "animate"_a = false,
              "Write a .svg or a .png file, whole or not at all.");
  picture.def("__repr__", [](const Drawing& self) {
    return nb::str{"<Picture of {}x{} cells>"}.format(self.shape.rows, self.shape.cols);
  });

  module.def("draw", draw, "subject"_a, "layers"_a, "labels"_a = nb::none(), "title"_a = nb::none(),
             R"(A picture of a map, with any results on it.

Args:
    subject: A Grid, a Level, or a result, which brings its own map.
    layers: More results, or a field of distances as an array.
    labels: An array whose values from 1 up each get a tint, as from `regions`.
    title: A line above the map.

>>> grid = lw.Grid(passable=[[1, 1, 1], [0, 0, 1]])
>>> lw.draw(grid, grid.field((0, 0)), grid.path((0, 0), (1, 2))).save("wave.png")
>>> lw.draw(lw.solve(["@aA$"])).svg(animate=True).count("<svg")
1)");

  for (const char* name :
       {"Picture", "Grid", "Level", "Path", "FlowField", "Tour", "Route", "Report", "Replay"}) {
    const nb::object type = module.attr(name);
    nb::cpp_function_def(notebook_image<true>, nb::scope(type), nb::name("_repr_svg_"),
                         nb::is_method());
    nb::cpp_function_def(notebook_image<false>, nb::scope(type), nb::name("_repr_png_"),
                         nb::is_method());
  }
}

}  // namespace leewave::python
