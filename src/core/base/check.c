#include "core/base/check.h"

/* A size beyond this is taken for an uninitialised struct, rather than read to its end. */
#define GRIDFIT_OPTIONS_MAX_SIZE 4096

gridfit_status gridfit_options_read_other(const void *given, void *options, size_t size) {
    const uint32_t given_size = *(const uint32_t *)given;
    if (given_size < 4 || given_size % 4 != 0 || given_size > GRIDFIT_OPTIONS_MAX_SIZE) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    for (size_t at = size; at < given_size; at++) {
        if (((const unsigned char *)given)[at] != 0) {
            return GRIDFIT_ERROR_ARGUMENT;
        }
    }
    memcpy(options, given, given_size < size ? given_size : size);
    return GRIDFIT_OK;
}
