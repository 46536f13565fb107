#include "input.h"

static char taken[40][40];

/* Returns the cells that it covered, or 0. */
static int stick_at(const picture *sticker, int top, int left) {
    for (int row = 0; row < sticker->rows; row++) {
        for (int col = 0; col < sticker->cols; col++) {
            if (sticker->cells[row][col] && taken[top + row][left + col]) {
                return 0;
            }
        }
    }
    int covered = 0;
    for (int i = 0; i < sticker->rows * sticker->cols; i++) {
        if (sticker->cells[i / sticker->cols][i % sticker->cols]) {
            taken[top + i / sticker->cols][left + i % sticker->cols] = 1;
            covered++;
        }
    }
    return covered;
}

static int stick(picture *sticker, int rows, int cols) {
    for (int turns = 0; turns < 4; turns++, turn(sticker)) {
        for (int top = 0; top + sticker->rows <= rows; top++) {
            for (int left = 0; left + sticker->cols <= cols; left++) {
                const int covered = stick_at(sticker, top, left);
                if (covered) {
                    return covered;
                }
            }
        }
    }
    return 0;
}

int main(void) {
    static picture sticker;
    const int rows = next();
    const int cols = next();
    int covered = 0;
    for (int count = next(); count > 0; count--) {
        sticker.rows = next();
        sticker.cols = next();
        for (int row = 0; row < sticker.rows; row++) {
            for (int col = 0; col < sticker.cols; col++) {
                sticker.cells[row][col] = (char)next();
            }
        }
        covered += stick(&sticker, rows, cols);
    }
    printf("%d\n", covered);
    return 0;
}
