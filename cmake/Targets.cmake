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
  # In a unity build, GCC takes a source file for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# leewave_add_folders(TARGET FOLDER...) adds the sources below each folder as one translation unit.
# Reading the standard headers takes longer than compiling most single files does.
function(leewave_add_folders target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  # A preset may ask for one unit in all.
  if(NOT CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endif()
endfunction()

# leewave_add_test(NAME SOURCES... [LIBRARIES ...]) builds a GoogleTest program and registers it.
function(leewave_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" LIBRARIES)
  add_executable(${name} ${test_UNPARSED_ARGUMENTS})
  leewave_configure(${name})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE leewave_support GTest::gmock GTest::gtest_main
                                        ${test_LIBRARIES})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()
