/* Measuring text in characters or columns, and cutting it. */
#include "ext/mbstring/slice.stub.h"

#include "base/trim.h"
#include "ext/mbstring/encoding.h"
#include "ext/mbstring/unicode.h"
#include "ext/standard/string/lanes.h"
#include "ext/standard/string/part.h"
#include "ext/standard/string/search.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"

#include <inttypes.h>

/* A part of decoded text, back in its encoding. */
static Value encoded_part(const Encoding *encoding, String *text, Span part)
{
    Value result = value_of_part(text, part);
    if (encoding_is_utf8(encoding) && text->header.flags & STRING_VALID_UTF8) {
        if (result.counted->count > 0)
            result.counted->flags |= STRING_VALID_UTF8;
        return result;
    }
    return value_string(encoding_encode(encoding, result.string));
}

static size_t count_characters(const Encoding *encoding, String *string)
{
    size_t width = encoding->width;
    if (width)
        return string->length / width;
    if (encoding_is_utf8(encoding) && span_ascii_prefix(string_span(string)) == string->length)
        return string->length;
    String *text = encoding_decode(encoding, string);
    size_t count = text_length(string_span(text));
    string_release(text);
    return count;
}

Value php_mb_strlen(String *string, String *encoding_name)
{
    const Encoding *encoding = encoding_argument(encoding_name, 2);
    return encoding ? value_int((int64_t)count_characters(encoding, string)) : value_thrown();
}

/* As span_clamp, in characters. Only a count from the end needs the whole length. */
static Span text_clamp(Span text, int64_t start, int64_t length)
{
    if (start < 0 || length < 0) {
        Span range = span_clamp((Span){text.data, text_length(text)}, start, length);
        start = range.data - text.data;
        length = (int64_t)range.length;
    }
    Span rest = span_between(text_skip(text, (size_t)start), span_end(text));
    return (size_t)length >= rest.length ? rest : span_between(rest.data, text_skip(rest, (size_t)length));
}

COLD static Value throw_out_of_range(uint32_t position)
{
    return throw_argument_value_error(position, "must be between %" PRId64 " and %" PRId64, INT64_MIN + 1,
                                      INT64_MAX);
}

/* At least the first `count` characters. Where a character's length is bounded, the rest is not read. */
static String *decode_start(const Encoding *encoding, String *string, uint64_t count)
{
    enum { LONGEST_CHARACTER = 4 };
    if (encoding->codec != &multibyte_codec || count >= string->length / LONGEST_CHARACTER)
        return encoding_decode(encoding, string);
    String *start = string_slice(string, 0, count * LONGEST_CHARACTER);
    String *text = encoding_decode(encoding, start);
    string_release(start);
    return text;
}

Value php_mb_substr(String *string, int64_t start, Value length, String *encoding_name)
{
    int64_t count = int_or(length, INT64_MAX);
    if (start == INT64_MIN || count == INT64_MIN)
        return throw_out_of_range(start == INT64_MIN ? 2 : 3);
    const Encoding *encoding = encoding_argument(encoding_name, 4);
    if (!encoding)
        return value_thrown();
    size_t width = encoding->width;
    if (width) {
        Span range = span_clamp((Span){string->data, string->length / width}, start, count);
        return value_of_part(
            string, (Span){string->data + (size_t)(range.data - string->data) * width, range.length * width});
    }
    if (encoding_is_utf8(encoding) && start >= 0 && count >= 0) {
        Span range = span_clamp(string_span(string), start, count);
        Span passed = span_between(string->data, span_end(range));
        if (span_ascii_prefix(passed) == passed.length)
            return value_of_part(string, range);
    }
    String *text = decode_start(encoding, string,
                                start < 0 || count < 0 ? UINT64_MAX : (uint64_t)start + (uint64_t)count);
    Value result = encoded_part(encoding, text, text_clamp(string_span(text), start, count));
    string_release(text);
    return result;
}

