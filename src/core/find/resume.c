/* First fit resumes from a mark, which is the last position that it found. Each search first reads
 * the log of frees, and moves the marks back to above the freed cells. */
#include "core/find/resume.h"

#include "core/base/algorithms.h"
#include "core/find/hints.h"

gridfit_resume *gridfit_board_resume(gridfit_board *board, const gridfit_shape *shape,
                                     gridfit_constraints rules) {
    const size_t size = gridfit_bits_size(shape->rows, shape->cols) * sizeof(uint64_t);
    if (board->slots == 0 || size > sizeof(uint64_t) * GRIDFIT_SLOT_WORDS) {
        return NULL;
    }
    gridfit_slots *slots = gridfit_hints_slots(board->hints);
    const uint8_t tag = (uint8_t)gridfit_mix(shape->words[0] + ((uint64_t)shape->area << 32));
    const uint8_t *end = slots->tags + slots->used;
    for (const uint8_t *at = slots->tags;
         (at = (const uint8_t *)memchr(at, tag, (size_t)(end - at))) != NULL; at++) {
        gridfit_slot *slot = gridfit_hints_slot(board->hints, (int32_t)(at - slots->tags));
        if (slot->rows == shape->rows && slot->cols == shape->cols &&
            memcmp(&slot->rules, &rules, sizeof rules) == 0 &&
            memcmp(slot->words, shape->words, size) == 0) {
            return &slot->resume;
        }
    }
    /* A new shape takes the slot that was filled longest ago. */
    gridfit_slot *slot = gridfit_hints_slot(board->hints, slots->next);
    if (slots->next == slots->used) {
        GRIDFIT_ZERO(slot->resume);
        slots->used++;
    }
    slots->tags[slots->next] = tag;
    slots->next = slots->next + 1 < board->slots ? slots->next + 1 : 0;
    slot->rows = shape->rows;
    slot->cols = shape->cols;
    slot->rules = rules;
    memcpy(slot->words, shape->words, size);
    gridfit_resume_start(&slot->resume, &slots->frees, rules.gap);
    return &slot->resume;
}

static gridfit_cell *gridfit_marks_after_frees(gridfit_resume *resume, const gridfit_shape *shape) {
    gridfit_bounds freed;
    while (gridfit_frees_next(resume->frees, &resume->marks_frees, shape, resume->gap, &freed)) {
        const gridfit_cell back = {freed.top, 0};
        for (int o = 0; o < GRIDFIT_ORIENTATIONS; o++) {
            if (resume->marks[o].row >= back.row) {
                resume->marks[o] = back;
            }
        }
    }
    return resume->marks;
}

gridfit_status gridfit_resume_first_fit(gridfit_resume *resume, gridfit_board *board,
                                        gridfit_bounds area, const gridfit_shape *shape,
                                        uint32_t distinct, gridfit_meter *meter,
                                        gridfit_pose *pose) {
    gridfit_cell fresh[GRIDFIT_ORIENTATIONS] = {{0, 0}};
    gridfit_cell *marks = resume ? gridfit_marks_after_frees(resume, shape) : fresh;
    const gridfit_bounds all = gridfit_board_bounds(board);
    const bool narrow = board->lane_bits && memcmp(&area, &all, sizeof all) == 0 &&
                        gridfit_max(shape->rows, shape->cols) <= GRIDFIT_STRIP;
    while (distinct) {
        const gridfit_orientation orientation = gridfit_allow_pop(&distinct);
        gridfit_cell position = marks[orientation];
        gridfit_fit fit;
        bool found = false;
        if (narrow &&
            !(position.row | position.col)) { /* from the corner, its own kernel is quicker */
            gridfit_pose first = {all.bottom, 0, orientation};
            found = gridfit_narrow_first[board->kernel](board, shape, GRIDFIT_ONLY(orientation),
                                                        &first) == GRIDFIT_OK;
            found &= gridfit_meter_spend(meter, first.row / GRIDFIT_MOST_LANES);
            position.row = first.row;
            position.col = first.col;
        } else if (gridfit_fit_open(&fit, board, shape, orientation, meter)) {
            found =
                gridfit_hints_first(board, &fit, gridfit_positions_in(area, &fit.bits), &position);
        }
        if (found) {
            const gridfit_pose first = {position.row, position.col, orientation};
            marks[orientation] = position;
            *pose = first;
            return GRIDFIT_OK;
        }
        if (meter->stopped) {
            return GRIDFIT_STOPPED;
        }
        marks[orientation].row = board->cells.rows;
    }
    return GRIDFIT_NO_FIT;
}
