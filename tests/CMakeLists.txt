find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(cmocka QUIET IMPORTED_TARGET cmocka)
endif()
if(NOT cmocka_FOUND)
  message(FATAL_ERROR "The tests need pkg-config and cmocka. Install them (`make test` does), "
                      "or configure with -DGRIDFIT_BUILD_TESTS=OFF.")
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.c reference/*.c)
add_library(test_support STATIC ${support})
gridfit_set_flags(test_support)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE HARD_DIR="${CMAKE_CURRENT_SOURCE_DIR}/hard")
target_link_libraries(test_support PUBLIC gridfit::static PkgConfig::cmocka Threads::Threads m)
# These naive solvers never call the library, and watching them would take much of a sanitizer's time.
if(CMAKE_C_FLAGS MATCHES "-fsanitize=")
  set_source_files_properties(reference/best.c reference/find.c reference/grid.c reference/tile.c
    reference/window.c PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(linux_programs linux/*.c)
endif()

add_custom_target(threads_tests) # all that the threads preset runs

# The solvers have no kernels of their own. Their tests take the fastest path here, and the portable
# one in single/.
set(solver_tests "_(best|tile|pack|sort|layout|budget_large|failing)")

# Each file is one program, and runs on each kernel path.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*.c property/*.c
  ${linux_programs})
foreach(source IN LISTS programs)
  string(REGEX REPLACE "^(.*)/(.*)\\.c$" "\\1_\\2" name ${source})
  list(APPEND test_programs ${name})
  add_executable(${name} ${source})
  gridfit_set_flags(${name})
  target_link_libraries(${name} PRIVATE test_support)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  if(name MATCHES threads)
    add_dependencies(threads_tests ${name})
  endif()
  foreach(kernel portable fastest)
    if(kernel STREQUAL "fastest" OR NOT name MATCHES "${solver_tests}")
      add_test(NAME ${name}.${kernel} COMMAND ${name})
      set_tests_properties(${name}.${kernel} PROPERTIES ENVIRONMENT GRIDFIT_KERNEL=${kernel})
    endif()
  endforeach()
endforeach()

# Where the fastest path is AVX-512, the tests of the kernels that have it also run on AVX2.
if(EXISTS /proc/cpuinfo)
  file(STRINGS /proc/cpuinfo avx512 REGEX avx512_vbmi2 LIMIT_COUNT 1)
endif()
foreach(name property_board property_bulk property_combine property_find property_insert
    property_pixels property_point property_resume property_shape property_sizes property_window
    unit_options unit_views)
  add_test(NAME ${name}.avx2 COMMAND ${name})
  set_tests_properties(${name}.avx2 PROPERTIES ENVIRONMENT GRIDFIT_KERNEL=avx2)
  if(NOT avx512)
    set_tests_properties(${name}.avx2 PROPERTIES DISABLED ON)
  endif()
endforeach()

# These also run a method of the portfolio, or a stage of a call, alone.
foreach(name property_best property_tile property_tile_parts unit_best unit_budget_threads
    unit_tile_find)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endforeach()
if(TARGET linux_failing_threads)
  target_link_options(linux_failing_threads PRIVATE LINKER:--wrap=pthread_create)
endif()
add_test(NAME exports COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh)

if(GRIDFIT_BUILD_EXAMPLES)
  add_test(NAME examples_judge
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/examples/judge.sh $<TARGET_FILE_DIR:stickers>)
  foreach(example inventory cloud calendar loot tetris)
    add_test(NAME examples_${example}
      COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/examples/${example}.sh $<TARGET_FILE:${example}>)
  endforeach()
endif()

if(TARGET gridfit_cli)
  pkg_check_modules(cli_tool_needs REQUIRED QUIET IMPORTED_TARGET libpng lcms2 json-c)
  foreach(tool draw_sprites cut_sprites paint)
    add_executable(${tool} cli/tools/${tool}.c)
    gridfit_set_flags(${tool})
    target_link_libraries(${tool} PRIVATE test_support PkgConfig::cli_tool_needs)
    set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  endforeach()
  set(flag_sources common.c flags.c)
  list(TRANSFORM flag_sources PREPEND ${PROJECT_SOURCE_DIR}/src/cli/)
  find_package(Iconv REQUIRED QUIET)
  add_executable(describe_flags cli/tools/describe_flags.c ${flag_sources})
  gridfit_set_flags(describe_flags)
  target_include_directories(describe_flags PRIVATE ${PROJECT_SOURCE_DIR}/src/cli)
  target_link_libraries(describe_flags PRIVATE gridfit::static Iconv::Iconv)
  set_target_properties(describe_flags PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  file(GLOB scripts CONFIGURE_DEPENDS cli/*.sh)
  list(FILTER scripts EXCLUDE REGEX "/common\\.sh$")
  foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME cli_${name}
      COMMAND sh ${script} $<TARGET_FILE_DIR:gridfit_cli> $<TARGET_FILE_DIR:cut_sprites>)
  endforeach()
endif()

add_subdirectory(bitboard)
add_subdirectory(bundle)
add_subdirectory(cpp)
add_subdirectory(fuzz)
add_subdirectory(platforms)
add_subdirectory(single)
