#include "ext/mbstring/encoding.h"

#include "base/map.h"
#include "ext/mbstring/settings.h"
#include "ext/standard/encoding/binary.h"
#include "ext/standard/encoding/code_page.h"
#include "ext/standard/encoding/converter.h"
#include "ext/standard/encoding/settings.h"
#include "ext/standard/html/entities.h"
#include "ext/standard/string/lanes.h"
#include "vm/request/diagnostics.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>

enum { BYTE_ORDER_MARK = 0xFEFF, HIGH_SURROGATES = 0xD800, LOW_SURROGATES = 0xDC00, FIRST_ASTRAL = 0x10000 };
enum { BASE64_LINE_BYTES = 57, LONGEST_NAME = 32 };

static const Encoding encodings[] = {
#include "ext/mbstring/encodings.def"
};

const Encoding *encoding_at(size_t index)
{
    return index < COUNT_OF(encodings) ? &encodings[index] : NULL;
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
    *last = (LastLookup){string_retain((String *)name), encoding};
    if (encoding->codec == CODEC_BASE64)
        builtin_deprecated(
            "Handling Base64 via mbstring is deprecated; use base64_encode/base64_decode instead");
    if (encoding->codec == CODEC_HTML)
        builtin_deprecated(
            "Handling HTML entities via mbstring is deprecated; use htmlspecialchars, htmlentities, or "
            "mb_encode_numericentity/mb_decode_numericentity instead");
    return encoding;
}

const Encoding *encoding_argument(const String *name, uint32_t position)
{
    if (!name)
        return internal_encoding();
    return string_is(name, "UTF-8") ? encoding_utf8() : look_up_argument(name, position);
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

/* Decoding */

void text_append_code(StringBuilder *text, uint32_t code)
{
    if (code > UNICODE_MAX || unicode_is_surrogate(code))
        builder_append_char(text, BAD_BYTE);
    else
        builder_append_utf8(text, code);
}

static size_t unit_size(const Encoding *encoding)
{
    return encoding->codec == CODEC_UTF32 ? 4 : 2;
}

static uint32_t load_unit(const char *from, size_t size, bool is_little)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < size; i++)
        unit = unit << 8 | (unsigned char)from[is_little ? size - 1 - i : i];
    return unit;
}

static void decode_units(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    size_t size = unit_size(encoding);
    bool is_little = encoding->order == ORDER_LITTLE;
    size_t at = 0;
    if (encoding->order == ORDER_MARKED && bytes.length >= size) {
        is_little = load_unit(bytes.data, size, true) == BYTE_ORDER_MARK;
        at = load_unit(bytes.data, size, is_little) == BYTE_ORDER_MARK ? size : 0;
    }
    for (; at + size <= bytes.length; at += size) {
        uint32_t code = load_unit(bytes.data + at, size, is_little);
        if (encoding->codec == CODEC_UTF16 && (code & ~0x3FFU) == HIGH_SURROGATES &&
            at + 2 * size <= bytes.length) {
            uint32_t low = load_unit(bytes.data + at + size, size, is_little);
            if ((low & ~0x3FFU) == LOW_SURROGATES) {
                code = FIRST_ASTRAL + ((code & 0x3FF) << 10 | (low & 0x3FF));
                at += size;
            }
        }
        text_append_code(text, code);
    }
    if (at < bytes.length)
        builder_append_char(text, BAD_BYTE);
}

static iconv_t require_converter(const char *to, const char *from)
{
    iconv_t converter = converter_for(to, from);
    if (!converter)
        raise_fatal("%s(): The C library cannot convert from %s to %s", running_function_name(), from, to);
    return converter;
}

static void decode_by_iconv(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    iconv_t converter = require_converter("UTF-8", encoding->iconv_name);
    for (int error; (error = converter_run(converter, &bytes, text));) {
        builder_append_char(text, BAD_BYTE);
        bytes = span_from(bytes, error == EINVAL ? bytes.length : MIN(bytes.length, 1));
    }
    converter_finish(converter, text);
}

