/* gridfit tile runs the exact search: for one solution, for their number, or for the best by an
 * objective. */
#include "answer.h"
#include "commands/command.h"
#include "input/given_file.h"
#include "json_values.h"
#include "output/output.h"
#include "search_limits.h"

/* 0 if there is none. */
static inline gridfit_objective objective_of(const command_options *asked) {
    return asked->tile.maximize | asked->tile.minimize;
}

static bool wants_every_solution(const command_options *asked) {
    return asked->count || asked->tile.distinct || asked->tile.all || asked->tile.limit > 0;
}

/* What the library gives for a bound when it was stopped before it had one. */
#define NO_BOUND (1LL << 62)

/* A bound within this share of the objective is off only by the rounding of fractions. */
#define TIE_SHARE 1e-8

static const char *objective_name(const command_options *asked) {
    static const char *const names[] = {[GRIDFIT_OBJECTIVE_PIECES] = "pieces",
                                        [GRIDFIT_OBJECTIVE_CELLS] = "cells",
                                        [GRIDFIT_OBJECTIVE_VALUE] = "value",
                                        [GRIDFIT_OBJECTIVE_WEIGHT] = "weight"};
    return names[objective_of(asked)];
}

/* Fails on flags that do not go together. */
static void objective_check(const command_options *asked) {
    if (asked->tile.maximize && asked->tile.minimize) {
        fail("give --maximize or --minimize, not both");
    }
    if ((objective_of(asked) == GRIDFIT_OBJECTIVE_WEIGHT) != (asked->weights != NULL)) {
        fail("--weights and --maximize or --minimize weight go only together");
    }
    if (objective_of(asked) && (wants_every_solution(asked) || asked->tile.part.count > 1)) {
        fail("--%s finds one best solution, so it takes no --count, --distinct, --all, --limit or "
             "--part",
             asked->tile.maximize ? "maximize" : "minimize");
    }
}

/* Warns if every solution with these pieces is as good as any other. */
static void objective_warn_if_fixed(const command_options *asked, const report *answer,
                                    const gridfit_piece *pieces) {
    const gridfit_objective objective = objective_of(asked);
    bool ranged = false;
    bool valued = false;
    for (size_t i = 0; i < gridfit_set_count(answer->pieces.set); i++) {
        ranged = ranged || pieces[i].least != pieces[i].most;
        valued = valued || gridfit_set_values(answer->pieces.set)[i] != 0;
    }
    if (objective == GRIDFIT_OBJECTIVE_VALUE && !valued) {
        fail("no piece has a value; give one in its heading, such as `sword value=30:`");
    } else if (!asked->tile.loose && objective == GRIDFIT_OBJECTIVE_WEIGHT) {
        warn("every solution covers the same weights; see --loose");
    } else if (!asked->tile.loose && objective == GRIDFIT_OBJECTIVE_CELLS) {
        warn("every solution covers the same cells; see --loose");
    } else if (objective && objective != GRIDFIT_OBJECTIVE_WEIGHT && !ranged) {
        warn("every solution has the same pieces; see --optional and --unlimited");
    }
}

/* Fails if the search returned an error that the objective may have caused. */
static void objective_explain(const command_options *asked, gridfit_status status) {
    if (status == GRIDFIT_ERROR_LIMIT && objective_of(asked) >= GRIDFIT_OBJECTIVE_VALUE) {
        fail("past the limits: the %s, a solution has more than %d pieces, or the board has 2^30 "
             "cells",
             asked->weights ? "weights, without their decimal mark, add up to more than 2^53"
                            : "values could add up to more than 2^62",
             GRIDFIT_MAX_ITEMS);
    }
}

