#include "draw/drawing.h"

#include "core/base/view.h"

/* Only the pieces that cross the row are looked at, so that no grid of owners is needed, and the
 * memory follows the width of the drawing rather than its area. */
void gridfit_drawing_sweep(gridfit_drawing *drawing, int32_t row, int32_t *owners) {
    GRIDFIT_ASSERT(row >= 0 && row < drawing->rows);
    const int32_t before = row == 0 ? 0 : drawing->active_count;
    int32_t count = 0;
    for (int32_t i = 0; i < before; i++) {
        const gridfit_drawn_piece *piece = &drawing->pieces[drawing->active[i]];
        drawing->active[count] = drawing->active[i];
        count += row < piece->row + piece->bits.rows;
    }
    for (int32_t i = drawing->starts[row]; i != GRIDFIT_NO_PIECE; i = drawing->pieces[i].next) {
        drawing->active[count++] = i;
    }
    GRIDFIT_ASSERT(count <= drawing->count);
    drawing->active_count = count;
    memset(owners, 0xFF, (size_t)drawing->cols * sizeof *owners);
    for (int32_t i = 0; i < count; i++) {
        const int32_t index = drawing->active[i];
        const gridfit_drawn_piece *piece = &drawing->pieces[index];
        GRIDFIT_ASSERT(row >= piece->row && row < piece->row + piece->bits.rows);
        for (int32_t col = 0; col < piece->bits.cols; col++) {
            int32_t *owner = &owners[piece->col + col];
            if (gridfit_bits_get(&piece->bits, row - piece->row, col) &&
                (*owner == GRIDFIT_NO_PIECE || *owner > index)) {
                *owner = index;
            }
        }
    }
}

void gridfit_drawing_weigh(gridfit_drawing *drawing) {
    gridfit_heat_range *heat = &drawing->heat;
    bool seen = false;
    for (int32_t row = 0; row < drawing->rows; row++) {
        for (int32_t col = 0; col < drawing->cols; col++) {
            const double weight = gridfit_view_real(drawing->options.weights, row, col);
            if (gridfit_is_finite(weight)) {
                heat->lightest = seen && heat->lightest < weight ? heat->lightest : weight;
                heat->heaviest = seen && heat->heaviest > weight ? heat->heaviest : weight;
                seen = true;
            }
        }
    }
}

gridfit_status gridfit_drawing_place(gridfit_drawing *drawing, const gridfit_set *set,
                                     const gridfit_placement *placements, size_t count) {
    size_t on_page = 0;
    for (size_t i = 0; i < count; i++) {
        on_page += placements[i].page == drawing->options.page;
    }
    drawing->pieces = GRIDFIT_TAKE(&drawing->arena, gridfit_drawn_piece, on_page);
    drawing->active = GRIDFIT_TAKE(&drawing->arena, int32_t, on_page);
    drawing->starts = GRIDFIT_TAKE(&drawing->arena, int32_t, drawing->rows);
    drawing->out.buffer = GRIDFIT_TAKE(&drawing->arena, char, GRIDFIT_WRITER_BYTES);
    if (drawing->arena.failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    memset(drawing->starts, 0xFF, (size_t)drawing->rows * sizeof *drawing->starts);
    const gridfit_bits frame = {NULL, 0, drawing->rows, drawing->cols};
    for (size_t i = 0; i < count; i++) {
        const gridfit_pose pose = placements[i].pose;
        const uint32_t in_set = placements[i].piece;
        if (placements[i].page != drawing->options.page) {
            continue;
        }
        if (in_set >= gridfit_set_count(set) || pose.orientation >= GRIDFIT_ORIENTATIONS) {
            return GRIDFIT_ERROR_ARGUMENT;
        }
        const gridfit_bits bits =
            gridfit_shape_bits(gridfit_set_pieces(set)[in_set].shape, pose.orientation);
        if (!gridfit_bits_hold(&frame, pose.row, pose.col, bits.rows, bits.cols)) {
            return GRIDFIT_OUT_OF_BOUNDS;
        }
        const gridfit_drawn_piece piece = {bits,        pose.row,
                                           pose.col,    gridfit_set_name(set, in_set),
                                           (uint32_t)i, drawing->starts[pose.row],
                                           0,           0};
        drawing->starts[pose.row] = drawing->count;
        drawing->pieces[drawing->count++] = piece;
    }
    GRIDFIT_ASSERT((size_t)drawing->count == on_page);
    return GRIDFIT_OK;
}
