/* What the JIT tells profilers and debuggers. Only crash reports need no setting. */
#pragma once

#include "hhir/ir/ir.h"
#include "jit/settings.h"
#include "jit/tiers/translation.h"

/* Whether translations are to have source maps. */
static inline bool tools_need_origins(void)
{
    return jit_settings.perf || jit_settings.tells_gdb || jit_settings.sample_path ||
           jit_settings.dumps & DUMP_HTML;
}

/* Once, before any request. */
void tools_start(void);
/* Around each request, on its thread. */
void tools_request_begins(void);
void tools_request_ends(void);
/* In the child, once it has its own code cache. */
void tools_follow_fork(void);

/* Before anything is compiled into it. */
void tools_add_code_cache(CodeCache *cache);
/* Once it is installed, and before it can run. `unit` kept its origins. */
void tools_add_translation(Translation *translation, const IrUnit *unit, const OriginMarks *marks);
/* Before it is freed. False if its addresses must not be used again. */
bool tools_let_go_of(Translation *translation);
