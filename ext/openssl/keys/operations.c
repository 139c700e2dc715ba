/* What keys do: sign, encrypt, seal and agree on secrets. */
#include "ext/openssl/keys/key.stub.h"
#include "ext/openssl/openssl.h"

#include <limits.h>

static EVP_PKEY *begin_with_key(Scope *scope, Value source, KeyPart part)
{
    return scope_begin(scope) ? key_of_argument(scope, source, part, NULL) : NULL;
}

static Value assign_result(Value *place, const String *buffer, size_t length)
{
    return value_bool(place_assign(place, value_from_bytes(buffer->data, length)));
}

/* Signatures */

/* The algorithm 0 is for keys that hash by themselves. */
static EVP_MD_CTX *begin_signature(Scope *scope, EVP_PKEY *key, Value algorithm, int64_t padding,
                                   KeyPart part)
{
    const EVP_MD *digest = digest_of_value(algorithm);
    if (!digest && (algorithm.type != TYPE_INT || algorithm.integer)) {
        warn_false("Unknown digest algorithm");
        return NULL;
    }
    EVP_MD_CTX *context = OWN(scope, crypto.EVP_MD_CTX_new(), crypto.EVP_MD_CTX_free);
    EVP_PKEY_CTX *operation = NULL;
    if ((part == KEY_PRIVATE ? crypto.EVP_DigestSignInit
                             : crypto.EVP_DigestVerifyInit)(context, &operation, digest, NULL, key) <= 0)
        return NULL;
    if (!padding)
        return context;
    if (!crypto.EVP_PKEY_is_a(key, "RSA") ||
        (padding != RSA_PKCS1_PADDING && padding != RSA_PKCS1_PSS_PADDING)) {
        warn_false("Unknown padding type");
        return NULL;
    }
    return crypto.EVP_PKEY_CTX_set_rsa_padding(operation, (int)padding) > 0 ? context : NULL;
}

Value php_openssl_sign(String *data, Value *signature, Value private_key, Value algorithm, int64_t padding)
{
    SCOPED scope = {0};
    EVP_PKEY *key = begin_with_key(&scope, private_key, KEY_PRIVATE);
    if (!key)
        return warn_false("Supplied key param cannot be coerced into a private key");
    EVP_MD_CTX *context = begin_signature(&scope, key, algorithm, padding, KEY_PRIVATE);
    size_t length = (size_t)crypto.EVP_PKEY_get_size(key);
    const String *buffer = scope_own_string(&scope, string_alloc(length));
    if (!context ||
        crypto.EVP_DigestSign(context, bytes_of(buffer), &length, bytes_of(data), data->length) <= 0)
        return value_bool(false);
    return assign_result(signature, buffer, length);
}

Value php_openssl_verify(String *data, String *signature, Value public_key, Value algorithm, int64_t padding)
{
    SCOPED scope = {0};
    if (scope_begin(&scope) && !digest_of_value(algorithm) &&
        (algorithm.type != TYPE_INT || algorithm.integer))
        return warn_false("Unknown digest algorithm");
    EVP_PKEY *key = exception_pending() ? NULL : key_of_argument(&scope, public_key, KEY_PUBLIC, NULL);
    if (!key)
        return warn_false("Supplied key param cannot be coerced into a public key");
    EVP_MD_CTX *context = begin_signature(&scope, key, algorithm, padding, KEY_PUBLIC);
    int verdict = context ? crypto.EVP_DigestVerify(context, bytes_of(signature), signature->length,
                                                    bytes_of(data), data->length)
                          : -1;
    return value_int(MAX(verdict, -1));
}

/* RSA on one block */

/* It points into the table of symbols, which may not be loaded yet. */
typedef struct BlockOperation {
    int (**begin)(EVP_PKEY_CTX *context);
    int (**run)(EVP_PKEY_CTX *context, unsigned char *output, size_t *length, const unsigned char *input,
                size_t input_length);
    KeyPart part;
    const char *complaint;
} BlockOperation;

