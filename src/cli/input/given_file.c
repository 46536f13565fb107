/* The file of --given is the object that tile writes, or just its array of placements. People cut
 * it down and add to it by hand, so a placement may name its piece in either way, and a field that
 * is misspelt or of the wrong type is an error. */
#include "input/given_file.h"

#include <limits.h>

#include "json_values.h"

/* Messages count placements from 1, as they do lines. */
#define REFUSE(given, format, ...)                                                                 \
    fail("%s: placement %zu: " format, (given)->file, (given)->count + 1, __VA_ARGS__)

/* Some editors and shells put a byte order mark before UTF-8. */
#define UTF8_MARK "\xEF\xBB\xBF"

static json_object *parse_json(const source *file) {
    if (file->length >= INT_MAX) {
        fail("%s: the file has 2 GiB or more", file->name);
    }
    const size_t start = file->length >= 3 && memcmp(file->bytes, UTF8_MARK, 3) == 0 ? 3 : 0;
    json_tokener *tokener = checked(json_tokener_new());
    json_object *whole =
        json_tokener_parse_ex(tokener, file->bytes + start, (int)(file->length - start));
    const enum json_tokener_error error = json_tokener_get_error(tokener);
    const size_t end = start + json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    size_t line = 1;
    for (size_t i = 0; i < end; i++) {
        line += file->bytes[i] == '\n';
    }
    if (error != json_tokener_success) {
        fail("%s:%zu: this is not JSON in UTF-8: %s", file->name, line,
             json_tokener_error_desc(error == json_tokener_continue ? json_tokener_error_parse_eof
                                                                    : error));
    }
    if (end < file->length) {
        fail("%s:%zu: more follows the end of the JSON", file->name, line);
    }
    return whole;
}

/* The value of a field, or NULL if there is none. */
static json_object *field_of(const given_list *given, json_object *object, const char *key,
                             json_type type, const char *wanted) {
    json_object *value = NULL;
    if (json_object_object_get_ex(object, key, &value) && !json_object_is_type(value, type)) {
        REFUSE(given, "`%s` must be %s", key, wanted);
    }
    return value;
}

/* 90.0 is as whole as 90. A number past 32 bits becomes the nearest within them, which no check
 * lets pass. */
static int32_t number_of(const given_list *given, json_object *object, const char *key,
                         bool required) {
    json_object *value = json_object_object_get(object, key);
    if (!json_object_is_type(value, json_type_double) ||
        json_object_get_double(value) != json_object_get_int(value)) {
        value = field_of(given, object, key, json_type_int, "a whole number");
    }
    if (!value && required) {
        REFUSE(given, "it has no `%s`", key);
    }
    return json_object_get_int(value);
}

/* An object that has the index of the piece for each name, or -1 if several have that name. */
static json_object *index_by_name(const gridfit_set *pieces) {
    json_object *indexes = checked(json_object_new_object());
    for (size_t i = 0; i < gridfit_set_count(pieces); i++) {
        const char *name = gridfit_set_name(pieces, i);
        put_number(indexes, name, json_object_object_get(indexes, name) ? -1 : (int64_t)i);
    }
    return indexes;
}

static uint32_t piece_of(const given_list *given, json_object *object, const gridfit_set *pieces,
                         json_object *indexes) {
    const size_t count = gridfit_set_count(pieces);
    const char *name =
        json_object_get_string(field_of(given, object, "name", json_type_string, "a string"));
    if (json_object_object_get_ex(object, "piece", NULL)) {
        const uint32_t piece = (uint32_t)number_of(given, object, "piece", true);
        if (piece >= count) {
            REFUSE(given, "there is no such piece: `piece` is from 0 to %zu", count - 1);
        }
        if (name && strcmp(name, gridfit_set_name(pieces, piece)) != 0) {
            REFUSE(given,
                   "piece %" PRIu32 " is `%s`, not `%s`; leave out `piece` to go by the name",
                   piece, gridfit_set_name(pieces, piece), name);
        }
        return piece;
    }
    if (!name) {
        REFUSE(given, "it has no %s", "`piece` and no `name`");
    }
    json_object *index = json_object_object_get(indexes, name);
    if (!index) {
        REFUSE(given, "no piece is named `%s`", name);
    }
    if (json_object_get_int(index) < 0) {
        REFUSE(given, "several pieces are named `%s`; say which with `piece`", name);
    }
    return (uint32_t)json_object_get_int(index);
}

