/* What a layout stores: its pool of shapes, its items and its zones. Hash tables find a shape by
 * its cells and an item by its id, and a grid of owners finds the item on a cell. Each takes
 * constant time, so a change costs only in proportion to its item. */
#include "layout/layout.h"

#include "core/base/check.h"
#include "core/board/grown.h"
#include "core/shape/bits.h"

/* The first item makes room for so many shapes and items, or a bag would grow five times. */
#define GRIDFIT_FIRST_SHAPES 16
#define GRIDFIT_FIRST_ITEMS 24

/* This takes one multiplication a word, a third of what gridfit_shape_hash does. A tiny shape's
 * list of cells has a fixed length, and so takes no branch. */
static inline uint32_t gridfit_pool_hash(const gridfit_shape *shape) {
    uint64_t hash = (uint64_t)(uint32_t)shape->trim.row << 32 | (uint32_t)shape->trim.col;
    if (shape->lists) {
        uint64_t halves[2];
        memcpy(halves, shape->lists, sizeof halves);
        return (uint32_t)(gridfit_mix((hash + halves[0]) * 16 + halves[1]) >> 32);
    }
    for (size_t at = 0; at < gridfit_shape_span(shape); at++) {
        hash = ((hash ^ hash >> 32) + shape->words[at]) * 0x9E3779B97F4A7C15U;
    }
    return (uint32_t)(hash >> 32);
}

static inline bool gridfit_pool_same(const gridfit_shape *copy, const gridfit_shape *shape) {
    bool same = copy->rows == shape->rows && copy->cols == shape->cols &&
                copy->trim.row == shape->trim.row && copy->trim.col == shape->trim.col;
    if (copy->lists && shape->lists) {
        return same && memcmp(copy->lists, shape->lists, sizeof *copy->lists) == 0;
    }
    for (size_t at = 0; same && at < gridfit_shape_span(shape); at++) {
        same = copy->words[at] == shape->words[at];
    }
    return same;
}

static inline gridfit_pooled *gridfit_pool_find(gridfit_layout *layout, const gridfit_shape *shape,
                                                uint32_t hash) {
    uint32_t cursor = 0;
    uint32_t index = 0;
    while ((index = gridfit_lookup_next(&layout->by_cells, hash, &cursor)) != GRIDFIT_NOT_FOUND) {
        if (gridfit_pool_same(layout->pool[index].shape, shape)) {
            return &layout->pool[index];
        }
    }
    return NULL;
}

gridfit_pooled *gridfit_pool_get(gridfit_layout *layout, const gridfit_shape *shape) {
    return gridfit_pool_find(layout, shape, gridfit_pool_hash(shape));
}

static const gridfit_shape *gridfit_pooled_use(gridfit_pooled *entry) {
    entry->uses++;
    return entry->shape;
}

const gridfit_shape *gridfit_pool_take(gridfit_layout *layout, const gridfit_shape *shape) {
    const gridfit_allocator *allocator = &layout->allocator;
    const uint32_t hash = gridfit_pool_hash(shape);
    gridfit_pooled *found = gridfit_pool_find(layout, shape, hash);
    if (found) {
        return gridfit_pooled_use(found);
    }
    if (layout->pool_count == layout->pool_capacity) {
        const size_t room = layout->pool_count > 0 ? 2 * layout->pool_count : GRIDFIT_FIRST_SHAPES;
        if (!gridfit_lookup_reserve(&layout->by_cells, allocator, room)) {
            return NULL;
        }
        gridfit_pooled *pool =
            GRIDFIT_RESERVE(allocator, gridfit_pooled, layout->pool, &layout->pool_capacity, room);
        if (!pool) {
            return NULL;
        }
        layout->pool = pool;
    }
    gridfit_shape *copy = NULL;
    if (gridfit_shape_clone(shape, allocator, &copy) != GRIDFIT_OK) {
        return NULL;
    }
    const gridfit_pooled entry = {copy, hash, 1, NULL};
    gridfit_lookup_add(&layout->by_cells, hash, (uint32_t)layout->pool_count);
    layout->pool[layout->pool_count++] = entry;
    return entry.shape;
}

static void gridfit_pooled_free(const gridfit_pooled *entry, const gridfit_allocator *allocator) {
    gridfit_shape_free(entry->shape);
    if (entry->resume) {
        gridfit_resume_release(entry->resume, allocator);
        GRIDFIT_DELETE(allocator, gridfit_resume, entry->resume, 1);
    }
}