/* Of the character that starts the bytes, if that shows without decoding them; otherwise zero. */
static size_t character_length(const Encoding *encoding, Span bytes)
{
    unsigned char lead = (unsigned char)bytes.data[0];
    if (encoding_is_utf8(encoding))
        return lead < 0xC2 || lead > 0xF7 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    return encoding->codec == &multibyte_codec ? multibyte_length(encoding, bytes) : encoding->width;
}

/* Invalid bytes stay as they are. */
static Array *split_bytes(const Encoding *encoding, String *string, size_t length)
{
    Array *pieces =
        array_new(encoding_is_utf8(encoding) ? (utf8_count(string_span(string)) + length - 1) / length : 0);
    for (size_t start = 0, at = 0; start < string->length; start = at) {
        for (size_t count = 0; count < length && at < string->length; count++)
            at += character_length(encoding, span_from(string_span(string), at));
        array_append(&pieces,
                     value_of_part(string, (Span){string->data + start, MIN(at, string->length) - start}));
    }
    return pieces;
}

Value php_mb_str_split(String *string, int64_t length, String *encoding_name)
{
    if (length <= 0)
        return throw_nonpositive_argument(2);
    if (length > INT32_MAX / 2)
        return throw_argument_value_error(2, "is too large");
    const Encoding *encoding = encoding_argument(encoding_name, 3);
    if (!encoding)
        return value_thrown();
    if (character_length(encoding, SPAN("a")))
        return value_array(split_bytes(encoding, string, (size_t)length));
    String *text = encoding_decode(encoding, string);
    Array *pieces = array_empty();
    for (Span rest = string_span(text); rest.length;) {
        Span piece = span_between(rest.data, text_skip(rest, (size_t)length));
        array_append(&pieces, encoded_part(encoding, text, piece));
        rest = span_from(rest, piece.length);
    }
    string_release(text);
    return value_array(pieces);
}

/* The number of bytes that the first `count` characters of decoded text take in the encoding. */
static size_t encoded_size(const Encoding *encoding, Span text, size_t count)
{
    String *bytes = encoding_encode(encoding, string_new(span_between(text.data, text_skip(text, count))));
    size_t size = bytes->length;
    string_release(bytes);
    return size;
}

/* The end of the longest start of the text that fits in `size` bytes, by bisection. */
static const char *longest_fitting(const Encoding *encoding, Span text, size_t size)
{
    size_t fits = 0;
    for (size_t most = MIN(text_length(text), size); fits < most;) {
        size_t middle = (fits + most + 1) / 2;
        if (encoded_size(encoding, text, middle) <= size)
            fits = middle;
        else
            most = middle - 1;
    }
    return text_skip(text, fits);
}

static size_t boundary_before(const Encoding *encoding, Span bytes, size_t offset)
{
    size_t width = encoding->width;
    if (width)
        return offset - offset % width;
    if (encoding->leads) {
        size_t at = 0;
        for (size_t length;
             at < offset && at + (length = multibyte_length(encoding, span_from(bytes, at))) <= offset;)
            at += length;
        return at;
    }
    while (offset > 0 && offset < bytes.length && utf8_is_continuation(bytes.data[offset]))
        offset--;
    return offset;
}

static Span cut_utf16(const Encoding *encoding, Span bytes, Span range)
{
    bool is_marked_little = encoding->order == ORDER_MARKED && span_starts_with(bytes, SPAN("\xFF\xFE"));
    bool is_marked =
        is_marked_little || (encoding->order == ORDER_MARKED && span_starts_with(bytes, SPAN("\xFE\xFF")));
    size_t start = MAX((size_t)(range.data - bytes.data) & ~(size_t)1, is_marked ? 2U : 0U);
    range = (Span){bytes.data + start, MIN(range.length, bytes.length - start) & ~(size_t)1};
    if (range.length &&
        (span_end(range)[is_marked_little || encoding->order == ORDER_LITTLE ? -1 : -2] & 0xFC) == 0xD8)
        range.length -= 2; /* half of a surrogate pair */
    return range;
}

