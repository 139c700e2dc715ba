#include "base/chars.h"
#include "ext/dom/living/selector.h"

#include <stdlib.h>
#include <strings.h>

enum { MOST_PARTS = 10000, DEEPEST_NESTING = 100 };

typedef struct Parser {
    const char *at;
    Array **storage;
    uint32_t depth;
} Parser;

static Selector *parse_list(Parser *p, bool is_relative);

static void *allocate(Parser *p, size_t size)
{
    String *block = string_alloc(size + _Alignof(Test));
    array_append(p->storage, value_string(block));
    return memset((void *)align_up((uintptr_t)block->data, _Alignof(Test)), 0, size);
}

static bool skip_space(Parser *p)
{
    const char *start = p->at;
    for (;;) {
        p->at += strspn(p->at, " \t\n\f\r");
        const char *end = strncmp(p->at, "/*", 2) == 0 ? strstr(p->at + 2, "*/") : NULL;
        if (!end)
            return p->at != start;
        p->at = end + 2;
    }
}

static bool take(Parser *p, char wanted)
{
    bool is_there = *p->at == wanted;
    p->at += is_there;
    return is_there;
}

static bool take_word(Parser *p, const char *word)
{
    bool is_there = strncasecmp(p->at, word, strlen(word)) == 0;
    p->at += is_there ? strlen(word) : 0;
    return is_there;
}

/* After the backslash. */
static void read_escape(Parser *p, StringBuilder *text)
{
    char digits[7] = "";
    size_t count = MIN(strspn(p->at, "0123456789abcdefABCDEF"), sizeof digits - 1);
    if (!count) {
        if (*p->at)
            builder_append_char(text, *p->at++);
        return;
    }
    long character = strtol(memcpy(digits, p->at, count), NULL, 16);
    p->at += count;
    p->at += *p->at && strchr(" \t\n\f\r", *p->at);
    xmlChar *to = (xmlChar *)builder_reserve(text, 4);
    text->length +=
        (size_t)xml2.xmlCopyCharMultiByte(to, character && character <= 0x10FFFF ? (int)character : 0xFFFD);
}

static const String *keep(Parser *p, StringBuilder *text)
{
    String *string = builder_finish(text);
    array_append(p->storage, value_string(string));
    return string;
}

static bool is_name_byte(char byte)
{
    return (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z') || char_is_digit(byte) || byte == '-' ||
           byte == '_' || byte == '\\' || byte & 0x80;
}

/* NULL if there is none. */
static const String *read_identifier(Parser *p)
{
    if (!is_name_byte(*p->at) || char_is_digit(p->at[*p->at == '-']))
        return NULL;
    StringBuilder text = {0};
    while (is_name_byte(*p->at)) {
        if (take(p, '\\'))
            read_escape(p, &text);
        else
            builder_append_char(&text, *p->at++);
    }
    return keep(p, &text);
}

static const String *read_value(Parser *p)
{
    char quote = *p->at;
    if (!take(p, '"') && !take(p, '\''))
        return read_identifier(p);
    StringBuilder text = {0};
    while (*p->at && !take(p, quote)) {
        if (!take(p, '\\'))
            builder_append_char(&text, *p->at++);
        else if (!take(p, '\n'))
            read_escape(p, &text);
    }
    return keep(p, &text);
}

static bool take_bar(Parser *p)
{
    return p->at[0] && p->at[1] != '=' && take(p, '|');
}

/* No prefix can be declared, so there are only `*|` and `|`. */
static bool parse_name(Parser *p, Test *test, bool is_attribute)
{
    bool is_any = strncmp(p->at, "*|", 2) == 0;
    p->at += is_any ? 2 : 0;
    test->needs_no_namespace = !is_any && (take_bar(p) || is_attribute);
    if (!is_attribute && take(p, '*'))
        return true;
    test->name = read_identifier(p);
    return test->name;
}

static bool parse_attribute(Parser *p, Test *test)
{
    test->kind = TEST_ATTRIBUTE;
    skip_space(p);
    if (!parse_name(p, test, true))
        return false;
    skip_space(p);
    if (take(p, ']'))
        return true;
    test->comparison = *p->at;
    p->at += *p->at && strchr("~|^$*", *p->at);
    if (!take(p, '='))
        return false;
    skip_space(p);
    test->value = read_value(p);
    skip_space(p);
    test->ignores_case = take_word(p, "i");
    if (!test->ignores_case)
        take_word(p, "s");
    skip_space(p);
    return test->value && take(p, ']');
}

static int64_t read_number(Parser *p)
{
    int64_t number = 0;
    for (; char_is_digit(*p->at); p->at++)
        number = MIN(number * 10 + (*p->at - '0'), INT32_MAX);
    return number;
}

static int read_sign(Parser *p)
{
    return take(p, '-') ? -1 : take(p, '+');
}

static bool parse_formula(Parser *p, Test *test)
{
    bool is_odd = take_word(p, "odd");
    if (is_odd || take_word(p, "even")) {
        test->step = 2;
        test->offset = is_odd;
        return true;
    }
    int sign = read_sign(p) < 0 ? -1 : 1;
    bool has_digits = char_is_digit(*p->at);
    int64_t number = sign * (has_digits ? read_number(p) : 1);
    if (!take_word(p, "n")) {
        test->offset = number;
        return has_digits;
    }
    test->step = number;
    skip_space(p);
    sign = read_sign(p);
    skip_space(p);
    has_digits = char_is_digit(*p->at);
    test->offset = sign * read_number(p);
    return has_digits == (sign != 0);
}

static bool is_word(const String *name, const char *word)
{
    return span_equal_folded(string_span(name), span_of(word));
}

/* Of a name such as nth-last-of-type, after its first word. */
static bool read_counting(Span rest, Test *test)
{
    test->kind = TEST_NTH;
    test->counts_own_type = span_equal_folded(rest, SPAN("of-type"));
    return test->counts_own_type || span_equal_folded(rest, SPAN("child"));
}

static bool strip(Span *name, const char *start)
{
    bool is_there = strncasecmp(name->data, start, strlen(start)) == 0;
    *name = span_from(*name, is_there ? strlen(start) : 0);
    return is_there;
}

static bool parse_function(Parser *p, const String *name, Test *test)
{
    Span rest = string_span(name);
    skip_space(p);
    if (strip(&rest, "nth-")) {
        test->counts_from_end = strip(&rest, "last-");
        if (!read_counting(rest, test) || !parse_formula(p, test))
            return false;
        skip_space(p);
        if (test->counts_own_type || !take_word(p, "of"))
            return take(p, ')');
    } else if (is_word(name, "is") || is_word(name, "where")) {
        test->kind = TEST_IS;
    } else if (is_word(name, "not") || is_word(name, "has")) {
        test->kind = is_word(name, "not") ? TEST_NOT : TEST_HAS;
    } else {
        return false;
    }
    test->list = parse_list(p, test->kind == TEST_HAS);
    return test->list && take(p, ')');
}

static bool parse_pseudo_class(Parser *p, Test *test)
{
    static const struct {
        const char *name;
        ElementState state;
    } states[] = {
        {"root", STATE_ROOT},
        {"scope", STATE_SCOPE},
        {"empty", STATE_EMPTY},
        {"link", STATE_LINK},
        {"any-link", STATE_LINK},
        {"checked", STATE_CHECKED},
        {"disabled", STATE_DISABLED},
        {"enabled", STATE_ENABLED},
        {"required", STATE_REQUIRED},
        {"optional", STATE_OPTIONAL},
        {"read-write", STATE_READ_WRITE},
        {"read-only", STATE_READ_ONLY},
        {"placeholder-shown", STATE_PLACEHOLDER_SHOWN},
        {"hover", STATE_NEVER},
        {"active", STATE_NEVER},
        {"focus", STATE_NEVER},
    };
    const String *name = read_identifier(p);
    if (!name || take(p, '('))
        return name && parse_function(p, name, test);
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        if (is_word(name, states[i].name)) {
            *test = (Test){.kind = TEST_STATE, .state = states[i].state};
            return true;
        }
    }
    Span rest = string_span(name);
    test->offset = 1;
    test->counts_from_end = strip(&rest, "last-");
    if (test->counts_from_end || strip(&rest, "first-"))
        return read_counting(rest, test);
    if (!strip(&rest, "only-") || !read_counting(rest, test))
        return false;
    Test *from_end = allocate(p, sizeof *from_end);
    *from_end = *test;
    from_end->counts_from_end = true;
    test->next = from_end;
    return true;
}