/* The last entry of the pool takes the place of one that is freed. */
void gridfit_pool_drop(gridfit_layout *layout, const gridfit_shape *copy) {
    gridfit_pooled *entry = gridfit_pool_get(layout, copy);
    GRIDFIT_ASSERT(entry && entry->shape == copy && entry->uses > 0);
    if (--entry->uses > 0) {
        return;
    }
    const uint32_t index = (uint32_t)(entry - layout->pool);
    gridfit_pooled_free(entry, &layout->allocator);
    gridfit_lookup_remove(&layout->by_cells, entry->hash, index);
    if (index < --layout->pool_count) {
        *entry = layout->pool[layout->pool_count];
        gridfit_lookup_remove(&layout->by_cells, entry->hash, (uint32_t)layout->pool_count);
        gridfit_lookup_add(&layout->by_cells, entry->hash, index);
    }
}

bool gridfit_item_posed(const gridfit_layout *layout, const gridfit_item *item) {
    return gridfit_item_valid(layout, item) && item->pose.orientation < GRIDFIT_ORIENTATIONS &&
           (gridfit_item_allow(item) & GRIDFIT_ONLY(item->pose.orientation));
}

const gridfit_item *gridfit_layout_items(const gridfit_layout *layout, size_t *count) {
    if (count) {
        *count = layout ? layout->count : 0;
    }
    return layout ? layout->items : NULL;
}

const gridfit_item *gridfit_layout_get(const gridfit_layout *layout, uint64_t id) {
    for (uint32_t cursor = 0; layout && id <= layout->greatest_id;) {
        const uint32_t index = gridfit_lookup_next(&layout->by_id, gridfit_id_hash(id), &cursor);
        if (index == GRIDFIT_NOT_FOUND) {
            break;
        }
        if (layout->items[index].id == id) {
            return &layout->items[index];
        }
    }
    return NULL;
}

static uint32_t *gridfit_layout_owner(const gridfit_layout *layout, int32_t row, int32_t col) {
    return layout->owners + (size_t)row * layout->blocked.cols + col;
}

const gridfit_item *gridfit_layout_at(const gridfit_layout *layout, int32_t row, int32_t col) {
    const bool owned = layout && gridfit_bits_get(&layout->board->cells, row, col) &&
                       !gridfit_bits_get(&layout->blocked, row, col);
    GRIDFIT_ASSERT(!owned || *gridfit_layout_owner(layout, row, col) < layout->count);
    return owned ? &layout->items[*gridfit_layout_owner(layout, row, col)] : NULL;
}

gridfit_status gridfit_layout_reserve(gridfit_layout *layout, size_t count) {
    if (count > GRIDFIT_MAX_ITEMS) {
        return GRIDFIT_ERROR_LIMIT;
    }
    if (count <= layout->capacity && count <= layout->by_id.size / 2 && layout->items) {
        return GRIDFIT_OK;
    }
    if (count > 0 && count < GRIDFIT_FIRST_ITEMS) {
        count = GRIDFIT_FIRST_ITEMS;
    }
    /* The items come last, so that they stay where they are if the call fails. */
    if (!gridfit_lookup_reserve(&layout->by_id, &layout->allocator, count)) {
        return GRIDFIT_ERROR_MEMORY;
    }
    gridfit_item *items =
        GRIDFIT_RESERVE(&layout->allocator, gridfit_item, layout->items, &layout->capacity, count);
    if (!items) {
        return GRIDFIT_ERROR_MEMORY;
    }
    layout->items = items;
    return GRIDFIT_OK;
}

/* Writes an item's index into the owners of its cells. */
static void gridfit_layout_own(gridfit_layout *layout, uint32_t index) {
    const gridfit_pose pose = layout->items[index].pose;
    const gridfit_bits bits = gridfit_item_bits(&layout->items[index]);
    const ptrdiff_t stride = layout->blocked.cols;
    uint32_t *owners = gridfit_layout_owner(layout, pose.row, pose.col);
    const gridfit_cell_list *lists = layout->items[index].shape->lists;
    if (lists) {
        const gridfit_cell_list list = lists[pose.orientation];
        for (int i = 0; i < GRIDFIT_TINY_CELLS; i++) {
            owners[list.rows[i] * stride + list.cols[i]] = index;
        }
        return;
    }
    for (gridfit_run run = {0, 0, 0}; gridfit_bits_next_run(&bits, &run);) {
        for (int32_t col = run.begin; col < run.end; col++) {
            owners[run.row * stride + col] = index;
        }
    }
}

