#include "reference/pack.h"

#include <stdlib.h>
#include <string.h>

static bool side_allowed(int32_t side, int32_t exact, int32_t most, bool power_of_two) {
    return side >= 1 && (!exact || side == exact) && (!most || side <= most) &&
           (!power_of_two || (side & (side - 1)) == 0);
}

bool pack_allows(const gridfit_pack_options *options, int32_t rows, int32_t cols) {
    const bool power_of_two = options->flags & GRIDFIT_PACK_POWER_OF_TWO;
    const double aspect = options->max_aspect;
    return side_allowed(rows, options->rows, options->max_rows, power_of_two) &&
           side_allowed(cols, options->cols, options->max_cols, power_of_two) &&
           (aspect == 0 || ((double)rows / cols <= aspect && (double)cols / rows <= aspect));
}

/* Whether an empty cell is at the edge, or next to one that has a way out. */
static bool leads_out(grid kept, int32_t row, int32_t col) {
    return !grid_get(kept, row - 1, col) || !grid_get(kept, row + 1, col) ||
           !grid_get(kept, row, col - 1) || !grid_get(kept, row, col + 1);
}

/* The cells that a piece keeps to itself in one orientation. */
static grid claim_of(const pack_case *job, size_t piece, gridfit_orientation orientation) {
    const grid cells = grid_orient(job->cells[piece], orientation);
    if (!(job->options.flags & (GRIDFIT_PACK_BOXES | GRIDFIT_PACK_FILL_HOLES))) {
        return cells;
    }
    const grid kept = grid_new(cells.rows, cells.cols);
    memset(kept.cells, 1, (size_t)cells.rows * cells.cols);
    for (bool changed = !(job->options.flags & GRIDFIT_PACK_BOXES); changed;) {
        changed = false;
        for (int32_t i = 0; i < cells.rows * cells.cols; i++) {
            if (kept.cells[i] && !cells.cells[i] &&
                leads_out(kept, i / cells.cols, i % cells.cols)) {
                kept.cells[i] = 0;
                changed = true;
            }
        }
    }
    grid_free(cells);
    return kept;
}

static bool may_turn(const pack_case *job, size_t piece, gridfit_orientation orientation) {
    const uint32_t allow = job->pieces[piece].allow ? job->pieces[piece].allow : job->options.allow;
    return orientation < GRIDFIT_ORIENTATIONS &&
           ((allow ? allow : GRIDFIT_ALLOW_AS_GIVEN) & GRIDFIT_ONLY(orientation));
}

/* `page` holds the claims so far, each grown by the gap. */
static const char *pose_fault(const gridfit_pack_options *options, grid page, grid claim,
                              gridfit_pose pose) {
    const int32_t margin = options->margin;
    if (pose.row < margin || pose.col < margin || pose.row + claim.rows > page.rows - margin ||
        pose.col + claim.cols > page.cols - margin) {
        return "a piece is in the margin or outside";
    }
    if (options->align && (pose.row % options->align || pose.col % options->align)) {
        return "a pose is not aligned";
    }
    return grid_test(page, claim, pose.row, pose.col) == GRIDFIT_OK ? NULL : "pieces are too close";
}

static void take(const gridfit_pack_options *options, grid page, grid claim, gridfit_pose pose) {
    const grid grown = grid_grow(claim, options->gap);
    grid_paint(page, grown, pose.row - options->gap, pose.col - options->gap, true);
    grid_free(grown);
}

static const char *page_fault(const pack_case *job, const gridfit_result *result, uint32_t number) {
    const int32_t rows = gridfit_result_rows(result, number);
    const int32_t cols = gridfit_result_cols(result, number);
    if (!pack_allows(&job->options, rows, cols)) {
        return "the size of a page breaks a rule";
    }
    size_t count = 0;
    const gridfit_placement *placements = gridfit_result_placements(result, &count);
    const grid page = grid_new(rows, cols);
    const char *fault = NULL;
    for (const gridfit_placement *at = placements; !fault && at < placements + count; at++) {
        if (at->page == number) {
            const grid claim = claim_of(job, at->piece, at->pose.orientation);
            fault = pose_fault(&job->options, page, claim, at->pose);
            take(&job->options, page, claim, at->pose);
            grid_free(claim);
        }
    }
    fault = fault || grid_count(page) > 0 ? fault : "a page is empty";
    grid_free(page);
    return fault;
}

