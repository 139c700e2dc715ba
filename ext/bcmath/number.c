/* BcMath\Number: an immutable decimal with operators, which chooses the scale of each result itself. */
#include "ext/bcmath/decimal.h"
#include "ext/bcmath/number.stub.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

/* An inexact result gets up to EXTRA_DIGITS more than its operand has. */
enum { AUTOMATIC_SCALE = -1, EXTRA_DIGITS = 10 };

typedef struct Number {
    String *text; /* NULL until it is constructed */
    int64_t scale;
} Number;

static Number *number_of(Object *object)
{
    return NATIVE_STATE(Number, object);
}

static String *text_of(Object *object)
{
    return number_of(object)->text ? number_of(object)->text : string_of_byte('0');
}

static bool is_number(Value value)
{
    return value.type == TYPE_OBJECT && object_class(value.object)->native == &native_BcMath_Number;
}

/* Of a Number, an int or a string. */
static bool read_operand(Decimal *decimal, Value value)
{
    char buffer[INT_TEXT_SIZE];
    if (value.type == TYPE_INT)
        return decimal_parse(decimal, format_int(buffer, value.integer));
    return decimal_parse(decimal,
                         string_span(value.type == TYPE_STRING ? value.string : text_of(value.object)));
}

static void store(Object *object, Decimal *decimal, int64_t scale)
{
    *number_of(object) = (Number){decimal_format(decimal, scale), scale};
}

static Value new_number(Decimal *decimal, int64_t scale)
{
    if (scale > DECIMAL_MAX_SCALE)
        return throw_value_error("scale of the result is too large");
    String *text = decimal_format(decimal, scale);
    Object *object = object_new(class_BcMath_Number());
    *number_of(object) = (Number){text, scale};
    return value_object(object);
}

static int64_t scale_or(int64_t scale, int64_t automatic)
{
    return scale == AUTOMATIC_SCALE ? automatic : scale;
}

/* For a result that was computed to scale_or(scale, least + EXTRA_DIGITS). */
static Value new_inexact_number(Decimal *decimal, int64_t scale, int64_t least)
{
    if (scale == AUTOMATIC_SCALE)
        decimal_trim(decimal, least);
    return new_number(decimal, scale_or(scale, MAX(decimal->scale, least)));
}

static Value power(Decimal *base, Decimal *exponent, int64_t scale, bool is_method)
{
    int64_t count, least = base->scale;
    const char *complaint = decimal_to_exponent(exponent, &count);
    if (complaint)
        return is_method ? throw_argument_value_error(1, "exponent %s", complaint)
                         : throw_value_error("exponent %s", complaint);
    if (scale == AUTOMATIC_SCALE && least && count > DECIMAL_MAX_SCALE / least)
        return throw_value_error("scale of the result is too large");
    if (!decimal_power(base, count, scale_or(scale, least + EXTRA_DIGITS)))
        return value_thrown();
    return count < 0 ? new_inexact_number(base, scale, least)
                     : new_number(base, scale_or(scale, least * count));
}

static Value calculate(char symbol, Decimal *operands, int64_t scale, bool is_method)
{
    Decimal *left = operands, *right = operands + 1;
    int64_t least = left->scale;
    switch (symbol) {
    case '+': decimal_add(left, right); break;
    case '-': decimal_subtract(left, right); break;
    case '*': decimal_multiply(left, right); break;
    case '%':
        if (!decimal_modulo(left, right))
            return value_thrown();
        break;
    case '/':
        return decimal_divide(left, right, scale_or(scale, least + EXTRA_DIGITS))
                   ? new_inexact_number(left, scale, least)
                   : value_thrown();
    default: return power(left, right, scale, is_method);
    }
    return new_number(left, scale_or(scale, left->scale));
}

/* Hooks */

/* Makes an int of a bool or float, which may run PHP code. False for what cannot be an operand. */
static bool coerce_operand(Value *value)
{
    if (value->type == TYPE_BOOL)
        *value = value_int(value->integer);
    else if (value->type == TYPE_FLOAT && float_fits_int(value->real))
        *value = value_int(float_coerce_to_int(value->real));
    return value->type == TYPE_INT || value->type == TYPE_STRING || is_number(*value);
}

