/* A unit and a code cache for each test, and ways to look at what comes out. */
#pragma once

#include "jit/code/code_cache.h"

#include <criterion/criterion.h>

extern Vunit *unit;
extern CompiledCode code;

void fixture_set_up(void);
/* Any target's code can be compiled and listed. */
void fixture_set_up_for(const Target *target);
void fixture_tear_down(void);
/* Starts another unit. */
void restart(uint64_t entry_weight);
void compile(void);
/* An exit returns the state's tag, and then its first value. */
WordPair run(int64_t a, int64_t b);

/* The instructions of the compiled unit, one on a line, after all optional passes. */
const char *optimized_text(void);
/* Machine instructions, one on a line. The hot ones are the blocks' own, without any stubs after them. */
const char *hot_text(void);
const char *cold_text(void);
int count_occurrences(const char *text, const char *part);

static inline Vreg number(int64_t value)
{
    return vasm_int(unit, value);
}

static inline Vreg argument(uint32_t index)
{
    return vasm_argument(unit, index);
}
