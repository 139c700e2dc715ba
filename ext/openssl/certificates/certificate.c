/* OpenSSLCertificate: reading, exporting and verifying X.509 certificates. */
#include "ext/openssl/certificates/certificate.stub.h"
#include "ext/openssl/openssl.h"
#include "ext/standard/encoding/binary.h"

#include <sys/stat.h>

static X509 **certificate_in(Object *object)
{
    return NATIVE_STATE(X509 *, object);
}

static void free_certificate(Object *object)
{
    if (*certificate_in(object))
        crypto.X509_free(*certificate_in(object));
    *certificate_in(object) = NULL;
}

const NativeClass native_OpenSSLCertificate = {
    .size = sizeof(X509 *),
    .free = free_certificate,
    .holds_external_memory = true,
    .compare = compare_never,
    .refuses_new = "Cannot directly construct OpenSSLCertificate, use openssl_x509_read() instead"};

bool is_certificate_object(Value value)
{
    return value.type == TYPE_OBJECT && object_class(value.object)->native == &native_OpenSSLCertificate;
}

Value new_certificate_object(X509 *certificate)
{
    Object *object = object_new(class_OpenSSLCertificate());
    crypto.X509_up_ref(certificate);
    *certificate_in(object) = certificate;
    return value_object(object);
}

X509 *certificate_of_argument(Scope *scope, Value source)
{
    if (is_certificate_object(source))
        return crypto.X509_up_ref(*certificate_in(source.object))
                   ? OWN(scope, *certificate_in(source.object), crypto.X509_free)
                   : NULL;
    BIO *input = open_source(scope, source);
    return input ? OWN(scope, crypto.PEM_read_bio_X509(input, NULL, give_passphrase, NULL), crypto.X509_free)
                 : NULL;
}

X509 *begin_with_certificate(Scope *scope, Value source)
{
    return scope_begin(scope) ? certificate_of_argument(scope, source) : NULL;
}

static void *new_stack(Scope *scope)
{
    return OWN(scope, crypto.OPENSSL_sk_new_null(), crypto.OPENSSL_sk_free);
}

CertificateStack *certificates_of_argument(Scope *scope, Value source)
{
    void *stack = new_stack(scope);
    Array *list = source.type == TYPE_ARRAY ? array_retain(source.array)
                                            : array_new_list((Value[]){value_retain(source)}, 1);
    array_append(&scope->held, value_array(list));
    array_each(entry, list) {
        const X509 *certificate = certificate_of_argument(scope, entry_value(entry));
        if (!certificate)
            return NULL;
        crypto.OPENSSL_sk_push(stack, certificate);
    }
    return stack;
}

CertificateStack *certificates_in_file(Scope *scope, const String *path, uint32_t position)
{
    BIO *file = open_file(scope, path, "rb", position);
    if (!file) {
        warn_false("Error opening the file, %s", path->data);
        return NULL;
    }
    void *stack = new_stack(scope);
    crypto.ERR_set_mark();
    for (X509 *next; (next = crypto.PEM_read_bio_X509(file, NULL, give_passphrase, NULL));)
        crypto.OPENSSL_sk_push(stack, OWN(scope, next, crypto.X509_free));
    crypto.ERR_pop_to_mark();
    if (stack_count(stack))
        return stack;
    warn_false("No certificates in file, %s", path->data);
    return NULL;
}

static void trust_default(X509_STORE *store, X509_LOOKUP_METHOD *method, int command)
{
    crypto.ERR_set_mark();
    crypto.X509_LOOKUP_ctrl(crypto.X509_STORE_add_lookup(store, method), command, NULL, X509_FILETYPE_DEFAULT,
                            NULL);
    crypto.ERR_pop_to_mark();
}

X509_STORE *open_trust_store(Scope *scope, const Array *locations)
{
    X509_STORE *store = OWN(scope, crypto.X509_STORE_new(), crypto.X509_STORE_free);
    bool has_file = false, has_folder = false;
    array_each(entry, locations) {
        const String *given = scope_own_string(scope, value_to_string(entry_value(entry)));
        const char *path = given ? checked_path(scope, given, 0) : NULL;
        struct stat status;
        if (path && stat(path, &status) != 0)
            warn_false("Unable to stat %s", path);
        else if (path && S_ISREG(status.st_mode) && crypto.X509_STORE_load_file(store, path))
            has_file = true;
        else if (path && !S_ISREG(status.st_mode) && crypto.X509_STORE_load_path(store, path))
            has_folder = true;
        else if (path)
            warn_false("Error loading file %s", path);
        if (exception_pending())
            return NULL;
    }
    if (!has_file)
        trust_default(store, crypto.X509_LOOKUP_file(), X509_L_FILE_LOAD);
    if (!has_folder)
        trust_default(store, crypto.X509_LOOKUP_hash_dir(), X509_L_ADD_DIR);
    return store;
}

