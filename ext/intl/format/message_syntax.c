#include "ext/intl/format/message.h"

#include <math.h>

static bool is_space(UChar c)
{
    return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || c == 0x200E || c == 0x200F || c == 0x2028 ||
           c == 0x2029;
}

static void skip_space(Cursor *text)
{
    while (text->at < text->end && is_space(*text->at))
        text->at++;
}

static bool take(Cursor *text, UChar wanted)
{
    bool is_there = text->at < text->end && *text->at == wanted;
    text->at += is_there;
    return is_there;
}

/* Up to a space or one of `stops`; skips the space around it. */
static Cursor take_word(Cursor *text, const UChar *stops)
{
    skip_space(text);
    const UChar *start = text->at;
    while (text->at < text->end && !is_space(*text->at) && !icu.u_strchr(stops, *text->at))
        text->at++;
    Cursor word = {start, text->at};
    skip_space(text);
    return word;
}

bool cursor_is(Cursor text, const char *keyword)
{
    skip_space(&text);
    for (; *keyword; keyword++) {
        if (!take(&text, (UChar)*keyword) && !take(&text, (UChar)ascii_upper(*keyword)))
            return false;
    }
    skip_space(&text);
    return text.at == text.end;
}

double cursor_number(Cursor text)
{
    bool is_negative = take(&text, '-');
    take(&text, '+');
    double number = INFINITY;
    if (!take(&text, u'∞')) {
        String *digits = string_of_units(text.at, (int32_t)(text.end - text.at));
        number = float_parse(string_span(digits), NULL);
        string_release(digits);
    }
    return is_negative ? -number : number;
}

String *argument_key(const Argument *argument)
{
    return string_of_units(argument->name.at, (int32_t)(argument->name.end - argument->name.at));
}

static bool is_plural(ArgumentKind kind)
{
    return kind == ARGUMENT_PLURAL || kind == ARGUMENT_SELECT_ORDINAL;
}

static void add_unit(Wide *literal, UChar unit)
{
    if (literal)
        wide_append(literal, &unit, 1);
}

/* After an apostrophe, which quotes only if what follows would be syntax. */
static void read_quoted(Cursor *message, ArgumentKind parent, Wide *literal)
{
    UChar next = message->at < message->end ? *message->at : 0;
    if (next != '{' && next != '}' && !(next == '|' && parent == ARGUMENT_CHOICE) &&
        !(next == '#' && is_plural(parent))) {
        take(message, '\'');
        add_unit(literal, '\'');
        return;
    }
    while (message->at < message->end) {
        UChar unit = *message->at++;
        if (unit == '\'' && !take(message, '\''))
            return;
        add_unit(literal, unit);
    }
}

static ArgumentKind kind_named(Cursor name)
{
    static const char *const names[] = {"",     "number", "spellout", "ordinal",       "duration", "date",
                                        "time", "choice", "plural",   "selectordinal", "select"};
    for (size_t kind = 0; kind < COUNT_OF(names); kind++) {
        if (cursor_is(name, names[kind]))
            return (ArgumentKind)kind;
    }
    return ARGUMENT_PLAIN;
}

static void skip_simple_style(Cursor *text)
{
    bool is_quoted = false;
    for (int depth = 0; text->at < text->end; text->at++) {
        is_quoted ^= *text->at == '\'';
        depth += is_quoted ? 0 : (*text->at == '{') - (*text->at == '}');
        if (depth < 0)
            return;
    }
}

/* After its opening brace. Past the limit it skips all the rest, and `depth` stays past the limit. */
static void read_argument(Cursor *message, Argument *argument)
{
    if (++message->depth > MAX_ARGUMENT_DEPTH)
        message->at = message->end;
    argument->name = take_word(message, u",}");
    argument->kind = take(message, ',') ? kind_named(take_word(message, u",}")) : ARGUMENT_PLAIN;
    take(message, ',');
    argument->style = (Cursor){message->at};
    if (is_plural(argument->kind))
        plural_offset(message);
    if (argument->kind < ARGUMENT_CHOICE)
        skip_simple_style(message);
    for (Branch branch; argument->kind >= ARGUMENT_CHOICE && branch_next(message, argument->kind, &branch);)
        continue;
    argument->style.end = message->at;
    take(message, '}');
    if (message->depth <= MAX_ARGUMENT_DEPTH)
        message->depth--;
}

Token message_next(Cursor *message, ArgumentKind parent, Wide *literal, Argument *argument)
{
    while (message->at < message->end) {
        UChar unit = *message->at;
        if ((unit == '}' && parent != ARGUMENT_PLAIN) || (unit == '|' && parent == ARGUMENT_CHOICE))
            break;
        message->at++;
        if (unit == '{') {
            read_argument(message, argument);
            return TOKEN_ARGUMENT;
        }
        if (unit == '#' && is_plural(parent))
            return TOKEN_NUMBER_SIGN;
        if (unit == '\'')
            read_quoted(message, parent, literal);
        else
            add_unit(literal, unit);
    }
    return TOKEN_END;
}

bool message_nests_too_deeply(Cursor message)
{
    for (Argument argument; message_next(&message, ARGUMENT_PLAIN, NULL, &argument) != TOKEN_END;)
        continue;
    return message.depth > MAX_ARGUMENT_DEPTH;
}

bool branch_next(Cursor *style, ArgumentKind kind, Branch *branch)
{
    skip_space(style);
    if (style->at == style->end || *style->at == '}')
        return false;
    branch->selector = take_word(style, kind == ARGUMENT_CHOICE ? u"#<≤" : u"{");
    style->at += style->at < style->end;
    if (kind == ARGUMENT_CHOICE)
        branch->selector.end = style->at;
    branch->message = (Cursor){style->at};
    for (Argument nested; message_next(style, kind, NULL, &nested) != TOKEN_END;)
        continue;
    branch->message.end = style->at;
    take(style, kind == ARGUMENT_CHOICE ? '|' : '}');
    return true;
}

double plural_offset(Cursor *style)
{
    Cursor rest = *style;
    if (!cursor_is(take_word(&rest, u":{"), "offset") || !take(&rest, ':'))
        return 0;
    skip_space(&rest);
    const UChar *start = rest.at;
    while (rest.at < rest.end && icu.u_strchr(u"+-.0123456789eE", *rest.at))
        rest.at++;
    *style = rest;
    return cursor_number((Cursor){start, rest.at});
}
