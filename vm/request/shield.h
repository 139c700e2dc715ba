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
 */
#pragma once

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Shield {
    jmp_buf landing;
    struct Shield *outer;
    uintptr_t stack; /* the top of the one that it is on */
    bool pins_fiber;
} Shield;

/* Runs a statement; false if a fatal error is held. A local that the statement sets must be volatile. */
#define SHIELDED(...) SHIELDED_AS(false, __VA_ARGS__)
/* The same, but the running fiber cannot be suspended meanwhile: for code whose calls must nest. */
#define SHIELDED_AND_PINNED(...) SHIELDED_AS(true, __VA_ARGS__)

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

/* A fiber that is suspended takes the shields on its stack along. */
bool shields_pin_fiber(void);
Shield *shields_set_aside(void);
void shields_put_back(Shield *innermost);