static Value transform(BlockOperation operation, const String *data, Value *output, Value source,
                       int64_t padding, String *digest_name)
{
    SCOPED scope = {0};
    EVP_PKEY *key = begin_with_key(&scope, source, operation.part);
    if (!key)
        return warn_false("%s", operation.complaint);
    const EVP_MD *digest =
        digest_name && padding == RSA_PKCS1_OAEP_PADDING ? digest_of_value(value_string(digest_name)) : NULL;
    if (digest_name && padding == RSA_PKCS1_OAEP_PADDING && !digest)
        return warn_false("Unknown digest algorithm: %s", digest_name->data);
    EVP_PKEY_CTX *context = OWN(&scope, crypto.EVP_PKEY_CTX_new(key, NULL), crypto.EVP_PKEY_CTX_free);
    size_t length = 0;
    if (!context || (*operation.begin)(context) <= 0 ||
        crypto.EVP_PKEY_CTX_set_rsa_padding(context, (int)padding) <= 0 ||
        (digest && crypto.EVP_PKEY_CTX_set_rsa_oaep_md(context, digest) <= 0) ||
        (*operation.run)(context, NULL, &length, bytes_of(data), data->length) <= 0)
        return value_bool(false);
    const String *buffer = scope_own_string(&scope, string_alloc(length));
    if ((*operation.run)(context, bytes_of(buffer), &length, bytes_of(data), data->length) <= 0)
        return value_bool(false);
    return assign_result(output, buffer, length);
}

Value php_openssl_private_encrypt(String *data, Value *encrypted_data, Value private_key, int64_t padding)
{
    BlockOperation operation = {&crypto.EVP_PKEY_sign_init, &crypto.EVP_PKEY_sign, KEY_PRIVATE,
                                "key param is not a valid private key"};
    return transform(operation, data, encrypted_data, private_key, padding, NULL);
}

Value php_openssl_private_decrypt(String *data, Value *decrypted_data, Value private_key, int64_t padding,
                                  String *digest_algo)
{
    BlockOperation operation = {&crypto.EVP_PKEY_decrypt_init, &crypto.EVP_PKEY_decrypt, KEY_PRIVATE,
                                "key parameter is not a valid private key"};
    return transform(operation, data, decrypted_data, private_key, padding, digest_algo);
}

Value php_openssl_public_encrypt(String *data, Value *encrypted_data, Value public_key, int64_t padding,
                                 String *digest_algo)
{
    BlockOperation operation = {&crypto.EVP_PKEY_encrypt_init, &crypto.EVP_PKEY_encrypt, KEY_PUBLIC,
                                "key parameter is not a valid public key"};
    return transform(operation, data, encrypted_data, public_key, padding, digest_algo);
}

Value php_openssl_public_decrypt(String *data, Value *decrypted_data, Value public_key, int64_t padding)
{
    BlockOperation operation = {&crypto.EVP_PKEY_verify_recover_init, &crypto.EVP_PKEY_verify_recover,
                                KEY_PUBLIC, "key parameter is not a valid public key"};
    return transform(operation, data, decrypted_data, public_key, padding, NULL);
}

/* Envelopes */

/* Runs a cipher that is set up over all of the data. */
static String *run_cipher(Scope *scope, EVP_CIPHER_CTX *context, const String *data)
{
    const String *buffer = scope_own_string(scope, string_alloc((size_t)data->length + EVP_MAX_BLOCK_LENGTH));
    int length = 0, rest = 0;
    if (!crypto.EVP_CipherUpdate(context, bytes_of(buffer), &length, bytes_of(data), (int)data->length) ||
        !crypto.EVP_CipherFinal_ex(context, bytes_of(buffer) + length, &rest))
        return NULL;
    return scope_own_string(scope, string_new((Span){buffer->data, (size_t)length + (size_t)rest}));
}

static void *scratch(Scope *scope, size_t count, size_t size)
{
    return scope_own_string(scope, string_alloc(count * size))->data;
}

