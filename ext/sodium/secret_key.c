/* Encryption with a shared key. */
#include "ext/sodium/library.h"
#include "ext/sodium/sodium.stub.h"

Value php_sodium_crypto_aead_aes256gcm_is_available(void)
{
    return value_bool(load_sodium() && sodium.crypto_aead_aes256gcm_is_available());
}

static bool check_processor(void)
{
    if (!sodium.crypto_aead_aes256gcm_is_available())
        sodium_fail("AES-256-GCM is not available on this processor");
    return !exception_pending();
}

Value php_sodium_crypto_aead_aes256gcm_encrypt(String *message, String *additional_data, String *nonce,
                                               String *key)
{
    if (!HAS_SIZE(nonce, 3, crypto_aead_aes256gcm_NPUBBYTES) ||
        !HAS_SIZE(key, 4, crypto_aead_aes256gcm_KEYBYTES) || !check_processor())
        return value_thrown();
    String *output = string_alloc((size_t)message->length + crypto_aead_aes256gcm_ABYTES);
    return output_or_fail(output, sodium.crypto_aead_aes256gcm_encrypt(
                                      bytes_of(output), NULL, bytes_of(message), message->length,
                                      bytes_of(additional_data), additional_data->length, NULL,
                                      bytes_of(nonce), bytes_of(key)));
}

Value php_sodium_crypto_aead_aes256gcm_decrypt(String *ciphertext, String *additional_data, String *nonce,
                                               String *key)
{
    if (!HAS_SIZE(nonce, 3, crypto_aead_aes256gcm_NPUBBYTES) ||
        !HAS_SIZE(key, 4, crypto_aead_aes256gcm_KEYBYTES) || !check_processor())
        return value_thrown();
    if (ciphertext->length < crypto_aead_aes256gcm_ABYTES)
        return value_bool(false);
    String *output = string_alloc(ciphertext->length - crypto_aead_aes256gcm_ABYTES);
    return output_or_false(output, sodium.crypto_aead_aes256gcm_decrypt(
                                       bytes_of(output), NULL, NULL, bytes_of(ciphertext), ciphertext->length,
                                       bytes_of(additional_data), additional_data->length, bytes_of(nonce),
                                       bytes_of(key)));
}

Value php_sodium_crypto_aead_chacha20poly1305_encrypt(String *message, String *additional_data, String *nonce,
                                                      String *key)
{
    if (!HAS_SIZE(nonce, 3, crypto_aead_chacha20poly1305_NPUBBYTES) ||
        !HAS_SIZE(key, 4, crypto_aead_chacha20poly1305_KEYBYTES))
        return value_thrown();
    String *output = string_alloc((size_t)message->length + crypto_aead_chacha20poly1305_ABYTES);
    return output_or_fail(output, sodium.crypto_aead_chacha20poly1305_encrypt(
                                      bytes_of(output), NULL, bytes_of(message), message->length,
                                      bytes_of(additional_data), additional_data->length, NULL,
                                      bytes_of(nonce), bytes_of(key)));
}

Value php_sodium_crypto_aead_chacha20poly1305_decrypt(String *ciphertext, String *additional_data,
                                                      String *nonce, String *key)
{
    if (!HAS_SIZE(nonce, 3, crypto_aead_chacha20poly1305_NPUBBYTES) ||
        !HAS_SIZE(key, 4, crypto_aead_chacha20poly1305_KEYBYTES))
        return value_thrown();
    if (ciphertext->length < crypto_aead_chacha20poly1305_ABYTES)
        return value_bool(false);
    String *output = string_alloc(ciphertext->length - crypto_aead_chacha20poly1305_ABYTES);
    return output_or_false(output, sodium.crypto_aead_chacha20poly1305_decrypt(
                                       bytes_of(output), NULL, NULL, bytes_of(ciphertext), ciphertext->length,
                                       bytes_of(additional_data), additional_data->length, bytes_of(nonce),
                                       bytes_of(key)));
}

