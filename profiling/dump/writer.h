/* Writes the text of a saved profile while requests go on. The caller keeps code from being freed meanwhile.
 */
#pragma once

#include "base/map.h"
#include "base/text.h"
#include "profiling/dump/format.h"
#include "vm/value/string.h"

/* Zeroed at first. */
typedef struct DumpWriter {
    Text text;
    Text record; /* the one being written, which goes after the definitions that it causes */
    Map files, classes, shapes, functions;
    uint64_t source_hash;
    Text source; /* of the file with that hash; empty if it has changed or gone */
} DumpWriter;

/* Where a function's text is. */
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

/* `statistics` is a JSON object on one line. */
void dump_begin(DumpWriter *writer, Span statistics);
/* Of a function that has a profile. */
void dump_profile(DumpWriter *writer, const Func *func);
/* Of a function that was sampled, and may have been freed since. */
void dump_sampled(DumpWriter *writer, DumpId id, const char *name, const DumpSource *source,
                  uint64_t code_hash);

/* For records of higher layers: add to `record`, naming functions by these numbers, and then end it. */
DumpId dump_function_id(DumpWriter *writer, const Func *func);
void dump_end_record(DumpWriter *writer);

/* Frees the writer, and gives the whole file, compressed. */
Text dump_finish(DumpWriter *writer);
