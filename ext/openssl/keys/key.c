/* OpenSSLAsymmetricKey: reading, generating and exporting keys. */
#include "ext/openssl/keys/key.stub.h"
#include "ext/openssl/settings.h"

#include <inttypes.h>
#include <limits.h>

enum { LEAST_KEY_BITS = 384 };

const char *const key_type_names[KEY_TYPE_COUNT] = {"rsa",    "dsa",     "dh",   "ec",
                                                    "x25519", "ed25519", "x448", "ed448"};

typedef struct Key {
    EVP_PKEY *key;
    KeyPart part;
} Key;

static void free_key(Object *object)
{
    Key *state = NATIVE_STATE(Key, object);
    if (state->key)
        crypto.EVP_PKEY_free(state->key);
    state->key = NULL;
}

const NativeClass native_OpenSSLAsymmetricKey = {
    .size = sizeof(Key),
    .free = free_key,
    .holds_external_memory = true,
    .compare = compare_never,
    .refuses_new = "Cannot directly construct OpenSSLAsymmetricKey, use openssl_pkey_new() instead"};

Value new_key_object(EVP_PKEY *key, KeyPart part)
{
    if (!key)
        return value_bool(false);
    Object *object = object_new(class_OpenSSLAsymmetricKey());
    crypto.EVP_PKEY_up_ref(key);
    *NATIVE_STATE(Key, object) = (Key){key, part};
    return value_object(object);
}

int give_passphrase(char *buffer, int size, int is_writing, void *passphrase)
{
    const String *text = passphrase;
    if (!text)
        return -1;
    size_t length = MIN(text->length, (size_t)size);
    memcpy(buffer, text->data, length);
    return (int)length;
}

static EVP_PKEY *key_of_object(Scope *scope, const Key *state, KeyPart part)
{
    if (state->part == part)
        return crypto.EVP_PKEY_up_ref(state->key) ? OWN(scope, state->key, crypto.EVP_PKEY_free) : NULL;
    warn_false(part == KEY_PRIVATE ? "Supplied key param is a public key"
                                   : "Don't know how to get public key from this private key");
    return NULL;
}

static EVP_PKEY *read_public_key(Scope *scope, Value source)
{
    crypto.ERR_set_mark();
    X509 *certificate = certificate_of_argument(scope, source);
    crypto.ERR_pop_to_mark();
    if (certificate)
        return OWN(scope, crypto.X509_get_pubkey(certificate), crypto.EVP_PKEY_free);
    BIO *input = exception_pending() ? NULL : open_source(scope, source);
    return input ? OWN(scope, crypto.PEM_read_bio_PUBKEY(input, NULL, give_passphrase, NULL),
                       crypto.EVP_PKEY_free)
                 : NULL;
}

EVP_PKEY *key_of_argument(Scope *scope, Value source, KeyPart part, const String *passphrase)
{
    if (source.type == TYPE_ARRAY) {
        const Value *key = array_find_int(source.array, 0), *phrase = array_find_int(source.array, 1);
        if (!key || !phrase) {
            throw_value_error("Key array must be of the form array(0 => key, 1 => phrase)");
            return NULL;
        }
        passphrase = scope_own_string(scope, value_to_string(*phrase));
        source = passphrase ? value_deref(*key) : value_null();
    }
    if (source.type == TYPE_OBJECT && object_class(source.object)->native == &native_OpenSSLAsymmetricKey)
        return key_of_object(scope, NATIVE_STATE(Key, source.object), part);
    if (part == KEY_PUBLIC)
        return read_public_key(scope, source);
    BIO *input = is_certificate_object(source) ? NULL : open_source(scope, source);
    return input
               ? OWN(scope, crypto.PEM_read_bio_PrivateKey(input, NULL, give_passphrase, (void *)passphrase),
                     crypto.EVP_PKEY_free)
               : NULL;
}

EVP_PKEY *key_in_object(Object *object)
{
    return NATIVE_STATE(Key, object)->key;
}

Value php_openssl_pkey_get_public(Value public_key)
{
    SCOPED scope = {0};
    return scope_begin(&scope)
               ? new_key_object(key_of_argument(&scope, public_key, KEY_PUBLIC, NULL), KEY_PUBLIC)
               : value_thrown();
}

