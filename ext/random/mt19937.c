#include "ext/random/mt19937.h"

#include "vm/request/diagnostics.h"

enum { MT_STRIDE = 397 };

static void twist(Mt19937 *state)
{
    uint32_t *words = state->words;
    for (size_t i = 0; i < MT_WORDS; i++) {
        uint32_t following = words[i + 1 < MT_WORDS ? i + 1 : 0];
        uint32_t distant = words[i + MT_STRIDE < MT_WORDS ? i + MT_STRIDE : i + MT_STRIDE - MT_WORDS];
        uint32_t joined = (words[i] & 0x80000000U) | (following & 0x7FFFFFFFU);
        uint32_t odd = (state->is_legacy ? words[i] : following) & 1;
        words[i] = distant ^ joined >> 1 ^ (-odd & 0x9908B0DFU);
    }
    state->used = 0;
}

void mt19937_seed(Mt19937 *state, uint32_t seed)
{
    state->engine.next = mt19937_next;
    state->words[0] = seed;
    for (uint32_t i = 1; i < MT_WORDS; i++)
        state->words[i] = 1812433253U * (state->words[i - 1] ^ state->words[i - 1] >> 30) + i;
    twist(state);
}

void mt19937_seed_in_mode(Mt19937 *state, uint32_t seed, int64_t mode)
{
    if (mode == MT_MODE_LEGACY)
        raise_deprecated("The MT_RAND_PHP variant of Mt19937 is deprecated");
    state->is_legacy = mode == MT_MODE_LEGACY;
    mt19937_seed(state, seed);
}

RandomBits mt19937_next(RandomEngine *engine)
{
    Mt19937 *state = CONTAINER_OF(engine, Mt19937, engine);
    if (UNLIKELY(state->used >= MT_WORDS))
        twist(state);
    uint32_t word = state->words[state->used++];
    word ^= word >> 11;
    word ^= word << 7 & 0x9D2C5680U;
    word ^= word << 15 & 0xEFC60000U;
    return (RandomBits){word ^ word >> 18, sizeof(word)};
}

int64_t mt19937_scaled(Mt19937 *state, int64_t min, int64_t max)
{
    double fraction = (double)(mt19937_next(&state->engine).bits >> 1) / 0x1p31;
    return (int64_t)((uint64_t)(((double)max - (double)min + 1.0) * fraction) + (uint64_t)min);
}
