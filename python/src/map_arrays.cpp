#include "map_arrays.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "gil.hpp"

namespace leewave::python {
namespace {

bool is_bytes(const Array& array) {
  return array.element() == Element::boolean || array.element() == Element::uint8;
}

/// Writes 1 for each value but zero. False if one of them was neither 0 nor 1.
template <class Number>
bool to_bits(const Array& plain, std::span<std::uint8_t> bits) {
  const auto numbers = plain.span<const Number>();
  std::uint8_t odd = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Number number = numbers[i];
    bits[i] = number != 0 ? 1 : 0;
    odd |= number != 0 && number != 1 ? 1 : 0;
  }
  return odd == 0;
}

/// The same for any array. Each type is read as one that keeps its values apart.
bool mask_to_bits(const Array& values, std::span<std::uint8_t> bits) {
  if (is_bytes(values)) return to_bits<std::uint8_t>(values.as(Element::uint8), bits);
  if (values.element() == Element::float32)
    return to_bits<float>(values.as(Element::float32), bits);
  if (!values.holds_integers()) return to_bits<double>(values.as(Element::float64), bits);
  if (nb::cast<int>(values.attr("itemsize")) > 4) {
    return to_bits<std::int64_t>(values.as(Element::int64), bits);
  }
  return to_bits<std::int32_t>(values.as(Element::int32), bits);
}

}  // namespace

MapArrays::MapArrays(nb::handle passable, nb::handle walls, nb::handle cost, std::size_t dimensions)
    : meaning_{walls.is_none() ? Mask::passable : Mask::walls},
      mask_name_{walls.is_none() ? "passable" : "walls"} {
  if (!passable.is_none() && !walls.is_none()) {
    throw nb::type_error("give passable or walls, but not both");
  }
  const nb::handle mask = walls.is_none() ? passable : walls;
  if (mask.is_none() && cost.is_none()) {
    throw nb::type_error("give the map as passable=mask, walls=mask or cost=array");
  }
  if (!mask.is_none()) {
    const Array values = read(mask, mask_name_, dimensions);
    mask_ = is_bytes(values) ? values.as(values.element()) : checked_mask(values);
  }
  if (cost.is_none()) return;
  const Array values = read(cost, "cost", dimensions);
  if (mask_.is_valid() && !std::ranges::equal(values.extents(), mask_.extents())) {
    throw Error{"cost has the shape " + describe(values.extents()) + ", but " +
                std::string{mask_name_} + " has " + describe(mask_.extents())};
  }
  if (is_bytes(values)) {
    costs_ = values.as(Element::uint8);
  } else if (values.holds_integers()) {
    costs_ = narrowed_costs(values);
  } else {
    costs_ = values.as(values.element() == Element::float32 ? Element::float32 : Element::float64);
  }
}

Grid MapArrays::grid(Movement movement) {
  return use(movement, [](const MapStack& map) {
    const Unlocked unlocked;
    if (map.masks.empty()) return Grid::from_costs(map.shape, *map.costs, map.movement);
    Grid built = Grid::from_mask(map.shape, map.masks, map.movement, map.meaning);
    if (map.costs) built.set_costs(*map.costs);
    return built;
  });
}

Array MapArrays::read(nb::handle value, std::string_view name, std::size_t dimensions) {
  Array array = Array::of_numbers(value, name);
  const Extents extents = array.extents();
  if (extents.size() != dimensions) {
    throw Error{std::string{name} + " must have the shape " +
                (dimensions == 2 ? "(rows, cols)" : "(maps, rows, cols)") + ", but it has " +
                describe(extents)};
  }
  try {
    shape_ = Shape::checked(extents[dimensions - 2], extents[dimensions - 1]);
  } catch (const Error& error) {
    throw Error{std::string{name} + ": " + error.what()};
  }
  count_ = array.size() / shape_.size();
  return array;
}

Array MapArrays::checked_mask(const Array& values) const {
  Array mask = Array::empty(Element::uint8, values.extents());
  if (mask_to_bits(values, mask.span<std::uint8_t>())) return mask;
  const Array plain = values.as(Element::float64);
  const auto numbers = plain.span<const double>();
  const auto odd = std::ranges::find_if(numbers, [](double x) { return x != 0 && x != 1; });
  if (odd == numbers.end()) return mask;  // Another thread has just written to the array.
  throw Error{values.quote(mask_name_, odd - numbers.begin()) +
              ", but a mask holds only 0 and 1; make one with a comparison, such as "
              "passable=(image > 127) or passable=(occupancy == 0)"};
}

Array MapArrays::narrowed_costs(const Array& values) const {
  if (values.element() == Element::int32) return values.as(Element::int32);
  const Array wide = values.as(Element::int64);
  Array narrow = Array::empty(Element::int32, values.extents());
  const auto from = wide.span<const std::int64_t>();
  const auto to = narrow.span<std::int32_t>();
  bool all_fit = true;
  for (std::size_t i = 0; i < from.size(); ++i) {
    to[i] = static_cast<std::int32_t>(from[i]);
    // An unsigned 64-bit cost may have wrapped on its way to `wide`.
    if (to[i] == from[i] && to[i] >= 0) continue;
    const bool is_wall =
        mask_.is_valid() && (mask_.span<const std::uint8_t>()[i] != 0) == (meaning_ == Mask::walls);
    if (is_wall) {
      to[i] = 1;
    } else if (from[i] < 0 && values.attr("item")(i) > nb::int_{0}) {
      throw Error{values.quote("cost", i) + ", which does not fit int64; give cost.astype(float)"};
    } else {
      all_fit &= to[i] == from[i];
    }
  }
  return all_fit ? narrow : wide;
}

bool MapArrays::has_odd_bytes() const {
  return mask_.is_valid() && std::ranges::any_of(mask_.span<const std::uint8_t>(),
                                                 [](std::uint8_t byte) { return byte > 1; });
}

MapStack MapArrays::stack(Movement movement) const {
  MapStack maps{.shape = shape_, .meaning = meaning_, .movement = movement};
  if (mask_.is_valid()) maps.masks = mask_.span<const std::uint8_t>();
  if (!costs_.is_valid()) return maps;
  switch (costs_.element()) {
    case Element::uint8:
      maps.costs = costs_.span<const std::uint8_t>();
      break;
    case Element::int32:
      maps.costs = costs_.span<const std::int32_t>();
      break;
    case Element::int64:
      maps.costs = costs_.span<const std::int64_t>();
      break;
    case Element::float32:
      maps.costs = costs_.span<const float>();
      break;
    default:
      maps.costs = costs_.span<const double>();
  }
  return maps;
}

}  // namespace leewave::python
