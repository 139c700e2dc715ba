#include "vm/value/operators.h"

#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/value/short_text.h"
#include "vm/value/string_builder.h"

#include <math.h>
#include <stdlib.h>

static bool is_number(Value value)
{
    return value.type == TYPE_INT || value.type == TYPE_FLOAT;
}

static double real_of(Value number)
{
    return number.type == TYPE_INT ? (double)number.integer : number.real;
}

/* An operand as an INT or FLOAT; UNDEF if the operators do not take it, or a diagnostic threw. */
typedef Value OperandReader(Value operand);

static Value read_number(Value operand)
{
    switch (operand.type) {
    case TYPE_UNDEF:
    case TYPE_NULL: return value_int(0);
    case TYPE_BOOL: return value_int(operand.integer);
    case TYPE_INT:
    case TYPE_FLOAT: return operand;
    case TYPE_STRING: {
        Numeric number = numeric_parse(string_span(operand.string));
        if (number.has_trailing) {
            raise_warning("A non-numeric value encountered");
            if (exception_pending())
                return value_undef();
        }
        return (Value){.integer = number.integer, .type = number.type};
    }
    case TYPE_OBJECT: {
        Value number = object_try_cast(operand.object, TYPE_INT);
        return is_number(number) ? number : value_undef();
    }
    default: return value_undef();
    }
}

static Value read_int(Value operand)
{
    Value number = read_number(operand);
    if (number.type != TYPE_FLOAT)
        return number;
    int64_t integer;
    if (operand.type == TYPE_STRING) {
        integer = float_saturate_to_int(number.real);
        if ((double)integer != number.real)
            deprecate_lossy_float_string(operand.string);
    } else {
        integer = float_coerce_to_int(number.real);
    }
    return exception_pending() ? value_undef() : value_int(integer);
}

/* The operands are held meanwhile, since an error handler may unset the variables that own them. */
static NOINLINE bool convert_operands(Value *left, Value *right, OperandReader *read, const char *symbol)
{
    Value first = value_retain(*left);
    Value second = value_retain(*right);
    *left = read(first);
    *right = left->type == TYPE_UNDEF ? value_undef() : read(second);
    if (right->type == TYPE_UNDEF && !exception_pending())
        throw_type_error("Unsupported operand types: %s %s %s", value_type_name(first), symbol,
                         value_type_name(second));
    value_release(first);
    value_release(second);
    return right->type != TYPE_UNDEF;
}

ALWAYS_INLINE bool make_numbers(Value *left, Value *right, const char *symbol)
{
    return LIKELY(is_number(*left) && is_number(*right)) ||
           convert_operands(left, right, read_number, symbol);
}

ALWAYS_INLINE bool make_ints(Value *left, Value *right, const char *symbol)
{
    return LIKELY(values_are(*left, *right, TYPE_INT)) || convert_operands(left, right, read_int, symbol);
}

/* What a builtin class that has arithmetic of its own makes of the operands; otherwise UNDEF. */
static NOINLINE Value operate_on_objects(char symbol, Value left, Value right)
{
    Value operands[] = {value_retain(left), value_retain(right)};
    Value result = value_undef();
    for (size_t i = 0; i < COUNT_OF(operands) && result.type == TYPE_UNDEF; i++) {
        const NativeClass *native =
            operands[i].type == TYPE_OBJECT ? object_class(operands[i].object)->native : NULL;
        if (native && native->operate)
            result = native->operate(symbol, left, right);
    }
    value_release(left);
    value_release(right);
    return result;
}

ALWAYS_INLINE bool is_overloaded(char symbol, Value left, Value right, Value *result)
{
    if (LIKELY(left.type != TYPE_OBJECT && right.type != TYPE_OBJECT))
        return false;
    *result = operate_on_objects(symbol, left, right);
    return result->type != TYPE_UNDEF;
}

Value value_add_slow(Value left, Value right)
{
    if (values_are(left, right, TYPE_ARRAY)) {
        Array *sum = array_retain(left.array);
        array_add_missing(&sum, right.array);
        return value_array(sum);
    }
    Value result;
    if (is_overloaded('+', left, right, &result))
        return result;
    if (!make_numbers(&left, &right, "+"))
        return value_thrown();
    return values_are(left, right, TYPE_INT) ? int_add(left.integer, right.integer)
                                             : value_float(real_of(left) + real_of(right));
}

