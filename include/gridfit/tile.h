/* Exact search: cover a board with pieces, count the ways, find the best, or prove that there is
 * none. */
#ifndef GRIDFIT_TILE_H
#define GRIDFIT_TILE_H

#include "gridfit/board.h"
#include "gridfit/budget.h"
#include "gridfit/result.h"
#include "gridfit/set.h"
#include "gridfit/view.h"

GRIDFIT_BEGIN_C

/* The flags of gridfit_tile, ORed together. */
enum {
    /* Cells may stay empty. Without it, every free cell must be covered. */
    GRIDFIT_TILE_LOOSE = 1,
    /* Count every solution rather than find one. */
    GRIDFIT_TILE_COUNT = 2,
    /* Count or visit one solution of each class under the symmetries of the puzzle: the turns and
     * mirrors that map the usable cells onto themselves, and each piece onto one with the same
     * least and most copies. It implies GRIDFIT_TILE_COUNT. */
    GRIDFIT_TILE_DISTINCT = 4
};

/* What makes one solution better than another: a total over its copies. */
typedef uint32_t gridfit_objective;
enum {
    GRIDFIT_OBJECTIVE_PIECES = 1, /* how many they are */
    GRIDFIT_OBJECTIVE_CELLS = 2,  /* the cells that they cover */
    GRIDFIT_OBJECTIVE_VALUE = 3,  /* the `values` of their pieces */
    GRIDFIT_OBJECTIVE_WEIGHT = 4  /* the `weights` under them */
};

/* The bytes of scratch that gridfit_tile may hold if its budget sets no bound. */
#define GRIDFIT_TILE_MEMORY (256 << 20)

/* Gets a solution that lasts until it returns; its count is its number, from 1. Return false to
 * stop. */
typedef bool (*gridfit_solution_visitor)(void *user, const gridfit_result *solution);

typedef struct gridfit_tile_options {
    uint32_t size;
    uint32_t allow; /* for pieces that have none of their own; 0: as given */
    /* The search remembers what it has solved in as much of `memory` as it has use for, and only
     * slows down when that is full. Progress reports as `best` the solutions so far, or the
     * objective of the best one, which is 0 until there is one. */
    const gridfit_budget *budget;
    const gridfit_allocator *allocator; /* for the result and scratch; NULL: the board's */
    gridfit_solution_visitor visit;     /* gets every solution; the search then uses one thread */
    void *user;
    uint32_t flags;
    int32_t gap, margin; /* only with GRIDFIT_TILE_LOOSE */
    /* Search only part `part`, from 0, of `parts` (0 is 1, up to GRIDFIT_MAX_ITEMS). Within one
     * version, every solution lies in exactly one part, so their counts add up. */
    uint32_t part, parts;
    uint32_t reserved; /* must be 0 */
    /* For the random choices in finding one solution or the best. Different seeds mostly give
     * different ones, but not where first fit solves a loose problem. Where the call only asks if
     * there is one, or counts with a limit of up to 1,000, a seed can change the work, and so what
     * is known when a budget ends, but no finished answer. In any other count, in a visit and in
     * parts, it is ignored. */
    uint64_t seed;
    /* At most one of these, and neither with counting, a limit, a visitor or parts. */
    gridfit_objective maximize, minimize;
    const int64_t *values; /* one for each piece; read only for GRIDFIT_OBJECTIVE_VALUE */
    /* Read only for GRIDFIT_OBJECTIVE_WEIGHT. It has the board's size. A NaN or infinite element
     * marks a cell that no copy may cover, that need not be covered, and from which no gap is kept.
     */
    const gridfit_view *weights;
    /* A count or a visit ends at so many solutions; 0: none. It implies GRIDFIT_TILE_COUNT. The
     * count is complete, and has a proof, exactly when it is below the limit. So a limit of 2 asks
     * whether a solution is unique. With parts, each part has this limit. */
    uint64_t limit;
    /* Copies that are placed already, up to GRIDFIT_MAX_ITEMS. They use up copies of their pieces,
     * and are part of every solution and of its objective. A symmetry must also map each onto
     * another, or itself, as it maps their pieces. */
    uint64_t given_count;
    const gridfit_placement *given;
    /* A given placement that breaks a rule of its piece or of the board, or collides with an
     * earlier one, is GRIDFIT_ERROR_ARGUMENT. Only then is this written, unless it is NULL: its
     * `offset` is the index of the placement, and its message says why. */
    gridfit_error *error;
} gridfit_tile_options;
#define GRIDFIT_TILE_OPTIONS(...) GRIDFIT_OPTIONS(gridfit_tile_options, __VA_ARGS__)

