/* Argon2 and scrypt, also for password_hash. */
#include "ext/sodium/library.h"
#include "ext/sodium/sodium.stub.h"
#include "ext/standard/password/argon2.h"
#include "vm/request/diagnostics.h"

#include <inttypes.h>

typedef struct Limits {
    int64_t operations, memory;
} Limits;

static const Limits least_for_argon2 = {crypto_pwhash_OPSLIMIT_MIN, crypto_pwhash_MEMLIMIT_MIN};
static const Limits least_for_scrypt = {crypto_pwhash_scryptsalsa208sha256_OPSLIMIT_INTERACTIVE,
                                        crypto_pwhash_scryptsalsa208sha256_MEMLIMIT_INTERACTIVE};

/* The limits are the arguments from `position` on. */
static bool check_inputs(const String *password, Limits limits, uint32_t position)
{
    return check_positive(limits.operations, position) && check_positive(limits.memory, position + 1) &&
           (password->length || raise_warning("empty password"));
}

static bool check_limits(Limits limits, Limits least, uint32_t position)
{
    if (limits.operations < least.operations)
        sodium_refuse(position, "must be greater than or equal to %" PRId64, least.operations);
    else if (limits.memory < least.memory)
        sodium_refuse(position + 1, "must be greater than or equal to %" PRId64, least.memory);
    return !exception_pending();
}

Value php_sodium_crypto_pwhash(int64_t length, String *password, String *salt, int64_t opslimit,
                               int64_t memlimit, int64_t algo)
{
    Limits limits = {opslimit, memlimit};
    if (!check_positive(length, 1) || !check_inputs(password, limits, 4))
        return value_thrown();
    if (algo != crypto_pwhash_ALG_ARGON2I13 && algo != crypto_pwhash_ALG_ARGON2ID13)
        return sodium_fail("unsupported password hashing algorithm");
    if (!HAS_SIZE(salt, 3, crypto_pwhash_SALTBYTES) || !check_limits(limits, least_for_argon2, 4))
        return value_thrown();
    String *key = string_alloc((size_t)length);
    return output_or_fail(key, sodium.crypto_pwhash(bytes_of(key), key->length, password->data,
                                                    password->length, bytes_of(salt), (uint64_t)opslimit,
                                                    (size_t)memlimit, (int)algo));
}

static String *hash_password(const String *password, bool is_id, uint64_t passes, size_t bytes)
{
    char text[crypto_pwhash_STRBYTES];
    return load_sodium() && sodium.crypto_pwhash_str_alg(
                                text, password->data, password->length, passes, bytes,
                                is_id ? crypto_pwhash_ALG_ARGON2ID13 : crypto_pwhash_ALG_ARGON2I13) == 0
               ? string_from_chars(text)
               : NULL;
}

static bool verify_password(const String *password, const String *hash)
{
    return load_sodium() &&
           sodium.crypto_pwhash_str_verify(hash->data, password->data, password->length) == 0;
}

/* A weak reference links nothing in; the builtins here bring this file along. */
const Argon2Provider argon2_provider = {hash_password, verify_password};

Value php_sodium_crypto_pwhash_str(String *password, int64_t opslimit, int64_t memlimit)
{
    Limits limits = {opslimit, memlimit};
    if (!check_inputs(password, limits, 2) || !check_limits(limits, least_for_argon2, 2))
        return value_thrown();
    String *hash = hash_password(password, true, (uint64_t)opslimit, (size_t)memlimit);
    return hash ? value_string(hash) : sodium_fail("internal error");
}

Value php_sodium_crypto_pwhash_str_verify(String *hash, String *password)
{
    return value_bool((password->length || raise_warning("empty password")) &&
                      verify_password(password, hash));
}

Value php_sodium_crypto_pwhash_str_needs_rehash(String *password, int64_t opslimit, int64_t memlimit)
{
    return value_bool(load_sodium() && sodium.crypto_pwhash_str_needs_rehash(
                                           password->data, (uint64_t)opslimit, (size_t)memlimit) != 0);
}

Value php_sodium_crypto_pwhash_scryptsalsa208sha256(int64_t length, String *password, String *salt,
                                                    int64_t opslimit, int64_t memlimit)
{
    Limits limits = {opslimit, memlimit};
    if (!check_positive(length, 1) || !check_inputs(password, limits, 4) ||
        !HAS_SIZE(salt, 3, crypto_pwhash_scryptsalsa208sha256_SALTBYTES) ||
        !check_limits(limits, least_for_scrypt, 4))
        return value_thrown();
    String *key = string_alloc((size_t)length);
    return output_or_fail(key, sodium.crypto_pwhash_scryptsalsa208sha256(
                                   bytes_of(key), key->length, password->data, password->length,
                                   bytes_of(salt), (uint64_t)opslimit, (size_t)memlimit));
}

Value php_sodium_crypto_pwhash_scryptsalsa208sha256_str(String *password, int64_t opslimit, int64_t memlimit)
{
    Limits limits = {opslimit, memlimit};
    if (!check_inputs(password, limits, 2) || !check_limits(limits, least_for_scrypt, 2))
        return value_thrown();
    String *hash = string_alloc(crypto_pwhash_scryptsalsa208sha256_STRBYTES - 1);
    return output_or_fail(
        hash, sodium.crypto_pwhash_scryptsalsa208sha256_str(hash->data, password->data, password->length,
                                                            (uint64_t)opslimit, (size_t)memlimit));
}

Value php_sodium_crypto_pwhash_scryptsalsa208sha256_str_verify(String *hash, String *password)
{
    if (!password->length)
        raise_warning("empty password");
    if (hash->length == crypto_pwhash_scryptsalsa208sha256_STRBYTES - 1)
        return value_bool(load_sodium() && sodium.crypto_pwhash_scryptsalsa208sha256_str_verify(
                                               hash->data, password->data, password->length) == 0);
    raise_warning("wrong size for the hashed password");
    return value_bool(false);
}
