#include "vm/value/compare.h"

#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/value/convert.h"

#include <math.h>

#define TYPE_PAIR(left, right) ((left) << 4 | (right))

/* Whatever starts a number sorts no later than the digits. */
static bool may_be_numeric(const String *string)
{
    return (unsigned char)string->data[0] <= '9';
}

static bool is_whole_number(Numeric number)
{
    return number.type != TYPE_UNDEF && !number.has_trailing;
}

/* False if the two are to be compared as text. */
static NOINLINE bool compare_as_numbers(const String *left, const String *right, int *order)
{
    Numeric a = numeric_parse(string_span(left));
    if (!is_whole_number(a))
        return false;
    Numeric b = numeric_parse(string_span(right));
    if (!is_whole_number(b))
        return false;
    if (a.type == TYPE_INT && b.type == TYPE_INT)
        *order = int_compare(a.integer, b.integer);
    else if (a.type == TYPE_INT)
        *order = b.overflow ? -b.overflow : float_compare((double)a.integer, b.real);
    else if (b.type == TYPE_INT)
        *order = a.overflow ? a.overflow : float_compare(a.real, (double)b.integer);
    else if (a.real == b.real && ((a.overflow && b.overflow) || isinf(a.real)))
        return false; /* the floats have lost what tells them apart */
    else
        *order = float_compare(a.real, b.real);
    return true;
}

int string_compare_loose(const String *left, const String *right)
{
    int order;
    if (may_be_numeric(left) && may_be_numeric(right) && compare_as_numbers(left, right, &order))
        return order;
    return bytes_compare(string_span(left), string_span(right));
}

bool string_equal_loose(const String *left, const String *right)
{
    int order;
    if (left != right && may_be_numeric(left) && may_be_numeric(right) &&
        compare_as_numbers(left, right, &order))
        return order == 0;
    return string_equal(left, right);
}

static int compare_number_with_string(Value number, const String *string)
{
    Value other = numeric_value(string_span(string));
    if (other.type != TYPE_UNDEF)
        return value_compare(number, other);
    char buffer[FLOAT_TEXT_SIZE];
    Span text = number.type == TYPE_INT ? format_int(buffer, number.integer)
                                        : format_float(buffer, number.real, float_precision());
    return bytes_compare(text, string_span(string));
}

static bool is_being_visited(const Array *array)
{
    return UNLIKELY(array->header.flags & ARRAY_VISITING);
}

static bool enter_for_comparison(Array *array)
{
    if (!request_check_stack())
        return false;
    if (array_enter(array))
        return true;
    throw_plain_error("Nesting level too deep - recursive dependency?");
    return false;
}

static int compare_elements(const Array *left, const Array *right)
{
    array_each(entry, left) {
        const Value *other = array_find(right, entry_key(entry));
        int order = other ? value_compare(*entry.slot, *other) : UNCOMPARABLE;
        if (order)
            return order;
    }
    return 0;
}

static NOINLINE int compare_generally(Array *left, Array *right)
{
    if (left == right || (left->count != right->count && !is_being_visited(left)))
        return int_compare(left->count, right->count);
    if (!enter_for_comparison(left))
        return UNCOMPARABLE;
    int order = compare_elements(array_retain(left), array_retain(right));
    array_leave(left);
    array_release(left);
    array_release(right);
    return order;
}

/* Tuples are compared in sorts and heaps, where mostly a leading number decides. */
int array_compare(Array *left, Array *right)
{
    const Value *first = array_list_values(left), *second = array_list_values(right);
    if (!first || !second || left->count != right->count || is_being_visited(left))
        return compare_generally(left, right);
    for (const Value *end = first + left->count; first < end; first++, second++) {
        bool are_floats = first->type == TYPE_FLOAT && second->type == TYPE_FLOAT && left != right;
        if (!are_floats && (first->type != TYPE_INT || second->type != TYPE_INT))
            return compare_generally(left, right);
        int order = are_floats ? float_compare(first->real, second->real)
                               : int_compare(first->integer, second->integer);
        if (order)
            return order;
    }
    return 0;
}

/* Of two that are equally long. False proves nothing. A based list's first key is compared as a shape. */
static bool have_same_keys(const Array *left, const Array *right)
{
    return left->header.kind != HEAP_HASH && right->header.kind != HEAP_HASH && left->shape == right->shape;
}

int values_flatly_identical(Value left, Value right)
{
    if (left.type != TYPE_ARRAY || right.type != TYPE_ARRAY)
        return value_identical(left, right);
    const Array *first = left.array, *second = right.array;
    if (first == second)
        return true;
    if (is_being_visited(first) || is_being_visited(second))
        return -1;
    if (first->count != second->count)
        return false;
    if (!have_same_keys(first, second))
        return -1;
    for (uint32_t i = 0; i < first->count; i++) {
        Value element = value_deref(((const VectorArray *)first)->values[i]);
        if (element.type == TYPE_ARRAY)
            return -1;
        if (!value_identical(element, ((const VectorArray *)second)->values[i]))
            return false;
    }
    return true;
}

