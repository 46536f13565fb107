/* Searches that resume where the last one for their shape ended. While cells are only taken, a pose
 * that was illegal stays so, and filling a board reads each part of it only a few times. A board
 * resumes the searches for its last few shapes, and a layout those for each shape of its items. */
#ifndef GRIDFIT_CORE_FIND_RESUME_H
#define GRIDFIT_CORE_FIND_RESUME_H

#include "core/find/query.h"

/* Starts from nothing known, in one that is zeroed or has been used. */
static inline void gridfit_resume_start(gridfit_resume *resume, const gridfit_frees *frees,
                                        int32_t gap) {
    resume->frees = frees;
    resume->gap = gap;
    GRIDFIT_ZERO(resume->marks);
    resume->marks_frees = frees->count;
    resume->asked = 0;
}

/* Reads the next entry of the log after those that were `seen`, and gives the positions at which a
 * shape may since have become legal. False if there is no entry. */
static inline bool gridfit_frees_next(const gridfit_frees *frees, uint64_t *seen,
                                      const gridfit_shape *shape, int32_t gap,
                                      gridfit_bounds *positions) {
    if (*seen == frees->count) {
        return false;
    }
    if (frees->count - *seen > GRIDFIT_FREES_KEPT) {
        *positions = gridfit_bounds_of(0, 0, GRIDFIT_MAX_SIDE, GRIDFIT_MAX_SIDE);
        *seen = frees->count;
        return true;
    }
    const int32_t side = gridfit_max(shape->rows, shape->cols);
    *positions = gridfit_bounds_grown(frees->last[(*seen)++ % GRIDFIT_FREES_KEPT], gap);
    positions->top = gridfit_max(positions->top - side + 1, 0);
    positions->left = gridfit_max(positions->left - side + 1, 0);
    return true;
}

/* The one that a board with up-to-date hints keeps for a shape, or NULL if it has no room. */
gridfit_resume *gridfit_board_resume(gridfit_board *board, const gridfit_shape *shape,
                                     gridfit_constraints rules);

/* In the next two, `resume` may be NULL, and the search then starts afresh. */

/* As gridfit_first_fit_in. `area` is the same in every call. It allocates nothing. */
gridfit_status gridfit_resume_first_fit(gridfit_resume *resume, gridfit_board *board,
                                        gridfit_bounds area, const gridfit_shape *shape,
                                        uint32_t distinct, gridfit_meter *meter,
                                        gridfit_pose *pose);

/* As gridfit_query_find, for a query that ignores no cells. */
gridfit_status gridfit_resume_find(gridfit_resume *resume, const gridfit_allocator *allocator,
                                   gridfit_query *query, gridfit_pose *pose);

#endif
