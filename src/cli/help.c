#include "help.h"

#define HELP_COLUMN 27 /* where the descriptions of flags start */

void help_overview(FILE *stream, const command *const *commands, size_t count) {
    fputs("Usage: gridfit COMMAND [OPTIONS] ...\n\nPlaces shapes on grids.\n\n", stream);
    for (size_t i = 0; i < count; i++) {
        fprintf(stream, "  %-6s%s\n", commands[i]->name, commands[i]->summary);
    }
    fprintf(stream, "\n`gridfit COMMAND --help` lists its options.\n\nExample:\n  gridfit %s %s\n",
            fit_command.name, fit_command.example);
}

static void print_flag(const flag *entry) {
    int width = entry->letter ? printf("  -%c, ", entry->letter) : printf("  ");
    width +=
        printf("--%s%s%s", entry->name, entry->value ? " " : "", entry->value ? entry->value : "");
    const bool fits = width < HELP_COLUMN;
    printf("%s%*s%s\n", fits ? "" : "\n", HELP_COLUMN - (fits ? width : 0), "", entry->help);
}

void help_command(const command *subcommand) {
    printf("Usage: gridfit %s %s\n\n%s\n\n", subcommand->name, subcommand->operands,
           subcommand->details);
    puts("SHAPES are files, folders, - for standard input, inline rows such as '##./.##',\n"
         "or sets: @tetrominoes @pentominoes @free:N @one-sided:N @fixed:N @rect:ROWSxCOLS\n");
    for (const flag *const *table = subcommand->flags; *table; table++) {
        for (const flag *entry = *table; entry->name; entry++) {
            print_flag(entry);
        }
    }
    printf("\nExample:\n  gridfit %s %s\n", subcommand->name, subcommand->example);
}
