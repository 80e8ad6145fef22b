target_sources(leewave PRIVATE builder.cpp from_indices.cpp legend.cpp level.cpp parse.cpp
                               symbols.cpp terrain.cpp text_rows.cpp)
