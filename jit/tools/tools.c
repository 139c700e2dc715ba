#include "jit/tools/tools.h"

#include "jit/tools/crash.h"
#include "jit/tools/gdb.h"
#include "jit/tools/perf.h"
#include "jit/tools/sampler.h"

void tools_start(void)
{
    crash_reports_start();
    if (jit_settings.sample_path)
        sampler_start();
}

void tools_request_begins(void)
{
    crash_reports_prepare_thread();
    sampler_resume();
}

void tools_request_ends(void)
{
    sampler_pause();
}

void tools_follow_fork(void)
{
    sampler_follow_fork();
    if (jit_code_cache && jit_settings.perf)
        perf_follow_fork();
    if (jit_code_cache && jit_settings.tells_gdb)
        gdb_allow_breakpoints(jit_code_cache);
}

void tools_add_code_cache(CodeCache *cache)
{
    if (jit_settings.perf)
        perf_open(cache);
    if (jit_settings.tells_gdb)
        gdb_open(cache);
}

void tools_add_translation(Translation *translation, const IrUnit *unit, const OriginMarks *marks)
{
    translation->source_map = source_map_new(translation, unit, marks);
    if (jit_settings.perf)
        perf_add_translation(translation);
    if (jit_settings.tells_gdb)
        gdb_add_translation(translation);
}

bool tools_let_go_of(Translation *translation)
{
    /* A map does not say when an address had which name. */
    if (jit_settings.perf == PERF_MAP)
        return false;
    gdb_remove_translation(translation);
    return true;
}
