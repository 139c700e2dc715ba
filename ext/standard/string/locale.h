/* The locale that setlocale chose, which belongs to the request and never to the process. */
#pragma once

#include <locale.h>

/* For the C library's functions that end in _l; NULL, which stands for "C", until the request asks about
 * locales. */
locale_t request_locale(void);
char locale_decimal_point(void);
