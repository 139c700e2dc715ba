/* IntlCalendar and IntlGregorianCalendar. */
#include "ext/date/date.h"
#include "ext/intl/time/calendar.stub.h"
#include "ext/intl/time/time.h"

#include <math.h>

enum { FIELD_COUNT = UCAL_IS_LEAP_MONTH + 1, CIVIL_FIELD_COUNT = 6 };

static UCalendar *calendar_of(Object *self)
{
    return intl_handle(self, "IntlCalendar");
}

static void clone_calendar(Object *copy, Object *original)
{
    intl_state(copy)->handle = calendar_copy(intl_handle_to_clone(original, "IntlCalendar"));
}

static Array *field_details(const UCalendar *calendar)
{
    static const char *const names[FIELD_COUNT] = {"era",
                                                   "year",
                                                   "month",
                                                   "week of year",
                                                   "week of month",
                                                   "day of month",
                                                   "day of year",
                                                   "day of week",
                                                   "day of week in month",
                                                   "AM/PM",
                                                   "hour",
                                                   "hour of day",
                                                   "minute",
                                                   "second",
                                                   "millisecond",
                                                   "zone offset",
                                                   "DST offset",
                                                   "year for week of year",
                                                   "localized day of week",
                                                   "extended year",
                                                   "julian day",
                                                   "milliseconds in day",
                                                   "is leap month"};
    Array *fields = array_empty();
    for (int i = 0; i < FIELD_COUNT; i++) {
        UCalendarDateFields field = i == UCAL_DATE ? UCAL_DAY_OF_YEAR : i == UCAL_DAY_OF_YEAR ? UCAL_DATE : i;
        UErrorCode status = U_ZERO_ERROR;
        int32_t value = icu.ucal_get(calendar, field, &status);
        array_set_span(&fields, span_of(names[field]),
                       U_SUCCESS(status) ? value_int(value) : value_from_chars(icu.u_errorName(status)));
    }
    return fields;
}

static const char *type_of(const UCalendar *calendar)
{
    UErrorCode status = U_ZERO_ERROR;
    return icu.ucal_getType(calendar, &status);
}

static Value locale_of(const UCalendar *calendar, ULocDataLocaleType type)
{
    UErrorCode status = U_ZERO_ERROR;
    const char *name = icu.ucal_getLocaleByType(calendar, type, &status);
    return value_from_chars(name ? name : "");
}

static Array *calendar_properties(Object *object, PropertyPurpose purpose)
{
    if (purpose != PURPOSE_DEBUG)
        return NULL;
    const UCalendar *calendar = intl_state(object)->handle;
    Array *fields = array_empty(), *zone = array_empty();
    array_set_field(&fields, "valid", value_bool(calendar));
    if (!calendar)
        return fields;
    add_zone_details(&zone, calendar);
    array_set_field(&fields, "type", value_from_chars(type_of(calendar)));
    array_set_field(&fields, "timeZone", value_array(zone));
    array_set_field(&fields, "locale", locale_of(calendar, ULOC_VALID_LOCALE));
    array_set_field(&fields, "fields", value_array(field_details(calendar)));
    return fields;
}

const NativeClass native_IntlCalendar =
    INTL_CLASS(free_calendar_holder, .clone = clone_calendar, .properties = calendar_properties);

bool is_intl_calendar(Value value)
{
    return value.type == TYPE_OBJECT && object_class(value.object)->native == &native_IntlCalendar;
}

Value new_intl_calendar(UCalendar *calendar)
{
    if (!calendar) {
        intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "Error creating ICU Calendar object");
        return value_null();
    }
    Object *object = object_new(strcmp(type_of(calendar), "gregorian") == 0 ? class_IntlGregorianCalendar()
                                                                            : class_IntlCalendar());
    intl_state(object)->handle = calendar;
    return value_object(object);
}

