# The tests again, linked with the single header in place of the library, and only on request:
#   cmake --build BUILD --target single_tests && ctest --test-dir BUILD -C single -R '^single_'
# The header is compiled as a judge would, with none of this project's flags, and so that the
# compiler is free to fuse floating-point operations.
file(CONFIGURE OUTPUT implementation.c
  CONTENT "#define GRIDFIT_IMPLEMENTATION\n#include <gridfit_single.h>\n")
add_library(single_object OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/implementation.c)
set_target_properties(single_object PROPERTIES C_STANDARD 11 C_EXTENSIONS ON)
target_compile_options(single_object PRIVATE -O2 -march=native -ffp-contract=fast)
target_include_directories(single_object PRIVATE ${PROJECT_BINARY_DIR}/include)
add_dependencies(single_object gridfit_single)

add_custom_target(single_tests)

# The objects of `program` are used again. Its libraries follow the header, which leaves the linker
# nothing to take from libgridfit.a.
function(relink program)
  add_executable(single_${program} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:single_object> ${ARGN})
  target_link_libraries(single_${program} PRIVATE test_support)
  target_link_options(single_${program} PRIVATE $<TARGET_PROPERTY:${program},LINK_OPTIONS>)
  set_target_properties(single_${program} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(single_${program} ${program})
  add_dependencies(single_tests single_${program})
endfunction()

relink(answers $<TARGET_OBJECTS:answers_objects>)
foreach(name IN LISTS test_programs)
  relink(${name} $<TARGET_OBJECTS:${name}>)
  add_test(NAME single_${name} COMMAND single_${name} CONFIGURATIONS single)
  if(name MATCHES "${solver_tests}")
    set_tests_properties(single_${name} PROPERTIES ENVIRONMENT GRIDFIT_KERNEL=portable)
  endif()
endforeach()
