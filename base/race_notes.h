/*
 * Notes for ThreadSanitizer, which cannot see compiled code load the entry of other code, and so misses the
 * order that this gives between the compiler's writes and a helper's reads. They cost nothing in any other
 * build.
 */
#pragma once

#include "base/base.h"

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

/* In place of ALWAYS_INLINE, for a function that counts without a lock and may lose a count. */
#ifdef __SANITIZE_THREAD__
#define RACES_ON_PURPOSE static __attribute__((noinline, no_sanitize_thread))
#else
#define RACES_ON_PURPOSE ALWAYS_INLINE
#endif

/* The data is complete, and will be reached only through code that is yet to be published. */
static inline void note_handed_to_code(void *data)
{
#ifdef __SANITIZE_THREAD__
    __tsan_release(data);
#endif
}

static inline void note_taken_from_code(void *data)
{
#ifdef __SANITIZE_THREAD__
    __tsan_acquire(data);
#endif
}
