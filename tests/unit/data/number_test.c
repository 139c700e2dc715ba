#include "tests/unit/data/support.h"
#include "vm/value/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

Test(number, numeric_strings)
{
    const struct {
        const char *text;
        double value;
        ValueType type;
        bool has_trailing;
    } cases[] = {
        {"", 0, TYPE_UNDEF},
        {" ", 0, TYPE_UNDEF},
        {".", 0, TYPE_UNDEF},
        {"-", 0, TYPE_UNDEF},
        {"e5", 0, TYPE_UNDEF},
        {"INF", 0, TYPE_UNDEF},
        {"- 1", 0, TYPE_UNDEF},
        {"007", 7, TYPE_INT},
        {" \n+12\t ", 12, TYPE_INT},
        {"0x1A", 0, TYPE_INT, true},
        {"1e", 1, TYPE_INT, true},
        {"1e+", 1, TYPE_INT, true},
        {"1 2", 1, TYPE_INT, true},
        {"1.", 1, TYPE_FLOAT},
        {"-.5", -0.5, TYPE_FLOAT},
        {"1E3", 1000, TYPE_FLOAT},
        {"1.5.2", 1.5, TYPE_FLOAT, true},
        {"1e999", INFINITY, TYPE_FLOAT},
        {"-9223372036854775808", -0x1p63, TYPE_INT},
        {"9223372036854775808", 0x1p63, TYPE_FLOAT},
        {"000000000000000000000001", 1, TYPE_INT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Numeric number = numeric_parse(span_of(cases[i].text));
        double value = number.type == TYPE_FLOAT ? number.real : (double)number.integer;
        cr_expect(number.type == cases[i].type && value == cases[i].value &&
                      number.has_trailing == cases[i].has_trailing,
                  "%s", cases[i].text);
    }
}

Test(number, floats_print_as_in_php)
{
    const struct {
        double number;
        int precision;
        const char *text;
    } cases[] = {
        {0.1 + 0.2, 14, "0.3"},
        {0.1 + 0.2, -1, "0.30000000000000004"},
        {-0.0, 14, "-0"},
        {1e14, 14, "1.0E+14"},
        {1e25, -1, "1.0E+25"},
        {0.0001, 14, "0.0001"},
        {0.00001234, 14, "1.234E-5"},
        {12.5, 0, "1.0E+1"},
        {2.5, 1, "2"},
        {99.96, 3, "100"},
        {5e-324, -1, "5.0E-324"},
        {-INFINITY, 14, "-INF"},
        {NAN, 14, "NAN"},
        {0.1, 40, "0.1000000000000000055511151231257827021182"},
    };
    char buffer[FLOAT_TEXT_SIZE];
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(format_float(buffer, cases[i].number, cases[i].precision).data, cases[i].text);
}

static double random_float(Dice *dice)
{
    switch (roll(dice, 4)) {
    case 0: return (1 + roll(dice, 100000)) / 1000.0;
    case 1: return ldexp(1, (int)roll(dice, 140) - 70);
    case 2: return ldexp((double)(roll_word(dice) >> 11 | 1), (int)roll(dice, 140) - 120);
    default: return ldexp((double)(roll_word(dice) >> 11 | 1), (int)roll(dice, 2000) - 1050);
    }
}

static double round_with_libc(double number, int digits)
{
    char text[64];
    snprintf(text, sizeof(text), "%.*e", digits - 1, number);
    return strtod(text, NULL);
}

Test(number, printing_and_parsing_agree_with_libc)
{
    Dice dice = {1};
    for (int round = 0; round < 40000; round++) {
        double number = random_float(&dice);
        char buffer[FLOAT_TEXT_SIZE];
        int precision = 1 + (int)roll(&dice, 17);
        double rounded = float_parse(format_float(buffer, number, precision), NULL);
        if (rounded != round_with_libc(number, precision))
            cr_assert_fail("%a to %d digits gave %s", number, precision, buffer);

        FloatDigits digits;
        float_digits(&digits, number, PRECISION_SHORTEST);
        bool reads_back = strtod(format_float(buffer, number, PRECISION_SHORTEST).data, NULL) == number;
        if (!reads_back || (digits.count > 1 && round_with_libc(number, digits.count - 1) == number))
            cr_assert_fail("%a gave %s", number, buffer);
    }
}

Test(number, long_decimals_parse_as_in_libc)
{
    Dice dice = {2};
    for (int round = 0; round < 100000; round++) {
        char text[96];
        uint32_t length = 2 + roll(&dice, round % 2 ? 20 : 70);
        uint32_t zeroes_from = roll(&dice, 2 * length);
        for (uint32_t i = 0; i < length; i++)
            text[i] = (char)('0' + (i < zeroes_from ? roll(&dice, 10) : 0));
        if (round % 3)
            text[roll(&dice, length)] = '.';
        snprintf(text + length, sizeof(text) - length, "e%d", round % 5 ? 0 : (int)roll(&dice, 720) - 360);
        if (float_parse(span_of(text), NULL) != strtod(text, NULL))
            cr_assert_fail("%s", text);
    }
}

Test(number, floats_wrap_to_ints)
{
    cr_expect_eq(float_to_int(1e30), 5076964154930102272);
    cr_expect_eq(float_to_int(0x1p63), INT64_MIN);
    cr_expect_eq(float_to_int(-1e19), 8446744073709551616);
    cr_expect_eq(float_to_int(NAN), 0);
}
