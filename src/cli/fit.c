/* gridfit fit: each piece in turn at its best legal pose. */
#include "load.h"
#include "output.h"
#include "search.h"

static uint32_t order, corner, counting; /* the first two count from 1, and 0 is not given */
static const char *weights_path;
static gridfit_point target;
static bool has_target;

static void read_target(const flag *self, const char *text) {
    char *comma = NULL;
    char *end = NULL;
    const long row = strtol(text, &comma, 10);
    const long col = *comma == ',' ? strtol(comma + 1, &end, 10) : 0;
    if (comma == text || !end || end == comma + 1 || *end || row < -GRIDFIT_MAX_SIDE ||
        row > GRIDFIT_MAX_SIDE || col < -GRIDFIT_MAX_SIDE || col > GRIDFIT_MAX_SIDE) {
        flag_refuse(self, text, "a cell as ROW,COL");
    }
    target = (gridfit_point){2 * (int32_t)row + 1, 2 * (int32_t)col + 1};
    has_target = true;
}

/* The choices of --order and --corner are in the order of their constants. */
static const flag fit_flags[] = {
    {"order", "first|rows|cols|nearest|contact|largest|smallest|random",
     "which legal pose is best; first is the default", flag_choice, .target = &order},
    {"corner", "top-left|top-right|bottom-left|bottom-right", "where first, rows and cols start",
     flag_choice, .target = &corner},
    {"near", "ROW,COL", "place nearest to this cell", .read = read_target},
    {"weights", "FILE", "place on the largest (or smallest) sum of these", flag_text,
     .target = &weights_path},
    {"count", NULL, "count each piece's legal poses, and place nothing", flag_switch,
     .target = &counting},
    {0}};

static uint32_t chosen_order(void) {
    const uint32_t chosen = order          ? order - 1
                            : has_target   ? GRIDFIT_ORDER_NEAREST
                            : weights_path ? GRIDFIT_ORDER_LARGEST
                                           : GRIDFIT_ORDER_FIRST;
    const bool by_weight = chosen == GRIDFIT_ORDER_LARGEST || chosen == GRIDFIT_ORDER_SMALLEST;
    if (has_target && chosen != GRIDFIT_ORDER_NEAREST) {
        fail("--near goes only with --order nearest");
    }
    if (by_weight != (weights_path != NULL)) {
        fail("--weights and --order largest or smallest go only together");
    }
    if (corner && chosen > GRIDFIT_ORDER_COLS) {
        fail("--corner goes only with --order first, rows or cols");
    }
    if (counting && (order || corner || has_target || weights_path)) {
        fail("--count counts every legal pose, so it takes no order, corner, target or weights");
    }
    return chosen;
}

static void load_board(report *answer) {
    answer->board = board_load(&answer->region);
    if (weights_path) {
        answer->weights = weights_load(weights_path);
        const gridfit_view view = gridfit_weights_view(answer->weights);
        if (!answer->board) {
            check(gridfit_board_create(view.rows, view.cols, NULL, &answer->board));
        }
        require_same_size(answer->board, answer->weights);
    }
    if (!answer->board) {
        fail("fit needs a board: give --board ROWSxCOLS, --board FILE or --region FILE");
    }
    report_add_page(answer, gridfit_board_rows(answer->board), gridfit_board_cols(answer->board));
}

/* The cells that a piece keeps for itself. To be freed. */
static gridfit_shape *footprint_of(const gridfit_shape *shape) {
    gridfit_shape *footprint = NULL;
    check(search.fill_holes ? gridfit_shape_fill_holes(shape, &footprint)
                            : gridfit_shape_copy(shape, &footprint));
    return footprint;
}

