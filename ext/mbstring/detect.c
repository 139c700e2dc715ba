/* Guessing an encoding: the one in which the text has the fewest unusual characters wins. */
#include "ext/mbstring/codecs/charset.h"
#include "ext/mbstring/convert.stub.h"
#include "ext/mbstring/settings.h"
#include "ext/standard/string/lanes.h"
#include "vm/builtin/call.h"

#include <math.h>

static bool is_within(uint32_t number, uint32_t first, uint32_t last)
{
    return number >= first && number <= last;
}

/* The national standards list their frequent characters first. */
static bool is_common_in_china(uint32_t code)
{
    return is_within(charset_write(&charset_euc_cn, code, NULL), 0xB0A1, 0xD7F9);
}

static bool is_common_ideograph(uint32_t code)
{
    return is_within(charset_write(&charset_euc_jp, code, NULL), 0xB0A1, 0xCFD3) ||
           is_common_in_china(code) || is_within(charset_write(&charset_big_5, code, NULL), 0xA440, 0xC67E);
}

/* Letters and signs of living scripts; a wrong guess at an encoding tends to give others. */
static bool is_common(uint32_t code)
{
    static const uint16_t ranges[][2] = {
        {' ', '~'},       {0xA1, 0xAC},     {0xAE, 0xFF},     {0x100, 0x107},   {0x10C, 0x10F},
        {0x112, 0x113},   {0x118, 0x11B},   {0x11E, 0x11F},   {0x12B, 0x12B},   {0x130, 0x131},
        {0x141, 0x144},   {0x147, 0x148},   {0x14D, 0x14D},   {0x150, 0x151},   {0x158, 0x15B},
        {0x15E, 0x161},   {0x164, 0x165},   {0x16B, 0x16B},   {0x16E, 0x171},   {0x179, 0x17E},
        {0x300, 0x30A},   {0x370, 0x3FF},   {0x400, 0x45F},   {0x490, 0x491},   {0x5D0, 0x5EA},
        {0x600, 0x6FF},   {0x900, 0x970},   {0xE01, 0xE5B},   {0x2010, 0x2037}, {0x20AC, 0x20AC},
        {0x2122, 0x2122}, {0x3000, 0x30FF}, {0xFF01, 0xFF5E}, {0xFF61, 0xFF9F},
    };
    if (is_within(code, 0x4E00, 0x9FA5))
        return is_common_ideograph(code);
    if (is_within(code, 0xAC00, 0xD7A3))
        return charset_write(&charset_euc_kr, code, NULL);
    for (size_t i = 0; i < COUNT_OF(ranges) && code >= ranges[i][0]; i++) {
        if (code <= ranges[i][1])
            return true;
    }
    return false;
}

static double implausibility(const Encoding *encoding, String *bytes, bool is_strict)
{
    enum { OF_PUNCTUATION = 6, OF_RARE = 30, OF_ASTRAL = 40, OF_BAD_FORM = 500, OF_ERROR = 1000 };
    String *text = encoding_decode(encoding, bytes);
    double score = encoding_is_well_formed(encoding, bytes) ? 0 : is_strict ? INFINITY : OF_BAD_FORM;
    bool is_sixteen_bit = encoding->codec == &utf16_codec || encoding->width == 2;
    const char *at = text->data + (span_starts_with(string_span(text), SPAN("\uFEFF")) ? 3 : 0);
    while (at < text->data + text->length && score < INFINITY) {
        uint32_t code = text_next(&at);
        if (code == BAD_CHARACTER)
            score += is_strict ? INFINITY : OF_ERROR;
        else if (!is_common(code))
            score += code > 0xFFFF ? OF_ASTRAL : OF_RARE;
        else if (is_sixteen_bit && code >= 0x4E00 && !is_common_in_china(code))
            score += OF_PUNCTUATION; /* any two ASCII letters are an ideograph there, so only the shortest
                                        list counts */
        else
            score += is_within(code, '!', '/') ? OF_PUNCTUATION : 1;
    }
    string_release(text);
    return score;
}

static bool is_text_encoding(const Encoding *encoding)
{
    return !encoding_is_escaping(encoding) && !char_is_digit(encoding->name[0]); /* 7bit and 8bit */
}

static bool all_extend_ascii(const EncodingList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (!list->items[i]->extends_ascii)
            return false;
    }
    return true;
}

static const Encoding *sole_valid(const EncodingList *list, String *bytes)
{
    const Encoding *valid = NULL;
    for (size_t i = 0; i < list->count; i++) {
        if (!is_text_encoding(list->items[i]) || !encoding_is_valid(list->items[i], bytes))
            continue;
        if (valid)
            return NULL;
        valid = list->items[i];
    }
    return valid;
}

/* The encoding in which the bytes read best, or NULL. Earlier ones are favoured, unless all are listed. */
static const Encoding *detect(const EncodingList *list, String *bytes, bool is_strict)
{
    /* ASCII reads the same in all that extend it, so the first of those wins; and so does a sole valid one.
     */
    const Encoding *first = list->items[0];
    if (is_text_encoding(first) && all_extend_ascii(list) &&
        span_ascii_prefix(string_span(bytes)) == bytes->length)
        return first;
    const Encoding *best = is_strict ? sole_valid(list, bytes) : NULL;
    if (best)
        return best;
    double best_score = INFINITY;
    for (size_t i = 0; i < list->count; i++) {
        if (!is_text_encoding(list->items[i]))
            continue;
        double bias = list->count == encoding_count() ? 0 : 0.3 * (double)i / (double)list->count;
        double score = floor(implausibility(list->items[i], bytes, is_strict) * (1 + bias));
        if (score < best_score) {
            best = list->items[i];
            best_score = score;
        }
    }
    return best;
}

Value php_mb_detect_encoding(String *string, Value encodings, bool strict)
{
    EncodingList list;
    if (encodings.type == TYPE_NULL)
        current_detect_order(&list);
    else if (!encoding_list_parse(&list, encodings, 2))
        return value_thrown();
    bool is_strict = strict || (ini_bool(&ini_mb_strict_detection) && builtin_argument_count() < 3);
    const Encoding *encoding = detect(&list, string, is_strict);
    return encoding ? value_from_chars(encoding->name) : value_bool(false);
}

const Encoding *encoding_list_choose(const EncodingList *from, String *bytes)
{
    return from->count == 1 ? from->items[0] : detect(from, bytes, ini_bool(&ini_mb_strict_detection));
}
