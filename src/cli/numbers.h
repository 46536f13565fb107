/* Numbers as text: whole ones and sizes in arguments, and fixed point in answers. */
#ifndef CLI_NUMBERS_H
#define CLI_NUMBERS_H

#include "cli.h"

/* Each is false if the text is not, in full, what it reads. */
bool parse_number(const char *text, uint64_t *value);
bool parse_size(const char *text, int32_t *rows, int32_t *cols); /* fails past the limits */

/* A value over 10 to the power `decimals`, with no trailing zero. To be freed. */
char *fixed_point_text(int64_t value, int32_t decimals);

#endif
