/* Hashing files and streams. */
#include "ext/hash/hash.h"
#include "ext/hash/hash.stub.h"
#include "ext/standard/stream/stream.h"
#include "ext/standard/stream/wrapper.h"

/*
 * Adds up to `limit` bytes, and returns how many; -1 if reading failed. With a NULL `hasher` they go to
 * `context`, which is checked anew for each chunk, since reading may run PHP code.
 */
static int64_t add_stream(Hasher *hasher, Object *context, Stream *stream, size_t limit)
{
    size_t done = 0;
    while (done < limit) {
        String *chunk = stream_read(stream, MIN(limit - done, (size_t)STREAM_CHUNK_SIZE));
        if (!chunk)
            return done ? (int64_t)done : -1;
        Hasher *target = hasher ? hasher : hash_context_argument(context);
        size_t length = target ? chunk->length : 0;
        if (target)
            hasher_update(target, string_span(chunk));
        string_release(chunk);
        if (!length)
            break;
        done += length;
    }
    return (int64_t)done;
}

static bool add_file(Hasher *hasher, Object *context, String *path, Resource *stream_context)
{
    Stream *stream = stream_open(path, "rb", OPEN_REPORTS_ERRORS, stream_context);
    if (!stream)
        return false;
    bool was_read = add_stream(hasher, context, stream, SIZE_MAX) >= 0;
    stream_release(stream);
    return was_read;
}

Value hasher_finish_with_file(Hasher *hasher, String *path, bool binary)
{
    return add_file(hasher, NULL, path, NULL) ? hasher_finish_value(hasher, binary) : value_bool(false);
}

Value php_hash_file(String *algo, String *filename, bool binary, Array *options)
{
    const HashAlgorithm *algorithm = hash_algorithm_argument(algo);
    Hasher hasher;
    if (!algorithm || !hasher_start_with_options(&hasher, algorithm, options))
        return value_thrown();
    return hasher_finish_with_file(&hasher, filename, binary);
}

Value php_hash_hmac_file(String *algo, String *filename, String *key, bool binary)
{
    const HashAlgorithm *algorithm = hash_cryptographic_argument(algo);
    if (!algorithm)
        return value_thrown();
    Hasher hasher;
    hasher_start_hmac(&hasher, algorithm, string_span(key));
    return hasher_finish_with_file(&hasher, filename, binary);
}

Value php_hash_update_file(Object *context, String *filename, Resource *stream_context)
{
    Resource *checked = hash_context_argument(context) ? context_of_argument(stream_context) : NULL;
    return value_bool(checked && add_file(NULL, context, filename, checked));
}

Value php_hash_update_stream(Object *context, Resource *stream, int64_t length)
{
    Stream *source = hash_context_argument(context) ? stream_of_argument(stream, 2) : NULL;
    int64_t count = source ? add_stream(NULL, context, source, (size_t)length) : 0;
    return value_int(MAX(count, 0));
}
