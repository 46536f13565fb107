/* gridfit scan finds the best windows of a table of weights. */
#include "commands/command.h"
#include "search_limits.h"

static void run_scan(const command_options *asked, report *answer) {
    if (asked->operand_count < 2) {
        fail("scan needs a file of weights and then at least one shape");
    }
    if (asked->seed) {
        fail("scan makes no random choice, so it takes no --seed");
    }
    answer->weights = weights_load(&answer->inputs, asked->operands[0]);
    const gridfit_view view = answer->weights.view;
    answer->board = board_load(&answer->inputs);
    if (answer->board) {
        require_same_size(answer->board, &view);
    } else if (asked->gap && !asked->scan.disjoint) {
        fail("--gap needs --disjoint or a board, or there is nothing to keep it from");
    }
    pieces_load(&answer->pieces, &answer->inputs, 1);
    const gridfit_set *set = answer->pieces.set;
    const uint32_t wanted = asked->scan.top ? asked->scan.top : 1;
    const search_limits limits = search_begin(asked);
    const gridfit_budget budget = search_budget(&limits);
    const gridfit_window_options options =
        GRIDFIT_WINDOW_OPTIONS(.budget = &budget, .board = answer->board,
                               .disjoint = asked->scan.disjoint, .smallest = asked->scan.smallest,
                               .gap = asked->gap, .partial = 1);
    gridfit_window *windows = allocate(wanted, sizeof *windows);
    size_t found = 0;
    answer->status = check(gridfit_window_top(
        &view, gridfit_set_pieces(set), gridfit_set_count(set), &options, windows, wanted, &found));
    search_end(&limits);
    report_add_page(answer, view.rows, view.cols);
    for (size_t i = 0; i < found; i++) {
        report_window(answer, &windows[i]);
    }
    report_figure(answer, text_of("%dx%d weights", (int)view.rows, (int)view.cols));
    report_piece_count(answer);
    if (found == 0) {
        const bool stopped = answer->status == GRIDFIT_STOPPED;
        report_figure(answer, text_of("no window %s", stopped ? "yet" : "fits"));
    } else if (wanted > 1) {
        report_figure(answer, text_of("%zu window%s", found, plural((int64_t)found)));
    }
    report_weights(answer, found > 0 ? &windows[0] : NULL);
    free(windows);
}

const command scan_command = {
    .name = "scan",
    .operands = "[OPTIONS] WEIGHTS SHAPES...",
    .summary = "find where a shape covers the largest sum of weights",
    .details = "Finds the shape and pose that cover the largest sum. WEIGHTS is a CSV, TSV or\n"
               "JSON table, or a grey PGM or PNG image; - is standard input.",
    .example = "- @tetrominoes <<END\n3,1,4,1\n5,9,2,6\n5,3,5,8\nEND",
    .flags = {scan_flags, board_flags, orient_flags, budget_flags, weights_flags, shape_flags,
              picture_flags, output_flags, help_flags},
    .run = run_scan};
