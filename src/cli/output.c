#include "output.h"

#include <errno.h>
#include <unistd.h>

#include "files.h"
#include "frames.h"
#include "listing.h"
#include "page.h"
#include "report_json.h"
#include "terminal.h"

/* What is worked out once for all the pages of all the files. */
typedef struct printing {
    const command_options *asked;
    const report *answer;
    sheet *sheets;
    json_object *keys; /* for the hash format; else NULL */
} printing;

/* Pages go to numbered files: atlas-0.png, atlas-1.png and so on. To be freed. */
static char *path_of_page(const report *answer, const char *path, uint32_t page) {
    const char *dot = extension_of(path) - 1;
    return answer->paged ? text_of("%.*s-%" PRIu32 "%s", (int)(dot - path), path, page, dot)
                         : text_of("%s", path);
}

static void write_json(const printing *job, uint32_t page, FILE *stream) {
    const command_options *asked = job->asked;
    const report *answer = job->answer;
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
    frames_render_hash(answer, &job->sheets[page], job->keys, image_name, stream);
    free(image_name);
}

static void write_page(const printing *job, output_format format, uint32_t page, FILE *stream) {
    const report *answer = job->answer;
    if (format == OUTPUT_JSON) {
        write_json(job, page, stream);
    } else if (format == OUTPUT_PNG) {
        render_png(answer, &job->sheets[page], stream);
    } else if (format == OUTPUT_SVG) {
        render_page(answer, &job->sheets[page], GRIDFIT_DRAW_SVG, NULL, stream);
    } else if (answer->listing) {
        render_listing(answer, stream, GRIDFIT_MAX_SIDE);
    } else {
        render_page(answer, &job->sheets[page], GRIDFIT_DRAW_TEXT, NULL, stream);
    }
}

static void refuse_input(const report *answer, const char *path) {
    struct stat old;
    if (stat(path, &old) == 0 && source_was_read(&answer->inputs, &old)) {
        fail("cannot write %s: it is one of the inputs", path);
    }
}

static void write_request(const printing *job, output_request request) {
    const report *answer = job->answer;
    const bool paged = request.format != OUTPUT_JSON || in_hash_format(answer);
    const size_t files = paged ? answer->page_count : 1;
    if (files == 0) {
        warn("%s: not written, as there is no picture", request.path);
    }
    for (uint32_t page = 0; page < files; page++) {
        char *path = paged ? path_of_page(answer, request.path, page) : text_of("%s", request.path);
        refuse_input(answer, path);
        FILE *stream = file_begin(path);
        write_page(job, request.format, page, stream);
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
    const printing job = {asked, answer, report_sheets(answer),
                          in_hash_format(answer) ? frames_keys(answer) : NULL};
    for (size_t i = 0; i < asked->outputs.count; i++) {
        write_request(&job, asked->outputs.files[i]);
    }
    files_commit();
    if (asked->json) {
        write_json(&job, 0, stdout);
    } else {
        render_for_people(answer);
    }
    free(job.sheets);
    json_object_put(job.keys);
    output_flush();
}
