#include "ext/standard/string/natural.h"

#include "ext/standard/string/chars.h"

static char first_byte(Span text)
{
    return text.length ? text.data[0] : '\0';
}

static int order(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static Span without_leading_zeroes(Span text)
{
    while (text.length > 1 && text.data[0] == '0' && char_is_digit(text.data[1]))
        text = span_from(text, 1);
    return text;
}

static Span without_leading_spaces(Span text)
{
    while (char_is_space(first_byte(text)))
        text = span_from(text, 1);
    return text;
}

static Span take_digits(Span *text)
{
    const char *start = text->data;
    while (char_is_digit(first_byte(*text)))
        *text = span_from(*text, 1);
    return span_between(start, text->data);
}

/* A run that starts with a zero reads as a fraction, digit by digit; otherwise the longer is greater. */
static int compare_digits(Span a, Span b)
{
    int by_digits = memcmp(a.data, b.data, MIN(a.length, b.length));
    int by_length = order(a.length, b.length);
    bool is_fraction = a.data[0] == '0' || b.data[0] == '0';
    if (by_digits && (is_fraction || !by_length))
        return by_digits < 0 ? -1 : 1;
    return by_length;
}

int natural_compare(Span a, Span b, bool folds_case)
{
    a = without_leading_zeroes(a);
    b = without_leading_zeroes(b);
    while (a.length && b.length) {
        a = without_leading_spaces(a);
        b = without_leading_spaces(b);
        if (char_is_digit(first_byte(a)) && char_is_digit(first_byte(b))) {
            int result = compare_digits(take_digits(&a), take_digits(&b));
            if (result)
                return result;
            if (!a.length || !b.length)
                break;
        }
        int result = order((unsigned char)(folds_case ? ascii_upper(first_byte(a)) : first_byte(a)),
                           (unsigned char)(folds_case ? ascii_upper(first_byte(b)) : first_byte(b)));
        if (result)
            return result;
        a = span_from(a, a.length > 0);
        b = span_from(b, b.length > 0);
    }
    return order(a.length, b.length);
}
