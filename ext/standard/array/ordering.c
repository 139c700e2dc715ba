#include "ext/standard/array/ordering.h"

#include "ext/standard/array/common.h"
#include "ext/standard/string/locale.h"
#include "ext/standard/string/natural.h"
#include "vm/object/callable.h"
#include "vm/object/enum.h"
#include "vm/value/compare.h"

static bool is_enum_case(Value value)
{
    return value.type == TYPE_OBJECT && object_is_enum(value.object);
}

/* Enum cases have no order, but array_unique needs equal ones to come together. */
static int compare_regularly(Value a, Value b)
{
    int order = value_compare(a, b);
    if (order == UNCOMPARABLE && is_enum_case(value_deref(b)))
        return is_enum_case(value_deref(a))
                   ? int_compare(value_deref(a).object->id, value_deref(b).object->id)
                   : -1;
    return order;
}

static int compare_texts(const String *a, const String *b, int64_t flags)
{
    bool folds_case = flags & SORT_FLAG_CASE;
    switch (flags & ~SORT_FLAG_CASE) {
    case SORT_NATURAL: return natural_compare(string_span(a), string_span(b), folds_case);
    case SORT_LOCALE_STRING: return int_compare(locale_compare(a, b), 0);
    default: return (folds_case ? bytes_compare_folded : bytes_compare)(string_span(a), string_span(b));
    }
}

static int compare_as_texts(Value a, Value b, int64_t flags)
{
    String *left = value_to_string(a);
    String *right = left ? value_to_string(b) : NULL;
    int order = right ? compare_texts(left, right, flags) : 0;
    string_release_nullable(left);
    string_release_nullable(right);
    return order;
}

static int compare_by_flags(Value a, Value b, int64_t flags)
{
    switch (flags & ~SORT_FLAG_CASE) {
    case SORT_NUMERIC: {
        if (a.type == TYPE_INT && b.type == TYPE_INT)
            return int_compare(a.integer, b.integer);
        double left = value_to_float(a);
        return float_compare(left, value_to_float(b));
    }
    case SORT_STRING:
    case SORT_LOCALE_STRING:
    case SORT_NATURAL: return compare_as_texts(a, b, flags);
    default: return compare_regularly(a, b);
    }
}

ALWAYS_INLINE Value ask(const Callable *callback, Value a, Value b)
{
    if (UNLIKELY(a.type == TYPE_REF || b.type == TYPE_REF))
        return callable_call_borrowed(callback, (Value[]){a, b}, 2);
    return callable_call(callback, (Value[]){value_retain(a), value_retain(b)}, 2);
}

static int sign_of_answer(Value answer)
{
    int64_t order = value_is_thrown(answer) ? 0 : value_to_int(answer);
    value_release(answer);
    return int_compare(order, 0);
}

/* False may mean "less" or "equal", and only the opposite question tells which. */
static NOINLINE int interpret_bool(Ordering *ordering, bool answer, Value a, Value b)
{
    if (!ordering->has_met_bool) {
        ordering->has_met_bool = true;
        if (!builtin_deprecated("Returning bool from comparison function is deprecated, return an integer "
                                "less than, equal to, or greater than zero"))
            return 0;
    }
    return answer ? 1 : -sign_of_answer(ask(ordering->callback, b, a));
}

ALWAYS_INLINE int compare(Ordering *ordering, Value a, Value b)
{
    if (exception_pending())
        return 0;
    if (!ordering->callback) {
        int order = compare_by_flags(a, b, ordering->flags);
        return ordering->is_descending ? -order : order;
    }
    Value answer = ask(ordering->callback, a, b);
    if (LIKELY(answer.type == TYPE_INT))
        return int_compare(answer.integer, 0);
    return answer.type == TYPE_BOOL && ordering->repairs_bools
               ? interpret_bool(ordering, answer.integer, a, b)
               : sign_of_answer(answer);
}

int ordering_compare(Ordering *ordering, Value a, Value b)
{
    return compare(ordering, a, b);
}

int ordering_compare_items(const SortItem *a, const SortItem *b, void *context)
{
    Ordering *ordering = context;
    return ordering->by_key ? ordering_compare(ordering, key_value(a->key), key_value(b->key))
                            : compare(ordering, a->value, b->value);
}

void sort_list_unstably(SortList list, Ordering *ordering)
{
    for (uint32_t i = 0; i < list.count; i++)
        list.items[i].order = 0;
    sort_items(list.sorted, list.count, ordering_compare_items, ordering);
}
