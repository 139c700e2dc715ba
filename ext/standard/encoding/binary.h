/* Bytes as printable text. */
#pragma once

#include "vm/value/string.h"

String *hex_encode(Span bytes);
String *base64_encode(Span bytes);
/* -1 if it is no digit. */
int base64_digit_value(char c);
/* NULL if `is_strict` and the text is malformed. */
String *base64_decode(Span text, bool is_strict);
