target_sources(leewave PRIVATE cell.cpp parallel.cpp)
