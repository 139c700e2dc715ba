/* IntlDateFormatter. */
#include "ext/date/date.h"
#include "ext/intl/format/date_formatter.stub.h"
#include "ext/intl/locale/locale.h"
#include "ext/intl/time/time.h"

enum { CALENDAR_OBJECT = -1 };

typedef struct DateFormatter {
    UDateFormat *format;
    int64_t date_type, time_type;
    int64_t calendar_type; /* a UCalendarType, or CALENDAR_OBJECT */
    String *locale;
} DateFormatter;

static void free_formatter(Object *object)
{
    DateFormatter *formatter = intl_take_handle(object);
    if (!formatter)
        return;
    icu.udat_close(formatter->format);
    string_release(formatter->locale);
    heap_free(formatter, sizeof(*formatter));
}

static void store(Object *object, DateFormatter formatter)
{
    string_retain(formatter.locale);
    intl_state(object)->handle = memcpy(heap_alloc(sizeof(formatter)), &formatter, sizeof(formatter));
}

static void clone_formatter(Object *copy, Object *original)
{
    const DateFormatter *source = intl_handle_to_clone(original, "IntlDateFormatter");
    if (!source)
        return;
    UErrorCode status = U_ZERO_ERROR;
    DateFormatter formatter = *source;
    formatter.format = icu.udat_clone(source->format, &status);
    store(copy, formatter);
}

const NativeClass native_IntlDateFormatter = INTL_CLASS(free_formatter, .clone = clone_formatter);

static DateFormatter *formatter_of(Object *self)
{
    return intl_handle(self, "IntlDateFormatter");
}

static bool is_style(int64_t style)
{
    return (style >= UDAT_PATTERN && style <= UDAT_SHORT) ||
           (style >= UDAT_FULL_RELATIVE && style <= UDAT_SHORT_RELATIVE);
}

/* The calendar that an argument asks for, in the zone unless it has one of its own. NULL after a failure. */
static UCalendar *open_calendar(Value calendar, const String *zone_id, const String *locale, IntlError *own)
{
    if (is_intl_calendar(calendar))
        return calendar_copy(intl_handle(calendar.object, "IntlCalendar"));
    int64_t type = int_or(calendar, UCAL_GREGORIAN);
    if ((calendar.type == TYPE_INT || calendar.type == TYPE_NULL) &&
        (type == UCAL_TRADITIONAL || type == UCAL_GREGORIAN))
        return calendar_open(zone_id, locale->data, (UCalendarType)type);
    intl_fail(
        own, U_ILLEGAL_ARGUMENT_ERROR,
        "Invalid value for calendar type; it must be one of IntlDateFormatter::TRADITIONAL (locale's default "
        "calendar) or IntlDateFormatter::GREGORIAN. Alternatively, it can be an IntlCalendar object");
    return NULL;
}

static int64_t type_of_calendar(Value calendar)
{
    return calendar.type == TYPE_OBJECT ? CALENDAR_OBJECT : int_or(calendar, UCAL_GREGORIAN);
}

/* Takes the calendar, which may be NULL. NULL after a failure. */
static UDateFormat *open_format(const DateFormatter *settings, const String *pattern, UCalendar *calendar)
{
    if (!calendar)
        return NULL;
    SCOPED_WIDE text = wide_of(pattern ? pattern : string_empty());
    UDateFormat *format =
        icu.udat_open(text.length ? UDAT_PATTERN : (UDateFormatStyle)settings->time_type,
                      text.length ? UDAT_PATTERN : (UDateFormatStyle)settings->date_type,
                      settings->locale->data, NULL, 0, text.units, text.length, &text.status);
    if (format)
        icu.udat_setCalendar(format, calendar);
    icu.ucal_close(calendar);
    intl_check(NULL, text.status,
               text.status == U_INVALID_CHAR_FOUND ? "error converting pattern to UTF-16"
                                                   : "date formatter creation failed");
    return format;
}

static bool check_styles(int64_t date_type, int64_t time_type)
{
    const char *complaint = !is_style(date_type)   ? "invalid date format style"
                            : !is_style(time_type) ? "invalid time format style"
                                                   : NULL;
    if (!complaint && date_type == UDAT_PATTERN && time_type != UDAT_PATTERN)
        complaint = "datefmt_create: time format must be IntlDateFormatter::PATTERN if date format is "
                    "IntlDateFormatter::PATTERN";
    return !complaint || intl_check(NULL, U_ILLEGAL_ARGUMENT_ERROR, complaint);
}

