# What cpack makes: a tarball of the whole install and, where there is dpkg, Debian's packages.
set(CPACK_GENERATOR TGZ)
find_program(GRIDFIT_SHLIBDEPS dpkg-shlibdeps)
mark_as_advanced(GRIDFIT_SHLIBDEPS)
if(GRIDFIT_SHLIBDEPS AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_CONTACT "The libgridfit authors" CACHE STRING "The maintainer of the packages")
set(CPACK_PACKAGE_FILE_NAME gridfit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES /\\.git/ ^${PROJECT_SOURCE_DIR}/build/ ^${PROJECT_BINARY_DIR}/)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Debian.cmake)
set(CPACK_GRIDFIT_SOURCE_DIR ${PROJECT_SOURCE_DIR})

macro(gridfit_package component name section contents)
  list(APPEND CPACK_COMPONENTS_ALL ${component})
  string(TOUPPER ${component} key)
  set(CPACK_DEBIAN_${key}_PACKAGE_NAME ${name})
  set(CPACK_DEBIAN_${key}_PACKAGE_SECTION ${section})
  set(CPACK_DEBIAN_${key}_DESCRIPTION "gridfit finds where shapes fit on a grid, scans window sums, packs boxes,
and counts and optimises tilings.

This package holds ${contents}.")
endmacro()

gridfit_package(development libgridfit-dev libdevel "the files for building programs with it")
if(TARGET gridfit_cli)
  gridfit_package(command gridfit math "the gridfit command")
endif()
if(GRIDFIT_BUILD_SHARED)
  set(runtime libgridfit${PROJECT_VERSION_MAJOR})
  gridfit_package(runtime ${runtime} libs "the shared library")
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
  set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "${runtime} (= ${PROJECT_VERSION})")
endif()
if(gridfit_default STREQUAL "gridfit_shared")
  # dpkg-shlibdeps must find the library, but knows no package for it until that is installed.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  set(CPACK_DEBIAN_COMMAND_PACKAGE_DEPENDS "${runtime} (>= ${PROJECT_VERSION})")
endif()

include(CPack)
