# Debian's Emscripten. The stack is as small as later releases make it by default, and checked.
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_EXE_LINKER_FLAGS_INIT
  "-sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1 -sTOTAL_STACK=65536 -sSTACK_OVERFLOW_CHECK=2")
