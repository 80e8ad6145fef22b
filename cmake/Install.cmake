# What `cmake --install` puts in place: the headers, the libraries, the command, and the package
# that find_package(leewave) reads.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/leewave)

install(DIRECTORY include/leewave TYPE INCLUDE)
install(TARGETS leewave EXPORT leewave-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT leewave-targets NAMESPACE leewave:: DESTINATION ${package_dir})

# A file of its own lets a program that only searches do without the file formats' libraries.
if(TARGET leewave_io)
  set_target_properties(leewave_io PROPERTIES EXPORT_NAME io)
  install(TARGETS leewave_io EXPORT leewave-io-targets)
  install(EXPORT leewave-io-targets NAMESPACE leewave:: DESTINATION ${package_dir})
endif()

if(TARGET leewave_cli)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET leewave_cli PROPERTY INSTALL_RPATH
                                             $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_libraries})
  endif()
  install(TARGETS leewave_cli)
endif()

write_basic_package_version_file(leewave-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/leewave-config.cmake ${PROJECT_BINARY_DIR}/leewave-config-version.cmake
        DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)
