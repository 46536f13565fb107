/* Version, limits, statuses, allocators and the convention for options. */
#ifndef GRIDFIT_BASE_H
#define GRIDFIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GRIDFIT_VERSION_MAJOR 1
#define GRIDFIT_VERSION_MINOR 2
#define GRIDFIT_VERSION_PATCH 0
#define GRIDFIT_VERSION_STRING "1.2.0"

#if defined(GRIDFIT_BUILDING) && defined(_WIN32)
#define GRIDFIT_API __declspec(dllexport)
#elif defined(GRIDFIT_BUILDING) && defined(__GNUC__)
#define GRIDFIT_API __attribute__((visibility("default")))
#else
#define GRIDFIT_API
#endif

/* Every options struct starts with its own size, so that it can grow in later releases. Zero is
 * each field's default, and a NULL pointer is all defaults. Each struct has a macro that sets the
 * size:
 *
 *     gridfit_board_find(board, shape, &GRIDFIT_FIND_OPTIONS(.allow = GRIDFIT_ALLOW_ALL), &pose);
 *
 * In C++ that form needs C++20, and the value lasts to the end of the statement. From C++11 on:
 *
 *     auto options = GRIDFIT_FIND_OPTIONS();
 *     options.allow = GRIDFIT_ALLOW_ALL;
 *
 * From other languages, zero the struct and set `size`. Fields past `size` read as zero. A size
 * that is no multiple of 4 from 4 to 4,096, or a non-zero field that this release does not know, is
 * GRIDFIT_ERROR_ARGUMENT. */
#ifdef __cplusplus
extern "C++" {
template <typename Options> Options &gridfit_sized(Options &&options) {
    options.size = sizeof options;
    return options;
}
}
#define GRIDFIT_OPTIONS(type, ...) gridfit_sized(type{__VA_ARGS__})
#define GRIDFIT_BEGIN_C extern "C" {
#define GRIDFIT_END_C }
#else
#define GRIDFIT_OPTIONS(type, ...) ((type){.size = sizeof(type), __VA_ARGS__})
#define GRIDFIT_BEGIN_C
#define GRIDFIT_END_C
#endif

GRIDFIT_BEGIN_C

/* Limits on inputs and results. Past one, a call returns GRIDFIT_ERROR_LIMIT at once. */
#define GRIDFIT_MAX_SIDE (1 << 20)  /* rows or cols of a shape, board, view or box */
#define GRIDFIT_MAX_CELLS (1 << 30) /* rows times cols of the same */
#define GRIDFIT_MAX_ITEMS (1 << 20) /* pieces, copies or items */
#define GRIDFIT_MAX_SPACING 4096    /* gap, margin, alignment or growth */

/* Zero is success, a positive value is an answer and a negative value is an error. */
typedef int32_t gridfit_status;
enum {
    GRIDFIT_OK = 0,
    GRIDFIT_NO_FIT = 1,          /* proven: there is no such placement */
    GRIDFIT_OVERLAP = 2,         /* a cell is taken twice */
    GRIDFIT_OUT_OF_BOUNDS = 3,   /* a cell lies outside */
    GRIDFIT_STOPPED = 4,         /* the budget or a callback ended the call without an answer */
    GRIDFIT_ERROR_ARGUMENT = -1, /* NULL, or a value that the call does not take */
    GRIDFIT_ERROR_MEMORY = -2,   /* the allocator returned NULL */
    GRIDFIT_ERROR_LIMIT = -3,    /* past a stated limit */
    GRIDFIT_ERROR_EMPTY = -4,    /* a shape would have no cell */
    GRIDFIT_ERROR_SYNTAX = -5    /* the input cannot be read; gridfit_error says where and why */
};

/* Where and why input could not be read. */
typedef struct gridfit_error {
    uint64_t offset;   /* bytes from the start of the input */
    uint32_t line;     /* from 1 */
    uint32_t column;   /* from 1, in characters */
    char message[240]; /* UTF-8 without control characters, NUL-terminated */
} gridfit_error;

/* A source of memory; NULL in its place means malloc and free. The struct is copied, and `user`
 * must outlive what was allocated. Objects made from another object use its allocator. Both
 * functions run only on the thread that called the library. */
typedef struct gridfit_allocator {
    /* Returns NULL on failure. `size` is never 0; `alignment` is a power of two up to 16. */
    void *(*allocate)(void *user, size_t size, size_t alignment);
    /* Gets a block that is not NULL, with the size and alignment it was allocated with. */
    void (*release)(void *user, void *block, size_t size, size_t alignment);
    void *user;
} gridfit_allocator;

/* The version of the library that is running, as "MAJOR.MINOR.PATCH". The text is static. */
GRIDFIT_API const char *gridfit_version(void);

/* Any status in words. The text is static. */
GRIDFIT_API const char *gridfit_status_text(gridfit_status status);

/* The kernel path in use: "avx512", "avx2", "neon" or "portable". The fastest that the CPU
 * supports is chosen at first use, unless GRIDFIT_KERNEL in the environment names another that it
 * supports. */
GRIDFIT_API const char *gridfit_kernel(void);

GRIDFIT_END_C
#endif
