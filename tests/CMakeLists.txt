FetchContent_MakeAvailable(GTest)
include(GoogleTest)

foreach(folder search level route determinism io cli)
  add_subdirectory(${folder})
endforeach()
