/*
 * A script is decoded to UTF-8, in which the lexer cannot mistake a character's later bytes for syntax, and
 * written out again token by token in the internal encoding. Where those bytes could be mistaken, as in Shift
 * JIS, names stay UTF-8 and string literals get escapes.
 */
#include "ext/mbstring/source.h"

#include "ext/mbstring/settings.h"
#include "vm/request/diagnostics.h"
#include "vm/syntax/lexer/lexer.h"
#include "vm/value/convert.h"

INI_SETTING(ini_script_encoding, .name = "zend.script_encoding");
INI_SETTING(ini_detects_unicode, .name = "zend.detect_unicode", .default_text = "1");

/* By a byte order mark, which it removes; or NULL. */
static const Encoding *marked_encoding(Span *text)
{
    static const struct {
        Span mark;
        const char *name;
    } marks[] = {
        {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
        {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
        {{"\xFE\xFF", 2}, "UTF-16BE"},
        {{"\xFF\xFE", 2}, "UTF-16LE"},
        {{"\xEF\xBB\xBF", 3}, "UTF-8"},
        /* An opening tag tells as much, and stays. */
        {{"\0\0\0<", 4}, "UTF-32BE"},
        {{"<\0\0\0", 4}, "UTF-32LE"},
        {{"\0<\0?", 4}, "UTF-16BE"},
        {{"<\0?\0", 4}, "UTF-16LE"},
    };
    for (size_t i = 0; i < COUNT_OF(marks) && ini_bool(&ini_detects_unicode); i++) {
        if (!span_starts_with(*text, marks[i].mark))
            continue;
        if (!memchr(marks[i].mark.data, '<', marks[i].mark.length))
            *text = span_from(*text, marks[i].mark.length);
        return encoding_named(span_of(marks[i].name));
    }
    return NULL;
}

static Lexer lexer_for(Span text, bool starts_as_code)
{
    return lexer_new(text, starts_as_code ? LEXING_CODE : LEXING_HTML, ini_bool(&ini_short_open_tag));
}

static const Encoding *encoding_of_literal(String *path, const Token *token)
{
    Span text = token->text;
    String *name = token->kind == T_CONSTANT_ENCAPSED_STRING
                       ? string_new((Span){text.data + 1, text.length - 2})
                       : value_to_string(numeric_value(text));
    const Encoding *encoding = encoding_named(string_span(name));
    if (!encoding)
        raise_diagnostic_at(E_COMPILE_WARNING, path, token->line, "Unsupported encoding [%s]", name->data);
    string_release(name);
    return encoding;
}

/* The last that a `declare(encoding=...)` names, or NULL. */
static const Encoding *declared_encoding(String *path, Span text, bool starts_as_code)
{
    Lexer lexer = lexer_for(text, starts_as_code);
    const Encoding *declared = NULL;
    bool is_in_declare = false, is_in_directive = false;
    Token token;
    for (lexer_next(&lexer, &token); token.kind != T_END && token.kind != T_HALT_COMPILER;
         lexer_next(&lexer, &token)) {
        is_in_declare = token.kind == T_DECLARE || (is_in_declare && token.kind != ')');
        bool is_literal =
            token.kind == T_CONSTANT_ENCAPSED_STRING || token.kind == T_LNUMBER || token.kind == T_DNUMBER;
        const Encoding *named =
            is_in_declare && is_in_directive && is_literal ? encoding_of_literal(path, &token) : NULL;
        declared = named ? named : declared;
        if (token.kind == T_STRING)
            is_in_directive = span_equal_folded(token.text, SPAN("encoding"));
    }
    lexer_free(&lexer);
    return declared;
}

static const Encoding *configured_encoding(String *bytes)
{
    EncodingList list;
    encoding_list_of_setting(&list, ini_string(&ini_script_encoding));
    return list.count ? encoding_list_choose(&list, bytes) : NULL;
}

/* Whether every byte below 0x80 is a character of its own. */
static bool suits_lexer(const Encoding *encoding)
{
    return encoding->extends_ascii || strncasecmp(encoding->name, "EUC", strlen("EUC")) == 0;
}

static void append_encoded(StringBuilder *source, const Encoding *encoding, Span text, const char *escaped)
{
    while (text.length) {
        bool is_ascii = !(text.data[0] & 0x80);
        size_t length = 1;
        while (length < text.length && !(text.data[length] & 0x80) == is_ascii)
            length++;
        String *bytes = is_ascii ? string_new((Span){text.data, length})
                                 : encoding_encode(encoding, string_new((Span){text.data, length}));
        for (size_t i = 0; i < bytes->length; i++) {
            if (!is_ascii && bytes->data[i] && strchr(escaped, bytes->data[i]))
                builder_append_char(source, '\\');
            builder_append_char(source, bytes->data[i]);
        }
        string_release(bytes);
        text = span_from(text, length);
    }
}

static String *write_tokens(Span text, const Encoding *encoding, bool starts_as_code)
{
    StringBuilder source = {0};
    Lexer lexer = lexer_for(text, starts_as_code);
    Token token;
    for (LexerMode mode = lexer.mode; lexer_next(&lexer, &token), token.kind != T_END; mode = lexer.mode) {
        if (token.kind == T_INLINE_HTML || mode == LEXING_NOWDOC)
            append_encoded(&source, encoding, token.text, "");
        else if (token.kind == T_CONSTANT_ENCAPSED_STRING)
            append_encoded(&source, encoding, token.text, span_end(token.text)[-1] == '"' ? "\\\"$" : "\\'");
        else if (token.kind == T_ENCAPSED_AND_WHITESPACE)
            append_encoded(&source, encoding, token.text, mode == LEXING_DOUBLE_QUOTES ? "\\\"$" : "\\$");
        else
            builder_append(&source, token.text);
    }
    lexer_free(&lexer);
    return builder_finish(&source);
}

String *source_recode(String *path, Span text, bool starts_as_code)
{
    const Encoding *from = marked_encoding(&text), *to = internal_encoding();
    String *bytes = string_new(text);
    const Encoding *declared = declared_encoding(path, text, starts_as_code);
    from = declared ? declared : from ? from : configured_encoding(bytes);
    if (!from || (from == to && suits_lexer(to)))
        return bytes;
    String *decoded = encoding_decode(from, bytes);
    string_release(bytes);
    if (suits_lexer(to))
        return encoding_encode(to, decoded);
    String *source = write_tokens(string_span(decoded), to, starts_as_code);
    string_release(decoded);
    return source;
}
