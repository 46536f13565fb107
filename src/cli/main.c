/* The gridfit command: a subcommand turns its operands into a report, which the outputs render. */
#include <signal.h>

#include "output.h"

extern const command show_command, fit_command, scan_command, pack_command, tile_command;

static const command *const commands[] = {&show_command, &fit_command, &scan_command, &pack_command,
                                          &tile_command};

static void print_overview(FILE *stream) {
    fputs("Usage: gridfit COMMAND [OPTIONS] ...\n\nPlaces shapes on grids.\n\n", stream);
    for (size_t i = 0; i < COUNT(commands); i++) {
        fprintf(stream, "  %-6s%s\n", commands[i]->name, commands[i]->summary);
    }
    fprintf(stream, "\n`gridfit COMMAND --help` lists its options.\n\nExample:\n  gridfit %s %s\n",
            fit_command.name, fit_command.example);
}

static int run(const command *subcommand, int argc, char **argv) {
    const int first = flags_parse(subcommand, argc, argv);
    if (first == 0) {
        return EXIT_DONE;
    }
    static report answer;
    report_open(&answer);
    subcommand->run(argv + first, argc - first, &answer);
    output_report(&answer);
    const gridfit_status status = answer.status;
    report_close(&answer);
    return status == GRIDFIT_OK        ? EXIT_DONE
           : status == GRIDFIT_STOPPED ? EXIT_STOPPED
                                       : EXIT_NO_FIT;
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    const char *word = argv[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    if (strcmp(word, "--version") == 0) {
        printf("gridfit %s (%s)\n", gridfit_version(), gridfit_kernel());
        return EXIT_DONE;
    }
    for (size_t i = 0; i < COUNT(commands); i++) {
        if (strcmp(word, commands[i]->name) == 0) {
            return run(commands[i], argc - 1, argv + 1);
        }
    }
    fail("unknown command `%s`; try `gridfit --help`", word);
}

int main(int argc, char **argv) {
    /* A closed pipe or a file size limit is then an error like any other, with a message. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    const int status = dispatch(argc, argv);
    output_flush();
    return status;
}
