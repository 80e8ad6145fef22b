target_sources(leewave PRIVATE cell.cpp error.cpp parallel.cpp)
