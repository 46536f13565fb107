/* Running independent tasks on the threads that a budget allows. */
#ifndef GRIDFIT_CORE_BASE_TASKS_H
#define GRIDFIT_CORE_BASE_TASKS_H

#include "core/base/meter.h"

/* Runs task `index`. `worker` numbers the thread, for scratch set aside beforehand: a task must not
 * allocate, since callers' allocators run on the calling thread alone. Worker 0 is that thread. */
typedef void (*gridfit_task)(void *context, int64_t index, uint32_t worker, gridfit_meter *meter);

/* How many workers to use for `count` tasks: at least 1. */
static inline uint32_t gridfit_workers(const gridfit_meter *meter, int64_t count) {
    return (uint32_t)gridfit_clamp64(meter->budget.threads, 1, count);
}

/* Runs tasks 0 up to `count`, each begun in order on whichever of gridfit_workers is free, and
 * waits for them. False if the meter stopped, in which case some may not have run. */
bool gridfit_tasks_run(gridfit_meter *meter, int64_t count, gridfit_task task, void *context);

#endif
