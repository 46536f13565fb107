/* Any bytes as a sequence of calls on one board, one layout and some shapes. The naive reference
 * follows along, and now and then an allocation fails. */
#include "fuzz.h"
#include "reference/find.h"
#include "reference/layout.h"
#include "reference/pack.h"
#include "reference/tile.h"
#include "reference/window.h"
#include "support/random.h"

enum { MOST_SHAPES = 12, MOST_STEPS = 40, MOST_PIECES = 3, IDS = 12 };

typedef struct trial {
    const uint8_t *next, *end;
    gridfit_allocator allocator;
    int32_t fuse; /* allocations until one fails; 0 for none */
    bool refused; /* one failed in the latest call */
    gridfit_shape *shapes[MOST_SHAPES];
    grid cells[MOST_SHAPES];
    int32_t shape_count;
    gridfit_board *board;
    grid taken;
    gridfit_view weights;
    gridfit_map *map;
    gridfit_layout *layout;
    model bag;
} trial;

/* From `least` to `most`, which are under 256 apart. Past the end of the input, `least`. */
static int32_t take(trial *s, int32_t least, int32_t most) {
    return least + (s->next < s->end ? *s->next++ : 0) % (most - least + 1);
}

static int32_t take_coordinate(trial *s, int32_t side) {
    static const int32_t extremes[] = {INT32_MIN, INT32_MIN + 1, -65, INT32_MAX - 1, INT32_MAX, -1};
    const int32_t byte = take(s, 0, 255);
    return byte < 250 ? byte % (side + 2) - 1 : extremes[byte - 250];
}

static gridfit_pose take_pose(trial *s) {
    gridfit_pose pose;
    pose.row = take_coordinate(s, s->taken.rows);
    pose.col = take_coordinate(s, s->taken.cols);
    pose.orientation = (uint32_t)take(s, 0, 7);
    return pose;
}

static uint32_t take_allow(trial *s) {
    return (uint32_t)(255 - take(s, 0, 254)) << 8;
}

/* Mostly 0. */
static int32_t take_spacing(trial *s) {
    const int32_t choice = take(s, 0, 7);
    return choice < 5 ? 0 : choice - 4;
}

static void *allocate_until_fused(void *user, size_t size, size_t alignment) {
    trial *s = user;
    (void)alignment;
    const bool fails = s->fuse > 0 && --s->fuse == 0;
    s->refused |= fails;
    return fails ? NULL : malloc(size);
}

/* Whether a call had the memory to answer. */
static bool answered(trial *s, gridfit_status status) {
    require(s->refused ? status == GRIDFIT_ERROR_MEMORY : status != GRIDFIT_ERROR_MEMORY,
            "a failed allocation is an error");
    s->refused = false;
    return status != GRIDFIT_ERROR_MEMORY;
}

static bool same_pose(gridfit_pose first, gridfit_pose second) {
    return first.row == second.row && first.col == second.col &&
           first.orientation == second.orientation;
}

static void keep_shape(trial *s, gridfit_status status, gridfit_shape *shape, grid cells) {
    const bool made = answered(s, status);
    require(!made || (status == GRIDFIT_OK && gridfit_shape_area(shape) == grid_count(cells)),
            "a shape's area");
    for (int32_t i = 0; made && i < cells.rows * cells.cols; i++) {
        require(gridfit_shape_get(shape, i / cells.cols, i % cells.cols) == cells.cells[i],
                "a shape's cells");
    }
    if (made && s->shape_count < MOST_SHAPES && cells.rows * cells.cols <= 4 * 70) {
        s->shapes[s->shape_count] = shape;
        s->cells[s->shape_count++] = cells;
    } else {
        gridfit_shape_free(shape);
        grid_free(cells);
    }
}

static void draw_shape(trial *s) {
    const int32_t rows = take(s, 1, 4);
    const grid picture = grid_new(rows, take(s, 0, 15) < 15 ? take(s, 1, 4) : take(s, 60, 70));
    int32_t holes = 0;
    for (int32_t i = 0; i < picture.rows * picture.cols; i++) {
        holes = i % 8 || i > 16 ? holes : take(s, 0, 255);
        picture.cells[i] = !(holes >> i % 8 & 1);
    }
    picture.cells[0] |= grid_count(picture) == 0;
    const gridfit_view view = gridfit_view_of(picture.cells, GRIDFIT_U8, rows, picture.cols);
    gridfit_shape *shape = NULL;
    const gridfit_status status =
        gridfit_shape_from_view(&view, &GRIDFIT_READ_OPTIONS(.allocator = &s->allocator), &shape);
    keep_shape(s, status, shape, grid_trim(picture, NULL));
    grid_free(picture);
}

