/* Random numbers. The same seed gives the same results as in PHP. */
#pragma once

#include "vm/value/string.h"

/* What one step of an engine gives. */
typedef struct RandomBits {
    uint64_t bits;
    uint32_t size; /* in bytes; zero if the engine threw */
} RandomBits;

/* The head of an engine's state. */
typedef struct RandomEngine {
    RandomBits (*next)(struct RandomEngine *engine);
} RandomEngine;

/* The request's Mersenne Twister, which mt_srand seeds. It never throws. */
RandomEngine *random_default_engine(void);
/* Whether the script gave it a seed, and so can tell one fair result from another. */
bool random_default_is_seeded(void);
/* The operating system's. */
RandomEngine *random_secure_engine(void);

/* Uniform from `min` to `max`, both included. exception_pending() tells whether the engine failed. */
int64_t random_range(RandomEngine *engine, int64_t min, int64_t max);
/* Likewise from zero, always drawing 64 bits. */
uint64_t random_up_to(RandomEngine *engine, uint64_t most);
/* Counts a draw that had to be rejected; throws if there have been too many in a row. */
bool random_may_retry(int *failures);
/* NULL if it threw. */
String *random_shuffle_bytes(RandomEngine *engine, const String *bytes);

/* From the operating system; false after throwing a RandomException. */
bool random_fill_secure(void *buffer, size_t size);
