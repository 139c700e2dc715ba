/* The bulk of Base64, a vector at a time. Both return how many groups of three bytes they did; maybe none. */
#pragma once

#include "base/base.h"

extern const char base64_digits[];
/* By byte: zero, or else a digit's value in the low six bits. */
extern const uint8_t base64_values[256];

size_t base64_encode_wide(char *to, Span bytes);
/* Stops before anything but digits. `to` has room for all of the text's groups. */
size_t base64_decode_wide(char *to, Span text);
