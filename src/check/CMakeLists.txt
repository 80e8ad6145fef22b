target_sources(leewave PRIVATE check.cpp check_batch.cpp errand_walker.cpp explain.cpp find_win.cpp game.cpp key_supply.cpp
  move_text.cpp obstacles.cpp outlook.cpp plan.cpp present_softlock.cpp quest.cpp replay.cpp
  report_text.cpp scene.cpp softlock.cpp to_moves.cpp tolls.cpp traps.cpp wording.cpp)
