# Writes the single header, and the same with its comments and names left in:
# cmake -DROOT=... -DSOURCES=... -DOUTPUT=... -DREADABLE=... -P Amalgamate.cmake
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/Shrink.cmake)

# Sets `result` to a file's text with the project's includes written out. A header appears once,
# and an .inc file each time.
function(expand path result)
  file(READ ${path} rest)
  if(path MATCHES "\\.h$" AND NOT path MATCHES "/gridfit\\.h$") # one include guard is enough
    string(REGEX REPLACE "#ifndef ${word}+_H\n#define ${word}+_H\n(.*)#endif\n$" "\\1" rest "${rest}")
  endif()
  set(text "")
  while(rest MATCHES "#include \"([^\"]+)\"\n")
    set(line "${CMAKE_MATCH_0}")
    set(name "${CMAKE_MATCH_1}")
    string(FIND "${rest}" "${line}" start)
    string(LENGTH "${line}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(SUBSTRING "${rest}" ${end} -1 rest)
    get_property(seen GLOBAL PROPERTY seen_${name})
    set(inner "")
    if(NOT seen OR name MATCHES "\\.inc$")
      set_property(GLOBAL PROPERTY seen_${name} TRUE)
      if(name MATCHES "^gridfit/")
        expand(${ROOT}/include/${name} inner)
      else()
        expand(${ROOT}/src/${name} inner)
      endif()
    endif()
    string(APPEND text "${before}${inner}")
  endwhile()
  set(${result} "${text}${rest}" PARENT_SCOPE)
endfunction()

expand(${ROOT}/include/gridfit/gridfit.h interface)
set(implementation "")
foreach(source IN LISTS SOURCES)
  expand(${source} text)
  string(APPEND implementation "${text}")
endforeach()

file(READ ${ROOT}/LICENSE license)
function(write path)
  file(WRITE ${path} "/* libgridfit in one generated header. In exactly one C or C++ file:

    #define GRIDFIT_IMPLEMENTATION
    #include \"gridfit_single.h\"

The headers in include/gridfit, or docs/api.md, say what each call does.

${license}*/
${interface}
#if defined(GRIDFIT_IMPLEMENTATION) && !defined(GRIDFIT_IMPLEMENTED)
#define GRIDFIT_IMPLEMENTED
${implementation}
#endif
")
endfunction()

write(${READABLE})
string(REGEX REPLACE " *${comment}" "" interface "${interface}")
string(REGEX REPLACE "\n\n+" "\n" interface "${interface}")
string(REGEX REPLACE ",\n +" ", " interface "${interface}")
shrink(implementation "${interface}")
write(${OUTPUT})
