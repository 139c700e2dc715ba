/*
 * mb_ereg and its kin. PHP runs these on Oniguruma; here PCRE2 does, whose syntax agrees with Ruby's on all
 * but rare constructs. The POSIX syntaxes and the search for the longest match are refused.
 */
#include "ext/mbstring/regex.stub.h"

#include "ext/mbstring/settings.h"
#include "ext/pcre/matcher.h"
#include "vm/array/array.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <stdlib.h>

typedef enum RegexFlags {
    IGNORES_CASE = 1,
    IS_EXTENDED = 2,
    DOT_MATCHES_ALL = 4,
    IS_ONE_LINE = 8,
    FINDS_LONGEST = 16,
    SKIPS_EMPTY = 32,
    IS_ANCHORED = 64,
} RegexFlags;

static const char flag_letters[] = "ixmsln";

typedef struct Options {
    RegexFlags flags;
    char syntax;
} Options;

typedef struct RegexState {
    const Encoding *encoding; /* NULL to follow the internal one */
    Options defaults;
    /* The search that mb_ereg_search_init began. */
    String *subject;
    String *source;
    size_t position;
    Array *groups;
} RegexState;

static void init_state(void *state)
{
    ((RegexState *)state)->defaults = (Options){DOT_MATCHES_ALL | IS_ONE_LINE, 'r'};
}

static RequestState regex_state = {.size = sizeof(RegexState), .init = init_state};

static RegexState *state(void)
{
    return request_state(&regex_state);
}

static const Encoding *regex_encoding(void)
{
    return state()->encoding ? state()->encoding : internal_encoding();
}

Value php_mb_regex_encoding(String *name)
{
    if (!name)
        return value_from_chars(regex_encoding()->name);
    const Encoding *encoding = encoding_argument(name, 1);
    if (encoding)
        state()->encoding = encoding;
    return value_bool(true);
}

/* The defaults for NULL; exception_pending() tells whether it failed. */
static Options parse_options(const String *letters)
{
    Options options = letters ? (Options){0, 'r'} : state()->defaults;
    for (size_t i = 0; letters && i < letters->length && !exception_pending(); i++) {
        char c = letters->data[i];
        if (c && strchr(flag_letters, c))
            options.flags |= 1 << (strchr(flag_letters, c) - flag_letters);
        else if (c == 'p')
            options.flags |= DOT_MATCHES_ALL | IS_ONE_LINE;
        else if (c && strchr("jugcrzbd", c))
            options.syntax = c;
        else
            throw_value_error("Option \"%c\" is not supported", c);
    }
    return options;
}

Value php_mb_regex_set_options(String *letters)
{
    const RegexFlags both = DOT_MATCHES_ALL | IS_ONE_LINE;
    Options old = state()->defaults;
    Options options = parse_options(letters);
    if (exception_pending())
        return value_thrown();
    state()->defaults = options;
    StringBuilder shown = {0};
    for (int bit = 0; flag_letters[bit]; bit++) {
        bool is_paired = 1 << bit & both && (old.flags & both) == both;
        if (old.flags & 1 << bit && !(is_paired && 1 << bit == IS_ONE_LINE))
            builder_append_char(&shown, is_paired ? 'p' : flag_letters[bit]);
    }
    builder_append_char(&shown, old.syntax);
    return value_string(builder_finish(&shown));
}

/* Copies the expression as the body of a pattern between slashes, rewriting the escapes that differ. */
static void translate_body(StringBuilder *source, Span body)
{
    for (size_t i = 0; i < body.length; i++) {
        char c = body.data[i];
        char next = c == '\\' && i + 1 < body.length ? body.data[++i] : '\0';
        if (next == 'h' || next == 'H') {
            builder_append_chars(source, next == 'h' ? "\\p{AHex}" : "\\P{AHex}");
        } else if (next == 'u' && body.length - i > 4) {
            builder_printf(source, "\\x{%.4s}", body.data + i + 1);
            i += 4;
        } else if (c == '/') {
            builder_append(source, SPAN("\\/"));
        } else {
            builder_append(source, (Span){(char[]){c, next}, c == '\\' ? 2 : 1});
        }
    }
}

static bool has_angled_name(const char *body)
{
    while ((body = strstr(body, "(?<")) && (body[3] == '=' || body[3] == '!'))
        body++;
    return body;
}

