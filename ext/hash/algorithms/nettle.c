/* The digests that Nettle provides. */
#include "ext/hash/algorithms/families.h"

#include <nettle/gosthash94.h>
#include <nettle/md2.h>
#include <nettle/md4.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>
#include <nettle/sha3.h>

static const struct {
    const struct nettle_hash *hash;
    size_t index_offset; /* of the count of buffered bytes */
} variants[] = {
    [NETTLE_MD2] = {&nettle_md2, offsetof(struct md2_ctx, index)},
    [NETTLE_MD4] = {&nettle_md4, offsetof(struct md4_ctx, index)},
    [NETTLE_SHA1] = {&nettle_sha1, offsetof(struct sha1_ctx, index)},
    [NETTLE_SHA224] = {&nettle_sha224, offsetof(struct sha256_ctx, index)},
    [NETTLE_SHA256] = {&nettle_sha256, offsetof(struct sha256_ctx, index)},
    [NETTLE_SHA384] = {&nettle_sha384, offsetof(struct sha512_ctx, index)},
    [NETTLE_SHA512_224] = {&nettle_sha512_224, offsetof(struct sha512_ctx, index)},
    [NETTLE_SHA512_256] = {&nettle_sha512_256, offsetof(struct sha512_ctx, index)},
    [NETTLE_SHA512] = {&nettle_sha512, offsetof(struct sha512_ctx, index)},
    [NETTLE_SHA3_224] = {&nettle_sha3_224, offsetof(struct sha3_224_ctx, index)},
    [NETTLE_SHA3_256] = {&nettle_sha3_256, offsetof(struct sha3_256_ctx, index)},
    [NETTLE_SHA3_384] = {&nettle_sha3_384, offsetof(struct sha3_384_ctx, index)},
    [NETTLE_SHA3_512] = {&nettle_sha3_512, offsetof(struct sha3_512_ctx, index)},
    [NETTLE_GOST] = {&nettle_gosthash94, offsetof(struct gosthash94_ctx, index)},
    [NETTLE_GOST_CRYPTO] = {&nettle_gosthash94cp, offsetof(struct gosthash94_ctx, index)},
};

static void start(const HashAlgorithm *algorithm, void *state, HashSeed seed)
{
    variants[algorithm->variant].hash->init(state);
}

static void update(const HashAlgorithm *algorithm, void *state, Span data)
{
    variants[algorithm->variant].hash->update(state, data.length, (const uint8_t *)data.data);
}

static void finish(const HashAlgorithm *algorithm, void *state, uint8_t *digest)
{
    variants[algorithm->variant].hash->digest(state, algorithm->digest_size, digest);
}

static bool is_sound(const HashAlgorithm *algorithm, const void *state)
{
    return *(const unsigned *)((const char *)state + variants[algorithm->variant].index_offset) <
           algorithm->block_size;
}

const HashMethods nettle_methods = {sizeof(struct sha3_224_ctx) /* the largest */, start, update, finish,
                                    is_sound};
