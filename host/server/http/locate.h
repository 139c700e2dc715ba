/* What a URL's path stands for under a document root. All the rules about what may be reached are here. */
#pragma once

#include "base/arena.h"

typedef enum TargetKind {
    TARGET_MALFORMED,
    TARGET_NONE,
    TARGET_FILE,
    TARGET_SCRIPT,
    TARGET_DIRECTORY, /* that has an index, and was named without its last slash */
} TargetKind;

typedef struct Target {
    TargetKind kind;
    const char *path;      /* the URL's, decoded and normalized */
    const char *file;      /* of a file or script: the root, followed by its name in the URL */
    const char *path_info; /* of a script: what follows that name */
} Target;

typedef struct DocumentRoot {
    const char *path; /* absolute, and without a last slash; it may go through symbolic links */
    /* As `php -S`: a directory needs no last slash, and the front controller is the nearest index.php. */
    bool is_for_development;
} DocumentRoot;

Target locate(const DocumentRoot *root, Span written_path, Arena *arena);
