/* Changing case. */
#include "ext/mbstring/case.stub.h"

#include "ext/mbstring/encoding.h"
#include "ext/mbstring/unicode.h"
#include "ext/standard/string/lanes.h"
#include "vm/request/diagnostics.h"

enum { CAPITAL_SIGMA = 0x3A3, FINAL_SIGMA = 0x3C2 };

static bool word_goes_on(const char *at, const char *end)
{
    while (at < end) {
        uint32_t code = text_next(&at);
        if (!unicode_is_case_ignorable(code))
            return unicode_is_cased(code);
    }
    return false;
}

static bool word_has_begun(const char *start, const char *at)
{
    while (at > start) {
        while (--at > start && utf8_is_continuation(*at))
            continue;
        uint32_t code = text_next(&(const char *){at});
        if (!unicode_is_case_ignorable(code))
            return unicode_is_cased(code);
    }
    return false;
}

/* Turkish has an i with a dot and one without, in both cases. Zero for other letters. */
static uint32_t map_turkish(uint32_t code, CaseMode mode)
{
    enum { DOTTED_CAPITAL_I = 0x130, DOTLESS_I = 0x131 };
    if ((mode & ~CASE_SIMPLE) == CASE_UPPER || (mode & ~CASE_SIMPLE) == CASE_TITLE)
        return code == 'i' ? DOTTED_CAPITAL_I : 0;
    return code == 'I' ? DOTLESS_I : code == DOTTED_CAPITAL_I ? 'i' : 0;
}

/*
 * Maps ASCII, and the letters of Latin-1 and basic Cyrillic, whose cases are a fixed distance apart. Returns
 * the first character that is something else.
 */
static const char *map_common_letters(StringBuilder *result, Span text, bool to_upper)
{
    enum { LONGEST_RUN = 4096 };
    const unsigned char *at = (const unsigned char *)text.data;
    const unsigned char *end = at + MIN(text.length, LONGEST_RUN);
    char *start = builder_reserve(result, (size_t)(end - at) + 1), *to = start;
    unsigned first_changed = to_upper ? 'a' : 'A';
    while (at < end) {
        if (*at < 0x80) {
            *to++ = (char)(*at ^ (*at - first_changed < 26) << 5);
            at++;
            continue;
        }
        uint32_t code = *at < 0xE0 ? (at[0] & 0x1FU) << 6 | (at[1] & 0x3F) : 0;
        if (code >= 0xC0 && code < 0xFF && (code | 0x20) != 0xF7 && code != 0xDF)
            code = to_upper ? code & ~0x20U : code | 0x20;
        else if (code >= 0x410 && code < 0x450)
            code = (to_upper ? 0x410 : 0x430) + (code - 0x410) % 0x20;
        else
            break;
        *to++ = (char)(0xC0 | code >> 6);
        *to++ = (char)(0x80 | (code & 0x3F));
        at += 2;
    }
    result->length += (size_t)(to - start);
    return (const char *)at;
}

static String *map_characters(Span text, CaseMode mode, bool is_turkish)
{
    StringBuilder result = {0};
    builder_reserve(&result, text.length);
    bool is_title = (mode & ~CASE_SIMPLE) == CASE_TITLE;
    bool is_in_word = false;
    const char *end = span_end(text);
    for (const char *at = text.data; at < end;) {
        if (!is_title && !is_turkish)
            at = map_common_letters(&result, span_between(at, end), (mode & ~CASE_SIMPLE) == CASE_UPPER);
        if (at == end)
            break;
        if (is_title && !is_turkish && (char_is_alpha(*at) || *at == ' ')) {
            builder_append_char(&result, is_in_word ? ascii_lower(*at) : ascii_upper(*at));
            is_in_word = *at++ != ' ';
            continue;
        }
        const char *start = at;
        uint32_t code = text_next(&at);
        if (code == BAD_CHARACTER) {
            builder_append_char(&result, BAD_BYTE);
            continue;
        }
        CaseMode wanted = is_in_word ? CASE_LOWER | (mode & CASE_SIMPLE) : mode;
        uint32_t mapped[MAX_CASE_EXPANSION];
        mapped[0] = is_turkish ? map_turkish(code, wanted) : 0;
        size_t count = mapped[0] ? 1 : unicode_map_case(code, wanted, mapped);
        if (code == CAPITAL_SIGMA && wanted == CASE_LOWER && word_has_begun(text.data, start) &&
            !word_goes_on(at, end))
            mapped[0] = FINAL_SIGMA;
        for (size_t i = 0; i < count; i++)
            text_append_code(&result, mapped[i]);
        if (is_title && !unicode_is_case_ignorable(code))
            is_in_word = unicode_is_cased(code);
    }
    return builder_finish(&result);
}

String *text_convert_case(String *text, CaseMode mode, const Encoding *encoding)
{
    CaseMode kind = mode & ~CASE_SIMPLE;
    bool is_turkish = encoding->codec == &code_page_codec && strcmp(encoding->name, "ISO-8859-9") == 0;
    String *result;
    if (kind == CASE_TITLE || is_turkish || span_ascii_prefix(string_span(text)) < text->length)
        result = map_characters(string_span(text), mode, is_turkish);
    else
        result = kind == CASE_UPPER ? string_to_upper(text) : string_to_lower(text);
    string_release(text);
    return result;
}

static Value convert_case(String *string, CaseMode mode, const Encoding *encoding)
{
    if (!encoding)
        return value_thrown();
    return value_string(
        encoding_encode(encoding, text_convert_case(encoding_decode(encoding, string), mode, encoding)));
}

Value php_mb_convert_case(String *string, int64_t mode, String *encoding_name)
{
    const Encoding *encoding = encoding_argument(encoding_name, 3);
    if (encoding && (mode < CASE_UPPER || mode > (CASE_FOLD | CASE_SIMPLE)))
        return throw_argument_value_error(2, "must be one of the MB_CASE_* constants");
    return convert_case(string, (CaseMode)mode, encoding);
}

Value php_mb_strtoupper(String *string, String *encoding)
{
    return convert_case(string, CASE_UPPER, encoding_argument(encoding, 2));
}

Value php_mb_strtolower(String *string, String *encoding)
{
    return convert_case(string, CASE_LOWER, encoding_argument(encoding, 2));
}

static Value convert_first(String *string, CaseMode mode, const Encoding *encoding)
{
    if (!encoding)
        return value_thrown();
    String *text = encoding_decode(encoding, string);
    Span first = span_between(text->data, text_skip(string_span(text), 1));
    String *changed = text_convert_case(string_new(first), mode, encoding);
    String *result =
        string_equal_span(changed, first)
            ? string_retain(string)
            : encoding_encode(encoding,
                              string_concat_spans(string_span(changed),
                                                  span_from(string_span(text), first.length), SPAN("")));
    string_release(changed);
    string_release(text);
    return value_string(result);
}

Value php_mb_ucfirst(String *string, String *encoding)
{
    return convert_first(string, CASE_TITLE, encoding_argument(encoding, 2));
}

Value php_mb_lcfirst(String *string, String *encoding)
{
    return convert_first(string, CASE_LOWER, encoding_argument(encoding, 2));
}