Value php_sodium_crypto_aead_chacha20poly1305_ietf_encrypt(String *message, String *additional_data,
                                                           String *nonce, String *key)
{
    if (!HAS_SIZE(nonce, 3, crypto_aead_chacha20poly1305_ietf_NPUBBYTES) ||
        !HAS_SIZE(key, 4, crypto_aead_chacha20poly1305_ietf_KEYBYTES))
        return value_thrown();
    String *output = string_alloc((size_t)message->length + crypto_aead_chacha20poly1305_ietf_ABYTES);
    return output_or_fail(output, sodium.crypto_aead_chacha20poly1305_ietf_encrypt(
                                      bytes_of(output), NULL, bytes_of(message), message->length,
                                      bytes_of(additional_data), additional_data->length, NULL,
                                      bytes_of(nonce), bytes_of(key)));
}

Value php_sodium_crypto_aead_chacha20poly1305_ietf_decrypt(String *ciphertext, String *additional_data,
                                                           String *nonce, String *key)
{
    if (!HAS_SIZE(nonce, 3, crypto_aead_chacha20poly1305_ietf_NPUBBYTES) ||
        !HAS_SIZE(key, 4, crypto_aead_chacha20poly1305_ietf_KEYBYTES))
        return value_thrown();
    if (ciphertext->length < crypto_aead_chacha20poly1305_ietf_ABYTES)
        return value_bool(false);
    String *output = string_alloc(ciphertext->length - crypto_aead_chacha20poly1305_ietf_ABYTES);
    return output_or_false(output, sodium.crypto_aead_chacha20poly1305_ietf_decrypt(
                                       bytes_of(output), NULL, NULL, bytes_of(ciphertext), ciphertext->length,
                                       bytes_of(additional_data), additional_data->length, bytes_of(nonce),
                                       bytes_of(key)));
}

Value php_sodium_crypto_aead_xchacha20poly1305_ietf_encrypt(String *message, String *additional_data,
                                                            String *nonce, String *key)
{
    if (!HAS_SIZE(nonce, 3, crypto_aead_xchacha20poly1305_ietf_NPUBBYTES) ||
        !HAS_SIZE(key, 4, crypto_aead_xchacha20poly1305_ietf_KEYBYTES))
        return value_thrown();
    String *output = string_alloc((size_t)message->length + crypto_aead_xchacha20poly1305_ietf_ABYTES);
    return output_or_fail(output, sodium.crypto_aead_xchacha20poly1305_ietf_encrypt(
                                      bytes_of(output), NULL, bytes_of(message), message->length,
                                      bytes_of(additional_data), additional_data->length, NULL,
                                      bytes_of(nonce), bytes_of(key)));
}

Value php_sodium_crypto_aead_xchacha20poly1305_ietf_decrypt(String *ciphertext, String *additional_data,
                                                            String *nonce, String *key)
{
    if (!HAS_SIZE(nonce, 3, crypto_aead_xchacha20poly1305_ietf_NPUBBYTES) ||
        !HAS_SIZE(key, 4, crypto_aead_xchacha20poly1305_ietf_KEYBYTES))
        return value_thrown();
    if (ciphertext->length < crypto_aead_xchacha20poly1305_ietf_ABYTES)
        return value_bool(false);
    String *output = string_alloc(ciphertext->length - crypto_aead_xchacha20poly1305_ietf_ABYTES);
    return output_or_false(output, sodium.crypto_aead_xchacha20poly1305_ietf_decrypt(
                                       bytes_of(output), NULL, NULL, bytes_of(ciphertext), ciphertext->length,
                                       bytes_of(additional_data), additional_data->length, bytes_of(nonce),
                                       bytes_of(key)));
}

