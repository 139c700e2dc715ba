/* Filters, which change the bytes on their way into or out of a stream. */
#pragma once

#include "ext/standard/stream/stream.h"

typedef enum FilterPhase { FILTER_NORMAL, FILTER_FLUSHING, FILTER_CLOSING } FilterPhase;

typedef struct StreamFilter StreamFilter;

/* Appends to `output` what it has ready. False if the data is spoilt. */
typedef bool FilterRun(StreamFilter *filter, Span input, StringBuilder *output, FilterPhase phase);

struct StreamFilter {
    StreamFilter *next;
    FilterRun *run;
    void (*close)(StreamFilter *filter); /* optional */
    Stream *stream;
    Resource *resource; /* borrowed; the one that PHP code holds, or NULL */
    Value state;        /* owned */
    void *data;         /* for `run` and `close` */
};

/* A filter that is built in. filter.c lists them. */
typedef struct BuiltinFilter {
    const char *name; /* "convert.*" serves all names that start so, unless an earlier one does */
    FilterRun *run;   /* for one without state */
    /* Otherwise: fills in the filter, whose `close` runs even after a refusal. `params` may be UNDEF. */
    bool (*set_up)(StreamFilter *filter, String *name, Value params);
} BuiltinFilter;

extern const BuiltinFilter recoding_filters, conversion_filters, chunk_filter;

/* Through the chain that starts at `first`. */
bool filters_run(StreamFilter *first, Span input, StringBuilder *output, FilterPhase phase);
/* Empties and frees all of a stream's. */
void filters_close(Stream *stream);
/* At the end of either chain or both. False after a warning. */
bool filter_attach_named(Stream *stream, String *name, bool to_reading, bool to_writing);
bool filter_is_builtin(const String *name);
/* Past the filters. */
ssize_t stream_write_unfiltered(Stream *stream, Span bytes);

/* Filters written in PHP: from each registered name to that of its class. */
Array **user_filter_classes(void);
/* Makes `filter` an instance of the one that `name` selects. `params` may be UNDEF. */
bool user_filter_set_up(StreamFilter *filter, String *name, Value params);
