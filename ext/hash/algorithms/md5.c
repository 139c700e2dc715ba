/*
 * MD5, after RFC 1321. Each of its steps needs the result of the last, so its speed is the length of that
 * chain. Here a step first adds up all that does not depend on the last result.
 */
#include "ext/hash/algorithms/families.h"
#include "ext/hash/hash.h"
#include "vm/value/bytes.h"

enum { BLOCK_SIZE = 64 };

typedef struct Md5 {
    BlockBuffer buffer;
    uint32_t words[4];
} Md5;

static const uint32_t first_words[4] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};

/* 2^32 times the sine of each step's number from 1, without its sign. */
static const uint32_t sines[64] = {
    0xD76AA478, 0xE8C7B756, 0x242070DB, 0xC1BDCEEE, 0xF57C0FAF, 0x4787C62A, 0xA8304613, 0xFD469501,
    0x698098D8, 0x8B44F7AF, 0xFFFF5BB1, 0x895CD7BE, 0x6B901122, 0xFD987193, 0xA679438E, 0x49B40821,
    0xF61E2562, 0xC040B340, 0x265E5A51, 0xE9B6C7AA, 0xD62F105D, 0x02441453, 0xD8A1E681, 0xE7D3FBC8,
    0x21E1CDE6, 0xC33707D6, 0xF4D50D87, 0x455A14ED, 0xA9E3E905, 0xFCEFA3F8, 0x676F02D9, 0x8D2A4C8A,
    0xFFFA3942, 0x8771F681, 0x6D9D6122, 0xFDE5380C, 0xA4BEEA44, 0x4BDECFA9, 0xF6BB4B60, 0xBEBFBC70,
    0x289B7EC6, 0xEAA127FA, 0xD4EF3085, 0x04881D05, 0xD9D4D039, 0xE6DB99E5, 0x1FA27CF8, 0xC4AC5665,
    0xF4292244, 0x432AFF97, 0xAB9423A7, 0xFC93A039, 0x655B59C3, 0x8F0CCC92, 0xFFEFF47D, 0x85845DD1,
    0x6FA87E4F, 0xFE2CE6E0, 0xA3014314, 0x4E0811A1, 0xF7537E82, 0xBD3AF235, 0x2AD7D2BB, 0xEB86D391};

/* Keeps the compiler from moving later terms into a sum. */
ALWAYS_INLINE uint32_t settled(uint32_t sum)
{
    __asm__("" : "+r"(sum));
    return sum;
}

/* `b` is the last result. */
ALWAYS_INLINE uint32_t mix(unsigned round, uint32_t sum, uint32_t b, uint32_t c, uint32_t d)
{
    switch (round) {
    case 0: return settled(sum) + ((settled(c ^ d) & b) ^ d);
    case 1: return settled(sum + (c & ~d)) + (b & d); /* the two halves share no bit, so adding joins them */
    case 2: return settled(sum) + (settled(c ^ d) ^ b);
    default: return settled(sum) + ((b | ~d) ^ c);
    }
}

static void compress_words(uint32_t words[static 4], const char *block)
{
    static const uint8_t rotations[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    static const uint8_t first_input[4] = {0, 1, 5, 0}, input_stride[4] = {1, 5, 3, 7};
    uint32_t a = words[0], b = words[1], c = words[2], d = words[3];
#pragma GCC unroll 64
    for (unsigned step = 0; step < 64; step++) {
        unsigned round = step / 16;
        size_t input = (first_input[round] + input_stride[round] * step) % 16;
        uint32_t sum = mix(round, a + sines[step] + bytes_load32(block + 4 * input), b, c, d);
        a = d;
        d = c;
        c = b;
        b += rotate_left32(sum, rotations[round][step % 4]);
    }
    words[0] += a;
    words[1] += b;
    words[2] += c;
    words[3] += d;
}

/* `rest` is less than a block, and `length` counts all the input. */
static void finish_words(uint32_t words[static 4], Span rest, uint64_t length, uint8_t *digest)
{
    uint64_t bits = length * 8;
    char block[BLOCK_SIZE] = {0};
    bytes_copy(block, rest.data, rest.length);
    block[rest.length] = (char)0x80;
    if (rest.length >= BLOCK_SIZE - sizeof bits) {
        compress_words(words, block);
        memset(block, 0, sizeof block);
    }
    memcpy(block + BLOCK_SIZE - sizeof bits, &bits, sizeof bits);
    compress_words(words, block);
    memcpy(digest, words, MD5_SIZE);
}

void md5_of(Span data, uint8_t digest[static MD5_SIZE])
{
    uint32_t words[4];
    memcpy(words, first_words, sizeof words);
    Span rest = data;
    for (; rest.length >= BLOCK_SIZE; rest = span_from(rest, BLOCK_SIZE))
        compress_words(words, rest.data);
    finish_words(words, rest, data.length, digest);
}

static void compress(const HashAlgorithm *algorithm, void *state, const uint8_t *block)
{
    compress_words(((Md5 *)state)->words, (const char *)block);
}

static void start(const HashAlgorithm *algorithm, void *state, HashSeed seed)
{
    memcpy(((Md5 *)state)->words, first_words, sizeof first_words);
}

static void update(const HashAlgorithm *algorithm, void *state, Span data)
{
    blocks_update(algorithm, state, data, compress);
}

static void finish(const HashAlgorithm *algorithm, void *state, uint8_t *digest)
{
    Md5 *md5 = state;
    Span rest = {(const char *)md5->buffer.pending, md5->buffer.length % BLOCK_SIZE};
    finish_words(md5->words, rest, md5->buffer.length, digest);
}

const HashMethods md5_methods = {sizeof(Md5), start, update, finish};
