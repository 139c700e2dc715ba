/* IntlChar: the properties of code points. */
#include "ext/intl/intl.h"
#include "ext/intl/text/characters.stub.h"
#include "vm/object/callable.h"

enum { LONGEST_NAME = 256 };

/* Of an int, or of one character in UTF-8. Negative after a failure. */
static UChar32 code_point_of(Value given)
{
    if (!intl_begin())
        return U_SENTINEL;
    int64_t point = given.integer;
    if (given.type == TYPE_STRING) {
        uint32_t used = 0;
        UChar32 first = U_SENTINEL;
        if (given.string->length)
            U8_NEXT(given.string->data, used, given.string->length, first);
        if (!used || used != given.string->length) {
            intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR,
                      "Passing a UTF-8 character for codepoint requires a string which is exactly one UTF-8 "
                      "codepoint long.");
            return U_SENTINEL;
        }
        point = first;
    }
    return intl_check(NULL, point < 0 || point > UCHAR_MAX_VALUE ? U_ILLEGAL_ARGUMENT_ERROR : U_ZERO_ERROR,
                      "Codepoint out of range")
               ? (UChar32)point
               : U_SENTINEL;
}

static Value character_of(UChar32 point)
{
    uint8_t bytes[U8_MAX_LENGTH];
    size_t length = 0;
    U8_APPEND_UNSAFE(bytes, length, point);
    return value_from_span((Span){(char *)bytes, length});
}

/* In the form that the argument had. */
static Value alike(Value given, UChar32 point)
{
    return given.type == TYPE_STRING ? character_of(point) : value_int(point);
}

/* Methods of one code point: `function` is ICU's, and null is the result for anything else. */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define METHOD(name, wrap, function) \
    Value php_IntlChar_##name(Class *called, Value codepoint) \
    { \
        UChar32 point = code_point_of(codepoint); \
        return point < 0 ? value_null() : wrap(function(point)); \
    }
#define MAPPING(name, function) \
    Value php_IntlChar_##name(Class *called, Value codepoint) \
    { \
        UChar32 point = code_point_of(codepoint); \
        return point < 0 ? value_null() : alike(codepoint, function(point)); \
    }
// NOLINTEND(bugprone-macro-parentheses)

METHOD(isalnum, value_bool, icu.u_isalnum)
METHOD(isalpha, value_bool, icu.u_isalpha)
METHOD(isbase, value_bool, icu.u_isbase)
METHOD(isblank, value_bool, icu.u_isblank)
METHOD(iscntrl, value_bool, icu.u_iscntrl)
METHOD(isdefined, value_bool, icu.u_isdefined)
METHOD(isdigit, value_bool, icu.u_isdigit)
METHOD(isgraph, value_bool, icu.u_isgraph)
METHOD(isIDIgnorable, value_bool, icu.u_isIDIgnorable)
METHOD(isIDPart, value_bool, icu.u_isIDPart)
METHOD(isIDStart, value_bool, icu.u_isIDStart)
METHOD(isISOControl, value_bool, icu.u_isISOControl)
METHOD(isJavaIDPart, value_bool, icu.u_isJavaIDPart)
METHOD(isJavaIDStart, value_bool, icu.u_isJavaIDStart)
METHOD(isJavaSpaceChar, value_bool, icu.u_isJavaSpaceChar)
METHOD(islower, value_bool, icu.u_islower)
METHOD(isMirrored, value_bool, icu.u_isMirrored)
METHOD(isprint, value_bool, icu.u_isprint)
METHOD(ispunct, value_bool, icu.u_ispunct)
METHOD(isspace, value_bool, icu.u_isspace)
METHOD(istitle, value_bool, icu.u_istitle)
METHOD(isUAlphabetic, value_bool, icu.u_isUAlphabetic)
METHOD(isULowercase, value_bool, icu.u_isULowercase)
METHOD(isupper, value_bool, icu.u_isupper)
METHOD(isUUppercase, value_bool, icu.u_isUUppercase)
METHOD(isUWhiteSpace, value_bool, icu.u_isUWhiteSpace)
METHOD(isWhitespace, value_bool, icu.u_isWhitespace)
METHOD(isxdigit, value_bool, icu.u_isxdigit)
METHOD(charDigitValue, value_int, icu.u_charDigitValue)
METHOD(charDirection, value_int, icu.u_charDirection)
METHOD(charType, value_int, icu.u_charType)
METHOD(getCombiningClass, value_int, icu.u_getCombiningClass)
METHOD(getBlockCode, value_int, icu.ublock_getCode)
METHOD(getNumericValue, value_float, icu.u_getNumericValue)
MAPPING(charMirror, icu.u_charMirror)
MAPPING(getBidiPairedBracket, icu.u_getBidiPairedBracket)
MAPPING(tolower, icu.u_tolower)
MAPPING(totitle, icu.u_totitle)
MAPPING(toupper, icu.u_toupper)

