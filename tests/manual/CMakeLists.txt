# A user's project, and no part of Leewave's own build. test_cpp.py writes its one source.
cmake_minimum_required(VERSION 3.24)
project(leewave_manual LANGUAGES CXX)
find_package(leewave 0.1 REQUIRED)

add_executable(examples ${PROJECT_BINARY_DIR}/examples.cpp)
target_link_libraries(examples PRIVATE leewave::io)
# The examples state their results with assert, whatever the environment's build type.
target_compile_options(examples PRIVATE -UNDEBUG)
