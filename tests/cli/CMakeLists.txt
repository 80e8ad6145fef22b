# These tests run the command through a POSIX shell.
if(LEEWAVE_BUILD_CLI AND UNIX)
  leewave_add_test(cli_test command_test.cpp endings_test.cpp limits_test.cpp LIBRARIES leewave::io)
  add_dependencies(cli_test leewave_cli)
  target_compile_definitions(cli_test PRIVATE LEEWAVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                              LEEWAVE_COMMAND_DIR="$<TARGET_FILE_DIR:leewave_cli>")
endif()
