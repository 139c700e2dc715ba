/* mb_convert_kana: between the narrow and wide forms of Japanese text, and between its two syllabaries. */
#include "ext/mbstring/kana.stub.h"

#include "ext/mbstring/encoding.h"
#include "ext/standard/string/byte_set.h"
#include "vm/request/diagnostics.h"

#include <uchar.h>

enum {
    WIDE_ASCII_OFFSET = 0xFEE0,
    WIDE_SPACE = 0x3000,
    WIDE_MINUS = 0x2212,
    FIRST_NARROW = 0xFF61,
    NARROW_VOICED_MARK = 0xFF9E,
    NARROW_SEMIVOICED_MARK = 0xFF9F,
    KATAKANA_OFFSET = u'ア' - u'あ',
};

/* The wide form of each narrow character, from FIRST_NARROW on. */
static const char16_t wide_forms[] = u"。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソ"
                                     u"タチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜";

/* Pairs of a narrow sign and its wide form, for the modes M and m. */
static const char16_t special_signs[] = u"\\￥~￣'’\"”¥￥‾￣\\＼'‘\"“";

typedef struct Modes {
    ByteSet letters;
} Modes;

static bool has(const Modes *modes, char letter)
{
    return byte_set_has(&modes->letters, letter);
}

static bool is_between(uint32_t code, uint32_t first, uint32_t last)
{
    return code >= first && code <= last;
}

/* Whether the modes cover an ASCII character; `letters` are those for all, for letters and for digits. */
static bool covers_ascii(const Modes *modes, uint32_t code, const char letters[3])
{
    if (!is_between(code, '!', '}') || code == '"' || code == '\'' || code == '\\')
        return false;
    return has(modes, letters[0]) || (char_is_alpha((char)code) && has(modes, letters[1])) ||
           (char_is_digit((char)code) && has(modes, letters[2]));
}

/* The wide katakana for a narrow one and a mark after it, or zero. */
static uint32_t with_mark(uint32_t wide, uint32_t mark)
{
    bool is_h_row = is_between(wide, u'ハ', u'ホ');
    if (mark == NARROW_SEMIVOICED_MARK)
        return is_h_row ? wide + 2 : 0;
    if (mark != NARROW_VOICED_MARK)
        return 0;
    return wide == u'ウ'                                                   ? u'ヴ'
           : is_h_row || (is_between(wide, u'カ', u'ト') && wide != u'ッ') ? wide + 1
                                                                           : 0;
}

static uint32_t widen_kana(const Modes *modes, uint32_t narrow, const char **cursor, const char *end)
{
    uint32_t wide = wide_forms[narrow - FIRST_NARROW];
    const char *after = *cursor;
    uint32_t joined = has(modes, 'V') && after < end ? with_mark(wide, text_next(&after)) : 0;
    if (joined && (joined != u'ヴ' || has(modes, 'K'))) {
        wide = joined;
        *cursor = after;
    }
    return !has(modes, 'K') && is_between(wide, u'ァ', u'ン') ? wide - KATAKANA_OFFSET : wide;
}

uint32_t widen_katakana(uint32_t code, Span *rest)
{
    const char *at = rest->data;
    code = widen_kana(&(Modes){byte_set_of(SPAN("KV"))}, code, &at, span_end(*rest));
    *rest = span_between(at, span_end(*rest));
    return code;
}

static bool append_narrow_kana(StringBuilder *text, uint32_t wide)
{
    wide = wide == u'ヮ' ? u'ワ' : wide == u'ヰ' ? u'イ' : wide == u'ヱ' ? u'エ' : wide;
    for (uint32_t i = 0; wide_forms[i]; i++) {
        uint32_t mark = with_mark(wide_forms[i], NARROW_VOICED_MARK) == wide       ? NARROW_VOICED_MARK
                        : with_mark(wide_forms[i], NARROW_SEMIVOICED_MARK) == wide ? NARROW_SEMIVOICED_MARK
                                                                                   : 0;
        if (wide_forms[i] != wide && !mark)
            continue;
        builder_append_utf8(text, FIRST_NARROW + i);
        if (mark)
            builder_append_utf8(text, mark);
        return true;
    }
    return false;
}

