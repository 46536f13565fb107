# Install rules. Every path in them is relative, so the installed tree can be moved.
# The components are those of Debian's packages: see Packages.cmake.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

foreach(kind static shared)
  string(TOUPPER ${kind} type)
  if(GRIDFIT_BUILD_${type})
    install(TARGETS gridfit_${kind} EXPORT gridfit
      RUNTIME COMPONENT runtime
      LIBRARY COMPONENT runtime NAMELINK_COMPONENT development
      ARCHIVE COMPONENT development
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/gridfit DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
  COMPONENT development FILES_MATCHING PATTERN *.h PATTERN *.hpp)
install(FILES ${gridfit_single_header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT development)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/gridfit
  COMPONENT licence)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridfit)
install(EXPORT gridfit NAMESPACE gridfit:: FILE gridfit-targets.cmake DESTINATION ${package_dir}
  COMPONENT development)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/gridfit-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/gridfit-config.cmake
  ${PROJECT_BINARY_DIR}/gridfit-config-version.cmake DESTINATION ${package_dir} COMPONENT development)

file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(REGEX REPLACE "/$" "" pc_prefix "${pc_prefix}")
if(CMAKE_USE_PTHREADS_INIT AND NOT WIN32)
  set(pc_threads -pthread)
endif()
if(GRIDFIT_BUILD_SHARED)
  set(pc_libs -lgridfit)
else() # without --static too, the archive is what gets linked
  get_target_property(pc_name gridfit_static OUTPUT_NAME)
  set(pc_libs "-l${pc_name} ${pc_threads}")
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/gridfit.pc.in ${PROJECT_BINARY_DIR}/gridfit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gridfit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
  COMPONENT development)
