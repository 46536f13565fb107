/* Which files of a folder are read as shapes. */
#ifndef CLI_FOLDER_H
#define CLI_FOLDER_H

#include "cli.h"

/* What the name of a file says about it. Its content still decides how it is read. */
typedef enum file_kind { FILE_IMAGE, FILE_TEXT, FILE_UNKNOWN } file_kind;

typedef struct folder_entry {
    char *path;
    file_kind kind;
} folder_entry;

/* The entries that could hold shapes, in name order. It notes images in formats that cannot be
 * read. The caller frees the array and its paths. */
folder_entry *folder_list(const char *folder, size_t *count);

#endif
