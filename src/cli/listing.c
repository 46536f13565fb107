#include "listing.h"

static void note_notice(void *noticed, const gridfit_error *notice) {
    (void)notice;
    *(bool *)noticed = true;
}

/* Whether the library reads a heading as this name, and says nothing of it. */
static bool reads_back(const char *name, const char *count) {
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")] ==
        '\0') {
        return true;
    }
    char *text = text_of("%s%s:\n#", name, count);
    gridfit_set *set = NULL;
    bool noticed = false;
    const gridfit_read_options options =
        GRIDFIT_READ_OPTIONS(.notice = note_notice, .user = &noticed);
    const bool same = gridfit_set_parse(text, strlen(text), &options, &set, NULL) == GRIDFIT_OK &&
                      strcmp(gridfit_set_name(set, 0), name) == 0 && !noticed;
    gridfit_set_free(set);
    free(text);
    return same;
}

/* A name such as `tile x2` needs its count spelled out, and `!key` would start a comment. */
static void print_heading(FILE *stream, const piece_list *pieces, size_t index) {
    const gridfit_piece piece = gridfit_set_pieces(pieces->set)[index];
    const char *name = gridfit_set_name(pieces->set, index);
    const int64_t value = gridfit_set_values(pieces->set)[index];
    const bool plain = reads_back(name, "");
    if (!plain && !reads_back(name, " x1")) {
        fputc('_', stream);
    }
    print_safely(stream, name);
    if (piece.least != 1 || piece.most != 1 || !plain) {
        char *copies = copies_text(piece);
        fprintf(stream, " x%s", copies);
        free(copies);
    }
    if (value != 0) {
        fprintf(stream, " value=%" PRId64, value);
    }
    if (pieces->origins[index].oriented) {
        fprintf(stream, " orient=%s", orient_name(piece.allow));
    }
}

void render_listing(const report *answer, FILE *stream, int32_t widest) {
    const piece_list *pieces = &answer->pieces;
    for (size_t i = 0; i < gridfit_set_count(pieces->set) && !ferror(stream); i++) {
        const gridfit_piece piece = gridfit_set_pieces(pieces->set)[i];
        const int64_t area = gridfit_shape_area(piece.shape);
        const char *rule = pieces->origins[i].rule;
        print_heading(stream, pieces, i);
        fprintf(stream, ":\n// %dx%d, %" PRId64 " cell%s%s%s\n",
                (int)gridfit_shape_rows(piece.shape), (int)gridfit_shape_cols(piece.shape), area,
                plural(area), rule ? "; " : "", rule ? rule : "");
        if (gridfit_shape_cols(piece.shape) > widest) {
            fputs("// too wide to show here: write it with -o FILE.png, .svg or .txt\n\n", stream);
            continue;
        }
        const size_t size = gridfit_shape_text(piece.shape, NULL, 0) + 1;
        char *text = allocate(size, 1);
        gridfit_shape_text(piece.shape, text, size);
        fprintf(stream, "%s\n", text);
        free(text);
    }
}
