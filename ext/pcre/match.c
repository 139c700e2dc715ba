/* The functions that search: preg_match, preg_match_all, preg_split and preg_grep; and preg_quote. */
#include "ext/pcre/matcher.h"

#include "ext/pcre/pcre.stub.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <inttypes.h>

enum { ORDER_MASK = 0xFF, ORDER_BY_PATTERN = 1, ORDER_BY_SET = 2 };
enum { SPLIT_NO_EMPTY = 1, SPLIT_DELIMITERS = 2, SPLIT_OFFSETS = 4 };
enum { GREP_INVERT = 1 };

COLD static Value refuse_arguments(Value *matches, bool has_bad_flags, int64_t offset)
{
    if (matches && !place_assign(matches, value_array(array_empty())))
        return value_thrown();
    if (offset == INT64_MIN)
        return throw_argument_value_error(5, "must be greater than %" PRId64, INT64_MIN);
    if (has_bad_flags)
        return throw_argument_value_error(4, "must be a PREG_* constant");
    match_error_set(MATCH_INTERNAL_ERROR);
    return value_bool(false);
}

static bool is_bad_offset(const String *subject, int64_t offset)
{
    return offset > subject->length || offset == INT64_MIN;
}

static size_t start_offset(const String *subject, int64_t offset)
{
    return (size_t)(offset < 0 ? MAX(offset + subject->length, 0) : offset);
}

Value php_preg_match(String *regex, String *subject, Value *matches, int64_t flags, int64_t offset)
{
    const Pattern *pattern = pattern_require(regex);
    if (UNLIKELY(!pattern))
        return value_bool(false);
    if (UNLIKELY(flags & ORDER_MASK || is_bad_offset(subject, offset)))
        return refuse_arguments(matches, flags & ORDER_MASK, offset);
    Matcher matcher = matcher_start(pattern, subject, start_offset(subject, offset));
    bool is_found = matcher_next(&matcher);
    if (matches)
        place_assign(matches,
                     value_array(is_found ? matcher_captures(&matcher, (CaptureFlags)flags) : array_empty()));
    return matcher.has_failed ? value_bool(false) : value_int(is_found);
}

static Array *collect_by_set(Matcher *matcher, CaptureFlags flags, int64_t *count)
{
    Array *sets = array_empty();
    for (; matcher_next(matcher); ++*count)
        array_append(&sets, value_array(matcher_captures(matcher, flags)));
    return sets;
}

/* Takes the list of columns. */
static Array *name_columns(const Pattern *pattern, Array *columns)
{
    Array *named = array_new_hash(pattern->group_count + pattern->name_count);
    for (uint32_t group = 0; group < pattern->group_count; group++) {
        Value column = array_list_values(columns)[group];
        if (pattern->names[group])
            array_set_name(&named, pattern->names[group], value_retain(column));
        array_add_new(&named, key_of_int(group), value_retain(column));
    }
    array_release(columns);
    return named;
}

static Array *collect_by_pattern(Matcher *matcher, CaptureFlags flags, int64_t *count)
{
    const Pattern *pattern = matcher->pattern;
    Array *columns = array_new(pattern->group_count);
    Array *marks = array_empty();
    for (uint32_t group = 0; group < pattern->group_count; group++)
        array_push_reserved(columns, value_array(array_empty()));
    for (; matcher_next(matcher); ++*count) {
        for (uint32_t group = 0; group < pattern->group_count; group++)
            array_append(&array_list_values(columns)[group].array, matcher_capture(matcher, group, flags));
        const char *mark = matcher_mark(matcher);
        if (mark)
            array_set_int(&marks, *count, value_from_chars(mark));
    }
    if (pattern->names)
        columns = name_columns(pattern, columns);
    if (array_count(marks))
        array_set_name(&columns, LITERAL("MARK"), value_array(marks));
    return columns;
}

