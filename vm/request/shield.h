/*
 * Where a fatal error lands. It leaves by longjmp, which must not cross the frames of a C library or of the
 * host: they hold memory and locks of their own. So each callback from foreign code does its work under a
 * shield, where the jump stops. The callback then returns a refusal, the foreign code unwinds in its own way,
 * and whoever called it lets the error go on:
 *
 *     static int on_row(void *data) { return SHIELDED(add_row(data)) ? 0 : -1; }
 *     ...
 *     library_scan(table, on_row, data);
 *     shield_resume();
 *
 * While an error is held, no shield runs its statement, and the next poll resumes the error as well.
 * Each phase of a request has a shield at its base, and so has each fiber: no jump leaves its stack.
 */
#pragma once

#include <setjmp.h>
#include <stdbool.h>

typedef struct Shield {
    jmp_buf landing;
    struct Shield *outer; /* on the same stack */
    bool pins_fiber;
} Shield;

/* Runs a statement; false if a fatal error is held. A local that the statement sets must be volatile. */
#define SHIELDED(...) SHIELDED_AS(false, __VA_ARGS__)
/* The same, but the running fiber cannot be suspended meanwhile: for code whose calls must nest. */
#define SHIELDED_AND_PINNED(...) SHIELDED_AS(true, __VA_ARGS__)

/* The expression's value. `cleanup` follows it even after a fatal error, to free what a library allocated. */
#define WITH_CLEANUP(expression, cleanup) \
    ({ \
        volatile __typeof__(expression) value_ = {0}; \
        SHIELDED(value_ = (expression)); \
        cleanup; \
        shield_resume(); \
        value_; \
    })

#define SHIELDED_AS(pins_fiber, ...) \
    ({ \
        Shield shield_; \
        if (shield_raise(&shield_, pins_fiber)) { \
            if (_setjmp(shield_.landing) == 0) \
                __VA_ARGS__; \
        } \
        shield_lower(&shield_); \
    })

bool shield_raise(Shield *shield, bool pins_fiber);
bool shield_lower(const Shield *shield);

bool shield_holds_error(void);
/* Returns only if no error is held. */
void shield_resume(void);
/* Leaves the script at once, as a fatal error does, but reports nothing. */
_Noreturn void request_abandon(void);

bool shields_pin_fiber(void);
/* For a switch of stacks: makes `innermost` and those around it current, and gives the former ones. */
Shield *shields_switch(Shield *innermost);
