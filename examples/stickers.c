/* Baekjoon 18808: put each sticker at its first fit, turning it clockwise until it has one, and
 * print how many cells are covered. */
#ifndef GRIDFIT_H /* already there if gridfit_single.h is pasted above */
#include <gridfit/gridfit.h>
#endif
#include <stdio.h>

static size_t read_file(void *file, char *buffer, size_t capacity) {
    return fread(buffer, 1, capacity, (FILE *)file);
}

static gridfit_status solve(gridfit_reader *reader, int64_t *covered) {
    gridfit_find_options turning = GRIDFIT_FIND_OPTIONS();
    turning.allow = GRIDFIT_ALLOW_ROTATIONS;
    int32_t rows = 0, cols = 0;
    int64_t count = 0;
    gridfit_board *board = NULL;
    gridfit_reader_size(reader, &rows, &cols); /* an error sticks, so the next read reports it */
    gridfit_status status = gridfit_reader_integer(reader, 0, INT64_MAX, &count);
    status = status ? status : gridfit_board_create(rows, cols, NULL, &board);
    for (; !status && count > 0; count--) {
        gridfit_shape *sticker = NULL;
        gridfit_pose pose;
        gridfit_reader_size(reader, &rows, &cols);
        status = gridfit_reader_shape(reader, rows, cols, &sticker);
        if (!status && gridfit_board_find(board, sticker, &turning, &pose) == GRIDFIT_OK) {
            status = gridfit_board_place(board, sticker, pose);
        }
        gridfit_shape_free(sticker);
    }
    *covered = gridfit_board_taken(board);
    gridfit_board_free(board);
    return status ? status : gridfit_reader_end(reader);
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
        fprintf(stderr, "stickers: %s\n", gridfit_status_text(status));
    } else {
        printf("%lld\n", (long long)answer);
    }
    gridfit_reader_free(reader);
    return status ? 2 : 0;
}
