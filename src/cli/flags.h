/* Subcommands, and the tables of flags from which their arguments are parsed and their help is
 * printed. The part of the command that acts on a flag owns its table and its variable. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "cli.h"

typedef struct flag {
    const char *name;  /* NULL ends a table */
    const char *value; /* as the help shows it; NULL if the flag takes none */
    const char *help;
    void (*read)(const struct flag *self, const char *text);
    void *target;
    uint32_t least, most; /* for flag_number */
    char letter;
} flag;

/* Readers, and what their targets are. */
void flag_switch(const flag *self, const char *text); /* uint32_t, set to 1 */
void flag_number(const flag *self, const char *text); /* uint32_t */
void flag_choice(const flag *self, const char *text); /* uint32_t: which of "a|b|c", from 1 */
void flag_text(const flag *self, const char *text);   /* const char * */

_Noreturn void flag_refuse(const flag *self, const char *text, const char *expected);

/* Each is false if the text is not, in full, what it reads. */
bool parse_number(const char *text, uint64_t *value);
bool parse_size(const char *text, int32_t *rows, int32_t *cols); /* fails past the limits */

struct report;

typedef struct command {
    const char *name;
    const char *operands;
    const char *summary;
    const char *details;
    const char *example; /* its arguments, which must run in any folder */
    const flag *flags[10];
    /* Gets at least one operand, and fills an empty report. */
    void (*run)(char **operands, int count, struct report *answer);
} command;

/* Reads the flags in argv[1...], moves the operands to the end and returns the index of the first;
 * or prints the help and returns 0. */
int flags_parse(const command *subcommand, int argc, char **argv);

#endif
