/*
 * Seven-bit encodings that shift between character sets: ISO-2022-JP and its variants, ISO-2022-KR and HZ.
 * A pair of bytes in them is that of the matching EUC encoding without its high bits.
 */
#include "ext/mbstring/codecs/charset.h"
#include "ext/mbstring/codecs/codec.h"

enum { ESCAPE = 0x1B, SHIFT_OUT = 0x0E, SHIFT_IN = 0x0F, HIGH_BITS = 0x8080, SECOND_PLANE = 0x8F0000 };
enum {
    FIRST_GRAPHIC = 0x21,
    ROW_SIZE = 94,
    YEN = 0xA5,
    OVERLINE = 0x203E,
    KANA_OFFSET = 0xFF40,
    PRIVATE_USE = 0xE000
};
enum {
    USER_CHARACTERS = 20 * ROW_SIZE,
    FIRST_EMOJI = 84 * ROW_SIZE,
    EMOJI_COUNT = 7 * ROW_SIZE,
    EMOJI_SHIFT = 22 * ROW_SIZE
};

typedef enum Set {
    SET_ASCII,
    SET_ROMAN,
    SET_KANA,
    SET_SHIFTED_KANA,
    SET_KANJI,
    SET_SECOND_PLANE,
    SET_USER
} Set;

static bool is_graphic(char c)
{
    return c >= FIRST_GRAPHIC && c <= '~';
}

static uint32_t index_of_pair(uint32_t pair)
{
    return ((pair >> 8) - FIRST_GRAPHIC) * ROW_SIZE + (pair & 0xFF) - FIRST_GRAPHIC;
}

static uint32_t pair_at(uint32_t index)
{
    return (index / ROW_SIZE + FIRST_GRAPHIC) << 8 | (index % ROW_SIZE + FIRST_GRAPHIC);
}

/* Shift JIS puts two rows under each first byte; these serve for its upper first bytes. */

static uint32_t shift_jis_at(uint32_t index)
{
    uint32_t cell = index % (2 * ROW_SIZE);
    return (index / (2 * ROW_SIZE) + 0xC1) << 8 | (cell + 0x40 + (cell >= 0x3F));
}

static uint32_t index_of_shift_jis(uint32_t bytes)
{
    return ((bytes >> 8) - 0xC1) * 2 * ROW_SIZE + (bytes & 0xFF) - 0x40 - ((bytes & 0xFF) > 0x7F);
}

static bool is_code_page(const Encoding *encoding)
{
    return encoding->variant >= JP_CP50220;
}

/* Japanese */

static const struct Designation {
    const char *sequence;
    Set set;
    uint8_t variants; /* a bit for each that reads it */
} designations[] = {
    {"(B", SET_ASCII, 0xFF},
    {"(J", SET_ROMAN, 0xFF & ~(1 << JP_2004)},
    {"(H", SET_ASCII, 1 << JP_PLAIN | 1 << JP_JIS | 7 << JP_CP50220},
    {"(I", SET_KANA, 0xFF & ~(1 << JP_2004)},
    {"$(Q", SET_KANJI, 1 << JP_2004},
    {"$B", SET_KANJI, 0xFF},
    {"$@", SET_KANJI, 0xFF & ~(1 << JP_2004)},
    {"$(B", SET_KANJI, 0xFF & ~(1 << JP_2004)},
    {"$(@", SET_KANJI, 0xFF & ~(1 << JP_2004)},
    {"$(P", SET_SECOND_PLANE, 1 << JP_2004},
    {"$(D", SET_SECOND_PLANE, 1 << JP_PLAIN | 1 << JP_JIS | 7 << JP_CP50220},
    {"$(?", SET_USER, 1 << JP_MS},
};

/* After an escape byte; NULL if none follows. */
static const struct Designation *designation_at(const Encoding *encoding, Span bytes)
{
    for (size_t i = 0; i < COUNT_OF(designations); i++) {
        if (designations[i].variants >> encoding->variant & 1 &&
            span_starts_with(bytes, span_of(designations[i].sequence)))
            return &designations[i];
    }
    return NULL;
}

