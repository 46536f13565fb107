/* Reading the arguments of a subcommand into its options. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "command.h"

typedef enum request { REQUEST_RUN, REQUEST_HELP, REQUEST_VERSION } request;

/* Fills `asked`, or fails on bad usage. `argv[0]` is the subcommand. The options are then to be
 * freed. */
request arguments_parse(const command *subcommand, int argc, char **argv, command_options *asked);
void arguments_free(command_options *asked);

#endif