Value php_sodium_crypto_secretbox(String *message, String *nonce, String *key)
{
    if (!HAS_SIZE(nonce, 2, crypto_secretbox_NONCEBYTES) || !HAS_SIZE(key, 3, crypto_secretbox_KEYBYTES))
        return value_thrown();
    String *output = string_alloc((size_t)message->length + crypto_secretbox_MACBYTES);
    return output_or_fail(output,
                          sodium.crypto_secretbox_easy(bytes_of(output), bytes_of(message), message->length,
                                                       bytes_of(nonce), bytes_of(key)));
}

Value php_sodium_crypto_secretbox_open(String *ciphertext, String *nonce, String *key)
{
    if (!HAS_SIZE(nonce, 2, crypto_secretbox_NONCEBYTES) || !HAS_SIZE(key, 3, crypto_secretbox_KEYBYTES))
        return value_thrown();
    if (ciphertext->length < crypto_secretbox_MACBYTES)
        return value_bool(false);
    String *output = string_alloc(ciphertext->length - crypto_secretbox_MACBYTES);
    return output_or_false(output, sodium.crypto_secretbox_open_easy(bytes_of(output), bytes_of(ciphertext),
                                                                     ciphertext->length, bytes_of(nonce),
                                                                     bytes_of(key)));
}

Value php_sodium_crypto_stream(int64_t length, String *nonce, String *key)
{
    if (!check_positive(length, 1) || !HAS_SIZE(nonce, 2, crypto_stream_NONCEBYTES) ||
        !HAS_SIZE(key, 3, crypto_stream_KEYBYTES))
        return value_thrown();
    String *output = string_alloc((size_t)length);
    return output_or_fail(
        output, sodium.crypto_stream(bytes_of(output), output->length, bytes_of(nonce), bytes_of(key)));
}

Value php_sodium_crypto_stream_xor(String *message, String *nonce, String *key)
{
    if (!HAS_SIZE(nonce, 2, crypto_stream_NONCEBYTES) || !HAS_SIZE(key, 3, crypto_stream_KEYBYTES))
        return value_thrown();
    String *output = string_alloc(message->length);
    return output_or_fail(output, sodium.crypto_stream_xor(bytes_of(output), bytes_of(message),
                                                           message->length, bytes_of(nonce), bytes_of(key)));
}

Value php_sodium_crypto_stream_xchacha20(int64_t length, String *nonce, String *key)
{
    if (!check_positive(length, 1) || !HAS_SIZE(nonce, 2, crypto_stream_xchacha20_NONCEBYTES) ||
        !HAS_SIZE(key, 3, crypto_stream_xchacha20_KEYBYTES))
        return value_thrown();
    String *output = string_alloc((size_t)length);
    return output_or_fail(output, sodium.crypto_stream_xchacha20(bytes_of(output), output->length,
                                                                 bytes_of(nonce), bytes_of(key)));
}

Value php_sodium_crypto_stream_xchacha20_xor(String *message, String *nonce, String *key)
{
    if (!HAS_SIZE(nonce, 2, crypto_stream_xchacha20_NONCEBYTES) ||
        !HAS_SIZE(key, 3, crypto_stream_xchacha20_KEYBYTES))
        return value_thrown();
    String *output = string_alloc(message->length);
    return output_or_fail(output, sodium.crypto_stream_xchacha20_xor(bytes_of(output), bytes_of(message),
                                                                     message->length, bytes_of(nonce),
                                                                     bytes_of(key)));
}

Value php_sodium_crypto_stream_xchacha20_xor_ic(String *message, String *nonce, int64_t counter, String *key)
{
    if (!HAS_SIZE(nonce, 2, crypto_stream_xchacha20_NONCEBYTES) ||
        !HAS_SIZE(key, 4, crypto_stream_xchacha20_KEYBYTES))
        return value_thrown();
    String *output = string_alloc(message->length);
    return output_or_fail(output, sodium.crypto_stream_xchacha20_xor_ic(bytes_of(output), bytes_of(message),
                                                                        message->length, bytes_of(nonce),
                                                                        (uint64_t)counter, bytes_of(key)));
}

