/* What the parts of the openssl extension share. */
#pragma once

#include "ext/openssl/library.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

/*
 * A Scope owns what one call takes from OpenSSL, and frees it when the call returns. A warning may end the
 * request from the middle of a call, so each thing is held as a hidden resource, which is closed even then.
 *
 *     SCOPED scope = {0};
 *     if (!scope_begin(&scope)) ...
 *     BIO *bio = OWN(&scope, crypto.BIO_new(method), crypto.BIO_free_all);
 *
 * Whatever takes a Scope gives results that it owns, and NULL or false on failure.
 */
typedef struct Scope {
    Array *held;
} Scope;

typedef void Disposer(void *thing);

/* Loads libcrypto; false if that threw. */
bool scope_begin(Scope *scope);
/* Also keeps OpenSSL's errors for openssl_error_string. */
void scope_end(Scope *scope);
void *scope_own(Scope *scope, void *thing, Disposer *dispose);
/* Takes the string, which may be NULL. */
String *scope_own_string(Scope *scope, String *string);

#define SCOPED __attribute__((cleanup(scope_end))) Scope
#define OWN(scope, thing, dispose) \
    ((__typeof__(thing))scope_own(scope, thing, (Disposer *)(void (*)(void))(dispose)))

/* Moves this thread's errors from OpenSSL's queue to the request's. */
void keep_errors(void);
/* These warn, unless something was thrown, and give false: as a Value, and as a bool. */
Value warn_false(const char *format, ...) PRINTF_LIKE(1, 2);
#define complain(...) (warn_false(__VA_ARGS__), false)
/* Whether an int holds its length; otherwise throws. */
bool check_length(const String *string, uint32_t position);

static inline unsigned char *bytes_of(const String *string)
{
    return (unsigned char *)string->data;
}

static inline Value value_from_bytes(const void *bytes, size_t length)
{
    return value_from_span((Span){bytes, length});
}

static inline Value value_from_asn1(const ASN1_STRING *string)
{
    return value_from_bytes(string->data, (size_t)string->length);
}

/* OPENSSL_free, which is a macro. */
void free_crypto_memory(void *block);
/* For NativeClass.compare: two handles have no order, and differ. */
int compare_never(Value left, Value right);

/* Options: borrowed, and UNDEF or NULL unless they are there. `options` may be NULL. */
Value option_named(const Array *options, const char *name);
String *string_option(const Array *options, const char *name);

/* Input and output */

/* A path for the system, within open_basedir. `position` is of the argument that it is, or zero. */
const char *checked_path(Scope *scope, const String *path, uint32_t position);
BIO *open_file(Scope *scope, const String *path, const char *mode, uint32_t position);
BIO *open_bytes(Scope *scope, Span bytes);
/* The text itself, or the file that it names as file://path. */
BIO *open_source(Scope *scope, Value source);
BIO *open_memory(Scope *scope);
Value contents_of(BIO *memory);

/* Where something is exported to: a file, or else a variable. */
typedef struct Destination {
    const String *path;
    Value *place;
} Destination;

/* A path is the second argument. */
BIO *open_destination(Scope *scope, Destination destination);
Value finish_export(Destination destination, BIO *output, bool is_written);

/* OpenSSL's stacks, whose typed functions are macros around these. */

static inline int stack_count(const void *stack)
{
    return stack ? crypto.OPENSSL_sk_num(stack) : 0;
}

static inline void *stack_item(const void *stack, int index)
{
    return crypto.OPENSSL_sk_value(stack, index);
}

/* Algorithms. These give NULL, without a warning, for an unknown one. */

/* By name, or by an OPENSSL_ALGO_ constant. */
const EVP_MD *digest_of_value(Value algorithm);
/* By name, or by an OPENSSL_CIPHER_ constant. */
const EVP_CIPHER *cipher_of_value(Value algorithm);

/* ---- keys/key.c ---- */

typedef enum KeyPart { KEY_PUBLIC, KEY_PRIVATE } KeyPart;

/* Of a key or certificate, as an object, as PEM or in a file, or of [key, passphrase]. */
EVP_PKEY *key_of_argument(Scope *scope, Value source, KeyPart part, const String *passphrase);
/* Borrowed, and whichever parts it has. */
EVP_PKEY *key_in_object(Object *object);
/* It takes a count of its own. False for NULL. */
Value new_key_object(EVP_PKEY *key, KeyPart part);
/* A pem_password_cb whose data is a String, or NULL. OpenSSL's own would ask on the terminal. */
int give_passphrase(char *buffer, int size, int is_writing, void *passphrase);

/* ---- certificates/certificate.c ---- */

typedef STACK_OF(X509) CertificateStack;

bool is_certificate_object(Value value);
X509 *certificate_of_argument(Scope *scope, Value source);
/* The same, after scope_begin. */
X509 *begin_with_certificate(Scope *scope, Value source);
/* It takes a count of its own. */
Value new_certificate_object(X509 *certificate);
/* Of one certificate or an array of them. */
CertificateStack *certificates_of_argument(Scope *scope, Value source);
CertificateStack *certificates_in_file(Scope *scope, const String *path, uint32_t position);
/* Trusts these files and folders; the system's in place of either kind that is missing. */
X509_STORE *open_trust_store(Scope *scope, const Array *locations);
/* With those in it. */
void free_certificates(CertificateStack *stack);
Value certificate_to_pem(Scope *scope, X509 *certificate);
/* NULL after a warning. */
String *certificate_fingerprint(const X509 *certificate, const char *digest_name, bool is_binary);
Array *name_to_array(const X509_NAME *name, bool has_short_names);
