/* Random words, drawn as the process starts, that key the hashes of arrays. No hash may be saved or shown. */
#pragma once

#include <stdint.h>

typedef struct HashSecrets {
    uint64_t first, second;    /* for strings */
    uint64_t mask, multiplier; /* for integers */
} HashSecrets;

extern HashSecrets hash_secrets __attribute__((visibility("hidden")));
