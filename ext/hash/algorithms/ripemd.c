/*
 * RIPEMD, of Dobbertin, Bosselaers and Preneel. Two lines of four or five words each take as many
 * rounds. The 128- and 160-bit forms start both from one state and merge them; the 256- and 320-bit
 * forms keep both, and exchange a word after each round.
 */
#include "ext/hash/algorithms/families.h"

typedef struct Ripemd {
    BlockBuffer buffer;
    uint32_t lines[2][5];
} Ripemd;

/* Each round's order of words is the last one's, permuted by this. */
static const uint8_t word_permutation[16] = {7, 4, 13, 1, 10, 6, 15, 3, 12, 0, 9, 5, 2, 14, 11, 8};

/* By round and word. */
static const uint8_t shifts[5][16] = {
    {11, 14, 15, 12, 5, 8, 7, 9, 11, 13, 14, 15, 6, 7, 9, 8},
    {12, 13, 11, 15, 6, 9, 9, 7, 12, 15, 11, 13, 7, 8, 7, 7},
    {13, 15, 14, 11, 7, 7, 6, 8, 13, 14, 13, 12, 5, 5, 6, 9},
    {14, 11, 12, 14, 8, 6, 5, 5, 15, 12, 15, 14, 9, 9, 8, 6},
    {15, 12, 13, 13, 9, 5, 8, 6, 14, 11, 12, 11, 8, 6, 5, 5},
};

static const uint32_t round_constants[2][5] = {
    {0, 0x5A827999, 0x6ED9EBA1, 0x8F1BBCDC, 0xA953FD4E},
    {0x50A28BE6, 0x5C4DD124, 0x6D703EF3, 0x7A6D76E9, 0},
};

static size_t line_width(const HashAlgorithm *algorithm)
{
    return algorithm->digest_size % 5 ? 4 : 5;
}

static uint32_t mix(size_t function, uint32_t x, uint32_t y, uint32_t z)
{
    switch (function) {
    case 0: return x ^ y ^ z;
    case 1: return (x & y) | (~x & z);
    case 2: return (x | ~y) ^ z;
    case 3: return (x & z) | (y & ~z);
    default: return x ^ (y | ~z);
    }
}

/* Also moves `order` on to the next round. */
static void run_round(uint32_t line[5], size_t width, int side, size_t round, const uint32_t input[16],
                      uint8_t order[16])
{
    size_t function = side ? width - 1 - round : round;
    uint32_t constant = side && !function ? 0 : round_constants[side][round];
    uint32_t a = line[0], b = line[1], c = line[2], d = line[3], e = line[4];
    for (int step = 0; step < 16; step++) {
        uint32_t next = rotate_left32(a + mix(function, b, c, d) + input[order[step]] + constant,
                                      shifts[round][order[step]]);
        order[step] = word_permutation[order[step]];
        next += width == 5 ? e : 0;
        a = width == 5 ? e : d;
        e = d;
        d = width == 5 ? rotate_left32(c, 10) : c;
        c = b;
        b = next;
    }
    memcpy(line, (uint32_t[]){a, b, c, d, e}, 5 * sizeof(uint32_t));
}

static void compress(const HashAlgorithm *algorithm, void *state, const uint8_t *block)
{
    static const uint8_t exchanged_of_five[] = {1, 3, 0, 2, 4};
    Ripemd *ripemd = state;
    size_t width = line_width(algorithm);
    bool keeps_both = algorithm->digest_size > 20;
    uint32_t input[16];
    uint32_t lines[2][5];
    uint8_t orders[2][16];
    memcpy(input, block, sizeof input);
    memcpy(lines[0], ripemd->lines[0], sizeof lines[0]);
    memcpy(lines[1], ripemd->lines[keeps_both], sizeof lines[1]);
    for (uint8_t i = 0; i < 16; i++) {
        orders[0][i] = i;
        orders[1][i] = (9 * i + 5) % 16;
    }
    for (size_t round = 0; round < width; round++) {
        for (int side = 0; side < 2; side++)
            run_round(lines[side], width, side, round, input, orders[side]);
        if (keeps_both) {
            size_t exchanged = width == 5 ? exchanged_of_five[round] : round;
            uint32_t left = lines[0][exchanged];
            lines[0][exchanged] = lines[1][exchanged];
            lines[1][exchanged] = left;
        }
    }
    uint32_t first = ripemd->lines[0][0];
    for (size_t i = 0; i < width; i++) {
        if (keeps_both) {
            ripemd->lines[0][i] += lines[0][i];
            ripemd->lines[1][i] += lines[1][i];
        } else {
            uint32_t following = i + 1 < width ? ripemd->lines[0][i + 1] : first;
            ripemd->lines[0][i] = following + lines[0][(i + 2) % width] + lines[1][(i + 3) % width];
        }
    }
}

static void start(const HashAlgorithm *algorithm, void *state, HashSeed seed)
{
    static const uint32_t first_lines[2][5] = {
        {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0},
        {0x76543210, 0xFEDCBA98, 0x89ABCDEF, 0x01234567, 0x3C2D1E0F},
    };
    memcpy(((Ripemd *)state)->lines, first_lines, sizeof first_lines);
}

static void update(const HashAlgorithm *algorithm, void *state, Span data)
{
    blocks_update(algorithm, state, data, compress);
}

static void finish(const HashAlgorithm *algorithm, void *state, uint8_t *digest)
{
    Ripemd *ripemd = state;
    uint64_t bits = ripemd->buffer.length * 8;
    blocks_pad(algorithm, state, 0x80, (Span){(const char *)&bits, sizeof bits}, compress);
    size_t line_size = line_width(algorithm) * sizeof(uint32_t);
    memcpy(digest, ripemd->lines[0], line_size);
    memcpy(digest + line_size, ripemd->lines[1], algorithm->digest_size - line_size);
}

const HashMethods ripemd_methods = {sizeof(Ripemd), start, update, finish};