static int32_t take_shape(trial *s) {
    return take(s, 0, s->shape_count - 1);
}

static void derive_shape(trial *s) {
    const int32_t from = take_shape(s);
    const int32_t how = take(s, 0, 9);
    gridfit_shape *shape = NULL;
    const gridfit_status status = how < 8 ? gridfit_shape_orient(s->shapes[from], how, &shape)
                                          : gridfit_shape_grow(s->shapes[from], how - 8, &shape);
    keep_shape(s, status, shape,
               how < 8 ? grid_orient(s->cells[from], how) : grid_grow(s->cells[from], how - 8));
}

static void fail_soon(trial *s) {
    s->fuse = take(s, 1, 40);
}

static void paint_board(trial *s) {
    const int32_t which = take_shape(s);
    const gridfit_shape *shape = s->shapes[which];
    const gridfit_pose pose = take_pose(s);
    const grid oriented = grid_orient(s->cells[which], pose.orientation);
    const gridfit_status room = grid_test(s->taken, oriented, pose.row, pose.col);
    const int32_t how = take(s, 0, 3);
    int64_t shared = -1;
    gridfit_cell first;
    gridfit_board_overlap(s->board, shape, pose, &shared, NULL);
    require(shared == grid_overlap(s->taken, oriented, pose.row, pose.col, &first), "overlap");
    bool done = true;
    if (how == 0) {
        require(gridfit_board_place(s->board, shape, pose) == room, "place");
        done = room == GRIDFIT_OK;
    } else if (how == 1) {
        done = gridfit_board_erase(s->board, shape, pose) == GRIDFIT_OK;
        require(done == (room != GRIDFIT_OUT_OF_BOUNDS), "erase");
    } else {
        require(gridfit_board_paint(s->board, shape, pose, how == 2) == GRIDFIT_OK, "paint");
    }
    if (done) {
        grid_paint(s->taken, oriented, pose.row, pose.col, how % 2 == 0);
    }
    grid_free(oriented);
}

static void edit_board(trial *s) {
    const grid taken = s->taken;
    const gridfit_pose at = take_pose(s);
    if (at.orientation == 7) {
        gridfit_board_invert(s->board);
        for (int32_t i = 0; i < taken.rows * taken.cols; i++) {
            taken.cells[i] ^= 1;
        }
    } else if (at.orientation == 6 && gridfit_board_remove_row(s->board, at.row) == GRIDFIT_OK) {
        memmove(grid_at(taken, 1, 0), taken.cells, (size_t)at.row * taken.cols);
        memset(taken.cells, 0, taken.cols);
    } else if (gridfit_board_set(s->board, at.row, at.col, at.orientation < 4) == GRIDFIT_OK) {
        *grid_at(taken, at.row, at.col) = at.orientation < 4;
    }
}

static gridfit_find_options take_query(trial *s, gridfit_rect *within) {
    gridfit_find_options options = GRIDFIT_FIND_OPTIONS(.weights = &s->weights);
    options.order = (uint32_t)take(s, 0, GRIDFIT_ORDER_SMALLEST);
    options.corner = options.order <= GRIDFIT_ORDER_COLS ? (uint32_t)take(s, 0, 3) : 0;
    options.allow = take_allow(s);
    options.gap = take_spacing(s);
    options.margin = take_spacing(s);
    options.align = take_spacing(s);
    const gridfit_pose at = take_pose(s);
    options.target = (gridfit_point){at.row, at.col};
    *within = (gridfit_rect){at.row, at.col, 2 * (int32_t)at.orientation, INT32_MAX};
    options.within = at.orientation > 4 ? within : NULL;
    return options;
}

static void check_found(grid board, grid shape, const gridfit_find_options *options,
                        gridfit_status status, gridfit_pose pose) {
    gridfit_pose expected;
    const bool fits = grid_find(board, shape, options, &expected);
    require(status == (fits ? GRIDFIT_OK : GRIDFIT_NO_FIT), "whether a shape fits");
    require(!fits || same_pose(pose, expected), "the best pose");
}

