find_package(ZLIB REQUIRED)
include(GoogleTest)

add_library(leewave_fuzz_targets STATIC files.cpp index.cpp levels.cpp moves.cpp searches.cpp
                                        targets.cpp)
leewave_configure(leewave_fuzz_targets)
leewave_make_unit(leewave_fuzz_targets)
leewave_optimize(leewave_fuzz_targets -O0)
target_link_libraries(leewave_fuzz_targets PRIVATE leewave_support leewave::io ZLIB::ZLIB)
target_include_directories(leewave_fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(leewave_fuzz_targets PRIVATE LEEWAVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

leewave_add_test(fuzz_test replay_test.cpp LIBRARIES leewave_fuzz_targets)

add_library(leewave_fuzz_main OBJECT main.cpp)
leewave_configure(leewave_fuzz_main)
if(LEEWAVE_FUZZ_ENGINE)
  add_executable(leewave_fuzz)
  target_link_libraries(leewave_fuzz PRIVATE leewave_fuzz_main leewave_fuzz_targets)
  target_link_options(leewave_fuzz PRIVATE ${LEEWAVE_FUZZ_ENGINE})
  # A new branch in an oracle is no progress, and counting them takes time.
  foreach(judge leewave_support leewave_fuzz_targets)
    target_compile_options(${judge} PRIVATE -fno-sanitize=fuzzer-no-link)
  endforeach()
endif()
