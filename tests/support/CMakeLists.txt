# The oracles and generators that the tests and the benchmarks share.
add_library(leewave_support STATIC data.cpp)
leewave_configure(leewave_support)
leewave_make_unit(leewave_support)
leewave_optimize(leewave_support -O2)
target_include_directories(leewave_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(leewave_support PUBLIC leewave::leewave)
target_sources(leewave_support PRIVATE level_oracle.cpp random_level.cpp referee.cpp)
target_sources(leewave_support PRIVATE key_levels.cpp)
target_sources(leewave_support PRIVATE geometry.cpp grid_oracle.cpp maps.cpp)
target_sources(leewave_support PRIVATE adventures.cpp dungeons.cpp)

if(LEEWAVE_BUILD_IO)
  add_library(leewave_known_levels STATIC known_levels.cpp)
  leewave_configure(leewave_known_levels)
  leewave_optimize(leewave_known_levels -O1)
  target_link_libraries(leewave_known_levels PUBLIC leewave_support
                                             PRIVATE leewave::io nlohmann_json::nlohmann_json)
endif()
