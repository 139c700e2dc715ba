#include "ext/bcmath/decimal.h"

#include "ext/bcmath/word.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/value/number.h"

#include <inttypes.h>
#include <stdlib.h>

SHARED_LIBRARY_DEFINE(gmp, GMP_SYMBOLS, "libgmp.so.10", NULL);

enum { OPERAND_COUNT = 3 };

typedef struct Workspace {
    Decimal operands[OPERAND_COUNT];
    mpz_t power, rest;
} Workspace;

static void init_workspace(void *state)
{
    Workspace *w = state;
    gmp.mpz_inits(w->operands[0].digits, w->operands[1].digits, w->operands[2].digits, w->power, w->rest,
                  NULL);
}

static void finish_workspace(void *state)
{
    Workspace *w = state;
    gmp.mpz_clears(w->operands[0].digits, w->operands[1].digits, w->operands[2].digits, w->power, w->rest,
                   NULL);
}

static RequestState workspace_state = {
    .size = sizeof(Workspace), .init = init_workspace, .finish = finish_workspace};

static Workspace *workspace(void)
{
    return request_state(&workspace_state);
}

Decimal *decimals_begin(void)
{
    return gmp_library.is_loaded || SHARED_LIBRARY_REQUIRE(gmp) ? workspace()->operands : NULL;
}

/* GMP aborts when it cannot allocate, so a number that could not be a string must never be made. */
static void reserve_digits(double count)
{
    if (count > (double)MIN(heap_limit(), STRING_MAX_LENGTH))
        heap_exhausted(count < 0x1p63 ? (size_t)count : SIZE_MAX);
}

static size_t digit_count(const Decimal *number)
{
    return gmp.mpz_sizeinbase(number->digits, 10);
}

/* Good until the next call. */
static mpz_ptr power_of_ten(int64_t exponent)
{
    mpz_ptr power = workspace()->power;
    if (exponent > WORD_DIGITS) {
        reserve_digits((double)exponent);
        gmp.mpz_ui_pow_ui(power, 10, (unsigned long)exponent);
        return power;
    }
    int64_t word = 1;
    while (exponent--)
        word *= 10;
    gmp.mpz_set_si(power, word);
    return power;
}

static Span take_digits(Span *text)
{
    size_t count = 0;
    while (count < text->length && (unsigned char)(text->data[count] - '0') <= 9)
        count++;
    Span digits = {text->data, count};
    *text = span_from(*text, count);
    return digits;
}

static bool take_char(Span *text, char wanted)
{
    bool is_there = text->length && text->data[0] == wanted;
    *text = span_from(*text, is_there);
    return is_there;
}

static int64_t append_to_word(int64_t word, Span digits)
{
    for (size_t i = 0; i < digits.length; i++)
        word = word * 10 + (digits.data[i] - '0');
    return word;
}

bool decimal_parse(Decimal *number, Span text)
{
    bool is_negative = take_char(&text, '-');
    if (!is_negative)
        take_char(&text, '+');
    Span whole = take_digits(&text);
    Span fraction = take_char(&text, '.') ? take_digits(&text) : SPAN("");
    if (text.length)
        return false;
    number->scale = (int64_t)fraction.length;
    if (whole.length + fraction.length <= WORD_DIGITS) {
        int64_t word = append_to_word(append_to_word(0, whole), fraction);
        gmp.mpz_set_si(number->digits, is_negative ? -word : word);
        return true;
    }
    String *joined = string_concat_spans(is_negative ? SPAN("-") : SPAN(""), whole, fraction);
    gmp.mpz_set_str(number->digits, joined->data, 10);
    string_release(joined);
    return true;
}

static String *place_point(Span digits, size_t scale)
{
    bool is_negative = take_char(&digits, '-');
    size_t whole = digits.length > scale ? digits.length - scale : 0;
    String *text = string_alloc(is_negative + MAX(whole, 1) + (scale ? scale + 1 : 0));
    if (!whole)
        memset(text->data, '0', text->length);
    if (is_negative)
        text->data[0] = '-';
    bytes_copy(text->data + is_negative, digits.data, whole);
    if (scale) {
        text->data[text->length - scale - 1] = '.';
        bytes_copy(text->data + text->length - (digits.length - whole), digits.data + whole,
                   digits.length - whole);
    }
    return text;
}

