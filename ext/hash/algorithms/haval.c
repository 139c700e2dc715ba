/* HAVAL, of Zheng, Pieprzyk and Seberry: three to five passes, folded to 128 to 256 bits. */
#include "ext/hash/algorithms/families.h"

typedef struct Haval {
    BlockBuffer buffer;
    uint32_t words[8];
} Haval;

/* The fraction of pi: the first state, then the constants of passes two to five. */
static const uint32_t pi_words[136] = {
    0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344, 0xA4093822, 0x299F31D0, 0x082EFA98, 0xEC4E6C89,
    0x452821E6, 0x38D01377, 0xBE5466CF, 0x34E90C6C, 0xC0AC29B7, 0xC97C50DD, 0x3F84D5B5, 0xB5470917,
    0x9216D5D9, 0x8979FB1B, 0xD1310BA6, 0x98DFB5AC, 0x2FFD72DB, 0xD01ADFB7, 0xB8E1AFED, 0x6A267E96,
    0xBA7C9045, 0xF12C7F99, 0x24A19947, 0xB3916CF7, 0x0801F2E2, 0x858EFC16, 0x636920D8, 0x71574E69,
    0xA458FEA3, 0xF4933D7E, 0x0D95748F, 0x728EB658, 0x718BCD58, 0x82154AEE, 0x7B54A41D, 0xC25A59B5,
    0x9C30D539, 0x2AF26013, 0xC5D1B023, 0x286085F0, 0xCA417918, 0xB8DB38EF, 0x8E79DCB0, 0x603A180E,
    0x6C9E0E8B, 0xB01E8A3E, 0xD71577C1, 0xBD314B27, 0x78AF2FDA, 0x55605C60, 0xE65525F3, 0xAA55AB94,
    0x57489862, 0x63E81440, 0x55CA396A, 0x2AAB10B6, 0xB4CC5C34, 0x1141E8CE, 0xA15486AF, 0x7C72E993,
    0xB3EE1411, 0x636FBC2A, 0x2BA9C55D, 0x741831F6, 0xCE5C3E16, 0x9B87931E, 0xAFD6BA33, 0x6C24CF5C,
    0x7A325381, 0x28958677, 0x3B8F4898, 0x6B4BB9AF, 0xC4BFE81B, 0x66282193, 0x61D809CC, 0xFB21A991,
    0x487CAC60, 0x5DEC8032, 0xEF845D5D, 0xE98575B1, 0xDC262302, 0xEB651B88, 0x23893E81, 0xD396ACC5,
    0x0F6D6FF3, 0x83F44239, 0x2E0B4482, 0xA4842004, 0x69C8F04A, 0x9E1F9B5E, 0x21C66842, 0xF6E96C9A,
    0x670C9C61, 0xABD388F0, 0x6A51A0D2, 0xD8542F68, 0x960FA728, 0xAB5133A3, 0x6EEF0B6C, 0x137A3BE4,
    0xBA3BF050, 0x7EFB2A98, 0xA1F1651D, 0x39AF0176, 0x66CA593E, 0x82430E88, 0x8CEE8619, 0x456F9FB4,
    0x7D84A5C3, 0x3B8B5EBE, 0xE06F75D8, 0x85C12073, 0x401A449F, 0x56C16AA6, 0x4ED3AA62, 0x363F7706,
    0x1BFEDF72, 0x429B023D, 0x37D0D724, 0xD00A1248, 0xDB0FEAD3, 0x49F1C09B, 0x075372C9, 0x80991B7B,
    0x25D479D8, 0xF6E8DEF7, 0xE3FE501A, 0xB6794C3B, 0x976CE0BD, 0x04C006BA, 0xC1A94FB6, 0x409F60C4};

/* For passes two to five. */
static const uint8_t word_orders[4][32] = {
    {5,  14, 26, 18, 11, 28, 7,  16, 0,  23, 20, 22, 1, 10, 4,  8,
     30, 3,  21, 9,  17, 24, 29, 6,  19, 12, 15, 13, 2, 25, 31, 27},
    {19, 9,  4, 20, 28, 17, 8,  22, 29, 14, 25, 12, 24, 30, 16, 26,
     31, 15, 7, 3,  1,  0,  18, 27, 13, 6,  21, 10, 23, 11, 5,  2},
    {24, 4,  0,  14, 2, 7,  28, 23, 26, 6,  30, 20, 18, 25, 19, 3,
     22, 11, 31, 21, 8, 27, 12, 9,  1,  29, 5,  15, 17, 10, 16, 13},
    {27, 3, 21, 26, 17, 11, 20, 29, 19, 0,  12, 7,  13, 8, 31, 10,
     5,  9, 14, 30, 18, 6,  28, 24, 2,  23, 16, 22, 4,  1, 25, 15},
};

/* By number of passes and by pass: which state word serves as x6, x5 and so on down to x0. */
static const uint8_t permutations[3][5][7] = {
    {{1, 0, 3, 5, 6, 2, 4}, {4, 2, 1, 0, 5, 3, 6}, {6, 1, 2, 3, 4, 5, 0}},
    {{2, 6, 1, 4, 5, 3, 0}, {3, 5, 2, 0, 1, 6, 4}, {1, 4, 3, 6, 0, 2, 5}, {6, 4, 0, 5, 2, 1, 3}},
    {{3, 4, 1, 0, 5, 2, 6},
     {6, 2, 1, 0, 3, 4, 5},
     {2, 6, 0, 4, 3, 1, 5},
     {1, 5, 3, 2, 0, 4, 6},
     {2, 5, 0, 6, 4, 3, 1}},
};

