/*
 * Each report is built as JSON, which is what --json prints and the page embeds, and its text is
 * printed from that. docs/profiles.md shows them.
 */
#pragma once

#include "host/prof/json.h"

#include <stdio.h>

/* Of the lists that are ranked, a report keeps the first `limit` entries. */
json_t *summary_report(const Profile *profile, size_t limit);
json_t *exits_report(const Profile *profile, size_t limit);
json_t *diff_report(const Profile *before, const Profile *after, size_t limit);
json_t *function_report(const Profile *profile, const Function *function);
/* The tree of sampled calls, without those that took under `least_share` of the time. */
json_t *flame_report(const Profile *profile, double least_share);

void print_summary(const json_t *report);
void print_exits(const json_t *report);
void print_diff(const json_t *report);
void print_function(const json_t *report);
void write_flame_svg(const json_t *report, Text *out);
/* A line for each stack, with its microseconds, as other flame graph tools read. */
void write_folded_stacks(const json_t *report, Text *out);
void write_page(const Profile *profile, const char *title, Text *out);

/* rows.c: what several reports say of a function. */

/* Its name, place, tier and totals. */
json_t *function_row(const Profile *profile, const Function *function);
/* Whether the profile says any more of it than its name. */
bool function_has_run(const Function *function);
/* `time` may be NULL. Adds nothing unless the profile has samples. */
void add_time_members(const Profile *profile, json_t *json, const Time *time);
/* The functions that have run, hottest first. free() the result. */
const Function **hottest_functions(const Profile *profile, size_t *count);
/* Takes the rows, and gives the first of them by the size of a member, largest first. */
json_t *ranked_by(json_t *rows, const char *member, size_t limit);

/* region_graph.c: its basic blocks, their edges, and the likeliest path from its entry. */
json_t *region_blocks(const Function *function, const Region *region);

/* text.c */

/* printf, but a control character from the profile cannot reach the terminal. */
void print(const char *format, ...) PRINTF_LIKE(1, 2);
void print_line(const char *format, ...) PRINTF_LIKE(1, 2);
void print_end_of_line(void);
/* The rest of an exit's line: its instruction, and what went wrong. */
void print_exit_cause(const json_t *exit);

/* A missing member is empty or zero. */
static inline const char *text_at(const json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

static inline double number_at(const json_t *object, const char *name)
{
    return json_number_value(json_object_get(object, name));
}

static inline json_t *json_milliseconds(uint64_t microseconds)
{
    return json_real((double)microseconds / 1e3);
}

/* `item` is each element of a list, which may be NULL. */
#define json_each(item, list) \
    for (json_t * item, *item##_list = (list); item##_list; item##_list = NULL) /* NOLINT: a name */ \
        for (size_t item##_index = 0; ((item) = json_array_get(item##_list, item##_index)); item##_index++)
