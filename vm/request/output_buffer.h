/* The stack of output buffers behind ob_start. Permissions and their messages are for the callers. */
#pragma once

#include "vm/object/callable.h"
#include "vm/value/string_builder.h"

/* The values of PHP's PHP_OUTPUT_HANDLER_ constants. */
typedef enum OutputPhase {
    OUTPUT_WRITE = 0,
    OUTPUT_START = 1,
    OUTPUT_CLEAN = 2,
    OUTPUT_FLUSH = 4,
    OUTPUT_FINAL = 8,
} OutputPhase;

typedef enum OutputFlags {
    OUTPUT_HAS_USER_HANDLER = 1,
    OUTPUT_CLEANABLE = 16,
    OUTPUT_FLUSHABLE = 32,
    OUTPUT_REMOVABLE = 64,
    OUTPUT_STANDARD_FLAGS = OUTPUT_CLEANABLE | OUTPUT_FLUSHABLE | OUTPUT_REMOVABLE,
    OUTPUT_STARTED = 0x1000,
    OUTPUT_DISABLED = 0x2000,
    OUTPUT_PROCESSED = 0x4000,
} OutputFlags;

/* A handler written in C. */
typedef struct NativeOutputHandler {
    const char *name;
    /* What the contents become; NULL if it fails, after which they pass unchanged. */
    String *(*handle)(void *data, Span contents, OutputPhase phase);
} NativeOutputHandler;

typedef struct OutputBuffer {
    struct OutputBuffer *below;
    StringBuilder contents;
    Callable handler;
    const NativeOutputHandler *native; /* or NULL */
    void *native_data;
    size_t chunk_size;
    OutputFlags flags;
    uint32_t level; /* the number of buffers below it */
} OutputBuffer;

/* NULL if there is none. */
OutputBuffer *output_buffer_top(void);
/* The one whose handler is running, or NULL. */
OutputBuffer *output_buffer_running(void);
String *output_buffer_name(const OutputBuffer *buffer);

/* Copies the handler, which may be NULL. */
void output_buffer_start(const Callable *handler, size_t chunk_size, OutputFlags flags);
void output_buffer_start_native(const NativeOutputHandler *handler, void *data, size_t chunk_size);
/* These act on the top buffer, which must exist. */
void output_buffer_flush(void);
void output_buffer_clean(void);
void output_buffer_end(bool discards);
/* Ends them all, sending what they hold. */
void output_buffers_end_all(void);
/* Ends it as a discard does, and gives what it held. */
String *output_buffer_take(void);