String *word_format(WordDecimal number)
{
    char buffer[INT_TEXT_SIZE];
    return place_point(format_int(buffer, number.digits), (size_t)number.scale);
}

String *decimal_format(Decimal *number, int64_t scale)
{
    if (number->scale != scale)
        decimal_rescale(number, scale);
    if (gmp.mpz_fits_slong_p(number->digits))
        return word_format((WordDecimal){gmp.mpz_get_si(number->digits), scale});
    String *digits = string_alloc(digit_count(number) + 1);
    String *text = place_point(span_of(gmp.mpz_get_str(digits->data, 10, number->digits)), (size_t)scale);
    string_release(digits);
    return text;
}

void decimal_rescale(Decimal *number, int64_t scale)
{
    int64_t shift = scale - number->scale;
    if (shift > 0)
        gmp.mpz_mul(number->digits, number->digits, power_of_ten(shift));
    else if (shift < -WORD_DIGITS && (size_t)-shift > digit_count(number))
        gmp.mpz_set_si(number->digits, 0);
    else if (shift < 0)
        gmp.mpz_tdiv_q(number->digits, number->digits, power_of_ten(-shift));
    number->scale = scale;
}

void decimal_trim(Decimal *number, int64_t least_scale)
{
    if (number->scale <= least_scale)
        return;
    int64_t zeroes = decimal_sign(number)
                         ? (int64_t)gmp.mpz_remove(workspace()->rest, number->digits, power_of_ten(1))
                         : number->scale;
    decimal_rescale(number, MAX(number->scale - zeroes, least_scale));
}

/* False, and the number is spoilt, if it has a fraction. */
static bool decimal_make_integer(Decimal *number)
{
    decimal_trim(number, 0);
    return number->scale == 0;
}

static void align(Decimal *left, Decimal *right)
{
    if (left->scale < right->scale)
        decimal_rescale(left, right->scale);
    else if (right->scale < left->scale)
        decimal_rescale(right, left->scale);
}

void decimal_add(Decimal *left, Decimal *right)
{
    align(left, right);
    gmp.mpz_add(left->digits, left->digits, right->digits);
}

void decimal_subtract(Decimal *left, Decimal *right)
{
    align(left, right);
    gmp.mpz_sub(left->digits, left->digits, right->digits);
}

void decimal_multiply(Decimal *left, Decimal *right)
{
    gmp.mpz_mul(left->digits, left->digits, right->digits);
    left->scale += right->scale;
}

/* For a number that loses digits other than zero; `against_half` compares those with a half. */
static bool rounds_away(Rounding mode, int sign, int against_half, bool is_odd)
{
    switch (mode) {
    case ROUND_HALF_AWAY_FROM_ZERO: return against_half >= 0;
    case ROUND_HALF_TOWARDS_ZERO: return against_half > 0;
    case ROUND_HALF_EVEN: return against_half ? against_half > 0 : is_odd;
    case ROUND_HALF_ODD: return against_half ? against_half > 0 : !is_odd;
    case ROUND_CEILING: return sign > 0;
    case ROUND_FLOOR: return sign < 0;
    default: return mode == ROUND_AWAY_FROM_ZERO;
    }
}

void decimal_round(Decimal *number, int64_t places, Rounding mode)
{
    int sign = decimal_sign(number);
    if (places >= number->scale || !sign)
        return;
    places = MAX(places, -(INT64_MAX / 2));
    /* Dropping more digits than there are leaves zero and less than a half, however many more. */
    mpz_ptr unit = power_of_ten(MIN(number->scale - places, (int64_t)digit_count(number) + 1));
    mpz_ptr rest = workspace()->rest;
    gmp.mpz_tdiv_qr(number->digits, rest, number->digits, unit);
    gmp.mpz_add(rest, rest, rest);
    if (mpz_sgn(rest) && rounds_away(mode, sign, gmp.mpz_cmpabs(rest, unit), mpz_odd_p(number->digits))) {
        gmp.mpz_set_si(rest, sign);
        gmp.mpz_add(number->digits, number->digits, rest);
    }
    number->scale = decimal_sign(number) ? places : 0;
}

void decimal_square_root(Decimal *number, int64_t scale)
{
    decimal_rescale(number, 2 * scale);
    gmp.mpz_sqrt(number->digits, number->digits);
    number->scale = scale;
}

