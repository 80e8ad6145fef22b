FetchContent_MakeAvailable(hwy)
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()
find_package(Threads REQUIRED)

add_library(leewave)
add_library(leewave::leewave ALIAS leewave)
leewave_configure(leewave)
target_include_directories(
  leewave
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(leewave PRIVATE LEEWAVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(leewave PRIVATE hwy::hwy Threads::Threads)

foreach(folder base grid kernels search level replay check route)
  add_subdirectory(${folder})
endforeach()
if(LEEWAVE_BUILD_IO)
  add_subdirectory(io)
endif()
