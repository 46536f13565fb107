/* gridfit fit places each piece in turn at its best legal pose, or counts the legal poses. */
#include <math.h>

#include "commands/command.h"
#include "common.h"
#include "json_values.h"
#include "search_limits.h"

/* What gridfit_window_sums writes for integer weights, or for real ones. */
typedef union window_sum {
    int64_t whole;
    double real;
} window_sum;

static bool is_better(const gridfit_find_options *options, window_sum sum, window_sum best) {
    const bool smallest = options->order == GRIDFIT_ORDER_SMALLEST;
    if (options->weights->type == GRIDFIT_F64) {
        return smallest ? sum.real < best.real : sum.real > best.real;
    }
    return smallest ? sum.whole < best.whole : sum.whole > best.whole;
}

/* The poses are visited by orientation, row and column, so ties fall as they do in the library. */
static gridfit_status rank_poses(const gridfit_map *legal, const gridfit_shape *shape,
                                 const gridfit_find_options *options, window_sum *sums,
                                 gridfit_pose *pose) {
    const gridfit_view *weights = options->weights;
    const uint32_t distinct = gridfit_shape_distinct(shape, options->allow);
    const size_t cells = (size_t)weights->rows * weights->cols;
    gridfit_status status = GRIDFIT_NO_FIT;
    window_sum best = {0};
    for (gridfit_orientation turn = 0; turn < GRIDFIT_ORIENTATIONS; turn++) {
        if (!(distinct & GRIDFIT_ONLY(turn))) {
            continue;
        }
        const gridfit_status summed = check(gridfit_window_sums(
            weights, shape, turn, &GRIDFIT_WINDOW_OPTIONS(.budget = options->budget), sums, cells));
        if (summed == GRIDFIT_STOPPED) {
            return summed;
        }
        int32_t high = 0;
        int32_t wide = 0;
        check(gridfit_shape_size(shape, turn, &high, &wide));
        const window_sum *sum = sums;
        for (gridfit_pose at = {0, 0, turn}; at.row + high <= weights->rows; at.row++) {
            for (at.col = 0; at.col + wide <= weights->cols; at.col++, sum++) {
                const bool missing = weights->type == GRIDFIT_F64 && isnan(sum->real);
                if (!missing && (status != GRIDFIT_OK || is_better(options, *sum, best)) &&
                    gridfit_map_get(legal, at)) {
                    best = *sum;
                    *pose = at;
                    status = GRIDFIT_OK;
                }
            }
        }
    }
    return status;
}

/* With --fill-holes and --weights, a piece needs room for its holes but covers only its own cells.
 * This is gridfit_board_find in an order by weight, among the poses in which `footprint` is legal.
 * That is the shape with its holes filled. The sums are those under `shape`. */
static gridfit_status find_around_holes(const gridfit_board *board, const gridfit_shape *shape,
                                        const gridfit_shape *footprint,
                                        const gridfit_find_options *options, gridfit_pose *pose) {
    gridfit_map *legal = NULL;
    check(gridfit_map_create(NULL, &legal));
    gridfit_status status = check(gridfit_board_fit_map(board, footprint, options, legal));
    if (status == GRIDFIT_OK) {
        window_sum *sums =
            allocate((size_t)options->weights->rows * options->weights->cols, sizeof *sums);
        status = rank_poses(legal, shape, options, sums, pose);
        free(sums);
    }
    gridfit_map_free(legal);
    return status;
}

/* A layout resumes its searches, but takes several times the memory of a board. It is used where
 * there is a copy to place for every so many cells, but no search by weight can be resumed. */
#define CELLS_A_COPY 8192

/* The pieces are placed on a board or in a layout, and the other is NULL. */
typedef struct surface {
    gridfit_board *board;
    gridfit_layout *layout;
} surface;

static uint32_t chosen_order(const command_options *asked) {
    uint32_t chosen = GRIDFIT_ORDER_FIRST;
    if (asked->fit.order) {
        chosen = asked->fit.order - 1;
    } else if (asked->fit.near.given) {
        chosen = GRIDFIT_ORDER_NEAREST;
    } else if (asked->weights) {
        chosen = GRIDFIT_ORDER_LARGEST;
    }
    const bool by_weight = chosen == GRIDFIT_ORDER_LARGEST || chosen == GRIDFIT_ORDER_SMALLEST;
    if (asked->fit.near.given && chosen != GRIDFIT_ORDER_NEAREST) {
        fail("--near goes only with --order nearest");
    }
    if (by_weight != (asked->weights != NULL)) {
        fail("--weights and --order largest or smallest go only together");
    }
    if (asked->fit.corner && chosen > GRIDFIT_ORDER_COLS) {
        fail("--corner goes only with --order first, rows or cols");
    }
    if (asked->seed && chosen != GRIDFIT_ORDER_RANDOM) {
        fail("--seed goes only with --order random");
    }
    if (asked->count &&
        (asked->fit.order || asked->fit.corner || asked->fit.near.given || asked->weights)) {
        fail("--count counts every legal pose, so it takes no order, corner, target or weights");
    }
    return chosen;
}

