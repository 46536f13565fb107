/* The least that a program can ask of the library. .ci/bundle holds it to a size. */
#include <gridfit/gridfit.h>

int main(void) {
    gridfit_board *board = NULL;
    gridfit_shape *bar = NULL;
    gridfit_pose pose;
    gridfit_board_create(5, 2, NULL, &board);
    gridfit_shape_rect(1, 4, NULL, &bar);
    while (gridfit_board_first_fit(board, bar, GRIDFIT_ALLOW_ROTATIONS, &pose) == GRIDFIT_OK) {
        gridfit_board_place(board, bar, pose);
    }
    const int64_t taken = gridfit_board_taken(board);
    gridfit_shape_free(bar);
    gridfit_board_free(board);
    return taken != 8;
}
