/* Whirlpool, of Barreto and Rijmen. Its tables follow from three small boxes, at first use. */
#include "ext/hash/algorithms/families.h"

#include <pthread.h>

enum { ROUND_COUNT = 10 };

typedef struct Whirlpool {
    BlockBuffer buffer;
    uint64_t rows[8]; /* each with its first byte lowest */
} Whirlpool;

static uint8_t box[256];
static uint64_t mixed_box[256]; /* the box, times the first row of the diffusion matrix */
static pthread_once_t tables_once = PTHREAD_ONCE_INIT;

static uint8_t field_multiply(unsigned value, unsigned factor)
{
    unsigned product = 0;
    for (; factor; factor >>= 1, value = value << 1 ^ (value & 0x80 ? 0x11D : 0))
        product ^= factor & 1 ? value : 0;
    return (uint8_t)product;
}

static void fill_tables(void)
{
    static const uint8_t e[16] = {1, 11, 9, 12, 13, 6, 15, 3, 14, 8, 7, 4, 10, 2, 5, 0};
    static const uint8_t r[16] = {7, 12, 11, 13, 14, 4, 9, 15, 6, 3, 8, 10, 2, 5, 1, 0};
    static const uint8_t diffusion[8] = {1, 1, 4, 1, 8, 5, 2, 9};
    uint8_t e_inverse[16];
    for (uint8_t i = 0; i < 16; i++)
        e_inverse[e[i]] = i;
    for (int byte = 0; byte < 256; byte++) {
        uint8_t high = e[byte >> 4];
        uint8_t low = e_inverse[byte & 15];
        box[byte] = (uint8_t)(e[high ^ r[high ^ low]] << 4 | e_inverse[low ^ r[high ^ low]]);
        for (int i = 0; i < 8; i++)
            mixed_box[byte] |= (uint64_t)field_multiply(box[byte], diffusion[i]) << 8 * i;
    }
}

static void run_round(uint64_t rows[8], const uint64_t key[8])
{
    uint64_t next[8];
    for (unsigned row = 0; row < 8; row++) {
        next[row] = key[row];
        for (unsigned column = 0; column < 8; column++)
            next[row] ^= rotate_left64(mixed_box[rows[(row - column) % 8] >> 8 * column & 0xFF], 8 * column);
    }
    memcpy(rows, next, sizeof next);
}

static void compress(const HashAlgorithm *algorithm, void *state, const uint8_t *block)
{
    Whirlpool *whirlpool = state;
    uint64_t input[8];
    uint64_t key[8];
    uint64_t rows[8];
    pthread_once(&tables_once, fill_tables);
    memcpy(input, block, sizeof input);
    for (int i = 0; i < 8; i++) {
        key[i] = whirlpool->rows[i];
        rows[i] = key[i] ^ input[i];
    }
    for (size_t round = 0; round < ROUND_COUNT; round++) {
        uint64_t constant[8] = {0};
        memcpy(constant, box + 8 * round, 8);
        run_round(key, constant);
        run_round(rows, key);
    }
    for (int i = 0; i < 8; i++)
        whirlpool->rows[i] ^= rows[i] ^ input[i];
}

static void update(const HashAlgorithm *algorithm, void *state, Span data)
{
    blocks_update(algorithm, state, data, compress);
}

static void finish(const HashAlgorithm *algorithm, void *state, uint8_t *digest)
{
    Whirlpool *whirlpool = state;
    uint8_t bits[32] = {0};
    store_big_endian(bits + 24, whirlpool->buffer.length * 8, 8);
    blocks_pad(algorithm, state, 0x80, (Span){(const char *)bits, sizeof bits}, compress);
    memcpy(digest, whirlpool->rows, sizeof whirlpool->rows);
}

const HashMethods whirlpool_methods = {sizeof(Whirlpool), NULL, update, finish};