static void refuse_unknown_fields(const given_list *given, json_object *object) {
    static const char *const known[] = {"piece", "name", "row", "col", "rotation", "flip", "sum"};
    const struct json_object_iterator end = json_object_iter_end(object);
    for (struct json_object_iterator field = json_object_iter_begin(object);
         !json_object_iter_equal(&field, &end); json_object_iter_next(&field)) {
        const char *key = json_object_iter_peek_name(&field);
        size_t i = 0;
        while (i < COUNT(known) && strcmp(key, known[i]) != 0) {
            i++;
        }
        if (i == COUNT(known)) {
            REFUSE(given, "`%s` is none of piece, name, row, col, rotation and flip", key);
        }
    }
}

static gridfit_placement placement_of(const given_list *given, json_object *object,
                                      const gridfit_set *pieces, json_object *indexes) {
    if (!json_object_is_type(object, json_type_object)) {
        REFUSE(given, "it must be an object such as %s", "{\"name\":\"L\",\"row\":0,\"col\":0}");
    }
    refuse_unknown_fields(given, object);
    const int32_t rotation = number_of(given, object, "rotation", false);
    if (rotation < 0 || rotation > 270 || rotation % 90 != 0) {
        REFUSE(given, "`rotation` must be %s", "0, 90, 180 or 270");
    }
    const bool flip = json_object_get_boolean(
        field_of(given, object, "flip", json_type_boolean, "true or false"));
    gridfit_placement placement = {.piece = piece_of(given, object, pieces, indexes)};
    placement.pose.row = number_of(given, object, "row", true);
    placement.pose.col = number_of(given, object, "col", true);
    placement.pose.orientation = (gridfit_orientation)(rotation / 90 + (flip ? GRIDFIT_FLIP_0 : 0));
    return placement;
}

given_list given_load(loader *inputs, const gridfit_set *pieces) {
    if (!inputs->asked->tile.given) {
        return (given_list){0};
    }
    const source file = source_read(inputs, inputs->asked->tile.given);
    given_list given = {.file = file.name};
    json_object *whole = parse_json(&file);
    free(file.bytes);
    if (json_object_object_get(whole, "solutions") || json_object_object_get(whole, "count")) {
        fail("%s: this is a count or a list of solutions; give the placements of one", given.file);
    }
    json_object *list = whole;
    if (json_object_is_type(whole, json_type_object)) {
        list = json_object_object_get(whole, "placements");
    }
    if (!json_object_is_type(list, json_type_array)) {
        fail("%s: this is neither an array of placements nor an object with `placements`",
             given.file);
    }
    const size_t count = json_object_array_length(list);
    given.placements = allocate(count, sizeof *given.placements);
    json_object *indexes = index_by_name(pieces);
    for (; given.count < count; given.count++) {
        given.placements[given.count] =
            placement_of(&given, json_object_array_get_idx(list, given.count), pieces, indexes);
    }
    json_object_put(indexes);
    json_object_put(whole);
    return given;
}

void given_refuse(const given_list *given, const gridfit_set *pieces, const gridfit_error *error) {
    const gridfit_placement at = given->placements[error->offset];
    fail("%s: placement %" PRIu64 ", `%s` at row %d, col %d: %s", given->file, error->offset + 1,
         gridfit_set_name(pieces, at.piece), (int)at.pose.row, (int)at.pose.col, error->message);
}
