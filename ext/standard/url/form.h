/* From "a=1&b[]=2" to variables. */
#pragma once

#include "vm/value/value.h"

/* Stores under a decoded name such as "b[x][]", making arrays on the way. Takes the value. */
void form_assign(Array **variables, Span name, Value value);
/* Adds all the fields of a query string or form body, within max_input_vars. */
void form_parse(Array **variables, Span query);