static bool parse_test(Parser *p, Test *test)
{
    char mark = *p->at++;
    if (mark == '[' || mark == ':')
        return mark == '[' ? parse_attribute(p, test) : parse_pseudo_class(p, test);
    *test = (Test){.kind = TEST_ATTRIBUTE,
                   .name = mark == '#' ? LITERAL("id") : LITERAL("class"),
                   .needs_no_namespace = true,
                   .comparison = mark == '#' ? '=' : '~',
                   .value = read_identifier(p)};
    return test->value;
}

static bool starts_test(char byte)
{
    return byte && strchr("#.[:", byte);
}

static bool parse_compound(Parser *p, Selector *compound)
{
    Test *last = compound->tests = allocate(p, sizeof *last);
    if (!starts_test(*p->at) && !parse_name(p, last, false))
        return false;
    while (starts_test(*p->at)) {
        last = last->next = allocate(p, sizeof *last);
        if (!parse_test(p, last))
            return false;
        last = last->next ? last->next : last;
    }
    return array_count(*p->storage) < MOST_PARTS;
}

static char read_combinator(Parser *p, char otherwise)
{
    char combinator = *p->at && strchr(">+~", *p->at) ? *p->at++ : otherwise;
    skip_space(p);
    return combinator;
}

/* Gives its rightmost compound. */
static Selector *parse_complex(Parser *p, bool is_relative)
{
    skip_space(p);
    Selector *left = NULL;
    char combinator = is_relative ? read_combinator(p, ' ') : 0;
    do {
        Selector *compound = allocate(p, sizeof *compound);
        *compound = (Selector){.left = left, .combinator = combinator};
        if (!parse_compound(p, compound))
            return NULL;
        left = compound;
        bool has_space = skip_space(p);
        combinator = read_combinator(p, has_space && *p->at && !strchr(",)", *p->at) ? ' ' : 0);
    } while (combinator);
    return left;
}

static Selector *parse_list(Parser *p, bool is_relative)
{
    if (++p->depth > DEEPEST_NESTING)
        return NULL;
    Selector *list = NULL;
    do {
        Selector *selector = parse_complex(p, is_relative);
        if (!selector)
            return NULL;
        selector->alternative = list;
        list = selector;
    } while (take(p, ','));
    p->depth--;
    return list;
}

Selector *selector_parse(const String *text, Array **storage)
{
    Parser p = {text->data, storage};
    Selector *list = parse_list(&p, false);
    if (list && p.at == text->data + text->length)
        return list;
    if (p.depth > DEEPEST_NESTING || array_count(*storage) >= MOST_PARTS)
        living_throw(DOM_SYNTAX, "Invalid selector (more than %d levels or %d parts)", DEEPEST_NESTING,
                     MOST_PARTS);
    else
        living_throw(DOM_SYNTAX, "Invalid selector (Selectors. Unexpected token: %.20s)",
                     *p.at ? p.at : "END-OF-FILE");
    return NULL;
}
