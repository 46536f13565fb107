# The zig in $ZIG, for the system in zig_target. Left to itself it would turn on UBSan.
set(CMAKE_C_COMPILER $ENV{ZIG} cc -target ${zig_target} -fno-sanitize=undefined)
