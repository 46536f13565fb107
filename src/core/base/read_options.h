/* The options that making a grid from pixels and from a file share. */
#ifndef GRIDFIT_CORE_BASE_READ_OPTIONS_H
#define GRIDFIT_CORE_BASE_READ_OPTIONS_H

#include "core/base/check.h"
#include "gridfit/read.h"

/* Copies and checks a caller's options, which may be NULL. */
gridfit_status gridfit_read_options_check(const gridfit_read_options *given,
                                          gridfit_read_options *options);

#endif
