/* The gridfit command: a subcommand turns its operands into a report, which the outputs render. */
#include <signal.h>

#include "arguments.h"
#include "help.h"
#include "output.h"

static const command *const commands[] = {&show_command, &fit_command, &scan_command, &pack_command,
                                          &tile_command};

static int run(const command *subcommand, const command_options *asked) {
    report answer;
    report_open(&answer, asked);
    subcommand->run(asked, &answer);
    output_report(asked, &answer);
    const gridfit_status status = answer.status;
    report_close(&answer);
    return status == GRIDFIT_OK        ? EXIT_DONE
           : status == GRIDFIT_STOPPED ? EXIT_STOPPED
                                       : EXIT_NO_FIT;
}

static int parse_and_run(const command *subcommand, int argc, char **argv) {
    command_options asked;
    int status = EXIT_DONE;
    if (arguments_parse(subcommand, argc, argv, &asked)) {
        status = run(subcommand, &asked);
    } else {
        help_command(subcommand);
    }
    arguments_free(&asked);
    return status;
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        help_overview(stderr, commands, COUNT(commands));
        return EXIT_BAD_INPUT;
    }
    const char *word = argv[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        help_overview(stdout, commands, COUNT(commands));
        return EXIT_DONE;
    }
    if (strcmp(word, "--version") == 0) {
        printf("gridfit %s (%s)\n", gridfit_version(), gridfit_kernel());
        return EXIT_DONE;
    }
    for (size_t i = 0; i < COUNT(commands); i++) {
        if (strcmp(word, commands[i]->name) == 0) {
            return parse_and_run(commands[i], argc - 1, argv + 1);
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
