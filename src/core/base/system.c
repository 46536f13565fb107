#include "core/base/system.h"

#ifdef _WIN32

/* The file that has the single header gets as little of <windows.h> as can be, and keeps its own
 * settings of these two. */
#pragma push_macro("WIN32_LEAN_AND_MEAN")
#pragma push_macro("NOMINMAX")
#undef WIN32_LEAN_AND_MEAN
#undef NOMINMAX
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <windows.h>
#pragma pop_macro("NOMINMAX")
#pragma pop_macro("WIN32_LEAN_AND_MEAN")

double gridfit_clock(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

void gridfit_nap(void) {
    Sleep(1);
}

static DWORD WINAPI gridfit_thread_main(void *argument) {
    const gridfit_thread *thread = (const gridfit_thread *)argument;
    thread->run(thread->context);
    return 0;
}

static bool gridfit_thread_create(gridfit_thread *thread) {
    thread->handle = CreateThread(NULL, 0, gridfit_thread_main, thread, 0, NULL);
    return thread->handle != NULL;
}

void gridfit_thread_join(gridfit_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

#else

#include <poll.h>
#include <time.h>

double gridfit_clock(void) {
    struct timespec now = {0, 0};
#ifdef CLOCK_MONOTONIC
    clock_gettime(CLOCK_MONOTONIC, &now);
#else
    /* A strict ISO build of the single header sees no POSIX clock. */
    (void)timespec_get(&now, TIME_UTC);
#endif
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void gridfit_nap(void) {
    poll(NULL, 0, 1); /* unlike nanosleep, declared in strict ISO builds too */
}

static void *gridfit_thread_main(void *argument) {
    const gridfit_thread *thread = (const gridfit_thread *)argument;
    thread->run(thread->context);
    return NULL;
}

static bool gridfit_thread_create(gridfit_thread *thread) {
    return pthread_create(&thread->handle, NULL, gridfit_thread_main, thread) == 0;
}

void gridfit_thread_join(gridfit_thread *thread) {
    pthread_join(thread->handle, NULL);
}

#endif

bool gridfit_thread_start(gridfit_thread *thread, void (*run)(void *context), void *context) {
    thread->run = run;
    thread->context = context;
    return gridfit_thread_create(thread);
}
