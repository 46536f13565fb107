# The gridfit command. It sees the public headers only, and the library builds without it.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND AND UNIX AND NOT EMSCRIPTEN AND NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(gridfit_cli_needs QUIET IMPORTED_TARGET libpng json-c)
  find_package(Iconv QUIET) # part of the C runtime, or on macOS a library of the system
endif()
if(NOT gridfit_cli_needs_FOUND OR NOT Iconv_FOUND)
  message(STATUS "Leaving out the gridfit command: it needs a native POSIX build, libpng and json-c")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(gridfit_cli ${sources})
gridfit_set_flags(gridfit_cli)
target_link_libraries(gridfit_cli PRIVATE gridfit::static PkgConfig::gridfit_cli_needs Iconv::Iconv)
set_target_properties(gridfit_cli PROPERTIES OUTPUT_NAME gridfit)
if(APPLE) # for the size of the terminal
  target_compile_definitions(gridfit_cli PRIVATE _DARWIN_C_SOURCE)
endif()

if(GRIDFIT_INSTALL)
  install(TARGETS gridfit_cli)
  install(FILES ${PROJECT_SOURCE_DIR}/docs/gridfit.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
