#include "ext/hash/algorithms/families.h"

const HashAlgorithm hash_algorithms[] = {
    {"md2", &nettle_methods, 16, 16, HASH_CRYPTOGRAPHIC, NETTLE_MD2},
    {"md4", &nettle_methods, 16, 64, HASH_CRYPTOGRAPHIC, NETTLE_MD4},
    {"md5", &md5_methods, 16, 64, HASH_CRYPTOGRAPHIC},
    {"sha1", &nettle_methods, 20, 64, HASH_CRYPTOGRAPHIC, NETTLE_SHA1},
    {"sha224", &nettle_methods, 28, 64, HASH_CRYPTOGRAPHIC, NETTLE_SHA224},
    {"sha256", &nettle_methods, 32, 64, HASH_CRYPTOGRAPHIC, NETTLE_SHA256},
    {"sha384", &nettle_methods, 48, 128, HASH_CRYPTOGRAPHIC, NETTLE_SHA384},
    {"sha512/224", &nettle_methods, 28, 128, HASH_CRYPTOGRAPHIC, NETTLE_SHA512_224},
    {"sha512/256", &nettle_methods, 32, 128, HASH_CRYPTOGRAPHIC, NETTLE_SHA512_256},
    {"sha512", &nettle_methods, 64, 128, HASH_CRYPTOGRAPHIC, NETTLE_SHA512},
    {"sha3-224", &nettle_methods, 28, 144, HASH_CRYPTOGRAPHIC, NETTLE_SHA3_224},
    {"sha3-256", &nettle_methods, 32, 136, HASH_CRYPTOGRAPHIC, NETTLE_SHA3_256},
    {"sha3-384", &nettle_methods, 48, 104, HASH_CRYPTOGRAPHIC, NETTLE_SHA3_384},
    {"sha3-512", &nettle_methods, 64, 72, HASH_CRYPTOGRAPHIC, NETTLE_SHA3_512},
    {"ripemd128", &ripemd_methods, 16, 64, HASH_CRYPTOGRAPHIC},
    {"ripemd160", &ripemd_methods, 20, 64, HASH_CRYPTOGRAPHIC},
    {"ripemd256", &ripemd_methods, 32, 64, HASH_CRYPTOGRAPHIC},
    {"ripemd320", &ripemd_methods, 40, 64, HASH_CRYPTOGRAPHIC},
    {"whirlpool", &whirlpool_methods, 64, 64, HASH_CRYPTOGRAPHIC},
    {"tiger128,3", &tiger_methods, 16, 64, HASH_CRYPTOGRAPHIC, 3},
    {"tiger160,3", &tiger_methods, 20, 64, HASH_CRYPTOGRAPHIC, 3},
    {"tiger192,3", &tiger_methods, 24, 64, HASH_CRYPTOGRAPHIC, 3},
    {"tiger128,4", &tiger_methods, 16, 64, HASH_CRYPTOGRAPHIC, 4},
    {"tiger160,4", &tiger_methods, 20, 64, HASH_CRYPTOGRAPHIC, 4},
    {"tiger192,4", &tiger_methods, 24, 64, HASH_CRYPTOGRAPHIC, 4},
    {"snefru", &snefru_methods, 32, 32, HASH_CRYPTOGRAPHIC},
    {"snefru256", &snefru_methods, 32, 32, HASH_CRYPTOGRAPHIC},
    {"gost", &nettle_methods, 32, 32, HASH_CRYPTOGRAPHIC, NETTLE_GOST},
    {"gost-crypto", &nettle_methods, 32, 32, HASH_CRYPTOGRAPHIC, NETTLE_GOST_CRYPTO},
    {"adler32", &checksum_methods, 4, 4, 0, CHECKSUM_ADLER32},
    {"crc32", &checksum_methods, 4, 4, 0, CHECKSUM_CRC32_BZIP2},
    {"crc32b", &checksum_methods, 4, 4, 0, CHECKSUM_CRC32},
    {"crc32c", &checksum_methods, 4, 4, 0, CHECKSUM_CRC32C},
    {"fnv132", &checksum_methods, 4, 4, 0, CHECKSUM_FNV1},
    {"fnv1a32", &checksum_methods, 4, 4, 0, CHECKSUM_FNV1A},
    {"fnv164", &checksum_methods, 8, 4, 0, CHECKSUM_FNV1},
    {"fnv1a64", &checksum_methods, 8, 4, 0, CHECKSUM_FNV1A},
    {"joaat", &checksum_methods, 4, 4, 0, CHECKSUM_JOAAT},
    {"murmur3a", &murmur3a_methods, 4, 4, HASH_TAKES_SEED},
    {"murmur3c", &murmur3c_methods, 16, 16, HASH_TAKES_SEED},
    {"murmur3f", &murmur3f_methods, 16, 16, HASH_TAKES_SEED},
    {"xxh32", &xxh32_methods, 4, 16, HASH_TAKES_SEED},
    {"xxh64", &xxh64_methods, 8, 32, HASH_TAKES_SEED},
    {"xxh3", &xxh3_methods, 8, 64, HASH_TAKES_SEED | HASH_TAKES_SECRET},
    {"xxh128", &xxh3_methods, 16, 64, HASH_TAKES_SEED | HASH_TAKES_SECRET},
    {"haval128,3", &haval_methods, 16, 128, HASH_CRYPTOGRAPHIC, 3},
    {"haval160,3", &haval_methods, 20, 128, HASH_CRYPTOGRAPHIC, 3},
    {"haval192,3", &haval_methods, 24, 128, HASH_CRYPTOGRAPHIC, 3},
    {"haval224,3", &haval_methods, 28, 128, HASH_CRYPTOGRAPHIC, 3},
    {"haval256,3", &haval_methods, 32, 128, HASH_CRYPTOGRAPHIC, 3},
    {"haval128,4", &haval_methods, 16, 128, HASH_CRYPTOGRAPHIC, 4},
    {"haval160,4", &haval_methods, 20, 128, HASH_CRYPTOGRAPHIC, 4},
    {"haval192,4", &haval_methods, 24, 128, HASH_CRYPTOGRAPHIC, 4},
    {"haval224,4", &haval_methods, 28, 128, HASH_CRYPTOGRAPHIC, 4},
    {"haval256,4", &haval_methods, 32, 128, HASH_CRYPTOGRAPHIC, 4},
    {"haval128,5", &haval_methods, 16, 128, HASH_CRYPTOGRAPHIC, 5},
    {"haval160,5", &haval_methods, 20, 128, HASH_CRYPTOGRAPHIC, 5},
    {"haval192,5", &haval_methods, 24, 128, HASH_CRYPTOGRAPHIC, 5},
    {"haval224,5", &haval_methods, 28, 128, HASH_CRYPTOGRAPHIC, 5},
    {"haval256,5", &haval_methods, 32, 128, HASH_CRYPTOGRAPHIC, 5},
};

