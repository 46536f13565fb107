# cpack runs this on the staged files, to add what Debian's policy asks of each package.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} key)
  set(root ${CPACK_TEMPORARY_DIRECTORY}/${component}${CPACK_PACKAGING_INSTALL_PREFIX})
  set(doc ${root}/share/doc/${CPACK_DEBIAN_${key}_PACKAGE_NAME})
  configure_file(${CPACK_GRIDFIT_SOURCE_DIR}/LICENSE ${doc}/copyright COPYONLY NO_SOURCE_PERMISSIONS)
  configure_file(${CPACK_GRIDFIT_SOURCE_DIR}/CHANGELOG.md ${doc}/changelog COPYONLY NO_SOURCE_PERMISSIONS)
  file(GLOB pages ${root}/share/man/man1/*.1)
  execute_process(COMMAND gzip -9n ${doc}/changelog ${pages} COMMAND_ERROR_IS_FATAL ANY)
  if(component STREQUAL "command") # the library is where the loader looks anyway
    file(RPATH_REMOVE FILE ${root}/bin/gridfit)
  endif()
endforeach()