Value value_sub_slow(Value left, Value right)
{
    Value result;
    if (is_overloaded('-', left, right, &result))
        return result;
    if (!make_numbers(&left, &right, "-"))
        return value_thrown();
    return values_are(left, right, TYPE_INT) ? int_sub(left.integer, right.integer)
                                             : value_float(real_of(left) - real_of(right));
}

Value value_mul_slow(Value left, Value right)
{
    Value result;
    if (is_overloaded('*', left, right, &result))
        return result;
    if (!make_numbers(&left, &right, "*"))
        return value_thrown();
    return values_are(left, right, TYPE_INT) ? int_mul(left.integer, right.integer)
                                             : value_float(real_of(left) * real_of(right));
}

Value value_div(Value left, Value right)
{
    Value result;
    if (is_overloaded('/', left, right, &result))
        return result;
    if (!make_numbers(&left, &right, "/"))
        return value_thrown();
    if (real_of(right) == 0)
        return throw_division_by_zero("Division by zero");
    if (values_are(left, right, TYPE_INT)) {
        if (right.integer == -1)
            return int_sub(0, left.integer);
        if (left.integer % right.integer == 0)
            return value_int(left.integer / right.integer);
    }
    return value_float(real_of(left) / real_of(right));
}

Value value_mod(Value left, Value right)
{
    Value result;
    if (is_overloaded('%', left, right, &result))
        return result;
    if (!make_ints(&left, &right, "%"))
        return value_thrown();
    if (right.integer == 0)
        return throw_division_by_zero("Modulo by zero");
    return value_int(right.integer == -1 ? 0 : left.integer % right.integer);
}

/* By squaring. It goes on in floats from the step that overflows, which decides the result's last digits. */
static Value int_pow(int64_t base, int64_t exponent)
{
    int64_t result = 1;
    while (exponent > 0) {
        if (exponent % 2) {
            Value product = int_mul(result, base);
            exponent--;
            if (product.type == TYPE_FLOAT)
                return value_float(product.real * pow((double)base, (double)exponent));
            result = product.integer;
        } else {
            Value square = int_mul(base, base);
            exponent /= 2;
            if (square.type == TYPE_FLOAT)
                return value_float((double)result * pow(square.real, (double)exponent));
            base = square.integer;
        }
    }
    return value_int(result);
}

/*
 * glibc's pow() is off by at most 0.511 of a unit in the last place, and by 0.004 more for results within
 * 2^-128 and 2^128. So it gives the nearest float unless the true square is within a 64th of a unit of the
 * middle between two. Elsewhere, a multiplication gives the same.
 */
double float_square(double number)
{
    enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023, SAFE_EXPONENT = 64 };
    uint64_t bits;
    memcpy(&bits, &number, sizeof(bits));
    uint64_t significand = bits << (63 - FRACTION_BITS) | (uint64_t)1 << 63;
    uint64_t high = (uint64_t)((unsigned __int128)significand * significand >> 64);
    uint64_t sixty_fourths = high >> (4 + (high >> 63)) & 63; /* of the last place, below it */
    bool is_moderate = abs((int)(bits >> FRACTION_BITS & 0x7FF) - EXPONENT_BIAS) < SAFE_EXPONENT;
    volatile double two = 2; /* or the compiler would multiply here too */
    return (is_moderate && sixty_fourths - 31 > 1) || number == 0 ? number * number : pow(number, two);
}

Value value_pow(Value left, Value right)
{
    Value result;
    if (is_overloaded('^', left, right, &result))
        return result;
    if (!make_numbers(&left, &right, "**"))
        return value_thrown();
    if (values_are(left, right, TYPE_INT) && right.integer >= 0)
        return int_pow(left.integer, right.integer);
    if (real_of(left) == 0 && real_of(right) < 0) {
        raise_deprecated("Power of base 0 and negative exponent is deprecated");
        if (exception_pending())
            return value_thrown();
    }
    return value_float(real_of(right) == 2 ? float_square(real_of(left))
                                           : pow(real_of(left), real_of(right)));
}

static bool make_shift_operands(Value *left, Value *right, const char *symbol)
{
    if (!make_ints(left, right, symbol))
        return false;
    if (right->integer < 0)
        throw_arithmetic_error("Bit shift by negative number");
    return right->integer >= 0;
}

