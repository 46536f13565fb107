#include "core/base/view.h"

#include "core/base/check.h"

gridfit_view gridfit_view_of(const void *data, gridfit_type type, int32_t rows, int32_t cols) {
    const int64_t size = gridfit_type_size(type);
    const gridfit_view view = {data, type, rows, cols, cols * size, size};
    return view;
}

/* No array is so long that its offsets overflow, so such a stride is a mistake. The division is
 * slow beside the making of a small shape, and ordinary strides do without it. */
static bool gridfit_stride_valid(int64_t stride, int32_t count) {
    if (count == 1 || (stride >= 0 && stride <= PTRDIFF_MAX / 2 / GRIDFIT_MAX_SIDE)) {
        return true;
    }
    const int64_t longest = PTRDIFF_MAX / 2 / (count - 1);
    return stride >= -longest && stride <= longest;
}

gridfit_status gridfit_view_check(const gridfit_view *view) {
    if (!view || !view->data || gridfit_type_size(view->type) == 0) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_size_check(view->rows, view->cols));
    const bool valid = gridfit_stride_valid(view->row_stride, view->rows) &&
                       gridfit_stride_valid(view->col_stride, view->cols);
    return valid ? GRIDFIT_OK : GRIDFIT_ERROR_ARGUMENT;
}

GRIDFIT_INLINE int32_t gridfit_element_integer(const unsigned char *element, gridfit_type type) {
    int16_t i16 = 0;
    uint16_t u16 = 0;
    int32_t i32 = 0;
    switch (type) {
    case GRIDFIT_U8: return *element;
    case GRIDFIT_I16: memcpy(&i16, element, sizeof i16); return i16;
    case GRIDFIT_U16: memcpy(&u16, element, sizeof u16); return u16;
    default: memcpy(&i32, element, sizeof i32); return i32;
    }
}

/* Inlined for each type, with a loop of its own for packed rows, which compilers vectorise. */
GRIDFIT_INLINE void gridfit_elements_widen(const unsigned char *first, gridfit_type type,
                                           int64_t stride, int32_t count, int32_t *buffer) {
    const int64_t size = gridfit_type_size(type);
    if (stride == size) {
        for (int32_t i = 0; i < count; i++) {
            buffer[i] = gridfit_element_integer(first + i * size, type);
        }
    } else {
        for (int32_t i = 0; i < count; i++) {
            buffer[i] = gridfit_element_integer(first + i * stride, type);
        }
    }
}

const int32_t *gridfit_view_integers(const gridfit_view *view, int32_t row, int32_t col,
                                     int32_t count, int32_t *buffer) {
    const unsigned char *first = gridfit_view_at(view, row, col);
    const int64_t stride = view->col_stride;
    if (view->type == GRIDFIT_I32 && stride == 4 && (uintptr_t)first % 4 == 0) {
        return (const int32_t *)(const void *)first;
    }
    switch (view->type) {
    case GRIDFIT_U8: gridfit_elements_widen(first, GRIDFIT_U8, stride, count, buffer); break;
    case GRIDFIT_I16: gridfit_elements_widen(first, GRIDFIT_I16, stride, count, buffer); break;
    case GRIDFIT_U16: gridfit_elements_widen(first, GRIDFIT_U16, stride, count, buffer); break;
    default: gridfit_elements_widen(first, GRIDFIT_I32, stride, count, buffer); break;
    }
    return buffer;
}

double gridfit_view_real(const gridfit_view *view, int32_t row, int32_t col) {
    const unsigned char *element = gridfit_view_at(view, row, col);
    float f32 = 0;
    double f64 = 0;
    switch (view->type) {
    case GRIDFIT_F32: memcpy(&f32, element, sizeof f32); return f32;
    case GRIDFIT_F64: memcpy(&f64, element, sizeof f64); return f64;
    default: return gridfit_element_integer(element, view->type);
    }
}
