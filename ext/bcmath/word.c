#include "ext/bcmath/word.h"

bool word_parse(WordDecimal *number, Span text)
{
    bool is_negative = text.length && text.data[0] == '-';
    if (text.length - is_negative > WORD_DIGITS)
        return false;
    const char *point = NULL;
    int64_t digits = 0;
    for (const char *at = text.data + is_negative; at < span_end(text); at++) {
        if (*at >= '0' && *at <= '9')
            digits = digits * 10 + (*at - '0');
        else if (*at == '.' && !point)
            point = at;
        else
            return false;
    }
    *number = (WordDecimal){is_negative ? -digits : digits, point ? span_end(text) - point - 1 : 0};
    return true;
}

bool word_rescale(WordDecimal *number, int64_t scale)
{
    int64_t shift = scale - number->scale;
    if (shift < -WORD_DIGITS || shift > WORD_DIGITS)
        return false;
    int64_t power = 1;
    for (int64_t left = shift < 0 ? -shift : shift; left; left--)
        power *= 10;
    number->scale = scale;
    if (shift >= 0)
        return !__builtin_mul_overflow(number->digits, power, &number->digits);
    number->digits /= power;
    return true;
}

static bool add(WordDecimal *left, WordDecimal right)
{
    return (left->scale < right.scale ? word_rescale(left, right.scale)
                                      : word_rescale(&right, left->scale)) &&
           !__builtin_add_overflow(left->digits, right.digits, &left->digits);
}

static bool multiply(WordDecimal *left, WordDecimal right)
{
    left->scale += right.scale;
    return !__builtin_mul_overflow(left->digits, right.digits, &left->digits);
}

static bool divide(WordDecimal *left, WordDecimal right, int64_t scale)
{
    if (!right.digits || !word_rescale(left, scale + right.scale) || left->digits == INT64_MIN)
        return false;
    *left = (WordDecimal){left->digits / right.digits, scale};
    return true;
}

bool word_calculate(char symbol, WordDecimal *left, WordDecimal right, int64_t scale)
{
    switch (symbol) {
    case '+': return add(left, right) && word_rescale(left, scale);
    case '-': return add(left, (WordDecimal){-right.digits, right.scale}) && word_rescale(left, scale);
    case '*': return multiply(left, right) && word_rescale(left, scale);
    default: return divide(left, right, scale);
    }
}
