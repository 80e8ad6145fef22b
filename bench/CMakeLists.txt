FetchContent_MakeAvailable(benchmark)

add_executable(solve_bench solve_bench.cpp state_search.cpp)
leewave_configure(solve_bench)
target_link_libraries(solve_bench PRIVATE leewave_support benchmark::benchmark_main)

if(LEEWAVE_BUILD_IO)
  add_executable(check_bench check_bench.cpp dungeon_search.cpp level_bench.cpp)
  leewave_configure(check_bench)
  target_link_libraries(check_bench PRIVATE leewave_known_levels benchmark::benchmark_main)
endif()