/* The conversions of one character into one. */
static uint32_t convert_simply(const Modes *modes, uint32_t code)
{
    if (covers_ascii(modes, code, "ARN"))
        return code + WIDE_ASCII_OFFSET;
    if (covers_ascii(modes, code - WIDE_ASCII_OFFSET, "arn"))
        return code - WIDE_ASCII_OFFSET;
    if ((code == ' ' && has(modes, 'S')) || (code == WIDE_SPACE && has(modes, 's')))
        return code == ' ' ? WIDE_SPACE : ' ';
    if (code == u'‾' && has(modes, 'm'))
        return '~';
    if (code == WIDE_MINUS && has(modes, 'a'))
        return '-';
    for (const char16_t *pair = special_signs; *pair; pair += 2) {
        if ((has(modes, 'M') && code == pair[0]) || (has(modes, 'm') && code == pair[1]))
            return code == pair[0] ? pair[1] : pair[0];
    }
    if (has(modes, 'C') && (is_between(code, u'ぁ', u'ん') || is_between(code, u'ゝ', u'ゞ')))
        return code + KATAKANA_OFFSET;
    if (has(modes, 'c') && (is_between(code, u'ァ', u'ン') || is_between(code, u'ヽ', u'ヾ')))
        return code - KATAKANA_OFFSET;
    return code;
}

static void convert_next(StringBuilder *text, const Modes *modes, const char **cursor, const char *end)
{
    uint32_t code = text_next(cursor);
    if (is_between(code, FIRST_NARROW, NARROW_SEMIVOICED_MARK) && (has(modes, 'K') || has(modes, 'H'))) {
        builder_append_utf8(text, widen_kana(modes, code, cursor, end));
        return;
    }
    bool is_hiragana = is_between(code, u'ぁ', u'ん');
    bool narrows = is_hiragana ? has(modes, 'h')
                   : is_between(code, u'ァ', u'ヴ')
                       ? has(modes, 'k')
                       : code >= WIDE_SPACE && (has(modes, 'h') || has(modes, 'k'));
    if (!narrows || !append_narrow_kana(text, is_hiragana ? code + KATAKANA_OFFSET : code))
        text_append_code(text, convert_simply(modes, code));
}

static bool parse_modes(Modes *modes, const String *mode)
{
    static const char conflicts[] = "AaArAnRaRrNaNnSsMmKkHhCcHKhChckCkc";
    for (size_t i = 0; i < mode->length; i++) {
        if (!mode->data[i] || !strchr("AaRrNnSsKkHhCcMmV", mode->data[i])) {
            throw_argument_value_error(2, "contains invalid flag: '%c'", mode->data[i]);
            return false;
        }
    }
    modes->letters = byte_set_of(string_span(mode));
    for (const char *pair = conflicts; *pair; pair += 2) {
        if (has(modes, pair[0]) && has(modes, pair[1])) {
            throw_argument_value_error(2, "must not combine '%c' and '%c' flags", pair[0], pair[1]);
            return false;
        }
    }
    return true;
}

Value php_mb_convert_kana(String *string, String *mode, String *encoding_name)
{
    Modes modes;
    const Encoding *encoding = parse_modes(&modes, mode) ? encoding_argument(encoding_name, 3) : NULL;
    if (!encoding)
        return value_thrown();
    String *text = encoding_decode(encoding, string);
    StringBuilder result = {0};
    for (const char *at = text->data; at < text->data + text->length;)
        convert_next(&result, &modes, &at, text->data + text->length);
    string_release(text);
    return value_string(encoding_encode(encoding, builder_finish(&result)));
}