static bool construct(Object *self, const String *locale, DateFormatter settings, Value zone, Value calendar,
                      const String *pattern)
{
    if (!intl_begin_constructing(self, "IntlDateFormatter") ||
        !check_styles(settings.date_type, settings.time_type) || !check_locale(locale_as_given(locale)))
        return false;
    String *zone_id = zone_id_of_value(zone, NULL);
    if (!zone_id)
        return false;
    settings.locale = locale_part(icu.uloc_canonicalize, locale_or_default(locale));
    settings.calendar_type = type_of_calendar(calendar);
    UCalendar *opened = open_calendar(calendar, zone_id, settings.locale, NULL);
    if (opened && zone.type != TYPE_NULL)
        calendar_set_zone(opened, zone_id);
    settings.format = open_format(&settings, pattern, opened);
    if (settings.format)
        store(self, settings);
    string_release(settings.locale);
    string_release(zone_id);
    return settings.format;
}

Value php_IntlDateFormatter___construct(Object *self, String *locale, int64_t dateType, int64_t timeType,
                                        Value zone, Value calendar, String *pattern)
{
    return construct(self, locale, (DateFormatter){NULL, dateType, timeType}, zone, calendar, pattern)
               ? value_null()
               : intl_throw_last();
}

Value php_datefmt_create(String *locale, int64_t dateType, int64_t timeType, Value zone, Value calendar,
                         String *pattern)
{
    Object *object = object_new(class_IntlDateFormatter());
    return intl_object_or_null(object, construct(object, locale, (DateFormatter){NULL, dateType, timeType},
                                                 zone, calendar, pattern));
}

/* Settings */

Value php_IntlDateFormatter_getDateType(Object *self)
{
    const DateFormatter *formatter = formatter_of(self);
    return formatter ? value_int(formatter->date_type) : value_thrown();
}

Value php_IntlDateFormatter_getTimeType(Object *self)
{
    const DateFormatter *formatter = formatter_of(self);
    return formatter ? value_int(formatter->time_type) : value_thrown();
}

Value php_IntlDateFormatter_getCalendar(Object *self)
{
    const DateFormatter *formatter = formatter_of(self);
    return formatter && formatter->calendar_type != CALENDAR_OBJECT ? value_int(formatter->calendar_type)
                                                                    : value_bool(false);
}

static UCalendar *copy_calendar(const DateFormatter *formatter)
{
    return calendar_copy(icu.udat_getCalendar(formatter->format));
}

Value php_IntlDateFormatter_getCalendarObject(Object *self)
{
    const DateFormatter *formatter = formatter_of(self);
    return formatter ? new_intl_calendar(copy_calendar(formatter)) : value_thrown();
}

Value php_IntlDateFormatter_getTimeZoneId(Object *self)
{
    const DateFormatter *formatter = formatter_of(self);
    return formatter ? value_string(zone_id_of_calendar(icu.udat_getCalendar(formatter->format)))
                     : value_thrown();
}

Value php_IntlDateFormatter_getTimeZone(Object *self)
{
    Value id = php_IntlDateFormatter_getTimeZoneId(self);
    return value_is_thrown(id) ? id : new_intl_zone(id.string);
}

Value php_IntlDateFormatter_setCalendar(Object *self, Value calendar)
{
    Value zone_id = php_IntlDateFormatter_getTimeZoneId(self);
    if (value_is_thrown(zone_id))
        return zone_id;
    DateFormatter *formatter = formatter_of(self);
    UCalendar *opened = open_calendar(calendar, zone_id.string, formatter->locale, error_of(self));
    value_release(zone_id);
    if (!opened)
        return value_bool(false);
    icu.udat_setCalendar(formatter->format, opened);
    icu.ucal_close(opened);
    formatter->calendar_type = type_of_calendar(calendar);
    return value_bool(true);
}

Value php_IntlDateFormatter_setTimeZone(Object *self, Value zone)
{
    const DateFormatter *formatter = formatter_of(self);
    String *id = formatter ? zone_id_of_value(zone, error_of(self)) : NULL;
    if (!id)
        return value_bool(false);
    UCalendar *calendar = copy_calendar(formatter);
    calendar_set_zone(calendar, id);
    icu.udat_setCalendar(formatter->format, calendar);
    icu.ucal_close(calendar);
    string_release(id);
    return value_bool(true);
}

Value php_IntlDateFormatter_getPattern(Object *self)
{
    const DateFormatter *formatter = formatter_of(self);
    if (!formatter)
        return value_thrown();
    SCOPED_WIDE text = wide_new();
    WIDE_FILL(text, icu.udat_toPattern(formatter->format, false, text.units, text.capacity, &text.status));
    return wide_result(&text, error_of(self), "Error getting formatter pattern");
}

