#include "ext/random/mt19937.h"

#include "vm/request/diagnostics.h"

enum { MT_STRIDE = 397 };

typedef uint32_t FourWords __attribute__((vector_size(16), aligned(4)));

/* Of single words, or of four at once. The legacy mode takes the wrong word's low bit. */
#define TWISTED(word, following, distant, is_legacy) \
    ((distant) ^ (((word)&0x80000000U) | ((following)&0x7FFFFFFFU)) >> 1 ^ \
     (-(((is_legacy) ? (word) : (following)) & 1) & 0x9908B0DFU))

/* Four at once, where neither their followers nor their distant words wrap round the end among them. */
static void twist(Mt19937 *state)
{
    uint32_t *words = state->words;
    bool is_legacy = state->is_legacy;
    for (size_t i = 0; i < MT_WORDS;) {
        size_t distant = i + MT_STRIDE < MT_WORDS ? i + MT_STRIDE : i + MT_STRIDE - MT_WORDS;
        if (MAX(i + 1, distant) + 4 <= MT_WORDS) {
            FourWords *four = (FourWords *)&words[i];
            *four = TWISTED(*four, *(FourWords *)&words[i + 1], *(FourWords *)&words[distant], is_legacy);
            i += 4;
        } else {
            words[i] = TWISTED(words[i], words[(i + 1) % MT_WORDS], words[distant], is_legacy);
            i++;
        }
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
