/* Tiger, of Anderson and Biham. Its boxes are shuffled by Tiger itself, as its authors define, at first use.
 */
#include "ext/hash/algorithms/families.h"

#include <pthread.h>

typedef struct Tiger {
    BlockBuffer buffer;
    uint64_t words[3];
} Tiger;

static const uint64_t first_words[3] = {0x0123456789ABCDEF, 0xFEDCBA9876543210, 0xF096A5B4C3B2E187};

static uint64_t boxes[4][256];
static pthread_once_t boxes_once = PTHREAD_ONCE_INIT;

static void run_step(uint64_t *a, uint64_t *b, uint64_t *c, uint64_t input, uint64_t factor)
{
    uint64_t even = 0;
    uint64_t odd = 0;
    *c ^= input;
    for (int i = 0; i < 4; i++) {
        even ^= boxes[i][*c >> 16 * i & 0xFF];
        odd ^= boxes[3 - i][*c >> (16 * i + 8) & 0xFF];
    }
    *a -= even;
    *b = (*b + odd) * factor;
}

static void schedule(uint64_t x[8])
{
    x[0] -= x[7] ^ 0xA5A5A5A5A5A5A5A5;
    x[1] ^= x[0];
    x[2] += x[1];
    x[3] -= x[2] ^ ~x[1] << 19;
    x[4] ^= x[3];
    x[5] += x[4];
    x[6] -= x[5] ^ ~x[4] >> 23;
    x[7] ^= x[6];
    x[0] += x[7];
    x[1] -= x[0] ^ ~x[7] << 19;
    x[2] ^= x[1];
    x[3] += x[2];
    x[4] -= x[3] ^ ~x[2] >> 23;
    x[5] ^= x[4];
    x[6] += x[5];
    x[7] -= x[6] ^ 0x0123456789ABCDEF;
}

static void run_passes(uint64_t words[3], const void *block, int pass_count)
{
    uint64_t input[8];
    uint64_t a = words[0], b = words[1], c = words[2];
    memcpy(input, block, sizeof input);
    for (int pass = 0; pass < pass_count; pass++) {
        if (pass)
            schedule(input);
        for (int step = 0; step < 8; step++) {
            run_step(&a, &b, &c, input[step], 5 + 2 * (uint64_t)MIN(pass, 2));
            uint64_t first = a;
            a = b;
            b = c;
            c = first;
        }
    }
    words[0] ^= a;
    words[1] = b - words[1];
    words[2] += c;
}

static void shuffle_boxes(void)
{
    static const char text[] = "Tiger - A Fast New Hash Function, by Ross Anderson and Eli Biham";
    enum { SHUFFLE_COUNT = 5 };
    for (int i = 0; i < 4 * 256; i++)
        memset(&boxes[i / 256][i % 256], i % 256, sizeof(uint64_t));
    uint64_t words[3];
    memcpy(words, first_words, sizeof words);
    for (int turn = 0; turn < SHUFFLE_COUNT * 256 * 4; turn++) {
        if (turn % 3 == 0)
            run_passes(words, text, 3);
        uint8_t(*box)[8] = (uint8_t(*)[8])boxes[turn % 4];
        for (int column = 0; column < 8; column++) {
            uint8_t *here = &box[turn / 4 % 256][column];
            uint8_t *there = &box[words[turn % 3] >> 8 * column & 0xFF][column];
            uint8_t byte = *here;
            *here = *there;
            *there = byte;
        }
    }
}

static void compress(const HashAlgorithm *algorithm, void *state, const uint8_t *block)
{
    pthread_once(&boxes_once, shuffle_boxes);
    run_passes(((Tiger *)state)->words, block, algorithm->variant);
}

static void start(const HashAlgorithm *algorithm, void *state, HashSeed seed)
{
    memcpy(((Tiger *)state)->words, first_words, sizeof first_words);
}

static void update(const HashAlgorithm *algorithm, void *state, Span data)
{
    blocks_update(algorithm, state, data, compress);
}

static void finish(const HashAlgorithm *algorithm, void *state, uint8_t *digest)
{
    Tiger *tiger = state;
    uint64_t bits = tiger->buffer.length * 8;
    blocks_pad(algorithm, state, 0x01, (Span){(const char *)&bits, sizeof bits}, compress);
    memcpy(digest, tiger->words, algorithm->digest_size);
}

const HashMethods tiger_methods = {sizeof(Tiger), start, update, finish};