static Value operate(char symbol, Value left, Value right)
{
    if (!coerce_operand(&left) || !coerce_operand(&right))
        return value_undef();
    Decimal *operands = exception_pending() ? NULL : decimals_begin();
    if (!operands)
        return value_thrown();
    if (!read_operand(operands, left))
        return throw_value_error("Left string operand cannot be converted to BcMath\\Number");
    if (!read_operand(operands + 1, right))
        return throw_value_error("Right string operand cannot be converted to BcMath\\Number");
    return calculate(symbol, operands, AUTOMATIC_SCALE, false);
}

static int compare(Value left, Value right)
{
    value_retain(left);
    value_retain(right);
    Decimal *operands = coerce_operand(&left) && coerce_operand(&right) ? decimals_begin() : NULL;
    int order = operands && read_operand(operands, left) && read_operand(operands + 1, right)
                    ? decimal_compare(operands, operands + 1, INT64_MAX)
                    : UNCOMPARABLE;
    value_release(left);
    value_release(right);
    return order;
}

static bool is_zero(Object *object)
{
    return strspn(text_of(object)->data, "0.") == text_of(object)->length;
}

static Value cast(Object *object, ValueType type)
{
    return type == TYPE_BOOL ? value_bool(!is_zero(object)) : value_undef();
}

static bool is_own_property(const String *name)
{
    return string_is(name, "value") || string_is(name, "scale");
}

static Value get_property(Object *object, String *name, Access access)
{
    if (string_is(name, "value"))
        return value_string(string_retain(text_of(object)));
    return string_is(name, "scale") ? value_int(number_of(object)->scale) : value_undef();
}

static bool refuse_change(const String *name, const char *verb)
{
    if (is_own_property(name))
        throw_plain_error("Cannot %s readonly property BcMath\\Number::$%s", verb, name->data);
    return is_own_property(name);
}

static bool set_property(Object *object, String *name, Value value)
{
    return refuse_change(name, "modify");
}

static bool unset_property(Object *object, String *name)
{
    return refuse_change(name, "unset");
}

static bool has_property(Object *object, String *name, PresenceTest test, bool *answer)
{
    *answer = test != PRESENCE_NOT_EMPTY ||
              (string_is(name, "value") ? !is_zero(object) : number_of(object)->scale);
    return is_own_property(name);
}

static Array *properties(Object *object, PropertyPurpose purpose)
{
    Array *fields = array_empty();
    array_set_field(&fields, "value", value_string(string_retain(text_of(object))));
    array_set_field(&fields, "scale", value_int(number_of(object)->scale));
    return fields;
}

static void free_number(Object *object)
{
    string_release_nullable(number_of(object)->text);
}

static void clone_number(Object *copy, Object *original)
{
    *number_of(copy) = (Number){string_retain(text_of(original)), number_of(original)->scale};
}

const NativeClass native_BcMath_Number = {
    .size = sizeof(Number),
    .free = free_number,
    .clone = clone_number,
    .get_property = get_property,
    .set_property = set_property,
    .has_property = has_property,
    .unset_property = unset_property,
    .properties = properties,
    .compare = compare,
    .operate = operate,
    .cast = cast,
};

/* Methods */

/* The receiver and the `count` arguments before the scale, as decimals. NULL if it threw. */
static Decimal *begin(Object *self, const Value *arguments, uint32_t count, Value scale_argument,
                      int64_t *scale)
{
    Decimal *operands = decimals_begin();
    if (!operands)
        return NULL;
    read_operand(operands, value_object(self));
    for (uint32_t i = 0; i < count; i++) {
        if (!read_operand(&operands[i + 1], arguments[i])) {
            throw_argument_value_error(i + 1, "is not well-formed");
            return NULL;
        }
    }
    *scale = AUTOMATIC_SCALE;
    return read_scale(scale_argument, count + 1, scale) ? operands : NULL;
}

static Value apply(char symbol, Object *self, Value other, Value scale_argument)
{
    int64_t scale;
    Decimal *operands = begin(self, &other, 1, scale_argument, &scale);
    return operands ? calculate(symbol, operands, scale, true) : value_thrown();
}

/* False if the text is not a number, or after throwing. */
static bool construct(Object *self, Value value)
{
    if (number_of(self)->text)
        return !refuse_change(LITERAL("value"), "modify");
    Decimal *decimal = decimals_begin();
    if (!decimal || !read_operand(decimal, value))
        return false;
    store(self, decimal, decimal->scale);
    return true;
}