static void find_on_board(trial *s) {
    const int32_t which = take_shape(s);
    gridfit_rect within;
    gridfit_find_options options = take_query(s, &within);
    gridfit_pose pose = {0, 0, 0};
    gridfit_status status = gridfit_board_find(s->board, s->shapes[which], &options, &pose);
    if (answered(s, status)) {
        check_found(s->taken, s->cells[which], &options, status, pose);
    }
    if (answered(s, gridfit_board_fit_map(s->board, s->shapes[which], &options, s->map))) {
        options.order = GRIDFIT_ORDER_RANDOM;
        options.corner = 0;
        status = gridfit_board_find(s->board, s->shapes[which], &options, &pose);
        require(!answered(s, status) ||
                    (status ? gridfit_map_count(s->map) == 0 : gridfit_map_get(s->map, pose)),
                "a random pose is in the map");
    }
}

static model_item take_item(trial *s) {
    const int32_t which = take_shape(s);
    model_item entry = {{.id = (uint64_t)take(s, 0, IDS - 1), .shape = s->shapes[which]},
                        s->cells[which]};
    entry.item.pose = take_pose(s);
    entry.item.allow = take_allow(s) | GRIDFIT_ONLY(entry.item.pose.orientation);
    entry.item.pinned = take(s, 0, 7) == 7;
    return entry;
}

/* The reference adds in 32 bits. */
static model_item take_near_item(trial *s) {
    model_item entry = take_item(s);
    entry.item.pose.row %= 1000;
    entry.item.pose.col %= 1000;
    return entry;
}

static void change_layout(trial *s) {
    uint32_t kinds[3];
    model_item entries[3];
    gridfit_change changes[3];
    gridfit_conflict conflicts[2] = {{0}, {0}};
    const size_t count = (size_t)take(s, 1, 3);
    for (size_t i = 0; i < count; i++) {
        kinds[i] = (uint32_t)take(s, GRIDFIT_CHANGE_ADD, GRIDFIT_CHANGE_REMOVE);
        entries[i] = take_near_item(s);
        changes[i] = (gridfit_change){kinds[i], 0, entries[i].item};
    }
    const gridfit_item *item = &changes[0].item;
    gridfit_status status = GRIDFIT_OK;
    switch (count == 1 ? kinds[0] : 0) {
    case GRIDFIT_CHANGE_ADD: status = gridfit_layout_add(s->layout, item); break;
    case GRIDFIT_CHANGE_MOVE: status = gridfit_layout_move(s->layout, item->id, item->pose); break;
    case GRIDFIT_CHANGE_REMOVE: status = gridfit_layout_remove(s->layout, item->id); break;
    default: status = gridfit_layout_apply(s->layout, changes, count, &conflicts[0]); break;
    }
    if (answered(s, status)) {
        require(status == model_apply(&s->bag, kinds, entries, count, &conflicts[1]), "a change");
        require(count == 1 || !memcmp(conflicts, conflicts + 1, sizeof *conflicts), "a conflict");
    }
}

static void insert_item(trial *s) {
    const uint32_t add = GRIDFIT_CHANGE_ADD;
    model_item entry = take_item(s);
    gridfit_rect within;
    gridfit_conflict conflict;
    gridfit_find_options options = take_query(s, &within);
    const model_item *present = model_get(&s->bag, entry.item.id);
    gridfit_pose *pose = &entry.item.pose;
    options.allow = entry.item.allow;
    const gridfit_status status =
        present ? gridfit_layout_find(s->layout, &entry.item, &options, pose)
                : gridfit_layout_insert(s->layout, &entry.item, &options, pose);
    if (answered(s, status)) {
        const grid board = model_board(&s->bag, present);
        options.gap = options.gap > s->bag.gap ? options.gap : s->bag.gap;
        options.margin = options.margin > s->bag.margin ? options.margin : s->bag.margin;
        check_found(board, entry.cells, &options, status, *pose);
        require(present || status || !model_apply(&s->bag, &add, &entry, 1, &conflict), "insert");
        grid_free(board);
    }
}

/* Whatever a sort does must be a legal batch of moves that leaves pinned items alone. */
static void sort_layout(trial *s) {
    const gridfit_status status = gridfit_layout_sort(
        s->layout, NULL, &GRIDFIT_SORT_OPTIONS(.budget = &GRIDFIT_BUDGET(.work = 100000)));
    if (!answered(s, status) || status == GRIDFIT_STOPPED) {
        return;
    }
    require(status == GRIDFIT_OK, "what lay there fits again");
    require(model_follow(&s->bag, s->layout), "a sort is legal, and pins hold");
}

