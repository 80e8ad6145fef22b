FetchContent_MakeAvailable(benchmark)

# leewave_add_benchmark(NAME SOURCES... [LIBRARIES ...])
function(leewave_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 bench "" "" LIBRARIES)
  add_executable(${name} ${bench_UNPARSED_ARGUMENTS})
  leewave_configure(${name})
  target_link_libraries(${name} PRIVATE leewave_support benchmark::benchmark ${bench_LIBRARIES})
endfunction()

leewave_add_benchmark(solve_bench solve_bench.cpp state_search.cpp
                      LIBRARIES benchmark::benchmark_main)
if(NOT LEEWAVE_BUILD_IO)
  return()
endif()

leewave_add_benchmark(check_bench check_bench.cpp adventure_search.cpp dungeon_search.cpp
                      LIBRARIES leewave_known_levels benchmark::benchmark_main)

set(files leewave::io fmt::fmt nlohmann_json::nlohmann_json)
leewave_add_benchmark(write_inputs features/write_inputs.cpp LIBRARIES ${files})
leewave_add_benchmark(
  feature_bench features/contest.cpp features/feature_bench.cpp features/plain_map.cpp
  dungeon_search.cpp state_search.cpp LIBRARIES ${files})

leewave_add_benchmark(index_bench index_bench.cpp LIBRARIES leewave::io)
leewave_add_benchmark(method_bench method_bench.cpp LIBRARIES leewave::io)
target_include_directories(method_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)

find_package(PNG REQUIRED)
leewave_add_benchmark(io_bench io_bench.cpp scalar_searches.cpp
                      LIBRARIES ${files} pugixml::pugixml PNG::PNG)
target_include_directories(io_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)

find_package(Boost CONFIG)
if(Boost_FOUND)
  leewave_add_benchmark(search_bench boost_field.cpp scalar_searches.cpp scale_bench.cpp
                        search_bench.cpp LIBRARIES leewave::io Boost::headers)
endif()
