#include "ext/standard/html/charset.h"

#include "ext/standard/encoding/settings.h"
#include "vm/request/diagnostics.h"

static const struct {
    const char *names; /* the first is iconv's */
    CharsetKind kind;
} charsets[] = {
    {"UTF-8\0", CHARSET_UTF8},
    {"ISO-8859-1\0ISO8859-1\0", CHARSET_LATIN1},
    {"ISO-8859-15\0ISO8859-15\0", CHARSET_CODE_PAGE},
    {"ISO-8859-5\0ISO8859-5\0", CHARSET_CODE_PAGE},
    {"CP1252\0Windows-1252\0"
     "1252\0",
     CHARSET_CODE_PAGE},
    {"CP1251\0Windows-1251\0win-1251\0", CHARSET_CODE_PAGE},
    {"CP866\0IBM866\0"
     "866\0",
     CHARSET_CODE_PAGE},
    {"KOI8-R\0KOI8-RU\0KOI8R\0", CHARSET_CODE_PAGE},
    {"MACINTOSH\0MacRoman\0", CHARSET_CODE_PAGE},
    {"BIG5\0BIG5-HKSCS\0"
     "950\0",
     CHARSET_BIG5},
    {"GB2312\0"
     "936\0",
     CHARSET_GB2312},
    {"SJIS\0Shift_JIS\0SJIS-win\0CP932\0"
     "932\0",
     CHARSET_SHIFT_JIS},
    {"EUC-JP\0EUCJP\0eucJP-win\0", CHARSET_EUC_JP},
};

Charset charset_named(const String *name)
{
    if (!name || !name->length)
        name = configured_internal_encoding();
    if (LIKELY(string_is(name, "UTF-8") || !name->length))
        return (Charset){CHARSET_UTF8};
    for (size_t i = 0; i < COUNT_OF(charsets); i++) {
        CharsetKind kind = charsets[i].kind;
        if (name_list_has(charsets[i].names, span_of(name->data)))
            return (Charset){kind, kind == CHARSET_CODE_PAGE ? code_page_named(charsets[i].names) : NULL};
    }
    builtin_warning("Charset \"%s\" is not supported, assuming UTF-8", name->data);
    return (Charset){CHARSET_UTF8};
}

static bool is_between(unsigned byte, unsigned least, unsigned most)
{
    return byte >= least && byte <= most;
}

/* The length of the character that a byte from 0x80 on starts; zero if it starts none. */
static size_t declared_length(CharsetKind kind, unsigned lead)
{
    switch (kind) {
    case CHARSET_BIG5: return is_between(lead, 0x81, 0xFE) ? 2 : 1;
    case CHARSET_SHIFT_JIS:
        return is_between(lead, 0xA1, 0xDF)                                   ? 1
               : is_between(lead, 0x81, 0x9F) || is_between(lead, 0xE0, 0xFC) ? 2
                                                                              : 0;
    default:
        if (lead == 0x8E || lead == 0x8F)
            return kind == CHARSET_EUC_JP ? 2 + (lead == 0x8F) : 0;
        return lead < 0xA0 ? 1 : is_between(lead, 0xA1, 0xFE) ? 2 : 0;
    }
}

static bool is_trail(CharsetKind kind, unsigned byte)
{
    if (kind == CHARSET_SHIFT_JIS)
        return is_between(byte, 0x40, 0xFC) && byte != 0x7F;
    return is_between(byte, 0xA1, 0xFE) || (kind == CHARSET_BIG5 && is_between(byte, 0x40, 0x7E));
}

/* A bad character leaves alone the first byte that could start another. */
static uint32_t skip_multibyte(CharsetKind kind, const char **cursor, const char *end)
{
    const unsigned char *bytes = (const unsigned char *)(*cursor)++;
    size_t length = declared_length(kind, bytes[0]);
    bool is_valid = length > 0 && length <= (size_t)(end - (const char *)bytes);
    for (size_t i = 1; is_valid && i < length; i++)
        is_valid =
            is_trail(kind, bytes[i]) && !(bytes[0] == 0x8E && kind == CHARSET_EUC_JP && bytes[i] > 0xDF);
    if (is_valid) {
        *cursor += length - 1;
        return UNMAPPED_CHARACTER;
    }
    bool is_euc = kind == CHARSET_GB2312 || kind == CHARSET_EUC_JP;
    for (size_t i = 1;
         is_euc && i < length && *cursor < end && bytes[i] >= 0x80 && !declared_length(kind, bytes[i]); i++)
        ++*cursor;
    return BAD_CHARACTER;
}

uint32_t charset_decode(Charset charset, const char **cursor, const char *end)
{
    if ((unsigned char)**cursor < 0x80 || charset.kind == CHARSET_LATIN1)
        return (unsigned char)*(*cursor)++;
    if (charset.kind == CHARSET_UTF8)
        return utf8_decode_greedily(cursor, end);
    if (charset.kind != CHARSET_CODE_PAGE)
        return skip_multibyte(charset.kind, cursor, end);
    uint32_t code = code_page_decode(charset.page, *(*cursor)++);
    return code == BAD_CHARACTER ? UNMAPPED_CHARACTER : code;
}

static int byte_for(Charset charset, uint32_t code)
{
    switch (charset.kind) {
    case CHARSET_LATIN1: return code <= 0xFF ? (int)code : -1;
    case CHARSET_CODE_PAGE: return code_page_encode(charset.page, code);
    case CHARSET_SHIFT_JIS:
    case CHARSET_EUC_JP: return is_between(code, ' ', 0x7F) && code != '\\' ? (int)code : -1;
    default: return is_between(code, ' ', '}') ? (int)code : -1;
    }
}

bool charset_append(Charset charset, StringBuilder *text, uint32_t code)
{
    if (charset.kind == CHARSET_UTF8) {
        builder_append_utf8(text, code);
        return true;
    }
    int byte = byte_for(charset, code);
    if (byte >= 0)
        builder_append_char(text, (char)byte);
    return byte >= 0;
}