static bool elements_identical(const Array *left, const Array *right)
{
    bool has_same_keys = have_same_keys(left, right);
    ArrayEntry other = array_entries_from(right, 0);
    array_each(entry, left) {
        entry_settle(&other);
        if (!has_same_keys && !key_equal(entry_key(entry), entry_key(other)))
            return false;
        if (!value_identical(*entry.slot, *other.slot))
            return false;
        entry_step(&other);
    }
    return true;
}

static bool array_identical(Array *left, Array *right)
{
    /* A literal cannot hold itself, so it is the other side that needs watching. */
    Array *watched = left->header.count > 0 ? left : right;
    if (left == right || ((left->count != right->count || !left->count) && !is_being_visited(watched)))
        return left->count == right->count;
    if (!enter_for_comparison(watched))
        return false;
    bool is_identical = elements_identical(left, right);
    array_leave(watched);
    return is_identical;
}

/* Unlike a cast, a comparison does not warn about NAN. */
static bool truth_of(Value value)
{
    return value.type == TYPE_FLOAT ? value.real != 0 : value_to_bool(value);
}

static int compare_unlike(Value left, Value right)
{
    if (left.type == TYPE_REF || right.type == TYPE_REF)
        return value_compare(value_deref(left), value_deref(right));
    if (left.type == TYPE_OBJECT || right.type == TYPE_OBJECT) {
        if (left.type == right.type && left.object == right.object)
            return 0;
        if (left.type > TYPE_NULL && right.type > TYPE_NULL)
            return object_compare(left, right);
        return left.type == TYPE_OBJECT ? 1 : -1;
    }
    if (left.type <= TYPE_BOOL || right.type <= TYPE_BOOL)
        return truth_of(left) - truth_of(right);
    if (left.type == TYPE_ARRAY || right.type == TYPE_ARRAY)
        return left.type == TYPE_ARRAY ? 1 : -1;
    return value_compare(value_to_number(left), value_to_number(right));
}

static NOINLINE int compare_by_types(Value left, Value right)
{
    switch (TYPE_PAIR(left.type, right.type)) {
    case TYPE_PAIR(TYPE_INT, TYPE_INT): return int_compare(left.integer, right.integer);
    case TYPE_PAIR(TYPE_INT, TYPE_FLOAT): return float_compare((double)left.integer, right.real);
    case TYPE_PAIR(TYPE_FLOAT, TYPE_INT): return float_compare(left.real, (double)right.integer);
    case TYPE_PAIR(TYPE_FLOAT, TYPE_FLOAT): return float_compare(left.real, right.real);
    case TYPE_PAIR(TYPE_STRING, TYPE_STRING): return string_compare_loose(left.string, right.string);
    case TYPE_PAIR(TYPE_NULL, TYPE_STRING): return right.string->length ? -1 : 0;
    case TYPE_PAIR(TYPE_STRING, TYPE_NULL): return left.string->length ? 1 : 0;
    case TYPE_PAIR(TYPE_INT, TYPE_STRING): return compare_number_with_string(left, right.string);
    case TYPE_PAIR(TYPE_STRING, TYPE_INT): return -compare_number_with_string(right, left.string);
    case TYPE_PAIR(TYPE_FLOAT, TYPE_STRING):
        return isnan(left.real) ? UNCOMPARABLE : compare_number_with_string(left, right.string);
    case TYPE_PAIR(TYPE_STRING, TYPE_FLOAT):
        return isnan(right.real) ? UNCOMPARABLE : -compare_number_with_string(right, left.string);
    default: return compare_unlike(left, right);
    }
}

int value_compare_slow(Value left, Value right)
{
    if (left.type == TYPE_ARRAY && right.type == TYPE_ARRAY)
        return array_compare(left.array, right.array);
    return compare_by_types(left, right);
}

bool value_equal_slow(Value left, Value right)
{
    if (left.type == TYPE_STRING && right.type == TYPE_STRING)
        return string_equal_loose(left.string, right.string);
    if (left.type == TYPE_STRING && right.type == TYPE_INT && !may_be_numeric(left.string))
        return false;
    return value_compare_slow(left, right) == 0;
}

bool value_identical_slow(Value left, Value right)
{
    left = value_deref(left);
    right = value_deref(right);
    if (left.type != right.type)
        return false;
    switch (left.type) {
    case TYPE_FLOAT: return left.real == right.real;
    case TYPE_STRING: return string_equal(left.string, right.string);
    case TYPE_ARRAY: return array_identical(left.array, right.array);
    default: return left.type <= TYPE_NULL || left.integer == right.integer;
    }
}
