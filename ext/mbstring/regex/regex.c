/* mb_ereg and its kin. */
#include "ext/mbstring/regex/regex.stub.h"

#include "ext/mbstring/regex/engine.h"
#include "vm/array/array.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <stdlib.h>

static size_t match_start(const RegexMatch *match)
{
    return (size_t)MIN(match->region->beg[0], match->region->end[0]);
}

static size_t match_end(const RegexMatch *match)
{
    return (size_t)match->region->end[0];
}

/* NULL data for one that took no part. */
static Span group_text(const RegexMatch *match, int group)
{
    int start = group >= 0 && group < match->region->num_regs ? match->region->beg[group] : -1;
    if (start < 0 || start > match->region->end[group])
        return (Span){0};
    return (Span){match->subject->data + start, (size_t)(match->region->end[group] - start)};
}

static int group_named(const RegexMatch *match, Span name)
{
    const OnigUChar *start = (const OnigUChar *)name.data;
    return oniguruma.onig_name_to_backref_number(match->regex, start, start + name.length,
                                                 (OnigRegion *)match->region);
}

typedef enum GroupStyle { EMPTY_AS_FALSE, UNSET_AS_FALSE, ALL_AS_STRINGS } GroupStyle;

static Value group_value(const RegexMatch *match, int group, GroupStyle style)
{
    Span text = group_text(match, group);
    if (text.length)
        return value_from_span(text);
    return style == EMPTY_AS_FALSE || (style == UNSET_AS_FALSE && !text.data) ? value_bool(false)
                                                                              : value_string(string_empty());
}

typedef struct GroupList {
    const RegexMatch *match;
    Array *groups;
} GroupList;

static int add_named_group(const OnigUChar *start, const OnigUChar *end, int count, int *numbers,
                           OnigRegex regex, void *data)
{
    GroupList *list = data;
    Span name = span_between((const char *)start, (const char *)end);
    array_set_span(&list->groups, name,
                   group_value(list->match, group_named(list->match, name), EMPTY_AS_FALSE));
    return 0;
}

static Array *list_groups(const RegexMatch *match, GroupStyle style)
{
    GroupList list = {match, array_new((size_t)match->region->num_regs)};
    for (int group = 0; group < match->region->num_regs; group++)
        array_push_reserved(list.groups, group_value(match, group, style));
    oniguruma.onig_foreach_name(match->regex, add_named_group, &list);
    return list.groups;
}

static Value find(String *pattern, OnigOptionType extra, String *subject, Value *matches)
{
    if (!pattern->length)
        return throw_empty_argument(1);
    if (matches && !place_assign(matches, value_array(array_empty())))
        return value_thrown();
    Resource *compiled = regex_accepts(subject) ? regex_compile(pattern, NULL, extra) : NULL;
    if (!compiled)
        return value_bool(false);
    RegexMatch match = regex_search(compiled, subject, 0, false);
    if (match.status >= 0 && matches)
        place_assign(matches, value_array(list_groups(&match, EMPTY_AS_FALSE)));
    resource_release(compiled);
    return value_bool(match.status >= 0);
}

Value php_mb_ereg(String *pattern, String *string, Value *matches)
{
    return find(pattern, 0, string, matches);
}

Value php_mb_eregi(String *pattern, String *string, Value *matches)
{
    return find(pattern, ONIG_OPTION_IGNORECASE, string, matches);
}

Value php_mb_ereg_match(String *pattern, String *string, String *options)
{
    Resource *compiled =
        regex_check_options(options) && regex_accepts(string) ? regex_compile(pattern, options, 0) : NULL;
    if (!compiled)
        return value_bool(false);
    bool is_found = regex_search(compiled, string, 0, true).status >= 0;
    resource_release(compiled);
    return value_bool(is_found);
}

