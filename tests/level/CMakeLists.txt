leewave_add_test(level_test oracle_test.cpp)
