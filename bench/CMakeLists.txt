FetchContent_MakeAvailable(benchmark)

add_executable(solve_bench solve_bench.cpp state_search.cpp)
leewave_configure(solve_bench)
target_link_libraries(solve_bench PRIVATE leewave_support benchmark::benchmark_main)
