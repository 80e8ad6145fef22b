// A short message for a misspelt keyword. nanobind's own lists the whole signature, and leaves the
// reader to find the fault.
#include <cstddef>
#include <unordered_map>

#include "bindings.hpp"

namespace leewave::python {
namespace {

/// Filled on import, and only read afterwards.
std::unordered_map<PyObject*, vectorcallfunc>& own_entries() {
  static std::unordered_map<PyObject*, vectorcallfunc> entries;
  return entries;
}

/// Takes the pending TypeError, and raises it again or a better one.
void explain_keywords(nb::handle function, nb::handle keywords) {
  nb::python_error original;
  try {
    nb::module_::import_("leewave._keywords").attr("require_known")(function, keywords);
    original.restore();
  } catch (nb::python_error& better) {
    better.restore();
  }
}

PyObject* call_and_explain(PyObject* function, PyObject* const* arguments, std::size_t count,
                           PyObject* keywords) {
  PyObject* const result = own_entries().at(function)(function, arguments, count, keywords);
  if (result == nullptr && keywords != nullptr && PyErr_ExceptionMatches(PyExc_TypeError) != 0) {
    explain_keywords(function, keywords);
  }
  return result;
}

}  // namespace

// Each function's entry for the vectorcall protocol is replaced. A wrapper object would be slower,
// and would hide the signatures from `help` and from the stubs.
void check_keywords_in(nb::handle scope) {
  for (const nb::handle member : scope.attr("__dict__").attr("values")()) {
    if (member.is_type()) {
      check_keywords_in(member);
    } else if (nb::hasattr(member, "__nb_signature__")) {
      auto* const entry = reinterpret_cast<vectorcallfunc*>(
          reinterpret_cast<char*>(member.ptr()) + Py_TYPE(member.ptr())->tp_vectorcall_offset);
      if (own_entries().emplace(member.ptr(), *entry).second) *entry = call_and_explain;
    }
  }
}

}  // namespace leewave::python
