# Debian's cross compiler for the CPU in CMAKE_SYSTEM_PROCESSOR. Programs are linked statically, so
# that qemu needs no libraries to run them.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu-gcc)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
