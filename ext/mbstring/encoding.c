#include "ext/mbstring/encoding.h"

#include "base/map.h"
#include "ext/mbstring/codecs/charset.h"
#include "ext/mbstring/codecs/codec.h"
#include "ext/mbstring/settings.h"
#include "ext/standard/string/lanes.h"
#include "vm/request/diagnostics.h"

#include <pthread.h>
#include <stdio.h>

enum { LONGEST_NAME = 32 };

static const Encoding encodings[] = {
#include "ext/mbstring/codecs/encodings.def"
};

_Static_assert(COUNT_OF(encodings) <= MAX_ENCODINGS, "lists of encodings have room for all");

const Encoding *encoding_at(size_t index)
{
    return index < COUNT_OF(encodings) ? &encodings[index] : NULL;
}

size_t encoding_count(void)
{
    return COUNT_OF(encodings);
}

const Encoding *encoding_utf8(void)
{
    static const Encoding *_Atomic cache;
    const Encoding *found = atomic_load_explicit(&cache, memory_order_relaxed);
    if (UNLIKELY(!found))
        cache = found = encoding_named(SPAN("UTF-8"));
    return found;
}

/* By name, alias and MIME name, all in lower case; filled at first use. */
static Map encodings_by_name;

static Span fold_name(char buffer[static LONGEST_NAME], Span name)
{
    for (size_t i = 0; i < name.length; i++)
        buffer[i] = ascii_lower(name.data[i]);
    return (Span){buffer, name.length};
}

static void index_name(const char *name, const Encoding *encoding)
{
    char buffer[LONGEST_NAME];
    Span key = fold_name(buffer, span_of(name));
    if (key.length && !map_get_text(&encodings_by_name, key))
        map_set_text(&encodings_by_name, string_span(string_intern(key)), (void *)encoding);
}

static void index_names(void)
{
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        for (const char *name = encodings[i].name; *name; name += strlen(name) + 1)
            index_name(name, &encodings[i]);
    }
    for (size_t i = 0; i < COUNT_OF(encodings); i++)
        index_name(encodings[i].mime_name, &encodings[i]);
}

const Encoding *encoding_named(Span name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    char buffer[LONGEST_NAME];
    pthread_once(&once, index_names);
    return name.length <= LONGEST_NAME ? map_get_text(&encodings_by_name, fold_name(buffer, name)) : NULL;
}

/* Programs name the same encoding again and again. */
typedef struct LastLookup {
    String *name;
    const Encoding *encoding;
    bool is_deprecated; /* which is said once for each run of calls that name it */
} LastLookup;

static RequestState last_lookup_state = {.size = sizeof(LastLookup)};

NOINLINE static const Encoding *look_up_argument(const String *name, uint32_t position)
{
    LastLookup *last = request_state(&last_lookup_state);
    if (last->name && string_equal_folded(last->name, name))
        return last->encoding;
    const Encoding *encoding = encoding_named(span_of(name->data));
    if (!encoding) {
        throw_argument_value_error(position, "must be a valid encoding, \"%s\" given", name->data);
        return NULL;
    }
    string_release_nullable(last->name);
    *last = (LastLookup){string_retain((String *)name), encoding, encoding_is_escaping(encoding)};
    if (encoding->codec == &quoted_codec)
        builtin_deprecated("Handling QPrint via mbstring is deprecated; use "
                           "quoted_printable_encode/quoted_printable_decode instead");
    if (encoding->codec == &uu_codec)
        builtin_deprecated(
            "Handling Uuencode via mbstring is deprecated; use convert_uuencode/convert_uudecode instead");
    if (encoding->codec == &base64_codec)
        builtin_deprecated(
            "Handling Base64 via mbstring is deprecated; use base64_encode/base64_decode instead");
    if (encoding->codec == &html_codec)
        builtin_deprecated(
            "Handling HTML entities via mbstring is deprecated; use htmlspecialchars, htmlentities, or "
            "mb_encode_numericentity/mb_decode_numericentity instead");
    return encoding;
}

const Encoding *encoding_argument(const String *name, uint32_t position)
{
    if (!name)
        return internal_encoding();
    LastLookup *last = request_state_if_started(&last_lookup_state);
    bool must_forget = last && last->is_deprecated;
    return string_is(name, "UTF-8") && !must_forget ? encoding_utf8() : look_up_argument(name, position);
}

const char *text_skip(Span text, size_t count)
{
    const char *at = text.data;
    const char *end = span_end(text);
    for (; count >= 8 && end - at >= 8; at += 8)
        count -= utf8_count((Span){at, 8});
    for (; at < end; at++) {
        if (!utf8_is_continuation(*at) && count-- == 0)
            break;
    }
    return at;
}