/* The same pattern as preg_match would take it. NULL after a warning or a throw. */
static String *translate(String *expression, const String *letters, RegexFlags extra)
{
    Options options = parse_options(letters);
    RegexFlags flags = options.flags | extra;
    if (flags & FINDS_LONGEST || strchr("gcbd", options.syntax))
        throw_value_error("Option \"%c\" is not supported", flags & FINDS_LONGEST ? 'l' : options.syntax);
    if (exception_pending())
        return NULL;
    if (!encoding_is_valid(regex_encoding(), expression)) {
        builtin_warning("Pattern is not valid under %s encoding", regex_encoding()->name);
        return NULL;
    }
    String *body = encoding_decode(regex_encoding(), expression);
    StringBuilder source = {0};
    bool has_names =
        strstr(body->data, "(?'") || has_angled_name(body->data); /* then only those groups capture */
    builder_append_chars(&source, flags & SKIPS_EMPTY ? "/(*NOTEMPTY)" : "/");
    translate_body(&source, string_span(body));
    builder_printf(&source, "/uJ%s%s%s%s%s%s", has_names ? "n" : "", flags & IGNORES_CASE ? "i" : "",
                   flags & IS_EXTENDED ? "x" : "", flags & DOT_MATCHES_ALL ? "s" : "",
                   flags & IS_ONE_LINE ? "" : "m", flags & IS_ANCHORED ? "A" : "");
    string_release(body);
    return builder_finish(&source);
}

/* Starts a matcher that owns its decoded subject. Takes `source`, which may be NULL. False if anything is
 * amiss. */
static bool start(Matcher *matcher, String *source, String *subject)
{
    const Pattern *pattern = source ? pattern_find(source) : NULL;
    string_release_nullable(source);
    if (!pattern || !encoding_is_valid(regex_encoding(), subject))
        return false;
    *matcher = matcher_start(pattern, encoding_decode(regex_encoding(), subject), 0);
    return true;
}

/* Searches from an offset, without regard to earlier matches. */
static bool search_from(Matcher *matcher, size_t offset)
{
    while (offset < matcher->subject->length && utf8_is_continuation(matcher->subject->data[offset]))
        offset++;
    matcher->offset = offset;
    matcher->follows_empty_match = false;
    return offset <= matcher->subject->length && matcher_next(matcher);
}

static Value encoded(Span text)
{
    return value_string(encoding_encode(regex_encoding(), string_new(text)));
}

/* Of the groups with this name, the last that took part, or else the last; SIZE_MAX if there is none. */
static size_t group_named(const Matcher *matcher, Span name)
{
    size_t found = SIZE_MAX;
    for (size_t group = 0; matcher->pattern->names && group < matcher->pattern->group_count; group++) {
        const String *own = matcher->pattern->names[group];
        if (own && string_equal_span(own, name) &&
            (matcher_has_group(matcher, group) || !matcher_has_group(matcher, found)))
            found = group;
    }
    return found;
}

static Value group_value(const Matcher *matcher, size_t group, bool empty_is_false)
{
    Span text = matcher_group(matcher, group);
    return !text.length && empty_is_false ? value_bool(false) : encoded(text);
}

typedef enum GroupStyle { EMPTY_AS_FALSE, UNSET_AS_FALSE, ALL_AS_STRINGS } GroupStyle;

static Array *list_groups(const Matcher *matcher, GroupStyle style)
{
    const Pattern *pattern = matcher->pattern;
    Array *groups = array_new(pattern->group_count);
    for (size_t group = 0; group < pattern->group_count; group++) {
        bool empty_is_false =
            style == EMPTY_AS_FALSE || (style == UNSET_AS_FALSE && !matcher_has_group(matcher, group));
        array_push_reserved(groups, group_value(matcher, group, empty_is_false));
    }
    for (size_t group = 0; pattern->names && group < pattern->group_count; group++) {
        String *name = pattern->names[group];
        if (name)
            array_set_name(&groups, name,
                           group_value(matcher, group_named(matcher, string_span(name)), true));
    }
    return groups;
}

static Value find(String *source, String *subject, Value *matches)
{
    Matcher matcher;
    bool is_started = start(&matcher, source, subject);
    bool is_found = is_started && matcher_next(&matcher);
    if (matches)
        place_assign(matches, value_array(is_found ? list_groups(&matcher, EMPTY_AS_FALSE) : array_empty()));
    if (is_started)
        string_release(matcher.subject);
    return value_bool(is_found);
}

