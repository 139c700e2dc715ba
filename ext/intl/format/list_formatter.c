/* IntlListFormatter: "a, b, and c". */
#include "ext/intl/format/list_formatter.stub.h"
#include "ext/intl/intl.h"

static void free_formatter(Object *object)
{
    UListFormatter *format = intl_take_handle(object);
    if (format)
        icu.ulistfmt_close(format);
}

const NativeClass native_IntlListFormatter = INTL_CLASS(free_formatter);

Value php_IntlListFormatter___construct(Object *self, String *locale, int64_t type, int64_t width)
{
    if (locale->length > INTL_MAX_LOCALE_LENGTH)
        return throw_argument_value_error(1, "must be less than or equal to %d characters",
                                          INTL_MAX_LOCALE_LENGTH);
    if (!intl_begin_constructing(self, "IntlListFormatter") || !check_locale(locale_as_given(locale)))
        return intl_throw_last();
    if (type < ULISTFMT_TYPE_AND || type > ULISTFMT_TYPE_UNITS)
        return throw_argument_value_error(2, "must be one of IntlListFormatter::TYPE_AND, "
                                             "IntlListFormatter::TYPE_OR, or IntlListFormatter::TYPE_UNITS");
    if (width < ULISTFMT_WIDTH_WIDE || width > ULISTFMT_WIDTH_NARROW)
        return throw_argument_value_error(
            3, "must be one of IntlListFormatter::WIDTH_WIDE, IntlListFormatter::WIDTH_SHORT, or "
               "IntlListFormatter::WIDTH_NARROW");
    UErrorCode status = U_ZERO_ERROR;
    intl_state(self)->handle = icu.ulistfmt_openForType(locale_or_default(locale), (UListFormatterType)type,
                                                        (UListFormatterWidth)width, &status);
    return intl_check(NULL, status, "Constructor failed") ? value_null() : intl_throw_last();
}

/* Appends them all to `joined`, noting each one's length. False if it failed. */
static bool gather(Object *self, const Array *strings, Wide *joined, int32_t *lengths)
{
    array_each(entry, strings) {
        String *string = value_to_string(entry_value(entry));
        if (!string)
            return false;
        SCOPED_WIDE item = wide_of(string);
        string_release(string);
        if (!intl_check(error_of(self), item.status, "Failed to convert string to UTF-16"))
            return false;
        wide_append(joined, item.units, item.length);
        *lengths++ = item.length;
    }
    return true;
}

Value php_IntlListFormatter_format(Object *self, Array *strings)
{
    const UListFormatter *format = intl_handle(self, "IntlListFormatter");
    int32_t count = (int32_t)array_count(strings);
    if (!format || !count)
        return value_string(string_empty());
    size_t size = (size_t)count * (sizeof(UChar *) + sizeof(int32_t));
    const UChar **items = heap_alloc_zeroed(size);
    int32_t *lengths = (int32_t *)(items + count);
    SCOPED_WIDE joined = wide_new(), text = wide_new();
    Value result = value_bool(false);
    if (gather(self, strings, &joined, lengths)) {
        for (int32_t i = 0; i < count; i++)
            items[i] = i ? items[i - 1] + lengths[i - 1] : joined.units;
        WIDE_FILL(text, icu.ulistfmt_format(format, items, lengths, count, text.units, text.capacity,
                                            &text.status));
        result = wide_result(&text, error_of(self), "Failed to format list");
    }
    heap_free((void *)items, size);
    return result;
}
