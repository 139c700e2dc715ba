/* A saved profile as a file of lines. It needs nothing of the engine, so kiln-prof shares it. */
#pragma once

#include "base/text.h"

#define DUMP_FORMAT_NAME "kiln-profile"

enum { DUMP_FORMAT_VERSION = 1 };

/* Zeroed at first. */
typedef struct DumpLines {
    struct gzFile_s *file;
    Text line;
    uint32_t number;   /* of that line */
    const char *fault; /* the first, which ends the reading */
    bool has_ended;    /* for the reader to set, at the `end` record */
} DumpLines;

/* These two give false, with the reason in `error`, if the file cannot be used. */
bool dump_lines_open(DumpLines *lines, const char *path, Text *error);
bool dump_lines_close(DumpLines *lines, Text *error);
bool dump_lines_next(DumpLines *lines, Span *line);

/* Tells whether there has been no fault so far. */
static inline bool dump_expect(DumpLines *lines, bool holds, const char *fault)
{
    if (!holds && !lines->fault)
        lines->fault = fault;
    return !lines->fault;
}

/* `format` may be NULL. */
void dump_expect_header(DumpLines *lines, const char *format, int64_t version);

/* Adds the last line, frees the text and gives the whole file, compressed. */
Text dump_lines_finish(Text *text);
/* Replaces the file in one step. False, with errno set, if it cannot. */
bool dump_save(const char *path, Span bytes);
