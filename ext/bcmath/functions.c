/* bcadd and its kin, on numbers as text. */
#include "ext/bcmath/decimal.h"
#include "ext/bcmath/functions.stub.h"
#include "ext/bcmath/word.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/value/convert.h"

static bool accept_scale(const IniValue *value)
{
    return value->integer >= 0 && value->integer <= DECIMAL_MAX_SCALE;
}

INI_SETTING(ini_bcmath_scale, .name = "bcmath.scale", .default_text = "0", .extension = "bcmath",
            .accept = accept_scale);

static int64_t default_scale(void)
{
    const IniValue *value = ini_value(&ini_bcmath_scale);
    return accept_scale(value) ? value->integer : 0;
}

typedef struct Call {
    Decimal *operands;
    int64_t scale;
} Call;

/* Reads the first `count` arguments as numbers, and the next as the scale. False if it threw. */
static bool begin(Call *call, String *const *texts, uint32_t count, Value scale)
{
    *call = (Call){decimals_begin(), default_scale()};
    if (!call->operands || !read_scale(scale, count + 1, &call->scale))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!decimal_parse(&call->operands[i], string_span(texts[i]))) {
            throw_argument_value_error(i + 1, "is not well-formed");
            return false;
        }
    }
    return true;
}

static bool begin_pair(Call *call, String *left, String *right, Value scale)
{
    return begin(call, (String *[]){left, right}, 2, scale);
}

static Value result_if(bool is_done, const Call *call)
{
    return is_done ? value_string(decimal_format(call->operands, call->scale)) : value_thrown();
}

/* False leaves the arguments to the general way, errors included. */
static bool read_words(WordDecimal words[static 2], const String *left, const String *right, Value given,
                       int64_t *scale)
{
    *scale = given.type == TYPE_INT ? given.integer : default_scale();
    return *scale >= 0 && *scale <= WORD_DIGITS && word_parse(words, string_span(left)) &&
           word_parse(words + 1, string_span(right));
}

/* Or NULL. */
static String *combine_words(char symbol, const String *left, const String *right, Value given)
{
    WordDecimal words[2];
    int64_t scale;
    return read_words(words, left, right, given, &scale) && word_calculate(symbol, words, words[1], scale)
               ? word_format(words[0])
               : NULL;
}

static Value combine(char symbol, void (*operation)(Decimal *, Decimal *), String *left, String *right,
                     Value scale)
{
    String *small = combine_words(symbol, left, right, scale);
    if (small)
        return value_string(small);
    Call call;
    if (!begin_pair(&call, left, right, scale))
        return value_thrown();
    operation(call.operands, call.operands + 1);
    return result_if(true, &call);
}

Value php_bcadd(String *num1, String *num2, Value scale)
{
    return combine('+', decimal_add, num1, num2, scale);
}

Value php_bcsub(String *num1, String *num2, Value scale)
{
    return combine('-', decimal_subtract, num1, num2, scale);
}

Value php_bcmul(String *num1, String *num2, Value scale)
{
    return combine('*', decimal_multiply, num1, num2, scale);
}

Value php_bcdiv(String *num1, String *num2, Value scale)
{
    String *small = combine_words('/', num1, num2, scale);
    if (small)
        return value_string(small);
    Call call;
    return result_if(begin_pair(&call, num1, num2, scale) &&
                         decimal_divide(call.operands, call.operands + 1, call.scale),
                     &call);
}

Value php_bcmod(String *num1, String *num2, Value scale)
{
    Call call;
    return result_if(begin_pair(&call, num1, num2, scale) && decimal_modulo(call.operands, call.operands + 1),
                     &call);
}

Value php_bcdivmod(String *num1, String *num2, Value scale)
{
    Call call;
    if (!begin_pair(&call, num1, num2, scale) || !decimal_divide_whole(call.operands, call.operands + 1))
        return value_thrown();
    Value pair[] = {value_string(decimal_format(call.operands, 0)),
                    value_string(decimal_format(call.operands + 1, call.scale))};
    return value_array(array_new_list(pair, COUNT_OF(pair)));
}

Value php_bcpowmod(String *num, String *exponent, String *modulus, Value scale)
{
    Call call;
    return result_if(begin(&call, (String *[]){num, exponent, modulus}, 3, scale) &&
                         decimal_power_modulo(call.operands, 1),
                     &call);
}

Value php_bcpow(String *num, String *exponent, Value scale)
{
    Call call;
    if (!begin_pair(&call, num, exponent, scale))
        return value_thrown();
    int64_t count;
    const char *complaint = decimal_to_exponent(call.operands + 1, &count);
    if (complaint)
        return throw_argument_value_error(2, "%s", complaint);
    return result_if(decimal_power(call.operands, count, call.scale), &call);
}

Value php_bcsqrt(String *num, Value scale)
{
    Call call;
    if (!begin(&call, &num, 1, scale))
        return value_thrown();
    if (decimal_sign(call.operands) < 0)
        return throw_negative_argument(1);
    decimal_square_root(call.operands, call.scale);
    return result_if(true, &call);
}

Value php_bccomp(String *num1, String *num2, Value scale)
{
    WordDecimal words[2];
    int64_t places;
    if (read_words(words, num1, num2, scale, &places) && word_rescale(words, places) &&
        word_rescale(words + 1, places))
        return value_int((words[0].digits > words[1].digits) - (words[0].digits < words[1].digits));
    Call call;
    if (!begin_pair(&call, num1, num2, scale))
        return value_thrown();
    return value_int(decimal_compare(call.operands, call.operands + 1, call.scale));
}

Value php_bcscale(Value scale)
{
    int64_t old = default_scale(), wanted = old;
    if (!read_scale(scale, 1, &wanted))
        return value_thrown();
    String *text = string_from_int(wanted);
    ini_change(&ini_bcmath_scale, text);
    string_release(text);
    return value_int(old);
}

static Value round_text(String *text, int64_t places, Rounding mode)
{
    Call call;
    if (!begin(&call, &text, 1, value_int(MAX(places, 0))))
        return value_thrown();
    decimal_round(call.operands, places, mode);
    return result_if(true, &call);
}

Value php_bcfloor(String *num)
{
    return round_text(num, 0, ROUND_FLOOR);
}

Value php_bcceil(String *num)
{
    return round_text(num, 0, ROUND_CEILING);
}

Value php_bcround(String *num, int64_t precision, Object *mode)
{
    return check_precision(precision, 2) ? round_text(num, precision, rounding_of_case(mode))
                                         : value_thrown();
}
