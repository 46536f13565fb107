# Defines gridfit::static, gridfit::shared, and gridfit::gridfit, which is the static library
# unless BUILD_SHARED_LIBS is on.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/gridfit-targets.cmake)

if(NOT TARGET gridfit::gridfit)
  add_library(gridfit::gridfit INTERFACE IMPORTED)
  if(BUILD_SHARED_LIBS AND TARGET gridfit::shared)
    set_property(TARGET gridfit::gridfit PROPERTY INTERFACE_LINK_LIBRARIES gridfit::shared)
  else()
    set_property(TARGET gridfit::gridfit PROPERTY INTERFACE_LINK_LIBRARIES gridfit::static)
  endif()
endif()
