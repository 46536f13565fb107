# Defines gridfit::static and gridfit::shared, where they are installed, and gridfit::gridfit. Of
# two, that is the static one unless BUILD_SHARED_LIBS is on.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/gridfit-targets.cmake)

if(NOT TARGET gridfit::gridfit)
  add_library(gridfit::gridfit INTERFACE IMPORTED)
  if(TARGET gridfit::shared AND (BUILD_SHARED_LIBS OR NOT TARGET gridfit::static))
    set_property(TARGET gridfit::gridfit PROPERTY INTERFACE_LINK_LIBRARIES gridfit::shared)
  else()
    set_property(TARGET gridfit::gridfit PROPERTY INTERFACE_LINK_LIBRARIES gridfit::static)
  endif()
endif()
