add_custom_target(gridfit_demo) # all that demo.sh runs
if(TARGET gridfit_cli)
  add_dependencies(gridfit_demo gridfit_cli)
endif()

file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS examples)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  gridfit_set_flags(${name})
  target_link_libraries(${name} PRIVATE gridfit::gridfit)
  add_dependencies(gridfit_demo ${name})
endforeach()
