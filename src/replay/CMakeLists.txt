target_sources(
  leewave
  PRIVATE move_text.cpp
          replay.cpp
          to_moves.cpp)
