#include "flags.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>

#define MAX_FLAGS 64
#define FIRST_LONG_FLAG 256
#define HELP_COLUMN 27

void flag_refuse(const flag *self, const char *text, const char *expected) {
    fail("--%s takes %s, not `%s`", self->name, expected, text);
}

void flag_switch(const flag *self, const char *text) {
    (void)text;
    *(uint32_t *)self->target = 1;
}

void flag_text(const flag *self, const char *text) {
    if (!*text) {
        flag_refuse(self, text, self->value);
    }
    *(const char **)self->target = text;
}

bool parse_number(const char *text, uint64_t *value) {
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

bool parse_size(const char *text, int32_t *rows, int32_t *cols) {
    char *end = NULL;
    const long long high = strtoll(text, &end, 10);
    const size_t times = *end == 'x' || *end == 'X' ? 1 : strncmp(end, "×", 2) == 0 ? 2 : 0;
    if (!isdigit((unsigned char)*text) || times == 0 || !isdigit((unsigned char)end[times])) {
        return false;
    }
    const long long wide = strtoll(end + times, &end, 10);
    if (*end) {
        return false;
    }
    if (high < 1 || wide < 1 || high > GRIDFIT_MAX_SIDE || wide > GRIDFIT_MAX_SIDE ||
        high * wide > GRIDFIT_MAX_CELLS) {
        fail("%s is past the limits: 1 to %d a side, and %d cells", text, GRIDFIT_MAX_SIDE,
             GRIDFIT_MAX_CELLS);
    }
    *rows = (int32_t)high;
    *cols = (int32_t)wide;
    return true;
}

void flag_number(const flag *self, const char *text) {
    uint64_t value = 0;
    if (!parse_number(text, &value) || value < self->least || value > self->most) {
        fail("--%s takes a whole number from %" PRIu32 " to %" PRIu32 ", not `%s`", self->name,
             self->least, self->most, text);
    }
    *(uint32_t *)self->target = (uint32_t)value;
}

void flag_choice(const flag *self, const char *text) {
    const char *choice = self->value;
    for (uint32_t index = 1; *choice; index++) {
        const size_t length = strcspn(choice, "|");
        if (length == strlen(text) && strncmp(choice, text, length) == 0) {
            *(uint32_t *)self->target = index;
            return;
        }
        choice += length + (choice[length] == '|');
    }
    flag_refuse(self, text, self->value);
}

static void print_help(const command *subcommand, const flag *const *flags) {
    printf("Usage: gridfit %s %s\n\n%s\n\n", subcommand->name, subcommand->operands,
           subcommand->details);
    puts("SHAPES are files, folders, - for standard input, inline rows such as '##./.##',\n"
         "or sets: @tetrominoes @pentominoes @free:N @one-sided:N @fixed:N @rect:ROWSxCOLS\n");
    for (; *flags; flags++) {
        const flag *entry = *flags;
        int width = entry->letter ? printf("  -%c, ", entry->letter) : printf("  ");
        width += printf("--%s%s%s", entry->name, entry->value ? " " : "",
                        entry->value ? entry->value : "");
        const bool fits = width < HELP_COLUMN;
        printf("%s%*s%s\n", fits ? "" : "\n", HELP_COLUMN - (fits ? width : 0), "", entry->help);
    }
    printf("\nExample:\n  gridfit %s %s\n", subcommand->name, subcommand->example);
}

static const flag *flag_for(const flag *const *flags, int code) {
    for (int i = 0; flags[i]; i++) {
        if (code == FIRST_LONG_FLAG + i || (flags[i]->letter && code == flags[i]->letter)) {
            return flags[i];
        }
    }
    return NULL;
}

_Noreturn static void refuse_usage(const command *subcommand, const flag *entry, const char *word) {
    if (entry) {
        fail("--%s takes %s", entry->name, entry->value ? entry->value : "no value");
    }
    if (optopt) {
        fail("unknown option -%c; put -- before a shape or file that starts with -", optopt);
    }
    fail("unknown or ambiguous option `%s`; try `gridfit %s --help`", word, subcommand->name);
}

int flags_parse(const command *subcommand, int argc, char **argv) {
    static const flag help = {.name = "help", .help = "print this", .letter = 'h'};
    const flag *flags[MAX_FLAGS + 1] = {0};
    struct option options[MAX_FLAGS + 1] = {{0}};
    char letters[2 * MAX_FLAGS + 1] = "";
    int count = 0;
    for (size_t i = 0; i < COUNT(subcommand->flags) && subcommand->flags[i]; i++) {
        for (const flag *entry = subcommand->flags[i]; entry->name && count < MAX_FLAGS - 1;) {
            flags[count++] = entry++;
        }
    }
    flags[count++] = &help;
    char *letter = letters;
    for (int i = 0; i < count; i++) {
        options[i] =
            (struct option){flags[i]->name, flags[i]->value != NULL, NULL, FIRST_LONG_FLAG + i};
        if (flags[i]->letter) {
            *letter++ = flags[i]->letter;
            *letter = flags[i]->value ? ':' : '\0';
            letter += *letter != '\0';
        }
    }
    opterr = 0;
    for (int code = 0; (code = getopt_long(argc, argv, letters, options, NULL)) != -1;) {
        const flag *entry = flag_for(flags, code);
        if (!entry) {
            refuse_usage(subcommand, flag_for(flags, optopt), argv[optind - 1]);
        }
        if (entry == &help) {
            print_help(subcommand, flags);
            return 0;
        }
        entry->read(entry, optarg);
    }
    if (optind == argc) {
        fail("usage: gridfit %s %s", subcommand->name, subcommand->operands);
    }
    return optind;
}
