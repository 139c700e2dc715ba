/*
 * Patterns that are one class of characters, perhaps repeated, anchored or captured: /\s+/, /^[a-z_]+$/i.
 *
 * These are the commonest patterns, and their matches are so short that entering PCRE2 costs more than
 * searching. They never backtrack, so a table of bytes is all that they need. PCRE2 itself fills the
 * table, by matching each byte alone.
 */
#pragma once

#include "vm/value/string.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* Bits, so that several can be tested at once. In UTF-8, a byte beyond ASCII says too little. */
typedef enum __attribute__((packed)) ByteRole {
    BYTE_OUTSIDE = 0,
    BYTE_INSIDE = 1,
    BYTE_UNKNOWN = 2
} ByteRole;

typedef enum RunStart { RUN_ANYWHERE, RUN_AT_OFFSET, RUN_AT_SUBJECT } RunStart;
typedef enum RunEnd { RUN_ENDS_ANYWHERE, RUN_ENDS_LINE, RUN_ENDS_SUBJECT } RunEnd;

typedef struct RunPattern {
    ByteRole roles[256];
    RunStart start;
    RunEnd end;
    bool is_repeated, may_be_empty;
} RunPattern;

/* From malloc; NULL for any other pattern. `code` has been through the JIT. */
RunPattern *run_pattern_new(Span body, uint32_t options, const pcre2_code *code);

typedef enum RunResult { RUN_NOT_FOUND, RUN_FOUND, RUN_UNDECIDED } RunResult;

ALWAYS_INLINE size_t run_skip_outsiders(const ByteRole *roles, const unsigned char *text, size_t at,
                                        size_t length)
{
    for (; at + 4 <= length; at += 4) {
        uint32_t four = roles[text[at]] | roles[text[at + 1]] << 8 | roles[text[at + 2]] << 16 |
                        (uint32_t)roles[text[at + 3]] << 24;
        if (four)
            return at + (size_t)__builtin_ctz(four) / 8;
    }
    while (at < length && roles[text[at]] == BYTE_OUTSIDE)
        at++;
    return at;
}

ALWAYS_INLINE bool run_may_end_at(const RunPattern *run, const String *subject, size_t end)
{
    return run->end == RUN_ENDS_ANYWHERE || end == subject->length ||
           (run->end == RUN_ENDS_LINE && end + 1 == subject->length && subject->data[end] == '\n');
}

/* Sets the start and end of the match in `bounds`. */
ALWAYS_INLINE RunResult run_search(const RunPattern *run, const String *subject, size_t at, size_t *bounds)
{
    const unsigned char *text = (const unsigned char *)subject->data;
    size_t length = subject->length;
    if (run->start == RUN_AT_SUBJECT && at)
        return RUN_NOT_FOUND;
    do {
        size_t start = run->start == RUN_ANYWHERE ? run_skip_outsiders(run->roles, text, at, length) : at;
        size_t limit = run->is_repeated ? length : MIN(start + 1, length);
        for (at = start; at < limit && run->roles[text[at]] == BYTE_INSIDE;)
            at++;
        if (UNLIKELY(at < limit && run->roles[text[at]] == BYTE_UNKNOWN))
            return RUN_UNDECIDED;
        if ((at > start || run->may_be_empty) && run_may_end_at(run, subject, at)) {
            bounds[0] = start;
            bounds[1] = at;
            return RUN_FOUND;
        }
    } while (run->start == RUN_ANYWHERE && at < length);
    return RUN_NOT_FOUND;
}