Value php_IntlChar_chr(Class *called, Value codepoint)
{
    UChar32 point = code_point_of(codepoint);
    return point < 0 ? value_null() : character_of(point);
}

Value php_IntlChar_ord(Class *called, Value character)
{
    UChar32 point = code_point_of(character);
    return point < 0 ? value_null() : value_int(point);
}

Value php_IntlChar_foldCase(Class *called, Value codepoint, int64_t options)
{
    UChar32 point = code_point_of(codepoint);
    return point < 0 ? value_null() : alike(codepoint, icu.u_foldCase(point, (uint32_t)options));
}

Value php_IntlChar_digit(Class *called, Value codepoint, int64_t base)
{
    UChar32 point = code_point_of(codepoint);
    if (point < 0)
        return value_null();
    int32_t digit = icu.u_digit(point, (int8_t)base);
    return digit < 0 ? intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "Invalid digit") : value_int(digit);
}

Value php_IntlChar_forDigit(Class *called, int64_t digit, int64_t base)
{
    return intl_load() ? value_int(icu.u_forDigit((int32_t)digit, (int8_t)base)) : value_thrown();
}

Value php_IntlChar_getFC_NFKC_Closure(Class *called, Value codepoint)
{
    UChar32 point = code_point_of(codepoint);
    if (point < 0)
        return value_null();
    SCOPED_WIDE text = wide_new();
    WIDE_FILL(text, icu.u_getFC_NFKC_Closure(point, text.units, text.capacity, &text.status));
    return wide_result(&text, NULL, "Failed getting closure");
}

static Value list_of_version(const UVersionInfo version)
{
    Array *list = array_empty();
    for (int i = 0; i < U_MAX_VERSION_LENGTH; i++)
        array_append(&list, value_int(version[i]));
    return value_array(list);
}

Value php_IntlChar_charAge(Class *called, Value codepoint)
{
    UChar32 point = code_point_of(codepoint);
    if (point < 0)
        return value_null();
    UVersionInfo version;
    icu.u_charAge(point, version);
    return list_of_version(version);
}

Value php_IntlChar_getUnicodeVersion(Class *called)
{
    UVersionInfo version = {0};
    if (intl_load())
        icu.u_getUnicodeVersion(version);
    return list_of_version(version);
}

/* Names */

/* ICU refuses a choice that is too large, but not one that is negative. */
static UCharNameChoice name_choice(int64_t type)
{
    return type < 0 || type > U_CHAR_NAME_ALIAS ? U_CHAR_NAME_ALIAS + 1 : (UCharNameChoice)type;
}

Value php_IntlChar_charName(Class *called, Value codepoint, int64_t type)
{
    UChar32 point = code_point_of(codepoint);
    if (point < 0)
        return value_null();
    char name[LONGEST_NAME];
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = icu.u_charName(point, name_choice(type), name, sizeof(name), &status);
    return intl_check(NULL, status, "Failure getting character name")
               ? value_from_span((Span){name, (size_t)length})
               : value_null();
}

Value php_IntlChar_charFromName(Class *called, String *name, int64_t type)
{
    UErrorCode status = U_ZERO_ERROR;
    UChar32 point = intl_begin() ? icu.u_charFromName(name_choice(type), name->data, &status) : 0;
    return intl_check(NULL, status, "Unknown character name") ? value_int(point) : value_null();
}