Value php_openssl_seal(String *data, Value *sealed_data, Value *encrypted_keys, Array *public_key,
                       String *cipher_algo, Value *iv)
{
    SCOPED scope = {0};
    uint32_t count = array_count(public_key), index = 0;
    if (!count)
        return throw_empty_argument(4);
    const EVP_CIPHER *cipher =
        check_length(data, 1) && scope_begin(&scope) ? cipher_of_value(value_string(cipher_algo)) : NULL;
    if (!cipher)
        return warn_false("Unknown cipher algorithm");
    size_t iv_length = (size_t)crypto.EVP_CIPHER_get_iv_length(cipher);
    if (!iv && iv_length)
        return throw_argument_value_error(6, "cannot be null for the chosen cipher algorithm");
    EVP_PKEY **keys = scratch(&scope, count, sizeof(EVP_PKEY *));
    unsigned char **sealed_keys = scratch(&scope, count, sizeof(unsigned char *)),
                  iv_bytes[EVP_MAX_IV_LENGTH];
    int *lengths = scratch(&scope, count, sizeof(int));
    array_each(entry, public_key) {
        keys[index] = key_of_argument(&scope, entry_value(entry), KEY_PUBLIC, NULL);
        if (!keys[index])
            return warn_false("Not a public key (%uth member of pubkeys)", index + 1);
        sealed_keys[index] = scratch(&scope, 1, (size_t)crypto.EVP_PKEY_get_size(keys[index]));
        index++;
    }
    EVP_CIPHER_CTX *context = OWN(&scope, crypto.EVP_CIPHER_CTX_new(), crypto.EVP_CIPHER_CTX_free);
    String *sealed =
        crypto.EVP_SealInit(context, cipher, sealed_keys, lengths, iv_bytes, keys, (int)count) > 0
            ? run_cipher(&scope, context, data)
            : NULL;
    if (!sealed)
        return value_bool(false);
    Array *list = array_empty();
    for (uint32_t i = 0; i < count; i++)
        array_append(&list, value_from_bytes(sealed_keys[i], (size_t)lengths[i]));
    place_assign(sealed_data, value_string(string_retain(sealed)));
    place_assign(encrypted_keys, value_array(list));
    if (iv)
        place_assign(iv, value_from_bytes(iv_bytes, iv_length));
    return value_int(sealed->length);
}

Value php_openssl_open(String *data, Value *output, String *encrypted_key, Value private_key,
                       String *cipher_algo, String *iv)
{
    SCOPED scope = {0};
    EVP_PKEY *key = check_length(data, 1) && check_length(encrypted_key, 3)
                        ? begin_with_key(&scope, private_key, KEY_PRIVATE)
                        : NULL;
    if (!key)
        return warn_false("Cannot get key");
    const EVP_CIPHER *cipher = cipher_of_value(value_string(cipher_algo));
    if (!cipher)
        return warn_false("Unknown cipher algorithm");
    size_t iv_length = (size_t)crypto.EVP_CIPHER_get_iv_length(cipher);
    if (iv_length && !iv)
        return throw_argument_value_error(6, "cannot be null for the chosen cipher algorithm");
    if (iv_length && iv->length != iv_length)
        return warn_false("IV length is invalid");
    EVP_CIPHER_CTX *context = OWN(&scope, crypto.EVP_CIPHER_CTX_new(), crypto.EVP_CIPHER_CTX_free);
    String *opened = crypto.EVP_OpenInit(context, cipher, bytes_of(encrypted_key), (int)encrypted_key->length,
                                         iv_length ? bytes_of(iv) : NULL, key)
                         ? run_cipher(&scope, context, data)
                         : NULL;
    return value_bool(opened && opened->length && place_assign(output, value_string(string_retain(opened))));
}

/* Key agreement */

static Value derive(Scope *scope, EVP_PKEY *key, EVP_PKEY *peer, size_t length)
{
    EVP_PKEY_CTX *context = OWN(scope, crypto.EVP_PKEY_CTX_new(key, NULL), crypto.EVP_PKEY_CTX_free);
    if (!context || crypto.EVP_PKEY_derive_init(context) <= 0 ||
        crypto.EVP_PKEY_derive_set_peer(context, peer) <= 0 ||
        (!length && crypto.EVP_PKEY_derive(context, NULL, &length) <= 0))
        return value_bool(false);
    unsigned char *secret = scratch(scope, 1, length);
    return crypto.EVP_PKEY_derive(context, secret, &length) > 0 ? value_from_bytes(secret, length)
                                                                : value_bool(false);
}

Value php_openssl_pkey_derive(Value public_key, Value private_key, int64_t key_length)
{
    SCOPED scope = {0};
    if (key_length)
        builtin_deprecated(
            "the $key_length parameter is deprecated as it is either ignored or truncates the key");
    if (key_length < 0)
        return throw_negative_argument(3);
    EVP_PKEY *key = begin_with_key(&scope, private_key, KEY_PRIVATE);
    EVP_PKEY *peer = key ? key_of_argument(&scope, public_key, KEY_PUBLIC, NULL) : NULL;
    return peer ? derive(&scope, key, peer, (size_t)key_length) : value_bool(false);
}

