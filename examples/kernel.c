/* Prints the kernel path in use. Try it with GRIDFIT_KERNEL=portable. */
#ifndef GRIDFIT_H /* already there if gridfit_single.h is pasted above */
#include <gridfit/gridfit.h>
#endif
#include <stdio.h>

int main(void) {
    return puts(gridfit_kernel()) < 0;
}
