/* What a workload makes is kept on one list, and released all at once when its rows are done. */
#include "bench/bench.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef struct kept {
    struct kept *older;
    void *object;
    void (*release)(void *object);
} kept;

static kept *newest;

void *bench_keep(void *object, void (*release)(void *object)) {
    kept *entry = malloc(sizeof *entry);
    bench_require(object && entry, "out of memory or files");
    *entry = (kept){newest, object, release};
    newest = entry;
    return object;
}

void bench_release(void) {
    while (newest) {
        kept *entry = newest;
        newest = entry->older;
        entry->release(entry->object);
        free(entry);
    }
}

void *bench_alloc(size_t count, size_t size) {
    return bench_keep(calloc(count ? count : 1, size), free);
}

void *bench_copy(const void *from, size_t size) {
    return memcpy(bench_alloc(1, size), from, size);
}

char *bench_format(const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): misreported after the first file */
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bench_require(length >= 0 && length < (int)sizeof text, "a text is too long");
    return bench_copy(text, (size_t)length + 1);
}

static void close_file(void *file) {
    fclose(file);
}

FILE *bench_scratch_file(void) {
    return bench_keep(tmpfile(), close_file);
}

grid bench_kept_grid(grid cells) {
    bench_keep(cells.cells, free);
    return cells;
}

static void free_shape(void *shape) {
    gridfit_shape_free(shape);
}

gridfit_shape *bench_kept_shape(grid cells) {
    return bench_keep(bench_shape(cells), free_shape);
}

gridfit_shape **bench_kept_shapes(mask_list list) {
    gridfit_shape **shapes = bench_alloc(list.count, sizeof(gridfit_shape *));
    for (int32_t i = 0; i < list.count; i++) {
        shapes[i] = bench_kept_shape(list.masks[i]);
    }
    return shapes;
}

static void free_board(void *board) {
    gridfit_board_free(board);
}

gridfit_board *bench_kept_board(grid cells) {
    return bench_keep(bench_board(cells), free_board);
}

gridfit_board *bench_kept_empty_board(int32_t rows, int32_t cols) {
    gridfit_board *board = NULL;
    bench_ok(gridfit_board_create(rows, cols, NULL, &board));
    return bench_keep(board, free_board);
}

static void free_map(void *map) {
    gridfit_map_free(map);
}

gridfit_map *bench_kept_map(void) {
    gridfit_map *map = NULL;
    bench_ok(gridfit_map_create(NULL, &map));
    return bench_keep(map, free_map);
}
