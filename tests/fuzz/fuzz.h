/* What the fuzz targets share. */
#ifndef FUZZ_H
#define FUZZ_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gridfit/gridfit.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "broken: %s\n", what);
        abort();
    }
}

/* Refuses large blocks: a few coordinates can describe a shape that is slow only for its size. */
static inline void *allocate_modestly(void *user, size_t size, size_t alignment) {
    (void)user;
    (void)alignment;
    return size <= 1 << 20 ? malloc(size) : NULL;
}

static inline void release_block(void *user, void *block, size_t size, size_t alignment) {
    (void)user;
    (void)size;
    (void)alignment;
    free(block);
}

static const gridfit_allocator modest_allocator = {allocate_modestly, release_block, NULL};

/* A `notice`, whose user is the size of the input. */
static inline void check_notice(void *size, const gridfit_error *notice) {
    require(notice->line >= 1 && notice->offset <= *(const size_t *)size, "the place of a notice");
    require(notice->message[0] && !strpbrk(notice->message, "\n\r\033"), "the notice");
}

/* Whether a reader succeeded. If not, it must have said where and why. */
static inline bool was_read(gridfit_status status, const gridfit_error *error, size_t size) {
    require(status <= GRIDFIT_OK && status != GRIDFIT_ERROR_ARGUMENT, "the status");
    if (status != GRIDFIT_OK) {
        require(error->line >= 1 && error->column >= 1 && error->offset <= size, "the place");
        require(error->message[0] && !strpbrk(error->message, "\n\r\033"), "the message");
    }
    return status == GRIDFIT_OK;
}

#endif
