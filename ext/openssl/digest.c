/* Digests, PBKDF2, and the names of algorithms. */
#include "ext/openssl/openssl.h"
#include "ext/openssl/openssl.stub.h"
#include "ext/standard/encoding/binary.h"
#include "vm/request/shield.h"

#include <limits.h>

static const char *name_of_algorithm(Value algorithm, const char *const *names, size_t count)
{
    if (algorithm.type == TYPE_STRING)
        return algorithm.string->data;
    return (uint64_t)algorithm.integer < count && names[algorithm.integer] ? names[algorithm.integer] : "";
}

const EVP_MD *digest_of_value(Value algorithm)
{
    static const char *const names[] = {NULL,     "sha1",   "md5",    "md4",    NULL,       NULL,
                                        "sha224", "sha256", "sha384", "sha512", "ripemd160"};
    return crypto.EVP_get_digestbyname(name_of_algorithm(algorithm, names, COUNT_OF(names)));
}

const EVP_CIPHER *cipher_of_value(Value algorithm)
{
    static const char *const names[] = {"rc2-40-cbc",   "rc2-cbc",     "rc2-64-cbc",  "des-cbc",
                                        "des-ede3-cbc", "aes-128-cbc", "aes-192-cbc", "aes-256-cbc"};
    return crypto.EVP_get_cipherbyname(name_of_algorithm(algorithm, names, COUNT_OF(names)));
}

Value php_openssl_digest(String *data, String *digest_algo, bool binary)
{
    SCOPED scope = {0};
    const EVP_MD *digest = scope_begin(&scope) ? digest_of_value(value_string(digest_algo)) : NULL;
    if (!digest)
        return warn_false("Unknown digest algorithm");
    unsigned char bytes[EVP_MAX_MD_SIZE];
    unsigned length = 0;
    if (!crypto.EVP_Digest(data->data, data->length, bytes, &length, digest, NULL))
        return value_bool(false);
    return binary ? value_from_bytes(bytes, length) : value_string(hex_encode((Span){(char *)bytes, length}));
}

Value php_openssl_pbkdf2(String *password, String *salt, int64_t key_length, int64_t iterations,
                         String *digest_algo)
{
    SCOPED scope = {0};
    if (key_length > INT_MAX || iterations > INT_MAX)
        return throw_argument_value_error(key_length > INT_MAX ? 3 : 4, "is too long");
    if (key_length <= 0)
        return throw_nonpositive_argument(3);
    if (!check_length(password, 1) || !check_length(salt, 2) || !scope_begin(&scope))
        return value_thrown();
    const EVP_MD *digest = digest_of_value(value_string(digest_algo->length ? digest_algo : LITERAL("sha1")));
    if (!digest)
        return warn_false("Unknown digest algorithm");
    String *key = scope_own_string(&scope, string_alloc((size_t)key_length));
    bool is_done =
        crypto.PKCS5_PBKDF2_HMAC(password->data, (int)password->length, bytes_of(salt), (int)salt->length,
                                 (int)MAX(iterations, 0), digest, (int)key_length, bytes_of(key));
    return is_done ? value_string(string_retain(key)) : value_bool(false);
}

static void add_any_name(const OBJ_NAME *name, void *list)
{
    SHIELDED(array_append(list, value_from_chars(name->name)));
}

static void add_proper_name(const OBJ_NAME *name, void *list)
{
    if (!name->alias)
        add_any_name(name, list);
}

Value php_openssl_get_md_methods(bool aliases)
{
    Array *names = array_empty();
    if (SHARED_LIBRARY_REQUIRE(crypto) && crypto.OPENSSL_init_crypto(OPENSSL_INIT_ADD_ALL_DIGESTS, NULL))
        crypto.OBJ_NAME_do_all_sorted(OBJ_NAME_TYPE_MD_METH, aliases ? add_any_name : add_proper_name,
                                      &names);
    shield_resume();
    return value_array(names);
}

Value php_openssl_get_curve_names(void)
{
    if (!SHARED_LIBRARY_REQUIRE(crypto))
        return value_thrown();
    size_t count = crypto.EC_get_builtin_curves(NULL, 0);
    EC_builtin_curve *curves = heap_alloc(count * sizeof(*curves));
    crypto.EC_get_builtin_curves(curves, count);
    Array *names = array_empty();
    for (size_t i = 0; i < count; i++)
        array_append(&names, value_from_chars(crypto.OBJ_nid2sn(curves[i].nid)));
    heap_free(curves, count * sizeof(*curves));
    return value_array(names);
}
