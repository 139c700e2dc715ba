/*
 * Freeing code that requests no longer load: old versions of files, and evals that have not come again.
 *
 * A stale unit takes with it the classes linked from it or against its classes, and the functions that it
 * declares or that have such a class as their scope. Requests read all of these without locks, so they
 * go in three steps, and before each next step the caller waits until all running requests have ended:
 *
 *   evict   The units leave the cache, so that no new request can load them or define what they declare.
 *   detach  No request holds anything stale now, so nothing stale can be stored anew. What still points
 *           at it from live code is cleared: lists of linked classes and instances, inline caches, names.
 *   free    Nobody is in the middle of following those pointers any more.
 *
 * Freeing a unit or a class releases its strings. Those that nothing else holds age, as vm/value/intern.h
 * describes, and die in a later round, with the names, shapes and trampolines that are known by them.
 */
#pragma once

#include "base/map.h"
#include "base/vec.h"
#include "vm/bytecode/func.h"
#include "vm/value/intern.h"

/* Zeroed at first. */
typedef struct StaleCode {
    VEC(Unit *) units;
    VEC(Class *) classes;
    VEC(Func *) funcs;
    VEC(Shape *) shapes;
    Map members; /* all of those, as a set */
    VEC(Name *) names;
    DeadStrings dead;
} StaleCode;

/* Whether it is time to look for stale code. True every few seconds, or under a flood of evals. Cheap. */
bool stale_code_is_due(void);
/* False if there is nothing to evict. */
bool stale_code_evict(StaleCode *stale);
void stale_code_detach(StaleCode *stale);
void stale_code_free(StaleCode *stale);

static inline bool stale_code_has(const StaleCode *stale, const void *member)
{
    return map_get_word(&stale->members, (uintptr_t)member);
}

static inline void stale_code_add_func(StaleCode *stale, Func *func)
{
    vec_push(NULL, &stale->funcs, func);
    map_set_word(&stale->members, (uintptr_t)func, func);
}

/* The parts of those steps that their owners do. */

void names_forget_aging(void);
void classes_detach_stale(StaleCode *stale);
void funcs_detach_stale(StaleCode *stale);
void trampolines_detach_stale(StaleCode *stale);
void shapes_detach_stale(StaleCode *stale);
void names_detach_stale(StaleCode *stale);
void class_free(Class *cls);
void func_free(Func *func);
void name_free(Name *name);
/* Frees a function that only the calling request has ever seen, and that no compiled code has. */
void func_discard(Func *func);