/* Reads "\1", "\k<name>" or "\k'name'"; returns its end, or NULL if it names no group. */
static const char *parse_reference(const RegexMatch *match, const char *at, int *group)
{
    bool has_numbers = oniguruma.onig_noname_group_capture_is_active(match->regex);
    const char *close = at + 1;
    if (at[1] == 'k' && (at[2] == '<' || at[2] == '\'') &&
        (close = strchr(at + 3, at[2] == '<' ? '>' : '\''))) {
        Span name = span_between(at + 3, close);
        bool is_number = name.length && strspn(name.data, "0123456789") == name.length;
        *group = is_number ? (int)MIN(strtol(name.data, NULL, 10), INT32_MAX) : group_named(match, name);
        if (is_number && *group && !has_numbers)
            return NULL;
    } else {
        *group = char_is_digit(at[1]) && (at[1] == '0' || has_numbers) ? at[1] - '0' : -1;
    }
    return *group >= 0 && *group < match->region->num_regs ? close + 1 : NULL;
}

static void append_template(StringBuilder *result, const RegexMatch *match, const String *template)
{
    OnigEncoding encoding = oniguruma.onig_get_encoding(match->regex);
    for (const char *at = template->data, *end = at + template->length; at < end;) {
        size_t length = encoding->min_enc_len > 1 ? (size_t)(end - at)
                                                  : (size_t)encoding->mbc_enc_len((const OnigUChar *)at);
        int group;
        const char *after = *at == '\\' && length == 1 ? parse_reference(match, at, &group) : NULL;
        Span piece = after ? group_text(match, group) : (Span){at, MIN(length, (size_t)(end - at))};
        builder_append(result, piece);
        at = after ? after : span_end(piece);
    }
}

static void append_callback_result(StringBuilder *result, const RegexMatch *match, const Callable *callback)
{
    Value groups = value_array(list_groups(match, ALL_AS_STRINGS));
    Value replacement = callable_call(callback, &groups, 1);
    if (!exception_pending())
        builder_append_value(result, replacement);
    value_release(replacement);
}

typedef struct Replacement {
    const String *template; /* one of these two */
    const Callable *callback;
    OnigOptionType extra;
} Replacement;

static Value replace(String *pattern, Replacement replacement, String *subject, const String *options)
{
    if (!regex_accepts(subject))
        return value_null();
    Resource *compiled = regex_compile(pattern, options, replacement.extra);
    if (!compiled)
        return value_bool(false);
    StringBuilder result = {0};
    size_t copied = 0;
    RegexMatch match = {0};
    for (size_t from = 0;
         !exception_pending() && (match = regex_search(compiled, subject, from, false)).status >= 0;
         from = MAX(copied, from + 1)) {
        builder_append(&result, (Span){subject->data + copied, MAX(match_start(&match), copied) - copied});
        copied = MAX(match_end(&match), copied);
        if (replacement.template)
            append_template(&result, &match, replacement.template);
        else
            append_callback_result(&result, &match, replacement.callback);
    }
    resource_release(compiled);
    builder_append(&result, span_from(string_span(subject), copied));
    Value text = regex_has_failed(&match, "php_mbereg_replace_exec") ? value_bool(false)
                                                                     : value_string(builder_finish(&result));
    builder_discard(&result);
    return text;
}

Value php_mb_ereg_replace(String *pattern, String *replacement, String *string, String *options)
{
    return replace(pattern, (Replacement){replacement}, string, options);
}

Value php_mb_eregi_replace(String *pattern, String *replacement, String *string, String *options)
{
    return replace(pattern, (Replacement){replacement, .extra = ONIG_OPTION_IGNORECASE}, string, options);
}

Value php_mb_ereg_replace_callback(String *pattern, const Callable *callback, String *string, String *options)
{
    return replace(pattern, (Replacement){.callback = callback}, string, options);
}