/* Adds the objective and the bound, once the placements are reported. */
static void objective_report(const command_options *asked, report *answer,
                             const gridfit_result *result) {
    if (!objective_of(asked) || answer->status == GRIDFIT_NO_FIT) {
        return;
    }
    const bool most = asked->tile.maximize != 0;
    if (answer->status == GRIDFIT_OK) {
        json_object *objective = report_real(answer, gridfit_result_objective(result),
                                             gridfit_result_real_objective(result));
        if (objective_of(asked) >= GRIDFIT_OBJECTIVE_VALUE) {
            report_figure(answer, text_of("%s %s", objective_name(asked),
                                          text_of_value(objective, JSON_C_TO_STRING_PLAIN)));
        }
        report_field(answer, "objective", objective);
    }
    report_weights(answer, NULL);
    if (answer->status == GRIDFIT_STOPPED && llabs(gridfit_result_bound(result)) >= NO_BOUND) {
        return;
    }
    json_object *bound =
        report_real(answer, gridfit_result_bound(result), gridfit_result_real_bound(result));
    if (gridfit_result_proof(result) != GRIDFIT_PROOF_NONE) {
        report_figure(answer, text_of("proven best"));
    } else {
        report_figure(answer, text_of("the best is at %s %s", most ? "most" : "least",
                                      text_of_value(bound, JSON_C_TO_STRING_PLAIN)));
    }
    report_field(answer, "bound", bound);
}

typedef struct solution_printer {
    const command_options *asked;
    report *answer;
    progress_line line;
} solution_printer;

static bool print_solution(void *user, const gridfit_result *solution) {
    solution_printer *printer = user;
    progress_erase(&printer->line);
    output_stream(printer->asked, printer->answer, solution);
    return true;
}

/* The pieces with the copies that --unlimited and --optional allow. To be freed. */
static gridfit_piece *pieces_to_use(const command_options *asked, const report *answer) {
    const size_t count = gridfit_set_count(answer->pieces.set);
    gridfit_piece *pieces = allocate(count, sizeof *pieces);
    for (size_t i = 0; i < count; i++) {
        pieces[i] = gridfit_set_pieces(answer->pieces.set)[i];
        if (asked->tile.unlimited || asked->tile.optional) {
            pieces[i].least = 0;
        }
        if (asked->tile.unlimited && pieces[i].most > 0) {
            pieces[i].most = GRIDFIT_UNLIMITED;
        }
    }
    return pieces;
}

static void refuse_past_limits(const command_options *asked, gridfit_status status) {
    if (status == GRIDFIT_ERROR_LIMIT && wants_every_solution(asked) && !asked->tile.all) {
        fail("past the limits: the count needs more than 64 bits, or the board has 2^30 cells");
    }
    if (status == GRIDFIT_ERROR_LIMIT) {
        fail("past the limits: a solution has more than %d pieces, or the board has 2^30 cells",
             GRIDFIT_MAX_ITEMS);
    }
}

static gridfit_result *run_search(const command_options *asked, report *answer) {
    const size_t count = gridfit_set_count(answer->pieces.set);
    gridfit_piece *pieces = pieces_to_use(asked, answer);
    objective_warn_if_fixed(asked, answer, pieces);
    const given_list given = given_load(&answer->inputs, answer->pieces.set);
    gridfit_error error = {0};
    solution_printer printer = {.asked = asked, .answer = answer};
    const char *label = NULL;
    if (wants_every_solution(asked)) {
        label = "solutions:";
    } else if (objective_of(asked)) {
        label = "best:";
    }
    gridfit_budget budget = progress_begin(&printer.line, asked, label);
    printer.line.decimals = answer->weights.decimals;
    budget.memory = (uint64_t)asked->tile.megabytes << 20;
    const gridfit_tile_options options =
        GRIDFIT_TILE_OPTIONS(.budget = &budget, .visit = asked->tile.all ? print_solution : NULL,
                             .user = &printer,
                             .flags = (asked->tile.loose ? GRIDFIT_TILE_LOOSE : 0) |
                                      (asked->count ? GRIDFIT_TILE_COUNT : 0) |
                                      (asked->tile.distinct ? GRIDFIT_TILE_DISTINCT : 0),
                             .gap = (int32_t)asked->gap, .margin = (int32_t)asked->margin,
                             .part = (uint32_t)(asked->tile.part.index ? asked->tile.part.index - 1
                                                                       : 0),
                             .parts = (uint32_t)asked->tile.part.count, .seed = asked->seed,
                             .maximize = asked->tile.maximize, .minimize = asked->tile.minimize,
                             .values = gridfit_set_values(answer->pieces.set),
                             .weights = weights_view(&answer->weights), .limit = asked->tile.limit,
                             .given = given.placements, .given_count = given.count,
                             .error = &error);
    gridfit_result *result = NULL;
    const gridfit_status status = gridfit_tile(answer->board, pieces, count, &options, &result);
    const bool asked_to_stop = progress_end(&printer.line);
    free(pieces);
    if (error.message[0]) {
        given_refuse(&given, answer->pieces.set, &error);
    }
    free(given.placements);
    objective_explain(asked, status);
    refuse_past_limits(asked, status);
    /* With --time, a search for the best has no other reasons to end early without a proof, but
     * for a tie on fine fractions, which leaves the bound next to the objective. */
    const double bound = gridfit_result_real_bound(result);
    const double ratio = bound != 0 ? gridfit_result_real_objective(result) / bound : 0;
    const bool tied = ratio > 1 - TIE_SHARE && ratio < 1 + TIE_SHARE;
    const bool cut_short =
        check(status) == GRIDFIT_OK && objective_of(asked) && asked->seconds > 0 &&
        gridfit_result_proof(result) == GRIDFIT_PROOF_NONE && !asked_to_stop && !tied;
    size_t placed = 0;
    gridfit_result_placements(result, &placed);
    if (cut_short && placed == GRIDFIT_MAX_ITEMS) {
        warn("the search ended at the limit of %d pieces in a solution", GRIDFIT_MAX_ITEMS);
    } else if (cut_short || (status == GRIDFIT_STOPPED && !asked_to_stop)) {
        warn("the search needs more memory than it may hold; see --memory");
    }
    return result;
}

