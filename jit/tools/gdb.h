/* kiln.gdb: GDB's JIT interface, a list of ELF objects in memory. All of this is thread-safe. */
#pragma once

#include "jit/tools/source_map.h"

/* Describes the stubs, and how to unwind any code in the cache. */
void gdb_open(const CodeCache *cache);
/* Part of gdb_open, and to be done again whenever the cache is mapped anew. */
void gdb_allow_breakpoints(const CodeCache *cache);
void gdb_add_translation(Translation *translation);
void gdb_remove_translation(Translation *translation);
