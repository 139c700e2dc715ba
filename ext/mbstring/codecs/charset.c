#include "ext/mbstring/codecs/charset.h"

#include "ext/mbstring/codecs/codec.h"
#include "ext/standard/encoding/converter.h"
#include "vm/request/diagnostics.h"

#include <stdlib.h>

#include "ext/mbstring/codecs/charsets.def"

enum { MEMO_CODES = 0x30000, MEMO_BYTES = 0x10000 };

/* Each entry is zero, or one more than the answer. Only the pages in use take memory. */
typedef struct CharsetMemo {
    _Atomic uint32_t codes[MEMO_BYTES], bytes[MEMO_CODES];
} CharsetMemo;

static CharsetMemo *memo_of(CharacterSet *charset)
{
    CharsetMemo *memo = atomic_load_explicit(&charset->memo, memory_order_acquire);
    if (LIKELY(memo))
        return memo;
    CharsetMemo *fresh = checked_calloc(1, sizeof(CharsetMemo));
    if (atomic_compare_exchange_strong(&charset->memo, &memo, fresh))
        return fresh;
    free(fresh);
    return memo;
}

/* Zero unless the input is one character, and becomes at most four bytes. */
static uint32_t ask_c_library(const char *to, const char *from, uint32_t input, size_t size)
{
    iconv_t converter = converter_for(to, from);
    if (!converter)
        raise_fatal("%s(): The C library cannot convert from %s to %s", running_function_name(), from, to);
    char bytes[4] = {(char)(input >> 24), (char)(input >> 16), (char)(input >> 8), (char)input}, result[4];
    char *unread = bytes + sizeof(bytes) - size, *end = result;
    size_t room = sizeof(result);
    if (iconv(converter, &unread, &size, &end, &room) == SIZE_MAX ||
        iconv(converter, NULL, NULL, &end, &room) == SIZE_MAX)
        return 0;
    return load_big_endian(result, sizeof(result) - room);
}

static uint32_t look_up(const CharacterSet *charset, RunUse use, uint32_t key)
{
    for (const Run *run = charset->runs; run->count; run++) {
        uint32_t offset = key - (use == READ ? run->bytes : run->code);
        uint32_t first = use == READ ? run->code : run->bytes;
        if (run->use & use && offset < run->count)
            return first ? first + offset : 0;
    }
    if (charset->parent)
        return look_up(charset->parent, use, key);
    return use == READ
               ? ask_c_library("UTF-32BE", charset->iconv_name, key, (size_t)(4 - __builtin_clz(key | 1) / 8))
               : ask_c_library(charset->iconv_name, "UTF-32BE", key, 4);
}

static const Cluster *cluster_of(const CharacterSet *charset, uint32_t bytes)
{
    const Cluster *cluster = charset->clusters;
    while (cluster->bytes && cluster->bytes != bytes)
        cluster++;
    return cluster->bytes ? cluster : NULL;
}

void charset_read(CharacterSet *charset, uint32_t bytes, StringBuilder *text)
{
    _Atomic uint32_t *entry = bytes < MEMO_BYTES ? &memo_of(charset)->codes[bytes] : NULL;
    uint32_t known = entry ? atomic_load_explicit(entry, memory_order_relaxed) : 0;
    const Cluster *cluster = known ? NULL : cluster_of(charset, bytes);
    if (cluster) {
        for (const uint32_t *code = cluster->codes; *code; code++)
            text_append_code(text, *code);
        return;
    }
    uint32_t code = known ? known - 1 : look_up(charset, READ, bytes);
    if (entry && !known)
        atomic_store_explicit(entry, code + 1, memory_order_relaxed);
    text_append_code(text, code ? code : BAD_CHARACTER);
}

/* Of the longest cluster that starts with the character and goes on as `rest` does; or zero. */
static uint32_t encode_cluster(const CharacterSet *charset, uint32_t code, Span *rest)
{
    uint32_t bytes = 0;
    Span whole = *rest;
    for (const Cluster *cluster = charset->clusters; cluster->bytes; cluster++) {
        if (cluster->codes[0] != code)
            continue;
        const char *at = whole.data;
        const uint32_t *wanted = cluster->codes + 1;
        while (*wanted && at < span_end(whole) && text_next(&at) == *wanted)
            wanted++;
        if (!*wanted && at > rest->data) {
            bytes = cluster->bytes;
            *rest = span_between(at, span_end(whole));
        }
    }
    return bytes;
}

uint32_t charset_write(CharacterSet *charset, uint32_t code, Span *rest)
{
    uint32_t bytes =
        rest && rest->length && charset->clusters->bytes ? encode_cluster(charset, code, rest) : 0;
    if (bytes)
        return bytes;
    if (code >= MEMO_CODES)
        return look_up(charset, WRITE, code);
    _Atomic uint32_t *entry = &memo_of(charset)->bytes[code];
    uint32_t known = atomic_load_explicit(entry, memory_order_relaxed);
    if (!known)
        atomic_store_explicit(entry, known = look_up(charset, WRITE, code) + 1, memory_order_relaxed);
    return known - 1;
}
