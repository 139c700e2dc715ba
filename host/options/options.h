/* The options that kiln and kiln-server share. Each returns NULL, or else what is wrong. */
#pragma once

#include "host/kiln.h"

/* -c FILE */
const char *configure_from_file(KilnEngine *engine, const char *path);

/* -d NAME[=VALUE] */
const char *define_setting(KilnEngine *engine, const char *definition);

typedef struct IniSearch {
    const char *sapi_name;
    const char *binary;
    const char *given;   /* -c, a file or a folder; or NULL */
    bool ignores_others; /* -n */
} IniSearch;

/* Reads the files that php would. As there, a syntax error is printed, and ends only its own file. */
const char *configure_as_php(KilnEngine *engine, IniSearch search);
