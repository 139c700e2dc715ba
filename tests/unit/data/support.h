/* What the tests of the heap and of values share. */
#pragma once

#include "vm/heap/heap.h"
#include "vm/request/lifecycle.h"

#include <criterion/criterion.h>

/* A test whose body runs inside a request, and must free all that it allocates. */
#define REQUEST_TEST(suite, name) \
    static void suite##_##name##_body(void); \
    Test(suite, name) \
    { \
        void (*body)(void) = suite##_##name##_body; \
        cr_assert_eq(request_run_function(NULL, run_checking_for_leaks, &body), 0); \
    } \
    static void suite##_##name##_body(void)

static inline void run_checking_for_leaks(void *body)
{
    heap_set_limit(SIZE_MAX);
    heap_trim();
    size_t before = heap_usage(false);
    (*(void (**)(void))body)();
    heap_trim();
    cr_assert_eq(heap_usage(false), before, "the test leaked");
}

typedef struct Dice {
    uint64_t state;
} Dice;

static inline uint64_t roll_word(Dice *dice)
{
    dice->state += 0x9E3779B97F4A7C15U;
    return hash_combine(hash_combine(0, dice->state), 0);
}

static inline uint32_t roll(Dice *dice, uint64_t sides)
{
    return (uint32_t)(roll_word(dice) % sides);
}
