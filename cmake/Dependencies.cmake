# Every dependency is declared here, once: the system's copy if there is one, a pinned release
# otherwise. The folder that needs one asks for it with FetchContent_MakeAvailable.
include(FetchContent)

# A downloaded library may end up inside the Python module, and may predate CMake 4.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_POLICY_VERSION_MINIMUM 3.5)

set(HWY_ENABLE_CONTRIB OFF CACHE BOOL "")
set(HWY_ENABLE_EXAMPLES OFF CACHE BOOL "")
set(HWY_ENABLE_TESTS OFF CACHE BOOL "")
FetchContent_Declare(
  hwy
  GIT_REPOSITORY https://github.com/google/highway.git
  GIT_TAG 1.4.0
  GIT_SHALLOW ON
  FIND_PACKAGE_ARGS 1.0.3 CONFIG GLOBAL)

set(INSTALL_GTEST OFF CACHE BOOL "")
FetchContent_Declare(
  GTest
  GIT_REPOSITORY https://github.com/google/googletest.git
  GIT_TAG v1.17.0
  GIT_SHALLOW ON
  FIND_PACKAGE_ARGS CONFIG GLOBAL)

set(BENCHMARK_ENABLE_INSTALL OFF CACHE BOOL "")
set(BENCHMARK_ENABLE_TESTING OFF CACHE BOOL "")
FetchContent_Declare(
  benchmark
  GIT_REPOSITORY https://github.com/google/benchmark.git
  GIT_TAG v1.9.5
  GIT_SHALLOW ON
  FIND_PACKAGE_ARGS CONFIG GLOBAL)

set(FMT_INSTALL ON CACHE BOOL "")
set(FMT_MODULE OFF CACHE BOOL "")
FetchContent_Declare(
  fmt
  GIT_REPOSITORY https://github.com/fmtlib/fmt.git
  GIT_TAG 12.2.0
  GIT_SHALLOW ON
  FIND_PACKAGE_ARGS 9 CONFIG GLOBAL)

FetchContent_Declare(
  FastFloat
  GIT_REPOSITORY https://github.com/fastfloat/fast_float.git
  GIT_TAG v8.2.9
  GIT_SHALLOW ON
  FIND_PACKAGE_ARGS CONFIG GLOBAL)

FetchContent_Declare(
  nlohmann_json
  URL https://github.com/nlohmann/json/releases/download/v3.11.3/json.tar.xz
  FIND_PACKAGE_ARGS 3.10 CONFIG GLOBAL)

FetchContent_Declare(
  pugixml
  GIT_REPOSITORY https://github.com/zeux/pugixml.git
  GIT_TAG v1.15
  GIT_SHALLOW ON
  FIND_PACKAGE_ARGS 1.11 CONFIG GLOBAL)

# stb has no releases. This commit has stb_image 2.30.
FetchContent_Declare(
  stb
  GIT_REPOSITORY https://github.com/nothings/stb.git
  GIT_TAG 31c1ad37456438565541f4919958214b6e762fb4)

set(YAML_CPP_BUILD_TOOLS OFF CACHE BOOL "")
set(YAML_CPP_INSTALL ON CACHE BOOL "")
FetchContent_Declare(
  yaml-cpp
  GIT_REPOSITORY https://github.com/jbeder/yaml-cpp.git
  GIT_TAG yaml-cpp-0.9.0
  GIT_SHALLOW ON
  FIND_PACKAGE_ARGS CONFIG GLOBAL)

set(ZSTD_BUILD_PROGRAMS OFF CACHE BOOL "")
set(ZSTD_BUILD_SHARED OFF CACHE BOOL "")
FetchContent_Declare(
  zstd
  GIT_REPOSITORY https://github.com/facebook/zstd.git
  GIT_TAG v1.5.6
  GIT_SHALLOW ON
  SOURCE_SUBDIR build/cmake
  FIND_PACKAGE_ARGS CONFIG GLOBAL)

FetchContent_Declare(
  CLI11
  GIT_REPOSITORY https://github.com/CLIUtils/CLI11.git
  GIT_TAG v2.7.2
  GIT_SHALLOW ON
  FIND_PACKAGE_ARGS 2.1 CONFIG GLOBAL)