Value php_openssl_pkey_get_private(Value private_key, String *passphrase)
{
    SCOPED scope = {0};
    return scope_begin(&scope)
               ? new_key_object(key_of_argument(&scope, private_key, KEY_PRIVATE, passphrase), KEY_PRIVATE)
               : value_thrown();
}

/* The object frees its key by itself. */
Value php_openssl_pkey_free(Object *key)
{
    return value_null();
}

EVP_PKEY *generate_key_like(Scope *scope, EVP_PKEY *parameters)
{
    EVP_PKEY_CTX *context =
        parameters ? OWN(scope, crypto.EVP_PKEY_CTX_new(parameters, NULL), crypto.EVP_PKEY_CTX_free) : NULL;
    EVP_PKEY *key = NULL;
    if (context && crypto.EVP_PKEY_keygen_init(context) > 0)
        crypto.EVP_PKEY_generate(context, &key);
    return OWN(scope, key, crypto.EVP_PKEY_free);
}

static bool check_generation(const Settings *settings)
{
    if (settings->key_type < 0 || settings->key_type >= KEY_TYPE_COUNT)
        warn_false("Unsupported private key type");
    else if (settings->key_type < KEY_EC && settings->key_bits < LEAST_KEY_BITS)
        warn_false("Private key length must be at least %d bits, configured to %" PRId64, LEAST_KEY_BITS,
                   settings->key_bits);
    else if (settings->key_type == KEY_EC && !settings->curve)
        warn_false("Missing configuration value: \"curve_name\" not set");
    else
        return true;
    return false;
}

EVP_PKEY *generate_key(Scope *scope, const Settings *settings)
{
    if (!check_generation(settings))
        return NULL;
    int64_t type = settings->key_type;
    bool needs_parameters = type == KEY_DSA || type == KEY_DH;
    size_t bits = (size_t)MIN(settings->key_bits, INT_MAX);
    OSSL_PARAM wishes[2] = {0};
    if (type == KEY_EC)
        wishes[0] = (OSSL_PARAM)OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, (char *)settings->curve,
                                                       strlen(settings->curve));
    else if (type < KEY_EC)
        wishes[0] = (OSSL_PARAM)OSSL_PARAM_size_t(
            needs_parameters ? OSSL_PKEY_PARAM_FFC_PBITS : OSSL_PKEY_PARAM_RSA_BITS, &bits);
    EVP_PKEY_CTX *context = OWN(scope, crypto.EVP_PKEY_CTX_new_from_name(NULL, key_type_names[type], NULL),
                                crypto.EVP_PKEY_CTX_free);
    EVP_PKEY *made = NULL;
    if (context &&
        (needs_parameters ? crypto.EVP_PKEY_paramgen_init : crypto.EVP_PKEY_keygen_init)(context) > 0 &&
        (type > KEY_EC || crypto.EVP_PKEY_CTX_set_params(context, wishes) > 0))
        crypto.EVP_PKEY_generate(context, &made);
    OWN(scope, made, crypto.EVP_PKEY_free);
    return needs_parameters ? generate_key_like(scope, made) : made;
}

static Value export_key(Value source, Destination destination, const String *passphrase, const Array *options)
{
    SCOPED scope = {0};
    EVP_PKEY *key = scope_begin(&scope) && (!passphrase || check_length(passphrase, 3))
                        ? key_of_argument(&scope, source, KEY_PRIVATE, passphrase)
                        : NULL;
    if (!key)
        return warn_false("Cannot get key from parameter 1");
    Settings settings;
    BIO *output = settings_read(&scope, &settings, options) ? open_destination(&scope, destination) : NULL;
    const EVP_CIPHER *cipher = passphrase ? settings.key_cipher : NULL;
    return finish_export(destination, output,
                         output && crypto.PEM_write_bio_PrivateKey(output, key, cipher, NULL, 0,
                                                                   give_passphrase, (void *)passphrase));
}

Value php_openssl_pkey_export(Value key, Value *output, String *passphrase, Array *options)
{
    return export_key(key, (Destination){.place = output}, passphrase, options);
}

Value php_openssl_pkey_export_to_file(Value key, String *output_filename, String *passphrase, Array *options)
{
    return export_key(key, (Destination){output_filename}, passphrase, options);
}
