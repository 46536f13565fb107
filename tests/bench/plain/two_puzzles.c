#include "input.h"

static int larger(int a, int b) {
    return a > b ? a : b;
}

static void read_picture(picture *shape) {
    shape->rows = next();
    shape->cols = next();
    for (int row = 0; row < shape->rows; row++) {
        if (scanf("%51s", shape->cells[row]) != 1) {
            exit(2);
        }
    }
}

static int overlaps(const picture *first, const picture *second, int top, int left) {
    for (int row = larger(top, 0); row < first->rows && row - top < second->rows; row++) {
        for (int col = larger(left, 0); col < first->cols && col - left < second->cols; col++) {
            if (first->cells[row][col] == '1' && second->cells[row - top][col - left] == '1') {
                return 1;
            }
        }
    }
    return 0;
}

int main(void) {
    static picture first;
    static picture second;
    read_picture(&first);
    read_picture(&second);
    int best = 100 * 100 + 1;
    for (int turns = 0; turns < 4; turns++, turn(&second)) {
        for (int top = -second.rows; top <= first.rows; top++) {
            for (int left = -second.cols; left <= first.cols; left++) {
                const int area = (larger(first.rows, top + second.rows) + larger(-top, 0)) *
                                 (larger(first.cols, left + second.cols) + larger(-left, 0));
                if (area < best && !overlaps(&first, &second, top, left)) {
                    best = area;
                }
            }
        }
    }
    printf("%d\n", best);
    return 0;
}
