#include "vm/request/stale_code.h"

#include "vm/object/class.h"
#include "vm/request/names/unit_cache.h"

#include <time.h>

enum { SECONDS_BETWEEN_LOOKS = 2 };

bool stale_code_is_due(void)
{
    static _Atomic time_t last_look;
    time_t now = time(NULL), last = atomic_load_explicit(&last_look, memory_order_relaxed);
    return (labs(now - last) >= SECONDS_BETWEEN_LOOKS || unit_cache_is_flooded()) &&
           atomic_compare_exchange_strong(&last_look, &last, now) && last;
}

static void add_unit(Unit *unit, void *data)
{
    StaleCode *stale = data;
    vec_push(NULL, &stale->units, unit);
    map_set_word(&stale->members, (uintptr_t)unit, unit);
}

bool stale_code_evict(StaleCode *stale)
{
    unit_cache_evict(add_unit, stale);
    StringAges ages = strings_age();
    if (ages.idle || ages.doomed)
        names_forget_aging();
    return stale->units.count || ages.doomed;
}

void stale_code_detach(StaleCode *stale)
{
    strings_detach_doomed(&stale->dead);
    if (stale->units.count) {
        classes_detach_stale(stale);
        funcs_detach_stale(stale);
    }
    if (stale->dead.strings.count) {
        shapes_detach_stale(stale);
        unit_cache_forget_recent();
    }
    trampolines_detach_stale(stale);
    names_detach_stale(stale);
}

void stale_code_free(StaleCode *stale)
{
    vec_each(func, &stale->funcs)
        func_free(*func);
    vec_each(cls, &stale->classes)
        class_free(*cls);
    vec_each(unit, &stale->units)
        unit_free(*unit);
    vec_each(shape, &stale->shapes)
        low_free(*shape);
    vec_each(name, &stale->names)
        name_free(*name);
    strings_free_dead(&stale->dead);
    vec_free(&stale->shapes);
    vec_free(&stale->names);
    vec_free(&stale->funcs);
    vec_free(&stale->classes);
    vec_free(&stale->units);
    map_free(&stale->members);
}
