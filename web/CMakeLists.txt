# Two WebAssembly modules with no JavaScript runtime: the engine, and the playground's reader of
# Tiled and LDtk files. tools/build-engine configures this.
cmake_minimum_required(VERSION 3.24)
project(leewave_web LANGUAGES CXX)

# A cross build does not see the system's packages, but every library that it needs can be used as
# headers alone. Their folder is searched last, so Emscripten's C library hides the host's.
find_path(
  HOST_HEADERS hwy/highway.h
  PATHS /usr/include /usr/local/include /opt/homebrew/include
  NO_CMAKE_FIND_ROOT_PATH REQUIRED)
add_compile_options(-idirafter${HOST_HEADERS})
include_directories(SYSTEM compat)
add_library(hwy INTERFACE)
# The first declaration wins, and this one leaves nothing to fetch or to build.
include(FetchContent)
FetchContent_Declare(hwy SOURCE_DIR ${HOST_HEADERS}/hwy)

add_compile_definitions(FMT_HEADER_ONLY FMT_STATIC_THOUSANDS_SEPARATOR=',' JSON_NO_IO)
add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -fwasm-exceptions
                    "SHELL:-include ${PROJECT_SOURCE_DIR}/compat/missing_std.hpp")

set(LEEWAVE_BUILD_IO OFF CACHE BOOL "")
set(LEEWAVE_UNITY OFF CACHE BOOL "")
add_subdirectory(.. leewave EXCLUDE_FROM_ALL)

# Each folder is one translation unit, which saves most of the compile time and some size. Only the
# searches and their kernels are compiled for speed.
get_target_property(sources leewave SOURCES)
set(units)
foreach(source IN LISTS sources)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/../src ${source})
  string(REGEX REPLACE "/.*" "" folder ${folder})
  set(unit ${source})
  if(NOT folder MATCHES "bits|kernels")
    set(unit ${PROJECT_BINARY_DIR}/${folder}.cpp)
    string(APPEND text_of_${folder} "#include \"${source}\"\n")
    list(APPEND folders ${folder})
  endif()
  list(APPEND units ${unit})
  if(folder MATCHES "bits|kernels|search")
    set_source_files_properties(${unit} TARGET_DIRECTORY leewave PROPERTIES COMPILE_OPTIONS -O2)
  elseif(folder STREQUAL level)
    # Vectorized loops read a level twice as fast, and it is inlining that would cost the bytes.
    set_source_files_properties(
      ${unit} TARGET_DIRECTORY leewave
      PROPERTIES COMPILE_FLAGS
                 "-O2 -fno-unroll-loops -mllvm -inline-threshold=5 -mllvm -inlinehint-threshold=15")
  endif()
endforeach()
foreach(folder IN LISTS folders)
  file(CONFIGURE OUTPUT ${folder}.cpp CONTENT "${text_of_${folder}}")
endforeach()
set_target_properties(leewave PROPERTIES SOURCES "${units}" POSITION_INDEPENDENT_CODE OFF)

# add_module(NAME SOURCE...) compiles the sources, and what both modules need, as one unit.
function(add_module name)
  set(io base/legend_keys base/text base/words json/document json/read_level json/scan
         json/write_level)
  list(TRANSFORM io REPLACE .+ ../src/io/\\0.cpp)
  add_executable(${name} bindings/host.cpp compat/targets.cpp ${ARGN} ${io})
  leewave_configure(${name})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                           POSITION_INDEPENDENT_CODE OFF)
  target_include_directories(${name} PRIVATE ../src) # for the parts of leewave::io
  target_compile_definitions(${name} PRIVATE FMT_USE_FLOAT=0 FMT_USE_INT128=0 FMT_USE_LONG_DOUBLE=0)
  target_link_libraries(${name} PRIVATE leewave::leewave)
  # What bindings/host.hpp imports is undefined at link time, as is much in functions that are dropped.
  target_link_options(
    ${name} PRIVATE --no-entry -fwasm-exceptions -msimd128 -sSTANDALONE_WASM -sFILESYSTEM=0
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=1MB
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
endfunction()

# Of the formats, the engine has only text, JSON and Moving AI maps.
set(io formats/json_file formats/moving_ai formats/plain_level formats/text_level json/read_steps
       json/results)
list(TRANSFORM io REPLACE .+ ../src/io/\\0.cpp)
add_module(engine bindings/grids.cpp bindings/held_grid.cpp bindings/levels.cpp
           bindings/searches.cpp ${io})

file(GLOB_RECURSE editors CONFIGURE_DEPENDS ../src/io/editors/*.cpp)
set(io answers/check_map answers/questions answers/variants base/base64 base/files
       base/memory_files formats/source)
list(TRANSFORM io REPLACE .+ ../src/io/\\0.cpp)
add_module(reader reader/maps.cpp ${editors} ${io})
# Few visitors load it, so a quick build counts for more than its size: this skips Binaryen.
target_link_options(reader PRIVATE -O1 -Wl,--strip-all)
