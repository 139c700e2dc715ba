/* What the writer and the reader of saved profiles agree on. docs/profiles.md specifies the format. */
#pragma once

#include "profiling/dump/lines.h"
#include "profiling/profile.h"

/* Files, classes, shapes and functions are each numbered from 1. Of a class or shape, 0 means several. */
typedef uint32_t DumpId;

/* Of its bytecode, which a site's offset means nothing without. */
uint64_t dump_code_hash(const FuncDecl *decl);
