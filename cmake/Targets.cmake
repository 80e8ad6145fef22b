# Gives one of the project's own targets the language level and warnings that all of them share.
function(leewave_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(
    ${target}
    PROPERTIES CXX_EXTENSIONS OFF
               POSITION_INDEPENDENT_CODE ON
               COMPILE_WARNING_AS_ERROR ${LEEWAVE_WERROR})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8)
  else()
    # A fused multiply-add rounds differently, and answers must not depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
    # Without this, GCC inlines no function with external linkage into position-independent code.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                                             -Wno-missing-field-initializers)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 sees an overlapping copy, which is not there, in "literal" + std::string.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # In a unity build, GCC takes a source file for a header. And it would spend a tenth of its time
    # collecting garbage.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage --param=ggc-min-heapsize=600000)
  endif()
endfunction()

# leewave_optimize(TARGET FLAG...) overrides GCC's flags in a release build. Outside the searches,
# -O3 only makes the build longer.
function(leewave_optimize target)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:${ARGN}>")
  endif()
endfunction()

# leewave_add_unit(TARGET FOLDER...) adds all sources below the folders as one translation unit.
# Reading the standard headers takes longer than compiling most single files does.
function(leewave_add_unit target first)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${first}/*.cpp ${patterns})
  target_sources(${target} PRIVATE ${sources})
  string(MAKE_C_IDENTIFIER ${first} group)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LEEWAVE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# The same for all of a target's sources.
function(leewave_make_unit target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LEEWAVE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# leewave_add_test(NAME SOURCES... [LIBRARIES ...]) builds a GoogleTest program and registers it.
function(leewave_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" LIBRARIES)
  add_executable(${name} ${test_UNPARSED_ARGUMENTS})
  leewave_configure(${name})
  leewave_make_unit(${name})
  leewave_optimize(${name} -O0)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE leewave_support GTest::gmock GTest::gtest_main
                                        ${test_LIBRARIES})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()