void gridfit_layout_follow(gridfit_layout *layout, const gridfit_bits *bits, int32_t row,
                           int32_t col, bool taken) {
    const gridfit_bounds cells = gridfit_bounds_of(row, col, bits->rows, bits->cols);
    if (!taken) {
        gridfit_frees_note(&layout->frees, cells);
    }
    if (layout->gap > 0 && taken) {
        gridfit_grown_take(layout->grown, layout->gap, bits, row, col);
    } else if (layout->gap > 0) {
        gridfit_grown_follow(layout->grown, layout->gap, layout->board, cells, true);
    }
}

void gridfit_layout_lift(gridfit_layout *layout, const gridfit_item *item) {
    const gridfit_bits bits = gridfit_item_bits(item);
    GRIDFIT_ASSERT(gridfit_bits_shared(&layout->board->cells, &bits, item->pose.row,
                                       item->pose.col) == item->shape->area);
    gridfit_board_erase(layout->board, item->shape, item->pose);
    gridfit_layout_follow(layout, &bits, item->pose.row, item->pose.col, false);
}

void gridfit_layout_put(gridfit_layout *layout, const gridfit_item *item, gridfit_pose pose) {
    const uint32_t index = (uint32_t)(item - layout->items);
    layout->items[index].pose = pose;
    GRIDFIT_ASSERT(gridfit_item_posed(layout, item));
    GRIDFIT_ASSERT(gridfit_board_test(layout->grown, item->shape, pose) == GRIDFIT_OK);
    gridfit_board_place(layout->board, item->shape, pose);
    if (layout->gap > 0) {
        const gridfit_bits bits = gridfit_item_bits(item);
        gridfit_layout_follow(layout, &bits, pose.row, pose.col, true);
    }
    gridfit_layout_own(layout, index);
}

void gridfit_layout_append(gridfit_layout *layout, const gridfit_item *item,
                           const gridfit_shape *copy, gridfit_pose pose) {
    GRIDFIT_ASSERT(layout->count < layout->capacity);
    GRIDFIT_ASSERT(!gridfit_layout_get(layout, item->id));
    const uint32_t index = (uint32_t)layout->count++;
    const gridfit_item own = {item->id,     copy, pose, item->allow | gridfit_item_allow(item),
                              item->pinned, 0};
    layout->items[index] = own;
    if (GRIDFIT_ZONE_OF(item->allow)) {
        gridfit_zone_entry *zone = &layout->zones[GRIDFIT_ZONE_OF(item->allow) - 1];
        layout->items[index].reserved = zone->mark;
        zone->uses++;
    }
    gridfit_lookup_add(&layout->by_id, gridfit_id_hash(item->id), index);
    if (item->id > layout->greatest_id) {
        layout->greatest_id = item->id;
    }
    gridfit_layout_put(layout, &layout->items[index], pose);
}

void gridfit_layout_discard(gridfit_layout *layout, const gridfit_item *item) {
    const uint32_t index = (uint32_t)(item - layout->items);
    const uint32_t last = (uint32_t)--layout->count;
    gridfit_layout_lift(layout, item);
    if (GRIDFIT_ZONE_OF(item->allow)) {
        layout->zones[GRIDFIT_ZONE_OF(item->allow) - 1].uses--;
    }
    gridfit_pool_drop(layout, item->shape);
    gridfit_lookup_remove(&layout->by_id, gridfit_id_hash(item->id), index);
    if (index < last) {
        const uint32_t hash = gridfit_id_hash(layout->items[last].id);
        layout->items[index] = layout->items[last];
        gridfit_lookup_remove(&layout->by_id, hash, last);
        gridfit_lookup_add(&layout->by_id, hash, index);
        gridfit_layout_own(layout, index);
    }
}

gridfit_status gridfit_layout_admit(gridfit_layout *layout, const gridfit_item *item,
                                    gridfit_pooled *entry, gridfit_pose pose) {
    const gridfit_shape *copy =
        entry ? gridfit_pooled_use(entry) : gridfit_pool_take(layout, item->shape);
    if (!copy) {
        return GRIDFIT_ERROR_MEMORY;
    }
    const gridfit_status status = gridfit_layout_reserve(layout, layout->count + 1);
    if (status == GRIDFIT_OK) {
        gridfit_layout_append(layout, item, copy, pose);
    } else {
        gridfit_pool_drop(layout, copy);
    }
    return status;
}

/* A layout is one block, counted in words: the struct, the blocked cells and the owners. */
#define GRIDFIT_LAYOUT_HEAD ((sizeof(gridfit_layout) + 7) / 8)

static uint64_t gridfit_layout_words(int32_t rows, int32_t cols) {
    return GRIDFIT_LAYOUT_HEAD + gridfit_bits_size(rows, cols) + ((uint64_t)rows * cols + 1) / 2;
}

