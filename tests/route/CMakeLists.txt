leewave_add_test(route_test expect_route.cpp limits_test.cpp solve_test.cpp technique_test.cpp
                 tour_test.cpp)