Value certificate_to_pem(Scope *scope, X509 *certificate)
{
    BIO *output = open_memory(scope);
    crypto.PEM_write_bio_X509(output, certificate);
    return contents_of(output);
}

String *certificate_fingerprint(const X509 *certificate, const char *digest_name, bool is_binary)
{
    const EVP_MD *digest = crypto.EVP_get_digestbyname(digest_name);
    unsigned char bytes[EVP_MAX_MD_SIZE];
    unsigned length = 0;
    if (digest && crypto.X509_digest(certificate, digest, bytes, &length))
        return (is_binary ? string_new : hex_encode)((Span){(char *)bytes, length});
    warn_false(digest ? "Could not generate signature" : "Unknown digest algorithm");
    return NULL;
}

Value php_openssl_x509_read(Value certificate)
{
    SCOPED scope = {0};
    X509 *read = begin_with_certificate(&scope, certificate);
    return read ? new_certificate_object(read) : warn_false("X.509 Certificate cannot be retrieved");
}

static Value export_certificate(Value source, Destination destination, bool has_text)
{
    SCOPED scope = {0};
    X509 *certificate = begin_with_certificate(&scope, source);
    if (!certificate)
        return warn_false("X.509 Certificate cannot be retrieved");
    BIO *output = open_destination(&scope, destination);
    return finish_export(destination, output,
                         output && (!has_text || crypto.X509_print(output, certificate)) &&
                             crypto.PEM_write_bio_X509(output, certificate));
}

Value php_openssl_x509_export(Value certificate, Value *output, bool no_text)
{
    return export_certificate(certificate, (Destination){.place = output}, !no_text);
}

Value php_openssl_x509_export_to_file(Value certificate, String *output_filename, bool no_text)
{
    return export_certificate(certificate, (Destination){output_filename}, !no_text);
}

Value php_openssl_x509_fingerprint(Value certificate, String *digest_algo, bool binary)
{
    SCOPED scope = {0};
    const X509 *read = begin_with_certificate(&scope, certificate);
    return read ? value_string_or_false(certificate_fingerprint(read, digest_algo->data, binary))
                : warn_false("X.509 Certificate cannot be retrieved");
}

Value php_openssl_x509_check_private_key(Value certificate, Value private_key)
{
    SCOPED scope = {0};
    const X509 *read = begin_with_certificate(&scope, certificate);
    const EVP_PKEY *key = read ? key_of_argument(&scope, private_key, KEY_PRIVATE, NULL) : NULL;
    return value_bool(key && crypto.X509_check_private_key(read, key));
}

Value php_openssl_x509_verify(Value certificate, Value public_key)
{
    SCOPED scope = {0};
    X509 *read = begin_with_certificate(&scope, certificate);
    EVP_PKEY *key = read ? key_of_argument(&scope, public_key, KEY_PUBLIC, NULL) : NULL;
    return value_int(key ? crypto.X509_verify(read, key) : -1);
}

Value php_openssl_x509_checkpurpose(Value certificate, int64_t purpose, Array *ca_info,
                                    String *untrusted_certificates_file)
{
    SCOPED scope = {0};
    CertificateStack *untrusted = NULL;
    if (!scope_begin(&scope) || (untrusted_certificates_file &&
                                 !(untrusted = certificates_in_file(&scope, untrusted_certificates_file, 4))))
        return value_int(-1);
    X509_STORE *store = open_trust_store(&scope, ca_info);
    X509 *read = store ? certificate_of_argument(&scope, certificate) : NULL;
    X509_STORE_CTX *context = OWN(&scope, crypto.X509_STORE_CTX_new(), crypto.X509_STORE_CTX_free);
    if (!read || !crypto.X509_STORE_CTX_init(context, store, read, untrusted))
        return value_int(-1);
    if (purpose >= 0)
        crypto.X509_STORE_CTX_set_purpose(context, (int)purpose);
    int verdict = crypto.X509_verify_cert(context);
    return verdict < 0 ? value_int(verdict) : value_bool(verdict);
}

void free_certificates(CertificateStack *stack)
{
    crypto.OPENSSL_sk_pop_free((OPENSSL_STACK *)stack, (Disposer *)crypto.X509_free);
}