Value php_openssl_dh_compute_key(String *public_key, Object *private_key)
{
    SCOPED scope = {0};
    EVP_PKEY *key = key_in_object(private_key);
    if (!check_length(public_key, 1) || !scope_begin(&scope) || !crypto.EVP_PKEY_is_a(key, "DH"))
        return value_bool(false);
    int size = crypto.EVP_PKEY_get_size(key);
    unsigned char *padded = scratch(&scope, 1, (size_t)size);
    const BIGNUM *number = OWN(&scope, crypto.BN_bin2bn(bytes_of(public_key), (int)public_key->length, NULL),
                               crypto.BN_clear_free);
    EVP_PKEY *peer = OWN(&scope, crypto.EVP_PKEY_new(), crypto.EVP_PKEY_free);
    if (crypto.BN_bn2binpad(number, padded, size) < 0 || crypto.EVP_PKEY_copy_parameters(peer, key) <= 0 ||
        crypto.EVP_PKEY_set1_encoded_public_key(peer, padded, (size_t)size) <= 0)
        return value_bool(false);
    return derive(&scope, key, peer, 0);
}

/* Signed public keys with a challenge */

Value php_openssl_spki_new(Object *private_key, String *challenge, int64_t digest_algo)
{
    SCOPED scope = {0};
    const EVP_MD *digest =
        check_length(challenge, 2) && scope_begin(&scope) ? digest_of_value(value_int(digest_algo)) : NULL;
    if (!digest)
        return warn_false("Unknown digest algorithm");
    NETSCAPE_SPKI *spki = OWN(&scope, crypto.NETSCAPE_SPKI_new(), crypto.NETSCAPE_SPKI_free);
    if (!crypto.ASN1_STRING_set(spki->spkac->challenge, challenge->data, (int)challenge->length) ||
        !crypto.NETSCAPE_SPKI_set_pubkey(spki, key_in_object(private_key)))
        return warn_false("Unable to embed public key");
    if (crypto.NETSCAPE_SPKI_sign(spki, key_in_object(private_key), digest) <= 0)
        return warn_false("Unable to sign with specified digest algorithm");
    const char *text = OWN(&scope, crypto.NETSCAPE_SPKI_b64_encode(spki), free_crypto_memory);
    return text ? value_string(string_printf("SPKAC=%s", text)) : warn_false("Unable to encode SPKAC");
}

/* NULL after a warning. */
static NETSCAPE_SPKI *read_spki(Scope *scope, const String *text)
{
    if (!check_length(text, 1) || !scope_begin(scope))
        return NULL;
    String *joined = scope_own_string(scope, string_alloc(text->length));
    int length = 0;
    for (size_t i = 0; i < text->length; i++) {
        if (text->data[i] != '\n' && text->data[i] != '\r')
            joined->data[length++] = text->data[i];
    }
    NETSCAPE_SPKI *spki =
        length ? OWN(scope, crypto.NETSCAPE_SPKI_b64_decode(joined->data, length), crypto.NETSCAPE_SPKI_free)
               : NULL;
    if (!spki)
        warn_false(length ? "Unable to decode supplied SPKAC" : "Invalid SPKAC");
    return spki;
}

Value php_openssl_spki_verify(String *spki)
{
    SCOPED scope = {0};
    NETSCAPE_SPKI *read = read_spki(&scope, spki);
    EVP_PKEY *key = read ? crypto.X509_PUBKEY_get0(read->spkac->pubkey) : NULL;
    return value_bool(key && crypto.NETSCAPE_SPKI_verify(read, key) > 0);
}

Value php_openssl_spki_export(String *spki)
{
    SCOPED scope = {0};
    const NETSCAPE_SPKI *read = read_spki(&scope, spki);
    const EVP_PKEY *key = read ? crypto.X509_PUBKEY_get0(read->spkac->pubkey) : NULL;
    BIO *output = key ? open_memory(&scope) : NULL;
    return output && crypto.PEM_write_bio_PUBKEY(output, key) ? contents_of(output) : value_bool(false);
}

Value php_openssl_spki_export_challenge(String *spki)
{
    SCOPED scope = {0};
    const NETSCAPE_SPKI *read = read_spki(&scope, spki);
    return read ? value_from_asn1(read->spkac->challenge) : value_bool(false);
}
