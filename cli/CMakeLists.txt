FetchContent_MakeAvailable(CLI11 fmt)

add_executable(leewave_cli arguments.cpp check_command.cpp console.cpp file_commands.cpp flags.cpp
                           interrupt.cpp job.cpp main.cpp many_files.cpp search_commands.cpp)
leewave_configure(leewave_cli)
leewave_make_unit(leewave_cli)
leewave_optimize(leewave_cli -O1)
set_target_properties(leewave_cli PROPERTIES OUTPUT_NAME leewave RUNTIME_OUTPUT_DIRECTORY
                                                                 ${PROJECT_BINARY_DIR})
target_link_libraries(leewave_cli PRIVATE leewave::io CLI11::CLI11 fmt::fmt)
