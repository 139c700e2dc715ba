/* preg_replace and its kin. */
#include "ext/pcre/matcher.h"

#include "ext/pcre/pcre.stub.h"
#include "ext/standard/string/lanes.h"
#include "vm/array/array.h"
#include "vm/object/callable.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"
#include "vm/value/string_builder.h"

typedef struct Replacer {
    Value patterns;           /* a string, or an array of them */
    Value templates;          /* likewise, unless there is a callback */
    const Callable *callback; /* or NULL */
    CaptureFlags flags;
    int64_t limit; /* for each pattern in each subject */
    bool drops_unmatched;
    int64_t count;
} Replacer;

/* Reads "\1", "$12" or "${1}" in text that ends with a NUL, and returns its end; or NULL. */
static const char *parse_reference(const char *at, size_t *group)
{
    bool is_braced = at[0] == '$' && at[1] == '{';
    at += 1 + is_braced;
    if (!char_is_digit(*at))
        return NULL;
    *group = (size_t)(*at++ - '0');
    if (char_is_digit(*at))
        *group = *group * 10 + (size_t)(*at++ - '0');
    return !is_braced ? at : *at == '}' ? at + 1 : NULL;
}

enum { NO_GROUP = 100 };

/* Some of a template's text, and the group that follows it. */
typedef struct TemplatePiece {
    Span text;
    size_t group;
} TemplatePiece;

static TemplatePiece take_piece(Span *template)
{
    const char *start = template->data, *end = span_end(*template);
    const char *at = start;
    if (at[0] == '\\' && (at[1] == '\\' || at[1] == '$')) {
        start++;
        at += 2;
    }
    for (; at < end && !(at[0] == '\\' && (at[1] == '\\' || at[1] == '$')); at++) {
        size_t group;
        const char *after = *at == '\\' || *at == '$' ? parse_reference(at, &group) : NULL;
        if (after) {
            *template = span_between(after, end);
            return (TemplatePiece){span_between(start, at), group};
        }
    }
    *template = span_between(at, end);
    return (TemplatePiece){span_between(start, at), NO_GROUP};
}

/* Read once for all the matches, as far as there is room. */
typedef struct Template {
    TemplatePiece pieces[8];
    size_t count;
    Span rest;
} Template;

static void read_template(Template *template, Span text)
{
    for (template->count = 0; text.length && template->count < COUNT_OF(template->pieces);)
        template->pieces[template->count++] = take_piece(&text);
    template->rest = text;
}

ALWAYS_INLINE void append_piece(StringBuilder *result, TemplatePiece piece, const Matcher *matcher)
{
    builder_append(result, piece.text);
    if (piece.group != NO_GROUP)
        builder_append(result, matcher_group(matcher, piece.group));
}

ALWAYS_INLINE void append_template(StringBuilder *result, const Template *template, const Matcher *matcher)
{
    for (size_t i = 0; i < template->count; i++)
        append_piece(result, template->pieces[i], matcher);
    for (Span rest = template->rest; rest.length;)
        append_piece(result, take_piece(&rest), matcher);
}

static bool append_callback_result(StringBuilder *result, const Replacer *replacer, const Matcher *matcher)
{
    Value captures = value_array(matcher_captures(matcher, replacer->flags));
    Value replacement = callable_call(replacer->callback, &captures, 1);
    if (LIKELY(replacement.type == TYPE_STRING))
        builder_append_string(result, replacement.string);
    else if (!exception_pending())
        builder_append_value(result, replacement);
    value_release(replacement);
    return !exception_pending();
}

ALWAYS_INLINE Lanes may_start_reference(Lanes bytes)
{
    return (bytes == '\\') | (bytes == '$');
}

/* From the first match on. */
static String *replace_matches(Replacer *replacer, Matcher *matcher, const String *template)
{
    Span subject = string_span(matcher->subject);
    StringBuilder result = {0};
    builder_reserve(&result, subject.length);
    bool is_literal = template && lanes_scan(string_span(template), may_start_reference) == template->length;
    Template parsed;
    read_template(&parsed, template && !is_literal ? string_span(template) : SPAN(""));
    size_t copied = 0;
    uint64_t left = (uint64_t)replacer->limit;
    do {
        replacer->count++;
        builder_append(&result, (Span){subject.data + copied, matcher->bounds[0] - copied});
        copied = matcher->offset;
        if (is_literal)
            builder_append_string(&result, template);
        else if (template)
            append_template(&result, &parsed, matcher);
        else
            matcher->has_failed = !append_callback_result(&result, replacer, matcher);
    } while (!matcher->has_failed && --left && matcher_next(matcher));
    if (matcher->has_failed) {
        builder_discard(&result);
        return NULL;
    }
    builder_append(&result, span_from(subject, copied));
    return builder_finish(&result);
}

