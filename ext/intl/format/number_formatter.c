/* NumberFormatter. */
#include "ext/intl/format/number_formatter.stub.h"
#include "ext/intl/locale/locale.h"

enum { AS_GIVEN, AS_INT32, AS_INT64, AS_DOUBLE, AS_CURRENCY };

static void free_formatter(Object *object)
{
    UNumberFormat *format = intl_take_handle(object);
    if (format)
        icu.unum_close(format);
}

static void clone_formatter(Object *copy, Object *original)
{
    const UNumberFormat *format = intl_handle_to_clone(original, "NumberFormatter");
    UErrorCode status = U_ZERO_ERROR;
    intl_state(copy)->handle = format ? icu.unum_clone(format, &status) : NULL;
}

const NativeClass native_NumberFormatter = INTL_CLASS(free_formatter, .clone = clone_formatter);

static UNumberFormat *format_of(Object *self)
{
    return intl_handle(self, "NumberFormatter");
}

static bool construct(Object *self, const String *locale, int64_t style, const String *pattern)
{
    if (!intl_begin_constructing(self, "NumberFormatter") || !check_locale(locale_as_given(locale)))
        return false;
    SCOPED_WIDE text = wide_of(pattern ? pattern : string_empty());
    if (!intl_check(NULL, text.status, "error converting pattern to UTF-16"))
        return false;
    String *name = locale_part(icu.uloc_canonicalize, locale_or_default(locale));
    intl_state(self)->handle =
        icu.unum_open((UNumberFormatStyle)style, text.units, text.length, name->data, NULL, &text.status);
    string_release(name);
    return intl_check(NULL, text.status, "number formatter creation failed");
}

Value php_NumberFormatter___construct(Object *self, String *locale, int64_t style, String *pattern)
{
    return construct(self, locale, style, pattern) ? value_null() : intl_throw_last();
}

Value php_numfmt_create(String *locale, int64_t style, String *pattern)
{
    Object *object = object_new(class_NumberFormatter());
    return intl_object_or_null(object, construct(object, locale, style, pattern));
}

static Value refuse_type(int64_t type, const char *verb)
{
    uint32_t position = method_position(2);
    if (type != AS_CURRENCY)
        return throw_argument_value_error(position, "must be a NumberFormatter::TYPE_* constant");
    return throw_argument_value_error(
        position,
        position == 2
            ? "cannot be NumberFormatter::TYPE_CURRENCY constant, use NumberFormatter::%sCurrency() method "
              "instead"
            : "cannot be NumberFormatter::TYPE_CURRENCY constant, use numfmt_%s_currency() function instead",
        verb);
}

Value php_NumberFormatter_format(Object *self, Value num, int64_t type)
{
    const UNumberFormat *format = format_of(self);
    if (!format)
        return value_thrown();
    if (type < AS_GIVEN || type > AS_DOUBLE)
        return refuse_type(type, "format");
    SCOPED_WIDE text = wide_new();
    if (type == AS_DOUBLE || (type == AS_GIVEN && num.type == TYPE_FLOAT)) {
        WIDE_FILL(text, icu.unum_formatDouble(format, value_to_float(num), text.units, text.capacity, NULL,
                                              &text.status));
    } else {
        int64_t integer = value_to_int(num);
        WIDE_FILL(text, icu.unum_formatInt64(format, type == AS_INT32 ? (int32_t)integer : integer,
                                             text.units, text.capacity, NULL, &text.status));
    }
    return wide_result(&text, error_of(self), "Number formatting failed");
}

Value php_NumberFormatter_formatCurrency(Object *self, double amount, String *currency)
{
    const UNumberFormat *format = format_of(self);
    if (!format)
        return value_thrown();
    SCOPED_WIDE code = wide_of(currency), text = wide_new();
    if (!intl_check(error_of(self), code.status, "Currency conversion to UTF-16 failed"))
        return value_bool(false);
    wide_append(&code, u"\0\0\0", 4); /* ICU reads three letters, however few there are */
    WIDE_FILL(text, icu.unum_formatDoubleCurrency(format, amount, code.units, text.units, text.capacity, NULL,
                                                  &text.status));
    return wide_result(&text, error_of(self), "Number formatting failed");
}