Value php_mb_ereg(String *pattern, String *string, Value *matches)
{
    if (!pattern->length)
        return throw_argument_value_error(1, "must not be empty");
    return find(translate(pattern, NULL, 0), string, matches);
}

Value php_mb_eregi(String *pattern, String *string, Value *matches)
{
    if (!pattern->length)
        return throw_argument_value_error(1, "must not be empty");
    return find(translate(pattern, NULL, IGNORES_CASE), string, matches);
}

Value php_mb_ereg_match(String *pattern, String *string, String *options)
{
    return find(translate(pattern, options, IS_ANCHORED), string, NULL);
}

/* Reads "\1", "\k<name>" or "\k'name'"; returns its end, or NULL if it names no group. */
static const char *parse_reference(const Matcher *matcher, const char *at, size_t *group)
{
    const char *close = at + 1;
    if (at[1] == 'k' && (at[2] == '<' || at[2] == '\'') &&
        (close = strchr(at + 3, at[2] == '<' ? '>' : '\''))) {
        bool is_number = close > at + 3 && at + 3 + strspn(at + 3, "0123456789") == close;
        *group = is_number ? strtoul(at + 3, NULL, 10) : group_named(matcher, span_between(at + 3, close));
        if (is_number && *group && matcher->pattern->names)
            return NULL;
    } else {
        *group = char_is_digit(at[1]) && (at[1] == '0' || !matcher->pattern->names) ? (size_t)(at[1] - '0')
                                                                                    : SIZE_MAX;
    }
    return *group < matcher->pattern->group_count ? close + 1 : NULL;
}

static void append_template(StringBuilder *result, const Matcher *matcher, const String *template)
{
    for (const char *at = template->data; at < template->data + template->length;) {
        size_t group;
        const char *after = *at == '\\' ? parse_reference(matcher, at, &group) : NULL;
        Span piece = after ? matcher_group(matcher, group) : (Span){at, 1};
        builder_append(result, piece);
        at = after ? after : span_end(piece);
    }
}

static void append_callback_result(StringBuilder *result, const Matcher *matcher, const Callable *callback)
{
    Value groups = value_array(list_groups(matcher, ALL_AS_STRINGS));
    Value replacement = callable_call(callback, &groups, 1);
    String *bytes = exception_pending() ? NULL : value_to_string(replacement);
    value_release(replacement);
    if (bytes) {
        String *text = encoding_decode(regex_encoding(), bytes);
        builder_append_string(result, text);
        string_release(text);
        string_release(bytes);
    }
}

static Value replace(String *source, String *subject, String *replacement, const Callable *callback)
{
    Matcher matcher;
    if (!start(&matcher, source, subject))
        return encoding_is_valid(regex_encoding(), subject) ? value_bool(false) : value_null();
    String *template = replacement ? encoding_decode(regex_encoding(), replacement) : NULL;
    StringBuilder result = {0};
    size_t copied = 0;
    pattern_pin(matcher.pattern);
    for (size_t from = 0; !exception_pending() && search_from(&matcher, from); from = MAX(copied, from + 1)) {
        builder_append(&result, (Span){matcher.subject->data + copied, matcher.bounds[0] - copied});
        copied = matcher.offset;
        if (template)
            append_template(&result, &matcher, template);
        else
            append_callback_result(&result, &matcher, callback);
    }
    pattern_unpin(matcher.pattern);
    builder_append(&result, span_from(string_span(matcher.subject), copied));
    Value text = matcher.has_failed ? value_bool(false) : encoded(builder_span(&result));
    builder_discard(&result);
    string_release_nullable(template);
    string_release(matcher.subject);
    return text;
}

Value php_mb_ereg_replace(String *pattern, String *replacement, String *string, String *options)
{
    return replace(translate(pattern, options, 0), string, replacement, NULL);
}

Value php_mb_eregi_replace(String *pattern, String *replacement, String *string, String *options)
{
    return replace(translate(pattern, options, IGNORES_CASE), string, replacement, NULL);
}

Value php_mb_ereg_replace_callback(String *pattern, const Callable *callback, String *string, String *options)
{
    return replace(translate(pattern, options, 0), string, NULL, callback);
}

