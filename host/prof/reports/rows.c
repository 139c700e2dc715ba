#include "host/prof/reports/reports.h"

#include <math.h>

static const char *tier_of(const Function *function)
{
    if (!function->file)
        return function->name[0] == '[' ? "engine" : "builtin";
    if (function->regions.count)
        return "optimized";
    return function->is_inlined ? "inlined" : function->has_profile ? "profiling" : "interpreter";
}

bool function_has_run(const Function *function)
{
    return function->has_profile || function->regions.count || function->time.total;
}

/* Its share of the sampled time or, in a profile without samples, of the counted instructions. */
static double function_share(const Profile *profile, const Function *function)
{
    if (profile->sampled_time)
        return (double)function->time.self / (double)profile->sampled_time;
    return (double)function->instructions / (double)MAX(profile->instructions, 1);
}

void add_time_members(const Profile *profile, json_t *json, const Time *time)
{
    if (!profile->sampled_time || !time)
        return;
    json_object_set_new(json, "self_ms", json_milliseconds(time->self));
    json_object_set_new(json, "total_ms", json_milliseconds(time->total));
}

json_t *function_row(const Profile *profile, const Function *function)
{
    const Site *start = function_site(function, 0);
    json_t *row = json_pack("{so ss ss* so ss sf so so so so}", "id", json_count(function->id), "name",
                            function->name, "file", function->file ? function->file->path : NULL, "line",
                            json_count(function->line), "tier", tier_of(function), "share",
                            function_share(profile, function), "calls", json_count(start ? start->count : 0),
                            "instructions", json_count(function->instructions), "side_exits",
                            json_count(function->exit_count), "code_bytes", json_count(function->code_bytes));
    add_time_members(profile, row, &function->time);
    return row;
}

static int compare_heat(const void *first, const void *second)
{
    const Function *a = *(const Function *const *)first, *b = *(const Function *const *)second;
    if (a->time.self != b->time.self)
        return a->time.self > b->time.self ? -1 : 1;
    if (a->instructions != b->instructions)
        return a->instructions > b->instructions ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

const Function **hottest_functions(const Profile *profile, size_t *count)
{
    const Function **functions = checked_calloc(profile->functions.count + 1, sizeof(Function *));
    *count = 0;
    vec_each(function, &profile->functions) {
        if (function_has_run(*function))
            functions[(*count)++] = *function;
    }
    qsort(functions, *count, sizeof(Function *), compare_heat);
    return functions;
}

typedef struct Ranked {
    double size;
    size_t index;
} Ranked;

static int compare_ranked(const void *first, const void *second)
{
    const Ranked *a = first, *b = second;
    return a->size != b->size ? (a->size > b->size ? -1 : 1) : (a->index > b->index) - (a->index < b->index);
}

json_t *ranked_by(json_t *rows, const char *member, size_t limit)
{
    size_t count = json_array_size(rows);
    Ranked *order = checked_calloc(count + 1, sizeof(Ranked));
    for (size_t i = 0; i < count; i++)
        order[i] = (Ranked){fabs(number_at(json_array_get(rows, i), member)), i};
    qsort(order, count, sizeof(Ranked), compare_ranked);
    json_t *ranked = json_array();
    for (size_t i = 0; i < MIN(count, limit); i++)
        json_array_append(ranked, json_array_get(rows, order[i].index));
    free(order);
    json_decref(rows);
    return ranked;
}
