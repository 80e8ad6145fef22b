target_sources(leewave PRIVATE budget.cpp route.cpp)
