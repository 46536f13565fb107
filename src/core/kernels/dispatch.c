#include "core/base/atomic.h"
#include "core/kernels/kernels.h"
#include "gridfit/base.h"

#include <stdlib.h>

/* The address of the chosen table. Threads that race to choose it all choose the same. */
static gridfit_atomic gridfit_kernels_chosen;

static const gridfit_kernels *gridfit_kernels_choose(void) {
    const char *wanted = getenv("GRIDFIT_KERNEL");
    const gridfit_kernels *portable = gridfit_kernels_portable();
    const gridfit_kernels *chosen = gridfit_kernels_vector();
    if (!chosen || (wanted && strcmp(wanted, portable->name) == 0)) {
        chosen = portable;
    }
    gridfit_atomic_store(&gridfit_kernels_chosen, (intptr_t)chosen);
    return chosen;
}

const gridfit_kernels *gridfit_kernels_get(void) {
    const intptr_t chosen = (intptr_t)gridfit_atomic_load(&gridfit_kernels_chosen);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the one atomic type is an integer */
    return chosen ? (const gridfit_kernels *)chosen : gridfit_kernels_choose();
}

const char *gridfit_kernel(void) {
    return gridfit_kernels_get()->name;
}
