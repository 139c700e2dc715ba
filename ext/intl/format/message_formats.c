/* The number and date formats that the arguments of a message name. */
#include "ext/intl/format/message.h"
#include "ext/intl/time/time.h"

static int32_t length_of(Cursor text)
{
    return (int32_t)(text.end - text.at);
}

static Cursor without_leading_space(Cursor text)
{
    while (text.at < text.end && icu.u_isWhitespace(*text.at))
        text.at++;
    return text;
}

/* What follows "::" in a style that starts so; otherwise its `at` is NULL. */
static Cursor skeleton_of(Cursor style)
{
    style = without_leading_space(style);
    return length_of(style) >= 2 && style.at[0] == ':' && style.at[1] == ':'
               ? (Cursor){style.at + 2, style.end}
               : (Cursor){0};
}

static UNumberFormat *open_rule_based(const Argument *argument, const char *locale, UErrorCode *status)
{
    UNumberFormatStyle style = argument->kind == ARGUMENT_SPELLOUT  ? UNUM_SPELLOUT
                               : argument->kind == ARGUMENT_ORDINAL ? UNUM_ORDINAL
                                                                    : UNUM_DURATION;
    UNumberFormat *format = icu.unum_open(style, NULL, 0, locale, NULL, status);
    Cursor rules = without_leading_space(argument->style);
    UErrorCode ignored = U_ZERO_ERROR;
    if (format && length_of(rules))
        icu.unum_setTextAttribute(format, UNUM_DEFAULT_RULESET, rules.at, length_of(rules), &ignored);
    return format;
}

UNumberFormat *open_number_format(const Argument *argument, const char *locale, UErrorCode *status)
{
    if (argument->kind != ARGUMENT_NUMBER)
        return open_rule_based(argument, locale, status);
    Cursor style = argument->style;
    UNumberFormatStyle named = cursor_is(style, "currency")  ? UNUM_CURRENCY
                               : cursor_is(style, "percent") ? UNUM_PERCENT
                                                             : UNUM_DECIMAL;
    UNumberFormat *format = icu.unum_open(named, NULL, 0, locale, NULL, status);
    if (format && cursor_is(style, "integer")) {
        icu.unum_setAttribute(format, UNUM_MAX_FRACTION_DIGITS, 0);
        icu.unum_setAttribute(format, UNUM_PARSE_INT_ONLY, true);
    } else if (format && named == UNUM_DECIMAL && !cursor_is(style, "") && !skeleton_of(style).at) {
        icu.unum_applyPattern(format, false, style.at, length_of(style), NULL, status);
    }
    return format;
}

static Wide pattern_of_skeleton(Cursor skeleton, const char *locale)
{
    Wide pattern = wide_new();
    UDateTimePatternGenerator *generator = icu.udatpg_open(locale, &pattern.status);
    WIDE_FILL(pattern, icu.udatpg_getBestPattern(generator, skeleton.at, length_of(skeleton), pattern.units,
                                                 pattern.capacity, &pattern.status));
    icu.udatpg_close(generator);
    return pattern;
}

UDateFormat *open_date_format(const Argument *argument, const char *locale, UErrorCode *status)
{
    static const char *const names[] = {
        [UDAT_FULL] = "full", [UDAT_LONG] = "long", [UDAT_MEDIUM] = "medium", [UDAT_SHORT] = "short"};
    UDateFormatStyle style = cursor_is(argument->style, "") ? UDAT_MEDIUM : UDAT_PATTERN;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        style = cursor_is(argument->style, names[i]) ? (UDateFormatStyle)i : style;
    String *id = zone_id_of_value(value_null(), NULL);
    Cursor skeleton = skeleton_of(argument->style);
    SCOPED_WIDE zone = wide_of(id), best = skeleton.at ? pattern_of_skeleton(skeleton, locale) : (Wide){0};
    string_release(id);
    Cursor pattern = skeleton.at ? (Cursor){best.units, best.units + best.length} : argument->style;
    UDateFormatStyle other = style == UDAT_PATTERN ? UDAT_PATTERN : UDAT_NONE;
    bool is_time = argument->kind == ARGUMENT_TIME;
    return icu.udat_open(is_time ? style : other, is_time ? other : style, locale, zone.units, zone.length,
                         pattern.at, length_of(pattern), status);
}

static void format_by_skeleton(Wide *text, Cursor skeleton, const char *locale, double number)
{
    UNumberFormatter *format =
        icu.unumf_openForSkeletonAndLocale(skeleton.at, length_of(skeleton), locale, &text->status);
    UFormattedNumber *result = icu.unumf_openResult(&text->status);
    icu.unumf_formatDouble(format, number, result, &text->status);
    WIDE_FILL(*text, icu.unumf_resultToString(result, text->units, text->capacity, &text->status));
    icu.unumf_closeResult(result);
    icu.unumf_close(format);
}

void append_formatted(Wide *output, const Argument *argument, const char *locale, Value number)
{
    SCOPED_WIDE text = wide_new();
    if (argument->kind == ARGUMENT_DATE || argument->kind == ARGUMENT_TIME) {
        UDateFormat *format = open_date_format(argument, locale, &text.status);
        WIDE_FILL(text, icu.udat_format(format, number.real, text.units, text.capacity, NULL, &text.status));
        icu.udat_close(format);
    } else if (argument->kind == ARGUMENT_NUMBER && skeleton_of(argument->style).at) {
        format_by_skeleton(&text, skeleton_of(argument->style), locale, value_to_float(number));
    } else {
        UNumberFormat *format = open_number_format(argument, locale, &text.status);
        WIDE_FILL(text, number.type == TYPE_INT ? icu.unum_formatInt64(format, number.integer, text.units,
                                                                       text.capacity, NULL, &text.status)
                                                : icu.unum_formatDouble(format, number.real, text.units,
                                                                        text.capacity, NULL, &text.status));
        icu.unum_close(format);
    }
    wide_append(output, text.units, text.length);
    if (U_FAILURE(text.status))
        output->status = text.status;
}

/* Of the number as it is shown, which has at most three decimals. */
Wide plural_category(ArgumentKind kind, const char *locale, double number)
{
    Wide name = wide_new();
    UPluralRules *rules = icu.uplrules_openForType(
        locale, kind == ARGUMENT_PLURAL ? UPLURAL_TYPE_CARDINAL : UPLURAL_TYPE_ORDINAL, &name.status);
    UNumberFormatter *format = icu.unumf_openForSkeletonAndLocale(u".###", -1, locale, &name.status);
    UFormattedNumber *shown = icu.unumf_openResult(&name.status);
    icu.unumf_formatDouble(format, number, shown, &name.status);
    WIDE_FILL(name, icu.uplrules_selectFormatted(rules, shown, name.units, name.capacity, &name.status));
    icu.unumf_closeResult(shown);
    icu.unumf_close(format);
    icu.uplrules_close(rules);
    return name;
}
