/* Baekjoon 14500: print the largest sum of weights under one tetromino, turned or mirrored. */
#ifndef GRIDFIT_H /* already there if gridfit_single.h is pasted above */
#include <gridfit/gridfit.h>
#endif
#include <stdio.h>

static size_t read_file(void *file, char *buffer, size_t capacity) {
    return fread(buffer, 1, capacity, (FILE *)file);
}

static gridfit_status solve(gridfit_reader *reader, int64_t *sum) {
    int32_t rows = 0, cols = 0;
    gridfit_view weights;
    gridfit_set *set = NULL;
    gridfit_window best;
    gridfit_reader_size(reader, &rows, &cols); /* an error sticks, so one check at the end serves */
    gridfit_reader_weights(reader, rows, cols, &weights);
    gridfit_status status = gridfit_reader_end(reader);
    status = status ? status : gridfit_set_polyominoes(4, GRIDFIT_FREE, NULL, &set);
    if (!status) {
        status = gridfit_window_best(&weights, gridfit_set_pieces(set), gridfit_set_count(set),
                                     NULL, &best);
        *sum = status ? 0 : best.sum;
    }
    gridfit_set_free(set);
    return status;
}

int main(void) {
    gridfit_reader *reader = NULL;
    int64_t answer = 0;
    gridfit_status status = gridfit_reader_load(read_file, stdin, NULL, &reader);
    status = status ? status : solve(reader, &answer);
    const gridfit_error *error = gridfit_reader_error(reader);
    if (error) {
        fprintf(stderr, "stdin:%u:%u: %s\n", error->line, error->column, error->message);
    } else if (status) {
        fprintf(stderr, "tetromino: %s\n", gridfit_status_text(status));
    } else {
        printf("%lld\n", (long long)answer);
    }
    gridfit_reader_free(reader);
    return status ? 2 : 0;
}