int decimal_compare(Decimal *left, Decimal *right, int64_t scale)
{
    scale = MIN(scale, MAX(left->scale, right->scale));
    decimal_rescale(left, scale);
    decimal_rescale(right, scale);
    int order = gmp.mpz_cmp(left->digits, right->digits);
    return (order > 0) - (order < 0);
}

static bool check_divisor(const Decimal *divisor, const char *operation)
{
    if (!decimal_sign(divisor))
        throw_division_by_zero("%s by zero", operation);
    return decimal_sign(divisor);
}

bool decimal_divide(Decimal *left, Decimal *right, int64_t scale)
{
    if (!check_divisor(right, "Division"))
        return false;
    decimal_rescale(left, scale + right->scale);
    gmp.mpz_tdiv_q(left->digits, left->digits, right->digits);
    left->scale = scale;
    return true;
}

bool decimal_modulo(Decimal *left, Decimal *right)
{
    if (!check_divisor(right, "Modulo"))
        return false;
    align(left, right);
    gmp.mpz_tdiv_r(left->digits, left->digits, right->digits);
    return true;
}

bool decimal_divide_whole(Decimal *left, Decimal *right)
{
    if (!check_divisor(right, "Division"))
        return false;
    align(left, right);
    gmp.mpz_tdiv_qr(left->digits, right->digits, left->digits, right->digits);
    left->scale = 0;
    return true;
}

bool decimal_power(Decimal *base, int64_t exponent, int64_t scale)
{
    if (exponent < 0 && !decimal_sign(base)) {
        throw_division_by_zero("Negative power of zero");
        return false;
    }
    decimal_trim(base, 0);
    int64_t count = labs(exponent);
    size_t bits = gmp.mpz_sizeinbase(base->digits, 2);
    reserve_digits((double)count * MAX((double)(bits - 1) * 0.302, (double)base->scale));
    gmp.mpz_pow_ui(base->digits, base->digits, (unsigned long)count);
    base->scale *= count;
    if (exponent < 0) {
        gmp.mpz_tdiv_q(base->digits, power_of_ten(scale + base->scale), base->digits);
        base->scale = scale;
    }
    return true;
}

const char *decimal_to_exponent(Decimal *number, int64_t *exponent)
{
    if (!decimal_make_integer(number))
        return "cannot have a fractional part";
    *exponent = gmp.mpz_get_si(number->digits);
    return gmp.mpz_fits_slong_p(number->digits) && *exponent != INT64_MIN ? NULL : "is too large";
}

bool decimal_power_modulo(Decimal operands[static 3], uint32_t position)
{
    Decimal *base = &operands[0], *exponent = &operands[1], *modulus = &operands[2];
    for (uint32_t i = 0; i < OPERAND_COUNT; i++) {
        if (decimal_make_integer(&operands[i]))
            continue;
        if (position + i)
            throw_argument_value_error(position + i, "cannot have a fractional part");
        else
            throw_value_error("Base number cannot have a fractional part");
        return false;
    }
    if (decimal_sign(exponent) < 0) {
        throw_negative_argument(position + 1);
        return false;
    }
    if (!check_divisor(modulus, "Modulo"))
        return false;
    bool is_negative = decimal_sign(base) < 0 && mpz_odd_p(exponent->digits);
    gmp.mpz_abs(base->digits, base->digits);
    gmp.mpz_powm(base->digits, base->digits, exponent->digits, modulus->digits);
    if (is_negative)
        gmp.mpz_neg(base->digits, base->digits);
    return true;
}

bool read_scale(Value argument, uint32_t position, int64_t *scale)
{
    if (argument.type != TYPE_INT)
        return true;
    *scale = argument.integer;
    if (*scale >= 0 && *scale <= DECIMAL_MAX_SCALE)
        return true;
    throw_argument_value_error(position, "must be between 0 and %d", DECIMAL_MAX_SCALE);
    return false;
}

bool check_precision(int64_t precision, uint32_t position)
{
    if (precision > DECIMAL_MAX_SCALE)
        throw_argument_value_error(position, "must be between %" PRId64 " and %d", INT64_MIN,
                                   DECIMAL_MAX_SCALE);
    return precision <= DECIMAL_MAX_SCALE;
}