void gridfit_layout_free(gridfit_layout *layout) {
    if (layout) {
        const gridfit_allocator allocator = layout->allocator;
        GRIDFIT_DELETE(&allocator, gridfit_item, layout->items, layout->capacity);
        gridfit_lookup_release(&layout->by_id, &allocator);
        for (size_t i = 0; i < layout->pool_count; i++) {
            gridfit_pooled_free(&layout->pool[i], &allocator);
        }
        GRIDFIT_DELETE(&allocator, gridfit_pooled, layout->pool, layout->pool_capacity);
        gridfit_lookup_release(&layout->by_cells, &allocator);
        for (uint32_t i = 0; i < layout->zone_count; i++) {
            gridfit_shape_free(layout->zones[i].cells.shape);
        }
        GRIDFIT_DELETE(&allocator, gridfit_zone_entry, layout->zones, layout->zone_capacity);
        gridfit_board_free(layout->gap > 0 ? layout->grown : NULL);
        gridfit_board_free(layout->board);
        GRIDFIT_DELETE(&allocator, uint64_t, layout,
                       gridfit_layout_words(layout->blocked.rows, layout->blocked.cols));
    }
}

/* A board on which the cells within `gap` of `blocked`, unless that is NULL, are taken. */
static gridfit_status gridfit_layout_make_board(const gridfit_layout *layout,
                                                const gridfit_bits *blocked, int32_t gap,
                                                gridfit_board **board) {
    GRIDFIT_TRY(
        gridfit_board_make(layout->blocked.rows, layout->blocked.cols, &layout->allocator, board));
    if (blocked) {
        gridfit_bits_paint(&(*board)->cells, blocked, 0, 0, true);
        gridfit_bits_dilate(&(*board)->cells, gap, NULL);
        gridfit_board_refresh(*board);
    }
    return GRIDFIT_OK;
}

