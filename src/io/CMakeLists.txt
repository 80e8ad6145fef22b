FetchContent_MakeAvailable(fmt FastFloat nlohmann_json pugixml yaml-cpp zstd)
# Every system has these two, and libpng's own build cannot use a zlib that is built beside it.
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

add_library(leewave_io)
add_library(leewave::io ALIAS leewave_io)
leewave_configure(leewave_io)
target_include_directories(leewave_io PRIVATE ${PROJECT_SOURCE_DIR}/src)

# base/, json/ and answers/ need only fmt, fast_float and nlohmann-json.
target_sources(
  leewave_io
  PRIVATE base/files.cpp
          base/legend_keys.cpp
          base/text.cpp
          base/words.cpp
          base/world.cpp
          json/document.cpp
          json/read_level.cpp
          json/write_level.cpp)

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
