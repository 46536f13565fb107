/* Output files, written whole or not at all. Each is made under a temporary name, and none takes
 * its own name until all are complete. A failure or a signal removes the temporary files. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "cli.h"

/* Fails if the folder of a file is not there, so that no search is run in vain. */
void file_check_folder(const char *path);

/* Begin and end one file at a time. */
FILE *file_begin(const char *path);
void file_end(FILE *stream);

void files_commit(void);

#endif
