/* Orders other than plain first fit resume by a lazy best-first search. The positions are cut into
 * regions, which a heap holds by a lower bound on the rank of their best pose. A region is searched
 * again only when it comes to the top.
 *
 * Each search first reads the log of frees, and the heap gets a new region around the freed cells.
 * That overlaps older ones, which costs time and changes no answer. This file stands apart from
 * resume.c, so that a program which only inserts links no other order. */
#include "core/find/resume.h"

/* The heap starts with a full search, so it serves only a question that was asked this often. */
#define GRIDFIT_RESUME_AFTER 4

/* A region of one strip is not halved below this many rows, which one search reads at once. */
#define GRIDFIT_REGION_ROWS 32

/* Bits of a row or col in a rank. */
#define GRIDFIT_RANK_BITS 24

static uint64_t gridfit_rank_digits(uint64_t high, int32_t middle, int32_t low) {
    return (high << GRIDFIT_RANK_BITS | (uint32_t)middle) << GRIDFIT_RANK_BITS | (uint32_t)low;
}

/* A rank that none of these positions comes before, and that of a single one exactly. */
static gridfit_rank gridfit_rank_of(const gridfit_query *query, gridfit_orientation orientation,
                                    gridfit_bounds positions) {
    const gridfit_bits box = gridfit_shape_bits(query->shape, orientation);
    int32_t down = positions.top;
    int32_t across = positions.left;
    if (query->options.corner & GRIDFIT_BOTTOM_LEFT) {
        down = GRIDFIT_MAX_SIDE - (positions.bottom - 1 + box.rows);
    }
    if (query->options.corner & GRIDFIT_TOP_RIGHT) {
        across = GRIDFIT_MAX_SIDE - (positions.right - 1 + box.cols);
    }
    gridfit_rank rank = {0, gridfit_rank_digits(orientation, positions.top, positions.left)};
    switch (query->options.order) {
    case GRIDFIT_ORDER_FIRST: rank.score = gridfit_rank_digits(orientation, down, across); break;
    case GRIDFIT_ORDER_ROWS: rank.score = gridfit_rank_digits(0, down, across); break;
    case GRIDFIT_ORDER_COLS: rank.score = gridfit_rank_digits(0, across, down); break;
    default: rank.score = gridfit_nearest_distance(query, orientation, positions); break;
    }
    return rank;
}

static bool gridfit_region_before(const gridfit_region *a, const gridfit_region *b) {
    return a->rank.score != b->rank.score ? a->rank.score < b->rank.score
                                          : a->rank.tie < b->rank.tie;
}

/* Adds a region that has not been searched, unless it is empty. */
static void gridfit_regions_push(gridfit_resume *resume, const gridfit_query *query,
                                 gridfit_orientation orientation, gridfit_bounds positions) {
    if (gridfit_bounds_empty(positions)) {
        return;
    }
    const gridfit_region region = {
        gridfit_rank_of(query, orientation, positions), positions, {0, 0, orientation}, 0};
    GRIDFIT_ASSERT(resume->count < resume->capacity);
    size_t at = resume->count++;
    for (; at > 0 && gridfit_region_before(&region, &resume->regions[(at - 1) / 2]);
         at = (at - 1) / 2) {
        resume->regions[at] = resume->regions[(at - 1) / 2];
    }
    resume->regions[at] = region;
}

