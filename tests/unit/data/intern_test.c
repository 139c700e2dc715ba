#include "tests/unit/data/support.h"
#include "vm/array/shape.h"
#include "vm/request/stale_code.h"

#include <stdio.h>

typedef struct Freed {
    uint32_t strings, names, shapes;
} Freed;

/* One round, as if no request were running. */
static Freed sweep(void)
{
    StaleCode stale = {0};
    if (stale_code_evict(&stale))
        stale_code_detach(&stale);
    Freed freed = {stale.dead.strings.count, stale.names.count, stale.shapes.count};
    stale_code_free(&stale);
    return freed;
}

static Freed sweep_twice(void)
{
    sweep();
    return sweep();
}

REQUEST_TEST(intern, a_string_lasts_as_long_as_its_last_holder)
{
    StringHolder first = {0}, second = {0};
    String *string = string_intern_for(&first, SPAN("held twice"));
    cr_assert_eq(string_intern_for(&first, SPAN("held twice")), string);
    cr_assert_eq(first.strings.count, 1);
    string_hold(&second, string);
    string_holder_release(&first);
    sweep_twice();
    cr_assert_eq(string_find_interned_span(SPAN("held twice")), string);
    string_holder_release(&second);
    cr_assert_eq(sweep_twice().strings, 1);
    cr_assert_null(string_find_interned_span(SPAN("held twice")));
}

REQUEST_TEST(intern, a_string_that_becomes_permanent_stays)
{
    String *string = string_intern_briefly(SPAN("brief at first"));
    sweep();
    cr_assert_eq(string_intern(SPAN("brief at first")), string);
    sweep_twice();
    cr_assert_eq(string_find_interned_span(SPAN("brief at first")), string);
}

REQUEST_TEST(intern, any_look_up_spares_a_doomed_name)
{
    sweep_twice();
    String *spelling = string_intern(SPAN("Spared"));
    Name *name = name_intern_briefly(NAME_CLASS, SPAN("spared"));
    cr_assert_eq(name_find_string(NAME_CLASS, spelling), name);
    sweep();
    StaleCode stale = {0};
    cr_assert(stale_code_evict(&stale));
    cr_assert_eq(name_find_string(NAME_CLASS, spelling), name);
    stale_code_detach(&stale);
    cr_assert_eq(stale.names.count + stale.dead.strings.count, 0);
    stale_code_free(&stale);

    cr_assert_eq(sweep_twice().names, 1);
    cr_assert_null(name_find_string(NAME_CLASS, spelling));
}

REQUEST_TEST(intern, a_shape_goes_with_any_of_its_keys)
{
    const Shape *lasting = shape_with_key(NULL, LITERAL("lasting"));
    const Shape *child = shape_with_key(lasting, string_intern_briefly(SPAN("passing")));
    shape_with_key(child, LITERAL("last"));
    cr_assert_eq(sweep_twice().shapes, 2);
    cr_assert_eq(shape_with_key(NULL, LITERAL("lasting")), lasting);
    cr_assert_null(lasting->first_child);
}

/* Far more than there can be shapes at one time. */
REQUEST_TEST(intern, ever_new_code_reuses_its_memory)
{
    enum { ROUNDS = 100, EACH = 1000 };
    uintptr_t highest_shape[ROUNDS] = {0};
    uint32_t highest_cell[ROUNDS] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        StringHolder holder = {0};
        for (int i = 0; i < EACH; i++) {
            char text[32];
            snprintf(text, sizeof(text), "new_%d_%d", round, i);
            const Name *name = name_intern_for(&holder, NAME_FUNCTION, span_of(text));
            const Shape *shape = shape_for_keys(&name->key, 1);
            cr_assert_not_null(shape);
            highest_shape[round] = MAX(highest_shape[round], (uintptr_t)shape);
            highest_cell[round] = MAX(highest_cell[round], name->cell.bytes);
        }
        string_holder_release(&holder);
        cr_assert_eq(sweep_twice().shapes, EACH);
    }
    cr_assert_leq(highest_shape[ROUNDS - 1], highest_shape[0] + 4096);
    cr_assert_eq(highest_cell[ROUNDS - 1], highest_cell[0]);
}

Test(intern, a_large_cell_is_reused)
{
    CellOffset cell = cell_reserve(1000);
    cell_release(cell, 1000);
    cr_assert_eq(cell_reserve(1000).bytes, cell.bytes);
}
