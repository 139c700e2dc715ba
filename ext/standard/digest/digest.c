/* The three digests that have functions of their own. */
#include "ext/standard/digest/digest.stub.h"

#include "ext/hash/hash.h"
#include "vm/value/string.h"

#include <nettle/sha1.h>

Value php_crc32(String *string)
{
    return value_int(crc32_add(0, string_span(string)));
}

Value php_md5(String *string, bool binary)
{
    uint8_t digest[MD5_SIZE];
    md5_of(string_span(string), digest);
    return digest_value((Span){(const char *)digest, sizeof digest}, binary);
}

Value php_sha1(String *string, bool binary)
{
    struct sha1_ctx context;
    uint8_t digest[SHA1_DIGEST_SIZE];
    sha1_init(&context);
    sha1_update(&context, string->length, (const uint8_t *)string->data);
    sha1_digest(&context, sizeof digest, digest);
    return digest_value((Span){(const char *)digest, sizeof digest}, binary);
}

static Value digest_of_file(Span algorithm, String *path, bool binary)
{
    Hasher hasher;
    hasher_start(&hasher, hash_algorithm_named(algorithm), (HashSeed){0});
    return hasher_finish_with_file(&hasher, path, binary);
}

Value php_md5_file(String *filename, bool binary)
{
    return digest_of_file(SPAN("md5"), filename, binary);
}

Value php_sha1_file(String *filename, bool binary)
{
    return digest_of_file(SPAN("sha1"), filename, binary);
}
