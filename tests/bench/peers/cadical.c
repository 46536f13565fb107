/* Each placement is a variable. A cell has at most one, by a ladder, and in an exact puzzle at
 * least one; a piece has at least its required copies, by a sequential counter. */
#include "bench/peers/cadical.h"

#include "bench/bench.h"

#define FORMULA BINARY_DIR "/puzzle.cnf"
#define HEADER "p cnf %10d %10d\n" /* of fixed width, to be written again at the end */

typedef struct formula {
    FILE *file;
    int variables, clauses;
    int *some; /* for each cell, true exactly if a placement so far covers it; 0 before the first */
} formula;

/* A clause of up to three literals, of which the zeros are left out. */
static void clause(formula *cnf, int a, int b, int c) {
    const int literals[] = {a, b, c};
    for (size_t i = 0; i < COUNT(literals); i++) {
        if (literals[i]) {
            fprintf(cnf->file, "%d ", literals[i]);
        }
    }
    fputs("0\n", cnf->file);
    cnf->clauses++;
}

static void cover(formula *cnf, int placement, int *some) {
    const int before = *some;
    *some = before ? ++cnf->variables : placement;
    if (before) {
        clause(cnf, -before, -placement, 0);
        clause(cnf, -before, *some, 0);
        clause(cnf, -placement, *some, 0);
        clause(cnf, -*some, before, placement);
    }
}

/* `at_least[j]` is true only if more than j of the placements so far are; 0 if it cannot be. */
static void tally(formula *cnf, int placement, int *at_least, uint32_t copies) {
    for (uint32_t j = copies; j-- > 0;) {
        if (j == 0 || at_least[j - 1]) {
            const int now = ++cnf->variables;
            clause(cnf, -now, at_least[j], placement);
            if (j > 0) {
                clause(cnf, -now, at_least[j], at_least[j - 1]);
            }
            at_least[j] = now;
        }
    }
}

static void write_piece(formula *cnf, const puzzle *game, const gridfit_piece *piece) {
    const int32_t cols = gridfit_board_cols(game->board);
    const uint32_t allow = gridfit_shape_distinct(piece->shape, game->options.allow);
    const size_t area = (size_t)gridfit_shape_area(piece->shape);
    gridfit_cell *cells = bench_alloc(area, sizeof *cells);
    int *at_least = bench_alloc(piece->least + 1, sizeof *at_least);
    for (int32_t i = 0; i < gridfit_board_rows(game->board) * cols * GRIDFIT_ORIENTATIONS; i++) {
        const gridfit_pose pose = {i / 8 / cols, i / 8 % cols, (gridfit_orientation)i % 8};
        if ((allow & GRIDFIT_ONLY(pose.orientation)) &&
            gridfit_board_test(game->board, piece->shape, pose) == GRIDFIT_OK) {
            const int placement = ++cnf->variables;
            bench_ok(gridfit_shape_cells(piece->shape, pose, cells, area));
            for (size_t j = 0; j < area; j++) {
                cover(cnf, placement, &cnf->some[cells[j].row * cols + cells[j].col]);
            }
            tally(cnf, placement, at_least, piece->least);
        }
    }
    if (piece->least > 0) {
        clause(cnf, at_least[piece->least - 1], 0, 0);
    }
}

static void write_formula(const puzzle *game) {
    const int32_t cols = gridfit_board_cols(game->board);
    const int32_t cells = gridfit_board_rows(game->board) * cols;
    formula cnf = {fopen(FORMULA, "w"), 0, 0, bench_alloc((size_t)cells, sizeof(int))};
    bench_require(cnf.file != NULL, "cannot write the formula");
    fprintf(cnf.file, HEADER, 0, 0);
    for (size_t i = 0; i < game->count; i++) {
        write_piece(&cnf, game, &game->pieces[i]);
    }
    for (int32_t i = 0; i < cells && !(game->options.flags & GRIDFIT_TILE_LOOSE); i++) {
        if (!gridfit_board_get(game->board, i / cols, i % cols)) {
            clause(&cnf, cnf.some[i], 0, 0);
        }
    }
    bench_require(fseek(cnf.file, 0, SEEK_SET) == 0, "cannot write the formula");
    fprintf(cnf.file, HEADER, cnf.variables, cnf.clauses);
    bench_require(fclose(cnf.file) == 0, "cannot write the formula");
}

double cadical_seconds(const puzzle *game, int32_t limit) {
    write_formula(game);
    const double start = bench_clock();
    FILE *peer = popen(bench_format("cadical -q -n -f -t %d '" FORMULA "' 2>&1", limit), "r");
    char line[128] = "";
    bench_require(peer && fgets(line, sizeof line, peer), "CaDiCaL did not run");
    pclose(peer);
    const bool solved = strcmp(line, "s SATISFIABLE\n") == 0;
    bench_require(solved || strstr(line, "UNKNOWN"), line);
    return solved ? bench_clock() - start : 0;
}