/* Secret streams, whose state PHP holds as a string. */

typedef crypto_secretstream_xchacha20poly1305_state StreamState;

static Value pair_of(Value first, Value second)
{
    return value_array(array_new_list((Value[]){first, second}, 2));
}

static StreamState *state_in(Value *place)
{
    const String *state = string_to_change(place, "a reference to a state is required");
    if (state && state->length != sizeof(StreamState))
        sodium_fail("incorrect state length");
    return state && state->length == sizeof(StreamState) ? (StreamState *)state->data : NULL;
}

Value php_sodium_crypto_secretstream_xchacha20poly1305_init_push(String *key)
{
    if (!HAS_SIZE(key, 1, crypto_secretstream_xchacha20poly1305_KEYBYTES))
        return value_thrown();
    String *state = string_alloc(sizeof(StreamState)),
           *header = string_alloc(crypto_secretstream_xchacha20poly1305_HEADERBYTES);
    sodium.crypto_secretstream_xchacha20poly1305_init_push((StreamState *)state->data, bytes_of(header),
                                                           bytes_of(key));
    return pair_of(value_string(state), value_string(header));
}

Value php_sodium_crypto_secretstream_xchacha20poly1305_push(Value *state, String *message,
                                                            String *additional_data, int64_t tag)
{
    if (place_deref(state)->type == TYPE_STRING && place_deref(state)->string->length != sizeof(StreamState))
        return sodium_refuse(1, "must have a correct length");
    if (tag < 0 || tag > UINT8_MAX)
        return sodium_refuse(4, "must be in the range of 0-255");
    StreamState *stream = state_in(state);
    if (!stream)
        return value_thrown();
    String *output = string_alloc((size_t)message->length + crypto_secretstream_xchacha20poly1305_ABYTES);
    return output_or_fail(output,
                          sodium.crypto_secretstream_xchacha20poly1305_push(
                              stream, bytes_of(output), NULL, bytes_of(message), message->length,
                              bytes_of(additional_data), additional_data->length, (unsigned char)tag));
}

Value php_sodium_crypto_secretstream_xchacha20poly1305_pull(Value *state, String *ciphertext,
                                                            String *additional_data)
{
    StreamState *stream = state_in(state);
    if (!stream || ciphertext->length < crypto_secretstream_xchacha20poly1305_ABYTES)
        return value_bool(false);
    String *output = string_alloc(ciphertext->length - crypto_secretstream_xchacha20poly1305_ABYTES);
    unsigned char tag = 0;
    Value message =
        output_or_false(output, sodium.crypto_secretstream_xchacha20poly1305_pull(
                                    stream, bytes_of(output), NULL, &tag, bytes_of(ciphertext),
                                    ciphertext->length, bytes_of(additional_data), additional_data->length));
    return message.type == TYPE_STRING ? pair_of(message, value_int(tag)) : message;
}

Value php_sodium_crypto_secretstream_xchacha20poly1305_rekey(Value *state)
{
    StreamState *stream = state_in(state);
    if (stream)
        sodium.crypto_secretstream_xchacha20poly1305_rekey(stream);
    return value_null();
}

Value php_sodium_crypto_secretstream_xchacha20poly1305_init_pull(String *header, String *key)
{
    if (!HAS_SIZE(header, 1, crypto_secretstream_xchacha20poly1305_HEADERBYTES) ||
        !HAS_SIZE(key, 2, crypto_secretstream_xchacha20poly1305_KEYBYTES))
        return value_thrown();
    String *output = string_alloc(sizeof(StreamState));
    return output_or_fail(output, sodium.crypto_secretstream_xchacha20poly1305_init_pull(
                                      (StreamState *)output->data, bytes_of(header), bytes_of(key)));
}
