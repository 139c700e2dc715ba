/* htmlspecialchars, htmlentities and their inverses. */
#include "ext/standard/html/html.h"

#include "base/chars.h"
#include "ext/standard/html/charset.h"
#include "ext/standard/html/entities.h"
#include "ext/standard/html/html.stub.h"
#include "ext/standard/string/lanes.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"

typedef struct Escaper {
    StringBuilder result;
    const char *at, *end;
    Charset charset;
    int64_t flags;
    bool uses_all_entities;
    bool double_encode;
} Escaper;

static Span special_entity(uint32_t code, int64_t flags, bool uses_all_entities)
{
    Doctype doctype = doctype_of(flags);
    switch (code) {
    case '&': return SPAN("&amp;");
    case '<': return SPAN("&lt;");
    case '>': return SPAN("&gt;");
    case '"': return SPAN("&quot;");
    default:
        return doctype == DOCTYPE_HTML4 || (doctype == DOCTYPE_XHTML && uses_all_entities) ? SPAN("&#039;")
                                                                                           : SPAN("&apos;");
    }
}

static void append_entity(StringBuilder *text, const Entity *entity)
{
    builder_append_char(text, '&');
    builder_append_chars(text, entity->name);
    builder_append_char(text, ';');
}

static void append_replacement(Escaper *escaper)
{
    builder_append(&escaper->result,
                   escaper->charset.kind == CHARSET_UTF8 ? SPAN("\xEF\xBF\xBD") : SPAN("&#xFFFD;"));
}

static bool keep_reference(Escaper *escaper, const char *ampersand)
{
    Doctype doctype = doctype_of(escaper->flags);
    Reference reference = reference_parse(span_between(ampersand, escaper->end), doctype);
    if (!reference.length || (reference.is_numeric && escaper->flags & HTML_SUBSTITUTE_DISALLOWED &&
                              !doctype_allows_reference(doctype, reference.codes[0])))
        return false;
    builder_append(&escaper->result, (Span){ampersand, reference.length});
    escaper->at = ampersand + reference.length;
    return true;
}

/* Some entities of HTML5 stand for two characters; the second is then consumed. */
static const Entity *take_entity(Escaper *escaper, uint32_t code)
{
    Doctype doctype = doctype_of(escaper->flags);
    if (doctype == DOCTYPE_HTML5 && escaper->at < escaper->end &&
        (code == 'f' || (unsigned char)*escaper->at >= 0x80)) {
        const char *after = escaper->at;
        uint32_t second = charset_decode(escaper->charset, &after, escaper->end);
        const Entity *pair = second && second != BAD_CHARACTER ? entity_for(doctype, code, second) : NULL;
        if (pair) {
            escaper->at = after;
            return pair;
        }
    }
    return code < 0x80 && char_is_alnum((char)code) ? NULL : entity_for(doctype, code, 0);
}

static bool is_disallowed(const Escaper *escaper, uint32_t code)
{
    bool is_known = escaper->charset.kind <= CHARSET_LATIN1 || escaper->uses_all_entities || code <= '}';
    return escaper->flags & HTML_SUBSTITUTE_DISALLOWED && is_known &&
           !doctype_allows(doctype_of(escaper->flags), code);
}

/* False if the character is invalid and the flags say nothing about that. */
static bool escape_character(Escaper *escaper)
{
    const char *start = escaper->at;
    uint32_t code = charset_decode(escaper->charset, &escaper->at, escaper->end);
    if (code == BAD_CHARACTER) {
        if (!(escaper->flags & HTML_IGNORE_INVALID))
            append_replacement(escaper);
        return escaper->flags & (HTML_IGNORE_INVALID | HTML_SUBSTITUTE_INVALID);
    }
    if (code == '&' && !escaper->double_encode && keep_reference(escaper, start))
        return true;
    bool is_exempt = quote_is_exempt(code, escaper->flags);
    const Entity *entity = escaper->uses_all_entities && !is_exempt ? take_entity(escaper, code) : NULL;
    if (entity)
        append_entity(&escaper->result, entity);
    else if (is_html_special(code) && !is_exempt)
        builder_append(&escaper->result, special_entity(code, escaper->flags, escaper->uses_all_entities));
    else if (is_disallowed(escaper, code))
        append_replacement(escaper);
    else
        builder_append(&escaper->result, span_between(start, escaper->at));
    return true;
}

ALWAYS_INLINE Lanes is_special_or_beyond_ascii(Lanes bytes)
{
    /* '&' and '\'' differ in one bit, as do '<' and '>'. */
    return bytes | ((bytes | 1) == '\'') | ((bytes | 2) == '>') | (bytes == '"');
}

NOINLINE static String *escape_from(Escaper *escaper, String *text, bool skips_plain_ascii)
{
    builder_reserve(&escaper->result, text->length + text->length / 8 + 16);
    builder_append(&escaper->result, span_between(text->data, escaper->at));
    while (escaper->at < escaper->end) {
        if (!escape_character(escaper)) {
            builder_discard(&escaper->result);
            return string_empty();
        }
        if (skips_plain_ascii && (unsigned char)*escaper->at < 0x80) {
            size_t plain = lanes_scan(span_between(escaper->at, escaper->end), is_special_or_beyond_ascii);
            builder_append(&escaper->result, (Span){escaper->at, plain});
            escaper->at += plain;
        }
    }
    return builder_finish(&escaper->result);
}

static bool has_more_entities(Charset charset, int64_t flags)
{
    return charset_maps_to_unicode(charset) && doctype_of(flags) != DOCTYPE_XML;
}