/* The two enumerations collect first, so that no PHP code runs inside ICU. */

static UBool collect_name(void *calls, UChar32 point, UCharNameChoice type, const char *name, int32_t length)
{
    Value args[] = {value_int(point), value_int(type), value_from_span((Span){name, (size_t)length})};
    return array_append(calls, value_array(array_new_list(args, COUNT_OF(args))));
}

static UBool collect_range(const void *calls, UChar32 start, UChar32 limit, UCharCategory type)
{
    Value args[] = {value_int(start), value_int(limit), value_int(type)};
    return array_append((Array **)calls, value_array(array_new_list(args, COUNT_OF(args))));
}

/* Takes the list. */
static void call_with_each(const Callable *callback, Array *calls)
{
    array_each(entry, calls) {
        if (!exception_pending())
            value_release(callable_call_array(callback, entry_value(entry).array));
    }
    array_release(calls);
}

Value php_IntlChar_enumCharNames(Class *called, Value start, Value end, const Callable *callback,
                                 int64_t type)
{
    enum { BATCH = 4096 };
    UChar32 first = code_point_of(start), limit = first < 0 ? first : code_point_of(end);
    UErrorCode status = U_ZERO_ERROR;
    for (; first < limit && U_SUCCESS(status) && !exception_pending(); first += BATCH) {
        Array *calls = array_empty();
        icu.u_enumCharNames(first, MIN(first + BATCH, limit), collect_name, (void *)&calls, name_choice(type),
                            &status);
        call_with_each(callback, calls);
    }
    return value_bool(limit >= 0 && intl_check(NULL, status, "Failed to enumerate names"));
}

Value php_IntlChar_enumCharTypes(Class *called, const Callable *callback)
{
    Array *calls = array_empty();
    if (intl_load())
        icu.u_enumCharTypes(collect_range, (void *)&calls);
    call_with_each(callback, calls);
    return value_null();
}

/* Properties */

Value php_IntlChar_hasBinaryProperty(Class *called, Value codepoint, int64_t property)
{
    UChar32 point = code_point_of(codepoint);
    return point < 0 ? value_null() : value_bool(icu.u_hasBinaryProperty(point, (UProperty)property));
}

Value php_IntlChar_getIntPropertyValue(Class *called, Value codepoint, int64_t property)
{
    UChar32 point = code_point_of(codepoint);
    return point < 0 ? value_null() : value_int(icu.u_getIntPropertyValue(point, (UProperty)property));
}

Value php_IntlChar_getIntPropertyMinValue(Class *called, int64_t property)
{
    return intl_load() ? value_int(icu.u_getIntPropertyMinValue((UProperty)property)) : value_thrown();
}

Value php_IntlChar_getIntPropertyMaxValue(Class *called, int64_t property)
{
    return intl_load() ? value_int(icu.u_getIntPropertyMaxValue((UProperty)property)) : value_thrown();
}

Value php_IntlChar_getPropertyEnum(Class *called, String *alias)
{
    return intl_load() ? value_int(icu.u_getPropertyEnum(alias->data)) : value_thrown();
}

Value php_IntlChar_getPropertyValueEnum(Class *called, int64_t property, String *name)
{
    return intl_load() ? value_int(icu.u_getPropertyValueEnum((UProperty)property, name->data))
                       : value_thrown();
}

static Value property_name(const char *name)
{
    return name ? value_from_chars(name)
                : intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "Failed to get property name");
}

Value php_IntlChar_getPropertyName(Class *called, int64_t property, int64_t type)
{
    return intl_begin() ? property_name(icu.u_getPropertyName((UProperty)property, (UPropertyNameChoice)type))
                        : value_thrown();
}

Value php_IntlChar_getPropertyValueName(Class *called, int64_t property, int64_t value, int64_t type)
{
    return intl_begin() ? property_name(icu.u_getPropertyValueName((UProperty)property, (int32_t)value,
                                                                   (UPropertyNameChoice)type))
                        : value_thrown();
}