Value php_BcMath_Number___construct(Object *self, Value num)
{
    return construct(self, num) || exception_pending() ? value_null()
                                                       : throw_argument_value_error(1, "is not well-formed");
}

Value php_BcMath_Number___unserialize(Object *self, Array *data)
{
    const Value *field = array_find_name(data, LITERAL("value"));
    if ((field && field->type == TYPE_STRING && field->string->length && construct(self, *field)) ||
        exception_pending())
        return value_null();
    return throw_exception("Invalid serialization data for BcMath\\Number object");
}

Value php_BcMath_Number___serialize(Object *self)
{
    Array *fields = array_empty();
    array_set_field(&fields, "value", value_string(string_retain(text_of(self))));
    return value_array(fields);
}

Value php_BcMath_Number___toString(Object *self)
{
    return value_string(string_retain(text_of(self)));
}

Value php_BcMath_Number_add(Object *self, Value num, Value scale)
{
    return apply('+', self, num, scale);
}

Value php_BcMath_Number_sub(Object *self, Value num, Value scale)
{
    return apply('-', self, num, scale);
}

Value php_BcMath_Number_mul(Object *self, Value num, Value scale)
{
    return apply('*', self, num, scale);
}

Value php_BcMath_Number_div(Object *self, Value num, Value scale)
{
    return apply('/', self, num, scale);
}

Value php_BcMath_Number_mod(Object *self, Value num, Value scale)
{
    return apply('%', self, num, scale);
}

Value php_BcMath_Number_pow(Object *self, Value exponent, Value scale)
{
    return apply('^', self, exponent, scale);
}

Value php_BcMath_Number_divmod(Object *self, Value num, Value scale)
{
    int64_t wanted;
    Decimal *operands = begin(self, &num, 1, scale, &wanted);
    if (!operands || !decimal_divide_whole(operands, operands + 1))
        return value_thrown();
    Value quotient = new_number(operands, 0);
    Value pair[] = {quotient,
                    new_number(operands + 1, scale_or(wanted, MIN(operands[1].scale, DECIMAL_MAX_SCALE)))};
    return value_array(array_new_list(pair, COUNT_OF(pair)));
}

Value php_BcMath_Number_powmod(Object *self, Value exponent, Value modulus, Value scale)
{
    int64_t wanted;
    Decimal *operands = begin(self, (Value[]){exponent, modulus}, 2, scale, &wanted);
    return operands && decimal_power_modulo(operands, 0) ? new_number(operands, scale_or(wanted, 0))
                                                         : value_thrown();
}

Value php_BcMath_Number_sqrt(Object *self, Value scale)
{
    int64_t wanted, least = number_of(self)->scale;
    Decimal *decimal = begin(self, NULL, 0, scale, &wanted);
    if (!decimal)
        return value_thrown();
    if (decimal_sign(decimal) < 0)
        return throw_value_error("Base number must be greater than or equal to 0");
    decimal_square_root(decimal, scale_or(wanted, least + EXTRA_DIGITS));
    return new_inexact_number(decimal, wanted, least);
}

static Value round_number(Object *self, int64_t places, Rounding mode)
{
    int64_t scale;
    Decimal *decimal = begin(self, NULL, 0, value_int(MAX(places, 0)), &scale);
    if (!decimal)
        return value_thrown();
    decimal_round(decimal, places, mode);
    return new_number(decimal, scale);
}

Value php_BcMath_Number_floor(Object *self)
{
    return round_number(self, 0, ROUND_FLOOR);
}

Value php_BcMath_Number_ceil(Object *self)
{
    return round_number(self, 0, ROUND_CEILING);
}

Value php_BcMath_Number_round(Object *self, int64_t precision, Object *mode)
{
    return check_precision(precision, 1) ? round_number(self, precision, rounding_of_case(mode))
                                         : value_thrown();
}

Value php_BcMath_Number_compare(Object *self, Value num, Value scale)
{
    int64_t wanted;
    Decimal *operands = begin(self, &num, 1, scale, &wanted);
    return operands ? value_int(decimal_compare(operands, operands + 1, scale_or(wanted, INT64_MAX)))
                    : value_thrown();
}