static void gridfit_regions_replace_top(gridfit_resume *resume, gridfit_region region) {
    gridfit_region *heap = resume->regions;
    size_t at = 0;
    for (size_t child = 1; child < resume->count; at = child, child = 2 * child + 1) {
        child += child + 1 < resume->count && gridfit_region_before(&heap[child + 1], &heap[child]);
        if (!gridfit_region_before(&heap[child], &region)) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = region;
}

static void gridfit_regions_pop(gridfit_resume *resume) {
    GRIDFIT_ASSERT(resume->count > 0);
    resume->count--;
    gridfit_regions_replace_top(resume, resume->regions[resume->count]);
}

static gridfit_status gridfit_regions_reserve(gridfit_resume *resume,
                                              const gridfit_allocator *allocator, size_t count) {
    gridfit_region *regions =
        GRIDFIT_RESERVE(allocator, gridfit_region, resume->regions, &resume->capacity, count);
    if (!regions) {
        return GRIDFIT_ERROR_MEMORY;
    }
    resume->regions = regions;
    return GRIDFIT_OK;
}

/* Cuts about half off a region and returns that; nothing if the region is small enough. */
static gridfit_bounds gridfit_region_halve(gridfit_bounds *positions) {
    const int32_t first = positions->left >> 6;
    const int32_t strips = gridfit_strips(positions->right) - first;
    const int32_t bands = gridfit_steps(positions->bottom - positions->top, GRIDFIT_REGION_ROWS);
    if (bands >= strips) {
        return gridfit_cut_rows(positions, false, bands / 2 * GRIDFIT_REGION_ROWS);
    }
    gridfit_bounds half = *positions;
    half.right = positions->left = (first + strips / 2) * GRIDFIT_STRIP;
    return half;
}

/* Gives the top region the rank of its best pose, or drops it if it has none. */
static gridfit_status gridfit_regions_search(gridfit_resume *resume, gridfit_query *query) {
    gridfit_region region = resume->regions[0];
    const gridfit_orientation orientation = region.best.orientation;
    const gridfit_bits box = gridfit_shape_bits(query->shape, orientation);
    query->ground.area = gridfit_cells_under(region.positions, &box);
    query->distinct = GRIDFIT_ONLY(orientation);
    const gridfit_status status = gridfit_query_find(query, &region.best);
    if (status == GRIDFIT_NO_FIT) {
        gridfit_regions_pop(resume);
        return GRIDFIT_OK;
    }
    GRIDFIT_TRY(status);
    region.searched = resume->asked;
    region.rank = gridfit_rank_of(query, orientation,
                                  gridfit_bounds_of(region.best.row, region.best.col, 1, 1));
    gridfit_regions_replace_top(resume, region);
    return GRIDFIT_OK;
}

/* A region that is needed again is halved, so regions are small only where poses are found. */
static gridfit_status gridfit_regions_find(gridfit_resume *resume,
                                           const gridfit_allocator *allocator, gridfit_query *query,
                                           gridfit_pose *pose) {
    while (resume->count > 0) {
        gridfit_region top = resume->regions[0];
        if (top.searched == resume->asked) {
            *pose = top.best;
            return GRIDFIT_OK;
        }
        const gridfit_bounds half = gridfit_region_halve(&top.positions);
        if (!top.searched || gridfit_bounds_empty(half)) {
            GRIDFIT_TRY(gridfit_regions_search(resume, query));
            continue;
        }
        GRIDFIT_TRY(gridfit_regions_reserve(resume, allocator, resume->count + 1));
        gridfit_regions_pop(resume);
        gridfit_regions_push(resume, query, top.best.orientation, half);
        gridfit_regions_push(resume, query, top.best.orientation, top.positions);
    }
    return GRIDFIT_NO_FIT;
}

/* Adds a region for each orientation, of those of some positions that lie in the area. */
static gridfit_status gridfit_regions_add(gridfit_resume *resume,
                                          const gridfit_allocator *allocator,
                                          const gridfit_query *query, gridfit_bounds positions) {
    GRIDFIT_TRY(gridfit_regions_reserve(resume, allocator, resume->count + GRIDFIT_ORIENTATIONS));
    for (uint32_t left = query->distinct; left;) {
        const gridfit_orientation orientation = gridfit_allow_pop(&left);
        const gridfit_bits box = gridfit_shape_bits(query->shape, orientation);
        const gridfit_bounds all = gridfit_positions_in(query->ground.area, &box);
        gridfit_regions_push(resume, query, orientation, gridfit_bounds_meet(all, positions));
    }
    return GRIDFIT_OK;
}

/* The positions that a search of some reads, at the least. */
static int64_t gridfit_region_size(gridfit_bounds positions) {
    return (int64_t)gridfit_max(positions.bottom - positions.top, GRIDFIT_REGION_ROWS) *
           gridfit_max(positions.right - positions.left, GRIDFIT_STRIP);
}

/* Adds regions for the frees. Once those are as large as the area, the heap is given up, so that
 * overlaps cannot pile up. The same happens if memory runs out. */
static gridfit_status gridfit_regions_after_frees(gridfit_resume *resume,
                                                  const gridfit_allocator *allocator,
                                                  const gridfit_query *query) {
    const int32_t gap = resume->gap + query->options.gap;
    gridfit_bounds freed;
    while (gridfit_frees_next(resume->frees, &resume->regions_frees, query->shape, gap, &freed)) {
        resume->reopened += gridfit_region_size(freed);
        const gridfit_status status = gridfit_regions_add(resume, allocator, query, freed);
        if (status != GRIDFIT_OK || resume->reopened >= gridfit_region_size(query->ground.area)) {
            resume->asked = 0;
            return status;
        }
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_resume_find(gridfit_resume *resume, const gridfit_allocator *allocator,
                                   gridfit_query *query, gridfit_pose *pose) {
    const gridfit_find_options *options = &query->options;
    /* The later orders depend on more than the pose: on its neighbours, on weights or on chance.
     * A zone or a cover may have changed since the last search. */
    if (!resume || options->order > GRIDFIT_ORDER_NEAREST || query->zone || query->ground.cover) {
        return gridfit_query_find(query, pose);
    }
    const gridfit_question question = {{query->ground.area, options->gap, query->ground.align},
                                       query->distinct,
                                       options->order,
                                       options->corner,
                                       options->target,
                                       options->row_weight,
                                       options->col_weight};
    if (memcmp(&question, &resume->question, sizeof question) != 0) {
        resume->question = question;
        resume->asked = 0;
    }
    if (resume->asked > GRIDFIT_RESUME_AFTER) {
        GRIDFIT_TRY(gridfit_regions_after_frees(resume, allocator, query));
    }
    if (resume->asked < GRIDFIT_RESUME_AFTER) {
        resume->asked++;
        return gridfit_query_find(query, pose);
    }
    if (resume->asked == GRIDFIT_RESUME_AFTER) {
        resume->count = 0;
        resume->regions_frees = resume->frees->count;
        resume->reopened = 0;
        GRIDFIT_TRY(gridfit_regions_add(resume, allocator, query, query->ground.area));
    }
    resume->asked++;
    return gridfit_regions_find(resume, allocator, query, pose);
}
