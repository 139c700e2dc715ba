/* Counting, searching and summing up. */
#include "base/chars.h"
#include "ext/standard/array/common.h"
#include "vm/interp/call.h"
#include "vm/object/object.h"
#include "vm/value/compare.h"
#include "vm/value/operators.h"

#include <math.h>

enum { COUNT_NORMAL, COUNT_RECURSIVE };

static int64_t count_recursively(Array *array)
{
    if (!request_check_stack())
        return 0;
    if (!array_enter(array)) {
        builtin_warning("Recursion detected");
        return 0;
    }
    int64_t count = array_count(array_retain(array));
    array_each(entry, array) {
        if (entry_value(entry).type == TYPE_ARRAY && !exception_pending())
            count += count_recursively(entry_value(entry).array);
    }
    array_leave(array);
    array_release(array);
    return count;
}

Value php_count(Value value, int64_t mode)
{
    if (mode != COUNT_NORMAL && mode != COUNT_RECURSIVE)
        return throw_argument_value_error(2, "must be either COUNT_NORMAL or COUNT_RECURSIVE");
    if (value.type == TYPE_OBJECT)
        return value_int(object_count(value.object));
    return value_int(mode == COUNT_NORMAL ? array_count(value.array) : count_recursively(value.array));
}

Value php_array_is_list(Array *array)
{
    return value_bool(array_is_list(array));
}

/* Then PHP complains as it does for an access. */
static bool is_compiled_as_operator(void)
{
    return call_spelling() == CALLED_BY_FULL_NAME && string_is(running_function()->name, "array_key_exists");
}

Value php_array_key_exists(Value key, Array *array)
{
    if (LIKELY(key.type == TYPE_STRING))
        return value_bool(array_find_string(array, key.string));
    if (key.type == TYPE_NULL) {
        raise_deprecated("Using null as the key parameter for array_key_exists() is deprecated, use an empty "
                         "string instead");
        key = value_string(string_empty());
    }
    if ((key.type == TYPE_ARRAY || key.type == TYPE_OBJECT) && !is_compiled_as_operator())
        return throw_argument_type_error(1, "must be a valid array offset type");
    ArrayKey normal;
    return key_of_value(key, KEY_ACCESS, &normal) ? value_bool(array_find(array, normal)) : value_thrown();
}

/* Searching */

typedef bool Matcher(Value needle, const Value *element);

ALWAYS_INLINE bool is_identical(Value needle, const Value *element)
{
    return value_identical(needle, *element);
}

ALWAYS_INLINE bool is_equal(Value needle, const Value *element)
{
    return value_equal_slow(needle, *element);
}

ALWAYS_INLINE bool is_identical_int(Value needle, const Value *element)
{
    return LIKELY(element->type == TYPE_INT)
               ? UNLIKELY(element->integer == needle.integer)
               : element->type == TYPE_REF && value_identical_slow(needle, *element);
}

ALWAYS_INLINE bool is_equal_int(Value needle, const Value *element)
{
    return LIKELY(element->type == TYPE_INT) ? UNLIKELY(element->integer == needle.integer)
                                             : is_equal(needle, element);
}

ALWAYS_INLINE bool is_equal_float(Value needle, const Value *element)
{
    return LIKELY(element->type == TYPE_FLOAT) ? UNLIKELY(element->real == needle.real)
                                               : is_equal(needle, element);
}

ALWAYS_INLINE bool is_identical_string(Value needle, const Value *element)
{
    return LIKELY(element->type == TYPE_STRING)
               ? string_equal(needle.string, element->string)
               : element->type == TYPE_REF && value_identical_slow(needle, *element);
}

/* For a needle that is not numeric. */
ALWAYS_INLINE bool is_equal_word(Value needle, const Value *element)
{
    return LIKELY(element->type == TYPE_STRING) ? string_equal(needle.string, element->string)
                                                : is_equal(needle, element);
}

ALWAYS_INLINE const Value *search_with(Value needle, const Array *haystack, Matcher *matches)
{
    const Value *values = array_numbered_values(haystack);
    if (values) {
#pragma GCC unroll 2
        for (const Value *end = values + array_count(haystack); values < end; values++) {
            if (matches(needle, values))
                return values;
        }
        return NULL;
    }
    array_each(entry, haystack) {
        if (matches(needle, entry.slot))
            return entry.slot;
    }
    return NULL;
}

ALWAYS_INLINE const Value *search(Value needle, const Array *haystack, bool strict)
{
    if (needle.type == TYPE_STRING && strict)
        return search_with(needle, haystack, is_identical_string);
    if (needle.type == TYPE_STRING && (unsigned char)needle.string->data[0] > '9')
        return search_with(needle, haystack, is_equal_word);
    if (needle.type == TYPE_INT)
        return strict ? search_with(needle, haystack, is_identical_int)
                      : search_with(needle, haystack, is_equal_int);
    if (needle.type == TYPE_FLOAT && !strict)
        return search_with(needle, haystack, is_equal_float);
    return strict ? search_with(needle, haystack, is_identical) : search_with(needle, haystack, is_equal);
}