bool milliseconds_of_value(Value value, IntlError *own, UDate *milliseconds)
{
    Value number = value.type == TYPE_STRING ? numeric_value(string_span(value.string)) : value;
    if (number.type == TYPE_INT || number.type == TYPE_FLOAT) {
        *milliseconds = value_to_float(number) * U_MILLIS_PER_SECOND;
        return true;
    }
    if (is_date(value)) {
        const Moment *moment = moment_of(value.object);
        int64_t fraction = moment ? moment->local.microsecond / 1000 : 0;
        *milliseconds = moment ? (double)moment->timestamp * U_MILLIS_PER_SECOND + (double)fraction : 0;
        return moment;
    }
    if (is_intl_calendar(value)) {
        Value time = php_IntlCalendar_getTime(value.object);
        *milliseconds = time.real;
        return time.type == TYPE_FLOAT;
    }
    if (value.type == TYPE_STRING)
        intl_fail(own, U_ILLEGAL_ARGUMENT_ERROR,
                  "string '%s' is not numeric, which would be required for it to be a valid date",
                  value.string->data);
    else if (value.type == TYPE_OBJECT)
        intl_fail(own, U_ILLEGAL_ARGUMENT_ERROR,
                  "invalid object type for date/time (only IntlCalendar and DateTimeInterface permitted)");
    else
        intl_fail(own, U_ILLEGAL_ARGUMENT_ERROR, "invalid PHP type for date");
    return false;
}

/* Checks of a method's arguments, which are false if they threw. */

static bool check_range(int64_t value, int64_t least, int64_t most, uint32_t position, const char *complaint)
{
    if (value < least || value > most)
        throw_argument_value_error(method_position(position), "must be %s", complaint);
    return value >= least && value <= most;
}

static bool check_int32(int64_t value, uint32_t position)
{
    return check_range(value, INT32_MIN, INT32_MAX, position, "between -2147483648 and 2147483647");
}

static UCalendar *calendar_with_field(Object *self, int64_t field, uint32_t position)
{
    return check_range(field, 0, FIELD_COUNT - 1, position, "a valid field") ? calendar_of(self) : NULL;
}

static UCalendar *calendar_with_day(Object *self, int64_t day)
{
    return check_range(day, UCAL_SUNDAY, UCAL_SATURDAY, 1, "a valid day of the week") ? calendar_of(self)
                                                                                      : NULL;
}

static Value checked(Object *self, Value result, const UErrorCode *status)
{
    return intl_check(error_of(self), *status, "Error calling ICU method") ? result : value_bool(false);
}

/* Making */

static UCalendar *open_in_zone(Value zone, const char *locale, UCalendarType type)
{
    String *id = zone_id_of_value(zone, NULL);
    UCalendar *calendar = id ? calendar_open(id, locale, type) : NULL;
    string_release_nullable(id);
    return calendar;
}

Value php_IntlCalendar___construct(Object *self)
{
    return throw_exception("An object of this type cannot be created with the new operator");
}

Value php_intlcal_create_instance(Value zone, String *locale)
{
    UCalendar *calendar = intl_begin() ? open_in_zone(zone, locale_or_default(locale), UCAL_DEFAULT) : NULL;
    return calendar ? new_intl_calendar(calendar) : value_null();
}

Value php_intlcal_from_date_time(Value datetime, String *locale)
{
    Object *date = datetime.type == TYPE_OBJECT ? object_retain(datetime.object)
                                                : object_construct(class_DateTime(), &datetime, 1);
    if (!date)
        return value_thrown();
    String *id = intl_begin() && moment_of(date) ? zone_id_of_date(date) : NULL;
    UCalendar *calendar = id ? calendar_open(id, locale_or_default(locale), UCAL_DEFAULT) : NULL;
    UErrorCode status = U_ZERO_ERROR;
    if (calendar)
        icu.ucal_setMillis(calendar, (double)moment_state(date)->timestamp * U_MILLIS_PER_SECOND, &status);
    string_release_nullable(id);
    object_release(date);
    return calendar ? new_intl_calendar(calendar) : value_null();
}