Value php_IntlDateFormatter_setPattern(Object *self, String *pattern)
{
    const DateFormatter *formatter = formatter_of(self);
    if (!formatter)
        return value_thrown();
    SCOPED_WIDE text = wide_of(pattern);
    if (!intl_check(error_of(self), text.status, "Error converting pattern to UTF-16"))
        return value_bool(false);
    icu.udat_applyPattern(formatter->format, false, text.units, text.length);
    return value_bool(true);
}

Value php_IntlDateFormatter_getLocale(Object *self, int64_t type)
{
    const DateFormatter *formatter = formatter_of(self);
    UErrorCode status = U_ZERO_ERROR;
    const char *locale =
        formatter ? icu.udat_getLocaleByType(formatter->format, (ULocDataLocaleType)type, &status) : NULL;
    return intl_check(error_of(self), status, "Error getting locale") ? value_from_chars(locale ? locale : "")
                                                                      : value_bool(false);
}

Value php_IntlDateFormatter_isLenient(Object *self)
{
    const DateFormatter *formatter = formatter_of(self);
    return value_bool(formatter && icu.udat_isLenient(formatter->format));
}

Value php_IntlDateFormatter_setLenient(Object *self, bool lenient)
{
    const DateFormatter *formatter = formatter_of(self);
    if (formatter)
        icu.udat_setLenient(formatter->format, lenient);
    return value_null();
}

/* Formatting */

/* The fields of localtime(), with what ICU's exceed them by. */
static const struct {
    const char *name;
    UCalendarDateFields field;
    int32_t bias;
} local_fields[] = {
    {"tm_sec", UCAL_SECOND},       {"tm_min", UCAL_MINUTE}, {"tm_hour", UCAL_HOUR_OF_DAY},
    {"tm_year", UCAL_YEAR, 1900},  {"tm_mday", UCAL_DATE},  {"tm_wday", UCAL_DAY_OF_WEEK, 1},
    {"tm_yday", UCAL_DAY_OF_YEAR}, {"tm_mon", UCAL_MONTH},
};

static bool milliseconds_of_fields(Object *self, const Array *fields, UDate *time)
{
    UErrorCode status = U_ZERO_ERROR;
    UCalendar *calendar = copy_calendar(intl_state(self)->handle);
    icu.ucal_clear(calendar);
    for (size_t i = 0; i < COUNT_OF(local_fields); i++) {
        if (local_fields[i].field == UCAL_DAY_OF_WEEK || local_fields[i].field == UCAL_DAY_OF_YEAR)
            continue;
        const Value *given = array_find_span(fields, span_of(local_fields[i].name));
        Value value = given ? value_deref(*given) : value_int(0);
        if (value.type != TYPE_INT || !fits_int32(value.integer))
            status = U_ILLEGAL_ARGUMENT_ERROR;
        else
            icu.ucal_set(calendar, local_fields[i].field,
                         clamp_to_int32(value.integer + local_fields[i].bias));
    }
    *time = icu.ucal_getMillis(calendar, &status);
    icu.ucal_close(calendar);
    return intl_check(error_of(self), status, "date formatting failed");
}

static Wide format_time(const UDateFormat *format, UDate time)
{
    Wide text = wide_new();
    WIDE_FILL(text, icu.udat_format(format, time, text.units, text.capacity, NULL, &text.status));
    return text;
}

Value php_IntlDateFormatter_format(Object *self, Value datetime)
{
    const DateFormatter *formatter = formatter_of(self);
    UDate time;
    if (!formatter || !(datetime.type == TYPE_ARRAY ? array_count(datetime.array) &&
                                                          milliseconds_of_fields(self, datetime.array, &time)
                                                    : milliseconds_of_value(datetime, error_of(self), &time)))
        return value_bool(false);
    SCOPED_WIDE text = format_time(formatter->format, time);
    return wide_result(&text, error_of(self), "Date formatting failed");
}

/* NULL, or what is wrong with it. */
static const char *read_styles(Value format, DateFormatter *settings)
{
    if (format.type == TYPE_INT) {
        settings->date_type = settings->time_type = format.integer;
        return is_style(format.integer) ? NULL : "the date/time format type is invalid";
    }
    if (array_count(format.array) != 2)
        return "bad format; if array, it must have two elements";
    Value date = value_deref(*array_value_at(format.array, array_seek(format.array, 0)));
    Value time = value_deref(*array_value_at(format.array, array_last_position(format.array)));
    if (date.type != TYPE_INT || !is_style(date.integer))
        return "bad format; the date format (first element of the array) is not valid";
    settings->date_type = date.integer;
    settings->time_type = time.integer;
    return time.type == TYPE_INT && is_style(time.integer)
               ? NULL
               : "bad format; the time format (second element of the array) is not valid";
}

