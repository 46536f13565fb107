/* Exits with 0 if the library that it was linked with places a domino. */
#include <gridfit/gridfit.h>

int main(void) {
    gridfit_board *board = NULL;
    gridfit_shape *domino = NULL;
    gridfit_pose pose = {0, 0, GRIDFIT_TURN_0};
    gridfit_board_create(2, 1, NULL, &board);
    gridfit_shape_rect(1, 2, NULL, &domino);
    gridfit_board_find(board, domino, &GRIDFIT_FIND_OPTIONS(.allow = GRIDFIT_ALLOW_ALL), &pose);
    gridfit_shape_free(domino);
    gridfit_board_free(board);
    return pose.orientation != GRIDFIT_TURN_90;
}
