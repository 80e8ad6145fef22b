// The arrays that describe a map, or a stack of maps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "array.hpp"
#include "leewave/leewave.hpp"

namespace leewave::python {

/// The arguments `passable`, `walls` and `cost`, in the types and the layout that the library
/// reads. An array that has them already is not copied.
class MapArrays {
 public:
  /// `dimensions` is 2 for a map and 3 for a stack.
  MapArrays(nb::handle passable, nb::handle walls, nb::handle cost, std::size_t dimensions);

  /// Of one map.
  Shape shape() const { return shape_; }
  /// The number of maps in a stack.
  std::size_t count() const { return count_; }

  /// The result of `work(maps)`, where a single map is a stack of one.
  ///
  /// The library checks a mask of bytes as it reads it, which saves a pass over it here. Only if
  /// it objects is the mask read again: to name the argument, or because it holds booleans that are
  /// stored as 255, as Pillow makes them.
  template <class Work>
  auto use(Movement movement, Work work) {
    try {
      return work(stack(movement));
    } catch (const Error&) {
      if (!has_odd_bytes()) throw;
    }
    mask_ = checked_mask(mask_);
    return work(stack(movement));
  }

  /// Of a single map.
  Grid grid(Movement movement);

 private:
  Array read(nb::handle value, std::string_view name, std::size_t dimensions);
  Array checked_mask(const Array& values) const;
  Array narrowed_costs(const Array& values) const;
  bool has_odd_bytes() const;
  MapStack stack(Movement movement) const;

  Shape shape_;
  std::size_t count_ = 1;
  Mask meaning_;
  std::string_view mask_name_;
  Array mask_;
  Array costs_;
};

}  // namespace leewave::python
