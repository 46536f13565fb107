/* A sparse problem is a loose one with few copies and many cells to spare. The search by cells
 * would spend its time on leaving those cells empty, one by one. This search backtracks over the
 * copies instead, largest first, and reads the positions of each from its fit map. After each
 * placement it checks that every later copy still fits somewhere, which is forward checking.
 *
 * It never gets past the fewest large copies that do not fit together, so the small ones do not
 * multiply that proof. So it also tries to refute other problems by their largest copies. */
#include "tile/find/by_copies.h"

#include "core/base/check.h"
#include "core/find/first_fit.h"

/* It has no memo, so it takes on only a few copies. It takes on more if some box has so many cells,
 * which is about where the memo of the search by cells gives out too. */
#define GRIDFIT_SPARSE_FEW 4
#define GRIDFIT_SPARSE_COPIES 16
#define GRIDFIT_SPARSE_LARGE_BOX 2048
/* With fewer spare cells for each copy, the search by cells has few holes to try, and is better. */
#define GRIDFIT_SPARSE_SPARE 16
#define GRIDFIT_SPARSE_WORDS_PER_WORK 8 /* of a board that is copied */

/* The most work of refuting a problem by its largest copies. One that has a solution wastes it. */
#define GRIDFIT_LARGEST_WORK 4000000

/* One required copy, and the room that those before it leave. */
typedef struct gridfit_sparse_copy {
    gridfit_placement placement; /* the last that was tried */
    gridfit_board *room;
    gridfit_shape *grown; /* by the gap */
} gridfit_sparse_copy;

typedef struct gridfit_sparse {
    gridfit_tiling *tiling;
    gridfit_meter *meter;
    gridfit_sparse_copy copies[GRIDFIT_SPARSE_COPIES];
    int32_t count, depth;
    bool whole;   /* The copies are all that a solution needs. */
    int64_t left; /* If not, a refutation may still take this much work. */
} gridfit_sparse;

bool gridfit_tiling_is_sparse(const gridfit_tiling *tiling) {
    const int64_t gap = tiling->options.gap;
    int64_t spare = gridfit_tiling_free_cells(tiling);
    int64_t copies = 0;
    int64_t most = GRIDFIT_SPARSE_FEW;
    for (uint32_t i = 0; i < tiling->kinds.count; i++) {
        const gridfit_kind *kind = &tiling->kinds.list[i];
        const gridfit_shape *shape = kind->shape;
        spare -= kind->least * (shape->area + gap * (shape->rows + shape->cols + gap));
        copies += kind->least;
        if (kind->least > 0 && (int64_t)shape->rows * shape->cols >= GRIDFIT_SPARSE_LARGE_BOX) {
            most = GRIDFIT_SPARSE_COPIES;
        }
    }
    return tiling->loose && copies > 0 && copies <= most && spare >= copies * GRIDFIT_SPARSE_SPARE;
}

/* Unless the problem is sparse, its smallest pieces are left out. Where all have one size, the
 * other complete searches are as good at a proof. */
int32_t gridfit_sparse_copies(const gridfit_tiling *tiling) {
    const gridfit_kinds *kinds = &tiling->kinds;
    const bool whole = gridfit_tiling_is_sparse(tiling);
    int64_t copies = 0;
    for (uint32_t i = 0; i < kinds->count; i++) {
        if (whole || kinds->list[i].shape->area > kinds->list[kinds->count - 1].shape->area) {
            copies += kinds->list[i].least;
        }
    }
    return (int32_t)gridfit_min64(copies, GRIDFIT_SPARSE_COPIES);
}

static bool gridfit_sparse_next(const gridfit_sparse *sparse, const gridfit_board *room,
                                gridfit_placement *placement) {
    const gridfit_kind *kind = &sparse->tiling->kinds.list[placement->piece];
    const gridfit_poses poses = {kind->shape, kind->allow,
                                 gridfit_bounds_of(0, 0, room->cells.rows, room->cells.cols),
                                 kind->zone};
    return gridfit_poses_next(&poses, room, sparse->meter, &placement->pose);
}

/* Rewinds the copies from `first` on; false if one has no place in the room of the first. Copies of
 * a kind are placed in rising order of pose, which breaks the symmetry between them. */
static bool gridfit_sparse_enter(gridfit_sparse *sparse, int32_t first) {
    for (int32_t i = first; i < sparse->count; i++) {
        gridfit_placement *placement = &sparse->copies[i].placement;
        placement->pose = gridfit_pose_before_all();
        if (i > 0 && sparse->copies[i - 1].placement.piece == placement->piece) {
            placement->pose = sparse->copies[i - 1].placement.pose;
        }
        gridfit_placement trial = *placement;
        if (!gridfit_sparse_next(sparse, sparse->copies[first].room, &trial)) {
            return false;
        }
    }
    return true;
}