static uint32_t decode_one(const Encoding *encoding, const CodePage *page, const char **cursor,
                           const char *end)
{
    if (encoding->codec == CODEC_UTF8)
        return utf8_decode_next(cursor, end);
    if (encoding->codec == CODEC_HTML && **cursor == '&') {
        Reference reference = reference_parse(span_between(*cursor, end), DOCTYPE_HTML4);
        *cursor += MAX(reference.length, 1);
        return reference.length ? reference.codes[0] : '&';
    }
    unsigned char byte = (unsigned char)*(*cursor)++;
    if (page)
        return code_page_decode(page, (char)byte);
    return byte >= 0x80 && encoding->codec == CODEC_ASCII ? BAD_CHARACTER : byte;
}

static const CodePage *code_page_of(const Encoding *encoding)
{
    return encoding->codec == CODEC_CODE_PAGE ? code_page_named(encoding->name) : NULL;
}

NOINLINE static String *decode_slowly(const Encoding *encoding, Span bytes)
{
    StringBuilder text = {0};
    builder_reserve(&text, bytes.length);
    if (encoding->codec == CODEC_ICONV) {
        decode_by_iconv(encoding, bytes, &text);
    } else if (encoding->codec >= CODEC_UCS2 && encoding->codec <= CODEC_UTF32) {
        decode_units(encoding, bytes, &text);
    } else {
        const CodePage *page = code_page_of(encoding);
        for (const char *at = bytes.data; at < span_end(bytes);)
            text_append_code(&text, decode_one(encoding, page, &at, span_end(bytes)));
    }
    return builder_finish(&text);
}

static bool is_same_in_utf8(const Encoding *encoding, String *bytes)
{
    if (LIKELY(encoding->codec == CODEC_UTF8))
        return string_is_utf8(bytes);
    return encoding_extends_ascii(encoding) && span_ascii_prefix(string_span(bytes)) == bytes->length;
}

String *encoding_decode(const Encoding *encoding, String *bytes)
{
    if (is_same_in_utf8(encoding, bytes))
        return string_retain(bytes);
    if (encoding->codec == CODEC_BASE64) {
        String *raw = base64_decode(string_span(bytes), false);
        String *text = encoding_decode(encoding_utf8(), raw);
        string_release(raw);
        return text;
    }
    return decode_slowly(encoding, string_span(bytes));
}

bool encoding_is_valid(const Encoding *encoding, String *bytes)
{
    if (encoding->codec <= CODEC_ASCII)
        return is_same_in_utf8(encoding, bytes);
    String *text = encoding_decode(encoding, bytes);
    bool is_valid = !memchr(text->data, BAD_BYTE, text->length);
    string_release(text);
    return is_valid;
}

/* Encoding */

typedef struct Encoder {
    const Encoding *encoding;
    StringBuilder *bytes;
    const CodePage *page;
    iconv_t converter;
} Encoder;

static Encoder encoder_start(const Encoding *encoding, StringBuilder *bytes)
{
    iconv_t converter =
        encoding->codec == CODEC_ICONV ? require_converter(encoding->iconv_name, "UTF-8") : NULL;
    return (Encoder){encoding, bytes, code_page_of(encoding), converter};
}

static void encoder_finish(const Encoder *encoder)
{
    if (encoder->converter)
        converter_finish(encoder->converter, encoder->bytes);
}

static void append_unit(const Encoder *encoder, uint32_t unit)
{
    size_t size = unit_size(encoder->encoding);
    for (size_t i = 0; i < size; i++)
        builder_append_char(
            encoder->bytes,
            (char)(unit >> 8 * (encoder->encoding->order == ORDER_LITTLE ? i : size - 1 - i)));
}

static bool encode_as_byte(const Encoder *encoder, uint32_t code)
{
    uint32_t limit = encoder->encoding->codec == CODEC_LATIN1 ? 0x100 : 0x80;
    int byte = encoder->page ? code_page_encode(encoder->page, code) : code < limit ? (int)code : -1;
    if (byte >= 0)
        builder_append_char(encoder->bytes, (char)byte);
    return byte >= 0;
}

