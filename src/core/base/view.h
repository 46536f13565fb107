/* Reading callers' views. */
#ifndef GRIDFIT_CORE_BASE_VIEW_H
#define GRIDFIT_CORE_BASE_VIEW_H

#include "core/base/compiler.h"
#include "gridfit/view.h"

/* Of weights in fixed point: as many as a 64-bit integer holds. */
#define GRIDFIT_MAX_DECIMALS 18

gridfit_status gridfit_view_check(const gridfit_view *view);

/* 0 if it is no type. */
static inline int64_t gridfit_type_size(gridfit_type type) {
    switch (type) {
    case GRIDFIT_U8: return 1;
    case GRIDFIT_I16:
    case GRIDFIT_U16: return 2;
    case GRIDFIT_I32:
    case GRIDFIT_F32: return 4;
    case GRIDFIT_F64: return 8;
    default: return 0;
    }
}

static inline bool gridfit_view_is_real(const gridfit_view *view) {
    return view->type == GRIDFIT_F32 || view->type == GRIDFIT_F64;
}

static inline const unsigned char *gridfit_view_at(const gridfit_view *view, int32_t row,
                                                   int32_t col) {
    return (const unsigned char *)view->data + (row * view->row_stride + col * view->col_stride);
}

/* `count` elements of one row of an integer view, from `col` on: the caller's own memory if that
 * is packed int32_t, else `buffer`, filled. */
const int32_t *gridfit_view_integers(const gridfit_view *view, int32_t row, int32_t col,
                                     int32_t count, int32_t *buffer);

/* One element of a view of any type. */
double gridfit_view_real(const gridfit_view *view, int32_t row, int32_t col);

#endif
