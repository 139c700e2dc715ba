/* An archive's entries as streams. */
#pragma once

#include "ext/phar/location.h"
#include "ext/standard/stream/stream.h"

typedef struct FileUse {
    const char *mode;
    Entry *entry;       /* what it starts with; or NULL */
    const String *text; /* likewise */
    Compression compression;
} FileUse;

Stream *archive_open_file(const Location *location, FileUse use, Problem *problem);
/* `entry` is NULL for a directory that has none of its own. */
void describe_entry(const Archive *archive, const Entry *entry, struct stat *status);

/* A directory's stream, which keeps the archive open; and the way back, or NULL for another stream. */
Stream *archive_open_directory(Archive *archive, String *name);
Archive *archive_of_directory(const Stream *stream);
/* Makes the rest of the stream the contents of that entry. NULL if it cannot be read. */
Entry *archive_store_stream(Archive *archive, String *name, Stream *source);
