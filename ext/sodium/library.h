/* The part of libsodium that is used, and what the extension's files share. */
#pragma once

#include "vm/array/array.h"
#include "vm/builtin/shared_library.h"
#include "vm/object/exception.h"

#include <sodium.h>

// clang-format off
#define SODIUM_SYMBOLS(X) \
    X(crypto_aead_aes256gcm_decrypt) X(crypto_aead_aes256gcm_encrypt) X(crypto_aead_aes256gcm_is_available) \
    X(crypto_aead_chacha20poly1305_decrypt) X(crypto_aead_chacha20poly1305_encrypt) \
    X(crypto_aead_chacha20poly1305_ietf_decrypt) X(crypto_aead_chacha20poly1305_ietf_encrypt) \
    X(crypto_aead_xchacha20poly1305_ietf_decrypt) X(crypto_aead_xchacha20poly1305_ietf_encrypt) \
    X(crypto_auth) X(crypto_auth_verify) X(crypto_box_easy) X(crypto_box_keypair) X(crypto_box_open_easy) \
    X(crypto_box_seal) X(crypto_box_seal_open) X(crypto_box_seed_keypair) X(crypto_core_ristretto255_add) \
    X(crypto_core_ristretto255_from_hash) X(crypto_core_ristretto255_is_valid_point) \
    X(crypto_core_ristretto255_random) X(crypto_core_ristretto255_scalar_add) \
    X(crypto_core_ristretto255_scalar_complement) X(crypto_core_ristretto255_scalar_invert) \
    X(crypto_core_ristretto255_scalar_mul) X(crypto_core_ristretto255_scalar_negate) \
    X(crypto_core_ristretto255_scalar_random) X(crypto_core_ristretto255_scalar_reduce) \
    X(crypto_core_ristretto255_scalar_sub) X(crypto_core_ristretto255_sub) X(crypto_generichash) \
    X(crypto_generichash_final) X(crypto_generichash_init) X(crypto_generichash_update) \
    X(crypto_kdf_derive_from_key) X(crypto_kx_client_session_keys) X(crypto_kx_keypair) \
    X(crypto_kx_seed_keypair) X(crypto_kx_server_session_keys) X(crypto_pwhash) \
    X(crypto_pwhash_scryptsalsa208sha256) X(crypto_pwhash_scryptsalsa208sha256_str) \
    X(crypto_pwhash_scryptsalsa208sha256_str_verify) X(crypto_pwhash_str_alg) \
    X(crypto_pwhash_str_needs_rehash) X(crypto_pwhash_str_verify) X(crypto_scalarmult) \
    X(crypto_scalarmult_base) X(crypto_scalarmult_ristretto255) X(crypto_scalarmult_ristretto255_base) \
    X(crypto_secretbox_easy) X(crypto_secretbox_open_easy) \
    X(crypto_secretstream_xchacha20poly1305_init_pull) X(crypto_secretstream_xchacha20poly1305_init_push) \
    X(crypto_secretstream_xchacha20poly1305_pull) X(crypto_secretstream_xchacha20poly1305_push) \
    X(crypto_secretstream_xchacha20poly1305_rekey) X(crypto_shorthash) X(crypto_sign) \
    X(crypto_sign_detached) X(crypto_sign_ed25519_pk_to_curve25519) X(crypto_sign_ed25519_sk_to_curve25519) \
    X(crypto_sign_ed25519_sk_to_pk) X(crypto_sign_keypair) X(crypto_sign_open) X(crypto_sign_seed_keypair) \
    X(crypto_sign_verify_detached) X(crypto_stream) X(crypto_stream_xchacha20) \
    X(crypto_stream_xchacha20_xor) X(crypto_stream_xchacha20_xor_ic) X(crypto_stream_xor) X(sodium_add) \
    X(sodium_base642bin) X(sodium_base64_encoded_len) X(sodium_bin2base64) X(sodium_bin2hex) \
    X(sodium_compare) X(sodium_hex2bin) X(sodium_increment) X(sodium_init) X(sodium_memcmp) X(sodium_pad) \
    X(sodium_unpad)
// clang-format on

SHARED_LIBRARY_DECLARE(sodium, SODIUM_SYMBOLS);

/* PHP keeps a secret key and its public key in one string, in that order. */
enum {
    crypto_box_KEYPAIRBYTES = crypto_box_SECRETKEYBYTES + crypto_box_PUBLICKEYBYTES,
    crypto_kx_KEYPAIRBYTES = crypto_kx_SECRETKEYBYTES + crypto_kx_PUBLICKEYBYTES,
    crypto_sign_KEYPAIRBYTES = crypto_sign_SECRETKEYBYTES + crypto_sign_PUBLICKEYBYTES,
};

/* False if it threw. */
bool load_sodium(void);
/* These throw a SodiumException whose trace shows no arguments. */
Value sodium_fail(const char *message);
Value sodium_refuse(uint32_t position, const char *format, ...) PRINTF_LIKE(2, 3);

/* Loads the library, and checks an argument's length against one of its constants. False if it threw. */
bool check_size(const String *argument, uint32_t position, size_t size, const char *name);
#define HAS_SIZE(argument, position, constant) check_size(argument, position, constant, #constant)
bool check_positive(int64_t number, uint32_t position);

/* Takes the output. Gives it if libsodium's status is zero; otherwise the first throws, and the second is
 * false. */
Value output_or_fail(String *output, int status);
Value output_or_false(String *output, int status);
/* For a string by reference that is changed in place: its bytes, with no other owner. NULL if it threw. */
String *string_to_change(Value *place, const char *complaint);

static inline unsigned char *bytes_of(const String *string)
{
    return (unsigned char *)string->data;
}
