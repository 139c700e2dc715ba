/* Hashing in one call, and deriving keys. */
#include "ext/hash/hash.h"

#include "ext/hash/hash.stub.h"
#include "ext/standard/encoding/binary.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <nettle/memxor.h>

const HashAlgorithm *hash_algorithm_argument(const String *name)
{
    const HashAlgorithm *algorithm = hash_algorithm_named(string_span(name));
    if (!algorithm)
        throw_argument_value_error(1, "must be a valid hashing algorithm");
    return algorithm;
}

const HashAlgorithm *hash_cryptographic_argument(const String *name)
{
    const HashAlgorithm *algorithm = hash_algorithm_named(string_span(name));
    if (algorithm && (algorithm->traits & HASH_CRYPTOGRAPHIC))
        return algorithm;
    throw_argument_value_error(1, "must be a valid cryptographic hashing algorithm");
    return NULL;
}

static uint64_t seed_option(const HashAlgorithm *algorithm, Value seed)
{
    if (seed.type == TYPE_INT)
        return (uint64_t)seed.integer;
    builtin_deprecated("Passing a seed of a type other than int is deprecated because it is %s",
                       algorithm->traits & HASH_TAKES_SECRET ? "ignored"
                                                             : "the same as setting the seed to 0");
    return 0;
}

/* Owned; NULL if it threw. */
static String *secret_option(const HashAlgorithm *algorithm, const Value *option)
{
    if (value_deref(*option).type != TYPE_STRING)
        builtin_deprecated("Passing a secret of a type other than string is deprecated because it implicitly "
                           "converts to a string, potentially hiding bugs");
    String *secret = value_to_string(*option);
    if (!secret)
        return NULL;
    if (secret->length > HASH_MAX_SECRET_SIZE)
        builtin_warning("%s: Secret content exceeding %d bytes discarded", algorithm->name,
                        HASH_MAX_SECRET_SIZE);
    if (secret->length >= XXH3_SHORTEST_SECRET)
        return secret;
    throw_plain_error("%s: Secret length must be >= %d bytes, %u bytes passed", algorithm->name,
                      XXH3_SHORTEST_SECRET, secret->length);
    string_release(secret);
    return NULL;
}

bool hasher_start_with_options(Hasher *hasher, const HashAlgorithm *algorithm, const Array *options)
{
    const Value *seed = algorithm->traits & HASH_TAKES_SEED ? array_find_span(options, SPAN("seed")) : NULL;
    const Value *secret =
        algorithm->traits & HASH_TAKES_SECRET ? array_find_span(options, SPAN("secret")) : NULL;
    if (!secret) {
        hasher_start(hasher, algorithm,
                     (HashSeed){.number = seed ? seed_option(algorithm, value_deref(*seed)) : 0});
        return !exception_pending();
    }
    if (seed) {
        throw_plain_error("%s: Only one of seed or secret is to be passed for initialization",
                          algorithm->name);
        return false;
    }
    String *bytes = secret_option(algorithm, secret);
    if (!bytes)
        return false;
    hasher_start(hasher, algorithm,
                 (HashSeed){.secret = {bytes->data, MIN(bytes->length, (uint32_t)HASH_MAX_SECRET_SIZE)}});
    string_release(bytes);
    return !exception_pending();
}

Value digest_value(Span digest, bool binary)
{
    return value_string(binary ? string_new(digest) : hex_encode(digest));
}

Value hasher_finish_value(Hasher *hasher, bool binary)
{
    uint8_t digest[HASH_MAX_DIGEST_SIZE];
    return digest_value(hasher_finish(hasher, digest), binary);
}

Value php_hash(String *algo, String *data, bool binary, Array *options)
{
    const HashAlgorithm *algorithm = hash_algorithm_argument(algo);
    Hasher hasher;
    if (!algorithm || !hasher_start_with_options(&hasher, algorithm, options))
        return value_thrown();
    hasher_update(&hasher, string_span(data));
    return hasher_finish_value(&hasher, binary);
}

Value php_hash_hmac(String *algo, String *data, String *key, bool binary)
{
    const HashAlgorithm *algorithm = hash_cryptographic_argument(algo);
    if (!algorithm)
        return value_thrown();
    Hasher hasher;
    hasher_start_hmac(&hasher, algorithm, string_span(key));
    hasher_update(&hasher, string_span(data));
    return hasher_finish_value(&hasher, binary);
}

static Value names_with(HashTraits traits)
{
    Array *names = array_new(hash_algorithm_count);
    for (size_t i = 0; i < hash_algorithm_count; i++)
        if ((hash_algorithms[i].traits & traits) == traits)
            array_push_reserved(names, value_from_chars(hash_algorithms[i].name));
    return value_array(names);
}

Value php_hash_algos(void)
{
    return names_with(0);
}

