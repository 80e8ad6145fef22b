# Every dependency is declared here, once: the system's copy if there is one, a pinned release
# otherwise. The folder that needs one asks for it with FetchContent_MakeAvailable.
include(FetchContent)

set(HWY_ENABLE_CONTRIB OFF CACHE BOOL "")
set(HWY_ENABLE_EXAMPLES OFF CACHE BOOL "")
set(HWY_ENABLE_TESTS OFF CACHE BOOL "")
FetchContent_Declare(
  hwy
  GIT_REPOSITORY https://github.com/google/highway.git
  GIT_TAG 1.0.7
  GIT_SHALLOW ON
  FIND_PACKAGE_ARGS 1.0.3 CONFIG GLOBAL)

set(INSTALL_GTEST OFF CACHE BOOL "")
FetchContent_Declare(
  GTest
  GIT_REPOSITORY https://github.com/google/googletest.git
  GIT_TAG v1.14.0
  GIT_SHALLOW ON
  FIND_PACKAGE_ARGS CONFIG GLOBAL)

set(BENCHMARK_ENABLE_INSTALL OFF CACHE BOOL "")
set(BENCHMARK_ENABLE_TESTING OFF CACHE BOOL "")
FetchContent_Declare(
  benchmark
  GIT_REPOSITORY https://github.com/google/benchmark.git
  GIT_TAG v1.8.3
  GIT_SHALLOW ON
  FIND_PACKAGE_ARGS CONFIG GLOBAL)
