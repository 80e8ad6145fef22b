find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module NumPy)
execute_process(
  COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT
  OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(
  leewave_python
  NB_DOMAIN leewave
  NOMINSIZE
  NB_SUPPRESS_WARNINGS
  src/arguments.cpp
  src/array.cpp
  src/batches.cpp
  src/cells.cpp
  src/check.cpp
  src/distances.cpp
  src/edits.cpp
  src/fields.cpp
  src/files.cpp
  src/grid.cpp
  src/grid_state.cpp
  src/index.cpp
  src/keywords.cpp
  src/levels.cpp
  src/map_arrays.cpp
  src/module.cpp
  src/paths.cpp
  src/pictures.cpp
  src/replay.cpp
  src/scenario.cpp
  src/solve.cpp)
leewave_configure(leewave_python)
leewave_optimize(leewave_python -O2)
target_link_libraries(leewave_python PRIVATE leewave::io Python::NumPy)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_sources(leewave_python PRIVATE src/allocation.cpp)
  target_link_options(leewave_python PRIVATE
                      LINKER:--wrap=_Znwm,--wrap=_Znam,--wrap=_ZnwmSt11align_val_t)
endif()
# nanobind's templates are most of the work, and a unity build compiles them once.
leewave_make_unit(leewave_python)
set_target_properties(leewave_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY leewave)

# The build folder holds a whole package too, which the stubs are written from.
foreach(file __init__.py _keywords.py _pickling.py _records.py typing.py)
  configure_file(leewave/${file} leewave/${file} COPYONLY)
endforeach()
nanobind_add_stub(
  leewave_stubs
  MODULE leewave._core
  OUTPUT leewave/_core.pyi
  PYTHON_PATH ${CMAKE_CURRENT_BINARY_DIR}
  PATTERN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/stubs.txt
  DEPENDS leewave_python)

install(TARGETS leewave_python LIBRARY DESTINATION leewave COMPONENT python)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/leewave/_core.pyi DESTINATION leewave COMPONENT python)
if(SKBUILD)
  install(TARGETS leewave_cli RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
