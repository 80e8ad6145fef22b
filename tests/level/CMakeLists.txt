leewave_add_test(level_test check_property_test.cpp check_test.cpp level_test.cpp mechanisms_test.cpp oracle_test.cpp
                 overlay_test.cpp replay_test.cpp)
if(LEEWAVE_BUILD_IO)
  target_sources(level_test PRIVATE known_levels_test.cpp)
  target_link_libraries(level_test PRIVATE leewave_known_levels)
endif()