static const char *list_fault(const pack_case *job, const gridfit_result *result) {
    size_t placed = 0;
    size_t left = 0;
    const gridfit_placement *placement = gridfit_result_placements(result, &placed);
    const uint32_t *unplaced = gridfit_result_unplaced(result, &left);
    if ((left == 0) != (gridfit_result_status(result) == GRIDFIT_OK)) {
        return "the status does not match the unplaced copies";
    }
    for (size_t piece = 0; piece < job->count; piece++) {
        uint32_t copies = 0;
        for (; placed > 0 && placement->piece == piece; placed--, placement++, copies++) {
            if (!may_turn(job, piece, placement->pose.orientation) ||
                placement->page >= gridfit_result_pages(result)) {
                return "an orientation or page is not allowed";
            }
        }
        for (; left > 0 && *unplaced == piece; left--, unplaced++) {
            copies++;
        }
        if (copies != job->pieces[piece].most) {
            return "copies are missing, repeated or out of order";
        }
    }
    return placed || left ? "there are copies of no piece" : NULL;
}

int64_t pack_area(const gridfit_result *result) {
    int64_t area = 0;
    for (uint32_t page = 0; page < gridfit_result_pages(result); page++) {
        area += (int64_t)gridfit_result_rows(result, page) * gridfit_result_cols(result, page);
    }
    return area;
}

const char *pack_fault(const pack_case *job, const gridfit_result *result) {
    const char *fault = list_fault(job, result);
    for (uint32_t page = 0; !fault && page < gridfit_result_pages(result); page++) {
        fault = page_fault(job, result, page);
    }
    if (fault) {
        return fault;
    }
    if (gridfit_result_pages(result) > 1 && !(job->options.flags & GRIDFIT_PACK_PAGES)) {
        return "there are pages that nobody asked for";
    }
    const gridfit_status status = gridfit_result_status(result);
    const int64_t slack = pack_area(result) - gridfit_result_bound(result);
    if (status == GRIDFIT_OK && slack < 0) {
        return "the bound is above the area";
    }
    const bool final = status == GRIDFIT_NO_FIT || (status == GRIDFIT_OK && slack == 0);
    const bool proven = gridfit_result_proof(result) != GRIDFIT_PROOF_NONE;
    return final == proven ? NULL : "the proof does not match the status and the bound";
}

/* Places copy `copy` of `piece` and all after it. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as there are copies, which are few
static bool place_rest(const pack_case *job, grid page, size_t piece, uint32_t copy) {
    for (; piece < job->count && copy == job->pieces[piece].most; piece++) {
        copy = 0;
    }
    bool done = piece == job->count;
    for (gridfit_orientation turn = 0; !done && turn < GRIDFIT_ORIENTATIONS; turn++) {
        const grid claim = claim_of(job, piece, turn);
        for (int32_t i = 0; !done && may_turn(job, piece, turn) && i < page.rows * page.cols; i++) {
            const gridfit_pose pose = {i / page.cols, i % page.cols, turn};
            if (!pose_fault(&job->options, page, claim, pose)) {
                const grid next = grid_copy(page);
                take(&job->options, next, claim, pose);
                done = place_rest(job, next, piece, copy + 1);
                grid_free(next);
            }
        }
        grid_free(claim);
    }
    return done;
}

bool pack_fits(const pack_case *job, int32_t rows, int32_t cols) {
    const grid page = grid_new(rows, cols);
    const bool fits = place_rest(job, page, 0, 0);
    grid_free(page);
    return fits;
}
