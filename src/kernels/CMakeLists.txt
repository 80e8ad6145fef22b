set(kernels dispatch.cpp lane_waves.cpp lockstep.cpp lone_tile.cpp output.cpp packing.cpp slopes.cpp small_maps.cpp sweep.cpp wave.cpp wave_writer.cpp)
target_sources(leewave PRIVATE ${kernels})
# Highway includes each kernel file again for each instruction set, so each is compiled alone.
set_source_files_properties(${kernels} TARGET_DIRECTORY leewave
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Left alone, GCC moves each link of a long chain of ORs to its end, and spills all their operands.
set_source_files_properties(
  sweep.cpp TARGET_DIRECTORY leewave
  PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-reassoc;-fno-tree-ter;-fno-tree-vectorize>")
# Checks on every vector temporary make the kernels several times slower to compile. Their loads,
# stores and arithmetic are still checked.
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
  set_property(
    SOURCE ${kernels} TARGET_DIRECTORY leewave APPEND
    PROPERTY COMPILE_OPTIONS -fno-sanitize=alignment,null,object-size,pointer-overflow
             -fno-sanitize-address-use-after-scope -U_GLIBCXX_ASSERTIONS)
endif()
