/* gridfit pack: the smallest box, or the fewest pages. */
#include "atlas.h"
#include "load.h"
#include "output.h"
#include "progress.h"
#include "search.h"

enum { FORMAT_GRIDFIT = 1, FORMAT_TEXTUREPACKER };

static uint32_t exact_rows, exact_cols, max_rows, max_cols, square, power_of_two;
static double max_aspect;
static report_page page_size;
static uint32_t boxes, extrude, outlines, format;

static void read_aspect(const flag *self, const char *text) {
    char *end = NULL;
    max_aspect = strtod(text, &end);
    if (*end || !(max_aspect >= 1)) {
        flag_refuse(self, text, "a number from 1 up");
    }
}

static void read_page(const flag *self, const char *text) {
    if (!parse_size(text, &page_size.rows, &page_size.cols)) {
        flag_refuse(self, text, "a size as ROWSxCOLS");
    }
}

static const flag box_flags[] = {
    {"rows", "N", "the box has N rows", flag_number, .target = &exact_rows, 1, GRIDFIT_MAX_SIDE},
    {"cols", "N", "the box has N columns", flag_number, .target = &exact_cols, 1, GRIDFIT_MAX_SIDE},
    {"max-rows", "N", "the box has at most N rows", flag_number, .target = &max_rows, 1,
     GRIDFIT_MAX_SIDE},
    {"max-cols", "N", "the box has at most N columns", flag_number, .target = &max_cols, 1,
     GRIDFIT_MAX_SIDE},
    {"max-aspect", "RATIO", "no side is over RATIO times the other", .read = read_aspect},
    {"square", NULL, "the box is square", flag_switch, .target = &square},
    {"pot", NULL, "its sides are powers of two", flag_switch, .target = &power_of_two},
    {"page", "ROWSxCOLS", "fill as many pages of this size as it takes", .read = read_page},
    {0}};

static const flag atlas_flags[] = {
    {"boxes", NULL, "pack bounding boxes, for engines that draw rectangles", flag_switch,
     .target = &boxes},
    {"extrude", "N", "repeat the edge pixels of each box N times", flag_number, .target = &extrude,
     0, GRIDFIT_MAX_SPACING / 2},
    {"outline", NULL, "put the outline of each piece in the JSON", flag_switch,
     .target = &outlines},
    {"format", "gridfit|texturepacker", "of the JSON", flag_choice, .target = &format},
    {0}};

static atlas_style chosen_style(void) {
    const bool hash = format == FORMAT_TEXTUREPACKER;
    if (hash && outlines) {
        fail("--format texturepacker has no place for --outline");
    }
    if (hash && page_size.rows && output_prints_json()) {
        fail("--format texturepacker describes each page in a file: give -o FILE.json, not --json");
    }
    if (search.gap + 2 * extrude > GRIDFIT_MAX_SPACING ||
        search.margin + extrude > GRIDFIT_MAX_SPACING) {
        fail("--extrude takes --gap or --margin past the limit of %d", GRIDFIT_MAX_SPACING);
    }
    return (atlas_style){false, boxes || extrude || hash, outlines, hash, extrude};
}

/* Extruded pixels take room of their own, besides the gap and the margin. */
static gridfit_pack_options chosen_options(const atlas_style *style) {
    if (page_size.rows && (exact_rows || exact_cols)) {
        fail("--page gives both sides, so it goes with neither --rows nor --cols");
    }
    const gridfit_pack_options options =
        GRIDFIT_PACK_OPTIONS(.seed = search.seed, .max_aspect = square ? 1 : max_aspect,
                             .rows = page_size.rows + (int32_t)exact_rows,
                             .cols = page_size.cols + (int32_t)exact_cols,
                             .max_rows = (int32_t)max_rows, .max_cols = (int32_t)max_cols,
                             .gap = (int32_t)(search.gap + 2 * extrude),
                             .margin = (int32_t)(search.margin + extrude),
                             .align = (int32_t)search.align,
                             .flags = (power_of_two ? GRIDFIT_PACK_POWER_OF_TWO : 0) |
                                      (page_size.rows ? GRIDFIT_PACK_PAGES : 0) |
                                      (search.fill_holes ? GRIDFIT_PACK_FILL_HOLES : 0) |
                                      (style->boxes ? GRIDFIT_PACK_BOXES : 0));
    /* Packing nothing tries the rules alone, before any file is read. */
    gridfit_result *result = NULL;
    if (gridfit_pack(NULL, 0, &options, &result) == GRIDFIT_ERROR_ARGUMENT) {
        fail("the size given by --rows, --cols or --page breaks --max-rows, --max-cols, "
             "--max-aspect, --square or --pot");
    }
    gridfit_result_free(result);
    return options;
}

