/* Decimals whose digits fit in a word, as most sums of money do. They need no GMP. */
#pragma once

#include "vm/value/string.h"

enum { WORD_DIGITS = 18 };

/* digits / 10^scale */
typedef struct WordDecimal {
    int64_t digits;
    int64_t scale;
} WordDecimal;

/* Each of these is false where it does not apply, or something overflows. */
bool word_parse(WordDecimal *number, Span text);
/* Truncates. */
bool word_rescale(WordDecimal *number, int64_t scale);
/* One of + - * and /, whose result is left in `left` at the scale. */
bool word_calculate(char symbol, WordDecimal *left, WordDecimal right, int64_t scale);
String *word_format(WordDecimal number);