Value php_mb_split(String *pattern, String *string, int64_t limit)
{
    Matcher matcher;
    if (!start(&matcher, translate(pattern, NULL, 0), string))
        return value_bool(false);
    Span text = string_span(matcher.subject);
    Array *pieces = array_empty();
    size_t piece = 0;
    uint64_t cuts = (uint64_t)(limit > 0 ? limit - 1 : limit);
    for (size_t from = 0; cuts && from < text.length && search_from(&matcher, from);
         from = MAX(piece, from + 1)) {
        if (matcher.offset <= from || matcher.bounds[0] == text.length)
            continue;
        array_append(&pieces, encoded((Span){text.data + piece, matcher.bounds[0] - piece}));
        piece = matcher.offset;
        cuts--;
    }
    array_append(&pieces, encoded(span_from(text, piece)));
    string_release(matcher.subject);
    if (!matcher.has_failed)
        return value_array(pieces);
    array_release(pieces);
    return value_bool(false);
}

/* Searching step by step. Positions count the bytes of the subject as it was given. */

static bool set_search_pattern(String *pattern, const String *options)
{
    String *source = translate(pattern, options, 0);
    bool is_valid = source && pattern_find(source);
    string_release_nullable(is_valid ? state()->source : source);
    if (is_valid)
        state()->source = source;
    return is_valid;
}

static void set_search_groups(Array *groups)
{
    array_release_nullable(state()->groups);
    state()->groups = groups;
}

Value php_mb_ereg_search_init(String *string, String *pattern, String *options)
{
    if (pattern && !pattern->length)
        return throw_argument_value_error(2, "must not be empty");
    if (pattern && !set_search_pattern(pattern, options))
        return value_bool(false);
    bool is_valid = encoding_is_valid(regex_encoding(), string);
    string_release_nullable(state()->subject);
    state()->subject = string_retain(string);
    state()->position = is_valid ? 0 : string->length;
    set_search_groups(NULL);
    return value_bool(is_valid);
}

/* The length of the first bytes of a string, in the other form. */
static size_t converted_length(const String *string, size_t length, bool decodes)
{
    if (regex_encoding()->codec == CODEC_UTF8 || length > string->length)
        return length;
    String *prefix = string_new((Span){string->data, length});
    String *other = decodes ? encoding_decode(regex_encoding(), prefix)
                            : encoding_encode(regex_encoding(), string_retain(prefix));
    length = other->length;
    string_release(other);
    string_release(prefix);
    return length;
}

/* Finds the next match, and gives its start and length. */
static bool search_on(String *pattern, const String *options, size_t range[2])
{
    RegexState *search = state();
    Matcher matcher;
    set_search_groups(NULL);
    if (pattern && !set_search_pattern(pattern, options))
        return false;
    if (!search->source || !search->subject) {
        throw_plain_error("No %s was provided", search->source ? "string" : "pattern");
        return false;
    }
    if (!start(&matcher, string_retain(search->source), search->subject))
        return false;
    bool is_found = search_from(&matcher, converted_length(search->subject, search->position, true));
    search->position =
        is_found ? converted_length(matcher.subject, matcher.offset, false) : search->subject->length;
    if (is_found) {
        range[0] = converted_length(matcher.subject, matcher.bounds[0], false);
        range[1] = search->position - range[0];
        set_search_groups(list_groups(&matcher, UNSET_AS_FALSE));
    }
    string_release(matcher.subject);
    return is_found;
}

Value php_mb_ereg_search(String *pattern, String *options)
{
    return value_bool(search_on(pattern, options, (size_t[2]){0}));
}

Value php_mb_ereg_search_pos(String *pattern, String *options)
{
    size_t range[2];
    if (!search_on(pattern, options, range))
        return value_bool(false);
    return capture_with_offset(value_int((int64_t)range[0]), (int64_t)range[1]);
}

Value php_mb_ereg_search_getregs(void)
{
    return state()->groups ? value_array(array_retain(state()->groups)) : value_bool(false);
}

Value php_mb_ereg_search_regs(String *pattern, String *options)
{
    search_on(pattern, options, (size_t[2]){0});
    return php_mb_ereg_search_getregs();
}

Value php_mb_ereg_search_getpos(void)
{
    return value_int((int64_t)state()->position);
}

Value php_mb_ereg_search_setpos(int64_t offset)
{
    const String *subject = state()->subject;
    if (offset < 0 && subject)
        offset += subject->length;
    if (offset < 0 || (subject && offset > subject->length))
        return throw_argument_value_error(1, "is out of range");
    state()->position = (size_t)offset;
    return value_bool(true);
}
