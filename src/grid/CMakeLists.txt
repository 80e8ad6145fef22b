target_sources(leewave PRIVATE clearance.cpp cost_plane.cpp grid.cpp movement.cpp portals.cpp stops.cpp)