/* How many characters are complete within the first bytes. */
static size_t count_within(const Encoding *encoding, const String *string, size_t size)
{
    String *start = string_new((Span){string->data, size});
    String *text = encoding_decode(encoding, start);
    size_t count = text_length(span_trim_end(string_span(text), (Span){&(char){BAD_BYTE}, 1}));
    string_release(text);
    string_release(start);
    return count;
}

Value php_mb_strcut(String *string, int64_t start, Value length, String *encoding_name)
{
    const Encoding *encoding = encoding_argument(encoding_name, 4);
    if (!encoding)
        return value_thrown();
    int64_t wanted = int_or(length, INT64_MAX);
    Span range = span_clamp(string_span(string), start, wanted);
    size_t offset = (size_t)(range.data - string->data);
    size_t size = wanted < 0 ? range.length : (size_t)wanted;
    if (encoding->codec == &utf16_codec)
        return value_of_part(string, cut_utf16(encoding, string_span(string), range));
    if (encoding->long_form == LONG_BEFORE_DIGIT)
        size = range.length;
    if (character_length(encoding, SPAN("a"))) {
        Span rest = span_from(string_span(string), boundary_before(encoding, string_span(string), offset));
        return value_of_part(string,
                             (Span){rest.data, boundary_before(encoding, rest, MIN(size, rest.length))});
    }
    String *text = encoding_decode(encoding, string);
    Span rest = span_between(text_skip(string_span(text), count_within(encoding, string, offset)),
                             text->data + text->length);
    Value result =
        encoded_part(encoding, text, span_between(rest.data, longest_fitting(encoding, rest, size)));
    string_release(text);
    return result;
}

/* Takes characters while they fit in *columns, which it lowers; returns their end. */
static const char *take_columns(Span text, int64_t *columns)
{
    const char *at = text.data;
    while (at < span_end(text) && *columns > 0) {
        size_t plain = span_ascii_prefix((Span){at, MIN((size_t)(span_end(text) - at), (size_t)*columns)});
        const char *next = at + plain;
        int64_t width = (int64_t)(plain ? plain : unicode_width(text_next(&next)));
        if (width > *columns)
            break;
        *columns -= width;
        at = next;
    }
    return at;
}

static int64_t text_width(Span text)
{
    int64_t left = INT64_MAX;
    take_columns(text, &left);
    return INT64_MAX - left;
}

Value php_mb_strwidth(String *string, String *encoding_name)
{
    const Encoding *encoding = encoding_argument(encoding_name, 2);
    if (!encoding)
        return value_thrown();
    String *text = encoding_decode(encoding, string);
    int64_t width = text_width(string_span(text));
    string_release(text);
    return value_int(width);
}

static Value trim_to_width(const Encoding *encoding, String *text, int64_t start, int64_t width,
                           String *trim_marker)
{
    int64_t count = (int64_t)text_length(string_span(text));
    if (start < -count || start > count)
        return throw_argument_value_error(2, "is out of range");
    Span rest = text_clamp(string_span(text), start, INT64_MAX);
    int64_t available = text_width(rest);
    if (width < 0) {
        builtin_deprecated("passing a negative integer to argument #3 ($width) is deprecated");
        if ((width += available) < 0)
            return throw_argument_value_error(3, "is out of range");
    }
    if (available <= width)
        return encoded_part(encoding, text, rest);
    String *marker = encoding_decode(encoding, trim_marker);
    width -= text_width(string_span(marker));
    if (!encoding_is_stateful(encoding)) { /* so the marker stays as it is, even if it is invalid */
        string_release(marker);
        Value kept = encoded_part(encoding, text, span_between(rest.data, take_columns(rest, &width)));
        return value_string(string_append(kept.string, string_span(trim_marker)));
    }
    String *result = string_concat_spans(span_between(rest.data, take_columns(rest, &width)),
                                         string_span(marker), SPAN(""));
    string_release(marker);
    return value_string(encoding_encode(encoding, result));
}

