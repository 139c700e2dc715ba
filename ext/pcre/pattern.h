/*
 * Compiled regular expressions, and their cache.
 *
 * A Pattern is immutable and shared by all threads. The process keeps a bounded table of them behind a
 * lock; in front of that each thread has a direct-mapped table, in which a literal is found by its address.
 */
#pragma once

#include "ext/pcre/run.h"
#include "ext/standard/string/byte_set.h"
#include "vm/value/intern.h"
#include "vm/value/string.h"

typedef struct Pattern {
    pcre2_code *code;
    RunPattern *run;      /* or NULL */
    uint32_t group_count; /* with the whole match */
    uint32_t name_count;
    String **names; /* per group, interned or NULL; NULL itself if no group has one */
    bool is_utf;
    bool has_jit;
    bool may_mark;         /* it may hold a verb such as (*MARK:name) */
    StringHolder strings;  /* those names */
    bool may_repeat_names; /* several groups may share one */
    bool depends_on_start; /* it may be anchored to where the search starts */
    ByteSet first_bytes;   /* where a search starts; all of them unless the pattern is anchored */
    char required[2];      /* each match has these bytes, if case is ignored by setting bit 5; or zeroes */
    _Atomic uint32_t owners;
    uint32_t source_length;
    char source[];
} Pattern;

/* From "/body/flags", with one owner. NULL after a warning. */
Pattern *pattern_compile(const String *source);
void pattern_release(Pattern *pattern);

/*
 * NULL after a warning. The result is borrowed until this thread next looks one up, which any PHP code
 * may do: around that, pin it.
 */
const Pattern *pattern_find(const String *source);
void pattern_pin(const Pattern *pattern);
void pattern_unpin(const Pattern *pattern);
