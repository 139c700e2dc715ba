/* The state of SplFileInfo and all its subclasses. */
#pragma once

#include "ext/spl/files/info.stub.h"
#include "ext/spl/support.h"
#include "ext/standard/file/csv.h"

typedef struct FileInfo {
    String *pathname;  /* NULL until it is constructed, and for a directory that is past its end */
    String *directory; /* what precedes the file's own name */
    Class *info_class, *file_class;
    Resource *handle; /* of an open directory or file */
    int64_t flags;
    int64_t index; /* of the entry or line */

    /* Of a directory. */
    String *entry; /* empty past the end */
    String *sub_path;

    /* Of a file. */
    String *mode;
    String *line; /* the current one, or NULL */
    Value record; /* the same as CSV, or UNDEF */
    int64_t max_line_length;
    CsvFormat csv;
} FileInfo;

static inline FileInfo *file_info_of(Object *object)
{
    return NATIVE_STATE(FileInfo, object);
}

/* Sets `pathname` and `directory`. */
void file_info_set_path(FileInfo *info, String *path);
/* NULL after an Error if the object has none. */
Stream *file_info_stream(Object *object);
/* An instance of SplFileInfo or the subclass `cls`, which inherits the choices of `origin`. */
Value file_info_make(const FileInfo *origin, Class *cls, String *path);
Value name_extension(Span name);
Value name_without_suffix(Span name, const String *suffix);
/* For a clone of a DirectoryIterator. */
void directory_reopen(Object *copy, Object *original);
