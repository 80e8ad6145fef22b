FetchContent_MakeAvailable(GTest)
include(GoogleTest)

foreach(folder search index level route determinism io cli)
  add_subdirectory(${folder})
endforeach()
