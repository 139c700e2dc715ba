/* Checksums whose whole state is one word. */
#include "ext/hash/algorithms/families.h"

#include <pthread.h>
#include <zlib.h>

static uint32_t bzip2_table[256];
static uint32_t castagnoli_table[256];
static pthread_once_t tables_once = PTHREAD_ONCE_INIT;

static void fill_tables(void)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t forward = byte << 24;
        uint32_t reflected = byte;
        for (int bit = 0; bit < 8; bit++) {
            forward = forward << 1 ^ (forward >> 31 ? 0x04C11DB7 : 0);
            reflected = reflected >> 1 ^ (reflected & 1 ? 0x82F63B78 : 0);
        }
        bzip2_table[byte] = forward;
        castagnoli_table[byte] = reflected;
    }
}

static uint32_t add_bzip2(uint32_t sum, const uint8_t *bytes, size_t length)
{
    pthread_once(&tables_once, fill_tables);
    sum = ~sum;
    for (size_t i = 0; i < length; i++)
        sum = sum << 8 ^ bzip2_table[sum >> 24 ^ bytes[i]];
    return ~sum;
}

static uint32_t add_castagnoli(uint32_t sum, const uint8_t *bytes, size_t length)
{
    pthread_once(&tables_once, fill_tables);
    sum = ~sum;
    for (size_t i = 0; i < length; i++)
        sum = sum >> 8 ^ castagnoli_table[(sum ^ bytes[i]) & 0xFF];
    return ~sum;
}

static uint32_t add_joaat(uint32_t sum, const uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        sum += bytes[i];
        sum += sum << 10;
        sum ^= sum >> 6;
    }
    return sum;
}

/* The 32-bit forms ignore the high half. */
static uint64_t add_fnv(const HashAlgorithm *algorithm, uint64_t sum, const uint8_t *bytes, size_t length)
{
    uint64_t prime = algorithm->digest_size == 4 ? 0x01000193 : 0x100000001B3;
    if (algorithm->variant == CHECKSUM_FNV1A) {
        for (size_t i = 0; i < length; i++)
            sum = (sum ^ bytes[i]) * prime;
    } else {
        for (size_t i = 0; i < length; i++)
            sum = sum * prime ^ bytes[i];
    }
    return sum;
}

static void start(const HashAlgorithm *algorithm, void *state, HashSeed seed)
{
    uint64_t *sum = state;
    if (algorithm->variant == CHECKSUM_FNV1 || algorithm->variant == CHECKSUM_FNV1A)
        *sum = algorithm->digest_size == 4 ? 0x811C9DC5 : 0xCBF29CE484222325;
    else
        *sum = algorithm->variant == CHECKSUM_ADLER32;
}

static void update(const HashAlgorithm *algorithm, void *state, Span data)
{
    uint64_t *sum = state;
    const uint8_t *bytes = (const uint8_t *)data.data;
    switch ((ChecksumVariant)algorithm->variant) {
    case CHECKSUM_ADLER32: *sum = adler32_z((uint32_t)*sum, bytes, data.length); break;
    case CHECKSUM_CRC32: *sum = crc32_add((uint32_t)*sum, data); break;
    case CHECKSUM_CRC32_BZIP2: *sum = add_bzip2((uint32_t)*sum, bytes, data.length); break;
    case CHECKSUM_CRC32C: *sum = add_castagnoli((uint32_t)*sum, bytes, data.length); break;
    case CHECKSUM_JOAAT: *sum = add_joaat((uint32_t)*sum, bytes, data.length); break;
    case CHECKSUM_FNV1:
    case CHECKSUM_FNV1A: *sum = add_fnv(algorithm, *sum, bytes, data.length); break;
    }
}

static void finish(const HashAlgorithm *algorithm, void *state, uint8_t *digest)
{
    uint64_t sum = *(uint64_t *)state;
    if (algorithm->variant == CHECKSUM_JOAAT) {
        uint32_t mixed = (uint32_t)(sum + (sum << 3));
        mixed ^= mixed >> 11;
        sum = mixed + (mixed << 15);
    } else if (algorithm->variant == CHECKSUM_CRC32_BZIP2) {
        sum = __builtin_bswap32((uint32_t)sum); /* PHP gives this one with its low byte first */
    }
    store_big_endian(digest, sum, algorithm->digest_size);
}

const HashMethods checksum_methods = {sizeof(uint64_t), start, update, finish};