static bool uses_shifts(const Encoding *encoding)
{
    return encoding->variant <= JP_JIS || is_code_page(encoding);
}

static void decode_pair(const Encoding *encoding, Set set, uint32_t pair, StringBuilder *text)
{
    uint32_t index = index_of_pair(pair);
    uint32_t user_index = set == SET_USER                              ? index
                          : is_code_page(encoding) && set == SET_KANJI ? index - ROW_SIZE * ROW_SIZE
                                                                       : UINT32_MAX;
    if (!is_graphic((char)pair))
        builder_append_char(text, BAD_BYTE);
    else if (user_index < USER_CHARACTERS)
        text_append_code(text, PRIVATE_USE + user_index);
    else if (set == SET_USER || pair > 0x7F00)
        builder_append_char(text, BAD_BYTE);
    else if (set == SET_SECOND_PLANE)
        charset_read(is_code_page(encoding) ? &charset_euc_jp : encoding->charset,
                     SECOND_PLANE | HIGH_BITS | pair, text);
    else if (encoding->variant == JP_KDDI && index - FIRST_EMOJI < EMOJI_COUNT)
        charset_read(&charset_sjis_mobile_kddi, shift_jis_at(index + EMOJI_SHIFT), text);
    else /* the code pages keep the standard's own signs */
        charset_read(is_code_page(encoding) && pair < 0x2900 ? &charset_euc_jp : encoding->charset,
                     HIGH_BITS | pair, text);
}

static uint32_t decode_single(const Encoding *encoding, Set set, unsigned char byte)
{
    if (set == SET_ROMAN && uses_shifts(encoding) && (byte == '\\' || byte == '~'))
        return byte == '~' ? OVERLINE : YEN;
    if (set == SET_KANA && byte >= FIRST_GRAPHIC && byte < 0x60)
        return KANA_OFFSET + byte;
    if (byte < 0x80)
        return byte;
    return byte >= 0xA1 && byte <= 0xDF && encoding->variant != JP_2004 ? KANA_OFFSET + byte - 0x80U
                                                                        : BAD_CHARACTER;
}

/* How much of an unknown escape sequence counts as the error. */
static size_t bad_escape_length(const Encoding *encoding, Span bytes)
{
    bool has_start = span_starts_with(bytes, SPAN("$")) || span_starts_with(bytes, SPAN("("));
    if (uses_shifts(encoding))
        return has_start && (bytes.length == 1 || span_equal(bytes, SPAN("$("))) ? bytes.length : 0;
    return MIN(bytes.length, span_starts_with(bytes, SPAN("$(")) ? 3U : has_start ? 2U : 1U);
}

static void decode_japanese(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    Set set = SET_ASCII;
    while (bytes.length) {
        unsigned char byte = (unsigned char)bytes.data[0];
        bytes = span_from(bytes, 1);
        const struct Designation *designation = byte == ESCAPE ? designation_at(encoding, bytes) : NULL;
        if (designation) {
            set = designation->set;
            bytes = span_from(bytes, strlen(designation->sequence));
        } else if (byte == ESCAPE) {
            builder_append_char(text, BAD_BYTE);
            bytes = span_from(bytes, bad_escape_length(encoding, bytes));
        } else if ((byte == SHIFT_OUT || byte == SHIFT_IN) && uses_shifts(encoding)) {
            set = byte == SHIFT_OUT ? SET_KANA : SET_ASCII;
        } else if (set >= SET_KANJI && byte >= FIRST_GRAPHIC &&
                   byte <= (is_code_page(encoding) ? 0x97 : '~')) {
            decode_pair(encoding, set,
                        (uint32_t)byte << 8 | (bytes.length ? (unsigned char)bytes.data[0] : 0), text);
            bytes = span_from(bytes, bytes.length > 0);
        } else {
            text_append_code(text, decode_single(encoding, set, byte));
        }
    }
}

