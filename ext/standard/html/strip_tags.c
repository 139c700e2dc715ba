/* strip_tags: a small state machine that knows tags, comments, declarations and PHP code. */
#include "ext/standard/html/html.h"

#include "ext/standard/html/html.stub.h"
#include "ext/standard/string/lanes.h"
#include "ext/standard/string/search.h"
#include "vm/array/array.h"
#include "vm/value/convert.h"
#include "vm/value/string_builder.h"

typedef enum Region { IN_TEXT, IN_TAG, IN_CODE, IN_DECLARATION, IN_COMMENT } Region;

typedef struct Stripper {
    StringBuilder result; /* a tag goes in too, and is taken back unless it is allowed */
    size_t kept;          /* the length without the current tag */
    Span before;          /* the input up to the current byte */
    Span allowed;
    Region region;
    char quote;      /* the one that is open */
    char code_state; /* in PHP code, the last quote or parenthesis that counted */
    int parentheses;
    int depth; /* of "<" inside a tag */
    bool is_xml;
} Stripper;

static bool follows(const Stripper *stripper, Span suffix)
{
    Span before = stripper->before;
    return before.length >= suffix.length &&
           span_equal_folded(span_from(before, before.length - suffix.length), suffix);
}

/* Reduces `</A href="">` to `<a>`, and looks for that. */
static bool is_allowed(Span tag, Span allowed)
{
    StringBuilder name = {0};
    bool has_begun = false;
    for (size_t i = 0; tag.data[i] != '>' && !(has_begun && char_is_space(tag.data[i])); i++) {
        char c = tag.data[i];
        has_begun |= c != '<' && !char_is_space(c);
        if (!char_is_space(c) && !(c == '/' && (tag.data[i - 1] == '<' || tag.data[i + 1] == '>')))
            builder_append_char(&name, ascii_lower(c));
    }
    builder_append_char(&name, '>');
    bool is_found = span_find(allowed, builder_span(&name));
    builder_discard(&name);
    return is_found;
}

static void leave_markup(Stripper *stripper, bool is_kept)
{
    if (!is_kept)
        stripper->result.length = stripper->kept;
    stripper->region = IN_TEXT;
    stripper->quote = '\0';
}

static void toggle_quote(Stripper *stripper, char c)
{
    if (!stripper->quote || stripper->quote == c)
        stripper->quote ^= c;
}

static void step_in_text(Stripper *stripper, char c, char next)
{
    if (c == '<' && !char_is_space(next)) {
        stripper->region = IN_TAG;
        stripper->code_state = c;
        stripper->kept = stripper->result.length;
    }
    if (c == '>' && stripper->depth)
        stripper->depth--;
    else
        builder_append_char(&stripper->result, c);
}

static void close_tag(Stripper *stripper)
{
    if (stripper->is_xml && follows(stripper, SPAN("-")))
        return;
    builder_append_char(&stripper->result, '>');
    Span tag = span_from(builder_span(&stripper->result), stripper->kept);
    stripper->is_xml = false;
    leave_markup(stripper, stripper->allowed.length && is_allowed(tag, stripper->allowed));
}

static void step_in_tag(Stripper *stripper, char c, char next)
{
    if (c == '<' && (stripper->quote || !char_is_space(next))) {
        stripper->depth += !stripper->quote;
    } else if (c == '>') {
        if (stripper->depth)
            stripper->depth--;
        else if (!stripper->quote)
            close_tag(stripper);
    } else if ((c == '!' || c == '?') && follows(stripper, SPAN("<"))) {
        stripper->region = c == '!' ? IN_DECLARATION : IN_CODE;
        stripper->parentheses = 0;
    } else {
        if (c == '"' || c == '\'')
            toggle_quote(stripper, c);
        builder_append_char(&stripper->result, c);
    }
}

static void step_in_code(Stripper *stripper, char c)
{
    if ((c == '(' || c == ')') && stripper->code_state != '"' && stripper->code_state != '\'') {
        stripper->code_state = c;
        stripper->parentheses += c == '(' ? 1 : -1;
    } else if (c == '>' && stripper->depth) {
        stripper->depth--;
    } else if (c == '>') {
        if (!stripper->quote && !stripper->parentheses && stripper->code_state != '"' &&
            follows(stripper, SPAN("?")))
            leave_markup(stripper, false);
    } else if ((c == '"' || c == '\'') && !follows(stripper, SPAN("\\"))) {
        stripper->code_state = stripper->code_state == c ? '\0' : c;
        toggle_quote(stripper, c);
    } else if (ascii_lower(c) == 'l' && stripper->before.length > 4 && follows(stripper, SPAN("<?xm"))) {
        stripper->region = IN_TAG;
        stripper->is_xml = true;
    }
}

static void step_in_declaration(Stripper *stripper, char c)
{
    if (c == '>' && stripper->depth)
        stripper->depth--;
    else if (c == '>' && !stripper->quote)
        leave_markup(stripper, false);
    else if ((c == '"' || c == '\'') && !follows(stripper, SPAN("\\")))
        toggle_quote(stripper, c);
    else if (c == '-' && follows(stripper, SPAN("!-")))
        stripper->region = IN_COMMENT;
    else if (ascii_lower(c) == 'e' && follows(stripper, SPAN("doctyp")))
        stripper->region = IN_TAG;
}

ALWAYS_INLINE Lanes may_end_text(Lanes bytes)
{
    return (bytes == '<') | (bytes == '>') | (bytes == '\0');
}

String *html_strip_tags(Span text, Span allowed)
{
    Stripper stripper = {.allowed = allowed};
    builder_reserve(&stripper.result, text.length);
    for (size_t i = 0; i < text.length; i++) {
        if (stripper.region == IN_TEXT) {
            size_t plain = lanes_scan((Span){text.data + i, text.length - i - 1}, may_end_text);
            builder_append(&stripper.result, (Span){text.data + i, plain});
            i += plain;
        }
        char c = text.data[i];
        char next = i + 1 < text.length ? text.data[i + 1] : '\0';
        stripper.before = (Span){text.data, i};
        if (c == '\0')
            continue;
        switch (stripper.region) {
        case IN_TEXT: step_in_text(&stripper, c, next); break;
        case IN_TAG: step_in_tag(&stripper, c, next); break;
        case IN_CODE: step_in_code(&stripper, c); break;
        case IN_DECLARATION: step_in_declaration(&stripper, c); break;
        case IN_COMMENT:
            if (c == '>' && !stripper.quote && follows(&stripper, SPAN("--")))
                leave_markup(&stripper, false);
        }
    }
    leave_markup(&stripper, stripper.region == IN_TEXT);
    return builder_finish(&stripper.result);
}

Value php_strip_tags(String *string, Value allowed_tags)
{
    StringBuilder allowed = {0};
    if (allowed_tags.type == TYPE_STRING)
        builder_append_string(&allowed, allowed_tags.string);
    array_each(entry, allowed_tags.type == TYPE_ARRAY ? allowed_tags.array : array_empty()) {
        builder_append_char(&allowed, '<');
        if (!builder_append_value(&allowed, entry_value(entry)))
            break;
        builder_append_char(&allowed, '>');
    }
    for (size_t i = 0; i < allowed.length; i++)
        allowed.string->data[i] = ascii_lower(allowed.string->data[i]);
    String *result = html_strip_tags(string_span(string), builder_span(&allowed));
    builder_discard(&allowed);
    return value_string(result);
}