Value php_mb_strimwidth(String *string, int64_t start, int64_t width, String *trim_marker,
                        String *encoding_name)
{
    const Encoding *encoding = encoding_argument(encoding_name, 5);
    if (!encoding)
        return value_thrown();
    String *text = encoding_decode(encoding, string);
    Value result = trim_to_width(encoding, text, start, width, trim_marker);
    string_release(text);
    return result;
}

static Span last_character(Span text)
{
    size_t start = text.length - 1;
    while (utf8_is_continuation(text.data[start]))
        start--;
    return span_from(text, start);
}

static Value trim(String *string, String *characters, const Encoding *encoding, bool from_left,
                  bool from_right)
{
    static const char white_space[] =
        " \f\n\r\t\v\0\xC2\x85\u00A0\u1680\u180E\u2000\u2001\u2002\u2003\u2004\u2005"
        "\u2006\u2007\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000";
    if (!encoding)
        return value_thrown();
    String *text = encoding_decode(encoding, string);
    String *own_set = characters ? encoding_decode(encoding, characters) : NULL;
    Span set = own_set ? string_span(own_set) : (Span){white_space, sizeof(white_space) - 1};
    Span rest = string_span(text);
    while (from_left && rest.length && span_find(set, span_between(rest.data, text_skip(rest, 1))))
        rest = span_between(text_skip(rest, 1), span_end(rest));
    while (from_right && rest.length && span_find(set, last_character(rest)))
        rest.length -= last_character(rest).length;
    Value result = rest.length == text->length ? value_string(string_retain(string))
                                               : encoded_part(encoding, text, rest);
    string_release_nullable(own_set);
    string_release(text);
    return result;
}

Value php_mb_trim(String *string, String *characters, String *encoding)
{
    return trim(string, characters, encoding_argument(encoding, 3), true, true);
}

Value php_mb_ltrim(String *string, String *characters, String *encoding)
{
    return trim(string, characters, encoding_argument(encoding, 3), true, false);
}

Value php_mb_rtrim(String *string, String *characters, String *encoding)
{
    return trim(string, characters, encoding_argument(encoding, 3), false, true);
}

static void append_padding(StringBuilder *result, const Encoding *encoding, String *pad, size_t count)
{
    size_t pad_count = count_characters(encoding, pad);
    builder_reserve(result, count / pad_count * pad->length);
    for (; count >= pad_count; count -= pad_count)
        builder_append_string(result, pad);
    String *text = encoding_decode(encoding, pad);
    Value rest = encoded_part(encoding, text, text_clamp(string_span(text), 0, (int64_t)count));
    builder_append_string(result, rest.string);
    value_release(rest);
    string_release(text);
}

Value php_mb_str_pad(String *string, int64_t length, String *pad_string, int64_t pad_type,
                     String *encoding_name)
{
    enum { PAD_LEFT, PAD_RIGHT, PAD_BOTH };
    const Encoding *encoding = encoding_argument(encoding_name, 5);
    if (!encoding)
        return value_thrown();
    int64_t count = (int64_t)count_characters(encoding, string);
    if (length <= count)
        return value_string(string_retain(string));
    if (!count_characters(encoding, pad_string))
        return throw_empty_argument(3);
    if (pad_type < PAD_LEFT || pad_type > PAD_BOTH)
        return throw_argument_value_error(4, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH");
    size_t missing = (size_t)(length - count);
    if (missing > STRING_MAX_LENGTH)
        return throw_plain_error("String size overflow");
    size_t left = pad_type == PAD_LEFT ? missing : pad_type == PAD_BOTH ? missing / 2 : 0;
    StringBuilder result = {0};
    append_padding(&result, encoding, pad_string, left);
    builder_append_string(&result, string);
    append_padding(&result, encoding, pad_string, missing - left);
    return value_string(builder_finish(&result));
}