static void copy_objects(trial *s) {
    gridfit_layout *layout = NULL;
    gridfit_board *board = NULL;
    if (answered(s, gridfit_layout_copy(s->layout, &layout))) {
        gridfit_layout_free(s->layout);
        s->layout = layout;
    }
    if (answered(s, gridfit_board_copy(s->board, &board))) {
        gridfit_board_free(s->board);
        s->board = board;
    }
}

static size_t take_pieces(trial *s, gridfit_piece *pieces, grid *cells) {
    const int32_t count = take(s, 1, MOST_PIECES);
    for (int32_t i = 0; i < count; i++) {
        const int32_t which = take_shape(s);
        pieces[i] = gridfit_piece_of(s->shapes[which], (uint32_t)take(s, 1, 3));
        pieces[i].allow = take_allow(s);
        cells[i] = s->cells[which];
    }
    return (size_t)count;
}

static void tile_board(trial *s) {
    gridfit_piece pieces[MOST_PIECES];
    grid cells[MOST_PIECES];
    naive_puzzle puzzle = {.board = s->taken, .count = take_pieces(s, pieces, cells)};
    for (size_t i = 0; i < puzzle.count; i++) {
        pieces[i].least = (uint32_t)take(s, 0, (int32_t)pieces[i].most);
        pieces[i].most = take(s, 0, 1) ? pieces[i].most : GRIDFIT_UNLIMITED;
        puzzle.pieces[i] =
            (naive_piece){cells[i], pieces[i].allow, pieces[i].least, pieces[i].most};
    }
    const gridfit_budget budget = GRIDFIT_BUDGET(.work = 100000);
    gridfit_tile_options options = GRIDFIT_TILE_OPTIONS(.budget = &budget);
    options.flags = (uint32_t)take(s, 0, 7);
    puzzle.loose = options.flags & GRIDFIT_TILE_LOOSE;
    puzzle.gap = options.gap = puzzle.loose ? take_spacing(s) : 0;
    puzzle.margin = options.margin = puzzle.loose ? take_spacing(s) : 0;
    gridfit_result *result = NULL;
    const gridfit_status status = gridfit_tile(s->board, pieces, puzzle.count, &options, &result);
    naive_solutions all = {NULL, 0};
    if (answered(s, status) && (status == GRIDFIT_OK || status == GRIDFIT_NO_FIT) &&
        s->taken.rows * s->taken.cols <= 36 && naive_tile(&puzzle, 2000, &all)) {
        size_t count = 0;
        naive_print print;
        const gridfit_placement *placements = gridfit_result_placements(result, &count);
        require((status == GRIDFIT_OK) == (all.count > 0), "whether a tiling exists");
        require(options.flags / 2 != 1 || gridfit_result_count(result) == all.count, "the count");
        require(options.flags / 2 || status || naive_check(&puzzle, placements, count, &print),
                "a tiling");
    }
    require(status != GRIDFIT_ERROR_ARGUMENT, "a puzzle is taken");
    free(all.prints);
    gridfit_result_free(result);
}

static void pack_pieces(trial *s) {
    gridfit_piece pieces[MOST_PIECES];
    grid cells[MOST_PIECES];
    const gridfit_budget budget = GRIDFIT_BUDGET(.work = (uint64_t)take(s, 1, 255) * 200);
    pack_case job = {cells, pieces, take_pieces(s, pieces, cells),
                     GRIDFIT_PACK_OPTIONS(.budget = &budget, .allocator = &s->allocator)};
    gridfit_pack_options *options = &job.options;
    int32_t *sides[] = {&options->rows, &options->cols, &options->max_rows, &options->max_cols};
    for (int32_t i = 0, given = take(s, 0, 15); i < 4; i++) {
        *sides[i] = given >> i & 1 ? take(s, 1, 20) : 0;
    }
    options->flags = (uint32_t)take(s, 0, 15);
    options->max_aspect = take_spacing(s);
    options->gap = take_spacing(s);
    options->margin = take_spacing(s);
    options->align = take_spacing(s);
    gridfit_result *result = NULL;
    const gridfit_status status = gridfit_pack(pieces, job.count, options, &result);
    if (answered(s, status) && status != GRIDFIT_ERROR_ARGUMENT) {
        require(status >= GRIDFIT_OK, "a packing has a result");
        const char *fault = pack_fault(&job, result);
        require(!fault, fault ? fault : "");
    }
    gridfit_result_free(result);
}

