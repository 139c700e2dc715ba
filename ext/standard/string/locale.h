/* The locale that setlocale chose, which belongs to the request and never to the process. */
#pragma once

#include "vm/value/string.h"

#include <locale.h>

/* For the C library's functions that end in _l; NULL, which stands for "C", until the request asks about
 * locales. */
locale_t request_locale(void);
char locale_decimal_point(void);
/* As strcoll. */
int locale_compare(const String *a, const String *b);
/* The bytes in the first character of text that is not empty; zero if it is invalid. */
size_t locale_character_length(Span text);
