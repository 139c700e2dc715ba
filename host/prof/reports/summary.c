#include "host/prof/reports/reports.h"

static json_t *code_space(const Profile *profile)
{
    uint64_t regions = 0, hot = 0, cold = 0, microseconds = 0;
    vec_each(function, &profile->functions) {
        vec_each(region, &(*function)->regions) {
            regions++;
            hot += region->hot_bytes;
            cold += region->cold_bytes;
            microseconds += region->compile_us;
        }
    }
    return json_pack("{so so so so}", "regions", json_count(regions), "hot_bytes", json_count(hot),
                     "cold_bytes", json_count(cold), "compile_ms", json_milliseconds(microseconds));
}

static json_t *functions_by_tier(const Profile *profile)
{
    int optimized = 0, inlined = 0, profiling = 0;
    vec_each(function, &profile->functions) {
        if ((*function)->regions.count)
            optimized++;
        else if ((*function)->has_profile)
            ++*((*function)->is_inlined ? &inlined : &profiling);
    }
    return json_pack("{si si si}", "optimized", optimized, "inlined", inlined, "profiling", profiling);
}

static json_t *time_by_tier(const Profile *profile)
{
    if (!profile->sampled_time)
        return NULL;
    json_t *tiers = json_object();
    for (SampleTier tier = 0; tier < SAMPLE_TIER_COUNT; tier++)
        json_object_set_new(tiers, sample_tier_names[tier], json_milliseconds(profile->tier_times[tier]));
    return json_pack("{so so}", "total_ms", json_milliseconds(profile->sampled_time), "tier_ms", tiers);
}

json_t *summary_report(const Profile *profile, size_t limit)
{
    size_t count;
    const Function **functions = hottest_functions(profile, &count);
    json_t *hottest = json_array();
    for (size_t i = 0; i < MIN(count, limit); i++)
        json_array_append_new(hottest, function_row(profile, functions[i]));
    free(functions);
    return json_pack("{so so so* sO so}", "tiers", functions_by_tier(profile), "code", code_space(profile),
                     "time", time_by_tier(profile), "stats", profile->stats, "hottest", hottest);
}

static void print_time(const json_t *time)
{
    double total = number_at(time, "total_ms");
    print("time        %.0f ms:", total);
    for (SampleTier tier = 0; tier < SAMPLE_TIER_COUNT; tier++) {
        const char *name = sample_tier_names[tier];
        print("%s %.1f%% %s", tier ? "," : "",
              100 * number_at(json_object_get(time, "tier_ms"), name) / total, name);
    }
    print_end_of_line();
}

static void print_hottest(json_t *rows, bool has_time)
{
    print_line("%6s %s%13s %10s %7s %8s  %-11s  %s", "share", has_time ? "  self ms  total ms " : "",
               "instructions", "calls", "exits", "bytes", "tier", "function");
    json_each(row, rows) {
        print("%5.1f%% ", 100 * number_at(row, "share"));
        if (has_time)
            print("%9.0f %9.0f ", number_at(row, "self_ms"), number_at(row, "total_ms"));
        print("%13.0f %10.0f %7.0f %8.0f  %-11s  %s", number_at(row, "instructions"), number_at(row, "calls"),
              number_at(row, "side_exits"), number_at(row, "code_bytes"), text_at(row, "tier"),
              text_at(row, "name"));
        if (text_at(row, "name")[0] == '{')
            print(" in %s", text_at(row, "file"));
        print_end_of_line();
    }
}

void print_summary(const json_t *report)
{
    const json_t *tiers = json_object_get(report, "tiers"), *code = json_object_get(report, "code");
    const json_t *stats = json_object_get(report, "stats"), *time = json_object_get(report, "time");
    print_line("tiers       %.0f functions optimized, %.0f only inlined, %.0f still profiling; %.0f calls "
               "ran unoptimized",
               number_at(tiers, "optimized"), number_at(tiers, "inlined"), number_at(tiers, "profiling"),
               number_at(stats, "unoptimized_calls"));
    print_line("code space  %.0f regions, %.1f KB hot and %.1f KB cold; %.1f KB made in all, %.1f KB freed",
               number_at(code, "regions"), number_at(code, "hot_bytes") / 1024,
               number_at(code, "cold_bytes") / 1024, number_at(stats, "code_bytes") / 1024,
               number_at(stats, "freed_code_bytes") / 1024);
    print_line("compiler    %.0f ms, %.0f calls inlined, %.0f side exits, %.0f regions selected again",
               number_at(stats, "compile_ms"), number_at(stats, "inlined_calls"),
               number_at(stats, "side_exits"), number_at(stats, "reselected_regions"));
    if (time)
        print_time(time);
    print_end_of_line();
    print_line("Hottest functions, by %s:",
               time ? "their own time" : "instructions run while being profiled");
    print_hottest(json_object_get(report, "hottest"), time);
}
