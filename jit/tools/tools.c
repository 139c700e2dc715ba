#include "jit/tools/tools.h"

#include "jit/tools/gdb.h"
#include "jit/tools/perf.h"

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
