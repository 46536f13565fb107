#include "frames.h"

#include "outline.h"
#include "values.h"

static void put_text(json_object *object, const char *key, const char *text) {
    char *mended = mend_utf8(text_of("%s", text));
    put(object, key, json_object_new_string(mended));
    free(mended);
}

void frame_describe(const report *answer, gridfit_placement placement, json_object *object) {
    const gridfit_shape *shape = gridfit_set_pieces(answer->pieces.set)[placement.piece].shape;
    const piece_origin *origin = &answer->pieces.origins[placement.piece];
    const gridfit_cell trim = gridfit_shape_trim(shape);
    put(object, "size", pair_of(gridfit_shape_rows(shape), gridfit_shape_cols(shape)));
    put(object, "trim", pair_of(trim.row, trim.col));
    if (origin->png) {
        put(object, "source", pair_of(origin->rows, origin->cols));
    }
    if (origin->path) {
        put_text(object, "file", origin->path);
    }
    if (answer->atlas->outlines) {
        put(object, "outline", outline_of(shape, placement.pose));
    }
}

/* `corner` may be NULL. */
static json_object *rectangle_of(const gridfit_cell *corner, int32_t rows, int32_t cols) {
    json_object *object = checked(json_object_new_object());
    if (corner) {
        put_number(object, "x", corner->col);
        put_number(object, "y", corner->row);
    }
    put_number(object, "w", cols);
    put_number(object, "h", rows);
    return object;
}

/* A frame has the size of the sprite before it was turned. */
static json_object *frame_of(const report *answer, gridfit_placement placement) {
    const gridfit_shape *shape = gridfit_set_pieces(answer->pieces.set)[placement.piece].shape;
    const piece_origin *origin = &answer->pieces.origins[placement.piece];
    const int32_t rows = gridfit_shape_rows(shape);
    const int32_t cols = gridfit_shape_cols(shape);
    const gridfit_cell corner = {placement.pose.row, placement.pose.col};
    const gridfit_cell trim = origin->png ? gridfit_shape_trim(shape) : (gridfit_cell){0, 0};
    const grid_size whole = {origin->png ? origin->rows : rows, origin->png ? origin->cols : cols};
    json_object *frame = checked(json_object_new_object());
    put(frame, "frame", rectangle_of(&corner, rows, cols));
    put(frame, "rotated", json_object_new_boolean(placement.pose.orientation == GRIDFIT_TURN_90));
    put(frame, "trimmed", json_object_new_boolean(rows != whole.rows || cols != whole.cols));
    put(frame, "spriteSourceSize", rectangle_of(&trim, rows, cols));
    put(frame, "sourceSize", rectangle_of(NULL, whole.rows, whole.cols));
    return frame;
}

/* Counts one more use of a name, and returns how many there are now. */
static int32_t count_use(json_object *uses, const char *name) {
    const int32_t count = json_object_get_int(json_object_object_get(uses, name)) + 1;
    put_number(uses, name, count);
    return count;
}

/* The file of a sprite, with or without its folders; else the name of the piece. */
static const char *name_of(const piece_list *pieces, uint32_t piece, bool folders) {
    const piece_origin *origin = &pieces->origins[piece];
    if (!origin->png || !origin->path) {
        return gridfit_set_name(pieces->set, piece);
    }
    return folders ? origin->path : last_part_of(origin->path);
}

/* Keys must differ across all pages. Files of one name keep their folders, and what still repeats
 * is numbered. */
json_object *frames_keys(const report *answer) {
    json_object *list = checked(json_object_new_array());
    json_object *names = checked(json_object_new_object());
    json_object *keys = checked(json_object_new_object());
    for (uint32_t piece = 0; piece < gridfit_set_count(answer->pieces.set); piece++) {
        count_use(names, name_of(&answer->pieces, piece, false));
    }
    for (size_t i = 0; i < answer->placement_count; i++) {
        const gridfit_placement placement = answer->placements[i];
        const char *name = name_of(&answer->pieces, placement.piece, false);
        const bool shared = json_object_get_int(json_object_object_get(names, name)) > 1;
        char *key = mend_utf8(text_of("%s", name_of(&answer->pieces, placement.piece, shared)));
        for (int32_t uses = 0; (uses = count_use(keys, key)) > 1;) {
            char *numbered = text_of("%s#%" PRId32, key, uses);
            free(key);
            key = numbered;
        }
        append(list, json_object_new_string(key));
        free(key);
    }
    json_object_put(names);
    json_object_put(keys);
    return list;
}

static json_object *frames_of(const report *answer, const sheet *page, const json_object *keys) {
    json_object *frames = checked(json_object_new_object());
    for (size_t i = 0; i < page->count; i++) {
        const size_t index = page->indexes[i];
        put(frames, json_object_get_string(json_object_array_get_idx(keys, index)),
            frame_of(answer, answer->placements[index]));
    }
    return frames;
}

void frames_render_hash(const report *answer, const sheet *page, const json_object *keys,
                        const char *image_name, FILE *stream) {
    const grid_size size =
        page->number < answer->page_count ? answer->pages[page->number] : (grid_size){0, 0};
    json_object *meta = checked(json_object_new_object());
    put_text(meta, "app", "gridfit");
    put_text(meta, "version", gridfit_version());
    if (image_name) {
        put_text(meta, "image", image_name);
    }
    put_text(meta, "format", "RGBA8888");
    put(meta, "size", rectangle_of(NULL, size.rows, size.cols));
    put_text(meta, "scale", "1");
    json_object *whole = checked(json_object_new_object());
    put(whole, "frames", frames_of(answer, page, keys));
    put(whole, "meta", meta);
    print_value(stream, whole, JSON_C_TO_STRING_PRETTY);
    fputc('\n', stream);
    json_object_put(whole);
}
