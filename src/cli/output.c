#include "output.h"

#include <errno.h>
#include <strings.h>
#include <unistd.h>

#include "atlas.h"
#include "files.h"
#include "image.h"

static bool write_bytes(void *stream, const char *bytes, size_t length) {
    return fwrite(bytes, 1, length, stream) == length;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the letters are written through the options */
void render_page(const report *answer, uint32_t page, uint32_t format, char *letters,
                 FILE *stream) {
    const gridfit_view weights = gridfit_weights_view(answer->weights);
    const gridfit_draw_options options =
        GRIDFIT_DRAW_OPTIONS(.format = format, .board = answer->board,
                             .weights = answer->weights ? &weights : NULL, .letters = letters,
                             .page = page, .region = answer->region,
                             .decimals = gridfit_weights_decimals(answer->weights));
    check(gridfit_draw(answer->pages[page].rows, answer->pages[page].cols, answer->pieces.set,
                       answer->placements, answer->placement_count, &options, write_bytes, stream));
}

static void write_svg(const report *answer, uint32_t page, FILE *stream) {
    render_page(answer, page, GRIDFIT_DRAW_SVG, NULL, stream);
}

static void write_image(FILE *stream, const image *picture, int channels) {
    if (!image_write(stream, picture, channels) && !ferror(stream)) {
        check(GRIDFIT_ERROR_MEMORY);
    }
}

static void write_png(const report *answer, uint32_t page, FILE *stream) {
    if (answer->atlas && answer->atlas->sprites) {
        const image atlas = atlas_compose(answer, page);
        write_image(stream, &atlas, 4);
        free(atlas.pixels);
        return;
    }
    char *ppm = NULL;
    size_t length = 0;
    FILE *memory = checked(open_memstream(&ppm, &length));
    render_page(answer, page, GRIDFIT_DRAW_PPM, NULL, memory);
    const bool whole = !ferror(memory);
    char *at = checked(fclose(memory) == 0 && whole ? ppm : NULL);
    const int32_t cols = (int32_t)strtol(at + strlen("P6"), &at, 10);
    const int32_t rows = (int32_t)strtol(at, &at, 10);
    write_image(stream, &(image){rows, cols, 1, 0xFF, (uint8_t *)at + strlen("\n255\n")}, 3);
    free(ppm);
}

static void write_text(const report *answer, uint32_t page, FILE *stream) {
    if (answer->listing) {
        render_listing(answer, stream, GRIDFIT_MAX_SIDE);
    } else {
        render_page(answer, page, GRIDFIT_DRAW_TEXT, NULL, stream);
    }
}

static void write_json(const report *answer, uint32_t page, FILE *stream);

typedef struct file_format {
    const char *extension;
    void (*write)(const report *answer, uint32_t page, FILE *stream);
    bool paged; /* a file holds one page */
} file_format;

static const file_format formats[] = {{"svg", write_svg, true},
                                      {"png", write_png, true},
                                      {"txt", write_text, true},
                                      {"json", write_json, false}};

typedef struct requested_file {
    const char *path;
    const file_format *format;
} requested_file;

static uint32_t json_wanted;
static requested_file *requests;
static size_t request_count;

static void read_output(const flag *self, const char *path) {
    for (size_t i = 0; i < COUNT(formats); i++) {
        if (strcasecmp(extension_of(path), formats[i].extension) == 0) {
            file_check_folder(path);
            requests = grow(requests, request_count, sizeof *requests);
            requests[request_count++] = (requested_file){path, &formats[i]};
            return;
        }
    }
    flag_refuse(self, path, "a file that ends in .svg, .png, .txt or .json");
}

const flag output_flags[] = {
    {"json", NULL, "print one JSON object", flag_switch, .target = &json_wanted},
    {"output", "FILE", "write a .svg, .png, .txt or .json file; may be repeated", read_output,
     .letter = 'o'},
    {0}};

bool output_prints_json(void) {
    return json_wanted;
}

/* Pages go to numbered files: atlas-0.png, atlas-1.png and so on. To be freed. */
static char *path_of_page(const report *answer, const char *path, uint32_t page) {
    const char *dot = extension_of(path) - 1;
    return answer->paged ? text_of("%.*s-%" PRIu32 "%s", (int)(dot - path), path, page, dot)
                         : text_of("%s", path);
}

static void write_json(const report *answer, uint32_t page, FILE *stream) {
    if (!in_hash_format(answer)) {
        render_json(answer, stream);
        return;
    }
    char *image_name = NULL;
    for (size_t i = 0; i < request_count && !image_name; i++) {
        if (requests[i].format->write == write_png) {
            image_name = path_of_page(answer, last_part_of(requests[i].path), page);
        }
    }
    atlas_render_hash(answer, page, image_name, stream);
    free(image_name);
}

static void write_request(const report *answer, requested_file request) {
    const bool paged = request.format->paged || in_hash_format(answer);
    const size_t files = paged ? answer->page_count : 1;
    if (files == 0) {
        warn("%s: not written, as there is no picture", request.path);
    }
    for (uint32_t page = 0; page < files; page++) {
        char *path = paged ? path_of_page(answer, request.path, page) : text_of("%s", request.path);
        FILE *stream = file_begin(path);
        request.format->write(answer, page, stream);
        file_end(stream);
        free(path);
    }
    char *next = path_of_page(answer, request.path, (uint32_t)files);
    if (paged && answer->paged && access(next, F_OK) == 0) {
        warn("note: %s is left from an earlier run, and is no page of this one", next);
    }
    free(next);
}

void output_flush(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail("cannot write to standard output: %s", strerror(errno));
    }
}

bool output_writes_files(void) {
    return request_count > 0;
}

void output_stream(report *answer, const gridfit_result *solution) {
    report_result(answer, solution);
    answer->streamed++;
    if (json_wanted) {
        render_streamed_json(answer);
    } else {
        render_streamed_for_people(answer);
    }
    answer->page_count = answer->placement_count = 0;
    output_flush();
}

void output_report(const report *answer) {
    for (size_t i = 0; i < request_count; i++) {
        write_request(answer, requests[i]);
    }
    files_commit();
    if (json_wanted) {
        write_json(answer, 0, stdout);
    } else {
        render_for_people(answer);
    }
    output_flush();
}
