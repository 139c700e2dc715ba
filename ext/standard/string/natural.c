#include "ext/standard/string/natural.h"

#include "base/chars.h"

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

/* A run that starts with a zero reads as a fraction, digit by digit; otherwise the longer is greater. */
ALWAYS_INLINE int take_and_compare_digits(Span *a, Span *b)
{
    bool is_fraction = a->data[0] == '0' || b->data[0] == '0';
    int by_digits = 0;
    for (;; *a = span_from(*a, 1), *b = span_from(*b, 1)) {
        bool a_goes_on = char_is_digit(first_byte(*a)), b_goes_on = char_is_digit(first_byte(*b));
        if (!a_goes_on || !b_goes_on)
            return a_goes_on == b_goes_on ? by_digits : order(a_goes_on, b_goes_on);
        by_digits = by_digits ? by_digits : order((size_t)a->data[0], (size_t)b->data[0]);
        if (by_digits && is_fraction)
            return by_digits;
    }
}

int natural_compare(Span a, Span b, bool folds_case)
{
    /* Most words differ in their first letters. */
    unsigned char left = (unsigned char)first_byte(a), right = (unsigned char)first_byte(b);
    if (left > '9' && right > '9' && left != right && !folds_case)
        return order(left, right);
    a = without_leading_zeroes(a);
    b = without_leading_zeroes(b);
    while (a.length && b.length) {
        bool are_alike =
            a.data[0] == b.data[0] || (folds_case && ascii_upper(a.data[0]) == ascii_upper(b.data[0]));
        if (are_alike && (unsigned char)a.data[0] > '9') {
            a = span_from(a, 1);
            b = span_from(b, 1);
            continue;
        }
        a = without_leading_spaces(a);
        b = without_leading_spaces(b);
        if (char_is_digit(first_byte(a)) && char_is_digit(first_byte(b))) {
            int result = take_and_compare_digits(&a, &b);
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
