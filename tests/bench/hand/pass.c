/* One pass over a workload's input and output, with warm caches: no method can be much quicker. */
#include "bench/hand/tools.h"

#include <string.h>

typedef struct pass {
    const uint64_t *input;
    uint8_t *output;
    size_t words, written;
} pass;

static int64_t read_and_write(void *context) {
    const pass *own = context;
    uint64_t seen = 0;
    for (size_t i = 0; i < own->words; i++) {
        seen |= own->input[i];
    }
    memset(own->output, (uint8_t)seen, own->written);
    return (int64_t)seen;
}

contender hand_pass(size_t read, size_t written) {
    /* Pages that were never written would all be the same page of zeros. */
    const uint64_t *input = memset(bench_alloc(read, 1), 1, read);
    pass *own = BENCH_NEW(pass, input, bench_alloc(written, 1), read / sizeof *input, written);
    return bench_contender("one pass", own, read_and_write);
}

bool hand_has_avx2(void) {
#ifdef __AVX2__
    return true;
#else
    return false;
#endif
}
