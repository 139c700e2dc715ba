/* What the two halves of Locale share. */
#pragma once

#include "ext/intl/intl.h"

typedef int32_t LocaleGetter(const char *locale, char *part, int32_t capacity, UErrorCode *status);

/* The locale or the default one; NULL after a failure. */
const char *begin_with_locale(const String *locale);
/* Empty if there is none. */
String *locale_part(LocaleGetter *get, const char *locale);
/* For a tag that is older than BCP 47's grammar: its successor, or else itself. Otherwise NULL. */
const char *grandfathered_replacement(const char *tag);