static void scan_weights(trial *s) {
    gridfit_piece pieces[MOST_PIECES];
    grid cells[MOST_PIECES];
    gridfit_window windows[4];
    size_t found = 0;
    const size_t count = take_pieces(s, pieces, cells);
    const int32_t how = take(s, 0, 3);
    const gridfit_window_options options =
        GRIDFIT_WINDOW_OPTIONS(.allocator = &s->allocator, .board = s->board, .smallest = how % 2,
                               .disjoint = how / 2);
    answered(s, gridfit_window_top(&s->weights, pieces, count, &options, windows, 4, &found));
    for (size_t i = 0; i < found; i++) {
        gridfit_window naive = windows[i];
        const grid oriented = grid_orient(cells[naive.piece], naive.pose.orientation);
        require(grid_test(s->taken, oriented, naive.pose.row, naive.pose.col) == GRIDFIT_OK &&
                    grid_window(&s->weights, oriented, &naive) && naive.sum == windows[i].sum,
                "a window");
        require(i == 0 || window_before(&windows[i - 1], &windows[i], how % 2), "their order");
        grid_free(oriented);
    }
}

static void check_board(const gridfit_board *board, grid expected) {
    const grid cells = grid_new(expected.rows, expected.cols);
    gridfit_board_export(board, cells.cells, (size_t)cells.rows * cells.cols);
    require(grid_equal(cells, expected) && gridfit_board_taken(board) == grid_count(expected),
            "a board's cells");
    grid_free(cells);
}

static void check_objects(const trial *s) {
    size_t count = 0;
    const gridfit_item *items = gridfit_layout_items(s->layout, &count);
    require(count == s->bag.count, "the number of items");
    for (size_t i = 0; i < count; i++) {
        const gridfit_item *expected = &s->bag.items[i].item;
        require(items[i].id == expected->id && same_pose(items[i].pose, expected->pose) &&
                    gridfit_shape_equal(items[i].shape, expected->shape),
                "an item");
    }
    const grid filled = model_board(&s->bag, NULL);
    check_board(gridfit_layout_board(s->layout), filled);
    check_board(s->board, s->taken);
    grid_free(filled);
}

/* Boards are small, or end near a word or a vector. */
static void open_trial(trial *s) {
    static const int32_t wide[] = {63, 64, 65, 129, 257};
    static int32_t values[8 * 257];
    const int32_t rows = take(s, 1, 8);
    const int32_t choice = take(s, 0, 63);
    const int32_t cols = choice < 59 ? 1 + choice % 10 : wide[choice - 59];
    rng source = {(uint64_t)take(s, 0, 255)};
    const int32_t scale = source.state % 2 ? 1 : INT32_MAX / 3;
    for (int32_t i = 0; i < rows * cols; i++) {
        values[i] = rng_between(&source, -3, 3) * scale;
    }
    s->weights = gridfit_view_of(values, GRIDFIT_I32, rows, cols);
    s->allocator = (gridfit_allocator){allocate_until_fused, release_block, s};
    s->taken = grid_new(rows, cols);
    s->bag.blocked = grid_new(rows, cols);
    s->bag.gap = take_spacing(s);
    s->bag.margin = take_spacing(s);
    const gridfit_layout_options options =
        GRIDFIT_LAYOUT_OPTIONS(.allocator = &s->allocator, .gap = s->bag.gap,
                               .margin = s->bag.margin);
    require(gridfit_board_create(rows, cols, &s->allocator, &s->board) == GRIDFIT_OK &&
                gridfit_map_create(&s->allocator, &s->map) == GRIDFIT_OK &&
                gridfit_layout_create(rows, cols, &options, &s->layout) == GRIDFIT_OK,
            "the objects");
    draw_shape(s);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const steps[])(trial *) = {draw_shape,  derive_shape,  fail_soon,     paint_board,
                                             edit_board,  find_on_board, change_layout, insert_item,
                                             sort_layout, copy_objects,  tile_board,    pack_pieces,
                                             scan_weights};
    trial s = {.next = data, .end = data + size};
    open_trial(&s);
    for (int32_t i = 0; i < MOST_STEPS && s.next < s.end; i++) {
        steps[take(&s, 0, sizeof steps / sizeof *steps - 1)](&s);
        check_objects(&s);
    }
    for (int32_t i = 0; i < s.shape_count; i++) {
        gridfit_shape_free(s.shapes[i]);
        grid_free(s.cells[i]);
    }
    gridfit_layout_free(s.layout);
    gridfit_map_free(s.map);
    gridfit_board_free(s.board);
    grid_free(s.bag.blocked);
    grid_free(s.taken);
    return 0;
}