Value php_mb_split(String *pattern, String *string, int64_t limit)
{
    Resource *compiled = regex_accepts(string) ? regex_compile(pattern, NULL, 0) : NULL;
    if (!compiled)
        return value_bool(false);
    Span text = string_span(string);
    Array *pieces = array_empty();
    size_t piece = 0;
    uint64_t cuts = (uint64_t)(limit > 0 ? limit - 1 : limit);
    RegexMatch match = {0};
    for (size_t from = 0;
         cuts && from < text.length && (match = regex_search(compiled, string, from, false)).status >= 0;
         from = MAX(piece, from + 1)) {
        if (match_end(&match) <= from || match_start(&match) == text.length || match_start(&match) < piece)
            continue;
        array_append(&pieces, value_from_span((Span){text.data + piece, match_start(&match) - piece}));
        piece = match_end(&match);
        cuts--;
    }
    resource_release(compiled);
    array_append(&pieces, value_from_span(span_from(text, piece)));
    if (!regex_has_failed(&match, "mbsplit"))
        return value_array(pieces);
    array_release(pieces);
    return value_bool(false);
}

/* Searching step by step */

typedef struct Search {
    String *subject;
    Resource *pattern;
    size_t position;
    Array *groups; /* of the last match, or NULL */
} Search;

static RequestState search_state = {.size = sizeof(Search)};

static Search *current_search(void)
{
    return request_state(&search_state);
}

static bool set_search_pattern(String *pattern, const String *options)
{
    Resource *compiled = regex_compile(pattern, options, 0);
    if (current_search()->pattern)
        resource_release(current_search()->pattern);
    current_search()->pattern = compiled;
    return compiled;
}

static void set_search_groups(Array *groups)
{
    array_release_nullable(current_search()->groups);
    current_search()->groups = groups;
}

Value php_mb_ereg_search_init(String *string, String *pattern, String *options)
{
    if (pattern && !pattern->length)
        return throw_empty_argument(2);
    if (!regex_check_options(options) || (pattern && !set_search_pattern(pattern, options)))
        return value_bool(false);
    Search *search = current_search();
    bool is_valid = regex_accepts(string);
    string_release_nullable(search->subject);
    search->subject = string_retain(string);
    search->position = is_valid ? 0 : string->length;
    set_search_groups(NULL);
    return value_bool(is_valid);
}

/* False if there is no further match. */
static bool search_on(RegexMatch *match, String *pattern, const String *options)
{
    Search *search = current_search();
    set_search_groups(NULL);
    if (pattern && !set_search_pattern(pattern, options))
        return false;
    if (!search->pattern || !search->pattern->kind || !search->subject) {
        throw_plain_error("No %s was provided", search->pattern ? "string" : "pattern");
        return false;
    }
    *match = regex_search(search->pattern, search->subject, search->position, false);
    if (regex_has_failed(match, "mbregex_search"))
        return false;
    search->position = match->status < 0 ? search->subject->length : match_end(match);
    if (match->status >= 0)
        set_search_groups(list_groups(match, UNSET_AS_FALSE));
    return match->status >= 0;
}

Value php_mb_ereg_search(String *pattern, String *options)
{
    return value_bool(search_on(&(RegexMatch){0}, pattern, options));
}

Value php_mb_ereg_search_pos(String *pattern, String *options)
{
    RegexMatch match;
    if (!search_on(&match, pattern, options))
        return value_bool(false);
    Value range[] = {value_int((int64_t)match_start(&match)),
                     value_int((int64_t)(match_end(&match) - match_start(&match)))};
    return value_array(array_new_list(range, COUNT_OF(range)));
}

Value php_mb_ereg_search_getregs(void)
{
    Array *groups = current_search()->groups;
    return groups ? value_array(array_retain(groups)) : value_bool(false);
}

Value php_mb_ereg_search_regs(String *pattern, String *options)
{
    return search_on(&(RegexMatch){0}, pattern, options) ? php_mb_ereg_search_getregs() : value_bool(false);
}

Value php_mb_ereg_search_getpos(void)
{
    return value_int((int64_t)current_search()->position);
}

Value php_mb_ereg_search_setpos(int64_t offset)
{
    const String *subject = current_search()->subject;
    if (offset < 0 && subject)
        offset += subject->length;
    if (offset < 0 || (subject && offset > subject->length))
        return throw_argument_value_error(1, "is out of range");
    current_search()->position = (size_t)offset;
    return value_bool(true);
}