/* From the year on, up to the first that is not an int. False if it threw. */
static bool set_civil_fields(UCalendar *calendar, const Value values[static CIVIL_FIELD_COUNT],
                             uint32_t first_position)
{
    static const UCalendarDateFields fields[] = {UCAL_YEAR,        UCAL_MONTH,  UCAL_DATE,
                                                 UCAL_HOUR_OF_DAY, UCAL_MINUTE, UCAL_SECOND};
    uint32_t count = 0;
    for (; count < CIVIL_FIELD_COUNT && values[count].type == TYPE_INT; count++) {
        if (!fits_int32(values[count].integer)) {
            throw_argument_value_error(first_position + count, "must be between %d and %d", INT32_MIN,
                                       INT32_MAX);
            return false;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        icu.ucal_set(calendar, fields[i], (int32_t)values[i].integer);
    return true;
}

static bool construct_at(Object *self, const Value values[static CIVIL_FIELD_COUNT])
{
    UCalendar *calendar = intl_state(self)->handle =
        open_in_zone(value_null(), locale_or_default(NULL), UCAL_GREGORIAN);
    if (calendar)
        icu.ucal_clear(calendar);
    return calendar && set_civil_fields(calendar, values, 1);
}

static bool construct_gregorian(Object *self, Value arguments[static CIVIL_FIELD_COUNT])
{
    int count = CIVIL_FIELD_COUNT;
    while (count && arguments[count - 1].type <= TYPE_NULL)
        count--;
    if (count > 2 && running_function()->scope)
        raise_deprecated("Calling IntlGregorianCalendar::__construct() with more than 2 arguments is "
                         "deprecated, use either IntlGregorianCalendar::createFromDate() or "
                         "IntlGregorianCalendar::createFromDateTime() instead");
    if (count == 4)
        throw_argument_count_error("No variant with 4 arguments (excluding trailing NULLs)");
    for (int i = 0; count > 2 && i < count; i++)
        arguments[i] = value_int(value_to_int(arguments[i]));
    String *locale = count == 2 ? value_to_string(arguments[1]) : NULL;
    String *id = count <= 2 && !exception_pending() && intl_load()
                     ? zone_id_of_value(count ? arguments[0] : value_null(), NULL)
                     : NULL;
    bool is_ready =
        !exception_pending() && (id || count > 2) && intl_begin_constructing(self, "IntlGregorianCalendar");
    if (is_ready && id)
        intl_state(self)->handle = calendar_open(id, locale_or_default(locale), UCAL_GREGORIAN);
    string_release_nullable(locale);
    string_release_nullable(id);
    return is_ready && (count > 2 ? construct_at(self, arguments) : intl_state(self)->handle != NULL);
}

Value php_IntlGregorianCalendar___construct(Object *self, Value timezoneOrYear, Value localeOrMonth,
                                            Value day, Value hour, Value minute, Value second)
{
    return construct_gregorian(self, (Value[]){timezoneOrYear, localeOrMonth, day, hour, minute, second})
               ? value_null()
               : intl_throw_last();
}

Value php_intlgregcal_create_instance(Value timezoneOrYear, Value localeOrMonth, Value day, Value hour,
                                      Value minute, Value second)
{
    Object *object = object_new(class_IntlGregorianCalendar());
    return intl_object_or_null(object, construct_gregorian(object, (Value[]){timezoneOrYear, localeOrMonth,
                                                                             day, hour, minute, second}));
}

Value php_IntlGregorianCalendar_createFromDateTime(Class *called, int64_t year, int64_t month,
                                                   int64_t dayOfMonth, int64_t hour, int64_t minute,
                                                   Value second)
{
    Object *object = intl_begin() ? object_new(called) : NULL;
    if (!object)
        return value_thrown();
    return intl_object_or_null(
        object, construct_at(object, (Value[]){value_int(year), value_int(month), value_int(dayOfMonth),
                                               value_int(hour), value_int(minute), second}));
}

Value php_IntlGregorianCalendar_createFromDate(Class *called, int64_t year, int64_t month, int64_t dayOfMonth)
{
    return php_IntlGregorianCalendar_createFromDateTime(called, year, month, dayOfMonth, 0, 0, value_null());
}

Value php_intlcal_get_now(void)
{
    return intl_begin() ? value_float(icu.ucal_getNow()) : value_thrown();
}

Value php_intlcal_get_available_locales(void)
{
    Array *names = array_empty();
    for (int32_t i = 0, count = intl_begin() ? icu.ucal_countAvailable() : 0; i < count; i++)
        array_append(&names, value_from_chars(icu.ucal_getAvailable(i)));
    return value_array(names);
}

Value php_intlcal_get_keyword_values_for_locale(String *keyword, String *locale, bool onlyCommon)
{
    if (!intl_begin())
        return value_thrown();
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *values =
        icu.ucal_getKeywordValuesForLocale(keyword->data, locale->data, onlyCommon, &status);
    return intl_check(NULL, status, "error calling underlying method")
               ? new_intl_iterator(list_of_enumeration(values))
               : value_bool(false);
}

/* Fields */

Value php_IntlCalendar_get(Object *self, int64_t field)
{
    const UCalendar *calendar = calendar_with_field(self, field, 1);
    UErrorCode status = U_ZERO_ERROR;
    return calendar ? checked(self, value_int(icu.ucal_get(calendar, field, &status)), &status)
                    : value_thrown();
}

Value php_IntlCalendar_isSet(Object *self, int64_t field)
{
    const UCalendar *calendar = calendar_with_field(self, field, 1);
    return value_bool(calendar && icu.ucal_isSet(calendar, field));
}

Value php_IntlCalendar_clear(Object *self, Value field)
{
    UCalendar *calendar = calendar_with_field(self, int_or(field, 0), 1);
    if (calendar && field.type == TYPE_INT)
        icu.ucal_clearField(calendar, field.integer);
    else if (calendar)
        icu.ucal_clear(calendar);
    return value_bool(true);
}

static void set_date(Object *self, const Value values[static CIVIL_FIELD_COUNT])
{
    UCalendar *calendar = calendar_of(self);
    if (calendar)
        set_civil_fields(calendar, values, method_position(1));
}

Value php_IntlCalendar_set(Object *self, int64_t year, int64_t month, Value dayOfMonth, Value hour,
                           Value minute, Value second)
{
    if (dayOfMonth.type == TYPE_UNDEF) {
        UCalendar *calendar = calendar_with_field(self, year, 1);
        if (calendar && check_int32(month, 2))
            icu.ucal_set(calendar, year, (int32_t)month);
        return value_bool(true);
    }
    if (running_function()->scope)
        raise_deprecated("Calling IntlCalendar::set() with more than 2 arguments is deprecated, use either "
                         "IntlCalendar::setDate() or IntlCalendar::setDateTime() instead");
    if (hour.type != TYPE_UNDEF && minute.type == TYPE_UNDEF)
        return throw_argument_count_error("IntlCalendar::set() has no variant with exactly 4 parameters");
    set_date(self, (Value[]){value_int(year), value_int(month), dayOfMonth, hour, minute, second});
    return value_bool(true);
}

Value php_IntlCalendar_setDate(Object *self, int64_t year, int64_t month, int64_t dayOfMonth)
{
    set_date(self, (Value[CIVIL_FIELD_COUNT]){value_int(year), value_int(month), value_int(dayOfMonth)});
    return value_null();
}

Value php_IntlCalendar_setDateTime(Object *self, int64_t year, int64_t month, int64_t dayOfMonth,
                                   int64_t hour, int64_t minute, Value second)
{
    set_date(self, (Value[]){value_int(year), value_int(month), value_int(dayOfMonth), value_int(hour),
                             value_int(minute), second});
    return value_null();
}

static Value shift(Object *self, int64_t field, int64_t amount, bool rolls)
{
    UCalendar *calendar = calendar_with_field(self, field, 1);
    if (!calendar || !check_int32(amount, 2))
        return value_thrown();
    UErrorCode status = U_ZERO_ERROR;
    (rolls ? icu.ucal_roll : icu.ucal_add)(calendar, field, (int32_t)amount, &status);
    return checked(self, value_bool(true), &status);
}

Value php_IntlCalendar_add(Object *self, int64_t field, int64_t value)
{
    return shift(self, field, value, false);
}

Value php_IntlCalendar_roll(Object *self, int64_t field, Value value)
{
    if (value.type != TYPE_BOOL)
        return shift(self, field, value_to_int(value), true);
    builtin_deprecated("Passing bool is deprecated, use 1 or -1 instead");
    return shift(self, field, value.integer ? 1 : -1, true);
}

Value php_IntlCalendar_fieldDifference(Object *self, double timestamp, int64_t field)
{
    UCalendar *calendar = calendar_with_field(self, field, 2);
    UErrorCode status = U_ZERO_ERROR;
    return calendar
               ? checked(self, value_int(icu.ucal_getFieldDifference(calendar, timestamp, field, &status)),
                         &status)
               : value_thrown();
}

static Value limit(Object *self, int64_t field, UCalendarLimitType type)
{
    const UCalendar *calendar = calendar_with_field(self, field, 1);
    UErrorCode status = U_ZERO_ERROR;
    return calendar ? checked(self, value_int(icu.ucal_getLimit(calendar, field, type, &status)), &status)
                    : value_thrown();
}

Value php_IntlCalendar_getMinimum(Object *self, int64_t field)
{
    return limit(self, field, UCAL_MINIMUM);
}

Value php_IntlCalendar_getMaximum(Object *self, int64_t field)
{
    return limit(self, field, UCAL_MAXIMUM);
}

Value php_IntlCalendar_getGreatestMinimum(Object *self, int64_t field)
{
    return limit(self, field, UCAL_GREATEST_MINIMUM);
}

Value php_IntlCalendar_getLeastMaximum(Object *self, int64_t field)
{
    return limit(self, field, UCAL_LEAST_MAXIMUM);
}

Value php_IntlCalendar_getActualMinimum(Object *self, int64_t field)
{
    return limit(self, field, UCAL_ACTUAL_MINIMUM);
}

Value php_IntlCalendar_getActualMaximum(Object *self, int64_t field)
{
    return limit(self, field, UCAL_ACTUAL_MAXIMUM);
}

/* The time as a whole */

Value php_IntlCalendar_getTime(Object *self)
{
    const UCalendar *calendar = calendar_of(self);
    UErrorCode status = U_ZERO_ERROR;
    return calendar ? checked(self, value_float(icu.ucal_getMillis(calendar, &status)), &status)
                    : value_thrown();
}

Value php_IntlCalendar_setTime(Object *self, double timestamp)
{
    UCalendar *calendar = calendar_of(self);
    UErrorCode status = U_ZERO_ERROR;
    if (calendar)
        icu.ucal_setMillis(calendar, timestamp, &status);
    return checked(self, value_bool(true), &status);
}

static Value is_ordered(Object *self, Object *other, int order)
{
    Value left = php_IntlCalendar_getTime(self),
          right = left.type == TYPE_FLOAT ? php_IntlCalendar_getTime(other) : left;
    return value_bool(right.type == TYPE_FLOAT && float_compare(left.real, right.real) == order);
}

Value php_IntlCalendar_equals(Object *self, Object *other)
{
    return is_ordered(self, other, 0);
}

Value php_IntlCalendar_before(Object *self, Object *other)
{
    return is_ordered(self, other, -1);
}

Value php_IntlCalendar_after(Object *self, Object *other)
{
    return is_ordered(self, other, 1);
}

Value php_IntlCalendar_isEquivalentTo(Object *self, Object *other)
{
    const UCalendar *left = calendar_of(self), *right = left ? calendar_of(other) : NULL;
    return value_bool(right && icu.ucal_equivalentTo(left, right));
}

Value php_IntlCalendar_toDateTime(Object *self)
{
    Value time = php_IntlCalendar_getTime(self);
    Value zone =
        time.type == TYPE_FLOAT ? date_zone_of_id(zone_id_of_calendar(intl_state(self)->handle)) : time;
    if (zone.type != TYPE_OBJECT)
        return zone;
    Moment moment = moment_at(zone_state(zone.object), float_to_int(time.real / U_MILLIS_PER_SECOND), 0);
    value_release(zone);
    return new_date_object(class_DateTime(), &moment);
}

Value php_IntlCalendar_inDaylightTime(Object *self)
{
    const UCalendar *calendar = calendar_of(self);
    UErrorCode status = U_ZERO_ERROR;
    return calendar ? checked(self, value_bool(icu.ucal_inDaylightTime(calendar, &status)), &status)
                    : value_thrown();
}

Value php_IntlCalendar_isWeekend(Object *self, Value timestamp)
{
    const UCalendar *calendar = calendar_of(self);
    if (!calendar)
        return value_thrown();
    UErrorCode status = U_ZERO_ERROR;
    UDate time = timestamp.type == TYPE_FLOAT ? timestamp.real : icu.ucal_getMillis(calendar, &status);
    return checked(self, value_bool(icu.ucal_isWeekend(calendar, time, &status)), &status);
}

/* Settings */

Value php_IntlCalendar_getDayOfWeekType(Object *self, int64_t dayOfWeek)
{
    const UCalendar *calendar = calendar_with_day(self, dayOfWeek);
    UErrorCode status = U_ZERO_ERROR;
    return calendar
               ? checked(self, value_int(icu.ucal_getDayOfWeekType(calendar, dayOfWeek, &status)), &status)
               : value_thrown();
}

Value php_IntlCalendar_getWeekendTransition(Object *self, int64_t dayOfWeek)
{
    const UCalendar *calendar = calendar_with_day(self, dayOfWeek);
    UErrorCode status = U_ZERO_ERROR;
    return calendar ? checked(self, value_int(icu.ucal_getWeekendTransition(calendar, dayOfWeek, &status)),
                              &status)
                    : value_thrown();
}

Value php_IntlCalendar_getType(Object *self)
{
    const UCalendar *calendar = calendar_of(self);
    return calendar ? value_from_chars(type_of(calendar)) : value_thrown();
}

Value php_IntlCalendar_getLocale(Object *self, int64_t type)
{
    if (!check_range(type, ULOC_ACTUAL_LOCALE, ULOC_VALID_LOCALE, 1,
                     "either Locale::ACTUAL_LOCALE or Locale::VALID_LOCALE"))
        return value_thrown();
    const UCalendar *calendar = calendar_of(self);
    return calendar ? locale_of(calendar, type) : value_thrown();
}

Value php_IntlCalendar_getTimeZone(Object *self)
{
    const UCalendar *calendar = calendar_of(self);
    return calendar ? new_intl_zone(zone_id_of_calendar(calendar)) : value_thrown();
}

Value php_IntlCalendar_setTimeZone(Object *self, Value zone)
{
    UCalendar *calendar = calendar_of(self);
    if (!calendar || zone.type == TYPE_NULL)
        return value_bool(true);
    String *id = zone_id_of_value(zone, error_of(self));
    if (!id)
        return value_bool(false);
    calendar_set_zone(calendar, id);
    string_release(id);
    return value_bool(true);
}

static Value get_attribute(Object *self, UCalendarAttribute attribute)
{
    const UCalendar *calendar = calendar_of(self);
    return calendar ? value_int(icu.ucal_getAttribute(calendar, attribute)) : value_thrown();
}

static Value set_attribute(Object *self, UCalendarAttribute attribute, int64_t value)
{
    UCalendar *calendar = exception_pending() ? NULL : calendar_of(self);
    if (calendar)
        icu.ucal_setAttribute(calendar, attribute, (int32_t)value);
    return value_bool(true);
}

Value php_IntlCalendar_isLenient(Object *self)
{
    return value_bool(get_attribute(self, UCAL_LENIENT).integer);
}

Value php_IntlCalendar_setLenient(Object *self, bool lenient)
{
    return set_attribute(self, UCAL_LENIENT, lenient);
}

Value php_IntlCalendar_getFirstDayOfWeek(Object *self)
{
    return get_attribute(self, UCAL_FIRST_DAY_OF_WEEK);
}

Value php_IntlCalendar_setFirstDayOfWeek(Object *self, int64_t dayOfWeek)
{
    check_range(dayOfWeek, UCAL_SUNDAY, UCAL_SATURDAY, 1, "a valid day of the week");
    return set_attribute(self, UCAL_FIRST_DAY_OF_WEEK, dayOfWeek);
}

Value php_IntlCalendar_getMinimalDaysInFirstWeek(Object *self)
{
    return get_attribute(self, UCAL_MINIMAL_DAYS_IN_FIRST_WEEK);
}

Value php_IntlCalendar_setMinimalDaysInFirstWeek(Object *self, int64_t days)
{
    check_range(days, 1, 7, 1, "between 1 and 7");
    return set_attribute(self, UCAL_MINIMAL_DAYS_IN_FIRST_WEEK, days);
}

Value php_IntlCalendar_getRepeatedWallTimeOption(Object *self)
{
    return get_attribute(self, UCAL_REPEATED_WALL_TIME);
}

Value php_IntlCalendar_setRepeatedWallTimeOption(Object *self, int64_t option)
{
    check_range(option, UCAL_WALLTIME_LAST, UCAL_WALLTIME_FIRST, 1,
                "either IntlCalendar::WALLTIME_FIRST or IntlCalendar::WALLTIME_LAST");
    return set_attribute(self, UCAL_REPEATED_WALL_TIME, option);
}

Value php_IntlCalendar_getSkippedWallTimeOption(Object *self)
{
    return get_attribute(self, UCAL_SKIPPED_WALL_TIME);
}

Value php_IntlCalendar_setSkippedWallTimeOption(Object *self, int64_t option)
{
    check_range(option, UCAL_WALLTIME_LAST, UCAL_WALLTIME_NEXT_VALID, 1,
                "one of IntlCalendar::WALLTIME_FIRST, IntlCalendar::WALLTIME_LAST, or "
                "IntlCalendar::WALLTIME_NEXT_VALID");
    return set_attribute(self, UCAL_SKIPPED_WALL_TIME, option);
}

Value php_IntlGregorianCalendar_setGregorianChange(Object *self, double timestamp)
{
    UCalendar *calendar = calendar_of(self);
    UErrorCode status = U_ZERO_ERROR;
    if (calendar)
        icu.ucal_setGregorianChange(calendar, timestamp, &status);
    return checked(self, value_bool(true), &status);
}

Value php_IntlGregorianCalendar_getGregorianChange(Object *self)
{
    const UCalendar *calendar = calendar_of(self);
    UErrorCode status = U_ZERO_ERROR;
    return calendar ? value_float(icu.ucal_getGregorianChange(calendar, &status)) : value_thrown();
}

Value php_IntlGregorianCalendar_isLeapYear(Object *self, int64_t year)
{
    Value change = check_int32(year, 1) ? php_IntlGregorianCalendar_getGregorianChange(self) : value_thrown();
    if (value_is_thrown(change))
        return change;
    bool is_julian = (double)year < 1970 + floor(change.real / (365.2425 * U_MILLIS_PER_DAY));
    return value_bool(year % 4 == 0 && (is_julian || year % 100 != 0 || year % 400 == 0));
}
