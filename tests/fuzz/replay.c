/* Runs a fuzz target without libFuzzer, on each file named and on every start of it. */
#include "fuzz.h"

int main(int argc, char **argv) {
    static uint8_t whole[4096];
    require(argc > 1, "an empty corpus");
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        require(file != NULL, argv[i]);
        const size_t size = fread(whole, 1, sizeof whole, file);
        fclose(file);
        for (size_t cut = 1; cut <= size; cut++) {
            uint8_t *exact = malloc(cut); /* so that a sanitizer sees a read past its end */
            require(exact != NULL, "memory");
            LLVMFuzzerTestOneInput(memcpy(exact, whole, cut), cut);
            free(exact);
        }
    }
    return 0;
}
