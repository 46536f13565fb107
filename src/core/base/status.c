#include "gridfit/base.h"

const char *gridfit_version(void) {
    return GRIDFIT_VERSION_STRING;
}

const char *gridfit_status_text(gridfit_status status) {
    switch (status) {
    case GRIDFIT_OK: return "ok";
    case GRIDFIT_NO_FIT: return "does not fit";
    case GRIDFIT_OVERLAP: return "overlaps a taken cell";
    case GRIDFIT_OUT_OF_BOUNDS: return "out of bounds";
    case GRIDFIT_STOPPED: return "stopped without an answer";
    case GRIDFIT_ERROR_ARGUMENT: return "invalid argument";
    case GRIDFIT_ERROR_MEMORY: return "out of memory";
    case GRIDFIT_ERROR_LIMIT: return "past a size limit";
    case GRIDFIT_ERROR_EMPTY: return "the shape has no filled cell";
    case GRIDFIT_ERROR_SYNTAX: return "unreadable input";
    default: return "unknown status";
    }
}
