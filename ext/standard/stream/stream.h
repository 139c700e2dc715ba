/*
 * Streams: a read buffer and a position over a backend, such as a descriptor, memory or a PHP object.
 * A stream belongs to its resource. Any operation may warn, and so run PHP code, which can reach every stream
 * through get_resources. So that code may close only a stream that it was given, and not during an operation.
 */
#pragma once

#include "vm/value/resource.h"
#include "vm/value/string_builder.h"

#include <sys/stat.h>
#include <sys/types.h>

typedef struct Stream Stream;
typedef struct StreamWrapper StreamWrapper;

/* The values that stream_set_option is given. */
typedef enum StreamOption {
    OPTION_BLOCKING = 1,
    OPTION_READ_BUFFER = 2,
    OPTION_WRITE_BUFFER = 3,
    OPTION_READ_TIMEOUT = 4,
} StreamOption;

/* What a descriptor is wanted for; the values that stream_cast is given. */
typedef enum StreamCast { CAST_AS_STREAM = 0, CAST_FOR_SELECT = 3 } StreamCast;

/* A backend. What it cannot do is NULL. The stream is pinned while any of these runs. */
typedef struct StreamOps {
    const char *type; /* as stream_get_meta_data gives it */
    /* These two return the count, or -1. `read` sets stream->is_at_end. */
    ssize_t (*read)(Stream *stream, char *bytes, size_t count);
    ssize_t (*write)(Stream *stream, Span bytes);
    /* The new position, or -1. */
    int64_t (*seek)(Stream *stream, int64_t offset, int whence);
    bool (*flush)(Stream *stream);
    void (*close)(Stream *stream);
    bool (*stat)(Stream *stream, struct stat *status);
    bool (*truncate)(Stream *stream, int64_t size);
    /* As flock(2), errno too. */
    bool (*lock)(Stream *stream, int operation);
    bool (*set_option)(Stream *stream, StreamOption option, int64_t first, Value second);
    /* Asks whether the end has come, where `read` alone cannot tell. */
    bool (*has_ended)(Stream *stream);
    /* Of a directory: the next name, or NULL. */
    String *(*read_entry)(Stream *stream);
    /* For a stream that has no descriptor yet: one that can stand for it, or -1. */
    int (*cast)(Stream *stream, StreamCast purpose);
} StreamOps;

struct Stream {
    const StreamOps *ops;
    Resource *resource;
    int descriptor; /* or -1 */
    void *data;     /* the backend's */
    const StreamWrapper *wrapper;
    String *uri;        /* or NULL */
    Value wrapper_data; /* shown by stream_get_meta_data, unless UNDEF */
    Resource *context;  /* or NULL */
    char mode[16];

    StringBuilder buffer; /* what was read ahead starts at `consumed` */
    size_t consumed;
    size_t chunk_size;
    int64_t position;
    struct StreamFilter *read_filters, *write_filters;
    uint32_t pin_count; /* while not zero, PHP code may not close it */
    char line_ending;   /* zero until auto_detect_line_endings has seen the data */
    bool is_handed_out; /* to the script; until then it is the builtin's that opened it */
    bool is_at_end;
    bool is_seekable;
    bool reads_fully;   /* a short read means the end, so reading on cannot block */
    bool is_unbuffered; /* reads no more than is asked for, except to find a line */
    bool is_private;    /* an ordinary file, whose use need not wait for the script's output */
    bool was_written;
    bool is_spoilt; /* a filter has refused what was read */
    bool has_timed_out;
};

enum { STREAM_CHUNK_SIZE = 8192 };

extern const ResourceKind stream_kind;

/* The caller owns its resource. */
Stream *stream_new(const StreamOps *ops, void *data, const char *mode);
/* The stream of a builtin's argument; NULL after a TypeError if it is none. */
Stream *stream_of_argument(Resource *resource, uint32_t position);

/* NULL unless the value is an open stream. */
static inline Stream *stream_of_value(Value value)
{
    return value.type == TYPE_RESOURCE && value.resource->kind == &stream_kind ? value.resource->data : NULL;
}

static inline void stream_release(Stream *stream)
{
    resource_release(stream->resource);
}

/* Hands the stream, which may be NULL, to the script: its resource, or false. */
static inline Value stream_to_value(Stream *stream)
{
    if (!stream)
        return value_bool(false);
    stream->is_handed_out = true;
    return value_resource(stream->resource);
}

static inline bool stream_script_may_close(const Stream *stream)
{
    return stream->is_handed_out && !stream->pin_count;
}

static inline Value count_or_false(int64_t count)
{
    return count < 0 ? value_bool(false) : value_int(count);
}

static inline size_t stream_unread_count(const Stream *stream)
{
    return stream->buffer.length - stream->consumed;
}

/* As fread; NULL on failure. */
String *stream_read(Stream *stream, size_t limit);
/* Up to the end, or `limit` bytes. */
String *stream_read_all(Stream *stream, size_t limit);
/* With its newline, and at most `limit` bytes; NULL at the end. */
String *stream_read_line(Stream *stream, size_t limit);
/* A line feed, unless auto_detect_line_endings finds that lines end in a carriage return alone. */
char line_ending_of(Span text);
/* As stream_get_line. */
String *stream_read_record(Stream *stream, size_t limit, Span ending);
String *stream_read_entry(Stream *stream);
/* The count, or -1. */
ssize_t stream_write(Stream *stream, Span bytes);
bool stream_seek(Stream *stream, int64_t offset, int whence);
bool stream_is_at_end(Stream *stream);
bool stream_flush(Stream *stream);
bool stream_stat(Stream *stream, struct stat *status);
bool stream_truncate(Stream *stream, int64_t size);
bool stream_set_option(Stream *stream, StreamOption option, int64_t first, Value second);
/* A borrowed descriptor, or -1 after a warning. */
int stream_cast(Stream *stream, StreamCast purpose);
/* With PHP's LOCK_ constants, which must be valid. */
bool stream_lock(Stream *stream, int64_t operation, bool *would_block);
/* At most `limit` bytes, to the script's output if `target` is NULL. The count, or -1. */
int64_t stream_copy(Stream *source, Stream *target, size_t limit);

/* Opening, by whichever wrapper the path names. The values are those that a PHP wrapper is given. */

typedef enum OpenOptions {
    OPEN_USES_INCLUDE_PATH = 1,
    OPEN_REPORTS_ERRORS = 8,
    OPEN_FOR_INCLUDE = 128,
    OPEN_FOR_HEADERS = 512, /* an HTTP response of any status will do */
} OpenOptions;

/* `context` may be NULL. These give NULL on failure. */
Stream *stream_open(String *path, const char *mode, OpenOptions options, Resource *context);
Stream *stream_open_directory(String *path, Resource *context);
String *stream_read_file(String *path, OpenOptions options);

/* Takes the descriptor. */
Stream *stream_from_descriptor(int descriptor, const char *mode);
/* The backend of such a stream. */
extern const StreamOps descriptor_ops;
