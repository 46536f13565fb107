#include "solve/exact/model/puzzle.h"

#include "core/shape/turn.h"

int32_t gridfit_puzzle_depth(const gridfit_puzzle *puzzle) {
    int32_t smallest = INT32_MAX;
    for (uint32_t i = 0; i < puzzle->supply_count; i++) {
        smallest = gridfit_min(smallest, puzzle->supplies[i].area);
    }
    return (int32_t)(puzzle->area / smallest);
}

int64_t gridfit_puzzle_spare(const gridfit_puzzle *puzzle) {
    int64_t spare = puzzle->area;
    for (uint32_t i = 0; i < puzzle->supply_count; i++) {
        spare -= (int64_t)puzzle->supplies[i].least * puzzle->supplies[i].area;
    }
    return spare;
}

bool gridfit_puzzle_is_uncounted(const gridfit_puzzle *puzzle) {
    bool unbounded = true;
    for (uint32_t i = 0; i < puzzle->supply_count; i++) {
        unbounded = unbounded && puzzle->supplies[i].endless && puzzle->supplies[i].least == 0;
    }
    /* A lone supply has the right number of copies, or its area would have refuted the puzzle. */
    return !puzzle->tiling->loose && (unbounded || puzzle->supply_count == 1);
}

int32_t gridfit_puzzle_flood(const gridfit_puzzle *puzzle, uint64_t *seen, int32_t start,
                             int32_t limit, int32_t *cells) {
    int32_t count = 1;
    cells[0] = start;
    gridfit_bitset_flip(seen, start, 1);
    for (int32_t done = 0; done < count; done++) {
        const int32_t cell = cells[done];
        const int32_t col = cell % puzzle->cols;
        const int32_t neighbours[] = {cell - puzzle->cols, col > 0 ? cell - 1 : -1,
                                      col + 1 < puzzle->cols ? cell + 1 : -1, cell + puzzle->cols};
        for (size_t i = 0; i < GRIDFIT_COUNT(neighbours) && count < limit; i++) {
            const int32_t next = neighbours[i];
            if (next >= 0 && next < puzzle->cells && !gridfit_bitset_get(seen, next)) {
                gridfit_bitset_flip(seen, next, 1);
                cells[count++] = next;
            }
        }
    }
    return count;
}

/* The box of a step, less `shrink` rows and columns. */
static gridfit_bounds gridfit_step_box(const gridfit_puzzle *puzzle, gridfit_step step,
                                       int32_t shrink) {
    const gridfit_move *move = &puzzle->moves[step.move];
    return gridfit_bounds_of(step.cell / puzzle->cols, step.cell % puzzle->cols - move->lead,
                             move->rows - shrink, move->cols - shrink);
}

gridfit_step gridfit_puzzle_image(const gridfit_puzzle *puzzle, gridfit_step step,
                                  gridfit_orientation symmetry) {
    const gridfit_bounds box =
        gridfit_turn_box(gridfit_step_box(puzzle, step, 0), puzzle->rows, puzzle->cols, symmetry);
    const uint32_t move = puzzle->moves[step.move].images[symmetry];
    const gridfit_step image = {box.top * puzzle->cols + box.left + puzzle->moves[move].lead, move};
    return image;
}

gridfit_placement gridfit_puzzle_placement(const gridfit_puzzle *puzzle, gridfit_step step) {
    const int32_t gap = puzzle->tiling->options.gap;
    const gridfit_move *move = &puzzle->moves[step.move];
    const gridfit_orientation out = gridfit_turn_back(puzzle->frame);
    const gridfit_bounds box = gridfit_turn_box(gridfit_step_box(puzzle, step, gap),
                                                puzzle->rows - gap, puzzle->cols - gap, out);
    const gridfit_pose pose = {puzzle->corner.row + box.top, puzzle->corner.col + box.left,
                               gridfit_turn_then(move->orientation, out)};
    const gridfit_placement placement = {move->supply, 0, pose};
    return placement;
}

gridfit_step gridfit_puzzle_step(const gridfit_puzzle *puzzle, gridfit_placement placement) {
    const int32_t gap = puzzle->tiling->options.gap;
    const gridfit_shape *shape = puzzle->tiling->kinds.list[placement.piece].shape;
    const gridfit_bits bits = gridfit_shape_bits(shape, placement.pose.orientation);
    const bool sideways = (puzzle->frame & 1) != 0;
    const gridfit_bounds box = gridfit_turn_box(
        gridfit_bounds_of(placement.pose.row - puzzle->corner.row,
                          placement.pose.col - puzzle->corner.col, bits.rows, bits.cols),
        (sideways ? puzzle->cols : puzzle->rows) - gap,
        (sideways ? puzzle->rows : puzzle->cols) - gap, puzzle->frame);
    const uint8_t twin = shape->twin[gridfit_turn_then(placement.pose.orientation, puzzle->frame)];
    uint32_t move = puzzle->supplies[placement.piece].first_move;
    while (shape->twin[puzzle->moves[move].orientation] != twin) {
        move++;
    }
    const gridfit_step step = {box.top * puzzle->cols + box.left + puzzle->moves[move].lead, move};
    return step;
}

gridfit_status gridfit_puzzle_keep(const gridfit_puzzle *puzzle, gridfit_step step) {
    return gridfit_puzzle_is_hole(puzzle, step.move)
               ? GRIDFIT_OK
               : gridfit_tiling_keep(puzzle->tiling, gridfit_puzzle_placement(puzzle, step));
}
