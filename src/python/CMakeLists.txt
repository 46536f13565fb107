# The extension of the Python package. It sees the public headers only; pyproject.toml builds it.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})

file(GLOB sources CONFIGURE_DEPENDS *.c)
if(SKBUILD_SABI_COMPONENT)
  python_add_library(gridfit_python MODULE WITH_SOABI USE_SABI 3.11 ${sources})
else() # an interpreter without the stable ABI
  python_add_library(gridfit_python MODULE WITH_SOABI ${sources})
endif()
gridfit_set_flags(gridfit_python)
target_link_libraries(gridfit_python PRIVATE gridfit::static Threads::Threads)
set_target_properties(gridfit_python PROPERTIES OUTPUT_NAME _native C_VISIBILITY_PRESET hidden)
install(TARGETS gridfit_python DESTINATION gridfit)
