/* A reader for contest-style input: integers, shapes, boards and tables separated by white space.
 *
 * Errors stick. Once a call fails, every later call returns the same status and
 * gridfit_reader_error says where and why, so a solver may read on and check once. */
#ifndef GRIDFIT_READER_H
#define GRIDFIT_READER_H

#include "gridfit/board.h"
#include "gridfit/view.h"

#include <stdio.h>

GRIDFIT_BEGIN_C

typedef struct gridfit_reader gridfit_reader;

/* A reader over `length` bytes, which it borrows until it is freed. The text is UTF-8, or UTF-16
 * with a byte order mark; lines may end in LF, CRLF or CR. */
GRIDFIT_API gridfit_status gridfit_reader_create(const char *text, size_t length,
                                                 const gridfit_allocator *allocator,
                                                 gridfit_reader **reader);

/* Puts up to `capacity` bytes into `buffer` and returns how many, or 0 at the end, as fread does.
 * A failed read is 0 too, so ask the source afterwards, as with ferror. */
typedef size_t (*gridfit_source)(void *user, char *buffer, size_t capacity);

/* A reader over everything that `source` gives, which it takes in at once and owns. */
GRIDFIT_API gridfit_status gridfit_reader_load(gridfit_source source, void *user,
                                               const gridfit_allocator *allocator,
                                               gridfit_reader **reader);

/* The same over the rest of an open file, such as stdin, which stays open. If the file cannot be
 * read to its end, that is the reader's first failure. On Windows, a DLL of the library and its
 * caller must share one C runtime for this call and gridfit_reader_report. */
GRIDFIT_API gridfit_status gridfit_reader_from_file(FILE *file, const gridfit_allocator *allocator,
                                                    gridfit_reader **reader);

GRIDFIT_API void gridfit_reader_free(gridfit_reader *reader);

/* The next decimal integer, which must lie in least..most. */
GRIDFIT_API gridfit_status gridfit_reader_integer(gridfit_reader *reader, int64_t least,
                                                  int64_t most, int64_t *value);

/* The next two integers as the rows and cols of a grid: at least 1, and within the limits. */
GRIDFIT_API gridfit_status gridfit_reader_size(gridfit_reader *reader, int32_t *rows,
                                               int32_t *cols);

/* The next rows x cols cells as a shape. A cell is `1` or `#` if filled and `0` or `.` if empty.
 * The cells of a row run together or stand apart, and white space follows each row. */
GRIDFIT_API gridfit_status gridfit_reader_shape(gridfit_reader *reader, int32_t rows, int32_t cols,
                                                gridfit_shape **shape);

/* The same cells as a board, on which the filled ones are taken. */
GRIDFIT_API gridfit_status gridfit_reader_board(gridfit_reader *reader, int32_t rows, int32_t cols,
                                                gridfit_board **board);

/* The next rows x cols integers as a GRIDFIT_I32 view, which lasts until the reader is freed. */
GRIDFIT_API gridfit_status gridfit_reader_weights(gridfit_reader *reader, int32_t rows,
                                                  int32_t cols, gridfit_view *weights);

/* GRIDFIT_OK if nothing has failed and only white space is left. */
GRIDFIT_API gridfit_status gridfit_reader_end(gridfit_reader *reader);

/* The first failure, or NULL if there has been none. It lasts until the reader is freed. */
GRIDFIT_API const gridfit_error *gridfit_reader_error(const gridfit_reader *reader);

/* Tells a person what went wrong in a solver, if anything did, and returns that status. It writes
 * the reader's first failure to `to` as "INPUT:LINE:COLUMN: MESSAGE", or else the solver's own
 * `status` as "PROGRAM: TEXT", with a line feed. `reader` may be NULL, as when none could be made.
 */
GRIDFIT_API gridfit_status gridfit_reader_report(const gridfit_reader *reader, const char *input,
                                                 gridfit_status status, const char *program,
                                                 FILE *to);

GRIDFIT_END_C
#endif