static bool is_rule_based(const UNumberFormat *format)
{
    UErrorCode status = U_ZERO_ERROR;
    icu.unum_getTextAttribute(format, UNUM_PUBLIC_RULESETS, NULL, 0, &status);
    return status != U_UNSUPPORTED_ERROR;
}

/* `currency` is NULL for a plain number. */
static Value parse(Object *self, const String *string, int64_t type, Value *offset, UChar *currency)
{
    int32_t position = offset ? clamp_to_int32(value_to_int(*offset)) : 0;
    const UNumberFormat *format = format_of(self);
    if (!format)
        return value_thrown();
    SCOPED_WIDE text = wide_of(string);
    if (!intl_check(error_of(self), text.status, "String conversion to UTF-16 failed"))
        return value_bool(false);
    Value number = value_bool(false);
    /* ICU would crash on finding no currency: at the very end, or in a rule-based format. */
    if (position < 0 || position > text.length ||
        (currency && (position == text.length || is_rule_based(format))))
        text.status = U_PARSE_ERROR;
    else if (currency)
        number = value_float(
            icu.unum_parseDoubleCurrency(format, text.units, text.length, &position, currency, &text.status));
    else if (type == AS_DOUBLE)
        number = value_float(icu.unum_parseDouble(format, text.units, text.length, &position, &text.status));
    else if (type == AS_INT64)
        number = value_int(icu.unum_parseInt64(format, text.units, text.length, &position, &text.status));
    else
        number = value_int(icu.unum_parse(format, text.units, text.length, &position, &text.status));
    if (offset)
        place_assign(offset, value_int(position));
    return intl_check(error_of(self), text.status, "Number parsing failed") ? number : value_bool(false);
}

Value php_NumberFormatter_parse(Object *self, String *string, int64_t type, Value *offset)
{
    return type < AS_INT32 || type > AS_DOUBLE ? refuse_type(type, "parse")
                                               : parse(self, string, type, offset, NULL);
}

Value php_NumberFormatter_parseCurrency(Object *self, String *string, Value *currency, Value *offset)
{
    UChar code[5] = {0};
    Value amount = parse(self, string, AS_CURRENCY, offset, code);
    if (amount.type == TYPE_FLOAT)
        place_assign(currency, value_string(string_of_units(code, icu.u_strlen(code))));
    return amount;
}

static bool is_attribute(int64_t attribute)
{
    return attribute >= UNUM_PARSE_INT_ONLY && attribute <= UNUM_LENIENT_PARSE;
}

Value php_NumberFormatter_getAttribute(Object *self, int64_t attribute)
{
    const UNumberFormat *format = format_of(self);
    if (!format)
        return value_thrown();
    Value value = attribute == UNUM_ROUNDING_INCREMENT
                      ? value_float(icu.unum_getDoubleAttribute(format, UNUM_ROUNDING_INCREMENT))
                  : is_attribute(attribute)
                      ? value_int(icu.unum_getAttribute(format, (UNumberFormatAttribute)attribute))
                      : value_int(-1);
    return value_to_float(value) == -1
               ? intl_fail(error_of(self), U_UNSUPPORTED_ERROR, "Error getting attribute value")
               : value;
}

Value php_NumberFormatter_setAttribute(Object *self, int64_t attribute, Value value)
{
    UNumberFormat *format = format_of(self);
    if (!format)
        return value_thrown();
    int32_t integer = attribute == UNUM_ROUNDING_INCREMENT ? 0 : (int32_t)value_to_int(value);
    if (!is_attribute(attribute))
        return intl_fail(error_of(self), U_UNSUPPORTED_ERROR, "Error setting attribute value");
    if (attribute == UNUM_ROUNDING_INCREMENT)
        icu.unum_setDoubleAttribute(format, UNUM_ROUNDING_INCREMENT, value_to_float(value));
    else
        icu.unum_setAttribute(format, (UNumberFormatAttribute)attribute, integer);
    return value_bool(true);
}