Value php_in_array(Value needle, Array *haystack, bool strict)
{
    return value_bool(search(needle, haystack, strict));
}

Value php_array_search(Value needle, Array *haystack, bool strict)
{
    const Value *found = search(needle, haystack, strict);
    return found ? owned_key(array_key_at(haystack, array_position_of(haystack, found))) : value_bool(false);
}

/*
 * The keys of a list depend on its length alone, and to pick from a table by array_keys asks for the same
 * ones again and again. A length that comes twice in a row to its entry keeps its keys, which later calls
 * share.
 */
enum { FEWEST_KEPT_KEYS = 32, MOST_KEPT_KEYS = 8192, KEPT_KEY_LISTS = 7 };

typedef struct KeptKeys {
    uint32_t last_count;
    Array *keys; /* or NULL */
} KeptKeys;

static void release_kept_keys(void *state)
{
    KeptKeys *kept = state;
    for (size_t i = 0; i < KEPT_KEY_LISTS; i++)
        array_release_nullable(kept[i].keys);
}

static RequestState kept_keys_state = {.size = KEPT_KEY_LISTS * sizeof(KeptKeys),
                                       .finish = release_kept_keys};

static Array *all_keys(const Array *array)
{
    uint32_t count = array_count(array);
    if (count < FEWEST_KEPT_KEYS || count > MOST_KEPT_KEYS || !array_list_values(array))
        return array_keys(array);
    KeptKeys *kept = (KeptKeys *)request_state(&kept_keys_state) + count % KEPT_KEY_LISTS;
    if (kept->keys && array_count(kept->keys) == count)
        return array_retain(kept->keys);
    Array *keys = array_keys(array);
    if (kept->last_count == count) {
        array_release_nullable(kept->keys);
        kept->keys = array_retain(keys);
    }
    kept->last_count = count;
    return keys;
}

Value php_array_keys(Array *array, Value filter_value, bool strict)
{
    if (filter_value.type == TYPE_UNDEF)
        return value_array(all_keys(array));
    Array *keys = array_empty();
    array_each(entry, array) {
        if (strict ? value_identical(filter_value, *entry.slot) : value_equal(filter_value, *entry.slot))
            array_append(&keys, owned_key(entry_key(entry)));
    }
    return value_array(keys);
}

/* The ends */

Value php_array_key_first(Array *array)
{
    return array_count(array) ? owned_key(array_key_at(array, array_seek(array, 0))) : value_null();
}

Value php_array_key_last(Array *array)
{
    return array_count(array) ? owned_key(array_key_at(array, array_last_position(array))) : value_null();
}

Value php_array_first(Array *array)
{
    return array_count(array) ? value_copy_deref(*array_value_at(array, array_seek(array, 0))) : value_null();
}

Value php_array_last(Array *array)
{
    return array_count(array) ? value_copy_deref(*array_value_at(array, array_last_position(array)))
                              : value_null();
}

/*
 * min and max. PHP has a form for an array, one for two arguments in a call by name, and one for the rest.
 * They differ on ties and on values without an order, and so do these.
 */

typedef enum Extreme { LEAST = -1, GREATEST = 1 } Extreme;

static bool are_numbers(Value a, Value b)
{
    return (a.type == TYPE_INT || a.type == TYPE_FLOAT) && (b.type == TYPE_INT || b.type == TYPE_FLOAT);
}

/* Of a list of ints, or of floats that have an order; otherwise UNDEF. */
ALWAYS_INLINE Value extreme_of_numbers(const Array *array, Extreme wanted)
{
    const Value *at = array_count(array) ? array_numbered_values(array) : NULL;
    if (!at)
        return value_undef();
    const Value *end = at + array_count(array);
    if (at->type == TYPE_INT) {
        int64_t best = at->integer;
        for (; at < end && at->type == TYPE_INT; at++)
            best = wanted == LEAST ? MIN(best, at->integer) : MAX(best, at->integer);
        return at == end ? value_int(best) : value_undef();
    }
    double best = at->real;
    for (; at < end && at->type == TYPE_FLOAT && !isnan(at->real); at++)
        best = (wanted == LEAST ? at->real < best : at->real > best) ? at->real : best;
    return at == end ? value_float(best) : value_undef();
}

