/* Finding a pattern's matches in one subject, one after another. */
#pragma once

#include "ext/pcre/pattern.h"
#include "ext/standard/encoding/utf8.h"
#include "ext/standard/string/byte_set.h"
#include "ext/standard/string/lanes.h"
#include "ext/standard/string/part.h"

/* The values of the constants PREG_*_ERROR. */
typedef enum MatchError {
    MATCH_NO_ERROR,
    MATCH_INTERNAL_ERROR,
    MATCH_BACKTRACK_LIMIT,
    MATCH_RECURSION_LIMIT,
    MATCH_BAD_UTF8,
    MATCH_BAD_UTF8_OFFSET,
    MATCH_JIT_STACK_LIMIT,
} MatchError;

typedef enum CaptureFlags { CAPTURE_OFFSETS = 256, CAPTURE_UNMATCHED_AS_NULL = 512 } CaptureFlags;

typedef struct Matcher {
    const Pattern *pattern;
    String *subject;
    size_t offset; /* where the next search starts */
    /* The start and end of each group. They belong to the thread: any other match overwrites them. */
    const size_t *bounds;
    uint32_t count; /* of the groups up to the last one that took part */
    bool follows_empty_match;
    bool is_checked; /* the subject needs no check for valid UTF-8 */
    bool needs_pcre; /* the subject has what a RunPattern cannot decide */
    bool has_failed; /* preg_last_error says why */
} Matcher;

/* What PCRE2 needs for a match, kept by each thread from one request to the next. */
typedef struct MatchWorkspace {
    pcre2_match_data *data;
    size_t *bounds;
    uint32_t group_capacity;
    uint32_t direct_capacity; /* the same if all is ready for the JIT, otherwise zero */
    bool uses_jit;
    bool has_settings; /* those of the current request */
    MatchError last_error;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
} MatchWorkspace;

extern _Thread_local MatchWorkspace match_workspace __attribute__((tls_model("initial-exec")));

/* What preg_last_error will give. */
void match_error_set(MatchError error);
COLD void match_error_from_code(int code);

/* pattern_find, which also notes a failure for preg_last_error. */
static inline const Pattern *pattern_require(const String *source)
{
    const Pattern *pattern = pattern_find(source);
    if (UNLIKELY(!pattern))
        match_error_set(MATCH_INTERNAL_ERROR);
    return pattern;
}

/* The subject is borrowed, and `offset` lies within it. */
ALWAYS_INLINE Matcher matcher_start(const Pattern *pattern, String *subject, size_t offset)
{
    match_workspace.last_error = MATCH_NO_ERROR;
    bool is_checked =
        !pattern->is_utf || (string_is_utf8(subject) && !utf8_is_continuation(subject->data[offset]));
    return (Matcher){.pattern = pattern, .subject = subject, .offset = offset, .is_checked = is_checked};
}

/* One search in any circumstances; gives PCRE2's result. */
int matcher_search(Matcher *matcher);

/* Most searches of a short text fail for want of some byte, which takes less to see than entering PCRE2. */
ALWAYS_INLINE bool lacks_required_byte(const Pattern *pattern, Span text)
{
    if (!pattern->required[0] || text.length > (size_t)2 * LANE_COUNT)
        return false;
    bool is_short = text.length < LANE_COUNT;
    Lanes head = (is_short ? lanes_load_short(text) : lanes_load(text.data)) | 0x20;
    Lanes tail = is_short ? head : lanes_load(span_end(text) - LANE_COUNT) | 0x20;
    Lanes first = lanes_of(pattern->required[0]), last = lanes_of(pattern->required[1]);
    return !lanes_marks((head == first) | (tail == first)) || !lanes_marks((head == last) | (tail == last));
}

/* For when the workspace is ready and the subject checked; gives PCRE2's result. */
ALWAYS_INLINE int matcher_search_directly(Matcher *matcher, MatchWorkspace *space)
{
    const Pattern *pattern = matcher->pattern;
    const String *subject = matcher->subject;
    if (pattern->run && !matcher->needs_pcre) {
        size_t *bounds = space->bounds;
        RunResult result = run_search(pattern->run, subject, matcher->offset, bounds);
        if (result == RUN_NOT_FOUND)
            return PCRE2_ERROR_NOMATCH;
        if (LIKELY(result == RUN_FOUND)) {
            bounds[2] = bounds[0];
            bounds[3] = bounds[1];
            return (int)pattern->group_count;
        }
        matcher->needs_pcre = true;
    }
    if (!byte_set_has(&pattern->first_bytes, subject->data[matcher->offset]) ||
        lacks_required_byte(pattern, span_from(string_span(subject), matcher->offset)))
        return PCRE2_ERROR_NOMATCH;
    return pcre2_jit_match(pattern->code, (PCRE2_SPTR)subject->data, subject->length, matcher->offset, 0,
                           space->data, space->context);
}

/* False at the end, and after a failure. */
ALWAYS_INLINE bool matcher_next(Matcher *matcher)
{
    const Pattern *pattern = matcher->pattern;
    MatchWorkspace *space = &match_workspace;
    bool is_direct = pattern->group_count <= space->direct_capacity && pattern->has_jit &&
                     matcher->is_checked && !matcher->follows_empty_match;
    int result = LIKELY(is_direct) ? matcher_search_directly(matcher, space) : matcher_search(matcher);
    if (result == PCRE2_ERROR_NOMATCH)
        return false;
    const size_t *bounds = space->bounds;
    if (UNLIKELY(result <= 0 || bounds[1] < bounds[0] || bounds[0] < matcher->offset)) {
        match_error_from_code(result);
        matcher->has_failed = true;
        return false;
    }
    matcher->bounds = bounds;
    matcher->count = (uint32_t)result;
    matcher->offset = bounds[1];
    matcher->follows_empty_match = bounds[0] == bounds[1];
    matcher->is_checked = true;
    return true;
}

static inline bool matcher_has_group(const Matcher *matcher, size_t group)
{
    return group < matcher->count && matcher->bounds[2 * group] != PCRE2_UNSET;
}

/* Empty for a group that took no part. */
static inline Span matcher_group(const Matcher *matcher, size_t group)
{
    const char *text = matcher->subject->data;
    return matcher_has_group(matcher, group)
               ? span_between(text + matcher->bounds[2 * group], text + matcher->bounds[2 * group + 1])
               : (Span){text, 0};
}

/* The last (*MARK) of the match, or NULL. */
static inline const char *matcher_mark(const Matcher *matcher)
{
    return matcher->pattern->may_mark ? (const char *)pcre2_get_mark(match_workspace.data) : NULL;
}

/* [text, offset]; takes the text. */
Value capture_with_offset(Value text, int64_t offset);

/* One group, and all of them, as preg_match reports them. */
ALWAYS_INLINE Value matcher_capture(const Matcher *matcher, size_t group, CaptureFlags flags)
{
    bool is_set = matcher_has_group(matcher, group);
    Value text = is_set ? value_of_part(matcher->subject, matcher_group(matcher, group))
                 : flags & CAPTURE_UNMATCHED_AS_NULL ? value_null()
                                                     : value_string(string_empty());
    if (flags & CAPTURE_OFFSETS)
        return capture_with_offset(text, is_set ? (int64_t)matcher->bounds[2 * group] : -1);
    return text;
}

Array *matcher_captures(const Matcher *matcher, CaptureFlags flags);
