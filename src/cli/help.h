/* What --help prints. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "command.h"

void help_overview(FILE *stream, const command *const *commands, size_t count);
void help_command(const command *subcommand);

#endif
