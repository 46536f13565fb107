/* What the readers make of a text, in words. Each string lasts until the next call. */
#ifndef SUPPORT_PARSING_H
#define SUPPORT_PARSING_H

#include "support/reading.h"

/* The pieces as "name*copies$value@allow=rows name=rows", or else describe_error of the failure. */
const char *describe_pieces(const char *text, size_t length, const gridfit_read_options *options);

/* The rows of the board, likewise. */
const char *read_board(const char *text, const gridfit_read_options *options);

/* The notices of the last of those, one to a line, as describe_error puts them. */
const char *last_notices(void);

/* Options that keep their notices there, and forget the earlier ones. */
gridfit_read_options keeping_notices(const gridfit_read_options *options);

#endif
