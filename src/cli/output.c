#include "output.h"

#include <errno.h>
#include <unistd.h>

#include "files.h"
#include "frames.h"
#include "listing.h"
#include "page.h"
#include "report_json.h"
#include "terminal.h"

/* Pages go to numbered files: atlas-0.png, atlas-1.png and so on. To be freed. */
static char *path_of_page(const report *answer, const char *path, uint32_t page) {
    const char *dot = extension_of(path) - 1;
    return answer->paged ? text_of("%.*s-%" PRIu32 "%s", (int)(dot - path), path, page, dot)
                         : text_of("%s", path);
}

static void write_json(const command_options *asked, const report *answer, uint32_t page,
                       FILE *stream) {
    if (!in_hash_format(answer)) {
        render_json(answer, stream);
        return;
    }
    char *image_name = NULL;
    for (size_t i = 0; i < asked->outputs.count && !image_name; i++) {
        const output_request request = asked->outputs.files[i];
        if (request.format == OUTPUT_PNG) {
            image_name = path_of_page(answer, last_part_of(request.path), page);
        }
    }
    frames_render_hash(answer, page, image_name, stream);
    free(image_name);
}

static void write_page(const command_options *asked, const report *answer, output_format format,
                       uint32_t page, FILE *stream) {
    if (format == OUTPUT_JSON) {
        write_json(asked, answer, page, stream);
    } else if (format == OUTPUT_PNG) {
        render_png(answer, page, stream);
    } else if (format == OUTPUT_SVG) {
        render_page(answer, page, GRIDFIT_DRAW_SVG, NULL, stream);
    } else if (answer->listing) {
        render_listing(answer, stream, GRIDFIT_MAX_SIDE);
    } else {
        render_page(answer, page, GRIDFIT_DRAW_TEXT, NULL, stream);
    }
}

static void refuse_input(const report *answer, const char *path) {
    struct stat old;
    if (stat(path, &old) == 0 && source_was_read(&answer->inputs, &old)) {
        fail("cannot write %s: it is one of the inputs", path);
    }
}

static void write_request(const command_options *asked, const report *answer,
                          output_request request) {
    const bool paged = request.format != OUTPUT_JSON || in_hash_format(answer);
    const size_t files = paged ? answer->page_count : 1;
    if (files == 0) {
        warn("%s: not written, as there is no picture", request.path);
    }
    for (uint32_t page = 0; page < files; page++) {
        char *path = paged ? path_of_page(answer, request.path, page) : text_of("%s", request.path);
        refuse_input(answer, path);
        FILE *stream = file_begin(path);
        write_page(asked, answer, request.format, page, stream);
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

void output_stream(const command_options *asked, report *answer, const gridfit_result *solution) {
    report_result(answer, solution);
    answer->streamed++;
    if (asked->json) {
        render_streamed_json(answer);
    } else {
        render_streamed_for_people(answer);
    }
    answer->page_count = answer->placement_count = 0;
    output_flush();
}

void output_report(const command_options *asked, const report *answer) {
    for (size_t i = 0; i < asked->outputs.count; i++) {
        write_request(asked, answer, asked->outputs.files[i]);
    }
    files_commit();
    if (asked->json) {
        write_json(asked, answer, 0, stdout);
    } else {
        render_for_people(answer);
    }
    output_flush();
}
