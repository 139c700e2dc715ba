/* PHP's scanf formats. */
#pragma once

#include "vm/builtin/builtin.h"

/* The whole of sscanf, for text that ends at its first NUL. */
Value scan_text(const char *text, const String *format, VarArgs variables);
