/* phar:// URLs, which name an archive by its path or alias, and then something in it. */
#pragma once

#include "ext/phar/archive/archive.h"

#define PHAR_SCHEME "phar://"

/* While it lasts, the archive stays open. */
typedef struct Location {
    Archive *archive;
    String *name;
} Location;

bool is_phar_url(const String *path);
/* False if it names no archive. `problem`, unless NULL, then gets any reason why that cannot be read. */
bool location_find(Location *location, const String *url, Problem *problem);
/* The same for a path without the scheme. */
bool location_split(Location *location, Span path, Problem *problem);
/* Makes an archive for the first part of the path that has the extension .phar. */
bool location_create(Location *location, const String *url);
/* That of the running code. */
bool location_of_running_code(Location *location);
void location_release(Location *location);
String *archive_url(const Archive *archive, const String *name);

/* ---- loading.c ---- */

/* Tells the archive that code is being loaded from it. The first such place is where relative paths start. */
void location_note_inclusion(const Location *location);
void intercept_file_functions(void);