/* NULL after a failure. */
static String *replace_pattern(Replacer *replacer, const String *regex, const String *template,
                               String *subject)
{
    const Pattern *pattern = pattern_require(regex);
    if (!pattern)
        return NULL;
    Matcher matcher = matcher_start(pattern, subject, 0);
    if (!matcher_next(&matcher) || !replacer->limit)
        return matcher.has_failed ? NULL : string_retain(subject);
    if (template)
        return replace_matches(replacer, &matcher, template);
    pattern_pin(pattern);
    String *result = replace_matches(replacer, &matcher, NULL);
    pattern_unpin(pattern);
    return result;
}

/* Empty once an array of them has run out; NULL if it threw. */
static String *next_template(Value templates, ArrayEntry *next)
{
    if (templates.type == TYPE_STRING)
        return string_retain(templates.string);
    if (!entry_settle(next))
        return string_empty();
    Value template = entry_value(*next);
    entry_step(next);
    return value_to_string(template);
}

static String *replace_patterns(Replacer *replacer, String *subject)
{
    Value templates = replacer->templates;
    if (replacer->patterns.type == TYPE_STRING)
        return replace_pattern(replacer, replacer->patterns.string,
                               replacer->callback ? NULL : templates.string, subject);

    ArrayEntry next = array_entries_from(templates.type == TYPE_ARRAY ? templates.array : array_empty(), 0);
    string_retain(subject);
    array_each(entry, replacer->patterns.array) {
        String *regex = value_to_string(entry_value(entry));
        String *template = regex && !replacer->callback ? next_template(templates, &next) : NULL;
        String *result = exception_pending() ? NULL : replace_pattern(replacer, regex, template, subject);
        string_release_nullable(regex);
        string_release_nullable(template);
        string_release(subject);
        subject = result;
        if (!subject)
            break;
    }
    return subject;
}

static Value replace_in_string(Replacer *replacer, String *subject)
{
    int64_t before = replacer->count;
    String *result = replace_patterns(replacer, subject);
    if (result && !(replacer->drops_unmatched && replacer->count == before))
        return value_string(result);
    string_release_nullable(result);
    return value_null();
}

static Value replace_in(Replacer *replacer, Value subjects)
{
    if (subjects.type == TYPE_STRING)
        return replace_in_string(replacer, subjects.string);
    Array *results = array_new(array_count(subjects.array));
    array_each(entry, subjects.array) {
        String *subject = exception_pending() ? NULL : value_to_string(entry_value(entry));
        if (!subject)
            break;
        Value result = replace_in_string(replacer, subject);
        string_release(subject);
        if (result.type != TYPE_NULL)
            array_set(&results, entry_key(entry), result);
    }
    return value_array(results);
}

static Value run(Replacer *replacer, Value subjects, Value *count)
{
    if (replacer->templates.type == TYPE_ARRAY && replacer->patterns.type != TYPE_ARRAY)
        return throw_argument_type_error(
            1, "must be of type array when argument #2 ($replacement) is an array, string given");
    Value result = replace_in(replacer, subjects);
    if (count)
        place_assign(count, value_int(replacer->count));
    return result;
}

Value php_preg_replace(Value pattern, Value replacement, Value subject, int64_t limit, Value *count)
{
    return run(&(Replacer){.patterns = pattern, .templates = replacement, .limit = limit}, subject, count);
}

Value php_preg_filter(Value pattern, Value replacement, Value subject, int64_t limit, Value *count)
{
    Replacer replacer = {
        .patterns = pattern, .templates = replacement, .limit = limit, .drops_unmatched = true};
    return run(&replacer, subject, count);
}

Value php_preg_replace_callback(Value pattern, const Callable *callback, Value subject, int64_t limit,
                                Value *count, int64_t flags)
{
    Replacer replacer = {
        .patterns = pattern, .callback = callback, .flags = (CaptureFlags)flags, .limit = limit};
    return run(&replacer, subject, count);
}

static Value replace_by_entry(Replacer *replacer, ArrayEntry entry, Value subjects)
{
    Callable callback;
    if (!entry_key(entry).string)
        return throw_argument_type_error(1, "must contain only string patterns as keys");
    if (!callable_resolve(&callback, entry_value(entry), NULL))
        return exception_pending() ? value_thrown()
                                   : throw_argument_type_error(1, "must contain only valid callbacks");
    replacer->patterns = key_value(entry_key(entry));
    replacer->callback = &callback;
    Value result = replace_in(replacer, subjects);
    replacer->callback = NULL;
    callable_release(&callback);
    return result;
}

Value php_preg_replace_callback_array(Array *pattern, Value subject, int64_t limit, Value *count,
                                      int64_t flags)
{
    Replacer replacer = {.flags = (CaptureFlags)flags, .limit = limit};
    value_retain(subject);
    array_each(entry, pattern) {
        place_replace(&subject, replace_by_entry(&replacer, entry, subject));
        if (subject.type == TYPE_NULL || exception_pending())
            return subject;
    }
    if (count)
        place_assign(count, value_int(replacer.count));
    return subject;
}