static UCalendar *calendar_of_object(Value datetime, const String *locale)
{
    String *zone_id = is_date(datetime) ? zone_id_of_date(datetime.object) : string_empty();
    UCalendar *calendar =
        zone_id ? open_calendar(is_date(datetime) ? value_null() : datetime, zone_id, locale, NULL) : NULL;
    string_release_nullable(zone_id);
    return calendar;
}

Value php_datefmt_format_object(Value datetime, Value format, String *locale)
{
    if (datetime.type != TYPE_OBJECT)
        return throw_argument_type_error(1, "must be of type object, %s given", value_name(datetime));
    UDate time;
    if (!intl_begin() || !(is_date(datetime) || is_intl_calendar(datetime)) ||
        !milliseconds_of_value(datetime, NULL, &time))
        return value_bool(false);
    DateFormatter settings = {NULL, UDAT_DEFAULT, UDAT_DEFAULT};
    bool has_styles = format.type == TYPE_INT || format.type == TYPE_ARRAY;
    String *pattern = has_styles || format.type == TYPE_NULL ? NULL : value_to_string(format);
    const char *complaint = has_styles                    ? read_styles(format, &settings)
                            : pattern && !pattern->length ? "the format is empty"
                                                          : NULL;
    if (complaint || exception_pending())
        return complaint ? intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "%s", complaint) : value_thrown();
    if (settings.time_type > UDAT_SHORT)
        settings.time_type &= ~UDAT_RELATIVE;
    settings.locale = string_from_chars(locale_or_default(locale));
    UDateFormat *opened = open_format(&settings, pattern, calendar_of_object(datetime, settings.locale));
    string_release(settings.locale);
    string_release_nullable(pattern);
    if (!opened)
        return value_bool(false);
    SCOPED_WIDE text = format_time(opened, time);
    icu.udat_close(opened);
    return wide_result(&text, NULL, "error converting result to UTF-8");
}

/* Parsing */

/* Into the formatter's own calendar if `time` is NULL. False after a failure. */
static bool parse(Object *self, const String *string, Value *offset, UDate *time)
{
    int64_t start = offset ? value_to_int(*offset) : 0;
    const DateFormatter *formatter = formatter_of(self);
    if (!formatter)
        return false;
    SCOPED_WIDE text = wide_of(string);
    if (!intl_check(error_of(self), text.status, "Error converting timestamp to UTF-16") || start < 0 ||
        start > text.length)
        return false;
    int32_t position = (int32_t)start;
    if (time)
        *time = icu.udat_parse(formatter->format, text.units, text.length, &position, &text.status);
    else
        icu.udat_parseCalendar(formatter->format, (UCalendar *)icu.udat_getCalendar(formatter->format),
                               text.units, text.length, &position, &text.status);
    if (offset)
        place_assign(offset, value_int(position));
    return intl_check(error_of(self), text.status, "Date parsing failed");
}

static Value seconds_of(UDate time)
{
    double seconds = time / U_MILLIS_PER_SECOND;
    return float_fits_int(seconds) ? value_int((int64_t)seconds) : value_float(seconds);
}

static const UCalendar *own_calendar(Object *self)
{
    return icu.udat_getCalendar(((DateFormatter *)intl_state(self)->handle)->format);
}

Value php_IntlDateFormatter_parse(Object *self, String *string, Value *offset)
{
    UDate time;
    return parse(self, string, offset, &time) ? seconds_of(time) : value_bool(false);
}

Value php_IntlDateFormatter_parseToCalendar(Object *self, String *string, Value *offset)
{
    if (!parse(self, string, offset, NULL))
        return value_bool(false);
    UErrorCode status = U_ZERO_ERROR;
    UDate time = icu.ucal_getMillis(own_calendar(self), &status);
    return intl_check(error_of(self), status, "Calendar parsing failed") ? seconds_of(time)
                                                                         : value_bool(false);
}

Value php_IntlDateFormatter_localtime(Object *self, String *string, Value *offset)
{
    if (!parse(self, string, offset, NULL))
        return value_bool(false);
    UErrorCode status = U_ZERO_ERROR;
    bool is_saving = icu.ucal_inDaylightTime(own_calendar(self), &status);
    if (!intl_check(error_of(self), status,
                    "Date parsing - localtime failed : could not get a field from calendar"))
        return value_bool(false);
    Array *fields = array_empty();
    for (size_t i = 0; i < COUNT_OF(local_fields); i++)
        array_set_span(&fields, span_of(local_fields[i].name),
                       value_int((int64_t)icu.ucal_get(own_calendar(self), local_fields[i].field, &status) -
                                 local_fields[i].bias));
    array_set_field(&fields, "tm_isdst", value_int(is_saving));
    return value_array(fields);
}
