/* Pieces of JSON that the file format and the reports share. */
#pragma once

#include "host/prof/model/profile.h"

static inline json_t *json_count(uint64_t count)
{
    return json_integer((json_int_t)count);
}

static inline json_t *exit_json(const Exit *exit)
{
    return json_pack("{so so ss ss so ss* ss* ss*}", "pc", json_count(exit->pc), "line",
                     json_count(exit->line), "op", exit->op, "reason", exit->reason, "count",
                     json_count(exit->count), "subject", exit->subject, "expected", exit->expected, "seen",
                     exit->seen);
}

static inline json_t *region_figures_json(const Region *region)
{
    return json_pack("{so so so so so}", "pc", json_count(region->pc), "generation",
                     json_count(region->generation), "hot_bytes", json_count(region->hot_bytes), "cold_bytes",
                     json_count(region->cold_bytes), "compile_us", json_count(region->compile_us));
}
