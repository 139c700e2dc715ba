/* Floats to a given number of decimal places. */
#pragma once

#include "vm/value/string_builder.h"

/* The first four have the values of PHP_ROUND_*; round() takes all of them as integers. */
typedef enum Rounding {
    ROUND_HALF_AWAY_FROM_ZERO = 1,
    ROUND_HALF_TOWARDS_ZERO,
    ROUND_HALF_EVEN,
    ROUND_HALF_ODD,
    ROUND_CEILING,
    ROUND_FLOOR,
    ROUND_TOWARDS_ZERO,
    ROUND_AWAY_FROM_ZERO,
} Rounding;

/* Of a case of RoundingMode. */
Rounding rounding_of_case(const Object *mode);

enum { FIXED_MAX_PLACES = 500, FIXED_TEXT_SIZE = 320 + FIXED_MAX_PLACES };

/* C's "%.*f" of a finite number that is not negative. The result lies somewhere in `buffer`. */
Span format_fixed(char buffer[static FIXED_TEXT_SIZE], double magnitude, int places);
