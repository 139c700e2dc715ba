/*
 * MurmurHash3, of Austin Appleby, in its three forms. A word of zeroes scrambles to zero, so the
 * last, partial block is simply padded and scrambled whole.
 */
#include "ext/hash/algorithms/families.h"

typedef struct Murmur {
    BlockBuffer buffer;
    union {
        uint32_t narrow[4];
        uint64_t wide[2];
    };
} Murmur;

static void read_tail(const HashAlgorithm *algorithm, const Murmur *murmur, void *zeroed_words)
{
    memcpy(zeroed_words, murmur->buffer.pending, murmur->buffer.length % algorithm->block_size);
}

static uint32_t avalanche32(uint32_t h)
{
    h = (h ^ h >> 16) * 0x85EBCA6B;
    h = (h ^ h >> 13) * 0xC2B2AE35;
    return h ^ h >> 16;
}

static void start_narrow(const HashAlgorithm *algorithm, void *state, HashSeed seed)
{
    Murmur *murmur = state;
    for (int i = 0; i < 4; i++)
        murmur->narrow[i] = (uint32_t)seed.number;
}

/* ---- 32 bits ---- */

static uint32_t scramble_a(uint32_t word)
{
    return rotate_left32(word * 0xCC9E2D51, 15) * 0x1B873593;
}

static void compress_a(const HashAlgorithm *algorithm, void *state, const uint8_t *block)
{
    uint32_t *h = ((Murmur *)state)->narrow;
    uint32_t word;
    memcpy(&word, block, sizeof word);
    *h = rotate_left32(*h ^ scramble_a(word), 13) * 5 + 0xE6546B64;
}

static void update_a(const HashAlgorithm *algorithm, void *state, Span data)
{
    blocks_update(algorithm, state, data, compress_a);
}

static void finish_a(const HashAlgorithm *algorithm, void *state, uint8_t *digest)
{
    Murmur *murmur = state;
    uint32_t tail = 0;
    read_tail(algorithm, murmur, &tail);
    store_big_endian(digest,
                     avalanche32(murmur->narrow[0] ^ scramble_a(tail) ^ (uint32_t)murmur->buffer.length), 4);
}

const HashMethods murmur3a_methods = {sizeof(Murmur), start_narrow, update_a, finish_a};

/* ---- 128 bits in four lanes ---- */

static uint32_t scramble_c(uint32_t word, unsigned lane)
{
    static const uint32_t factors[] = {0x239B961B, 0xAB0E9789, 0x38B34AE5, 0xA1E38B93};
    return rotate_left32(word * factors[lane], 15 + lane) * factors[(lane + 1) % 4];
}

static void compress_c(const HashAlgorithm *algorithm, void *state, const uint8_t *block)
{
    static const uint32_t addends[] = {0x561CCD1B, 0x0BCAA747, 0x96CD1C35, 0x32AC3B17};
    uint32_t *h = ((Murmur *)state)->narrow;
    uint32_t words[4];
    memcpy(words, block, sizeof words);
    for (unsigned i = 0; i < 4; i++)
        h[i] = (rotate_left32(h[i] ^ scramble_c(words[i], i), 19 - 2 * i) + h[(i + 1) % 4]) * 5 + addends[i];
}

static void update_c(const HashAlgorithm *algorithm, void *state, Span data)
{
    blocks_update(algorithm, state, data, compress_c);
}

static void cross_lanes(uint32_t h[4])
{
    h[0] += h[1] + h[2] + h[3];
    for (int i = 1; i < 4; i++)
        h[i] += h[0];
}

static void finish_c(const HashAlgorithm *algorithm, void *state, uint8_t *digest)
{
    Murmur *murmur = state;
    uint32_t *h = murmur->narrow;
    uint32_t tail[4] = {0};
    read_tail(algorithm, murmur, tail);
    for (unsigned i = 0; i < 4; i++)
        h[i] ^= scramble_c(tail[i], i) ^ (uint32_t)murmur->buffer.length;
    cross_lanes(h);
    for (int i = 0; i < 4; i++)
        h[i] = avalanche32(h[i]);
    cross_lanes(h);
    for (size_t i = 0; i < 4; i++)
        store_big_endian(digest + 4 * i, h[i], 4);
}

const HashMethods murmur3c_methods = {sizeof(Murmur), start_narrow, update_c, finish_c};

/* ---- 128 bits in two lanes ---- */

static uint64_t scramble_f(uint64_t word, unsigned lane)
{
    static const uint64_t factors[] = {0x87C37B91114253D5, 0x4CF5AD432745937F};
    return rotate_left64(word * factors[lane], 31 + 2 * lane) * factors[1 - lane];
}

static uint64_t avalanche64(uint64_t h)
{
    h = (h ^ h >> 33) * 0xFF51AFD7ED558CCD;
    h = (h ^ h >> 33) * 0xC4CEB9FE1A85EC53;
    return h ^ h >> 33;
}

static void start_wide(const HashAlgorithm *algorithm, void *state, HashSeed seed)
{
    Murmur *murmur = state;
    murmur->wide[0] = murmur->wide[1] = seed.number;
}

static void compress_f(const HashAlgorithm *algorithm, void *state, const uint8_t *block)
{
    uint64_t *h = ((Murmur *)state)->wide;
    uint64_t words[2];
    memcpy(words, block, sizeof words);
    h[0] = (rotate_left64(h[0] ^ scramble_f(words[0], 0), 27) + h[1]) * 5 + 0x52DCE729;
    h[1] = (rotate_left64(h[1] ^ scramble_f(words[1], 1), 31) + h[0]) * 5 + 0x38495AB5;
}

static void update_f(const HashAlgorithm *algorithm, void *state, Span data)
{
    blocks_update(algorithm, state, data, compress_f);
}

static void finish_f(const HashAlgorithm *algorithm, void *state, uint8_t *digest)
{
    Murmur *murmur = state;
    uint64_t *h = murmur->wide;
    uint64_t tail[2] = {0};
    read_tail(algorithm, murmur, tail);
    for (unsigned i = 0; i < 2; i++)
        h[i] ^= scramble_f(tail[i], i) ^ (uint32_t)murmur->buffer.length;
    uint64_t first = avalanche64(h[0] + h[1]);
    uint64_t second = avalanche64(h[0] + 2 * h[1]);
    store_big_endian(digest, first + second, 8);
    store_big_endian(digest + 8, first + 2 * second, 8);
}

const HashMethods murmur3f_methods = {sizeof(Murmur), start_wide, update_f, finish_f};
