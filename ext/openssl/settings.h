/* The `$options` for making keys, requests and certificates, over what OpenSSL's configuration file says. */
#pragma once

#include "ext/openssl/openssl.h"

typedef enum KeyType {
    KEY_RSA,
    KEY_DSA,
    KEY_DH,
    KEY_EC,
    KEY_X25519,
    KEY_ED25519,
    KEY_X448,
    KEY_ED448,
    KEY_TYPE_COUNT
} KeyType;

typedef struct Settings {
    CONF *file;
    const char *section;
    const char *certificate_extensions, *request_extensions; /* names of sections, or NULL */
    const EVP_MD *digest;
    int64_t key_type, key_bits;
    const char *curve;            /* or NULL */
    const EVP_CIPHER *key_cipher; /* NULL if keys are not to be encrypted */
} Settings;

/* `options` may be NULL. */
bool settings_read(Scope *scope, Settings *settings, const Array *options);
/* From the section in use; NULL if it is not there. */
const char *settings_text(const Settings *settings, const char *name);
/* None for the keys that hash by themselves. */
const EVP_MD *settings_digest_for(const Settings *settings, const EVP_PKEY *key);

/* ---- keys/ ---- */

/* OpenSSL's names, and in lower case PHP's. */
extern const char *const key_type_names[KEY_TYPE_COUNT];
EVP_PKEY *generate_key(Scope *scope, const Settings *settings);
/* From parameters, or with the same ones as a key. */
EVP_PKEY *generate_key_like(Scope *scope, EVP_PKEY *parameters);