static void load_board(report *answer) {
    report_load_board(answer, "fit");
    report_add_page(answer, gridfit_board_rows(answer->board), gridfit_board_cols(answer->board));
}

/* The cells that a piece keeps for itself. To be freed. */
static gridfit_shape *footprint_of(const command_options *asked, const gridfit_shape *shape) {
    gridfit_shape *footprint = NULL;
    check(asked->fill_holes ? gridfit_shape_fill_holes(shape, &footprint)
                            : gridfit_shape_copy(shape, &footprint));
    if (asked->fit.cover && gridfit_shape_area(footprint) > gridfit_shape_area(shape)) {
        fail("--cover does not go with --fill-holes if a piece has a hole");
    }
    return footprint;
}

static void count_poses(const command_options *asked, report *answer,
                        gridfit_find_options options) {
    const gridfit_piece *pieces = gridfit_set_pieces(answer->pieces.set);
    json_object *counts = checked(json_object_new_array());
    const search_limits limits = search_begin(asked);
    gridfit_map *map = NULL;
    int64_t total = 0;
    check(gridfit_map_create(&huge_page_allocator, &map));
    for (size_t i = 0; i < gridfit_set_count(answer->pieces.set) && !answer->status; i++) {
        gridfit_shape *footprint = footprint_of(asked, pieces[i].shape);
        int64_t count = 0;
        /* The footprint may look the same in orientations in which the piece does not. */
        uint32_t left = gridfit_shape_distinct(pieces[i].shape, pieces[i].allow);
        for (; left && !answer->status; left &= ~options.allow) {
            const gridfit_budget budget = search_budget(&limits);
            options.allow = gridfit_shape_distinct(footprint, left);
            options.budget = &budget;
            answer->status = check(gridfit_board_fit_map(answer->board, footprint, &options, map));
            count += gridfit_map_count(map);
        }
        total += count;
        append(counts, json_object_new_int64(count));
        gridfit_shape_free(footprint);
    }
    search_end(&limits);
    gridfit_map_free(map);
    if (answer->status == GRIDFIT_STOPPED) {
        json_object_put(counts);
        report_figure(answer, text_of("the poses were not all counted"));
        return;
    }
    answer->status = total > 0 ? GRIDFIT_OK : GRIDFIT_NO_FIT;
    report_number(answer, "count", total);
    report_field(answer, "counts", counts);
    report_figure(answer, text_of("%" PRId64 " legal pose%s", total, plural(total)));
}

/* Reports a placement, and adds its weights to `total`. */
static void report_pose(report *answer, uint32_t piece, gridfit_pose pose, gridfit_window *total) {
    const gridfit_view *weights = weights_view(&answer->weights);
    const gridfit_shape *shape = gridfit_set_pieces(answer->pieces.set)[piece].shape;
    gridfit_window window;
    if (!weights) {
        report_place(answer, (gridfit_placement){piece, 0, pose});
        return;
    }
    check(gridfit_window_at(weights, shape, pose, &window));
    window.piece = piece;
    report_window(answer, &window);
    total->sum += window.sum;
    total->real_sum += window.real_sum;
}

static surface surface_for(const report *answer, const gridfit_find_options *options) {
    const grid_size size = answer->pages[0];
    surface made = {NULL, NULL};
    if (options->weights || (options->order == GRIDFIT_ORDER_CONTACT && options->gap == 0) ||
        (uint64_t)size.rows * size.cols / CELLS_A_COPY >= answer->pieces.copies ||
        gridfit_layout_create(
            size.rows, size.cols,
            &GRIDFIT_LAYOUT_OPTIONS(.blocked = answer->board, .gap = options->gap),
            &made.layout) != GRIDFIT_OK) {
        check(gridfit_board_copy(answer->board, &made.board));
    }
    return made;
}