Value php_preg_match_all(String *regex, String *subject, Value *matches, int64_t flags, int64_t offset)
{
    const Pattern *pattern = pattern_require(regex);
    if (!pattern)
        return value_bool(false);
    int64_t order = flags & ORDER_MASK;
    if (order > ORDER_BY_SET || is_bad_offset(subject, offset))
        return refuse_arguments(matches, order > ORDER_BY_SET, offset);
    Matcher matcher = matcher_start(pattern, subject, start_offset(subject, offset));
    int64_t count = 0;
    if (matches) {
        Array *found = (order == ORDER_BY_SET ? collect_by_set
                                              : collect_by_pattern)(&matcher, (CaptureFlags)flags, &count);
        place_assign(matches, value_array(found));
    } else {
        while (matcher_next(&matcher))
            count++;
    }
    return matcher.has_failed ? value_bool(false) : value_int(count);
}

/* Whether it was added. */
ALWAYS_INLINE bool add_piece(Array **pieces, String *subject, Span piece, int64_t offset, int64_t flags)
{
    if (!piece.length && flags & SPLIT_NO_EMPTY)
        return false;
    Value text = value_of_part(subject, piece);
    array_append(pieces, flags & SPLIT_OFFSETS ? capture_with_offset(text, offset) : text);
    return true;
}

Value php_preg_split(String *regex, String *subject, int64_t limit, int64_t flags)
{
    const Pattern *pattern = pattern_require(regex);
    if (!pattern)
        return value_bool(false);
    int64_t cuts = limit == 0 || limit == -1 ? INT64_MAX : MAX(limit, 1) - 1;
    Matcher matcher = matcher_start(pattern, subject, 0);
    Array *pieces = array_new(MIN(subject->length / 4, 15) + 1);
    size_t start = 0;
    for (; cuts > 0 && matcher_next(&matcher); start = matcher.offset) {
        cuts -= add_piece(&pieces, subject, (Span){subject->data + start, matcher.bounds[0] - start},
                          (int64_t)start, flags);
        for (size_t group = 1; flags & SPLIT_DELIMITERS && group < matcher.count; group++)
            add_piece(&pieces, subject, matcher_group(&matcher, group), (int64_t)matcher.bounds[2 * group],
                      flags);
    }
    if (matcher.has_failed) {
        array_release(pieces);
        return value_bool(false);
    }
    add_piece(&pieces, subject, span_from(string_span(subject), start), (int64_t)start, flags);
    return value_array(pieces);
}

Value php_preg_grep(String *regex, Array *array, int64_t flags)
{
    const Pattern *pattern = pattern_require(regex);
    if (!pattern)
        return value_bool(false);
    match_error_set(MATCH_NO_ERROR);
    pattern_pin(pattern);
    Array *kept = array_empty();
    array_each(entry, array) {
        String *subject = value_to_string(entry_value(entry));
        if (!subject)
            break;
        Matcher matcher = matcher_start(pattern, subject, 0);
        bool is_kept = matcher_next(&matcher) != (flags & GREP_INVERT);
        string_release(subject);
        if (matcher.has_failed)
            break;
        if (is_kept)
            array_set(&kept, entry_key(entry), value_retain(*entry.slot));
    }
    pattern_unpin(pattern);
    return value_array(kept);
}

static const bool is_special[256] = {
    ['.'] = true, ['\\'] = true, ['+'] = true, ['*'] = true,  ['?'] = true, ['['] = true,
    ['^'] = true, ['$'] = true,  ['('] = true, [')'] = true,  ['{'] = true, ['}'] = true,
    ['='] = true, ['!'] = true,  ['>'] = true, ['<'] = true,  ['|'] = true, [':'] = true,
    ['-'] = true, ['#'] = true,  [']'] = true, ['\0'] = true,
};

Value php_preg_quote(String *text, String *delimiter)
{
    char extra = delimiter ? delimiter->data[0] : '\0';
    size_t length = text->length;
    for (size_t i = 0; i < text->length; i++) {
        char c = text->data[i];
        length += LIKELY(c) ? is_special[(unsigned char)c] | (c == extra) : 3;
    }
    if (length == text->length)
        return value_string(string_retain(text));
    String *quoted = string_alloc(length);
    char *to = quoted->data;
    for (size_t i = 0; i < text->length; i++) {
        char c = text->data[i];
        *to = '\\';
        to += is_special[(unsigned char)c] | (c == extra);
        *to++ = c;
        if (UNLIKELY(!c))
            to = write_span(to - 1, SPAN("000"));
    }
    return value_string(quoted);
}
