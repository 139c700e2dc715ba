/* PHP source shown in colour, or stripped of whitespace and comments. */
#include "ext/standard/source/source.stub.h"

#include "ext/standard/stream/stream.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/request/output.h"
#include "vm/syntax/lexer/lexer.h"

INI_SETTING(ini_highlight_comment, .name = "highlight.comment", .default_text = "#FF8000");
INI_SETTING(ini_highlight_default, .name = "highlight.default", .default_text = "#0000BB");
INI_SETTING(ini_highlight_html, .name = "highlight.html", .default_text = "#000000");
INI_SETTING(ini_highlight_keyword, .name = "highlight.keyword", .default_text = "#007700");
INI_SETTING(ini_highlight_string, .name = "highlight.string", .default_text = "#DD0000");

static Lexer lexer_of(const String *source)
{
    return lexer_new(string_span(source), LEXING_HTML, ini_bool(&ini_short_open_tag));
}

static IniSetting *colour_of(int kind)
{
    switch (kind) {
    case T_INLINE_HTML: return &ini_highlight_html;
    case T_COMMENT:
    case T_DOC_COMMENT: return &ini_highlight_comment;
    case '"':
    case T_ENCAPSED_AND_WHITESPACE:
    case T_CONSTANT_ENCAPSED_STRING: return &ini_highlight_string;
    case T_OPEN_TAG ... T_CLOSE_TAG:
    case T_LINE ... T_NS_C:
    case T_LNUMBER ... T_VARIABLE:
    case T_STRING_VARNAME:
    case T_NUM_STRING: return &ini_highlight_default;
    default: return &ini_highlight_keyword;
    }
}

static void append_as_html(StringBuilder *out, Span text)
{
    for (size_t i = 0; i < text.length; i++) {
        switch (text.data[i]) {
        case '<': builder_append(out, SPAN("&lt;")); break;
        case '>': builder_append(out, SPAN("&gt;")); break;
        case '&': builder_append(out, SPAN("&amp;")); break;
        case '\t': builder_append(out, SPAN("    ")); break;
        default: builder_append_char(out, text.data[i]);
        }
    }
}

/* Text outside the PHP tags has the colour of the enclosing element, and so no span. */
static void change_colour(StringBuilder *out, IniSetting **current, IniSetting *next)
{
    if (*current == next)
        return;
    if (*current != &ini_highlight_html)
        builder_append(out, SPAN("</span>"));
    if (next != &ini_highlight_html)
        builder_printf(out, "<span style=\"color: %s\">", ini_string(next)->data);
    *current = next;
}

Value php_highlight_string(String *source, bool returns)
{
    StringBuilder out = {0};
    IniSetting *colour = &ini_highlight_html;
    builder_printf(&out, "<pre><code style=\"color: %s\">", ini_string(colour)->data);
    Lexer lexer = lexer_of(source);
    for (Token token; lexer_next(&lexer, &token), token.kind != T_END;) {
        if (token.kind != T_WHITESPACE)
            change_colour(&out, &colour, colour_of(token.kind));
        append_as_html(&out, token.text);
    }
    lexer_free(&lexer);
    change_colour(&out, &colour, &ini_highlight_html);
    builder_append(&out, SPAN("</code></pre>"));
    if (returns)
        return value_string(builder_finish(&out));
    output_write(builder_span(&out));
    builder_discard(&out);
    return value_bool(true);
}

static String *read_source(String *path)
{
    return stream_read_file(path, OPEN_USES_INCLUDE_PATH | OPEN_REPORTS_ERRORS | OPEN_FOR_INCLUDE);
}

Value php_highlight_file(String *filename, bool returns)
{
    String *source = read_source(filename);
    if (!source) {
        if (!exception_pending())
            builtin_warning("Failed opening '%s' for highlighting", filename->data);
        return value_bool(false);
    }
    Value result = php_highlight_string(source, returns);
    string_release(source);
    return result;
}

/* A line break follows the end of a heredoc and the one token after it. */
static void append_stripped(StringBuilder *out, Lexer *lexer)
{
    int previous = T_END;
    for (Token token; lexer_next(lexer, &token), token.kind != T_END;) {
        if (previous == T_END_HEREDOC) {
            builder_append(out, token.kind == T_WHITESPACE ? SPAN("") : token.text);
            builder_append_char(out, '\n');
            previous = T_WHITESPACE;
        } else if (token.kind == T_WHITESPACE) {
            builder_append(out, previous == T_WHITESPACE ? SPAN("") : SPAN(" "));
            previous = T_WHITESPACE;
        } else if (token.kind != T_COMMENT && token.kind != T_DOC_COMMENT) {
            builder_append(out, token.text);
            previous = token.kind;
        }
    }
}

Value php_php_strip_whitespace(String *filename)
{
    String *source = read_source(filename);
    StringBuilder out = {0};
    if (source) {
        Lexer lexer = lexer_of(source);
        append_stripped(&out, &lexer);
        lexer_free(&lexer);
        string_release(source);
    }
    return value_string(builder_finish(&out));
}
