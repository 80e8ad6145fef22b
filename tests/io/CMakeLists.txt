if(LEEWAVE_BUILD_IO)
  leewave_add_test(
    io_test
    answers_test.cpp
    editors_test.cpp
    folders_test.cpp
    guesses_test.cpp
    images_test.cpp
    json_test.cpp
    pictures_test.cpp
    solid_things_test.cpp
    text_formats_test.cpp
    LIBRARIES
    leewave::io
    nlohmann_json::nlohmann_json
    pugixml::pugixml)
  target_compile_definitions(io_test PRIVATE LEEWAVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
