/* The encodings that the ini settings name. */
#pragma once

#include "vm/value/string.h"

/* Each falls back on default_charset. Borrowed, and perhaps empty. */
String *configured_internal_encoding(void);
String *configured_input_encoding(void);
String *configured_output_encoding(void);

/* Whether "first\0second\0" has the name, whatever its case. */
bool name_list_has(const char *list, Span name);
