/* A function's source text, read again from its file. */
#pragma once

#include "base/text.h"
#include "vm/bytecode/decl.h"
#include "vm/value/string.h"

typedef struct DumpSource {
    const char *path; /* NULL for a builtin */
    uint64_t file_hash;
    uint32_t line, end_line;
    bool is_whole_file;
} DumpSource;

static inline DumpSource dump_source_of(const FuncDecl *decl)
{
    return (DumpSource){decl->unit->path->data, decl->unit->content_hash, decl->first_line, decl->last_line,
                        decl->flags & FUNC_TOP_LEVEL};
}

/* The last file that was read. Zeroed at first; free its text. */
typedef struct SourceCache {
    uint64_t hash;
    Text text;
} SourceCache;

typedef void SourceVisitor(uint32_t line, Span text, void *data);

/* There are no lines if the file has changed or gone. */
void source_visit_lines(SourceCache *cache, const DumpSource *source, SourceVisitor *visit, void *data);