/* Fills a new layout from `blocked`, and with the zones and items of `model`. Each may be NULL. */
static gridfit_status gridfit_layout_fill(gridfit_layout *layout, const gridfit_bits *blocked,
                                          const gridfit_layout *model) {
    if (blocked) {
        gridfit_bits_paint(&layout->blocked, blocked, 0, 0, true);
    }
    GRIDFIT_TRY(gridfit_layout_make_board(layout, blocked, 0, &layout->board));
    if (layout->gap > 0) {
        GRIDFIT_TRY(gridfit_layout_make_board(layout, blocked, layout->gap, &layout->grown));
    } else {
        layout->grown = layout->board;
    }
    for (uint32_t zone = 0; model && zone < model->zone_count;) {
        const gridfit_zone *cells = &model->zones[zone].cells;
        GRIDFIT_TRY(gridfit_layout_add_zone(layout, cells->shape, cells->pose, &zone));
    }
    const size_t count = model ? model->count : 0;
    GRIDFIT_TRY(gridfit_layout_reserve(layout, count));
    for (size_t index = 0; index < count; index++) {
        GRIDFIT_TRY(
            gridfit_layout_admit(layout, &model->items[index], NULL, model->items[index].pose));
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_layout_make(int32_t rows, int32_t cols,
                                          const gridfit_layout_options *options,
                                          const gridfit_layout *model, gridfit_layout **layout) {
    gridfit_allocator allocator;
    GRIDFIT_TRY(gridfit_allocator_read(options->allocator, &allocator));
    uint64_t *block = GRIDFIT_NEW(&allocator, uint64_t, gridfit_layout_words(rows, cols));
    if (!block) {
        return GRIDFIT_ERROR_MEMORY;
    }
    const size_t zeroed = GRIDFIT_LAYOUT_HEAD + gridfit_bits_size(rows, cols);
    gridfit_layout *made = (gridfit_layout *)memset(block, 0, zeroed * sizeof *block);
    const gridfit_bits none = {block + GRIDFIT_LAYOUT_HEAD, rows, rows, cols};
    made->allocator = allocator;
    made->blocked = none;
    made->owners = (uint32_t *)(block + zeroed);
    made->gap = options->gap;
    made->margin = options->margin;
    const bool blocks = options->blocked && options->blocked->taken > 0;
    const gridfit_bits *given = blocks ? &options->blocked->cells : NULL;
    const gridfit_status status = gridfit_layout_fill(made, model ? &model->blocked : given, model);
    if (status != GRIDFIT_OK) {
        gridfit_layout_free(made);
        return status;
    }
    *layout = made;
    return GRIDFIT_OK;
}

gridfit_status gridfit_layout_create(int32_t rows, int32_t cols,
                                     const gridfit_layout_options *options,
                                     gridfit_layout **layout) {
    gridfit_layout_options read;
    GRIDFIT_TRY(gridfit_options_read(options, &read, sizeof read));
    const gridfit_board *blocked = read.blocked;
    if (!layout || read.reserved ||
        (blocked && (blocked->cells.rows != rows || blocked->cells.cols != cols))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_size_check(rows, cols));
    GRIDFIT_TRY(gridfit_spacing_check(read.gap));
    GRIDFIT_TRY(gridfit_spacing_check(read.margin));
    return gridfit_layout_make(rows, cols, &read, NULL, layout);
}

gridfit_status gridfit_layout_copy(const gridfit_layout *layout, gridfit_layout **copy) {
    if (!layout || !copy) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_layout_options options = {sizeof options, 0,           &layout->allocator,
                                            NULL,           layout->gap, layout->margin};
    return gridfit_layout_make(layout->board->cells.rows, layout->board->cells.cols, &options,
                               layout, copy);
}

const gridfit_board *gridfit_layout_board(const gridfit_layout *layout) {
    return layout ? layout->board : NULL;
}

gridfit_status gridfit_layout_blocked(const gridfit_layout *layout, gridfit_board **blocked) {
    if (!layout || !blocked) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    return gridfit_layout_make_board(layout, &layout->blocked, 0, blocked);
}

static gridfit_status gridfit_zone_check(const gridfit_layout *layout, const gridfit_shape *cells,
                                         gridfit_pose pose) {
    if (!layout || !cells || pose.orientation >= GRIDFIT_ORIENTATIONS) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits box = gridfit_shape_bits(cells, pose.orientation);
    if (!gridfit_bits_hold(&layout->blocked, pose.row, pose.col, box.rows, box.cols)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    return GRIDFIT_OK;
}

/* Writes the entry of a zone that no item has, or leaves it alone. The mark depends only on the
 * number and on which cells are in the zone, so it is the same in a copy or a reloaded layout. */
static gridfit_status gridfit_zone_write(gridfit_layout *layout, uint32_t zone,
                                         const gridfit_shape *cells, gridfit_pose pose) {
    const gridfit_bits bits = gridfit_shape_bits(cells, pose.orientation);
    const uint64_t place = (uint64_t)pose.row << 32 | (uint64_t)pose.col;
    const uint16_t hash = (uint16_t)gridfit_mix(gridfit_bits_hash(&bits) + gridfit_mix(place));
    gridfit_zone_entry entry = {{NULL, pose}, GRIDFIT_IN_ZONE(zone) | hash, 0};
    GRIDFIT_TRY(gridfit_shape_clone(cells, &layout->allocator, &entry.cells.shape));
    layout->zones[zone - 1] = entry;
    return GRIDFIT_OK;
}

gridfit_status gridfit_layout_add_zone(gridfit_layout *layout, const gridfit_shape *cells,
                                       gridfit_pose pose, uint32_t *zone) {
    if (!zone) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_zone_check(layout, cells, pose));
    if (layout->zone_count == GRIDFIT_MAX_ZONES) {
        return GRIDFIT_ERROR_LIMIT;
    }
    gridfit_zone_entry *zones =
        GRIDFIT_RESERVE(&layout->allocator, gridfit_zone_entry, layout->zones,
                        &layout->zone_capacity, layout->zone_count + 1);
    if (!zones) {
        return GRIDFIT_ERROR_MEMORY;
    }
    layout->zones = zones;
    GRIDFIT_TRY(gridfit_zone_write(layout, layout->zone_count + 1, cells, pose));
    *zone = ++layout->zone_count;
    return GRIDFIT_OK;
}

gridfit_status gridfit_layout_set_zone(gridfit_layout *layout, uint32_t zone,
                                       const gridfit_shape *cells, gridfit_pose pose) {
    if (!gridfit_layout_zone(layout, zone, NULL)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_zone_check(layout, cells, pose));
    const gridfit_zone_entry before = layout->zones[zone - 1];
    if (before.uses > 0) {
        return GRIDFIT_OVERLAP;
    }
    GRIDFIT_TRY(gridfit_zone_write(layout, zone, cells, pose));
    gridfit_shape_free(before.cells.shape);
    return GRIDFIT_OK;
}

const gridfit_shape *gridfit_layout_zone(const gridfit_layout *layout, uint32_t zone,
                                         gridfit_pose *pose) {
    if (!layout || zone == 0 || zone > layout->zone_count) {
        return NULL;
    }
    if (pose) {
        *pose = layout->zones[zone - 1].cells.pose;
    }
    return layout->zones[zone - 1].cells.shape;
}
