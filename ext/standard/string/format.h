/* PHP's printf formats. */
#pragma once

#include "vm/value/string.h"

/* Both give NULL if they threw. `leading` parameters come before the values, for the message about too few.
 */
String *format_values(const String *format, const Value *values, uint32_t count, uint32_t leading);
String *format_array(const String *format, const Array *values);
