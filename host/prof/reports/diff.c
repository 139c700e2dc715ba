/*
 * Two profiles side by side. They are often of two releases, so functions are paired by name, and those
 * that have no name of their own also by their file's, without its folder.
 */
#include "host/prof/reports/reports.h"

static const char *const summed_members[] = {"share",      "calls",   "instructions", "side_exits",
                                             "code_bytes", "self_ms", "total_ms"};

static json_t *pair_for(json_t *pairs, const Function *function)
{
    Text key = {0};
    text_printf(&key, "%s", function->name);
    if (function->file && strchr(function->name, '{'))
        text_printf(&key, " in %s", basename(function->file->path));
    json_t *pair = json_object_get(pairs, text_chars(&key));
    if (!pair) {
        pair = json_pack("{ss sn sn}", "name", text_chars(&key), "before", "after");
        json_object_set_new(pairs, text_chars(&key), pair);
    }
    text_free(&key);
    return pair;
}

static void add_figures(json_t *sums, const json_t *row)
{
    json_t *figures = json_object();
    for (size_t i = 0; i < COUNT_OF(summed_members); i++)
        json_object_set(figures, summed_members[i], json_object_get(row, summed_members[i]));
    merge_statistics(sums, figures);
    json_decref(figures);
}

/* Shares can be compared only if they are of the same thing. */
static void add_side(json_t *pairs, const char *side, const Profile *profile, bool compares_time)
{
    Profile view = *profile;
    view.sampled_time = compares_time ? profile->sampled_time : 0;
    vec_each(function, &profile->functions) {
        if (!(compares_time ? function_has_run(*function) : (*function)->has_profile))
            continue;
        json_t *pair = pair_for(pairs, *function), *row = function_row(&view, *function);
        if (json_is_null(json_object_get(pair, side))) {
            json_object_del(row, "id");
            json_object_set(pair, side, row);
        } else {
            add_figures(json_object_get(pair, side), row);
        }
        json_decref(row);
    }
}

static json_t *changed_functions(json_t *pairs)
{
    json_t *changed = json_array(), *pair;
    const char *key;
    json_object_foreach(pairs, key, pair) {
        const json_t *before = json_object_get(pair, "before"), *after = json_object_get(pair, "after");
        double change = number_at(after, "share") - number_at(before, "share");
        json_object_set_new(pair, "share_change", json_real(change));
        if (change != 0 || strcmp(text_at(before, "tier"), text_at(after, "tier")) != 0 ||
            number_at(before, "side_exits") != number_at(after, "side_exits") ||
            number_at(before, "code_bytes") != number_at(after, "code_bytes"))
            json_array_append(changed, pair);
    }
    return changed;
}

static void add_changed_statistics(json_t *changes, json_t *names, const json_t *before, const json_t *after)
{
    const char *name;
    json_t *value;
    json_object_foreach(names, name, value) {
        if (json_is_number(value) && number_at(before, name) != number_at(after, name))
            json_object_set_new(changes, name,
                                json_pack("{sO? sO?}", "before", json_object_get(before, name), "after",
                                          json_object_get(after, name)));
    }
}

json_t *diff_report(const Profile *before, const Profile *after, size_t limit)
{
    bool compares_time = before->sampled_time && after->sampled_time;
    json_t *pairs = json_object(), *stats = json_object();
    add_side(pairs, "before", before, compares_time);
    add_side(pairs, "after", after, compares_time);
    json_t *changed = changed_functions(pairs);
    json_decref(pairs);
    add_changed_statistics(stats, before->stats, before->stats, after->stats);
    add_changed_statistics(stats, after->stats, before->stats, after->stats);
    size_t count = json_array_size(changed);
    return json_pack("{ss so so so}", "share_of", compares_time ? "time" : "instructions", "stats", stats,
                     "changed", json_count(count), "functions", ranked_by(changed, "share_change", limit));
}

static const char *tier_in(const json_t *side)
{
    return json_is_null(side) ? "absent" : text_at(side, "tier");
}

static void print_pair(const json_t *pair)
{
    const json_t *before = json_object_get(pair, "before"), *after = json_object_get(pair, "after");
    print("%6.1f%% %6.1f%% %+7.1f %+8.0f %+8.0f  %s", 100 * number_at(before, "share"),
          100 * number_at(after, "share"), 100 * number_at(pair, "share_change"),
          number_at(after, "side_exits") - number_at(before, "side_exits"),
          number_at(after, "code_bytes") - number_at(before, "code_bytes"), text_at(pair, "name"));
    if (strcmp(tier_in(before), tier_in(after)) != 0)
        print("  (%s -> %s)", tier_in(before), tier_in(after));
    print_end_of_line();
}

void print_diff(const json_t *report)
{
    json_t *stats = json_object_get(report, "stats"), *change;
    const char *name;
    if (json_object_size(stats))
        print_line("%-24s %14s %14s", "statistic", "before", "after");
    json_object_foreach(stats, name, change)
        print_line("%-24s %14.0f %14.0f", name, number_at(change, "before"), number_at(change, "after"));
    if (json_object_size(stats))
        print_end_of_line();
    if (!number_at(report, "changed")) {
        print_line("No function differs.");
        return;
    }
    print_line("%.0f functions differ. By the change in their share of the %s:", number_at(report, "changed"),
               text_at(report, "share_of"));
    print_line("%7s %7s %7s %8s %8s  %s", "before", "after", "change", "exits", "bytes", "function");
    json_each(pair, json_object_get(report, "functions"))
        print_pair(pair);
}
