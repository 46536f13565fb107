/* The most valuable loot that fits a bag: `loot ROWS COLS < ITEMS`, where each item is a picture
 * under a heading such as `sword value=30:`. */
#include <gridfit/gridfit.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check(gridfit_status status) {
    if (status != GRIDFIT_OK) {
        fprintf(stderr, "loot: %s\n", gridfit_status_text(status));
        exit(1);
    }
}

static bool print(void *stream, const char *bytes, size_t length) {
    return fwrite(bytes, 1, length, (FILE *)stream) == length;
}

static gridfit_set *read_items(void) {
    static char text[1 << 20];
    const size_t length = fread(text, 1, sizeof text, stdin);
    gridfit_set *items = NULL;
    gridfit_error error;
    check(length < sizeof text ? GRIDFIT_OK : GRIDFIT_ERROR_LIMIT);
    if (gridfit_set_parse(text, length, NULL, &items, &error) != GRIDFIT_OK) {
        fprintf(stderr, "loot: line %lu: %s\n", (unsigned long)error.line, error.message);
        exit(1);
    }
    return items;
}

int main(int argc, char **argv) {
    const int rows = argc == 3 ? atoi(argv[1]) : 0;
    const int cols = argc == 3 ? atoi(argv[2]) : 0;
    if (rows < 1 || cols < 1) {
        fputs("usage: loot ROWS COLS < ITEMS\n", stderr);
        return 2;
    }
    gridfit_set *items = read_items();
    size_t count = gridfit_set_count(items);
    gridfit_piece *pieces = (gridfit_piece *)calloc(count, sizeof *pieces);
    check(pieces ? GRIDFIT_OK : GRIDFIT_ERROR_MEMORY);
    for (size_t i = 0; i < count; i++) {
        pieces[i] = gridfit_set_pieces(items)[i];
        pieces[i].least = 0; /* any item may be left behind */
    }

    gridfit_board *bag = NULL;
    gridfit_result *best = NULL;
    const gridfit_tile_options options =
        GRIDFIT_TILE_OPTIONS(.allow = GRIDFIT_ALLOW_ROTATIONS,
                             .budget = &GRIDFIT_BUDGET(.seconds = 5), .flags = GRIDFIT_TILE_LOOSE,
                             .maximize = GRIDFIT_OBJECTIVE_VALUE,
                             .values = gridfit_set_values(items));
    check(gridfit_board_create(rows, cols, NULL, &bag));
    check(gridfit_tile(bag, pieces, count, &options, &best));

    const gridfit_placement *taken = gridfit_result_placements(best, &count);
    check(gridfit_draw(rows, cols, items, taken, count, NULL, print, stdout));
    for (size_t i = 0; i < count; i++) {
        const char *name = gridfit_set_name(items, taken[i].piece);
        printf("%s%s", name ? name : "?", i + 1 < count ? ", " : "\n");
    }
    printf("worth %" PRId64 ", and no bag is worth more than %" PRId64 "\n",
           gridfit_result_objective(best), gridfit_result_bound(best));
    gridfit_result_free(best);
    gridfit_board_free(bag);
    gridfit_set_free(items);
    free(pieces);
    return 0;
}
