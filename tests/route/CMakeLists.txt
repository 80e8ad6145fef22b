leewave_add_test(route_test expect_route.cpp technique_test.cpp)