Value php_NumberFormatter_getTextAttribute(Object *self, int64_t attribute)
{
    const UNumberFormat *format = format_of(self);
    if (!format)
        return value_thrown();
    SCOPED_WIDE text = wide_new();
    WIDE_FILL(text, icu.unum_getTextAttribute(format, (UNumberFormatTextAttribute)attribute, text.units,
                                              text.capacity, &text.status));
    return wide_result(&text, error_of(self), "Error getting attribute value");
}

Value php_NumberFormatter_setTextAttribute(Object *self, int64_t attribute, String *value)
{
    UNumberFormat *format = format_of(self);
    if (!format)
        return value_thrown();
    SCOPED_WIDE text = wide_of(value);
    if (!intl_check(error_of(self), text.status, "Error converting attribute value to UTF-16"))
        return value_bool(false);
    icu.unum_setTextAttribute(format, (UNumberFormatTextAttribute)attribute, text.units, text.length,
                              &text.status);
    return value_bool(intl_check(error_of(self), text.status, "Error setting text attribute"));
}

static UNumberFormat *format_with_symbol(Object *self, int64_t symbol)
{
    UNumberFormat *format = format_of(self);
    if (!format || (symbol >= 0 && symbol <= UNUM_EXPONENT_MULTIPLICATION_SYMBOL))
        return format;
    intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "invalid symbol value");
    return NULL;
}

Value php_NumberFormatter_getSymbol(Object *self, int64_t symbol)
{
    const UNumberFormat *format = format_with_symbol(self, symbol);
    if (!format)
        return value_bool(false);
    SCOPED_WIDE text = wide_new();
    WIDE_FILL(text, icu.unum_getSymbol(format, (UNumberFormatSymbol)symbol, text.units, text.capacity,
                                       &text.status));
    return wide_result(&text, error_of(self), "Error getting symbol value");
}

Value php_NumberFormatter_setSymbol(Object *self, int64_t symbol, String *value)
{
    UNumberFormat *format = format_with_symbol(self, symbol);
    if (!format)
        return value_bool(false);
    SCOPED_WIDE text = wide_of(value);
    if (!intl_check(error_of(self), text.status, "Error converting symbol value to UTF-16"))
        return value_bool(false);
    icu.unum_setSymbol(format, (UNumberFormatSymbol)symbol, text.units, text.length, &text.status);
    return value_bool(intl_check(error_of(self), text.status, "Error setting symbol value"));
}

Value php_NumberFormatter_getPattern(Object *self)
{
    const UNumberFormat *format = format_of(self);
    if (!format)
        return value_thrown();
    SCOPED_WIDE text = wide_new();
    WIDE_FILL(text, icu.unum_toPattern(format, false, text.units, text.capacity, &text.status));
    return wide_result(&text, error_of(self), "Error getting formatter pattern");
}

Value php_NumberFormatter_setPattern(Object *self, String *pattern)
{
    UNumberFormat *format = format_of(self);
    if (!format)
        return value_thrown();
    SCOPED_WIDE text = wide_of(pattern);
    if (!intl_check(error_of(self), text.status, "Error converting pattern to UTF-16"))
        return value_bool(false);
    UParseError where = {0};
    icu.unum_applyPattern(format, false, text.units, text.length, &where, &text.status);
    if (U_SUCCESS(text.status))
        return value_bool(true);
    return intl_fail(error_of(self), text.status, "Error setting pattern value at line %d, offset %d",
                     where.line, where.offset);
}

Value php_NumberFormatter_getLocale(Object *self, int64_t type)
{
    const UNumberFormat *format = format_of(self);
    if (!format)
        return value_thrown();
    UErrorCode status = U_ZERO_ERROR;
    const char *locale = icu.unum_getLocaleByType(format, (ULocDataLocaleType)type, &status);
    return intl_check(error_of(self), status, "Error getting locale") ? value_from_chars(locale ? locale : "")
                                                                      : value_bool(false);
}
