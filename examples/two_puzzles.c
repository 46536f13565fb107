/* Baekjoon 21277: print the area of the smallest frame that holds two puzzles, which may be turned
 * and may interlock. */
#ifndef GRIDFIT_H /* already there if gridfit_single.h is pasted above */
#include <gridfit/gridfit.h>
#endif
#include <stdio.h>

static size_t read_file(void *file, char *buffer, size_t capacity) {
    return fread(buffer, 1, capacity, (FILE *)file);
}

static gridfit_status solve(gridfit_reader *reader, int64_t *area) {
    gridfit_box_options turning = GRIDFIT_BOX_OPTIONS();
    turning.allow = GRIDFIT_ALLOW_ROTATIONS;
    gridfit_shape *puzzles[2] = {NULL, NULL};
    for (int i = 0; i < 2; i++) { /* an error sticks, so one check at the end serves */
        int32_t rows = 0, cols = 0;
        gridfit_reader_size(reader, &rows, &cols);
        gridfit_reader_shape(reader, rows, cols, &puzzles[i]);
    }
    gridfit_box box;
    gridfit_status status = gridfit_reader_end(reader);
    status = status ? status : gridfit_box_pair(puzzles[0], puzzles[1], &turning, &box);
    *area = status ? 0 : (int64_t)box.rows * box.cols;
    gridfit_shape_free(puzzles[0]);
    gridfit_shape_free(puzzles[1]);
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
        fprintf(stderr, "two_puzzles: %s\n", gridfit_status_text(status));
    } else {
        printf("%lld\n", (long long)answer);
    }
    gridfit_reader_free(reader);
    return status ? 2 : 0;
}