/* Places from `least` to `most` copies of each piece on the free cells of a board, which is not
 * changed. Copies are not told apart, nor are pieces whose allowed orientations give the same
 * shapes: the lowest such piece takes a copy first.
 *
 *     GRIDFIT_OK       there is a solution, and a count or visit is complete or at its limit
 *     GRIDFIT_NO_FIT   there is none (in this part); the result names the proof
 *     GRIDFIT_STOPPED  the budget or the visitor ended the search; the count is a lower bound
 *
 * All three write a result, with one page of the board's size. `result` may be NULL, and with no
 * visitor that asks only whether a solution exists, whatever the options for counting. When one
 * solution was asked for, the result holds its placements in order of piece. Which solution that
 * is, and the order of visits, depend only on the arguments and the version. A count of UINT64_MAX
 * or more before symmetries are taken out, or a solution of more than GRIDFIT_MAX_ITEMS copies, is
 * GRIDFIT_ERROR_LIMIT, unless the count has reached its limit by then.
 *
 * With an objective, the result holds the best solution found, its objective, and a bound that no
 * solution beats. It has a proof when those two meet, and the search goes on until then. If the
 * budget ends it sooner, the status is GRIDFIT_OK as long as there is any solution. A problem too
 * large to prove gets a local search, which runs for the budget's seconds or work, or briefly if it
 * sets neither. It ends sooner only if the budget's memory has room for no method, or the solution
 * has GRIDFIT_MAX_ITEMS copies. Of pieces with the same shapes, the one with the better value takes
 * a copy first. Values whose magnitudes could add up to more than 2^62, or weights to more than
 * 2^53 in a real type, are GRIDFIT_ERROR_LIMIT.
 *
 * Weights may have fractions. Each counts at its exact value, with one exception: if every weight
 * of a free cell is the double nearest to a decimal of at most 15 places, and without their decimal
 * marks the magnitudes add up to under 10^15, they count as those decimals, so that 0.1 + 0.2 ties
 * with 0.3. gridfit_result_real_objective is the solution's exact total, correctly rounded, and no
 * solution's total, so rounded, beats gridfit_result_real_bound. A proof means that no solution has
 * a better exact total. Weights too fine to add up in 52 bits take a second search to prove that.
 * That search is limited, and can fail where another solution ties or nearly ties. The call then
 * ends with no proof, and a bound that passes the objective by at most 2^-51 of the weights' total
 * magnitude, or 2^-1000, for each covered cell. Progress rounds the objective as
 * gridfit_result_objective does. */
GRIDFIT_API gridfit_status gridfit_tile(const gridfit_board *board, const gridfit_piece *pieces,
                                        size_t count, const gridfit_tile_options *options,
                                        gridfit_result **result);

/* gridfit_tile where any solution will do: it finds one, counts or visits, with the same answers,
 * and an objective is GRIDFIT_ERROR_ARGUMENT. A static link or a bundle that calls only this one
 * leaves out the search for the best solution. */
GRIDFIT_API gridfit_status gridfit_tile_any(const gridfit_board *board, const gridfit_piece *pieces,
                                            size_t count, const gridfit_tile_options *options,
                                            gridfit_result **result);

GRIDFIT_END_C
#endif
