# A project that uses gridfit: from an installed package, or with -DGRIDFIT_URL from a git clone.
cmake_minimum_required(VERSION 3.21)
project(consumer C CXX)

if(GRIDFIT_URL)
  include(FetchContent)
  FetchContent_Declare(gridfit GIT_REPOSITORY ${GRIDFIT_URL} GIT_TAG ${GRIDFIT_TAG})
  FetchContent_MakeAvailable(gridfit)
  if(CMAKE_BUILD_TYPE OR TARGET stickers OR TARGET test_support)
    message(FATAL_ERROR "gridfit changed the project that includes it")
  endif()
else()
  find_package(gridfit REQUIRED)
endif()

set(KINDS static shared CACHE STRING "The libraries that must be there")
foreach(kind gridfit ${KINDS})
  add_executable(with_${kind} main.c)
  target_link_libraries(with_${kind} PRIVATE gridfit::${kind})
endforeach()
add_executable(with_cxx main.cpp)
target_link_libraries(with_cxx PRIVATE gridfit::gridfit)

# A shared object that holds the library, and exports only its own main().
if(static IN_LIST KINDS)
  add_library(plugin MODULE main.c)
  target_link_libraries(plugin PRIVATE gridfit::static)
endif()