Value value_shl(Value left, Value right)
{
    if (!make_shift_operands(&left, &right, "<<"))
        return value_thrown();
    return value_int(right.integer < 64 ? (int64_t)((uint64_t)left.integer << right.integer) : 0);
}

Value value_shr(Value left, Value right)
{
    if (!make_shift_operands(&left, &right, ">>"))
        return value_thrown();
    return value_int(left.integer >> MIN(right.integer, 63));
}

ALWAYS_INLINE uint64_t combine_bits(uint64_t left, uint64_t right, char symbol)
{
    return symbol == '&' ? left & right : symbol == '|' ? left | right : left ^ right;
}

/* Only `|` keeps the rest of the longer string. */
ALWAYS_INLINE String *combine_strings(const String *left, const String *right, char symbol)
{
    const String *longer = left->length > right->length ? left : right;
    size_t common = MIN(left->length, right->length);
    String *result = string_alloc(symbol == '|' ? longer->length : common);
    size_t at = 0;
    for (; at + 8 <= common; at += 8) {
        uint64_t word = combine_bits(bytes_load64(left->data + at), bytes_load64(right->data + at), symbol);
        memcpy(result->data + at, &word, sizeof(word));
    }
    for (; at < common; at++)
        result->data[at] = (char)combine_bits((uint8_t)left->data[at], (uint8_t)right->data[at], symbol);
    bytes_copy(result->data + common, longer->data + common, result->length - common);
    return result;
}

ALWAYS_INLINE Value bitwise(Value left, Value right, const char *symbol)
{
    if (values_are(left, right, TYPE_STRING))
        return value_string(combine_strings(left.string, right.string, *symbol));
    if (!make_ints(&left, &right, symbol))
        return value_thrown();
    return value_int((int64_t)combine_bits((uint64_t)left.integer, (uint64_t)right.integer, *symbol));
}

Value value_bit_and(Value left, Value right)
{
    return bitwise(left, right, "&");
}

Value value_bit_or(Value left, Value right)
{
    return bitwise(left, right, "|");
}

Value value_bit_xor(Value left, Value right)
{
    return bitwise(left, right, "^");
}

Value value_bit_not(Value operand)
{
    if (is_number(operand)) {
        Value integer = read_int(operand);
        return integer.type == TYPE_INT ? value_int(~integer.integer) : value_thrown();
    }
    if (operand.type != TYPE_STRING)
        return throw_type_error("Cannot perform bitwise not on %s", value_name(operand));
    String *result = string_alloc(operand.string->length);
    for (size_t i = 0; i < result->length; i++)
        result->data[i] = (char)~operand.string->data[i];
    return value_string(result);
}

Value value_bool_xor(Value left, Value right)
{
    value_retain(right);
    bool first = value_to_bool(left);
    bool second = value_to_bool(right);
    value_release(right);
    return exception_pending() ? value_thrown() : value_bool(first != second);
}

/* Concatenation */

static NOINLINE String *concat_with_casts(const Value *values, size_t count)
{
    StringBuilder builder = {0};
    for (size_t i = 0; i < count; i++) {
        if (!builder_append_value(&builder, values[i])) {
            builder_discard(&builder);
            return NULL;
        }
    }
    return builder_finish(&builder);
}

/* NULL if the result is not short. */
ALWAYS_INLINE String *concat_shortly(const Value *values, size_t count)
{
    ShortText text = {0};
    for (const Value *value = values; value < values + count; value++) {
        ShortText part;
        if (value->type == TYPE_STRING && value->string->length <= SHORT_TEXT_LONGEST)
            part = short_text_of(value->string);
        else if (value->type == TYPE_INT && is_short_number(value->integer))
            part = short_text_of_number(value->integer);
        else
            return NULL;
        if (text.length + part.length > SHORT_TEXT_LONGEST)
            return NULL;
        text = short_text_join(text, part);
    }
    return short_text_to_string(text);
}

static NOINLINE String *concat_at_length(const Value *values, size_t count)
{
    enum { LONGEST_INT = 20 };
    size_t digits = 0, shortest = 0;
    for (size_t i = 0; i < count; i++) {
        if (LIKELY(values[i].type == TYPE_STRING))
            shortest += values[i].string->length;
        else if (values[i].type == TYPE_INT)
            digits += LONGEST_INT;
        else
            return concat_with_casts(values, count);
    }
    String *result = string_alloc(shortest + digits);
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        char buffer[INT_TEXT_SIZE];
        Span part = values[i].type == TYPE_STRING ? string_span(values[i].string)
                                                  : format_int(buffer, values[i].integer);
        bytes_copy(result->data + length, part.data, part.length);
        length += part.length;
    }
    result->length = (uint32_t)length;
    result->data[length] = '\0';
    return result;
}

