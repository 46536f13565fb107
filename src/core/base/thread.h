/* The threads of the operating system. */
#ifndef GRIDFIT_CORE_BASE_THREAD_H
#define GRIDFIT_CORE_BASE_THREAD_H

#include "core/base/compiler.h"

#ifndef _WIN32
#include <pthread.h>
#endif

/* Sleeps for about a millisecond. */
void gridfit_nap(void);

typedef struct gridfit_thread {
    void (*run)(void *context);
    void *context;
#ifdef _WIN32
    void *handle;
#else
    pthread_t handle;
#endif
} gridfit_thread;

/* Starts `run(context)` on a new thread; false if it cannot. `thread` must stay where it is. */
bool gridfit_thread_start(gridfit_thread *thread, void (*run)(void *context), void *context);
void gridfit_thread_join(gridfit_thread *thread);

#endif
