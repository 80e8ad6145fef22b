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

# base/, json/ and answers/ need only fmt, fast_float and nlohmann-json.
target_sources(
  leewave_io
  PRIVATE answers/check_files.cpp
          answers/check_map.cpp
          answers/describe.cpp
          answers/describe_map.cpp
          answers/obstacles.cpp
          answers/query.cpp
          answers/questions.cpp
          answers/scenario.cpp
          answers/table.cpp
          answers/variants.cpp
          base/base64.cpp
          base/file_bytes.cpp
          base/files.cpp
          base/legend_keys.cpp
          base/text.cpp
          base/words.cpp
          base/world.cpp
          editors/coverage.cpp
          editors/crossings.cpp
          editors/editor_legend.cpp
          editors/editor_map.cpp
          editors/editor_rule.cpp
          editors/interpret.cpp
          editors/items.cpp
          editors/key_rules.cpp
          editors/layout.cpp
          editors/ldtk.cpp
          editors/legend_text.cpp
          editors/paint_tiles.cpp
          editors/properties.cpp
          editors/sightlines.cpp
          editors/terrain.cpp
          editors/thin_walls.cpp
          editors/tile_data.cpp
          editors/tiled.cpp
          editors/tiled_shapes.cpp
          editors/tmj.cpp
          editors/tmx.cpp
          editors/unexplained.cpp
          formats/bmp.cpp
          formats/colour_legend.cpp
          formats/find_levels.cpp
          formats/image.cpp
          formats/image_level.cpp
          formats/json_file.cpp
          formats/literal.cpp
          formats/literal_scanner.cpp
          formats/load.cpp
          formats/moving_ai.cpp
          formats/moving_ai_scenario.cpp
          formats/netpbm.cpp
          formats/npy.cpp
          formats/number_cells.cpp
          formats/number_matrix.cpp
          formats/pasted_string.cpp
          formats/png.cpp
          formats/ros.cpp
          formats/ros_settings.cpp
          formats/size_line.cpp
          formats/source.cpp
          formats/text_level.cpp
          json/document.cpp
          json/read_level.cpp
          json/read_steps.cpp
          json/results.cpp
          json/scan.cpp
          json/write_level.cpp
          pictures/encode_png.cpp
          pictures/font.cpp
          pictures/icons.cpp
          pictures/palette.cpp
          pictures/picture.cpp
          pictures/raster.cpp
          pictures/scene.cpp
          pictures/sheet.cpp
          pictures/svg.cpp
          pictures/terminal.cpp
  pictures/thin_walls.cpp
          pictures/walks.cpp)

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
