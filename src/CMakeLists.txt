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

leewave_add_unit(leewave search grid base)
leewave_add_unit(leewave index)
leewave_add_unit(leewave level replay check route)
# GCC stops inlining, even of the smallest functions, once a large unit has grown by 40%.
leewave_optimize(leewave --param=inline-unit-growth=100)

# Highway includes each of these files again for each instruction set, so each is compiled alone.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS bits/*.cpp kernels/*.cpp)
target_sources(leewave PRIVATE ${kernels})
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Left alone, GCC moves each link of a long chain of ORs to its end, and spills all their operands.
set_property(
  SOURCE kernels/sweep/sweep.cpp APPEND
  PROPERTY COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-reassoc;-fno-tree-ter;-fno-tree-vectorize>")
# Checks on every vector temporary make the kernels several times slower to compile. Their loads,
# stores and arithmetic are still checked.
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
  set_property(
    SOURCE ${kernels} APPEND
    PROPERTY COMPILE_OPTIONS -fno-sanitize=alignment,null,object-size,pointer-overflow
             -fno-sanitize-address-use-after-scope -U_GLIBCXX_ASSERTIONS)
endif()
