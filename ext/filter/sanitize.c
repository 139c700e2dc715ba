/* The filters that remove or escape bytes, and never fail. */
#include "ext/filter/filter.h"

#include "base/chars.h"
#include "ext/standard/html/entities.h"
#include "ext/standard/html/html.h"
#include "ext/standard/string/escape.stub.h"
#include "vm/value/string_builder.h"

static bool is_stripped(unsigned char byte, int64_t flags)
{
    return flags & (byte < ' ' ? STRIP_LOW : byte >= 0x7F ? STRIP_HIGH : byte == '`' ? STRIP_BACKTICK : 0);
}

/* Strips and writes numeric entities as the flags say, and also for the bytes of `always`. */
static String *strip_and_encode(const String *text, int64_t flags, const char *always)
{
    StringBuilder result = {0};
    for (size_t i = 0; i < text->length; i++) {
        unsigned char byte = (unsigned char)text->data[i];
        if (is_stripped(byte, flags))
            continue;
        if (flags & (byte < ' '     ? ENCODE_LOW
                     : byte >= 0x7F ? ENCODE_HIGH
                     : byte == '&'  ? ENCODE_AMPERSAND
                                    : 0) ||
            (byte && strchr(always, byte)))
            builder_printf(&result, "&#%u;", byte);
        else
            builder_append_char(&result, (char)byte);
    }
    return builder_finish(&result);
}

static Value null_if_empty(String *text, int64_t flags)
{
    if (text->length || !(flags & EMPTY_AS_NULL))
        return value_string(text);
    string_release(text);
    return value_null();
}

Value sanitize_raw(String *text, const FilterSettings *settings)
{
    return null_if_empty(strip_and_encode(text, settings->flags, ""), settings->flags);
}

Value sanitize_string(String *text, const FilterSettings *settings)
{
    String *encoded = strip_and_encode(text, settings->flags, settings->flags & KEEP_QUOTES ? "" : "'\"");
    String *stripped = html_strip_tags(string_span(encoded), SPAN(""));
    string_release(encoded);
    return null_if_empty(stripped, settings->flags);
}

Value sanitize_special_chars(String *text, const FilterSettings *settings)
{
    return value_string(strip_and_encode(text, settings->flags | ENCODE_LOW, "'\"<>&"));
}

Value sanitize_full_special_chars(String *text, const FilterSettings *settings)
{
    int64_t quotes = settings->flags & KEEP_QUOTES ? 0 : HTML_SINGLE_QUOTES | HTML_DOUBLE_QUOTES;
    return value_string(html_escape(text, quotes, NULL, true, false));
}

Value sanitize_encoded(String *text, const FilterSettings *settings)
{
    StringBuilder result = {0};
    for (size_t i = 0; i < text->length; i++) {
        unsigned char byte = (unsigned char)text->data[i];
        if (is_alnum_or((Span){text->data + i, 1}, "-._"))
            builder_append_char(&result, (char)byte);
        else if (!is_stripped(byte, settings->flags))
            builder_printf(&result, "%%%02X", byte);
    }
    return value_string(builder_finish(&result));
}

/* Keeps digits, the `others`, and perhaps letters. */
static Value keep_only(const String *text, bool keeps_letters, const char *others)
{
    StringBuilder result = {0};
    for (size_t i = 0; i < text->length; i++) {
        char c = text->data[i];
        if (char_is_digit(c) || (keeps_letters && char_is_alpha(c)) || (c && strchr(others, c)))
            builder_append_char(&result, c);
    }
    return value_string(builder_finish(&result));
}

Value sanitize_email(String *text, const FilterSettings *settings)
{
    return keep_only(text, true, "!#$%&'*+-=?^_`{|}~@.[]");
}

Value sanitize_url(String *text, const FilterSettings *settings)
{
    return keep_only(text, true, URL_PUNCTUATION);
}

Value sanitize_int(String *text, const FilterSettings *settings)
{
    return keep_only(text, false, "+-");
}

Value sanitize_float(String *text, const FilterSettings *settings)
{
    char others[sizeof("+-.,eE")];
    char *end = stpcpy(others, settings->flags & ALLOW_FRACTION ? "+-." : "+-");
    end = stpcpy(end, settings->flags & ALLOW_THOUSANDS ? "," : "");
    stpcpy(end, settings->flags & ALLOW_EXPONENT ? "eE" : "");
    return keep_only(text, false, others);
}

Value sanitize_slashes(String *text, const FilterSettings *settings)
{
    return php_addslashes(text);
}
