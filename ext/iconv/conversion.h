/* What the parts of the iconv extension share. */
#pragma once

#include "ext/standard/encoding/converter.h"

/* Beside the errno values EILSEQ, EINVAL and E2BIG. */
enum { NO_SUCH_CONVERSION = -1, MALFORMED_HEADER = -2 };

/* Appends the converted bytes. Zero, or the problem that stopped it. */
int conversion_append(StringBuilder *output, Span bytes, const char *to, const char *from);
/* Takes the builder's string; or, after reporting the problem, gives NULL. */
String *conversion_finish(StringBuilder *output, int problem, const char *to, const char *from);
/* False after a warning. */
bool encoding_name_fits(const String *name);
String *iconv_internal_encoding(void);
