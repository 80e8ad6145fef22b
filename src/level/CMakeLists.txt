target_sources(
  leewave
  PRIVATE adjacency.cpp
          budget.cpp
          builder.cpp
          from_indices.cpp
          legend.cpp
          level.cpp
          level_batch.cpp
          parse.cpp
          patches.cpp
          play.cpp
          symbols.cpp
          terrain.cpp
          text_rows.cpp
          typos.cpp
          wording.cpp
          zones.cpp)
