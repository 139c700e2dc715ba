#include "ext/pcre/run.h"

#include <stdlib.h>

static bool take(Span *text, char wanted)
{
    bool is_there = text->length && text->data[0] == wanted;
    *text = span_from(*text, is_there);
    return is_there;
}

/* After "[". Refuses what could hide the closing bracket: POSIX classes, \Q, \E and \c. */
static bool take_bracketed(Span *text)
{
    take(text, '^');
    for (size_t i = 0; i < text->length; i++) {
        char c = text->data[i];
        if (c == ']' && i) {
            *text = span_from(*text, i + 1);
            return true;
        }
        if (c == '[' && (i + 1 == text->length || strchr(":.=", text->data[i + 1])))
            return false;
        if (c == '\\' && (++i == text->length || strchr("QEc", text->data[i])))
            return false;
    }
    return false;
}

static bool take_class(Span *text)
{
    if (take(text, '['))
        return take_bracketed(text);
    bool is_escape =
        text->length >= 2 && text->data[0] == '\\' && text->data[1] && strchr("dDhHsSwW", text->data[1]);
    *text = span_from(*text, is_escape ? 2 : 0);
    return is_escape;
}

static bool parse(RunPattern *run, Span text, uint32_t options)
{
    run->start = take(&text, '^') ? RUN_AT_SUBJECT : options & PCRE2_ANCHORED ? RUN_AT_OFFSET : RUN_ANYWHERE;
    bool is_captured = take(&text, '(');
    if (!take_class(&text))
        return false;
    run->may_be_empty = take(&text, '*');
    run->is_repeated = run->may_be_empty || take(&text, '+');
    if (is_captured && !take(&text, ')'))
        return false;
    if (take(&text, '$'))
        run->end = options & PCRE2_DOLLAR_ENDONLY ? RUN_ENDS_SUBJECT : RUN_ENDS_LINE;
    bool minds_lines =
        options & PCRE2_MULTILINE && (run->start == RUN_AT_SUBJECT || run->end != RUN_ENDS_ANYWHERE);
    return !text.length && !minds_lines && !(run->may_be_empty && run->start == RUN_ANYWHERE);
}

static void find_roles(RunPattern *run, const pcre2_code *code, bool is_utf)
{
    pcre2_match_data *data = pcre2_match_data_create(2, NULL);
    if (!data)
        panic("out of memory");
    const size_t *bounds = pcre2_get_ovector_pointer(data);
    unsigned char subject[64] = {0}; /* PCRE2 reads whole vectors */
    for (unsigned byte = 0; byte < COUNT_OF(run->roles); byte++) {
        subject[0] = (unsigned char)byte;
        if (is_utf && byte >= 0x80)
            run->roles[byte] = BYTE_UNKNOWN;
        else if (pcre2_jit_match(code, subject, 1, 0, 0, data, NULL) > 0 && bounds[1] > bounds[0])
            run->roles[byte] = BYTE_INSIDE;
    }
    pcre2_match_data_free(data);
}

RunPattern *run_pattern_new(Span body, uint32_t options, const pcre2_code *code)
{
    uint32_t newline = 0;
    pcre2_pattern_info(code, PCRE2_INFO_NEWLINE, &newline);
    RunPattern run = {0};
    if (options & (PCRE2_EXTENDED | PCRE2_UNGREEDY) || newline != PCRE2_NEWLINE_LF ||
        !parse(&run, body, options))
        return NULL;
    find_roles(&run, code, options & PCRE2_UTF);
    return memcpy(checked_malloc(sizeof(run)), &run, sizeof(run));
}
