target_sources(leewave PRIVATE corridor_buckets.cpp corridor_queue.cpp direct_path.cpp distance_types.cpp engine_pool.cpp 
fewest_turns.cpp field_batches.cpp fields.cpp flow.cpp jump_search.cpp pair_batches.cpp path_forms.cpp 
paths.cpp regions.cpp searcher.cpp tile_search.cpp units.cpp )
