/* Prints the man page or the Markdown manual with its lists of flags made afresh from the command's
 * tables: describe_flags PAGE
 * A list lies between two comments of the page: `flags: TABLE...` and `end of flags`. */
#include "flags.h"

typedef struct markup {
    const char *begin, *end; /* the comments */
    const char *head, *foot; /* of a list */
    void (*print)(const flag *entry);
} markup;

static void print_roff(const char *text) {
    bool code = false;
    for (; *text; text++) {
        if (*text == '`') {
            code = !code;
            fputs(code ? "\\fB" : "\\fP", stdout);
        } else {
            printf(code && *text == '-' ? "\\%c" : "%c", *text);
        }
    }
}

static void print_item(const flag *entry) {
    fputs(".It ", stdout);
    if (entry->letter) {
        printf("Fl %c , ", entry->letter);
    }
    printf("Fl -%s", entry->name);
    for (const char *word = entry->value; word && *word;) {
        const int length = (int)strcspn(word, "|");
        const bool literal = *word >= 'a' && *word <= 'z';
        printf("%s %s %.*s", word == entry->value ? "" : " |", literal ? "Cm" : "Ar", length, word);
        word += length + (word[length] == '|');
    }
    putchar('\n');
    print_roff(entry->help);
    if (entry->more) {
        puts(";");
        print_roff(entry->more);
    }
    putchar('\n');
}

static void print_row(const flag *entry) {
    fputs("| ", stdout);
    if (entry->letter) {
        printf("`-%c`, ", entry->letter);
    }
    printf("`--%s%s", entry->name, entry->value ? " " : "");
    for (const char *at = entry->value; at && *at; at++) {
        printf(*at == '|' ? "\\%c" : "%c", *at);
    }
    printf("` | %s%s%s |\n", entry->help, entry->more ? "; " : "", entry->more ? entry->more : "");
}

static const flag *table_named(const char *name) {
    static const struct {
        const char *name;
        const flag *flags;
    } tables[] = {{"board", board_flags},     {"orient", orient_flags},
                  {"picture", picture_flags}, {"shape", shape_flags},
                  {"weights", weights_flags}, {"budget", budget_flags},
                  {"spacing", spacing_flags}, {"output", output_flags},
                  {"fit", fit_flags},         {"scan", scan_flags},
                  {"box", box_flags},         {"atlas", atlas_flags},
                  {"tile", tile_flags},       {"objective", objective_flags}};
    for (size_t i = 0; i < COUNT(tables); i++) {
        if (strcmp(name, tables[i].name) == 0) {
            return tables[i].flags;
        }
    }
    fail("there is no table of flags called %s", name);
}

static void print_list(const markup *style, char *names) {
    const char *between = " ->\n"; /* and the end of a Markdown comment */
    fputs(style->head, stdout);
    for (const char *name = strtok(names, between); name; name = strtok(NULL, between)) {
        for (const flag *entry = table_named(name); entry->name; entry++) {
            style->print(entry);
        }
    }
    fputs(style->foot, stdout);
}

int main(int argc, char **argv) {
    static const markup mdoc = {".\\\" flags:", ".\\\" end of flags\n", ".Bl -tag -width Ds\n",
                                ".El\n", print_item};
    static const markup markdown = {"<!-- flags:", "<!-- end of flags -->\n",
                                    "\n| option | meaning |\n|---|---|\n", "\n", print_row};
    FILE *page = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!page) {
        fail("usage: describe_flags PAGE");
    }
    const markup *style = strcmp(extension_of(argv[1]), "md") == 0 ? &markdown : &mdoc;
    char *line = NULL;
    size_t room = 0;
    bool in_list = false;
    while (getline(&line, &room, page) > 0) {
        if (in_list && strcmp(line, style->end) != 0) {
            continue;
        }
        fputs(line, stdout);
        in_list = strncmp(line, style->begin, strlen(style->begin)) == 0;
        if (in_list) {
            print_list(style, line + strlen(style->begin));
        }
    }
    free(line);
    fclose(page);
    if (in_list) {
        fail("%s: a list of flags has no end", argv[1]);
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