Value php_hash_hmac_algos(void)
{
    return names_with(HASH_CRYPTOGRAPHIC);
}

/* The empty statements hide the running difference from the compiler, which therefore cannot stop early. */
static bool are_equal_in_constant_time(const char *a, const char *b, size_t length)
{
    uint64_t difference = 0;
    size_t at = 0;
    for (; at + 8 <= length; at += 8) {
        difference |= bytes_load64(a + at) ^ bytes_load64(b + at);
        __asm__("" : "+r"(difference));
    }
    for (; at < length; at++) {
        difference |= (unsigned char)(a[at] ^ b[at]);
        __asm__("" : "+r"(difference));
    }
    return !difference;
}

Value php_hash_equals(Value known_string, Value user_string)
{
    if (known_string.type != TYPE_STRING)
        return throw_argument_type_error(1, "must be of type string, %s given", value_name(known_string));
    if (user_string.type != TYPE_STRING)
        return throw_argument_type_error(2, "must be of type string, %s given", value_name(user_string));
    const String *known = known_string.string;
    const String *user = user_string.string;
    return value_bool(known->length == user->length &&
                      are_equal_in_constant_time(known->data, user->data, known->length));
}

/* One block of RFC 8018's key. False if a poll threw. */
static bool pbkdf2_block(const Hasher *keyed, Span salt, uint32_t number, int64_t iterations, uint8_t *block)
{
    uint8_t digest[HASH_MAX_DIGEST_SIZE];
    Hasher hasher = *keyed;
    hasher_update(&hasher, salt);
    hasher_update(&hasher, (Span){(const char *)&(uint32_t){__builtin_bswap32(number)}, sizeof number});
    Span link = hasher_finish(&hasher, digest);
    memcpy(block, digest, link.length);
    for (int64_t i = 1; i < iterations; i++) {
        hasher = *keyed;
        hasher_update(&hasher, link);
        hasher_finish(&hasher, digest);
        memxor(block, digest, link.length);
        if (!request_poll())
            return false;
    }
    return true;
}

Value php_hash_pbkdf2(String *algo, String *password, String *salt, int64_t iterations, int64_t length,
                      bool binary, Array *options)
{
    const HashAlgorithm *algorithm = hash_cryptographic_argument(algo);
    if (!algorithm)
        return value_thrown();
    if (iterations <= 0)
        return throw_nonpositive_argument(4);
    if (length < 0)
        return throw_negative_argument(5);

    size_t block_size = algorithm->digest_size;
    size_t byte_count = length == 0 ? block_size : binary ? (size_t)length : ((size_t)length + 1) / 2;
    String *key = string_alloc(byte_count);
    Hasher keyed;
    hasher_start_hmac(&keyed, algorithm, string_span(password));
    for (size_t done = 0; done < byte_count; done += block_size) {
        uint8_t block[HASH_MAX_DIGEST_SIZE];
        if (!pbkdf2_block(&keyed, string_span(salt), (uint32_t)(done / block_size + 1), iterations, block))
            return value_string(key);
        memcpy(key->data + done, block, MIN(block_size, byte_count - done));
    }
    if (binary)
        return value_string(key);
    String *hex = hex_encode(string_span(key));
    string_release(key);
    return value_string(length % 2 ? string_shrink(hex, (size_t)length) : hex);
}

/* RFC 5869. */
Value php_hash_hkdf(String *algo, String *key, int64_t length, String *info, String *salt)
{
    const HashAlgorithm *algorithm = hash_cryptographic_argument(algo);
    if (!algorithm)
        return value_thrown();
    if (!key->length)
        return throw_empty_argument(2);
    if (length < 0)
        return throw_negative_argument(3);
    if (length > (int64_t)algorithm->digest_size * UINT8_MAX)
        return throw_argument_value_error(3, "must be less than or equal to %d",
                                          algorithm->digest_size * UINT8_MAX);

    Hasher hasher;
    uint8_t extracted_bytes[HASH_MAX_DIGEST_SIZE];
    hasher_start_hmac(&hasher, algorithm, string_span(salt));
    hasher_update(&hasher, string_span(key));
    Span extracted = hasher_finish(&hasher, extracted_bytes);

    String *result = string_alloc(length ? (size_t)length : algorithm->digest_size);
    uint8_t block_bytes[HASH_MAX_DIGEST_SIZE];
    Span block = SPAN("");
    for (size_t done = 0; done < result->length; done += block.length) {
        hasher_start_hmac(&hasher, algorithm, extracted);
        hasher_update(&hasher, block);
        hasher_update(&hasher, string_span(info));
        hasher_update(&hasher, (Span){&(char){(char)(done / algorithm->digest_size + 1)}, 1});
        block = hasher_finish(&hasher, block_bytes);
        memcpy(result->data + done, block.data, MIN(block.length, result->length - done));
    }
    return value_string(result);
}