static uint32_t mix(int pass, const uint32_t x[7])
{
    switch (pass) {
    case 0: return (x[1] & x[4]) ^ (x[2] & x[5]) ^ (x[3] & x[6]) ^ (x[0] & x[1]) ^ x[0];
    case 1:
        return (x[2] & ((x[1] & ~x[3]) ^ (x[4] & x[5]) ^ x[6] ^ x[0])) ^ (x[4] & (x[1] ^ x[5])) ^
               (x[3] & x[5]) ^ x[0];
    case 2: return (x[3] & ((x[1] & x[2]) ^ x[6] ^ x[0])) ^ (x[1] & x[4]) ^ (x[2] & x[5]) ^ x[0];
    case 3:
        return (x[4] & ((x[5] & ~x[2]) ^ (x[3] & ~x[6]) ^ x[1] ^ x[6] ^ x[0])) ^
               (x[3] & ((x[1] & x[2]) ^ x[5] ^ x[6])) ^ (x[2] & x[6]) ^ x[0];
    default: return (x[0] & ((x[1] & x[2] & x[3]) ^ ~x[5])) ^ (x[1] & x[4]) ^ (x[2] & x[5]) ^ (x[3] & x[6]);
    }
}

static uint32_t rotate_right(uint32_t word, unsigned count)
{
    return rotate_left32(word, 32 - count);
}

static void compress(const HashAlgorithm *algorithm, void *state, const uint8_t *block)
{
    Haval *haval = state;
    uint32_t input[32];
    uint32_t words[8];
    memcpy(input, block, sizeof input);
    memcpy(words, haval->words, sizeof words);
    for (int pass = 0; pass < algorithm->variant; pass++) {
        const uint8_t *permutation = permutations[algorithm->variant - 3][pass];
        for (unsigned step = 0; step < 32; step++) {
            uint32_t x[7];
            for (int i = 0; i < 7; i++)
                x[6 - i] = words[(permutation[i] - step) % 8];
            uint32_t added = pass ? input[word_orders[pass - 1][step]] + pi_words[8 + 32 * (pass - 1) + step]
                                  : input[step];
            uint32_t *last = &words[(7 - step) % 8];
            *last = rotate_right(mix(pass, x), 7) + rotate_right(*last, 11) + added;
        }
    }
    for (int i = 0; i < 8; i++)
        haval->words[i] += words[i];
}

/* Adds fields of the words that a short digest leaves out to those that it keeps. */
static void fold(uint32_t w[8], size_t digest_size)
{
    switch (digest_size) {
    case 16:
        for (unsigned i = 0; i < 4; i++) {
            uint32_t gathered = 0;
            for (unsigned j = 0; j < 4; j++)
                gathered |= w[7 - j] & rotate_left32(0xFF, 8 * (i - j));
            w[i] += rotate_right(gathered, 8 * (i + 1));
        }
        break;
    case 20:
        w[0] += rotate_right((w[7] & 0x3F) | (w[6] & 0x7FU << 25) | (w[5] & 0x3F << 19), 19);
        w[1] += rotate_right((w[7] & 0x3F << 6) | (w[6] & 0x3F) | (w[5] & 0x7FU << 25), 25);
        w[2] += (w[7] & 0x7F << 12) | (w[6] & 0x3F << 6) | (w[5] & 0x3F);
        w[3] += ((w[7] & 0x3F << 19) | (w[6] & 0x7F << 12) | (w[5] & 0x3F << 6)) >> 6;
        w[4] += ((w[7] & 0x7FU << 25) | (w[6] & 0x3F << 19) | (w[5] & 0x7F << 12)) >> 12;
        break;
    case 24:
        w[0] += rotate_right((w[7] & 0x1F) | (w[6] & 0x3FU << 26), 26);
        w[1] += (w[7] & 0x1F << 5) | (w[6] & 0x1F);
        w[2] += ((w[7] & 0x3F << 10) | (w[6] & 0x1F << 5)) >> 5;
        w[3] += ((w[7] & 0x1F << 16) | (w[6] & 0x3F << 10)) >> 10;
        w[4] += ((w[7] & 0x1F << 21) | (w[6] & 0x1F << 16)) >> 16;
        w[5] += ((w[7] & 0x3FU << 26) | (w[6] & 0x1F << 21)) >> 21;
        break;
    case 28:
        w[0] += w[7] >> 27;
        w[1] += w[7] >> 22 & 0x1F;
        w[2] += w[7] >> 18 & 0x0F;
        w[3] += w[7] >> 13 & 0x1F;
        w[4] += w[7] >> 9 & 0x0F;
        w[5] += w[7] >> 4 & 0x1F;
        w[6] += w[7] & 0x0F;
        break;
    default: break;
    }
}

static void start(const HashAlgorithm *algorithm, void *state, HashSeed seed)
{
    Haval *haval = state;
    memcpy(haval->words, pi_words, sizeof haval->words);
}

static void update(const HashAlgorithm *algorithm, void *state, Span data)
{
    blocks_update(algorithm, state, data, compress);
}

static void finish(const HashAlgorithm *algorithm, void *state, uint8_t *digest)
{
    enum { VERSION = 1 };
    Haval *haval = state;
    char trailer[10] = {(char)(algorithm->variant << 3 | VERSION), (char)(algorithm->digest_size * 2)};
    memcpy(trailer + 2, &(uint64_t){haval->buffer.length * 8}, 8);
    blocks_pad(algorithm, state, 0x01, (Span){trailer, sizeof trailer}, compress);
    fold(haval->words, algorithm->digest_size);
    memcpy(digest, haval->words, algorithm->digest_size);
}

const HashMethods haval_methods = {sizeof(Haval), start, update, finish};
