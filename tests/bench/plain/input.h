/* The programs in this folder are what a contestant would write: scanf and nested loops. */
#ifndef BENCH_PLAIN_INPUT_H
#define BENCH_PLAIN_INPUT_H

#include <stdio.h>
#include <stdlib.h>

static inline int next(void) {
    int value = 0;
    if (scanf("%d", &value) != 1) {
        exit(2);
    }
    return value;
}

/* A picture of up to 50x50 cells. */
typedef struct picture {
    int rows, cols;
    char cells[50][52];
} picture;

static inline void turn(picture *shape) {
    const picture old = *shape;
    shape->rows = old.cols;
    shape->cols = old.rows;
    for (int row = 0; row < old.rows; row++) {
        for (int col = 0; col < old.cols; col++) {
            shape->cells[col][old.rows - 1 - row] = old.cells[row][col];
        }
    }
}

#endif
