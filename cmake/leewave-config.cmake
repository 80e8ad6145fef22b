# find_package(leewave) defines leewave::leewave, and leewave::io if its libraries are here too.
# find_package(leewave COMPONENTS io) insists on both.
include(CMakeFindDependencyMacro)

find_dependency(Threads)
find_dependency(hwy CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/leewave-targets.cmake)

set(leewave_io_lacks "")
foreach(leewave_dependency fmt PNG pugixml yaml-cpp ZLIB zstd)
  find_package(${leewave_dependency} QUIET)
  if(NOT ${leewave_dependency}_FOUND)
    list(APPEND leewave_io_lacks ${leewave_dependency})
  endif()
endforeach()
if(NOT EXISTS ${CMAKE_CURRENT_LIST_DIR}/leewave-io-targets.cmake)
  set(leewave_io_lacks "a build of Leewave with LEEWAVE_BUILD_IO")
endif()

if(NOT leewave_io_lacks)
  include(${CMAKE_CURRENT_LIST_DIR}/leewave-io-targets.cmake)
  set(leewave_io_FOUND TRUE)
elseif(leewave_FIND_REQUIRED_io)
  set(leewave_FOUND FALSE)
  set(leewave_NOT_FOUND_MESSAGE "leewave::io needs ${leewave_io_lacks}")
endif()
