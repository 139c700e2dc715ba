#include "host/engine.h"

#include "jit/settings.h"
#include "jit/stats.h"
#include "jit/tiers/retranslate.h"

#include <fcntl.h>
#include <unistd.h>

static size_t resident_bytes(void)
{
    char text[128] = "", *rest = text;
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file >= 0 && read(file, text, sizeof(text) - 1) > 0)
        rest += strcspn(text, " "); /* past the size of the address space */
    if (file >= 0)
        close(file);
    return strtoull(rest, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

static KilnPhase current_phase(void)
{
    if (jit_settings.mode == JIT_OFF)
        return KILN_INTERPRETING;
    if (retranslate_is_running())
        return KILN_RETRANSLATING;
    return jit_stats.retranslate_all_runs || jit_stats.restored_profiles ? KILN_OPTIMIZED : KILN_WARMING_UP;
}

KilnStatistics kiln_statistics(KilnEngine *engine)
{
    uint64_t freed_bytes = jit_stats.freed_code_bytes; /* first, so that it is never the larger */
    KilnStatistics statistics = {
        .memory_bytes = resident_bytes(),
        .phase = current_phase(),
        .code_bytes = jit_stats.code_bytes - freed_bytes,
        .code_limit = jit_settings.code_limit,
        .profiling_translations = jit_stats.profiling_translations,
        .optimized_regions = jit_stats.optimized_regions,
        .side_exits = jit_stats.side_exits,
        .compile_failures = jit_stats.compile_failures,
        .retranslate_all_runs = jit_stats.retranslate_all_runs,
    };
    statistics.is_code_cache_full = jit_code_is_full();
    pthread_mutex_lock(&engine->lock);
    statistics.requests = engine->requests;
    statistics.failed_requests = engine->failed_requests;
    statistics.running_requests = engine->runs.count;
    pthread_mutex_unlock(&engine->lock);
    return statistics;
}
