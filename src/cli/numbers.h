/* Whole numbers and sizes in arguments. */
#ifndef CLI_NUMBERS_H
#define CLI_NUMBERS_H

#include "cli.h"

/* Each is false if the text is not, in full, what it reads. */
bool parse_number(const char *text, uint64_t *value);
bool parse_size(const char *text, int32_t *rows, int32_t *cols); /* fails past the limits */

#endif
