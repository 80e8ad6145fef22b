leewave_add_test(index_tests bytes_test.cpp index_test.cpp)
