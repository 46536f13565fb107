/* Reading the arguments of a subcommand into its options. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "command.h"

/* Reads the flags and operands in argv[1...], or fails. False if it comes to --help. In either case
 * the options are then to be freed. */
bool arguments_parse(const command *subcommand, int argc, char **argv, command_options *asked);
void arguments_free(command_options *asked);

#endif
