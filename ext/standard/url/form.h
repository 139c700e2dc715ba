/* From "a=1&b[]=2" to variables. */
#pragma once

#include "vm/value/value.h"

/* Stores under a decoded name such as "b[x][]", making arrays on the way. Takes the value. */
void form_assign(Array **variables, Span name, Value value);
/* Adds all the fields of a query string or form body, within max_input_vars. */
void form_parse(Array **variables, Span query);
/* The same, with other separators than those of arg_separator.input. */
void form_parse_separated(Array **variables, Span query, Span separator_bytes);
/* Counts one more field. False past max_input_vars, with a warning the first time. */
bool form_count_field(int64_t *count);
