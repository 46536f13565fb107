/* What a program pays for the library in bytes and in compile time. size.sh does the work. */
#include "bench/bench.h"

void bench_program_sizes(void) {
    static const char script[] = SOURCE_DIR "/tests/bench/size.sh";
    bench_end_table();
    bench_run((const char *[]){"bash", script, BINARY_DIR, bench_quick ? "--quick" : NULL, NULL});
}
