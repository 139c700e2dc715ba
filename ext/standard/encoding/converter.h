/* The C library's iconv, writing into a StringBuilder. */
#pragma once

#include "vm/value/string_builder.h"

#include <iconv.h>

/* NULL if there is no such conversion. It is in its initial state, and borrowed until two others are asked
 * for. */
iconv_t converter_for(const char *to, const char *from);
/* Converts as much of *input as it can and leaves the rest there. Zero, or the errno that stopped it. */
int converter_run(iconv_t converter, Span *input, StringBuilder *output);
/* Writes what returns a stateful encoding to its initial state. */
void converter_finish(iconv_t converter, StringBuilder *output);
