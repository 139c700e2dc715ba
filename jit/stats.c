#include "jit/stats.h"

#include <inttypes.h>

JitStats jit_stats;

static double milliseconds(uint64_t nanoseconds)
{
    return (double)nanoseconds / 1e6;
}

void stats_to_json(Text *out)
{
    text_printf(out, "{\n");
#define X(name) text_printf(out, "  \"" #name "\": %" PRIu64 ",\n", atomic_load(&jit_stats.name));
    JIT_COUNTERS(X)
#undef X
    text_printf(out, "  \"compile_ms\": %.3f,\n  \"pass_ms\": {",
                milliseconds(jit_stats.compile_nanoseconds));
    for (PassId pass = 0; pass < PASS_COUNT; pass++)
        text_printf(out, "%s\"%s\": %.3f", pass ? ", " : "", pass_names[pass],
                    milliseconds(jit_stats.pass_nanoseconds[pass]));
    text_printf(out, "}\n}\n");
}

bool jit_code_is_full(void)
{
    uint64_t at_refusal = jit_stats.code_bytes_at_refusal, freed = jit_stats.freed_code_bytes;
    if (at_refusal && jit_stats.code_bytes - freed < at_refusal / 2)
        jit_stats.code_bytes_at_refusal = at_refusal = 0;
    return at_refusal;
}
