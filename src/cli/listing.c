#include "listing.h"

/* Whether the library reads a heading as this name. */
static bool reads_back(const char *name, const char *count) {
    char *text = text_of("%s%s:\n#", name, count);
    gridfit_set *set = NULL;
    const bool same = gridfit_set_parse(text, strlen(text), NULL, &set, NULL) == GRIDFIT_OK &&
                      strcmp(gridfit_set_name(set, 0), name) == 0;
    gridfit_set_free(set);
    free(text);
    return same;
}

/* A name such as `tile x2` needs its count spelled out, and `!key` would start a comment. */
static void print_heading(FILE *stream, const char *name, uint32_t copies) {
    const bool plain = reads_back(name, "");
    if (!plain && !reads_back(name, " x1")) {
        fputc('_', stream);
    }
    print_safely(stream, name);
    if (copies != 1 || !plain) {
        fprintf(stream, " x%" PRIu32, copies);
    }
}

void render_listing(const report *answer, FILE *stream, int32_t widest) {
    const piece_list *pieces = &answer->pieces;
    for (size_t i = 0; i < gridfit_set_count(pieces->set) && !ferror(stream); i++) {
        const gridfit_piece piece = gridfit_set_pieces(pieces->set)[i];
        const int64_t area = gridfit_shape_area(piece.shape);
        const char *rule = pieces->origins[i].rule;
        print_heading(stream, gridfit_set_name(pieces->set, i), piece.most);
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
