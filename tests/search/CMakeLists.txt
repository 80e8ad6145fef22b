leewave_add_test(search_tests agent_test.cpp batch_test.cpp exactness_test.cpp field_test.cpp grid_test.cpp method_test.cpp path_test.cpp pitfalls_test.cpp)
