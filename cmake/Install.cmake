# Install rules. Every path in them is relative, so the installed tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridfit)
install(TARGETS ${gridfit_libraries} EXPORT gridfit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/gridfit DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
  FILES_MATCHING PATTERN *.h PATTERN *.hpp)
install(FILES ${gridfit_single_header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/gridfit)
install(EXPORT gridfit NAMESPACE gridfit:: FILE gridfit-targets.cmake DESTINATION ${package_dir})

write_basic_package_version_file(${PROJECT_BINARY_DIR}/gridfit-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/gridfit-config.cmake
  ${PROJECT_BINARY_DIR}/gridfit-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(REGEX REPLACE "/$" "" pc_prefix "${pc_prefix}")
if(CMAKE_USE_PTHREADS_INIT AND NOT WIN32)
  set(pc_threads -pthread)
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/gridfit.pc.in ${PROJECT_BINARY_DIR}/gridfit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gridfit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
