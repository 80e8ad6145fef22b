leewave_add_test(route_test expect_route.cpp limits_test.cpp solve_test.cpp technique_test.cpp
                 tour_test.cpp)
if(LEEWAVE_BUILD_IO)
  target_sources(route_test PRIVATE known_routes_test.cpp)
  target_link_libraries(route_test PRIVATE leewave_known_levels)
endif()
