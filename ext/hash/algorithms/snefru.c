/* Snefru, of Ralph Merkle, with eight passes and a digest of 256 bits. */
#include "ext/hash/algorithms/families.h"

enum { PASS_COUNT = 8 };

typedef struct Snefru {
    BlockBuffer buffer;
    uint32_t words[8];
} Snefru;

static const uint32_t boxes[2 * PASS_COUNT * 256] = {
#include "ext/hash/algorithms/snefru_boxes.def"
};

static void compress(const HashAlgorithm *algorithm, void *state, const uint8_t *block)
{
    static const uint8_t rotations[4] = {16, 24, 16, 8};
    Snefru *snefru = state;
    uint32_t words[16];
    memcpy(words, snefru->words, sizeof snefru->words);
    memcpy(words + 8, block, 32);
    for (int i = 8; i < 16; i++)
        words[i] = __builtin_bswap32(words[i]);
    for (unsigned round = 0; round < 4 * PASS_COUNT; round++) {
        for (unsigned i = 0; i < 16; i++) {
            uint32_t entry = boxes[(round / 4 * 2 + i / 2 % 2) * 256 + (words[i] & 0xFF)];
            words[(i + 1) % 16] ^= entry;
            words[(i + 15) % 16] ^= entry;
        }
        for (int i = 0; i < 16; i++)
            words[i] = rotate_left32(words[i], rotations[round % 4]);
    }
    for (int i = 0; i < 8; i++)
        snefru->words[i] ^= words[15 - i];
}

static void update(const HashAlgorithm *algorithm, void *state, Span data)
{
    blocks_update(algorithm, state, data, compress);
}

static void finish(const HashAlgorithm *algorithm, void *state, uint8_t *digest)
{
    Snefru *snefru = state;
    uint8_t last_block[32] = {0};
    store_big_endian(last_block + 24, snefru->buffer.length * 8, 8);
    if (snefru->buffer.length % algorithm->block_size)
        blocks_pad(algorithm, state, 0, SPAN(""), compress);
    compress(algorithm, state, last_block);
    for (size_t i = 0; i < 8; i++)
        store_big_endian(digest + 4 * i, snefru->words[i], 4);
}

const HashMethods snefru_methods = {sizeof(Snefru), NULL, update, finish};