String *html_escape(String *text, int64_t flags, const String *encoding, bool uses_all_entities,
                    bool double_encode)
{
    Charset charset = charset_named(encoding);
    if (uses_all_entities && !charset_maps_to_unicode(charset) && text->length)
        builtin_notice(
            "Only basic entities substitution is supported for multi-byte encodings other than UTF-8; "
            "functionality is equivalent to htmlspecialchars");
    uses_all_entities = uses_all_entities && has_more_entities(charset, flags);
    bool skips_plain_ascii =
        !(flags & HTML_SUBSTITUTE_DISALLOWED) && !(uses_all_entities && doctype_of(flags) == DOCTYPE_HTML5);
    size_t plain = skips_plain_ascii ? lanes_scan(string_span(text), is_special_or_beyond_ascii) : 0;
    if (plain == text->length)
        return string_retain(text);
    Escaper escaper = {
        {0}, text->data + plain, text->data + text->length, charset, flags, uses_all_entities, double_encode};
    return escape_from(&escaper, text, skips_plain_ascii);
}

Value php_htmlspecialchars(String *string, int64_t flags, String *encoding, bool double_encode)
{
    return value_string(html_escape(string, flags, encoding, false, double_encode));
}

Value php_htmlentities(String *string, int64_t flags, String *encoding, bool double_encode)
{
    return value_string(html_escape(string, flags, encoding, true, double_encode));
}

static bool append_codes(StringBuilder *text, Charset charset, const uint32_t codes[2])
{
    if (codes[1] && charset.kind != CHARSET_UTF8)
        return false;
    return charset_append(charset, text, codes[0]) && (!codes[1] || charset_append(charset, text, codes[1]));
}

static bool is_decodable(Reference reference, int64_t flags, bool uses_all_entities)
{
    uint32_t code = reference.codes[0];
    Doctype doctype = doctype_of(flags);
    if (!reference.length || quote_is_exempt(code, flags) || (!uses_all_entities && !is_html_special(code)))
        return false;
    return !reference.is_numeric ||
           (doctype_allows(doctype, code) && doctype_allows_reference(doctype, code));
}

ALWAYS_INLINE Lanes is_ampersand(Lanes bytes)
{
    return bytes == '&';
}

/* One of the three that every mode decodes, or zero. */
ALWAYS_INLINE char take_common_entity(Span *text)
{
    char decoded = span_starts_with(*text, SPAN("&amp;"))  ? '&'
                   : span_starts_with(*text, SPAN("&lt;")) ? '<'
                   : span_starts_with(*text, SPAN("&gt;")) ? '>'
                                                           : '\0';
    if (decoded)
        *text = span_from(*text, strlen(decoded == '&' ? "&amp;" : "&lt;"));
    return decoded;
}

static Value unescape(String *string, int64_t flags, const String *encoding, bool uses_all_entities)
{
    Span rest = string_span(string);
    if (!memchr(rest.data, '&', rest.length))
        return value_string(string_retain(string));
    Charset charset = uses_all_entities ? charset_named(encoding) : (Charset){CHARSET_LATIN1};
    Doctype names = uses_all_entities || doctype_of(flags) == DOCTYPE_HTML4 ? doctype_of(flags) : DOCTYPE_XML;
    StringBuilder result = {0};
    builder_reserve(&result, rest.length);
    for (size_t plain; (plain = lanes_scan(rest, is_ampersand)) < rest.length;) {
        builder_append(&result, (Span){rest.data, plain});
        rest = span_from(rest, plain);
        char common = take_common_entity(&rest);
        if (common) {
            builder_append_char(&result, common);
            continue;
        }
        Reference reference = reference_parse(rest, names);
        if (!is_decodable(reference, flags, uses_all_entities) ||
            !append_codes(&result, charset, reference.codes)) {
            builder_append_char(&result, '&');
            reference.length = 1;
        }
        rest = span_from(rest, reference.length);
    }
    builder_append(&result, rest);
    return value_string(builder_finish(&result));
}

Value php_htmlspecialchars_decode(String *string, int64_t flags)
{
    return unescape(string, flags, NULL, false);
}

Value php_html_entity_decode(String *string, int64_t flags, String *encoding)
{
    return unescape(string, flags, encoding, true);
}

static void add_named_translations(Array **table, Charset charset, int64_t flags)
{
    const Entity *entity;
    for (size_t i = 0; (entity = entity_at(doctype_of(flags), i)); i++) {
        StringBuilder key = {0};
        if (!quote_is_exempt(entity->codes[0], flags) && charset_append(charset, &key, entity->codes[0]) &&
            (!entity->codes[1] || charset_append(charset, &key, entity->codes[1])))
            array_set_span(table, builder_span(&key), value_string(string_printf("&%s;", entity->name)));
        builder_discard(&key);
    }
}

Value php_get_html_translation_table(int64_t table, int64_t flags, String *encoding)
{
    enum { TABLE_ENTITIES = 1 };
    Charset charset = charset_named(encoding);
    bool uses_all_entities = table == TABLE_ENTITIES && has_more_entities(charset, flags);
    Array *translations = array_empty();
    for (const char *c = "\"&'<>"; *c && !(uses_all_entities && doctype_of(flags) == DOCTYPE_HTML5); c++) {
        if (!quote_is_exempt((uint32_t)*c, flags))
            array_set_span(&translations, (Span){c, 1},
                           value_from_span(special_entity((uint32_t)*c, flags, uses_all_entities)));
    }
    if (uses_all_entities)
        add_named_translations(&translations, charset, flags);
    return value_array(translations);
}
