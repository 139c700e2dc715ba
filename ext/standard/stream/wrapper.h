/* Wrappers, which give paths such as php://memory their meaning, and the contexts that they are given. */
#pragma once

#include "ext/standard/stream/stream.h"

typedef struct Opening {
    String *path;
    const char *mode;
    OpenOptions options;
    Resource *context;   /* or NULL */
    String *opened_path; /* a wrapper may set these two, to owned strings */
    String *failure;     /* why it failed, if errno does not say */
} Opening;

/* The values that url_stat and stream_metadata are given. */
typedef enum StatOptions { STAT_OF_LINK = 1, STAT_QUIETLY = 2 } StatOptions;
typedef enum Metadata {
    META_TOUCH = 1, /* a list: empty, or the times of modification and access */
    META_OWNER_NAME,
    META_OWNER,
    META_GROUP_NAME,
    META_GROUP,
    META_ACCESS,
} Metadata;

/* What it cannot do is NULL. Those after `stat` warn about their own failures. */
struct StreamWrapper {
    const char *label;
    bool is_url;
    Class *cls; /* of one written in PHP */
    Stream *(*open)(const StreamWrapper *self, Opening *opening);
    Stream *(*open_directory)(const StreamWrapper *self, Opening *opening);
    bool (*stat)(const StreamWrapper *self, String *path, StatOptions options, struct stat *status);
    bool (*unlink)(const StreamWrapper *self, String *path, Resource *context);
    bool (*rename)(const StreamWrapper *self, String *from, String *to, Resource *context);
    bool (*make_directory)(const StreamWrapper *self, String *path, int64_t mode, bool is_recursive,
                           Resource *context);
    bool (*remove_directory)(const StreamWrapper *self, String *path, Resource *context);
    bool (*set_metadata)(const StreamWrapper *self, String *path, Metadata what, Value value);
};

extern const StreamWrapper plain_wrapper, php_wrapper, data_wrapper, glob_wrapper, http_wrapper;

/* NULL, after a warning if `complains`, if the path may not be used. */
const StreamWrapper *wrapper_for(const String *path, bool complains);
/* The file system's name in a path that is the plain wrapper's: without any file://. */
const char *plain_path(const String *path);
/* By any wrapper. */
bool path_stat(String *path, StatOptions options, struct stat *status);

/* This request's wrappers: from each protocol to a POINTER. */
Array **wrapper_table(void);
/* The one that a request starts with, or NULL. */
const StreamWrapper *original_wrapper(Span protocol);
/* Lets the loader include what wrappers serve. */
void wrappers_serve_includes(void);

typedef struct StreamContext {
    Array *options; /* by wrapper, then by name */
    Value notification;
} StreamContext;

extern const ResourceKind context_kind;

/* For an optional argument: itself or the default context, borrowed. NULL after a TypeError. */
Resource *context_of_argument(Resource *argument);

/* All of a wrapper's options, and one of them or null. Borrowed. `context` may be NULL. */
Array *context_options(const Resource *context, const char *wrapper);
Value context_option(const Resource *context, const char *wrapper, const char *name);
/* Takes the value. */
void context_set_option(Resource *context, const char *wrapper, const char *name, Value value);

/* The values of STREAM_NOTIFY_*. */
typedef enum NoticeCode {
    NOTIFY_CONNECT = 2,
    NOTIFY_MIME_TYPE = 4,
    NOTIFY_FILE_SIZE,
    NOTIFY_REDIRECTED,
    NOTIFY_PROGRESS,
    NOTIFY_COMPLETED,
    NOTIFY_FAILURE,
    NOTIFY_AUTH_RESULT,
} NoticeCode;

typedef struct Notice {
    NoticeCode code;
    const char *message; /* or NULL */
    int64_t error;       /* not zero for a failure */
    int64_t done, total;
} Notice;

/* Calls the context's notification callback, if there is one. */
void context_notify(const Resource *context, Notice notice);

/* The first resource ids belong to the standard streams, which are made on demand. */
typedef enum ReservedId { ID_OF_STDIN = 1, ID_OF_STDOUT, ID_OF_STDERR } ReservedId;

/* Gives the newest resource a reserved id in place of its own. */
static inline Resource *use_reserved_id(Resource *resource, ReservedId id)
{
    request->heap.last_resource_id--;
    resource->id = id;
    return resource;
}

/* php://temp, which moves to a file once it passes `memory_limit` bytes; php://memory if that is SIZE_MAX. */
Stream *stream_open_memory(const char *mode, size_t memory_limit);
/* Over a copy of the contents, which cannot be written to. */
Stream *stream_open_data(Span contents, const char *mode);
/* A new file in `directory`, open for reading and writing: its descriptor and owned path, or -1. */
int create_temporary_file(const char *directory, const char *prefix, String **path);
String *temporary_directory(void);
