target_sources(
  leewave
  PRIVATE closest.cpp
          corridor_queue.cpp
          direct_path.cpp
          distance_types.cpp
          engine_pool.cpp
          fewest_turns.cpp
          field_batches.cpp
          fields.cpp
          flow.cpp
          goal_tree.cpp
          hubs.cpp
          jump_search.cpp
          lockstep_flood.cpp
          margin_exits.cpp
          near_search.cpp
          pair_batches.cpp
          path_forms.cpp
          paths.cpp
          ranges.cpp
          reachability.cpp
          regions.cpp
          searcher.cpp
          tile_search.cpp
          units.cpp
          window_search.cpp)
# Left alone, GCC moves the queue's few values in and out of vectors, which only delays each step.
set_source_files_properties(
  corridor_queue.cpp TARGET_DIRECTORY leewave
  PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
