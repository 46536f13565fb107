# The program whose output must be the same on every platform. It needs nothing but the library.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(answers_objects OBJECT ${sources} ../support/random.c ../reference/grid.c)
gridfit_set_flags(answers_objects)
target_include_directories(answers_objects PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
if(NOT MSVC) # it is built for every platform, and optimising it takes longer than running it
  target_compile_options(answers_objects PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
set_target_properties(answers_objects PROPERTIES UNITY_BUILD OFF)

add_executable(answers $<TARGET_OBJECTS:answers_objects>)
target_link_libraries(answers PRIVATE gridfit::static)

# The shared library is built from objects of its own, so it has to be asked too.
if(GRIDFIT_BUILD_SHARED)
  add_executable(answers_shared $<TARGET_OBJECTS:answers_objects>)
  target_link_libraries(answers_shared PRIVATE gridfit::shared)
endif()
