/* The hash algorithms, behind one interface. */
#pragma once

#include "base/base.h"

enum {
    HASH_MAX_DIGEST_SIZE = 64,
    HASH_MAX_BLOCK_SIZE = 144,
    HASH_MAX_STATE_SIZE = 1024,
    HASH_MAX_SECRET_SIZE = 256
};

/* Room for any algorithm's state, which holds no pointers that a copy would break. */
typedef struct HashState {
    _Alignas(64) uint8_t bytes[HASH_MAX_STATE_SIZE];
} HashState;

typedef enum HashTraits {
    HASH_CRYPTOGRAPHIC = 1,
    HASH_TAKES_SEED = 2,
    HASH_TAKES_SECRET = 4,
} HashTraits;

typedef struct HashSeed {
    uint64_t number;
    Span secret; /* empty, or from XXH3_SHORTEST_SECRET to HASH_MAX_SECRET_SIZE bytes */
} HashSeed;

enum { XXH3_SHORTEST_SECRET = 136 };

typedef struct HashAlgorithm HashAlgorithm;

/* What a family of algorithms shares. `start` is optional, and gets a zeroed state. */
typedef struct HashMethods {
    size_t state_size;
    void (*start)(const HashAlgorithm *algorithm, void *state, HashSeed seed);
    void (*update)(const HashAlgorithm *algorithm, void *state, Span data);
    void (*finish)(const HashAlgorithm *algorithm, void *state, uint8_t *digest);
    /* Whether a state from outside is safe to go on with. NULL if any is. */
    bool (*is_sound)(const HashAlgorithm *algorithm, const void *state);
} HashMethods;

struct HashAlgorithm {
    const char *name;
    const HashMethods *methods;
    uint8_t digest_size;
    uint8_t block_size;
    HashTraits traits;
    int variant; /* tells the members of a family apart */
};

extern const HashAlgorithm hash_algorithms[];
extern const size_t hash_algorithm_count;

/* Whatever the case; NULL if there is none. */
const HashAlgorithm *hash_algorithm_named(Span name);

/* The checksum of zip and Ethernet; it starts at 0. */
uint32_t crc32_add(uint32_t sum, Span bytes);

/* A hash in progress. */
typedef struct Hasher {
    HashState state;
    const HashAlgorithm *algorithm;
    bool is_hmac;
    uint8_t hmac_key[HASH_MAX_BLOCK_SIZE]; /* padded to the block size */
} Hasher;

void hasher_start(Hasher *hasher, const HashAlgorithm *algorithm, HashSeed seed);
void hasher_start_hmac(Hasher *hasher, const HashAlgorithm *algorithm, Span key);

static inline void hasher_update(Hasher *hasher, Span data)
{
    hasher->algorithm->methods->update(hasher->algorithm, &hasher->state, data);
}

/* Returns the part of `digest` that it filled. */
Span hasher_finish(Hasher *hasher, uint8_t digest[static HASH_MAX_DIGEST_SIZE]);
