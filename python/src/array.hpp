// NumPy arrays. Only array.cpp sees NumPy's C interface.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hints.hpp"

namespace leewave::python {

/// The element types that the bindings read or write, in either byte order.
enum class Element : std::uint8_t { boolean, uint8, uint16, int32, int64, float32, float64, other };

using Extents = std::span<const std::intptr_t>;

/// As Python prints a shape: "(3, 4)".
std::string describe(Extents extents);

/// Call once, when the module is imported.
void import_numpy();

/// The element type that a `dtype=` argument names.
Element to_element(nb::handle dtype);

/// A reference to a NumPy array. Every member needs the GIL; the spans that they return do not.
class Array : public nb::object {
 public:
  using nb::object::object;
  /// `array` must be a NumPy array.
  explicit Array(nb::object array) : nb::object{std::move(array)} {}
  static bool is_one(nb::handle value);

  /// Anything that holds real numbers, without a copy if it is an array already. Errors call the
  /// argument `name`.
  static Array of_numbers(nb::handle value, std::string_view name);

  /// A new array that owns its memory, which is not initialised.
  static Array empty(Element element, Extents extents);
  static Array empty(Element element, std::initializer_list<std::intptr_t> extents) {
    return empty(element, Extents{extents});
  }
  /// A read-only array over `data`, which `owner` keeps alive.
  static Array view(const void* data, Element element, std::initializer_list<std::intptr_t> extents,
                    nb::handle owner);

  Element element() const;
  bool holds_integers() const;
  Extents extents() const;
  std::size_t size() const;
  bool is_writable() const;
  /// Row-major with no gaps, aligned, and in the processor's byte order.
  bool is_plain() const;

  /// This array if it is plain and of that type, and otherwise a copy that is.
  Array as(Element element) const;
  /// Copies the values of an array of the same shape.
  void assign(const Array& values) const;

  /// The elements of a plain array.
  template <class T>
  std::span<T> span() const {
    return {static_cast<T*>(data()), size()};
  }

  /// A copy of the elements, converted to `element`, whose type T must be.
  template <class T>
  std::vector<T> to_vector(Element element) const {
    const Array plain = as(element);
    const auto values = plain.span<const T>();
    return {values.begin(), values.end()};
  }

  /// An element's place and value, for messages: "cost[3, 4] is -1".
  std::string quote(std::string_view name, std::size_t index) const;

 private:
  void* data() const;
};

}  // namespace leewave::python