/* The text must end in ASCII, and plain ISO-2022-JP knows only the sets of RFC 1468. */
static bool is_well_formed_japanese(const Encoding *encoding, Span bytes)
{
    Set set = SET_ASCII;
    bool is_plain = encoding->variant == JP_PLAIN;
    for (size_t i = 0; i < bytes.length && encoding->variant <= JP_JIS; i++) {
        char c = bytes.data[i];
        if (c == ESCAPE) {
            const struct Designation *designation = designation_at(encoding, span_from(bytes, i + 1));
            if (!designation || set == SET_SHIFTED_KANA ||
                (is_plain && !strchr("@BJ", designation->sequence[1])))
                return false;
            set = designation->set;
        } else if (c == SHIFT_OUT || c == SHIFT_IN) {
            if (is_plain || set != (c == SHIFT_OUT ? SET_ASCII : SET_SHIFTED_KANA))
                return false;
            set = c == SHIFT_OUT ? SET_SHIFTED_KANA : SET_ASCII;
        } else if (c & 0x80 && is_plain) {
            return false;
        }
    }
    return set == SET_ASCII;
}

static void designate(Encoder *encoder, Set set)
{
    if (encoder->state == set)
        return;
    if (encoder->state == SET_SHIFTED_KANA || set == SET_SHIFTED_KANA)
        builder_append_char(encoder->bytes, set == SET_SHIFTED_KANA ? SHIFT_OUT : SHIFT_IN);
    bool is_done = set == SET_SHIFTED_KANA || (encoder->state == SET_SHIFTED_KANA && set == SET_ASCII);
    for (const struct Designation *each = designations; !is_done; each++) {
        if ((is_done = each->set == set && each->variants >> encoder->encoding->variant & 1))
            builder_printf(encoder->bytes, "%c%s", ESCAPE, each->sequence);
    }
    encoder->state = set;
}

static bool append_in(Encoder *encoder, Set set, uint32_t bytes)
{
    designate(encoder, set);
    if (set >= SET_KANJI)
        builder_append_char(encoder->bytes, (char)(bytes >> 8));
    builder_append_char(encoder->bytes, (char)bytes);
    return true;
}

static bool encode_japanese(Encoder *encoder, uint32_t code);

static bool encode_kana(Encoder *encoder, uint32_t code)
{
    switch (encoder->encoding->variant) {
    case JP_PLAIN:
    case JP_2004: return false;
    case JP_CP50220: return encode_japanese(encoder, widen_katakana(code, &encoder->rest));
    default:
        return append_in(encoder, encoder->encoding->variant == JP_CP50222 ? SET_SHIFTED_KANA : SET_KANA,
                         code - KANA_OFFSET);
    }
}

static bool encode_japanese(Encoder *encoder, uint32_t code)
{
    const Encoding *encoding = encoder->encoding;
    if (encoding->variant == JP_KDDI) {
        uint32_t index =
            index_of_shift_jis(charset_write(&charset_sjis_mobile_kddi, code, &encoder->rest)) - EMOJI_SHIFT;
        if (index - FIRST_EMOJI < EMOJI_COUNT && code - PRIVATE_USE >= USER_CHARACTERS)
            return append_in(encoder, SET_KANJI, pair_at(index));
    }
    if (code < 0x80)
        return append_in(encoder, SET_ASCII, code);
    if (uses_shifts(encoding) && (code == YEN || (code == OVERLINE && encoding->variant != JP_PLAIN)))
        return append_in(encoder, SET_ROMAN, code == YEN ? '\\' : '~');
    if (code - KANA_OFFSET >= FIRST_GRAPHIC && code - KANA_OFFSET < 0x60)
        return encode_kana(encoder, code);
    if (code - PRIVATE_USE < USER_CHARACTERS && encoding->variant == JP_MS)
        return append_in(encoder, SET_USER, pair_at(code - PRIVATE_USE));
    if (code - PRIVATE_USE < USER_CHARACTERS && is_code_page(encoding))
        return append_in(encoder, SET_KANJI, pair_at(code - PRIVATE_USE + ROW_SIZE * ROW_SIZE));
    uint32_t bytes = charset_write(encoding->charset, code, &encoder->rest);
    if (bytes && bytes < 0x80)
        return append_in(encoder, SET_ASCII, bytes);
    bool has_second_plane = encoding->variant == JP_JIS || encoding->variant == JP_2004;
    return bytes > 0xFF && (bytes < SECOND_PLANE || has_second_plane) &&
           append_in(encoder, bytes < SECOND_PLANE ? SET_KANJI : SET_SECOND_PLANE, bytes & 0x7F7F);
}