static void count_poses(report *answer, gridfit_find_options options) {
    const gridfit_piece *pieces = gridfit_set_pieces(answer->pieces.set);
    json_object *counts = checked(json_object_new_array());
    gridfit_map *map = NULL;
    int64_t total = 0;
    check(gridfit_map_create(NULL, &map));
    for (size_t i = 0; i < gridfit_set_count(answer->pieces.set) && !answer->status; i++) {
        gridfit_shape *footprint = footprint_of(pieces[i].shape);
        const gridfit_budget budget = search_budget();
        options.allow = pieces[i].allow;
        options.budget = &budget;
        answer->status = check(gridfit_board_fit_map(answer->board, footprint, &options, map));
        total += gridfit_map_count(map);
        json_object_array_add(counts, checked(json_object_new_int64(gridfit_map_count(map))));
        gridfit_shape_free(footprint);
    }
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
    const gridfit_view weights = gridfit_weights_view(answer->weights);
    const gridfit_shape *shape = gridfit_set_pieces(answer->pieces.set)[piece].shape;
    gridfit_window window;
    if (!answer->weights) {
        report_place(answer, (gridfit_placement){piece, 0, pose});
        return;
    }
    check(gridfit_window_at(&weights, shape, pose, &window));
    window.piece = piece;
    report_window(answer, &window);
    total->sum += window.sum;
    total->real_sum += window.real_sum;
}

static void place_pieces(report *answer, gridfit_find_options options, gridfit_window *total) {
    const gridfit_piece *pieces = gridfit_set_pieces(answer->pieces.set);
    gridfit_board *board = NULL;
    check(gridfit_board_copy(answer->board, &board));
    for (uint32_t i = 0; i < gridfit_set_count(answer->pieces.set); i++) {
        gridfit_shape *footprint = footprint_of(pieces[i].shape);
        /* Once a copy finds no room, so would the next. */
        gridfit_status status = answer->status == GRIDFIT_STOPPED ? GRIDFIT_STOPPED : GRIDFIT_OK;
        options.allow = pieces[i].allow;
        for (uint32_t copy = 0; copy < pieces[i].most; copy++, options.seed++) {
            const gridfit_budget budget = search_budget();
            gridfit_pose pose;
            options.budget = &budget;
            status = status ? status : check(gridfit_board_find(board, footprint, &options, &pose));
            if (status == GRIDFIT_OK) {
                check(gridfit_board_place(board, footprint, pose));
                report_pose(answer, i, pose, total);
            } else {
                answer->status = status;
                report_leave_out(answer, i);
            }
        }
        gridfit_shape_free(footprint);
    }
    gridfit_board_free(board);
}

static void run_fit(char **operands, int count, report *answer) {
    gridfit_find_options options =
        GRIDFIT_FIND_OPTIONS(.order = chosen_order(), .corner = corner ? corner - 1 : 0,
                             .gap = (int32_t)search.gap, .margin = (int32_t)search.margin,
                             .align = (int32_t)search.align, .seed = search.seed);
    load_board(answer);
    pieces_load(&answer->pieces, operands, count);
    const report_page size = answer->pages[0];
    const gridfit_view weights = gridfit_weights_view(answer->weights);
    options.weights = answer->weights ? &weights : NULL;
    if (options.order == GRIDFIT_ORDER_NEAREST) {
        options.target = has_target ? target : (gridfit_point){size.rows, size.cols};
    }
    report_figure(answer, text_of("%dx%d board", (int)size.rows, (int)size.cols));
    if (counting) {
        count_poses(answer, options);
        return;
    }
    gridfit_window total = {0};
    place_pieces(answer, options, &total);
    const int64_t blocked = gridfit_board_taken(answer->board);
    const int64_t taken = report_taken(answer);
    report_number(answer, "taken", taken);
    report_number(answer, "blocked", blocked);
    report_figure(answer,
                  text_of("%zu of %zu placed", answer->placement_count, answer->pieces.copies));
    report_figure(answer, text_of("%" PRId64 " of %" PRId64 " cells taken", taken,
                                  (int64_t)size.rows * size.cols - blocked));
    report_weights(answer, answer->weights ? &total : NULL);
}

const command fit_command = {
    .name = "fit",
    .operands = "(--board B | --region FILE) [OPTIONS] SHAPES...",
    .summary = "place each shape in turn on a board",
    .details = "Places each shape in turn, and lists those that find no room. By default a shape\n"
               "takes the first orientation that fits anywhere, topmost and then leftmost.",
    .example = "--board 5x6 --order contact @tetrominoes",
    .flags = {board_flags, fit_flags, spacing_flags, orient_flags, budget_flags, shape_flags,
              picture_flags, weights_flags, output_flags},
    .run = run_fit};
