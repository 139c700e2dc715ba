/* The order in which people sort names with numbers in them: "img2" before "img10". */
#pragma once

#include "base/base.h"

/* -1, 0 or 1, as strnatcmp. */
int natural_compare(Span a, Span b, bool folds_case) __attribute__((pure));