static void report_count(const command_options *asked, report *answer,
                         const gridfit_result *result) {
    const uint64_t count = gridfit_result_count(result);
    const bool complete = gridfit_result_proof(result) != GRIDFIT_PROOF_NONE;
    report_field(answer, "count", json_object_new_uint64(count));
    report_field(answer, "complete", json_object_new_boolean(complete));
    report_field(answer, "distinct", json_object_new_boolean(asked->tile.distinct != 0));
    if (answer->status != GRIDFIT_NO_FIT) {
        report_figure(answer,
                      text_of("%s%" PRIu64 " %ssolution%s", complete ? "" : "at least ", count,
                              asked->tile.distinct ? "distinct " : "", count == 1 ? "" : "s"));
    }
    if (asked->tile.all && count == 0) {
        report_field(answer, "solutions", json_object_new_array());
    }
}

static void report_proof(report *answer, gridfit_proof proof, bool proven) {
    static const char *const names[] = {
        [GRIDFIT_PROOF_SEARCH] = "search",   [GRIDFIT_PROOF_AREA] = "area",
        [GRIDFIT_PROOF_PIECE] = "piece",     [GRIDFIT_PROOF_CELL] = "cell",
        [GRIDFIT_PROOF_REGIONS] = "regions", [GRIDFIT_PROOF_COLOURING] = "colouring",
        [GRIDFIT_PROOF_POCKET] = "pocket"};
    report_field(answer, "proven", json_object_new_boolean(proven));
    if (proof < COUNT(names) && names[proof]) {
        report_field(answer, "proof", json_object_new_string(names[proof]));
    }
    if (answer->status == GRIDFIT_NO_FIT) {
        const bool partly =
            answer->inputs.asked->tile.part.count > 1 && proof == GRIDFIT_PROOF_SEARCH;
        report_figure(answer, text_of("no solution%s: %s", partly ? " in this part" : "",
                                      gridfit_proof_text(proof)));
    }
}

/* The areas, which are what a person checks first. */
static void report_areas(const command_options *asked, report *answer, int64_t free_cells) {
    const gridfit_piece *pieces = gridfit_set_pieces(answer->pieces.set);
    int64_t area = 0;
    for (size_t i = 0; i < gridfit_set_count(answer->pieces.set); i++) {
        area += gridfit_shape_area(pieces[i].shape) * pieces[i].least;
    }
    if (!asked->tile.unlimited && !asked->tile.optional && !answer->pieces.ranged &&
        area != free_cells) {
        report_figure(
            answer,
            text_of(
                "the pieces have %" PRId64 " cells and the board %" PRId64 "%s", area, free_cells,
                area < free_cells && !asked->tile.loose ? " (see --loose and --unlimited)" : ""));
    }
}

