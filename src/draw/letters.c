#include "draw/letters.h"

#include "core/base/view.h"

static char gridfit_letters_symbol(const gridfit_drawing *drawing, int32_t row, int32_t col,
                                   int32_t owner) {
    const gridfit_draw_options *options = &drawing->options;
    if (owner != GRIDFIT_NO_PIECE) {
        return drawing->pieces[owner].letter;
    }
    if (gridfit_board_get(options->board, row, col)) {
        return options->region ? ' ' : '#';
    }
    const bool missing =
        options->weights && !gridfit_is_finite(gridfit_view_real(options->weights, row, col));
    return missing ? '#' : '.';
}

static void gridfit_letters_shade(gridfit_drawing *drawing, int32_t owner) {
    if (owner == GRIDFIT_NO_PIECE) {
        gridfit_writer_print(&drawing->out, "\033[0m");
    } else {
        gridfit_writer_print(&drawing->out, "\033[38;5;16;48;5;%um",
                             (unsigned)gridfit_colour_ansi(drawing->pieces[owner].colour));
    }
}

void gridfit_letters_write(gridfit_drawing *drawing) {
    const bool ansi = drawing->options.format == GRIDFIT_DRAW_ANSI;
    int32_t *owners = GRIDFIT_TAKE(&drawing->arena, int32_t, drawing->cols);
    for (int32_t row = 0; owners && !drawing->out.stopped && row < drawing->rows; row++) {
        int32_t shaded = GRIDFIT_NO_PIECE;
        gridfit_drawing_sweep(drawing, row, owners);
        for (int32_t col = 0; col < drawing->cols; col++) {
            const char cell[2] = {gridfit_letters_symbol(drawing, row, col, owners[col]), ' '};
            if (ansi && owners[col] != shaded) {
                shaded = owners[col];
                gridfit_letters_shade(drawing, shaded);
            }
            gridfit_writer_put(&drawing->out, cell, ansi ? 2 : 1);
        }
        if (shaded != GRIDFIT_NO_PIECE) {
            gridfit_letters_shade(drawing, GRIDFIT_NO_PIECE);
        }
        gridfit_writer_put(&drawing->out, "\n", 1);
    }
}