static gridfit_result *pack(const report *answer, gridfit_pack_options options) {
    const size_t count = gridfit_set_count(answer->pieces.set);
    gridfit_piece *pieces = allocate(count, sizeof *pieces);
    memcpy(pieces, gridfit_set_pieces(answer->pieces.set), count * sizeof *pieces);
    for (size_t i = 0; answer->atlas->hash && i < count; i++) {
        pieces[i].allow &= GRIDFIT_ONLY(GRIDFIT_TURN_0) | GRIDFIT_ONLY(GRIDFIT_TURN_90);
    }
    const gridfit_budget budget = progress_begin("area");
    options.budget = &budget;
    gridfit_result *result = NULL;
    const gridfit_status status = gridfit_pack(pieces, count, &options, &result);
    progress_end();
    free(pieces);
    if (status == GRIDFIT_ERROR_LIMIT) {
        fail("the box would be past the limits: %d a side, and %d cells on all pages together",
             GRIDFIT_MAX_SIDE, GRIDFIT_MAX_CELLS);
    }
    check(status);
    return result;
}

static void report_box(report *answer) {
    const report_page box = answer->pages[0];
    const int64_t area = (int64_t)answer->page_count * box.rows * box.cols;
    report_figure(answer, answer->paged ? text_of("%zu page%s of %dx%d", answer->page_count,
                                                  plural((int64_t)answer->page_count),
                                                  (int)box.rows, (int)box.cols)
                                        : text_of("%dx%d box of %" PRId64 " cells", (int)box.rows,
                                                  (int)box.cols, area));
    report_figure(answer,
                  text_of("%.1f%% taken", 100 * (double)report_taken(answer) / (double)area));
}

static void report_packing(report *answer, const gridfit_result *result) {
    const gridfit_proof proof = gridfit_result_proof(result);
    const int64_t bound = gridfit_result_bound(result);
    report_result(answer, result);
    report_number(answer, "taken", report_taken(answer));
    report_field(answer, "proven", json_object_new_boolean(proof != GRIDFIT_PROOF_NONE));
    if (answer->status != GRIDFIT_NO_FIT) {
        report_number(answer, "bound", bound);
    }
    report_field(answer, "boxes", json_object_new_boolean(answer->atlas->boxes));
    if (answer->page_count > 0) {
        report_box(answer);
    }
    if (answer->status != GRIDFIT_OK) {
        report_figure(answer,
                      text_of("%zu of %zu placed", answer->placement_count, answer->pieces.copies));
        report_figure(answer, proof ? text_of("no room for all (%s)", gridfit_proof_text(proof))
                                    : text_of("more --time may find room for all"));
    } else if (proof != GRIDFIT_PROOF_NONE) {
        report_figure(answer, text_of("proven %s", answer->paged ? "fewest" : "smallest"));
    } else {
        report_figure(answer, text_of("no area is below %" PRId64, bound));
    }
}

static void run_pack(char **operands, int count, report *answer) {
    static atlas_style style;
    style = chosen_style();
    const gridfit_pack_options options = chosen_options(&style);
    style.sprites = pieces_load_sprites(&answer->pieces, operands, count, style.boxes);
    answer->atlas = &style;
    answer->paged = page_size.rows > 0;
    gridfit_result *result = pack(answer, options);
    report_packing(answer, result);
    gridfit_result_free(result);
    if (style.sprites && !style.boxes && answer->placement_count > 1) {
        warn("note: the sprites interlock, so draw each by its outline (see --outline); "
             "an engine that draws rectangles needs --boxes");
    }
    if (style.hash && answer->unplaced_count > 0) {
        warn("%zu of %zu found no room, and have no frame", answer->unplaced_count,
             answer->pieces.copies);
    }
}

const command pack_command = {
    .name = "pack",
    .operands = "[OPTIONS] SHAPES...",
    .summary = "find the smallest box that holds the shapes",
    .details = "Packs the shapes, which may interlock, into as small a box as it can find. With\n"
               "--time it keeps improving, and Ctrl-C ends it with the best so far. Given PNG\n"
               "sprites, -o FILE.png is their atlas and -o FILE.json says where each lies.",
    .example = "--cols 12 '###/#../###' @tetrominoes",
    .flags = {box_flags, spacing_flags, atlas_flags, orient_flags, budget_flags, shape_flags,
              picture_flags, output_flags},
    .run = run_pack};
