#include "input.h"

/* Each hex digit is a cell of a 4x4 box. Zeros around the grid stand in for bounds checks. */
static const int shapes[] = {0x0123, 0x048C, 0x0145, 0x0489, 0x0124, 0x0159, 0x2456,
                             0x1589, 0x0456, 0x0148, 0x0126, 0x1245, 0x0459, 0x0156,
                             0x1458, 0x0125, 0x1459, 0x1456, 0x0458};
static int weights[504][504];

int main(void) {
    const int rows = next();
    const int cols = next();
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            weights[row][col] = next();
        }
    }
    int best = 0;
    for (int shape = 0; shape < 19; shape++) {
        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) {
                int sum = 0;
                for (int shift = 0; shift < 16; shift += 4) {
                    const int cell = shapes[shape] >> shift;
                    sum += weights[row + (cell >> 2 & 3)][col + (cell & 3)];
                }
                best = sum > best ? sum : best;
            }
        }
    }
    printf("%d\n", best);
    return 0;
}
