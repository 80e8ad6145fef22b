// The module leewave._core, which the package's __init__.py exports.
#include <exception>

#include "array.hpp"
#include "bindings.hpp"
#include "casters.hpp"

namespace leewave::python {
namespace {

/// A message may quote a file that is not UTF-8, and PyErr_Format replaces such bytes.
void translate(const std::exception_ptr& thrown, void* module) {
  const nb::handle classes{static_cast<PyObject*>(module)};
  try {
    std::rethrow_exception(thrown);
  } catch (const Overflow& error) {
    PyErr_Format(nb::getattr(classes, "Overflow").ptr(), "%s", error.what());
  } catch (const io::NeedsLegend& error) {
    const nb::object raised =
        classes.attr("NeedsLegend")(nb::steal(PyUnicode_FromFormat("%s", error.what())));
    raised.attr("legend") = error.legend();
    PyErr_SetObject(raised.type().ptr(), raised.ptr());
  } catch (const io::FileError& error) {
    // OSError picks the subclass, such as FileNotFoundError, that goes with the number.
    const int number = error.code().default_error_condition().value();
    PyErr_Format(nb::handle{PyExc_OSError}(number, "").type().ptr(), "%s", error.what());
  } catch (const Error& error) {
    PyErr_Format(PyExc_ValueError, "%s", error.what());
  }
}

void bind_errors(nb::module_& module) {
  const nb::object overflow = nb::steal(PyErr_NewExceptionWithDoc(
      "leewave._core.Overflow", "A distance does not fit the type that was to hold it.",
      nb::make_tuple(nb::handle{PyExc_ValueError}, nb::handle{PyExc_OverflowError}).ptr(),
      nullptr));
  module.attr("Overflow") = overflow;
  module.attr("NeedsLegend") = nb::steal(PyErr_NewExceptionWithDoc(
      "leewave._core.NeedsLegend",
      "Only a legend can tell. `legend` is the text of one to correct and use.", PyExc_ValueError,
      nullptr));
  nb::register_exception_translator(translate, module.inc_ref().ptr());
}

void bind_all(nb::module_& module) {
  nb::set_leak_warnings(false);  // Objects that a daemon thread holds at exit are no fault.
  import_numpy();
  bind_errors(module);
  module.attr("__version__") = version();
  module.def("instruction_set", instruction_set,
             "The instruction set in use, such as 'avx2'. The variable LEEWAVE_SIMD forces one.");

  GridClass grid = bind_grid(module);
  LevelClass level = bind_levels(module);
  bind_edits(grid);
  bind_paths(module, grid, level);
  bind_fields(module, grid);
  IndexClass index = bind_index(module, grid);
  bind_batches(module, grid, index);
  bind_files(module, level);
  bind_solve(module, grid);
  bind_check(module);
  bind_replay(module);
  bind_scenario(module, grid);
  bind_pictures(module);
  check_keywords_in(module);
}

}  // namespace
}  // namespace leewave::python

NB_MODULE(_core, module) { leewave::python::bind_all(module); }
