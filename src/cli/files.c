#include "files.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* A longer chain is taken for a loop, as Linux takes it. */
#define MOST_LINKS 40

typedef struct pending_file {
    char *name;      /* as it was given */
    char *target;    /* behind any symbolic link */
    char *temporary; /* NULL for a device or a pipe, which is written in place */
    struct pending_file *earlier;
} pending_file;

/* Signal and exit handlers take no argument, so this is how they find what to remove. */
static pending_file *volatile latest;

static void remove_temporaries(void) {
    for (const pending_file *file = latest; file; file = file->earlier) {
        if (file->temporary) {
            unlink(file->temporary);
        }
    }
}

static void end_by_signal(int number) {
    remove_temporaries();
    signal(number, SIG_DFL);
    raise(number);
}

static void guard_temporaries(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    atexit(remove_temporaries);
    for (size_t i = 0; i < COUNT(signals); i++) {
        if (signal(signals[i], end_by_signal) == SIG_IGN) {
            signal(signals[i], SIG_IGN);
        }
    }
}

_Noreturn static void fail_to_write(const char *path) {
    fail("cannot write %s: %s", path, strerror(errno));
}

void file_check_folder(const char *path) {
    char *folder = text_of("%.*s.", folder_length(path), path);
    if (access(folder, F_OK) != 0) {
        fail_to_write(path);
    }
    free(folder);
}

static mode_t default_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Where a path leads, through any symbolic links at its end, even if no file is there yet. */
static char *target_of(const char *path) {
    char *target = text_of("%s", path);
    char link[PATH_MAX];
    ssize_t length = 0;
    for (int links = 0; (length = readlink(target, link, sizeof link)) > 0; links++) {
        if (links == MOST_LINKS) {
            errno = ELOOP;
            fail_to_write(path);
        }
        char *next = text_of("%.*s%.*s", link[0] == '/' ? 0 : folder_length(target), target,
                             (int)length, link);
        free(target);
        target = next;
    }
    return target;
}

FILE *file_begin(const char *path) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && access(path, W_OK) != 0) {
        fail_to_write(path);
    }
    if (!latest) {
        guard_temporaries();
    }
    pending_file *file = allocate(1, sizeof *file);
    *file = (pending_file){text_of("%s", path), target_of(path), NULL, latest};
    latest = file;
    FILE *stream = NULL;
    if (exists && !S_ISREG(old.st_mode)) {
        stream = fopen(path, "wb");
    } else {
        file->temporary = text_of("%.*s.gridfit-XXXXXX", folder_length(file->target), file->target);
        const int descriptor = mkstemp(file->temporary);
        if (descriptor >= 0) {
            /* Some file systems have no modes, and the file is no worse for that. */
            fchmod(descriptor, exists ? old.st_mode & 0777 : default_mode());
            stream = fdopen(descriptor, "wb");
        }
    }
    if (!stream) {
        fail_to_write(path);
    }
    return stream;
}

/* Without the sync, a crash soon after the rename could leave an empty file in place of the old
 * one. Some file systems have none. */
void file_end(FILE *stream) {
    if (ferror(stream) || fflush(stream) != 0 ||
        (latest->temporary && fsync(fileno(stream)) != 0 && errno != EINVAL) ||
        fclose(stream) != 0) {
        fail_to_write(latest->name);
    }
}

void files_commit(void) {
    while (latest) {
        pending_file *file = latest;
        if (file->temporary && rename(file->temporary, file->target) != 0) {
            fail_to_write(file->name);
        }
        latest = file->earlier;
        free(file->name);
        free(file->target);
        free(file->temporary);
        free(file);
    }
}