String *values_concat(const Value *values, size_t count)
{
    String *result = concat_shortly(values, count);
    return result ? result : concat_at_length(values, count);
}

Value value_concat(Value left, Value right)
{
    if (LIKELY(values_are(left, right, TYPE_STRING)))
        return value_string(string_concat(left.string, right.string));
    Value operands[] = {value_retain(left), value_retain(right)};
    String *result = values_concat(operands, COUNT_OF(operands));
    value_release(left);
    value_release(right);
    return result ? value_string(result) : value_thrown();
}

/* Casting NAN warns, which may run PHP code. */
static NOINLINE bool try_append_scalar(Value *place, Value tail)
{
    if (tail.type != TYPE_NULL && tail.type != TYPE_BOOL && (tail.type != TYPE_FLOAT || isnan(tail.real)))
        return false;
    String *text = value_to_string(tail);
    place->string = string_append(place->string, string_span(text));
    string_release(text);
    return true;
}

bool place_try_append(Value *place, Value tail)
{
    if (place->type != TYPE_STRING)
        return false;
    if (tail.type == TYPE_INT)
        place->string = string_append_int(place->string, tail.integer);
    else if (tail.type != TYPE_STRING)
        return try_append_scalar(place, tail);
    else if (place->string == string_empty())
        place->string = string_retain(tail.string);
    else
        place->string = string_append_string(place->string, tail.string);
    return true;
}

bool place_try_union(Value *place, Value other)
{
    if (!values_are(*place, other, TYPE_ARRAY))
        return false;
    array_add_missing(&place->array, other.array);
    return true;
}

/* ++ and -- */

String *string_increment(const String *string)
{
    String *result = string_alloc(string->length);
    memcpy(result->data, string->data, string->length);
    for (size_t at = string->length; at--;) {
        char *digit = &result->data[at];
        char lower = ascii_lower(*digit);
        if (lower != 'z' && lower != '9') {
            if ((lower >= 'a' && lower < 'z') || (lower >= '0' && lower < '9'))
                ++*digit;
            return result;
        }
        *digit = (char)(lower == '9' ? '0' : *digit - ('z' - 'a'));
    }
    char carry = (char)(result->data[0] == '0' ? '1' : result->data[0]);
    String *longer = string_concat(string_of_byte((unsigned char)carry), result);
    string_release(result);
    return longer;
}

static Value step_text(String *text, int step)
{
    Value result;
    if (step > 0) {
        result = value_string(text->length ? string_increment(text) : string_of_byte('1'));
        raise_deprecated("Increment on non-numeric string is deprecated, use str_increment() instead");
    } else if (text->length) {
        result = value_string(string_retain(text));
        raise_deprecated("Decrement on non-numeric string has no effect and is deprecated");
    } else {
        result = value_int(-1);
        raise_deprecated("Decrement on empty string is deprecated as non-numeric");
    }
    if (!exception_pending())
        return result;
    value_release(result);
    return value_thrown();
}

static Value step_value(Value operand, int step)
{
    if (operand.type <= TYPE_NULL && step > 0)
        return value_int(1);
    if (operand.type <= TYPE_BOOL) {
        raise_warning("%s on type %s has no effect, this will change in the next major version of PHP",
                      step > 0 ? "Increment" : "Decrement", type_name(operand.type));
        return exception_pending() ? value_thrown() : operand.type == TYPE_BOOL ? operand : value_null();
    }
    Value result;
    if (is_overloaded('+', operand, value_int(step), &result))
        return result;
    Value number =
        operand.type == TYPE_STRING ? numeric_value(string_span(operand.string)) : read_number(operand);
    if (is_number(number))
        return value_add(number, value_int(step));
    if (operand.type == TYPE_STRING)
        return step_text(operand.string, step);
    return throw_type_error("Cannot %s %s", step > 0 ? "increment" : "decrement", value_type_name(operand));
}

Value value_increment(Value operand)
{
    return step_value(operand, 1);
}

Value value_decrement(Value operand)
{
    return step_value(operand, -1);
}
