FetchContent_MakeAvailable(benchmark)

add_executable(solve_bench solve_bench.cpp state_search.cpp)
leewave_configure(solve_bench)
target_link_libraries(solve_bench PRIVATE leewave_support benchmark::benchmark_main)

if(LEEWAVE_BUILD_IO)
  add_executable(check_bench check_bench.cpp dungeon_search.cpp level_bench.cpp)
  leewave_configure(check_bench)
  target_link_libraries(check_bench PRIVATE leewave_known_levels benchmark::benchmark_main)
endif()

if(LEEWAVE_BUILD_IO)
  find_package(PNG REQUIRED)
  add_executable(io_bench io_bench.cpp scalar_searches.cpp)
  leewave_configure(io_bench)
  target_include_directories(io_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(io_bench PRIVATE leewave::io leewave_support benchmark::benchmark fmt::fmt
                                         nlohmann_json::nlohmann_json pugixml::pugixml PNG::PNG)
endif()

find_package(Boost CONFIG)
if(LEEWAVE_BUILD_IO AND Boost_FOUND)
  add_executable(search_bench boost_field.cpp scalar_searches.cpp scale_bench.cpp search_bench.cpp)
  leewave_configure(search_bench)
  target_link_libraries(search_bench PRIVATE leewave::io leewave_support benchmark::benchmark
                                             Boost::headers)
endif()
