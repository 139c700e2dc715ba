/* Percent-encoding. */
#include "ext/standard/url/url.h"

#include "base/chars.h"
#include "ext/standard/string/lanes.h"
#include "ext/standard/url/url.stub.h"

ALWAYS_INLINE Lanes needs_form_escape(Lanes bytes)
{
    Lanes folded = bytes | 0x20;
    Lanes is_letter = (folded >= 'a') & (folded <= 'z');
    Lanes is_digit = (bytes >= '0') & (bytes <= '9');
    return ~(is_letter | is_digit | (bytes == '-') | (bytes == '.') | (bytes == '_'));
}

static const bool is_unreserved[256] = {['0' ... '9'] = true, ['A' ... 'Z'] = true, ['a' ... 'z'] = true,
                                        ['-'] = true,         ['.'] = true,         ['_'] = true};

ALWAYS_INLINE char *write_escape(char *to, char c)
{
    *to = '%';
    write_hex_upper(to + 1, (unsigned char)c);
    return to + 3;
}

/* Each stretch between escapes is copied as a whole vector, whose surplus the next one overwrites. */
ALWAYS_INLINE char *encode_block(char *to, Lanes bytes, UrlStyle style)
{
    Lanes is_plain = bytes == (signed char)(style == URL_FORM ? ' ' : '~');
    unsigned places = lanes_mask(needs_form_escape(bytes) & ~is_plain);
    Lanes block[2] = {style == URL_FORM ? bytes ^ (is_plain & (' ' ^ '+')) : bytes};
    const char *from = (const char *)block;
    size_t done = 0;
    for (; places; places &= places - 1) {
        size_t place = (size_t)__builtin_ctz(places);
        memcpy(to, from + done, LANE_COUNT);
        to = write_escape(to + place - done, from[place]);
        done = place + 1;
    }
    memcpy(to, from + done, LANE_COUNT);
    return to + LANE_COUNT - done;
}

void url_encode_append(StringBuilder *text, Span bytes, UrlStyle style)
{
    char *start = builder_reserve(text, 3 * bytes.length + LANE_COUNT);
    char *to = start;
    if (bytes.length < LANE_COUNT && lanes_scan(bytes, needs_form_escape) == bytes.length) {
        builder_append(text, bytes);
        return;
    }
    size_t i = 0;
    for (; i + LANE_COUNT <= bytes.length; i += LANE_COUNT)
        to = encode_block(to, lanes_load(bytes.data + i), style);
    for (; i < bytes.length; i++) {
        char c = bytes.data[i];
        if (LIKELY(is_unreserved[(unsigned char)c]) || (c == '~' && style == URL_RAW))
            *to++ = c;
        else if (c == ' ' && style == URL_FORM)
            *to++ = '+';
        else
            to = write_escape(to, c);
    }
    text->length += (size_t)(to - start);
}

String *url_decode(Span text, UrlStyle style)
{
    String *bytes = string_alloc(text.length);
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];
        if (c == '%' && i + 2 < text.length && char_is_hex(text.data[i + 1]) &&
            char_is_hex(text.data[i + 2])) {
            c = hex_pair_value(text.data + i + 1);
            i += 2;
        } else if (c == '+' && style == URL_FORM) {
            c = ' ';
        }
        bytes->data[length++] = c;
    }
    return string_shrink(bytes, length);
}

static Value encode(String *string, UrlStyle style)
{
    if (lanes_scan(string_span(string), needs_form_escape) == string->length)
        return value_string(string_retain(string));
    StringBuilder text = {0};
    url_encode_append(&text, string_span(string), style);
    return value_string(builder_finish(&text));
}

ALWAYS_INLINE Lanes may_be_escape(Lanes bytes)
{
    return (bytes == '%') | (bytes == '+');
}

static Value decode(String *string, UrlStyle style)
{
    bool is_plain = lanes_scan(string_span(string), may_be_escape) == string->length;
    return value_string(is_plain ? string_retain(string) : url_decode(string_span(string), style));
}

Value php_urlencode(String *string)
{
    return encode(string, URL_FORM);
}

Value php_rawurlencode(String *string)
{
    return encode(string, URL_RAW);
}

Value php_urldecode(String *string)
{
    return decode(string, URL_FORM);
}

Value php_rawurldecode(String *string)
{
    return decode(string, URL_RAW);
}
