/* Writes the text of a saved profile while requests go on. The caller keeps code from being freed meanwhile.
 */
#pragma once

#include "base/map.h"
#include "base/text.h"
#include "profiling/dump/format.h"
#include "profiling/dump/source.h"

/* Zeroed at first. */
typedef struct DumpWriter {
    Text text;
    Text record; /* the one being written, which goes after the definitions that it causes */
    Map files, classes, shapes, functions;
    SourceCache source;
} DumpWriter;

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
