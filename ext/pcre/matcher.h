/* Finding a pattern's matches in one subject, one after another. */
#pragma once

#include "ext/pcre/pattern.h"
#include "ext/standard/string/chars.h"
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
    bool has_failed; /* preg_last_error says why */
} Matcher;

/* pattern_find, which also notes a failure for preg_last_error. */
const Pattern *pattern_require(const String *source);
/* What preg_last_error will give. */
void match_error_set(MatchError error);

/* The subject is borrowed, and `offset` lies within it. */
Matcher matcher_start(const Pattern *pattern, String *subject, size_t offset);
/* False at the end, and after a failure. */
bool matcher_next(Matcher *matcher);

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
const char *matcher_mark(const Matcher *matcher);
/* One group, and all of them, as preg_match reports them. */
Value matcher_capture(const Matcher *matcher, size_t group, CaptureFlags flags);
Array *matcher_captures(const Matcher *matcher, CaptureFlags flags);
/* [text, offset]; takes the text. */
Value capture_with_offset(Value text, int64_t offset);