const size_t hash_algorithm_count = COUNT_OF(hash_algorithms);

const HashAlgorithm *hash_algorithm_named(Span name)
{
    char initial = name.length ? ascii_lower(name.data[0]) : '\0';
    for (size_t i = 0; i < hash_algorithm_count; i++)
        if (hash_algorithms[i].name[0] == initial &&
            span_equal_folded(span_of(hash_algorithms[i].name), name))
            return &hash_algorithms[i];
    return NULL;
}

void hasher_start(Hasher *hasher, const HashAlgorithm *algorithm, HashSeed seed)
{
    hasher->algorithm = algorithm;
    hasher->is_hmac = false;
    memset(&hasher->state, 0, algorithm->methods->state_size);
    if (algorithm->methods->start)
        algorithm->methods->start(algorithm, &hasher->state, seed);
}

enum { HMAC_INNER_PAD = 0x36, HMAC_OUTER_PAD = 0x5C };

static void restart_with_key(Hasher *hasher, uint8_t pad)
{
    char block[HASH_MAX_BLOCK_SIZE];
    for (size_t i = 0; i < hasher->algorithm->block_size; i++)
        block[i] = (char)(hasher->hmac_key[i] ^ pad);
    hasher_start(hasher, hasher->algorithm, (HashSeed){0});
    hasher_update(hasher, (Span){block, hasher->algorithm->block_size});
}

void hasher_start_hmac(Hasher *hasher, const HashAlgorithm *algorithm, Span key)
{
    hasher->algorithm = algorithm;
    memset(hasher->hmac_key, 0, sizeof hasher->hmac_key);
    if (key.length > algorithm->block_size) {
        hasher_start(hasher, algorithm, (HashSeed){0});
        hasher_update(hasher, key);
        hasher_finish(hasher, hasher->hmac_key);
    } else {
        memcpy(hasher->hmac_key, key.data, key.length);
    }
    restart_with_key(hasher, HMAC_INNER_PAD);
    hasher->is_hmac = true;
}

Span hasher_finish(Hasher *hasher, uint8_t digest[static HASH_MAX_DIGEST_SIZE])
{
    const HashAlgorithm *algorithm = hasher->algorithm;
    Span result = {(const char *)digest, algorithm->digest_size};
    algorithm->methods->finish(algorithm, &hasher->state, digest);
    if (hasher->is_hmac) {
        restart_with_key(hasher, HMAC_OUTER_PAD);
        hasher_update(hasher, result);
        algorithm->methods->finish(algorithm, &hasher->state, digest);
        explicit_bzero(hasher->hmac_key, sizeof hasher->hmac_key);
    }
    return result;
}
