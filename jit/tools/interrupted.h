/* The PHP calls in progress where a signal has landed. All of this is safe in a signal handler. */
#pragma once

#include "jit/tiers/translation.h"

#define UNW_LOCAL_ONLY
#include <libunwind.h>

#define CALL_TIERS(X) \
    X(INTERPRETER, "interpreter") \
    X(PROFILING, "profiling") \
    X(OPTIMIZED, "optimized") \
    X(INLINED, "inlined") \
    X(BUILTIN, "builtin") \
    X(ENGINE, "engine")

typedef enum CallTier {
#define X(NAME, text) CALL_IN_##NAME,
    CALL_TIERS(X)
#undef X
} CallTier;

extern const char *const call_tier_names[];

typedef struct InterruptedCall {
    const Func *func; /* good only until the handler returns */
    uint32_t line;    /* 0 if it is not known */
    CallTier tier;
} InterruptedCall;

/* Stores the innermost calls first, and gives how many. `context` is the handler's third argument. */
uint32_t interrupted_calls(void *context, InterruptedCall *calls, uint32_t capacity);

/* The translation that has this address in its code, or NULL. */
const Translation *interrupted_translation(unw_word_t address);

/* unw_step, but false for code without unwind data: there libunwind guesses, and on arm64 may then fault. */
bool interrupted_step(unw_cursor_t *cursor, bool is_first);

/* func_show into a buffer, or false if that might not hold it. */
bool interrupted_func_name(const Func *func, char *buffer, size_t size);
