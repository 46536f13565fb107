#include "reference/window.h"

#include <math.h>
#include <string.h>

static double weight_at(const gridfit_view *weights, int64_t row, int64_t col) {
    static const size_t sizes[] = {0, 1, 2, 2, 4, 4, 8};
    union {
        uint8_t u8;
        int16_t i16;
        uint16_t u16;
        int32_t i32;
        float f32;
        double f64;
    } value;
    memcpy(&value,
           (const char *)weights->data + (row * weights->row_stride + col * weights->col_stride),
           sizes[weights->type]);
    switch (weights->type) {
    case GRIDFIT_U8: return value.u8;
    case GRIDFIT_I16: return value.i16;
    case GRIDFIT_U16: return value.u16;
    case GRIDFIT_I32: return value.i32;
    case GRIDFIT_F32: return value.f32;
    default: return value.f64;
    }
}

bool grid_window(const gridfit_view *weights, grid shape, gridfit_window *window) {
    const bool real = weights->type == GRIDFIT_F32 || weights->type == GRIDFIT_F64;
    window->sum = 0;
    window->real_sum = 0;
    for (int32_t row = 0; row < shape.rows; row++) {
        for (int32_t col = 0; col < shape.cols; col++) {
            if (!*grid_at(shape, row, col)) {
                continue;
            }
            const double weight =
                weight_at(weights, window->pose.row + row, window->pose.col + col);
            if (!isfinite(weight)) {
                return false;
            }
            window->sum += real ? 0 : (int64_t)weight;
            window->real_sum = real ? window->real_sum + weight : (double)window->sum;
        }
    }
    return true;
}

bool window_before(const gridfit_window *first, const gridfit_window *second, bool smallest) {
    if (first->sum != second->sum) {
        return (first->sum < second->sum) == smallest;
    }
    if (first->real_sum != second->real_sum) {
        return (first->real_sum < second->real_sum) == smallest;
    }
    if (first->piece != second->piece) {
        return first->piece < second->piece;
    }
    if (first->pose.orientation != second->pose.orientation) {
        return first->pose.orientation < second->pose.orientation;
    }
    return first->pose.row != second->pose.row ? first->pose.row < second->pose.row
                                               : first->pose.col < second->pose.col;
}
