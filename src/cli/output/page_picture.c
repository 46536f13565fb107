/* The library draws the picture of a page. For a PNG file, its PPM image is turned into one with a
 * palette as the bytes arrive. */
#include "atlas/atlas.h"
#include "output/formats.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): the letters are written through the options */
static void draw_page(const report *answer, const sheet *page, uint32_t format, char *letters,
                      gridfit_sink sink, void *user) {
    const gridfit_draw_options options =
        GRIDFIT_DRAW_OPTIONS(.format = format, .board = answer->board,
                             .weights = weights_view(&answer->weights), .letters = letters,
                             .page = page->number, .region = answer->region,
                             .decimals = answer->weights.decimals);
    gridfit_placement *placements = allocate(page->count, sizeof *placements);
    for (size_t i = 0; i < page->count; i++) {
        placements[i] = answer->placements[page->indexes[i]];
    }
    check(gridfit_draw(answer->pages[page->number].rows, answer->pages[page->number].cols,
                       answer->pieces.set, placements, page->count, &options, sink, user));
    free(placements);
}

void render_page(const report *answer, const sheet *page, uint32_t format, char *letters,
                 FILE *stream) {
    draw_page(answer, page, format, letters, write_to_stream, stream);
}

/* The library's PPM image of a drawing has few colours, so it is kept as indexes into a palette. */
typedef struct indexer {
    char header[sizeof "P6\n2147483647 2147483647\n255\n"];
    uint8_t *row;  /* of the PPM image; NULL until its header has ended */
    size_t filled; /* bytes of the header, and then of the row */
    uint8_t *next; /* in the picture */
    image picture;
    image_palette palette;
    uint8_t guesses[1024]; /* the index that was last found for a colour with that hash */
} indexer;

static uint8_t index_of(indexer *job, const uint8_t *rgb) {
    image_palette *palette = &job->palette;
    uint8_t *guess = &job->guesses[(rgb[0] + 7U * rgb[1] + 61U * rgb[2]) % COUNT(job->guesses)];
    if (*guess < palette->count && memcmp(palette->rgb[*guess], rgb, 3) == 0) {
        return *guess;
    }
    int index = 0;
    while (index < palette->count && memcmp(palette->rgb[index], rgb, 3) != 0) {
        index++;
    }
    if (index == (int)COUNT(palette->rgb)) {
        fail("the picture has more colours than a palette holds");
    }
    memcpy(palette->rgb[index], rgb, 3);
    palette->count = larger(palette->count, index + 1);
    return *guess = (uint8_t)index;
}

static void index_row(indexer *job) {
    enum { RUN = 8 }; /* pixels that are compared at once with those before them */
    const size_t cols = (size_t)job->picture.cols;
    const uint8_t *row = job->row;
    uint8_t *indexes = job->next;
    for (size_t col = 0; col < cols;) {
        const uint8_t index = index_of(job, row + 3 * col);
        indexes[col++] = index;
        for (; col + RUN <= cols && memcmp(row + 3 * col, row + 3 * col - 3, (size_t)3 * RUN) == 0;
             col += RUN) {
            memset(indexes + col, index, RUN);
        }
    }
    job->next += cols;
}

static bool take_ppm(void *user, const char *bytes, size_t length) {
    indexer *job = user;
    for (; length > 0 && !job->row; length--) {
        job->header[job->filled++] = *bytes++;
        if (strstr(job->header, "\n255\n")) {
            char *at = job->header + strlen("P6");
            job->picture.cols = (int32_t)strtol(at, &at, 10);
            job->picture.rows = (int32_t)strtol(at, &at, 10);
            job->next = job->picture.pixels =
                allocate((size_t)job->picture.rows, (size_t)job->picture.cols);
            job->row = allocate((size_t)job->picture.cols, 3);
            job->filled = 0;
        }
    }
    for (const char *end = bytes + length; bytes < end;) {
        const size_t room = (size_t)3 * job->picture.cols - job->filled;
        const size_t part = room < (size_t)(end - bytes) ? room : (size_t)(end - bytes);
        memcpy(job->row + job->filled, bytes, part);
        bytes += part;
        job->filled += part;
        if (part == room) {
            index_row(job);
            job->filled = 0;
        }
    }
    return true;
}

void render_png(const report *answer, const sheet *page, const char *signature, FILE *stream) {
    if (answer->atlas && answer->atlas->sprites) {
        const image atlas = atlas_compose(answer, page);
        image_write(stream, &atlas, NULL, signature);
        free(atlas.pixels);
        return;
    }
    indexer job = {.picture = {.channels = 1, .sample_bytes = 1}};
    draw_page(answer, page, GRIDFIT_DRAW_PPM, NULL, take_ppm, &job);
    image_write(stream, &job.picture, &job.palette, signature);
    free(job.picture.pixels);
    free(job.row);
}
