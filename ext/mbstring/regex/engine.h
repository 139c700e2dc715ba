/* Oniguruma, with the request's encoding, options, limits and compiled patterns. */
#pragma once

#include "ext/mbstring/encoding.h"
#include "vm/builtin/shared_library.h"
#include "vm/value/resource.h"

#include <oniguruma.h>

// clang-format off
#define ONIGURUMA_SYMBOLS(X) \
    X(onig_initialize) X(onig_new) X(onig_free) X(onig_error_code_to_str) X(onig_version) \
    X(onig_search_with_param) X(onig_match_with_param) X(onig_region_new) X(onig_region_free) \
    X(onig_new_match_param) X(onig_free_match_param) X(onig_initialize_match_param) \
    X(onig_set_match_stack_limit_size_of_match_param) X(onig_set_retry_limit_in_match_of_match_param) \
    X(onig_foreach_name) X(onig_name_to_backref_number) X(onig_noname_group_capture_is_active) \
    X(onig_get_encoding)
// clang-format on
SHARED_LIBRARY_DECLARE(oniguruma, ONIGURUMA_SYMBOLS);

/* A compiled pattern is a hidden resource. Null options mean the defaults. NULL after a warning or a throw.
 */
Resource *regex_compile(String *pattern, const String *options, OnigOptionType extra);
/* False if it threw. */
bool regex_check_options(const String *options);
/* Whether the text is valid in the encoding that mb_regex_encoding has set. */
bool regex_accepts(String *text);

/* A match is good until the next search. */
typedef struct RegexMatch {
    OnigRegex regex;
    const String *subject;
    const OnigRegion *region;
    int status; /* negative if there was no match, and below ONIG_MISMATCH for an error */
} RegexMatch;

RegexMatch regex_search(const Resource *pattern, const String *subject, size_t offset, bool is_anchored);
/* If the search ended in an error: warns, with the name that PHP has for the place, and gives true. */
bool regex_has_failed(const RegexMatch *match, const char *place);
