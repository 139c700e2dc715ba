/* Collator: comparing and sorting as a language does. */
#include "ext/intl/intl.h"
#include "ext/intl/text/collator.stub.h"
#include "vm/array/sort.h"

enum { SORT_REGULAR, SORT_STRING, SORT_NUMERIC };

static void free_collator(Object *object)
{
    UCollator *collator = intl_take_handle(object);
    if (collator)
        icu.ucol_close(collator);
}

const NativeClass native_Collator = INTL_CLASS(free_collator);

static UCollator *collator_of(Object *self)
{
    if (intl_state(self)->handle)
        return intl_handle(self, "Collator");
    throw_plain_error("Object not initialized");
    return NULL;
}

static bool construct(Object *self, const String *locale)
{
    if (!intl_begin_constructing(self, "Collator") || !check_locale_length(locale->data))
        return false;
    UErrorCode status = U_ZERO_ERROR;
    intl_state(self)->handle = icu.ucol_open(locale_or_default(locale), &status);
    return intl_check(NULL, status, "unable to open ICU collator");
}

Value php_Collator___construct(Object *self, String *locale)
{
    return construct(self, locale) ? value_null() : intl_throw_last();
}

Value php_collator_create(String *locale)
{
    Object *object = object_new(class_Collator());
    return intl_object_or_null(object, construct(object, locale));
}

Value php_Collator_compare(Object *self, String *string1, String *string2)
{
    const UCollator *collator = collator_of(self);
    if (!collator)
        return value_thrown();
    SCOPED_WIDE left = wide_of(string1), right = wide_of(string2);
    if (!intl_check(error_of(self), left.status, "Error converting first argument to UTF-16") ||
        !intl_check(error_of(self), right.status, "Error converting second argument to UTF-16"))
        return value_bool(false);
    return value_int(icu.ucol_strcoll(collator, left.units, left.length, right.units, right.length));
}

/* Without its closing NUL; NULL after intl_fail. */
static String *sort_key(Object *self, const String *string)
{
    SCOPED_WIDE text = wide_of(string);
    if (!intl_check(error_of(self), text.status, "Error converting first argument to UTF-16"))
        return NULL;
    for (int32_t size = text.length * 3 + 16;;) {
        String *key = string_alloc((size_t)size);
        int32_t needed = icu.ucol_getSortKey(intl_state(self)->handle, text.units, text.length,
                                             (uint8_t *)key->data, size);
        if (needed <= size)
            return string_shrink(key, (size_t)MAX(needed - 1, 0));
        string_release(key);
        size = needed;
    }
}

Value php_Collator_getSortKey(Object *self, String *string)
{
    return collator_of(self) ? value_string_or_false(sort_key(self, string)) : value_thrown();
}

static int collate(const UCollator *collator, Value left, Value right)
{
    String *first = exception_pending() ? NULL : value_to_string(left);
    String *second = first ? value_to_string(right) : NULL;
    UErrorCode status = U_ZERO_ERROR;
    int order = second ? icu.ucol_strcollUTF8(collator, first->data, clamp_to_int32(first->length),
                                              second->data, clamp_to_int32(second->length), &status)
                       : 0;
    string_release_nullable(first);
    string_release_nullable(second);
    return order;
}

static int compare_as_strings(const SortItem *a, const SortItem *b, void *collator)
{
    return collate(collator, a->value, b->value);
}

static int compare_as_numbers(const SortItem *a, const SortItem *b, void *collator)
{
    return float_compare(value_to_float(a->value), value_to_float(b->value));
}

static bool is_text(Value value)
{
    return value.type == TYPE_STRING ||
           (value.type == TYPE_OBJECT && object_class(value.object)->special[METHOD_TO_STRING]);
}

static bool is_numeric_text(Value value)
{
    return value.type == TYPE_STRING && numeric_value(string_span(value.string)).type != TYPE_UNDEF;
}

static int compare_regularly(const SortItem *a, const SortItem *b, void *collator)
{
    Value left = value_deref(a->value), right = value_deref(b->value);
    if (is_text(left) && is_text(right) && !(is_numeric_text(left) && is_numeric_text(right)))
        return collate(collator, left, right);
    return value_compare(left, right);
}

static Value sort(Object *self, Value *place, int64_t flags, SortKeys keys)
{
    UCollator *collator = collator_of(self);
    if (!collator)
        return value_thrown();
    SortCompare *compare = flags == SORT_STRING    ? compare_as_strings
                           : flags == SORT_NUMERIC ? compare_as_numbers
                                                   : compare_regularly;
    Array *array = array_retain(place_deref(place)->array);
    place_assign(place, value_array(array_sorted(array, compare, collator, keys)));
    array_release(array);
    return value_bool(true);
}

Value php_Collator_sort(Object *self, Value *array, int64_t flags)
{
    return sort(self, array, flags, SORT_RENUMBER);
}

Value php_Collator_asort(Object *self, Value *array, int64_t flags)
{
    return sort(self, array, flags, SORT_KEEP_KEYS);
}

static int compare_keys(const SortItem *a, const SortItem *b, void *keys)
{
    const Value *values = array_list_values(keys);
    return strcmp(values[a->order].string->data, values[b->order].string->data);
}

Value php_Collator_sortWithSortKeys(Object *self, Value *array)
{
    if (!collator_of(self))
        return value_thrown();
    const Array *items = place_deref(array)->array;
    Array *keys = array_new(array_count(items));
    array_each(entry, items) {
        Value item = entry_value(entry);
        String *key = sort_key(self, item.type == TYPE_STRING ? item.string : string_empty());
        if (!key) {
            array_release(keys);
            return value_bool(false);
        }
        array_append(&keys, value_string(key));
    }
    place_assign(array, value_array(array_sorted(items, compare_keys, keys, SORT_RENUMBER)));
    array_release(keys);
    return value_bool(true);
}

Value php_Collator_getAttribute(Object *self, int64_t attribute)
{
    const UCollator *collator = collator_of(self);
    if (!collator)
        return value_thrown();
    UErrorCode status = U_ZERO_ERROR;
    UColAttributeValue value = icu.ucol_getAttribute(collator, (UColAttribute)attribute, &status);
    return intl_check(error_of(self), status, "Error getting attribute value") ? value_int(value)
                                                                               : value_bool(false);
}

Value php_Collator_setAttribute(Object *self, int64_t attribute, int64_t value)
{
    UCollator *collator = collator_of(self);
    if (!collator)
        return value_thrown();
    UErrorCode status = U_ZERO_ERROR;
    icu.ucol_setAttribute(collator, (UColAttribute)attribute, (UColAttributeValue)value, &status);
    return value_bool(intl_check(error_of(self), status, "Error setting attribute value"));
}

Value php_Collator_getStrength(Object *self)
{
    return php_Collator_getAttribute(self, UCOL_STRENGTH);
}

Value php_Collator_setStrength(Object *self, int64_t strength)
{
    UCollator *collator = collator_of(self);
    if (collator)
        icu.ucol_setStrength(collator, (UCollationStrength)strength);
    return value_bool(true);
}

Value php_Collator_getLocale(Object *self, int64_t type)
{
    const UCollator *collator = collator_of(self);
    if (!collator)
        return value_thrown();
    UErrorCode status = U_ZERO_ERROR;
    const char *locale = icu.ucol_getLocaleByType(collator, (ULocDataLocaleType)type, &status);
    return intl_check(error_of(self), status, "Error getting locale by type") ? value_from_chars(locale)
                                                                              : value_bool(false);
}
