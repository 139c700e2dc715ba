/* The syntax of ini files. */
#pragma once

#include "vm/value/value.h"

typedef enum IniScanner { INI_SCANNER_NORMAL, INI_SCANNER_RAW, INI_SCANNER_TYPED } IniScanner;

/* As parse_ini_string. After a syntax error: NULL, and an owned message, which names `file`, in *error. */
Array *ini_parse(Span text, const char *file, bool keeps_sections, IniScanner scanner, String **error);

typedef struct IniListener {
    void (*section)(void *data, const String *name);
    void (*entry)(void *data, Span name, const String *value); /* not for an array's elements */
    void *data;
} IniListener;

/* Tells of each line as it is read, up to any syntax error. Gives that error's message, or NULL. */
String *ini_scan(Span text, const char *file, const IniListener *listener);
