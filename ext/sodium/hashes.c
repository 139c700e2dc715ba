/* Hashes, authentication tags, and keys derived from keys. */
#include "ext/sodium/library.h"
#include "ext/sodium/sodium.stub.h"

Value php_sodium_crypto_auth(String *message, String *key)
{
    if (!HAS_SIZE(key, 2, crypto_auth_KEYBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_auth_BYTES);
    return output_or_fail(
        output, sodium.crypto_auth(bytes_of(output), bytes_of(message), message->length, bytes_of(key)));
}

Value php_sodium_crypto_auth_verify(String *mac, String *message, String *key)
{
    if (!HAS_SIZE(key, 3, crypto_auth_KEYBYTES) || !HAS_SIZE(mac, 1, crypto_auth_BYTES))
        return value_thrown();
    return value_bool(
        sodium.crypto_auth_verify(bytes_of(mac), bytes_of(message), message->length, bytes_of(key)) == 0);
}

Value php_sodium_crypto_shorthash(String *message, String *key)
{
    if (!HAS_SIZE(key, 2, crypto_shorthash_KEYBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_shorthash_BYTES);
    return output_or_fail(
        output, sodium.crypto_shorthash(bytes_of(output), bytes_of(message), message->length, bytes_of(key)));
}

Value php_sodium_crypto_kdf_derive_from_key(int64_t subkey_length, int64_t subkey_id, String *context,
                                            String *key)
{
    if (subkey_length < crypto_kdf_BYTES_MIN)
        return sodium_refuse(1, "must be greater than or equal to SODIUM_CRYPTO_KDF_BYTES_MIN");
    if (subkey_length > crypto_kdf_BYTES_MAX)
        return sodium_refuse(1, "must be less than or equal to SODIUM_CRYPTO_KDF_BYTES_MAX");
    if (subkey_id < 0)
        return sodium_refuse(2, "must be greater than or equal to 0");
    if (!HAS_SIZE(context, 3, crypto_kdf_CONTEXTBYTES) || !HAS_SIZE(key, 4, crypto_kdf_KEYBYTES))
        return value_thrown();
    String *output = string_alloc((size_t)subkey_length);
    return output_or_fail(output, sodium.crypto_kdf_derive_from_key(bytes_of(output), output->length,
                                                                    (uint64_t)subkey_id, context->data,
                                                                    bytes_of(key)));
}

static bool check_hash_sizes(int64_t length, size_t key_length)
{
    if (length < crypto_generichash_BYTES_MIN || length > crypto_generichash_BYTES_MAX)
        sodium_fail("unsupported output length");
    else if (key_length &&
             (key_length < crypto_generichash_KEYBYTES_MIN || key_length > crypto_generichash_KEYBYTES_MAX))
        sodium_fail("unsupported key length");
    return !exception_pending() && load_sodium();
}

Value php_sodium_crypto_generichash(String *message, String *key, int64_t length)
{
    if (!check_hash_sizes(length, key->length))
        return value_thrown();
    String *output = string_alloc((size_t)length);
    return output_or_fail(output,
                          sodium.crypto_generichash(bytes_of(output), output->length, bytes_of(message),
                                                    message->length, bytes_of(key), key->length));
}

/* The state is copied in and out, since a string is not aligned as it must be. */
typedef crypto_generichash_state HashState;

Value php_sodium_crypto_generichash_init(String *key, int64_t length)
{
    if (!check_hash_sizes(length, key->length))
        return value_thrown();
    HashState state = {0};
    sodium.crypto_generichash_init(&state, bytes_of(key), key->length, (size_t)length);
    return value_from_span((Span){(const char *)&state, sizeof(state)});
}

/* libsodium trusts the count of buffered bytes in a state, which the script could have changed. */
static bool is_sound(const HashState *state)
{
    enum { BUFFERED_COUNT_OFFSET = 352, BUFFER_SIZE = 256 };
    size_t count;
    memcpy(&count, state->opaque + BUFFERED_COUNT_OFFSET, sizeof(count));
    return count <= BUFFER_SIZE;
}

static String *read_state(Value *place, HashState *state)
{
    String *bytes = string_to_change(place, "a reference to a state is required");
    if (!bytes)
        return NULL;
    if (bytes->length == sizeof(*state) && is_sound(memcpy(state, bytes->data, sizeof(*state))))
        return bytes;
    sodium_fail("incorrect state length");
    return NULL;
}

Value php_sodium_crypto_generichash_update(Value *state, String *message)
{
    HashState aligned;
    String *bytes = read_state(state, &aligned);
    if (!bytes)
        return value_thrown();
    sodium.crypto_generichash_update(&aligned, bytes_of(message), message->length);
    memcpy(bytes->data, &aligned, sizeof(aligned));
    explicit_bzero(&aligned, sizeof(aligned));
    return value_bool(true);
}

Value php_sodium_crypto_generichash_final(Value *state, int64_t length)
{
    HashState aligned;
    String *bytes = read_state(state, &aligned);
    if (!bytes || !check_hash_sizes(length, 0))
        return value_thrown();
    String *output = string_alloc((size_t)length);
    int status = sodium.crypto_generichash_final(&aligned, bytes_of(output), output->length);
    explicit_bzero(&aligned, sizeof(aligned));
    explicit_bzero(bytes->data, bytes->length);
    return output_or_fail(output, status);
}