/* Gives the next copy the room that this one leaves. */
static void gridfit_sparse_place(const gridfit_sparse *sparse, const gridfit_sparse_copy *copy) {
    const int32_t gap = sparse->tiling->options.gap;
    const gridfit_pose pose = copy->placement.pose;
    const gridfit_bits bits = gridfit_shape_bits(copy->grown, pose.orientation);
    const uint64_t words = gridfit_board_span(copy->room);
    gridfit_board_assign(copy[1].room, copy->room);
    gridfit_board_paint_bits(copy[1].room, &bits, pose.row - gap, pose.col - gap, true);
    gridfit_meter_spend(sparse->meter, 1 + (int64_t)(words / GRIDFIT_SPARSE_WORDS_PER_WORK));
}

static gridfit_status gridfit_sparse_run(void *state, gridfit_meter *meter, int64_t until) {
    gridfit_sparse *sparse = (gridfit_sparse *)state;
    const int64_t start = gridfit_meter_spent(meter);
    sparse->meter = meter;
    while (sparse->depth >= 0 && gridfit_turn_lasts(meter, until)) {
        GRIDFIT_ASSERT(sparse->depth < sparse->count);
        gridfit_sparse_copy *copy = &sparse->copies[sparse->depth];
        if (!gridfit_sparse_next(sparse, copy->room, &copy->placement)) {
            sparse->depth--;
        } else if (sparse->depth + 1 == sparse->count) {
            /* That the largest copies fit says nothing of the rest. */
            return sparse->whole ? GRIDFIT_OK : GRIDFIT_ERROR_LIMIT;
        } else {
            gridfit_sparse_place(sparse, copy);
            sparse->depth += gridfit_sparse_enter(sparse, sparse->depth + 1);
        }
    }
    /* A scan that was cut short looks like one that found nothing. */
    if (sparse->depth < 0 && !meter->stopped) {
        return GRIDFIT_NO_FIT;
    }
    sparse->left -= gridfit_meter_spent(meter) - start;
    return sparse->whole || sparse->left > 0 ? GRIDFIT_STOPPED : GRIDFIT_ERROR_LIMIT;
}

static gridfit_status gridfit_sparse_open(gridfit_attempt *attempt) {
    gridfit_tiling *tiling = attempt->tiling;
    gridfit_sparse *sparse = GRIDFIT_TAKE(&attempt->arena, gridfit_sparse, 1);
    if (!sparse) {
        return GRIDFIT_ERROR_MEMORY;
    }
    attempt->state = sparse;
    sparse->tiling = tiling;
    sparse->meter = &tiling->meter;
    sparse->whole = gridfit_tiling_is_sparse(tiling);
    sparse->left = GRIDFIT_LARGEST_WORK;
    const int32_t count = gridfit_sparse_copies(tiling);
    GRIDFIT_ASSERT(count > 0);
    for (uint32_t kind = 0; sparse->count < count; kind++) {
        const gridfit_shape shape =
            gridfit_scratch_shape(tiling->kinds.list[kind].shape, &tiling->meter);
        for (uint32_t i = 0; i < tiling->kinds.list[kind].least && sparse->count < count; i++) {
            gridfit_sparse_copy *copy = &sparse->copies[sparse->count++];
            copy->placement.piece = kind;
            GRIDFIT_TRY(gridfit_tiling_room(tiling, &copy->room));
            GRIDFIT_TRY(gridfit_shape_grow(&shape, tiling->options.gap, &copy->grown));
        }
    }
    if (!gridfit_sparse_enter(sparse, 0) && !tiling->meter.stopped) {
        return gridfit_tiling_refute(tiling, GRIDFIT_PROOF_PIECE);
    }
    return tiling->meter.stopped ? GRIDFIT_STOPPED : GRIDFIT_OK;
}

static gridfit_status gridfit_sparse_keep(void *state) {
    const gridfit_sparse *sparse = (const gridfit_sparse *)state;
    for (int32_t i = 0; i < sparse->count; i++) {
        GRIDFIT_TRY(gridfit_tiling_keep(sparse->tiling, sparse->copies[i].placement));
    }
    return GRIDFIT_OK;
}

static void gridfit_sparse_close(void *state) {
    const gridfit_sparse *sparse = (const gridfit_sparse *)state;
    for (int32_t i = 0; i < sparse->count; i++) {
        gridfit_board_free(sparse->copies[i].room);
        gridfit_shape_free(sparse->copies[i].grown);
    }
}

gridfit_method gridfit_sparse_method(void) {
    const gridfit_method method = {gridfit_sparse_open,  NULL,
                                   gridfit_sparse_run,   gridfit_sparse_keep,
                                   gridfit_sparse_close, true};
    return method;
}