/* The item has the footprint of `shape`. */
static gridfit_status place_copy(surface on, const gridfit_shape *shape, const gridfit_item *item,
                                 const gridfit_find_options *options, gridfit_pose *pose) {
    if (on.layout) {
        return gridfit_layout_insert(on.layout, item, options, pose);
    }
    const bool holed = gridfit_shape_area(shape) < gridfit_shape_area(item->shape);
    if (!holed || !options->weights) {
        return gridfit_board_place_best(on.board, item->shape, options, pose);
    }
    const gridfit_status status = find_around_holes(on.board, shape, item->shape, options, pose);
    return status == GRIDFIT_OK ? gridfit_board_place(on.board, item->shape, *pose) : status;
}

static void place_pieces(const command_options *asked, report *answer, gridfit_find_options options,
                         gridfit_window *total) {
    const gridfit_piece *pieces = gridfit_set_pieces(answer->pieces.set);
    const search_limits limits = search_begin(asked);
    const surface on = surface_for(answer, &options);
    for (uint32_t i = 0; i < gridfit_set_count(answer->pieces.set); i++) {
        gridfit_shape *footprint = footprint_of(asked, pieces[i].shape);
        /* Once a copy finds no room, so would the next. */
        gridfit_status status = answer->status == GRIDFIT_STOPPED ? GRIDFIT_STOPPED : GRIDFIT_OK;
        options.allow = pieces[i].allow;
        for (uint32_t copy = 0; copy < pieces[i].most; copy++, options.seed++) {
            const gridfit_budget budget = search_budget(&limits);
            const gridfit_item item = {
                .id = answer->placement_count, .shape = footprint, .allow = options.allow};
            gridfit_pose pose = {0};
            options.budget = &budget;
            if (status == GRIDFIT_OK) {
                status = check(place_copy(on, pieces[i].shape, &item, &options, &pose));
            }
            if (status == GRIDFIT_OK) {
                report_pose(answer, i, pose, total);
            } else {
                answer->status = status;
                report_leave_out(answer, i);
            }
        }
        gridfit_shape_free(footprint);
    }
    search_end(&limits);
    gridfit_layout_free(on.layout);
    gridfit_board_free(on.board);
}

static void run_fit(const command_options *asked, report *answer) {
    gridfit_find_options options =
        GRIDFIT_FIND_OPTIONS(.order = chosen_order(asked),
                             .corner = asked->fit.corner ? asked->fit.corner - 1 : 0,
                             .gap = (int32_t)asked->gap, .margin = (int32_t)asked->margin,
                             .align = (int32_t)asked->align, .seed = asked->seed);
    load_board(answer);
    gridfit_board *cover = cover_load(&answer->inputs, answer->board);
    options.cover = cover;
    pieces_load(&answer->pieces, &answer->inputs, 0);
    pieces_refuse_ranges(&answer->pieces, "fit");
    const grid_size size = answer->pages[0];
    options.weights = weights_view(&answer->weights);
    if (options.order == GRIDFIT_ORDER_NEAREST) {
        options.target =
            asked->fit.near.given ? asked->fit.near.point : (gridfit_point){size.rows, size.cols};
    }
    report_figure(answer, text_of("%dx%d board", (int)size.rows, (int)size.cols));
    if (asked->count) {
        report_piece_count(answer);
        count_poses(asked, answer, options);
        gridfit_board_free(cover);
        return;
    }
    gridfit_window total = {0};
    place_pieces(asked, answer, options, &total);
    gridfit_board_free(cover);
    const int64_t blocked = gridfit_board_taken(answer->board);
    const int64_t taken = report_taken(answer);
    report_number(answer, "taken", taken);
    report_number(answer, "blocked", blocked);
    report_figure(answer,
                  text_of("%zu of %zu placed", answer->placement_count, answer->pieces.copies));
    report_figure(answer, text_of("%" PRId64 " of %" PRId64 " cells taken", taken,
                                  (int64_t)size.rows * size.cols - blocked));
    report_weights(answer, options.weights ? &total : NULL);
}

const command fit_command = {
    .name = "fit",
    .operands = "(--board B | --region FILE) [OPTIONS] SHAPES...",
    .summary = "place each shape in turn on a board",
    .details = "Places each shape in turn, and lists those that find no room. By default a shape\n"
               "takes the first orientation that fits anywhere, topmost and then leftmost.",
    .example = "--board 5x6 --order contact @tetrominoes",
    .flags = {board_flags, fit_flags, spacing_flags, orient_flags, budget_flags, shape_flags,
              picture_flags, weights_flags, output_flags, help_flags},
    .run = run_fit};
