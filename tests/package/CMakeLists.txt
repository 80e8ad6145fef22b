# A user's project. It is no part of Leewave's own build: scripts/test installs Leewave, and then
# builds this against what was installed. Its programs are the C++ examples of the manual.
cmake_minimum_required(VERSION 3.24)
project(leewave_consumer LANGUAGES CXX)
find_package(leewave 0.1 REQUIRED)
enable_testing()

add_executable(search_only search_only.cpp)
target_link_libraries(search_only PRIVATE leewave::leewave)
add_test(NAME Package.SearchesWithoutIo COMMAND search_only)

find_program(LEEWAVE_COMMAND leewave REQUIRED)
add_test(NAME Package.InstallsTheCommand COMMAND ${LEEWAVE_COMMAND} --version)

find_package(Python REQUIRED)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
file(GLOB pages ${root}/README.md ${root}/docs/*.md)
execute_process(
  COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/extract_examples.py
          ${CMAKE_CURRENT_BINARY_DIR} ${pages}
  OUTPUT_VARIABLE programs
  COMMAND_ERROR_IS_FATAL ANY)
file(COPY ${root}/examples DESTINATION .)
foreach(program IN LISTS programs)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE leewave::io)
  add_test(NAME Manual.${program} COMMAND ${program})
endforeach()
