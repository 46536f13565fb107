/* What every kind of picture is drawn from: placements with their letters and colours, and a sweep
 * that tells which of them covers each cell of a row. */
#ifndef GRIDFIT_DRAW_DRAWING_H
#define GRIDFIT_DRAW_DRAWING_H

#include "core/base/real.h"
#include "core/shape/shape.h"
#include "draw/palette.h"
#include "draw/writer.h"

/* Every byte of it is 0xFF, so memset can write it. */
#define GRIDFIT_NO_PIECE (-1)

/* A placement that is drawn. */
typedef struct gridfit_drawn_piece {
    gridfit_bits bits;
    int32_t row, col;
    const char *name;
    uint32_t index; /* among the caller's placements */
    int32_t next;   /* the next piece that starts in the same row */
    uint8_t colour;
    char letter;
} gridfit_drawn_piece;

typedef struct gridfit_drawing {
    gridfit_arena arena;
    gridfit_draw_options options;
    int32_t rows, cols;
    gridfit_drawn_piece *pieces;
    int32_t count;
    gridfit_heat_range heat;

    int32_t *starts; /* for each row, the first piece that starts there */
    int32_t *active; /* the pieces in the row of the sweep */
    int32_t active_count;

    gridfit_writer out;
} gridfit_drawing;

/* Takes the drawing's memory, and adds the placements that are on its page. */
gridfit_status gridfit_drawing_place(gridfit_drawing *drawing, const gridfit_set *set,
                                     const gridfit_placement *placements, size_t count);

/* Finds the range of its weights, which it must have. */
void gridfit_drawing_weigh(gridfit_drawing *drawing);

/* Writes the first piece on each cell of a row, or GRIDFIT_NO_PIECE. Call it for each row from 0
 * down. */
void gridfit_drawing_sweep(gridfit_drawing *drawing, int32_t row, int32_t *owners);

#endif