static void encode_as_reference(const Encoder *encoder, uint32_t code)
{
    const Entity *entity = entity_for(DOCTYPE_HTML4, code, 0);
    if (entity)
        builder_printf(encoder->bytes, "&%s;", entity->name);
    else
        builder_printf(encoder->bytes, "&#%u;", code);
}

static bool encode_one(const Encoder *encoder, uint32_t code)
{
    char utf8[UTF8_MAX_BYTES];
    switch (encoder->encoding->codec) {
    case CODEC_UTF8: builder_append_utf8(encoder->bytes, code); return true;
    case CODEC_UCS2:
        if (code < FIRST_ASTRAL)
            append_unit(encoder, code);
        return code < FIRST_ASTRAL;
    case CODEC_UTF16:
        if (code >= FIRST_ASTRAL)
            append_unit(encoder, HIGH_SURROGATES | (code - FIRST_ASTRAL) >> 10);
        append_unit(encoder, code >= FIRST_ASTRAL ? LOW_SURROGATES | (code & 0x3FF) : code);
        return true;
    case CODEC_UTF32: append_unit(encoder, code); return true;
    case CODEC_ICONV:
        return !converter_run(encoder->converter, &(Span){utf8, utf8_encode_into(utf8, code)},
                              encoder->bytes);
    case CODEC_HTML:
        if (!encode_as_byte(encoder, code))
            encode_as_reference(encoder, code);
        return true;
    default: return encode_as_byte(encoder, code);
    }
}

static void encode_substitute(const Encoder *encoder, uint32_t code)
{
    Substitute substitute = current_substitute();
    char text[16] = "?";
    ++*illegal_character_count();
    if (substitute.mode == SUBSTITUTE_NONE ||
        (substitute.mode == SUBSTITUTE_CHARACTER && encode_one(encoder, substitute.code)))
        return;
    if (substitute.mode != SUBSTITUTE_CHARACTER && code != BAD_CHARACTER)
        snprintf(text, sizeof(text), substitute.mode == SUBSTITUTE_LONG ? "U+%X" : "&#x%X;", code);
    for (const char *c = text; *c; c++)
        encode_one(encoder, (uint32_t)*c);
}

static void encode_as_base64(Span text, StringBuilder *bytes)
{
    for (size_t at = 0; at < text.length; at += BASE64_LINE_BYTES) {
        String *line = base64_encode((Span){text.data + at, MIN(text.length - at, BASE64_LINE_BYTES)});
        builder_append(bytes, at ? SPAN("\r\n") : SPAN(""));
        builder_append_string(bytes, line);
        string_release(line);
    }
}

static void encode_characters(const Encoding *encoding, Span text, StringBuilder *bytes)
{
    Encoder encoder = encoder_start(encoding, bytes);
    for (const char *at = text.data; at < span_end(text);) {
        uint32_t code = utf8_decode_next(&at, span_end(text));
        if (code == BAD_CHARACTER || !encode_one(&encoder, code))
            encode_substitute(&encoder, code);
    }
    encoder_finish(&encoder);
}

String *encoding_encode(const Encoding *encoding, String *text)
{
    if (is_same_in_utf8(encoding, text))
        return text;
    StringBuilder bytes = {0};
    builder_reserve(&bytes, text->length);
    if (encoding->codec == CODEC_BASE64)
        encode_as_base64(string_span(text), &bytes);
    else
        encode_characters(encoding, string_span(text), &bytes);
    string_release(text);
    return builder_finish(&bytes);
}

bool encoding_append(const Encoding *encoding, StringBuilder *bytes, uint32_t code)
{
    Encoder encoder = encoder_start(encoding, bytes);
    bool is_encoded = encode_one(&encoder, code);
    encoder_finish(&encoder);
    return is_encoded;
}
