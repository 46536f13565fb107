/* Every const call at once, on shared objects of each type. */
#include "support/calls.h"

#include <pthread.h>

typedef struct asker {
    const scene *objects;
    size_t first; /* the call to begin with */
    uint64_t print;
} asker;

static void *ask_everything(void *context) {
    asker *own = context;
    for (size_t i = 0; i < call_count; i++) {
        const size_t index = (own->first + i) % call_count;
        arguments a;
        arguments_open(&a, own->objects, NULL);
        const int64_t answer = calls[index].kind == CALL_CHANGES ? 0 : calls[index].run(&a);
        own->print += (arguments_close(&a) + (uint64_t)answer) * (2 * index + 1);
    }
    return NULL;
}

TEST(const_calls_agree_on_shared_objects) {
    scene objects = scene_open(NULL);
    const uint64_t before = scene_print(&objects);
    pthread_t threads[4];
    asker askers[COUNT(threads)];
    for (size_t i = 0; i < COUNT(threads); i++) {
        askers[i] = (asker){&objects, i / 2 * call_count / 2, 0};
        assert_int_equal(pthread_create(&threads[i], NULL, ask_everything, &askers[i]), 0);
    }
    for (size_t i = 0; i < COUNT(threads); i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    asker alone = {&objects, 0, 0};
    ask_everything(&alone);
    for (size_t i = 0; i < COUNT(threads); i++) {
        assert_int_equal(askers[i].print, alone.print);
    }
    assert_int_equal(scene_print(&objects), before);
    scene_close(&objects);
}

RUN_TESTS(cmocka_unit_test(const_calls_agree_on_shared_objects))
