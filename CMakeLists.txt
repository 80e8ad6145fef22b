cmake_minimum_required(VERSION 3.24)
project(
  leewave
  VERSION 0.1.0
  DESCRIPTION "Exact shortest paths on grids, with keys and locks"
  LANGUAGES CXX)

include(CMakeDependentOption)
option(LEEWAVE_BUILD_IO "Build leewave::io, which reads files and draws pictures" ON)
cmake_dependent_option(LEEWAVE_BUILD_CLI "Build the leewave command" ${PROJECT_IS_TOP_LEVEL}
                       LEEWAVE_BUILD_IO OFF)
option(LEEWAVE_BUILD_PYTHON "Build the Python module, as pip does" OFF)
option(LEEWAVE_BUILD_TESTS "Build the tests" OFF)
option(LEEWAVE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(LEEWAVE_INSTALL "Add the rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(LEEWAVE_UNITY "Compile many sources at once: a faster first build, but slower edits" ON)
option(LEEWAVE_WERROR "Treat warnings as errors" OFF)
set(LEEWAVE_FUZZ_ENGINE "" CACHE STRING "With the tests, how to link a fuzzer: -fsanitize=fuzzer")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

# Its one unit takes longest, and Ninja starts with what comes first.
if(LEEWAVE_BUILD_IO)
  add_subdirectory(src/io)
endif()
add_subdirectory(src)
if(LEEWAVE_BUILD_CLI)
  add_subdirectory(cli)
endif()
if(LEEWAVE_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(LEEWAVE_BUILD_TESTS OR LEEWAVE_BUILD_BENCHMARKS)
  add_subdirectory(tests/support)
endif()
if(LEEWAVE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  if(LEEWAVE_BUILD_IO)
    add_subdirectory(fuzz)
  endif()
endif()
if(LEEWAVE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(LEEWAVE_INSTALL)
  include(cmake/Install.cmake)
endif()
