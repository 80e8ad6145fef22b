set(kernels dispatch.cpp lane_waves.cpp output.cpp packing.cpp sweep.cpp wave.cpp)
target_sources(leewave PRIVATE ${kernels})
# Highway includes each kernel file again for each instruction set, so each is compiled alone.
set_source_files_properties(${kernels} TARGET_DIRECTORY leewave
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
