/* Boxes, signatures and key exchange. */
#include "ext/sodium/library.h"
#include "ext/sodium/sodium.stub.h"

Value php_sodium_crypto_box_keypair(void)
{
    if (!load_sodium())
        return value_thrown();
    String *output = string_alloc(crypto_box_KEYPAIRBYTES);
    return output_or_fail(
        output, sodium.crypto_box_keypair(bytes_of(output) + crypto_box_SECRETKEYBYTES, bytes_of(output)));
}

Value php_sodium_crypto_box_seed_keypair(String *seed)
{
    if (!HAS_SIZE(seed, 1, crypto_box_SEEDBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_box_KEYPAIRBYTES);
    return output_or_fail(output, sodium.crypto_box_seed_keypair(bytes_of(output) + crypto_box_SECRETKEYBYTES,
                                                                 bytes_of(output), bytes_of(seed)));
}

Value php_sodium_crypto_box_secretkey(String *key_pair)
{
    if (!HAS_SIZE(key_pair, 1, crypto_box_KEYPAIRBYTES))
        return value_thrown();
    return value_string(string_slice(key_pair, 0, crypto_box_SECRETKEYBYTES));
}

Value php_sodium_crypto_box_publickey(String *key_pair)
{
    if (!HAS_SIZE(key_pair, 1, crypto_box_KEYPAIRBYTES))
        return value_thrown();
    return value_string(string_slice(key_pair, crypto_box_SECRETKEYBYTES, crypto_box_PUBLICKEYBYTES));
}

Value php_sodium_crypto_box_keypair_from_secretkey_and_publickey(String *secret_key, String *public_key)
{
    if (!HAS_SIZE(secret_key, 1, crypto_box_SECRETKEYBYTES) ||
        !HAS_SIZE(public_key, 2, crypto_box_PUBLICKEYBYTES))
        return value_thrown();
    return value_string(string_concat(secret_key, public_key));
}

Value php_sodium_crypto_box_publickey_from_secretkey(String *secret_key)
{
    if (!HAS_SIZE(secret_key, 1, crypto_box_SECRETKEYBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_box_PUBLICKEYBYTES);
    return output_or_fail(output, sodium.crypto_scalarmult_base(bytes_of(output), bytes_of(secret_key)));
}

Value php_sodium_crypto_box(String *message, String *nonce, String *key_pair)
{
    if (!HAS_SIZE(nonce, 2, crypto_box_NONCEBYTES) || !HAS_SIZE(key_pair, 3, crypto_box_KEYPAIRBYTES))
        return value_thrown();
    String *output = string_alloc((size_t)message->length + crypto_box_MACBYTES);
    return output_or_fail(
        output, sodium.crypto_box_easy(bytes_of(output), bytes_of(message), message->length, bytes_of(nonce),
                                       bytes_of(key_pair) + crypto_box_SECRETKEYBYTES, bytes_of(key_pair)));
}

Value php_sodium_crypto_box_open(String *ciphertext, String *nonce, String *key_pair)
{
    if (!HAS_SIZE(nonce, 2, crypto_box_NONCEBYTES) || !HAS_SIZE(key_pair, 3, crypto_box_KEYPAIRBYTES))
        return value_thrown();
    if (ciphertext->length < crypto_box_MACBYTES)
        return value_bool(false);
    String *output = string_alloc(ciphertext->length - crypto_box_MACBYTES);
    return output_or_false(output, sodium.crypto_box_open_easy(bytes_of(output), bytes_of(ciphertext),
                                                               ciphertext->length, bytes_of(nonce),
                                                               bytes_of(key_pair) + crypto_box_SECRETKEYBYTES,
                                                               bytes_of(key_pair)));
}

Value php_sodium_crypto_box_seal(String *message, String *public_key)
{
    if (!HAS_SIZE(public_key, 2, crypto_box_PUBLICKEYBYTES))
        return value_thrown();
    String *output = string_alloc((size_t)message->length + crypto_box_SEALBYTES);
    return output_or_fail(output, sodium.crypto_box_seal(bytes_of(output), bytes_of(message), message->length,
                                                         bytes_of(public_key)));
}

Value php_sodium_crypto_box_seal_open(String *ciphertext, String *key_pair)
{
    if (!HAS_SIZE(key_pair, 2, crypto_box_KEYPAIRBYTES))
        return value_thrown();
    if (ciphertext->length < crypto_box_SEALBYTES)
        return value_bool(false);
    String *output = string_alloc(ciphertext->length - crypto_box_SEALBYTES);
    return output_or_false(output, sodium.crypto_box_seal_open(
                                       bytes_of(output), bytes_of(ciphertext), ciphertext->length,
                                       bytes_of(key_pair) + crypto_box_SECRETKEYBYTES, bytes_of(key_pair)));
}

Value php_sodium_crypto_sign_keypair(void)
{
    if (!load_sodium())
        return value_thrown();
    String *output = string_alloc(crypto_sign_KEYPAIRBYTES);
    return output_or_fail(
        output, sodium.crypto_sign_keypair(bytes_of(output) + crypto_sign_SECRETKEYBYTES, bytes_of(output)));
}

Value php_sodium_crypto_sign_seed_keypair(String *seed)
{
    if (!HAS_SIZE(seed, 1, crypto_sign_SEEDBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_sign_KEYPAIRBYTES);
    return output_or_fail(output,
                          sodium.crypto_sign_seed_keypair(bytes_of(output) + crypto_sign_SECRETKEYBYTES,
                                                          bytes_of(output), bytes_of(seed)));
}

Value php_sodium_crypto_sign_secretkey(String *key_pair)
{
    if (!HAS_SIZE(key_pair, 1, crypto_sign_KEYPAIRBYTES))
        return value_thrown();
    return value_string(string_slice(key_pair, 0, crypto_sign_SECRETKEYBYTES));
}

Value php_sodium_crypto_sign_publickey(String *key_pair)
{
    if (!HAS_SIZE(key_pair, 1, crypto_sign_KEYPAIRBYTES))
        return value_thrown();
    return value_string(string_slice(key_pair, crypto_sign_SECRETKEYBYTES, crypto_sign_PUBLICKEYBYTES));
}

Value php_sodium_crypto_sign_keypair_from_secretkey_and_publickey(String *secret_key, String *public_key)
{
    if (!HAS_SIZE(secret_key, 1, crypto_sign_SECRETKEYBYTES) ||
        !HAS_SIZE(public_key, 2, crypto_sign_PUBLICKEYBYTES))
        return value_thrown();
    return value_string(string_concat(secret_key, public_key));
}

Value php_sodium_crypto_sign_publickey_from_secretkey(String *secret_key)
{
    if (!HAS_SIZE(secret_key, 1, crypto_sign_SECRETKEYBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_sign_PUBLICKEYBYTES);
    return output_or_fail(output,
                          sodium.crypto_sign_ed25519_sk_to_pk(bytes_of(output), bytes_of(secret_key)));
}

Value php_sodium_crypto_sign(String *message, String *secret_key)
{
    if (!HAS_SIZE(secret_key, 2, crypto_sign_SECRETKEYBYTES))
        return value_thrown();
    String *output = string_alloc((size_t)message->length + crypto_sign_BYTES);
    return output_or_fail(output, sodium.crypto_sign(bytes_of(output), NULL, bytes_of(message),
                                                     message->length, bytes_of(secret_key)));
}

Value php_sodium_crypto_sign_open(String *signed_message, String *public_key)
{
    if (!HAS_SIZE(public_key, 2, crypto_sign_PUBLICKEYBYTES))
        return value_thrown();
    if (signed_message->length < crypto_sign_BYTES)
        return value_bool(false);
    String *output = string_alloc(signed_message->length - crypto_sign_BYTES);
    return output_or_false(output, sodium.crypto_sign_open(bytes_of(output), NULL, bytes_of(signed_message),
                                                           signed_message->length, bytes_of(public_key)));
}

Value php_sodium_crypto_sign_detached(String *message, String *secret_key)
{
    if (!HAS_SIZE(secret_key, 2, crypto_sign_SECRETKEYBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_sign_BYTES);
    return output_or_fail(output, sodium.crypto_sign_detached(bytes_of(output), NULL, bytes_of(message),
                                                              message->length, bytes_of(secret_key)));
}

Value php_sodium_crypto_sign_verify_detached(String *signature, String *message, String *public_key)
{
    if (!HAS_SIZE(signature, 1, crypto_sign_BYTES) || !HAS_SIZE(public_key, 3, crypto_sign_PUBLICKEYBYTES))
        return value_thrown();
    return value_bool(sodium.crypto_sign_verify_detached(bytes_of(signature), bytes_of(message),
                                                         message->length, bytes_of(public_key)) == 0);
}

Value php_sodium_crypto_sign_ed25519_pk_to_curve25519(String *public_key)
{
    if (!HAS_SIZE(public_key, 1, crypto_sign_PUBLICKEYBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_scalarmult_BYTES);
    Value result = output_or_false(
        output, sodium.crypto_sign_ed25519_pk_to_curve25519(bytes_of(output), bytes_of(public_key)));
    return result.type == TYPE_STRING ? result : sodium_fail("conversion failed");
}

Value php_sodium_crypto_sign_ed25519_sk_to_curve25519(String *secret_key)
{
    if (!HAS_SIZE(secret_key, 1, crypto_sign_SECRETKEYBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_scalarmult_BYTES);
    Value result = output_or_false(
        output, sodium.crypto_sign_ed25519_sk_to_curve25519(bytes_of(output), bytes_of(secret_key)));
    return result.type == TYPE_STRING ? result : sodium_fail("conversion failed");
}

Value php_sodium_crypto_kx_keypair(void)
{
    if (!load_sodium())
        return value_thrown();
    String *output = string_alloc(crypto_kx_KEYPAIRBYTES);
    return output_or_fail(
        output, sodium.crypto_kx_keypair(bytes_of(output) + crypto_kx_SECRETKEYBYTES, bytes_of(output)));
}

Value php_sodium_crypto_kx_seed_keypair(String *seed)
{
    if (!HAS_SIZE(seed, 1, crypto_kx_SEEDBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_kx_KEYPAIRBYTES);
    return output_or_fail(output, sodium.crypto_kx_seed_keypair(bytes_of(output) + crypto_kx_SECRETKEYBYTES,
                                                                bytes_of(output), bytes_of(seed)));
}

Value php_sodium_crypto_kx_secretkey(String *key_pair)
{
    if (!HAS_SIZE(key_pair, 1, crypto_kx_KEYPAIRBYTES))
        return value_thrown();
    return value_string(string_slice(key_pair, 0, crypto_kx_SECRETKEYBYTES));
}

Value php_sodium_crypto_kx_publickey(String *key_pair)
{
    if (!HAS_SIZE(key_pair, 1, crypto_kx_KEYPAIRBYTES))
        return value_thrown();
    return value_string(string_slice(key_pair, crypto_kx_SECRETKEYBYTES, crypto_kx_PUBLICKEYBYTES));
}

/* The key for receiving, and that for sending. */
static Value session_keys(const String *key_pair, const String *peer_key, bool is_client)
{
    if (!HAS_SIZE(key_pair, 1, crypto_kx_KEYPAIRBYTES) || !HAS_SIZE(peer_key, 2, crypto_kx_PUBLICKEYBYTES))
        return value_thrown();
    Value keys[] = {value_string(string_alloc(crypto_kx_SESSIONKEYBYTES)),
                    value_string(string_alloc(crypto_kx_SESSIONKEYBYTES))};
    Array *list = array_new_list(keys, COUNT_OF(keys));
    if ((is_client ? sodium.crypto_kx_client_session_keys : sodium.crypto_kx_server_session_keys)(
            bytes_of(keys[0].string), bytes_of(keys[1].string), bytes_of(key_pair) + crypto_kx_SECRETKEYBYTES,
            bytes_of(key_pair), bytes_of(peer_key)) == 0)
        return value_array(list);
    array_release(list);
    return sodium_fail("internal error");
}

Value php_sodium_crypto_kx_client_session_keys(String *client_key_pair, String *server_key)
{
    return session_keys(client_key_pair, server_key, true);
}

Value php_sodium_crypto_kx_server_session_keys(String *server_key_pair, String *client_key)
{
    return session_keys(server_key_pair, client_key, false);
}
