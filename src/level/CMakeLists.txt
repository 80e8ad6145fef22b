target_sources(leewave PRIVATE adjacency.cpp builder.cpp from_indices.cpp legend.cpp level.cpp
  parse.cpp patches.cpp play.cpp symbols.cpp terrain.cpp text_rows.cpp zones.cpp)
