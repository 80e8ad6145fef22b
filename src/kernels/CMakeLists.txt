set(kernels dispatch.cpp lane_waves.cpp output.cpp packing.cpp small_maps.cpp sweep.cpp wave.cpp)
target_sources(leewave PRIVATE ${kernels})
# Highway includes each kernel file again for each instruction set, so each is compiled alone.
set_source_files_properties(${kernels} TARGET_DIRECTORY leewave
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Left alone, GCC moves each link of a long chain of ORs to its end, and spills all their operands.
set_source_files_properties(
  sweep.cpp TARGET_DIRECTORY leewave
  PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-reassoc;-fno-tree-ter;-fno-tree-vectorize>")
