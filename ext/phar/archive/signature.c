/* Making and verifying an archive's signature: a digest, or one by OpenSSL. */
#include "base/map.h"
#include "ext/hash/algorithm.h"
#include "ext/phar/archive/formats.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/name.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

enum { REMEMBERED_FILES = 256, SETTLING_SECONDS = 2, LONGEST_KEY = 64 * 1024 };

static const struct Scheme {
    const char *name, *digest;
    size_t length;
} schemes[] = {
    [SIGNATURE_MD5] = {"MD5", "md5", 16},
    [SIGNATURE_SHA1] = {"SHA-1", "sha1", 20},
    [SIGNATURE_SHA256] = {"SHA-256", "sha256", 32},
    [SIGNATURE_SHA512] = {"SHA-512", "sha512", 64},
    [SIGNATURE_OPENSSL] = {"OpenSSL", "sha1"},
    [SIGNATURE_OPENSSL_SHA256] = {"OpenSSL_SHA256", "sha256"},
    [SIGNATURE_OPENSSL_SHA512] = {"OpenSSL_SHA512", "sha512"},
};

const char *signature_name(int64_t kind)
{
    return (uint64_t)kind < COUNT_OF(schemes) ? schemes[kind].name : NULL;
}

size_t signature_length(SignatureKind kind)
{
    return signature_name(kind) ? schemes[kind].length : 0;
}

static bool copy_signed(Signed content, Sink sink)
{
    return range_copy(content.first, sink) && range_copy(content.second, sink) &&
           sink.take(sink.data, content.tail);
}

static bool take_into_hasher(void *hasher, Span bytes)
{
    hasher_update(hasher, bytes);
    return true;
}

static String *digest_of(SignatureKind kind, Signed content)
{
    Hasher hasher;
    uint8_t digest[HASH_MAX_DIGEST_SIZE];
    hasher_start(&hasher, hash_algorithm_named(span_of(schemes[kind].digest)), (HashSeed){0});
    return copy_signed(content, (Sink){take_into_hasher, &hasher})
               ? string_new(hasher_finish(&hasher, digest))
               : NULL;
}

/* openssl_sign and openssl_verify take the same arguments. Whether it returned true or 1. */
static bool call_openssl(const String *function, SignatureKind kind, Signed content, Value signature,
                         String *key)
{
    Callable callable = {function_find(function)};
    StringBuilder bytes = {0};
    if (!callable.func || !key || !copy_signed(content, sink_to_builder(&bytes))) {
        builder_discard(&bytes);
        return false;
    }
    Value args[] = {value_string(builder_finish(&bytes)), signature, value_string(key),
                    value_string(string_intern(span_of(schemes[kind].digest)))};
    /* Its warnings become an exception, so that no error handler finds the archive half done. */
    Class *usual = warnings_throw_as(class_Exception());
    Value result = callable_call_borrowed(&callable, args, COUNT_OF(args));
    warnings_throw_as(usual);
    exception_clear();
    value_release(args[0]);
    return (result.type == TYPE_BOOL || result.type == TYPE_INT) && result.integer == 1;
}

Problem signature_make(Archive *archive, Signed content)
{
    SignatureKind kind = archive->signature_kind;
    if (signature_length(kind)) {
        text_replace(&archive->signature, digest_of(kind, content));
    } else {
        Value made = value_ref(ref_new(value_null()));
        bool is_signed = call_openssl(LITERAL("openssl_sign"), kind, content, made, archive->private_key);
        text_replace(&archive->signature, is_signed ? string_retain(made.ref->value.string) : NULL);
        value_release(made);
    }
    if (archive->signature)
        return NULL;
    return string_printf("phar error: unable to write signature: unable to process private key");
}

static String *read_public_key(const Archive *archive)
{
    String *path = string_printf("%s.pubkey", archive->path->data);
    char key[LONGEST_KEY];
    int file = open(path->data, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t length = file < 0 ? -1 : read(file, key, sizeof(key));
    if (file >= 0)
        close(file);
    string_release(path);
    return length > 0 ? string_new((Span){key, (size_t)length}) : NULL;
}

/* A server hashes a file once, and not for each request, for as long as it stays the same. */
static bool has_right_digest(const Archive *archive, Signed content)
{
    static _Atomic uint64_t verified[REMEMBERED_FILES];
    const struct stat *status = &archive->status;
    uint64_t facts[] = {status->st_dev,
                        status->st_ino,
                        (uint64_t)status->st_size,
                        (uint64_t)status->st_ctim.tv_sec,
                        (uint64_t)status->st_ctim.tv_nsec,
                        hash_bytes(string_span(archive->signature))};
    uint64_t identity = hash_bytes((Span){(const char *)facts, sizeof(facts)});
    if (verified[identity % REMEMBERED_FILES] == identity)
        return true;
    String *digest = digest_of(archive->signature_kind, content);
    bool is_right = digest && string_equal(digest, archive->signature);
    string_release_nullable(digest);
    if (is_right && time(NULL) - status->st_ctim.tv_sec >= SETTLING_SECONDS)
        verified[identity % REMEMBERED_FILES] = identity;
    return is_right;
}

bool signature_verify(Archive *archive, SignatureKind kind, Span signature, Signed content)
{
    if (!signature_name(kind))
        return false;
    archive->signature_kind = kind;
    text_replace(&archive->signature, string_new(signature));
    if (signature_length(kind))
        return has_right_digest(archive, content);
    String *key = read_public_key(archive);
    bool is_right =
        call_openssl(LITERAL("openssl_verify"), kind, content, value_string(archive->signature), key);
    string_release_nullable(key);
    return is_right;
}
