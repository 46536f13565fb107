#include "reference/grid.h"

#include <stdlib.h>
#include <string.h>

grid grid_new(int32_t rows, int32_t cols) {
    const grid made = {rows, cols, (uint8_t *)calloc((size_t)rows * cols + 1, 1)};
    if (!made.cells) {
        abort();
    }
    return made;
}

grid grid_parse(const char *art) {
    const size_t cols = strcspn(art, "/");
    const grid made = grid_new((int32_t)((strlen(art) + 1) / (cols + 1)), (int32_t)cols);
    for (uint8_t *cell = made.cells; *art; art++) {
        if (*art != '/') {
            *cell++ = *art == '#';
        }
    }
    return made;
}

grid grid_copy(grid from) {
    const grid made = grid_new(from.rows, from.cols);
    memcpy(made.cells, from.cells, (size_t)from.rows * from.cols);
    return made;
}

void grid_free(grid cells) {
    free(cells.cells);
}

int64_t grid_count(grid cells) {
    int64_t count = 0;
    for (int64_t i = 0; i < (int64_t)cells.rows * cells.cols; i++) {
        count += cells.cells[i];
    }
    return count;
}

bool grid_equal(grid first, grid second) {
    return first.rows == second.rows && first.cols == second.cols &&
           memcmp(first.cells, second.cells, (size_t)first.rows * first.cols) == 0;
}

grid grid_trim(grid from, gridfit_cell *trim) {
    gridfit_cell least = {from.rows, from.cols};
    gridfit_cell most = {0, 0};
    for (int32_t row = 0; row < from.rows; row++) {
        for (int32_t col = 0; col < from.cols; col++) {
            if (grid_get(from, row, col)) {
                least.row = row < least.row ? row : least.row;
                least.col = col < least.col ? col : least.col;
                most.row = row;
                most.col = col > most.col ? col : most.col;
            }
        }
    }
    const grid made = grid_new(most.row - least.row + 1, most.col - least.col + 1);
    grid_paint(made, from, -least.row, -least.col, true);
    if (trim) {
        *trim = least;
    }
    return made;
}

grid grid_orient(grid from, gridfit_orientation orientation) {
    const grid made =
        orientation % 2 ? grid_new(from.cols, from.rows) : grid_new(from.rows, from.cols);
    for (int32_t row = 0; row < from.rows; row++) {
        for (int32_t col = 0; col < from.cols; col++) {
            gridfit_cell to = {row, orientation >= 4 ? from.cols - 1 - col : col};
            for (uint32_t turn = 0; turn < orientation % 4; turn++) {
                const gridfit_cell turned = {to.col,
                                             (turn % 2 ? from.cols : from.rows) - 1 - to.row};
                to = turned;
            }
            *grid_at(made, to.row, to.col) = *grid_at(from, row, col);
        }
    }
    return made;
}

grid grid_grow(grid from, int32_t cells) {
    const grid made = grid_new(from.rows + 2 * cells, from.cols + 2 * cells);
    for (int32_t row = 0; row <= 2 * cells; row++) {
        for (int32_t col = 0; col <= 2 * cells; col++) {
            grid_paint(made, from, row, col, true);
        }
    }
    return made;
}

uint32_t grid_distinct(grid shape, uint32_t allow) {
    grid oriented[8];
    uint32_t distinct = allow;
    for (uint32_t o = 0; o < 8; o++) {
        oriented[o] = grid_orient(shape, o);
        for (uint32_t lower = 0; lower < o; lower++) {
            if ((allow & GRIDFIT_ONLY(lower)) && grid_equal(oriented[lower], oriented[o])) {
                distinct &= ~GRIDFIT_ONLY(o);
            }
        }
    }
    for (uint32_t o = 0; o < 8; o++) {
        grid_free(oriented[o]);
    }
    return distinct;
}

gridfit_status grid_test(grid board, grid shape, int64_t row, int64_t col) {
    if (!grid_holds(board, row, col) ||
        !grid_holds(board, row + shape.rows - 1, col + shape.cols - 1)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    for (int32_t r = 0; r < shape.rows; r++) {
        for (int32_t c = 0; c < shape.cols; c++) {
            if (*grid_at(shape, r, c) && *grid_at(board, row + r, col + c)) {
                return GRIDFIT_OVERLAP;
            }
        }
    }
    return GRIDFIT_OK;
}

void grid_paint(grid board, grid shape, int64_t row, int64_t col, bool taken) {
    for (int32_t r = 0; r < shape.rows; r++) {
        for (int32_t c = 0; c < shape.cols; c++) {
            if (*grid_at(shape, r, c) && grid_holds(board, row + r, col + c)) {
                *grid_at(board, row + r, col + c) = taken;
            }
        }
    }
}

int64_t grid_overlap(grid board, grid shape, int64_t row, int64_t col, gridfit_cell *first) {
    int64_t count = 0;
    for (int32_t r = 0; r < shape.rows; r++) {
        for (int32_t c = 0; c < shape.cols; c++) {
            if (*grid_at(shape, r, c) && grid_get(board, row + r, col + c) && count++ == 0 &&
                first) {
                first->row = (int32_t)(row + r);
                first->col = (int32_t)(col + c);
            }
        }
    }
    return count;
}

static bool first_position(grid board, grid shape, gridfit_pose *pose) {
    for (pose->row = 0; pose->row < board.rows; pose->row++) {
        for (pose->col = 0; pose->col < board.cols; pose->col++) {
            if (grid_test(board, shape, pose->row, pose->col) == GRIDFIT_OK) {
                return true;
            }
        }
    }
    return false;
}

bool grid_first_fit(grid board, grid shape, uint32_t allow, gridfit_pose *pose) {
    bool found = false;
    for (uint32_t o = 0; o < 8 && !found; o++) {
        const grid oriented = grid_orient(shape, o);
        pose->orientation = o;
        found = (allow & GRIDFIT_ONLY(o)) && first_position(board, oriented, pose);
        grid_free(oriented);
    }
    return found;
}
