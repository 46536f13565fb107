#include "folder.h"

#include <dirent.h>
#include <errno.h>
#include <strings.h>

/* Whether a word is one of a list that has a space after each, in either case. */
static bool is_among(const char *word, size_t length, const char *list) {
    for (; *list; list = strchr(list, ' ') + 1) {
        if (strncasecmp(word, list, length) == 0 && list[length] == ' ') {
            return true;
        }
    }
    return false;
}

static bool has_extension(const char *name, const char *list) {
    return is_among(extension_of(name), strlen(extension_of(name)), list);
}

static file_kind kind_of(const char *name) {
    return has_extension(name, "png pbm pgm ppm pnm ") ? FILE_IMAGE
           : has_extension(name, "txt csv tsv json ")  ? FILE_TEXT
                                                       : FILE_UNKNOWN;
}

/* Hidden files, backups and prose are never meant, though their text may pass for a picture. */
static int is_meant(const struct dirent *entry) {
    const char *name = entry->d_name;
    const bool prose = is_among(name, strcspn(name, "."), "readme license licence version ");
    return name[0] != '.' && name[strlen(name) - 1] != '~' &&
           !has_extension(name, "bak orig md ") && (!prose || kind_of(name) == FILE_IMAGE);
}

static int by_name(const struct dirent **first, const struct dirent **second) {
    return strcmp((*first)->d_name, (*second)->d_name);
}

folder_entry *folder_list(const char *folder, size_t *count) {
    struct dirent **found = NULL;
    const int total = scandir(folder, &found, is_meant, by_name);
    if (total < 0) {
        fail("%s: %s", folder, strerror(errno));
    }
    folder_entry *entries = allocate((size_t)total, sizeof *entries);
    *count = 0;
    for (int i = 0; i < total; i++) {
        const char *name = found[i]->d_name;
        char *path = text_of("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
        if (has_extension(name, "jpg jpeg gif bmp webp tga tif tiff ")) {
            warn("%s: note: passed over: convert it to PNG", path);
            free(path);
        } else {
            entries[(*count)++] = (folder_entry){path, kind_of(name)};
        }
        free(found[i]);
    }
    free(found);
    return entries;
}
