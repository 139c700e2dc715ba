/* Between PHP's UTF-8 and ICU's UTF-16. */
#include "ext/intl/intl.h"
#include "ext/standard/string/lanes.h"

enum { FIRST_CAPACITY = 128, LONGEST_TEXT = INT32_MAX / 4, REPLACEMENT_CHARACTER = 0xFFFD };

static void set_capacity(Wide *text, size_t capacity)
{
    if (capacity > LONGEST_TEXT)
        heap_exhausted(capacity * sizeof(UChar));
    text->units = heap_realloc(text->units, (size_t)text->capacity * sizeof(UChar), capacity * sizeof(UChar));
    text->capacity = (int32_t)capacity;
}

void wide_free(Wide *text)
{
    if (text->units)
        heap_free(text->units, (size_t)text->capacity * sizeof(UChar));
    *text = (Wide){0};
}

Wide wide_new(void)
{
    Wide text = {0};
    set_capacity(&text, FIRST_CAPACITY);
    return text;
}

Wide wide_of_span(Span utf8)
{
    Wide text = {0};
    set_capacity(&text, utf8.length + 1);
    icu.u_strFromUTF8(text.units, text.capacity, &text.length, utf8.data, (int32_t)utf8.length, &text.status);
    if (U_FAILURE(text.status))
        text.length = 0;
    return text;
}

void wide_append(Wide *text, const UChar *units, int32_t count)
{
    if (count >= text->capacity - text->length)
        set_capacity(text, ((size_t)text->length + (size_t)count + 1) * 3 / 2);
    memcpy(text->units + text->length, units, (size_t)count * sizeof(UChar));
    text->length += count;
}

bool wide_must_retry(Wide *text)
{
    if (text->status != U_BUFFER_OVERFLOW_ERROR) {
        text->length = U_SUCCESS(text->status) ? MAX(text->length, 0) : 0;
        return false;
    }
    set_capacity(text, (size_t)MAX(text->length, text->capacity * 2) + 1);
    text->status = U_ZERO_ERROR;
    return true;
}

String *string_of_units(const UChar *units, int32_t count)
{
    String *string = string_alloc((size_t)count * 3);
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = 0;
    icu.u_strToUTF8WithSub(string->data, count * 3, &length, units, count, REPLACEMENT_CHARACTER, NULL,
                           &status);
    return string_shrink(string, U_SUCCESS(status) ? (size_t)length : 0);
}

Value wide_result(const Wide *text, IntlError *own, const char *complaint)
{
    return intl_check(own, text->status, complaint) ? value_string(string_of_units(text->units, text->length))
                                                    : value_bool(false);
}

bool is_ascii(const String *string)
{
    return span_ascii_prefix(string_span(string)) == string->length;
}

bool is_one_code_point(const String *string, UChar32 *point)
{
    uint32_t used = 0;
    *point = -1;
    if (string->length)
        U8_NEXT(string->data, used, string->length, *point);
    if (used != string->length || !used)
        intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR,
                  "Input string must be exactly one UTF-8 encoded code point long.");
    else if (*point < 0)
        intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "Code point out of range");
    return used == string->length && *point >= 0;
}