static void finish_japanese(Encoder *encoder)
{
    designate(encoder, SET_ASCII);
}

const Codec japanese_codec = {decode_japanese, encode_japanese, finish_japanese, is_well_formed_japanese};

/* Korean and Chinese, which have one set beside ASCII. An encoder's state says whether it is in that. */

static Span decode_in_set(const Encoding *encoding, bool is_shifted, Span bytes, StringBuilder *text)
{
    bool is_pair = is_shifted && is_graphic(bytes.data[0]) && bytes.length > 1;
    if (is_pair && is_graphic(bytes.data[1]))
        charset_read(encoding->charset, HIGH_BITS | load_big_endian(bytes.data, 2), text);
    else
        builder_append_char(text, is_shifted || bytes.data[0] & 0x80 ? BAD_BYTE : bytes.data[0]);
    return span_from(bytes, is_pair ? 2 : 1);
}

static void shift(Encoder *encoder, bool is_shifted, const char *out, const char *in)
{
    if (encoder->state != is_shifted)
        builder_append_chars(encoder->bytes, is_shifted ? out : in);
    encoder->state = is_shifted;
}

static bool encode_shifting(Encoder *encoder, uint32_t code, const char *out, const char *in)
{
    uint32_t bytes = code < 0x80 ? code : charset_write(encoder->encoding->charset, code, NULL);
    if (code >= 0x80 && bytes <= 0xFF)
        return false;
    shift(encoder, code >= 0x80, out, in);
    if (code >= 0x80)
        builder_append_char(encoder->bytes, (char)(bytes >> 8 & 0x7F));
    builder_append_char(encoder->bytes, (char)(bytes & 0x7F));
    return true;
}

static const char korean_announcement[] = "\x1B$)C";

static void decode_korean(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    for (bool is_shifted = false; bytes.length;) {
        size_t same = 0;
        while (same < MIN(bytes.length, strlen(korean_announcement)) &&
               bytes.data[same] == korean_announcement[same])
            same++;
        if (same) {
            if (korean_announcement[same])
                builder_append_char(text, BAD_BYTE);
            bytes = span_from(bytes, MIN(bytes.length, same + (korean_announcement[same] != '\0')));
        } else if (bytes.data[0] == SHIFT_OUT || bytes.data[0] == SHIFT_IN) {
            is_shifted = bytes.data[0] == SHIFT_OUT;
            bytes = span_from(bytes, 1);
        } else {
            bytes = decode_in_set(encoding, is_shifted, bytes, text);
        }
    }
}

static bool encode_korean(Encoder *encoder, uint32_t code)
{
    if (!encoder->bit_count++)
        builder_append_chars(encoder->bytes, korean_announcement);
    return encode_shifting(encoder, code, "\x0E", "\x0F");
}

static void finish_korean(Encoder *encoder)
{
    shift(encoder, false, "", "\x0F");
}

static void decode_hz(const Encoding *encoding, Span bytes, StringBuilder *text)
{
    for (bool is_shifted = false; bytes.length && !span_equal(bytes, SPAN("~"));) {
        if (bytes.data[0] != '~') {
            bytes = decode_in_set(encoding, is_shifted, bytes, text);
            continue;
        }
        if (bytes.data[1] == (is_shifted ? '}' : '{'))
            is_shifted = !is_shifted;
        else if (bytes.data[1] != '\n')
            builder_append_char(text, bytes.data[1] == '~' && !is_shifted ? '~' : BAD_BYTE);
        bytes = span_from(bytes, 2);
    }
}

static bool encode_hz(Encoder *encoder, uint32_t code)
{
    return encode_shifting(encoder, code, "~{", "~}") &&
           (code != '~' || encode_shifting(encoder, code, "", ""));
}

static void finish_hz(Encoder *encoder)
{
    shift(encoder, false, "", "~}");
}

const Codec korean_codec = {decode_korean, encode_korean, finish_korean};
const Codec hz_codec = {decode_hz, encode_hz, finish_hz};
