target_sources(
  leewave
  PRIVATE clearance.cpp
          cost_plane.cpp
          edits.cpp
          grid.cpp
          large_agents.cpp
          movement.cpp
          portals.cpp
          stops.cpp
          terrain.cpp)