void text_append_rare_code(StringBuilder *text, uint32_t code)
{
    builder_append_char(text, code == BAD_CHARACTER ? BAD_BYTE : HUGE_LEAD);
    for (int shift = 30; code != BAD_CHARACTER && shift >= 0; shift -= 6)
        builder_append_char(text, (char)(0x80 | (code >> shift & 63)));
}

uint32_t text_next_beyond_ascii(const char **cursor)
{
    unsigned char lead = (unsigned char)*(*cursor)++;
    if ((char)lead == BAD_BYTE)
        return BAD_CHARACTER;
    int length = __builtin_clz(~(uint32_t)lead << 24);
    uint32_t code = lead & 0x7FU >> length;
    while (--length)
        code = code << 6 | (*(*cursor)++ & 63);
    return code;
}

bool encoding_is_stateful(const Encoding *encoding)
{
    return encoding->codec->finish;
}

/* Decoding */

static bool is_same_in_utf8(const Encoding *encoding, String *bytes)
{
    if (LIKELY(encoding_is_utf8(encoding)))
        return string_is_utf8(bytes);
    return encoding->extends_ascii && span_ascii_prefix(string_span(bytes)) == bytes->length;
}

String *encoding_decode(const Encoding *encoding, String *bytes)
{
    if (is_same_in_utf8(encoding, bytes))
        return string_retain(bytes);
    StringBuilder text = {0};
    builder_reserve(&text, bytes->length);
    encoding->codec->decode(encoding, string_span(bytes), &text);
    return builder_finish(&text);
}

bool encoding_is_well_formed(const Encoding *encoding, const String *bytes)
{
    return !encoding->codec->is_well_formed || encoding->codec->is_well_formed(encoding, string_span(bytes));
}

bool encoding_is_valid(const Encoding *encoding, String *bytes)
{
    if (encoding_is_utf8(encoding) || encoding->codec == &ascii_codec)
        return is_same_in_utf8(encoding, bytes);
    String *text = encoding_decode(encoding, bytes);
    bool is_valid = !memchr(text->data, BAD_BYTE, text->length);
    string_release(text);
    return is_valid && encoding_is_well_formed(encoding, bytes);
}

/* Encoding */

static void encode_substitute(Encoder *encoder, uint32_t code)
{
    Substitute substitute = current_substitute();
    if (code == BAD_CHARACTER && substitute.mode != SUBSTITUTE_NONE)
        substitute.mode = SUBSTITUTE_CHARACTER;
    Span rest = encoder->rest;
    char text[16] = "?";
    ++*illegal_character_count();
    encoder->rest = SPAN("");
    if (substitute.mode == SUBSTITUTE_NONE || (substitute.mode == SUBSTITUTE_CHARACTER &&
                                               encoder->encoding->codec->encode(encoder, substitute.code)))
        text[0] = '\0';
    else if (substitute.mode != SUBSTITUTE_CHARACTER)
        snprintf(text, sizeof(text), substitute.mode == SUBSTITUTE_LONG ? "U+%X" : "&#x%X;", code);
    for (const char *c = text; *c; c++)
        encoder->encoding->codec->encode(encoder, (uint32_t)*c);
    encoder->rest = rest;
}

static void finish_encoding(Encoder *encoder)
{
    if (encoder->encoding->codec->finish)
        encoder->encoding->codec->finish(encoder);
}

String *encoding_encode(const Encoding *encoding, String *text)
{
    if (is_same_in_utf8(encoding, text))
        return text;
    StringBuilder bytes = {0};
    builder_reserve(&bytes, text->length);
    Encoder encoder = {encoding, &bytes, string_span(text)};
    while (encoder.rest.length) {
        if (encoding->codec->encode_run)
            encoding->codec->encode_run(&encoder);
        if (!encoder.rest.length)
            break;
        const char *next = encoder.rest.data;
        uint32_t code = text_next(&next);
        encoder.rest = span_between(next, span_end(encoder.rest));
        if (code == BAD_CHARACTER || !encoding->codec->encode(&encoder, code))
            encode_substitute(&encoder, code);
    }
    finish_encoding(&encoder);
    string_release(text);
    return builder_finish(&bytes);
}

bool encoding_append(const Encoding *encoding, StringBuilder *bytes, uint32_t code)
{
    Encoder encoder = {encoding, bytes, SPAN("")};
    bool is_encoded = encoding->codec->encode(&encoder, code);
    finish_encoding(&encoder);
    return is_encoded;
}

String *encoding_convert(const Encoding *to, const Encoding *from, String *bytes)
{
    if (to->codec == &base64_codec || to->codec == &quoted_codec)
        from = encoding_named(SPAN("8bit"));
    else if (encoding_carries_bytes(from))
        to = encoding_named(SPAN("8bit"));
    return encoding_encode(to, encoding_decode(from, bytes));
}