ALWAYS_INLINE Value extreme_of_array(Value value, Extreme wanted)
{
    if (value.type != TYPE_ARRAY)
        return throw_argument_type_error(1, "must be of type array, %s given", value_name(value));
    Value number = extreme_of_numbers(value.array, wanted);
    if (number.type != TYPE_UNDEF)
        return number;
    const Value *best = NULL;
    array_each(entry, value.array) {
        if (!best || value_compare(*best, *entry.slot) == -wanted)
            best = entry.slot;
    }
    return best ? value_copy_deref(*best)
                : throw_argument_value_error(1, "must contain at least one element");
}

ALWAYS_INLINE Value extreme_of_two(Value a, Value b, Extreme wanted)
{
    if (wanted == LEAST)
        return value_less(a, b) ? a : b;
    return (are_numbers(a, b) ? value_less_or_equal(b, a) : !value_less(a, b)) ? a : b;
}

/* Asking how it was called takes a walk of the stack, so this spares that where the forms agree. */
ALWAYS_INLINE bool takes_form_for_two(Value a, Value b)
{
    bool are_scalars = a.type <= TYPE_STRING && b.type <= TYPE_STRING;
    return values_are(a, b, TYPE_INT) || (are_scalars && value_less(a, b) != value_less(b, a)) ||
           call_spelling() != CALLED_OTHERWISE;
}

ALWAYS_INLINE Value extreme(Value best, VarArgs others, Extreme wanted)
{
    if (others.count == 0)
        return extreme_of_array(best, wanted);
    if (others.count == 1 && takes_form_for_two(best, others.values[0]))
        return value_retain(extreme_of_two(best, others.values[0], wanted));
    for (uint32_t i = 0; i < others.count; i++) {
        Value next = others.values[i];
        if (wanted == GREATEST && are_numbers(best, next) ? value_less(best, next)
                                                          : value_compare(next, best) == wanted)
            best = next;
    }
    return value_retain(best);
}

Value php_min(Value value, VarArgs values)
{
    return extreme(value, values, LEAST);
}

Value php_max(Value value, VarArgs values)
{
    return extreme(value, values, GREATEST);
}

/* Sums and products */

/* What an element that is no number stands for; UNDEF to skip it. */
static NOINLINE Value fold_operand(Value element, const char *operation)
{
    Value whole = element.type == TYPE_STRING ? numeric_value(string_span(element.string)) : value_undef();
    if (whole.type != TYPE_UNDEF)
        return whole;
    if (element.type <= TYPE_BOOL ||
        (element.type == TYPE_STRING && numeric_parse(string_span(element.string)).type))
        return element;
    Value number = element.type == TYPE_OBJECT  ? object_try_cast(element.object, TYPE_INT)
                   : element.type == TYPE_ARRAY ? value_undef()
                                                : value_to_number(element);
    if (element.type != TYPE_OBJECT || number.type == TYPE_UNDEF)
        builtin_warning("%s is not supported on type %s", operation, value_type_name(element));
    return number;
}

static bool is_digit(Value value)
{
    return value.type == TYPE_STRING && value.string->length == 1 && char_is_digit(value.string->data[0]);
}

ALWAYS_INLINE Value fold(ArrayEntry entry, Value total, BinaryOperator *combine, const char *operation)
{
    for (; entry_settle(&entry); entry_step(&entry)) {
        Value element = entry_value(entry);
        if (LIKELY(element.type == TYPE_INT || element.type == TYPE_FLOAT)) {
            total = combine(total, element);
            continue;
        }
        element =
            is_digit(element) ? value_int(element.string->data[0] - '0') : fold_operand(element, operation);
        if (element.type != TYPE_UNDEF && !exception_pending())
            total = combine(total, element);
        if (exception_pending())
            return value_thrown();
    }
    return total;
}

static NOINLINE Value sum_from(const Array *array, ArrayPosition start, Value total)
{
    return fold(array_entries_from(array, start), total, value_add, "Addition");
}

/* A list's leading ints, and the floats after those, are summed in a register. */
Value php_array_sum(Array *array)
{
    const Value *values = array_numbered_values(array);
    if (!values)
        return sum_from(array, 0, value_int(0));
    uint32_t at = 0, count = array_count(array);
    int64_t whole = 0;
    for (int64_t next; at < count && values[at].type == TYPE_INT &&
                       !__builtin_add_overflow(whole, values[at].integer, &next);
         at++)
        whole = next;
    if (at == count)
        return value_int(whole);
    if (values[at].type != TYPE_FLOAT)
        return sum_from(array, at, value_int(whole));
    double total = (double)whole;
    for (; at < count && values[at].type == TYPE_FLOAT; at++)
        total += values[at].real;
    return at == count ? value_float(total) : sum_from(array, at, value_float(total));
}

Value php_array_product(Array *array)
{
    return fold(array_entries_from(array, 0), value_int(1), value_mul, "Multiplication");
}
