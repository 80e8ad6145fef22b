target_sources(
  leewave
  PRIVATE bounds.cpp
          bridge_tree.cpp
          budget.cpp
          crossing_bound.cpp
          landmarks.cpp
          level_graph.cpp
          local_search.cpp
          network.cpp
          pattern_bound.cpp
          planner.cpp
          player.cpp
          puzzle.cpp
          reduction.cpp
          route.cpp
          route_writer.cpp
          search.cpp
          single_steps.cpp
          solve.cpp
          spanning_bound.cpp
          state_table.cpp
          stop_distances.cpp
          survey_corridors.cpp
          survey_rooms.cpp
          survey_waves.cpp
          tour.cpp)
target_sources(leewave PRIVATE level_batch.cpp)
