/* Folding answers into a digest. */
#include "platforms/answers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void note(survey *run, int64_t value) {
    rng mixer = {run->digest ^ (uint64_t)value};
    run->digest = rng_next(&mixer);
    run->values++;
}

void note_real(survey *run, double value) {
    int64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    note(run,
         (bits & INT64_MAX) > (int64_t)0x7FF << 52 ? -1 : bits); /* CPUs differ in their NaNs */
}

void note_bytes(survey *run, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        note(run, ((const uint8_t *)bytes)[i]);
    }
}

void note_text(survey *run, const char *text) {
    note_bytes(run, text, strlen(text) + 1);
}

void note_pose(survey *run, gridfit_pose pose) {
    note(run, pose.row);
    note(run, pose.col);
    note(run, pose.orientation);
}

bool note_status(survey *run, gridfit_status status, const char *call) {
    if (status < 0) {
        fprintf(stderr, "answers: %s: %s\n", call, gridfit_status_text(status));
        exit(EXIT_FAILURE);
    }
    note(run, status);
    run->successes += status == GRIDFIT_OK;
    return status == GRIDFIT_OK;
}

void note_shape(survey *run, const gridfit_shape *shape) {
    const size_t capacity = gridfit_shape_text(shape, NULL, 0) + 1;
    char *text = malloc(capacity);
    note_bytes(run, text, gridfit_shape_text(shape, text, capacity));
    free(text);
    note(run, gridfit_shape_area(shape));
    note(run, gridfit_shape_trim(shape).row);
    note(run, gridfit_shape_trim(shape).col);
}

void note_board(survey *run, const gridfit_board *board) {
    const size_t capacity = gridfit_board_text(board, NULL, 0) + 1;
    char *text = malloc(capacity);
    note_bytes(run, text, gridfit_board_text(board, text, capacity));
    free(text);
    note(run, gridfit_board_taken(board));
}

void note_set(survey *run, const gridfit_set *set) {
    for (size_t i = 0; i < gridfit_set_count(set); i++) {
        const gridfit_piece piece = gridfit_set_pieces(set)[i];
        note_text(run, gridfit_set_name(set, i));
        note_shape(run, piece.shape);
        note(run, piece.allow);
        note(run, piece.least);
        note(run, piece.most);
    }
}

void note_layout(survey *run, const gridfit_layout *layout) {
    size_t count = 0;
    const gridfit_item *items = gridfit_layout_items(layout, &count);
    for (size_t i = 0; i < count; i++) {
        note(run, (int64_t)items[i].id);
        note_pose(run, items[i].pose);
    }
    note_board(run, gridfit_layout_board(layout));
}

void note_result(survey *run, const gridfit_result *result) {
    note(run, gridfit_result_status(result));
    note(run, gridfit_result_proof(result));
    note(run, gridfit_result_objective(result));
    note(run, gridfit_result_bound(result));
    note(run, (int64_t)gridfit_result_count(result));
    for (uint32_t page = 0; page < gridfit_result_pages(result); page++) {
        note(run, gridfit_result_rows(result, page));
        note(run, gridfit_result_cols(result, page));
    }
    size_t count = 0;
    const gridfit_placement *placements = gridfit_result_placements(result, &count);
    for (size_t i = 0; i < count; i++) {
        note(run, placements[i].piece);
        note(run, placements[i].page);
        note_pose(run, placements[i].pose);
    }
    const uint32_t *unplaced = gridfit_result_unplaced(result, &count);
    for (size_t i = 0; i < count; i++) {
        note(run, unplaced[i]);
    }
}
