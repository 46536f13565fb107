#include "core/base/thread.h"

#include "core/base/windows.h"

#ifdef _WIN32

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
