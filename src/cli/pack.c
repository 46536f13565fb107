/* gridfit pack: the smallest box. */
#include "load.h"
#include "output.h"
#include "search.h"

static void pack_pair(report *answer) {
    const gridfit_piece *pieces = gridfit_set_pieces(answer->pieces.set);
    uint32_t pair[2] = {0, 0};
    for (uint32_t i = 0, found = 0; found < 2; i++) {
        for (uint32_t copy = 0; copy < pieces[i].most; copy++) {
            pair[found++ % 2] = i;
        }
    }
    /* Orienting the freer piece alone reaches every arrangement of the two. */
    const bool swap = pieces[pair[0]].allow > pieces[pair[1]].allow;
    const gridfit_piece fixed = pieces[pair[swap]];
    const gridfit_piece moved = pieces[pair[!swap]];
    const gridfit_budget budget = search_budget();
    gridfit_box box;
    answer->status = check(
        gridfit_box_pair(fixed.shape, moved.shape,
                         &GRIDFIT_BOX_OPTIONS(.allow = moved.allow, .budget = &budget), &box));
    if (answer->status == GRIDFIT_OK) {
        report_add_page(answer, box.rows, box.cols);
        report_place(answer, (gridfit_placement){pair[0], 0, swap ? box.second : box.first});
        report_place(answer, (gridfit_placement){pair[1], 0, swap ? box.first : box.second});
    }
}

static void run_pack(char **operands, int count, report *answer) {
    pieces_load(&answer->pieces, operands, count);
    if (answer->pieces.copies != 2) {
        fail("pack takes exactly two pieces, not %zu", answer->pieces.copies);
    }
    pack_pair(answer);
    if (answer->page_count == 0) {
        report_figure(answer, text_of("no box was found"));
        return;
    }
    const report_page box = answer->pages[0];
    const int64_t area = (int64_t)box.rows * box.cols;
    const int64_t taken = report_taken(answer);
    report_number(answer, "taken", taken);
    report_field(answer, "proven", json_object_new_boolean(true));
    report_figure(answer,
                  text_of("%dx%d box of %" PRId64 " cells, %.1f%% taken, proven smallest",
                          (int)box.rows, (int)box.cols, area, 100 * (double)taken / (double)area));
}

const command pack_command = {
    .name = "pack",
    .operands = "[OPTIONS] SHAPES...",
    .summary = "find the smallest box that holds the shapes",
    .details = "Finds the smallest box that holds two shapes, which may interlock.",
    .example = "'###/#../###' '###/.#./.#.'",
    .flags = {orient_flags, budget_flags, shape_flags, picture_flags, output_flags},
    .run = run_pack};
