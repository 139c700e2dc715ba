/* Seeded random units that always end, and that use every instruction. */
#pragma once

#include "vasm/vasm.h"

enum {
    PLAYGROUND_WORDS = 64,
    PLAYGROUND_DOUBLES = 8,
    RANDOM_AREA_SIZE = 64,
    WIDE_WORDS = 8,
    WIDE_DOUBLES = 10
};

/* The C functions that programs call. */
typedef struct Callees {
    const void *leaf;          /* two words to a word */
    const void *wide_leaf;     /* WIDE_WORDS words, then WIDE_DOUBLES doubles, to a double */
    const void *full;          /* three words to two */
    const void *preserving[4]; /* by argument count, to a word */
} Callees;

/* What the pinned register points at. */
typedef struct Playground {
    uint64_t words[PLAYGROUND_WORDS];
    double doubles[PLAYGROUND_DOUBLES];
    const void *full_callee[2];
    const void *self;
} Playground;

uint64_t next_random(uint64_t *seed);
/* Small, boundary and arbitrary numbers alike. */
int64_t random_integer(uint64_t *seed);
/* Of about `size` statements. The program also reaches the playground by its absolute address. */
Vunit *random_program(Arena *arena, uint64_t seed, uint32_t size, const Callees *callees,
                      const Playground *playground);
