/* cut_sprites JSON IMAGE PAGE EXTRUDE: cuts each sprite of a page back out of an atlas, as an
 * engine would, and compares it with its file. Prints how many there were. It shares no code with
 * the command. In TexturePacker's format, a key is taken as the path of the file. */
#include <json.h>
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct picture {
    int rows, cols;
    uint64_t *pixels; /* 16 bits to a channel, with alpha lowest */
} picture;

typedef struct cut {
    const char *file;
    int row, col, turns;
    bool flip;
    int rows, cols; /* before turning */
    int trim_row, trim_col, source_rows, source_cols;
    json_object *outline; /* NULL: the whole box */
} cut;

static void require(bool holds, const char *file, const char *what) {
    if (!holds) {
        fprintf(stderr, "%s: %s\n", file, what);
        exit(1);
    }
}

static picture read_picture(const char *path) {
    FILE *file = fopen(path, "rb");
    require(file != NULL, path, "cannot be read");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_png(png, info, PNG_TRANSFORM_EXPAND_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);
    picture read = {(int)png_get_image_height(png, info), (int)png_get_image_width(png, info),
                    NULL};
    const int bytes = 2 * png_get_channels(png, info);
    read.pixels = calloc((size_t)read.rows * read.cols, sizeof *read.pixels);
    require(read.pixels != NULL, path, "out of memory");
    for (int i = 0; i < read.rows * read.cols; i++) {
        const png_byte *row = png_get_rows(png, info)[i / read.cols];
        for (int byte = 0; byte < 8; byte++) {
            const int value = byte < bytes ? row[i % read.cols * bytes + byte] : 0xFF;
            read.pixels[i] = read.pixels[i] << 8 | (uint64_t)value;
        }
    }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return read;
}

static int field(json_object *object, const char *key) {
    json_object *value = NULL;
    require(json_object_object_get_ex(object, key, &value), key, "no such field");
    return json_object_get_int(value);
}

static int element(json_object *array, size_t index) {
    return json_object_get_int(json_object_array_get_idx(array, index));
}

/* How many times the outline winds clockwise round a cell. */
static int winding(json_object *outline, int row, int col) {
    int turns = 0;
    for (size_t i = 0; i < json_object_array_length(outline); i++) {
        json_object *path = json_object_array_get_idx(outline, i);
        const size_t count = json_object_array_length(path);
        for (size_t j = 0; j < count; j++) {
            json_object *from = json_object_array_get_idx(path, j);
            json_object *to = json_object_array_get_idx(path, (j + 1) % count);
            if (element(from, 1) > col) {
                turns += (element(from, 0) <= row) - (element(to, 0) <= row);
            }
        }
    }
    return turns;
}

/* What the atlas shows for a pixel of the trimmed sprite, which may lie in its extrusion. */
static uint64_t shown(const cut *sprite, picture atlas, int row, int col) {
    int rows = sprite->rows;
    int cols = sprite->cols;
    col = sprite->flip ? cols - 1 - col : col;
    for (int turn = 0; turn < sprite->turns; turn++) {
        const int old_row = row;
        const int old_rows = rows;
        row = col;
        col = old_rows - 1 - old_row;
        rows = cols;
        cols = old_rows;
    }
    row += sprite->row;
    col += sprite->col;
    require(row >= 0 && col >= 0 && row < atlas.rows && col < atlas.cols, sprite->file, "outside");
    const int turns = sprite->outline ? winding(sprite->outline, row, col) : 1;
    require(turns == 0 || turns == 1, sprite->file, "the outline winds the wrong way");
    return turns ? atlas.pixels[row * atlas.cols + col] : 0;
}

static int nearest(int index, int count) {
    return index < 0 ? 0 : index >= count ? count - 1 : index;
}

static void compare(const cut *sprite, picture atlas, int extrude) {
    const picture source = read_picture(sprite->file);
    require(source.rows == sprite->source_rows && source.cols == sprite->source_cols, sprite->file,
            "the source size is wrong");
    for (int i = 0; i < source.rows * source.cols; i++) {
        const int row = i / source.cols - sprite->trim_row;
        const int col = i % source.cols - sprite->trim_col;
        const bool kept = row == nearest(row, sprite->rows) && col == nearest(col, sprite->cols);
        const uint64_t pixel = kept ? shown(sprite, atlas, row, col) : 0;
        require(pixel == source.pixels[i] || ((pixel | source.pixels[i]) & 0xFFFF) == 0,
                sprite->file, "a pixel differs");
    }
    for (int row = -extrude; extrude > 0 && row < sprite->rows + extrude; row++) {
        for (int col = -extrude; col < sprite->cols + extrude; col++) {
            require(shown(sprite, atlas, row, col) == shown(sprite, atlas,
                                                            nearest(row, sprite->rows),
                                                            nearest(col, sprite->cols)),
                    sprite->file, "an edge pixel is not repeated");
        }
    }
    free(source.pixels);
}

static cut cut_of_placement(json_object *placement) {
    json_object *size = json_object_object_get(placement, "size");
    json_object *trim = json_object_object_get(placement, "trim");
    json_object *source = json_object_object_get(placement, "source");
    return (cut){json_object_get_string(json_object_object_get(placement, "file")),
                 field(placement, "row"),
                 field(placement, "col"),
                 field(placement, "rotation") / 90,
                 field(placement, "flip"),
                 element(size, 0),
                 element(size, 1),
                 element(trim, 0),
                 element(trim, 1),
                 element(source, 0),
                 element(source, 1),
                 json_object_object_get(placement, "outline")};
}

static cut cut_of_frame(const char *key, json_object *entry) {
    json_object *frame = json_object_object_get(entry, "frame");
    json_object *trim = json_object_object_get(entry, "spriteSourceSize");
    json_object *source = json_object_object_get(entry, "sourceSize");
    return (cut){key,
                 field(frame, "y"),
                 field(frame, "x"),
                 field(entry, "rotated"),
                 false,
                 field(frame, "h"),
                 field(frame, "w"),
                 field(trim, "y"),
                 field(trim, "x"),
                 field(source, "h"),
                 field(source, "w"),
                 NULL};
}

int main(int argc, char **argv) {
    require(argc == 5, "cut_sprites", "takes JSON IMAGE PAGE EXTRUDE");
    json_object *whole = json_object_from_file(argv[1]);
    json_object *frames = json_object_object_get(whole, "frames");
    json_object *placements = json_object_object_get(whole, "placements");
    require(frames || placements, argv[1], "describes no atlas");
    const picture atlas = read_picture(argv[2]);
    const int extrude = (int)strtol(argv[4], NULL, 10);
    int count = 0;
    for (size_t i = 0; placements && i < json_object_array_length(placements); i++) {
        json_object *placement = json_object_array_get_idx(placements, i);
        if (field(placement, "page") == strtol(argv[3], NULL, 10)) {
            const cut sprite = cut_of_placement(placement);
            compare(&sprite, atlas, extrude);
            count++;
        }
    }
    if (frames) {
        const struct json_object_iterator end = json_object_iter_end(frames);
        for (struct json_object_iterator at = json_object_iter_begin(frames);
             !json_object_iter_equal(&at, &end); json_object_iter_next(&at), count++) {
            const cut sprite =
                cut_of_frame(json_object_iter_peek_name(&at), json_object_iter_peek_value(&at));
            compare(&sprite, atlas, extrude);
        }
    }
    printf("%d\n", count);
    free(atlas.pixels);
    json_object_put(whole);
    return 0;
}
