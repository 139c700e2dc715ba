/*
 * Interned strings that do not last as long as the process.
 *
 * What keeps an interned string beyond a request, such as a unit, does so through a StringHolder. Requests
 * hold nothing. They get strings from holders, or by looking them up, and may use those until they end.
 * Names, shapes and trampolines hold nothing either: each goes when a string that it is known by does.
 *
 * A string without a holder ages by one step each time that stale code is looked for, and any look-up makes
 * it fresh again:
 *
 *     fresh -> idle -> doomed -> dead
 *
 * The last step waits until all requests that were running at the one before have ended. Any later request
 * would have had to look the string up, so none has a dead one, and no two interned strings that a request
 * can compare have the same bytes. A cache that hands out strings without a look-up must therefore hold
 * them, or drop those that age. vm/request/stale_code.h takes these steps.
 */
#pragma once

#include "base/vec.h"
#include "vm/value/string.h"

/* Zeroed at first. Only one thread at a time may use it. */
struct StringHolder {
    VEC(String *) strings;
};

/* The result lasts until the calling request ends. */
String *string_intern_briefly(Span bytes) __attribute__((returns_nonnull));
/* The result lasts until the holder is released, and then until the requests of that time have ended. */
String *string_intern_for(StringHolder *holder, Span bytes) __attribute__((returns_nonnull));
/* The same for a string that is interned already. */
String *string_hold(StringHolder *holder, String *interned) __attribute__((returns_nonnull));
/* Leaves it empty. Needs no request. */
void string_holder_release(StringHolder *holder);

/* Counts as a look-up of the string. False if it is dead, and so as good as absent. */
bool string_refresh(const String *interned);
bool string_is_aging(const String *interned);
bool string_is_dead(const String *interned);

/* The steps. */

typedef struct StringAges {
    uint32_t idle, doomed;
} StringAges;

typedef struct DeadStrings {
    VEC(String *) strings;
    struct SharedTable *tables; /* in which a reader could still meet them */
} DeadStrings;

StringAges strings_age(void);
/* Takes those that are still doomed out of the table. */
void strings_detach_doomed(DeadStrings *dead);
/* Once nobody can be in the middle of looking at them. */
void strings_free_dead(DeadStrings *dead);
