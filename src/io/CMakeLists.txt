FetchContent_MakeAvailable(fmt FastFloat nlohmann_json pugixml yaml-cpp zstd)
# Every system has these two, and libpng's own build cannot use a zlib that is built beside it.
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
# stb is headers alone, and has no CMake package.
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
if(NOT STB_INCLUDE_DIR)
  FetchContent_MakeAvailable(stb)
  set(STB_INCLUDE_DIR ${stb_SOURCE_DIR})
endif()

add_library(leewave_io)
add_library(leewave::io ALIAS leewave_io)
leewave_configure(leewave_io)
target_include_directories(leewave_io PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(leewave_io SYSTEM PRIVATE ${STB_INCLUDE_DIR})

leewave_add_unit(leewave_io formats base editors json answers pictures)
leewave_optimize(leewave_io -O2 -fvect-cost-model=dynamic)

# These two name their targets differently from one release, and one kind of build, to the next.
foreach(name yaml-cpp yaml-cpp::yaml-cpp)
  if(TARGET ${name})
    set(yaml_target ${name})
  endif()
endforeach()
foreach(name libzstd_static zstd::libzstd_static zstd::libzstd_shared)
  if(TARGET ${name})
    set(zstd_target ${name})
  endif()
endforeach()

target_link_libraries(
  leewave_io
  PUBLIC leewave::leewave
  PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
          fmt::fmt
          PNG::PNG
          pugixml::pugixml
          ZLIB::ZLIB
          ${yaml_target}
          ${zstd_target})