static void report_search(const command_options *asked, report *answer,
                          const gridfit_result *result) {
    const int32_t rows = gridfit_board_rows(answer->board);
    const int32_t cols = gridfit_board_cols(answer->board);
    const int64_t free_cells = (int64_t)rows * cols - gridfit_board_taken(answer->board);
    answer->status = gridfit_result_status(result);
    /* A part's count is a term of a sum, and 0 is as good an answer as any. */
    if (asked->tile.part.count > 0 && wants_every_solution(asked) &&
        answer->status == GRIDFIT_NO_FIT) {
        answer->status = GRIDFIT_OK;
    }
    report_figure(answer, text_of("%dx%d board", (int)rows, (int)cols));
    report_piece_count(answer);
    if (asked->tile.part.count > 0) {
        report_number(answer, "part", (int64_t)asked->tile.part.index);
        report_number(answer, "parts", (int64_t)asked->tile.part.count);
        report_figure(answer, text_of("part %" PRIu64 " of %" PRIu64, asked->tile.part.index,
                                      asked->tile.part.count));
    }
    if (wants_every_solution(asked)) {
        report_count(asked, answer, result);
    } else if (answer->status == GRIDFIT_OK) {
        report_result(answer, result);
        report_number(answer, "taken", report_taken(answer));
        report_figure(answer, text_of("%zu placed, %" PRId64 " of %" PRId64 " cells taken",
                                      answer->placement_count, report_taken(answer), free_cells));
    } else if (answer->status == GRIDFIT_STOPPED) {
        report_figure(answer, text_of("no solution found yet"));
    }
    if (answer->page_count == 0) {
        report_number(answer, "rows", rows);
        report_number(answer, "cols", cols);
    }
    report_number(answer, "blocked", gridfit_board_taken(answer->board));
    const gridfit_proof proof = gridfit_result_proof(result);
    objective_report(asked, answer, result);
    report_proof(answer, proof,
                 objective_of(asked) || wants_every_solution(asked)
                     ? proof != GRIDFIT_PROOF_NONE
                     : answer->status != GRIDFIT_STOPPED);
    if (proof == GRIDFIT_PROOF_AREA && answer->status == GRIDFIT_NO_FIT) {
        report_areas(asked, answer, free_cells);
    }
}

/* Fails on flags that this search would not read. */
static void refuse_idle_flags(const command_options *asked) {
    if ((asked->gap || asked->margin) && !asked->tile.loose) {
        fail("--gap and --margin leave cells empty, so they go only with --loose");
    }
    if (asked->tile.all && asked->outputs.count > 0) {
        fail("--all prints as it goes, so it takes no -o; redirect the output instead");
    }
    for (size_t i = 0; i < asked->outputs.count && wants_every_solution(asked); i++) {
        const output_request *file = &asked->outputs.files[i];
        if (file->format != OUTPUT_JSON) {
            fail("%s: a count has no picture, so -o takes only a .json file", file->path);
        }
    }
    /* Only the methods that find one solution are random, and a count with a limit runs them. */
    const bool finds = !wants_every_solution(asked) || (asked->tile.limit > 0 && !asked->tile.all);
    if (asked->seed && (!finds || asked->tile.part.count > 1)) {
        fail("--all, --part and a count with no --limit make no random choice, so they take no "
             "--seed");
    }
}

static void run_tile(const command_options *asked, report *answer) {
    refuse_idle_flags(asked);
    objective_check(asked);
    report_load_board(answer, "tile");
    pieces_load(&answer->pieces, &answer->inputs, 0);
    gridfit_result *result = run_search(asked, answer);
    report_search(asked, answer, result);
    gridfit_result_free(result);
}

const command tile_command = {
    .name = "tile",
    .operands = "(--board B | --region FILE) [OPTIONS] SHAPES...",
    .summary = "cover a board exactly, count the ways, find the best, or prove that there is none",
    .details =
        "Covers every free cell with the shapes, or with --loose just fits them all in. The\n"
        "search is exact: if it says that there is no solution, it names the proof.\n"
        "With --maximize or --minimize it finds the best solution, and proves that too.",
    .example = "--board 6x10 --distinct @pentominoes",
    .flags = {board_flags, tile_flags, objective_flags, orient_flags, budget_flags, shape_flags,
              picture_flags, weights_flags, output_flags, help_flags},
    .run = run_tile};
