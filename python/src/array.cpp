#include "array.hpp"

#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#include <numpy/arrayobject.h>

#include <array>

#include "arguments.hpp"

namespace leewave::python {
namespace {

/// In the order of Element.
constexpr std::array kTypeNumbers{NPY_BOOL,  NPY_UINT8,   NPY_UINT16, NPY_INT32,
                                  NPY_INT64, NPY_FLOAT32, NPY_FLOAT64};

int type_number(Element element) { return kTypeNumbers.at(static_cast<std::size_t>(element)); }

Element element_of(int number) {
  const auto* match = std::ranges::find(kTypeNumbers, number);
  if (match == kTypeNumbers.end()) {  // C's integer types have several numbers for one size.
    match = std::ranges::find_if(
        kTypeNumbers, [&](int known) { return PyArray_EquivTypenums(known, number) != 0; });
  }
  return static_cast<Element>(match - kTypeNumbers.begin());
}

PyArrayObject* raw(nb::handle array) { return reinterpret_cast<PyArrayObject*>(array.ptr()); }

Array adopt(PyObject* array) {
  if (array == nullptr) throw nb::python_error{};
  return Array{nb::steal(array)};
}

/// Runs one of NumPy's conversions, and puts the argument's name on its complaint.
template <class Conversion>
Array converting(std::string_view name, Conversion convert) {
  try {
    return convert();
  } catch (const nb::python_error& error) {
    const std::string message =
        std::string{name} + " is not a rectangular array of numbers: " + text_of(error.value());
    if (error.matches(PyExc_TypeError)) throw nb::type_error(message.c_str());
    if (error.matches(PyExc_ValueError) || error.matches(PyExc_OverflowError)) throw Error{message};
    throw;
  }
}

}  // namespace

std::string describe(Extents extents) {
  nb::list sizes;
  for (const std::intptr_t size : extents) sizes.append(size);
  return text_of(nb::tuple{sizes});
}

void import_numpy() {
  if (_import_array() < 0) throw nb::python_error{};
}

Element to_element(nb::handle dtype) {
  PyArray_Descr* description = nullptr;
  if (PyArray_DescrConverter(dtype.ptr(), &description) == 0) {
    PyErr_Clear();
    refuse_type("dtype", "a NumPy type", dtype);
  }
  const nb::object owner = nb::steal(reinterpret_cast<PyObject*>(description));
  return element_of(description->type_num);
}

bool Array::is_one(nb::handle value) { return PyArray_Check(value.ptr()); }

Array Array::of_numbers(nb::handle value, std::string_view name) {
  if (is_one(value) && !PyArray_CheckExact(value.ptr()) &&
      nb::bool_{nb::module_::import_("numpy.ma").attr("is_masked")(value)}) {
    throw Error{std::string{name} + " has masked entries; give them a value with .filled()"};
  }
  Array array = converting(name, [&] {
    return adopt(PyArray_FromAny(value.ptr(), nullptr, 0, 0, NPY_ARRAY_ENSUREARRAY, nullptr));
  });
  if (PyArray_ISCOMPLEX(raw(array))) {
    if (nb::bool_{array.attr("imag").attr("any")()}) {
      throw Error{std::string{name} + " has numbers with an imaginary part"};
    }
    return Array{array.attr("real")};
  }
  if (PyArray_ISNUMBER(raw(array))) return array;
  if (array.extents().empty()) refuse_type(name, "an array of numbers", value);
  if (PyArray_ISOBJECT(raw(array))) {
    return converting(name, [&] { return array.as(Element::float64); });
  }
  const std::string message =
      std::string{name} + " must hold numbers, but its dtype is " + text_of(array.attr("dtype"));
  throw nb::type_error(message.c_str());
}

Array Array::empty(Element element, Extents extents) {
  return adopt(
      PyArray_SimpleNew(static_cast<int>(extents.size()), extents.data(), type_number(element)));
}

Array Array::view(const void* data, Element element, std::initializer_list<std::intptr_t> extents,
                  nb::handle owner) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the array's flags forbid writing.
  void* const elements = const_cast<void*>(data);
  Array array =
      adopt(PyArray_New(&PyArray_Type, static_cast<int>(extents.size()), extents.begin(),
                        type_number(element), nullptr, elements, 0, NPY_ARRAY_CARRAY_RO, nullptr));
  if (PyArray_SetBaseObject(raw(array), owner.inc_ref().ptr()) < 0) throw nb::python_error{};
  return array;
}

Element Array::element() const { return element_of(PyArray_TYPE(raw(*this))); }

bool Array::holds_integers() const { return PyArray_ISINTEGER(raw(*this)); }

Extents Array::extents() const {
  return {PyArray_DIMS(raw(*this)), static_cast<std::size_t>(PyArray_NDIM(raw(*this)))};
}

std::size_t Array::size() const { return PyArray_SIZE(raw(*this)); }

bool Array::is_writable() const { return PyArray_ISWRITEABLE(raw(*this)) != 0; }

bool Array::is_plain() const { return PyArray_ISCARRAY_RO(raw(*this)); }

void* Array::data() const { return PyArray_DATA(raw(*this)); }

Array Array::as(Element element) const {
  if (is_plain() && this->element() == element) return *this;
  return adopt(PyArray_FromArray(raw(*this), PyArray_DescrFromType(type_number(element)),
                                 NPY_ARRAY_CARRAY_RO | NPY_ARRAY_FORCECAST));
}

void Array::assign(const Array& values) const {
  if (PyArray_CopyInto(raw(*this), raw(values)) < 0) throw nb::python_error{};
}

std::string Array::quote(std::string_view name, std::size_t index) const {
  std::string place;
  std::size_t stride = size();
  for (const std::intptr_t extent : extents()) {
    stride /= extent;
    place += (place.empty() ? "" : ", ") + std::to_string(index / stride % extent);
  }
  return std::string{name} + "[" + place + "] is " + text_of(attr("item")(index));
}

}  // namespace leewave::python
