#include "bench/peers/cp_sat.h"

#include "bench/bench.h"

#include <inttypes.h>
#include <unistd.h>

#define PYTHON BINARY_DIR "/ortools/bin/python"

static double solve(FILE *problem, int64_t optimum, int32_t limit) {
    const char *const arguments[] = {PYTHON, SOURCE_DIR "/tests/bench/peers/cp_sat.py",
                                     bench_format("%d", limit), NULL};
    if (access(PYTHON, X_OK) != 0) {
        return -1;
    }
    const contender peer = bench_program("CP-SAT", arguments, problem);
    peer.prepare(peer.context);
    peer.run(peer.context);
    const char *answer = bench_output(peer.context);
    char *rest = NULL;
    const int64_t found = strtoll(answer, &rest, 10);
    bench_require(rest == answer || found == optimum, "CP-SAT has another optimum");
    return rest == answer ? 0 : strtod(rest, NULL);
}

static void write_piece(FILE *file, const contest *played, uint32_t index) {
    const puzzle *game = &played->game;
    const gridfit_piece *piece = &game->pieces[index];
    const int32_t cols = gridfit_board_cols(game->board);
    const size_t area = (size_t)gridfit_shape_area(piece->shape);
    gridfit_cell *cells = bench_alloc(area, sizeof *cells);
    const char *comma = "";
    fprintf(file, "%s[%" PRIu32 ",%" PRIu32 ",[", index ? "," : "", piece->least, piece->most);
    for (int32_t i = 0; i < gridfit_board_rows(game->board) * cols * GRIDFIT_ORIENTATIONS; i++) {
        const gridfit_placement copy = {
            index, 0, {i / 8 / cols, i / 8 % cols, (gridfit_orientation)i % 8}};
        if ((gridfit_shape_distinct(piece->shape, game->options.allow) & GRIDFIT_ONLY(i % 8)) &&
            gridfit_board_test(game->board, piece->shape, copy.pose) == GRIDFIT_OK) {
            bench_ok(gridfit_shape_cells(piece->shape, copy.pose, cells, area));
            fprintf(file, "%s[%" PRId64, comma,
                    contest_figure(played, copy) * (game->options.minimize ? -1 : 1));
            for (size_t j = 0; j < area; j++) {
                fprintf(file, ",%d", cells[j].row * cols + cells[j].col);
            }
            fputs("]", file);
            comma = ",";
        }
    }
    fputs("]]", file);
}

double cp_sat_contest(const contest *played, int32_t limit) {
    const puzzle *game = &played->game;
    const int32_t cols = gridfit_board_cols(game->board);
    const bool exact = !(game->options.flags & GRIDFIT_TILE_LOOSE);
    FILE *file = bench_scratch_file();
    const char *comma = "";
    fputs("{\"pieces\":[", file);
    for (uint32_t i = 0; i < game->count; i++) {
        write_piece(file, played, i);
    }
    fputs("],\"exact\":[", file);
    for (int32_t i = 0; exact && i < gridfit_board_rows(game->board) * cols; i++) {
        if (!gridfit_board_get(game->board, i / cols, i % cols)) {
            fprintf(file, "%s%d", comma, i);
            comma = ",";
        }
    }
    fputs("]}", file);
    return solve(file, game->options.minimize ? -played->optimum : played->optimum, limit);
}

double cp_sat_box(const puzzle *game, int64_t area, int32_t limit) {
    FILE *file = bench_scratch_file();
    fprintf(file, "{\"turn\":%d,\"rectangles\":[", game->options.allow != GRIDFIT_ALLOW_AS_GIVEN);
    for (size_t i = 0; i < game->count; i++) {
        fprintf(file, "%s[%d,%d]", i ? "," : "", gridfit_shape_rows(game->shapes[i]),
                gridfit_shape_cols(game->shapes[i]));
    }
    fputs("]}", file);
    return solve(file, area, limit);
}
