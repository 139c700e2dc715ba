/* The families of algorithms, and what those that work in blocks share. */
#pragma once

#include "ext/hash/algorithm.h"

typedef enum NettleVariant {
    NETTLE_MD2,
    NETTLE_MD4,
    NETTLE_SHA1,
    NETTLE_SHA224,
    NETTLE_SHA256,
    NETTLE_SHA384,
    NETTLE_SHA512_224,
    NETTLE_SHA512_256,
    NETTLE_SHA512,
    NETTLE_SHA3_224,
    NETTLE_SHA3_256,
    NETTLE_SHA3_384,
    NETTLE_SHA3_512,
    NETTLE_GOST,
    NETTLE_GOST_CRYPTO,
} NettleVariant;

typedef enum ChecksumVariant {
    CHECKSUM_ADLER32,
    CHECKSUM_CRC32_BZIP2,
    CHECKSUM_CRC32,
    CHECKSUM_CRC32C,
    CHECKSUM_FNV1,
    CHECKSUM_FNV1A,
    CHECKSUM_JOAAT,
} ChecksumVariant;

/* Those without a variant type go by their digest size; the variant of Tiger and HAVAL is the number of
 * passes. */
extern const HashMethods nettle_methods, md5_methods, checksum_methods, xxh32_methods, xxh64_methods,
    xxh3_methods, murmur3a_methods, murmur3c_methods, murmur3f_methods, ripemd_methods, whirlpool_methods,
    tiger_methods, snefru_methods, haval_methods;

/* The first member of a state that is fed in blocks of the algorithm's size. */
typedef struct BlockBuffer {
    uint64_t length; /* of all the input */
    uint8_t pending[128];
} BlockBuffer;

typedef void BlockFunction(const HashAlgorithm *algorithm, void *state, const uint8_t *block);

void blocks_update(const HashAlgorithm *algorithm, BlockBuffer *buffer, Span data, BlockFunction *compress);
/* Appends `marker`, zeroes and `trailer`, so as to end a block. */
void blocks_pad(const HashAlgorithm *algorithm, BlockBuffer *buffer, uint8_t marker, Span trailer,
                BlockFunction *compress);

static inline uint32_t rotate_left32(uint32_t word, unsigned count)
{
    return word << (count & 31) | word >> (-count & 31);
}

static inline uint64_t rotate_left64(uint64_t word, unsigned count)
{
    return word << (count & 63) | word >> (-count & 63);
}

static inline void store_big_endian(uint8_t *to, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] = (uint8_t)(value >> 8 * (size - 1 - i));
}

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "little-endian words are read and written with memcpy");
