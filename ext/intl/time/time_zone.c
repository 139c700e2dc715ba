/* IntlTimeZone. */
#include "ext/intl/time/time.h"
#include "ext/intl/time/time_zone.stub.h"

#define MILLISECONDS_PER_YEAR (365.25 * U_MILLIS_PER_DAY)

static UCalendar *zone_calendar(Object *self)
{
    return intl_handle(self, "IntlTimeZone");
}

typedef struct Offsets {
    int32_t raw, saving;
} Offsets;

static Offsets offsets_at(const UCalendar *zone, UDate time, bool is_local)
{
    UErrorCode status = U_ZERO_ERROR;
    UCalendar *calendar = calendar_copy(zone);
    Offsets offsets = {0};
    icu.ucal_setMillis(calendar, time, &status);
    if (is_local)
        icu.ucal_getTimeZoneOffsetFromLocal(calendar, UCAL_TZ_LOCAL_FORMER, UCAL_TZ_LOCAL_LATTER,
                                            &offsets.raw, &offsets.saving, &status);
    else
        offsets = (Offsets){icu.ucal_get(calendar, UCAL_ZONE_OFFSET, &status),
                            icu.ucal_get(calendar, UCAL_DST_OFFSET, &status)};
    icu.ucal_close(calendar);
    return offsets;
}

void add_zone_details(Array **fields, const UCalendar *calendar)
{
    array_set_field(fields, "valid", value_bool(calendar));
    if (!calendar)
        return;
    Offsets now = offsets_at(calendar, icu.ucal_getNow(), false);
    array_set_field(fields, "id", value_string(zone_id_of_calendar(calendar)));
    array_set_field(fields, "rawOffset", value_int(now.raw));
    array_set_field(fields, "currentOffset", value_int(now.raw + now.saving));
}

static void clone_zone(Object *copy, Object *original)
{
    intl_state(copy)->handle = calendar_copy(intl_handle_to_clone(original, "IntlTimeZone"));
}

static Array *zone_properties(Object *object, PropertyPurpose purpose)
{
    Array *fields = purpose == PURPOSE_DEBUG ? object_plain_properties(object) : NULL;
    if (fields)
        add_zone_details(&fields, intl_state(object)->handle);
    return fields;
}

static int compare_zones(Value left, Value right)
{
    if (left.type != right.type || object_class(left.object)->native != object_class(right.object)->native)
        return object_compare_plain(left, right);
    String *first = zone_id_of_value(left, NULL), *second = zone_id_of_value(right, NULL);
    bool is_equal = first && second && string_equal(first, second);
    string_release_nullable(first);
    string_release_nullable(second);
    return is_equal ? 0 : UNCOMPARABLE;
}

const NativeClass native_IntlTimeZone = INTL_CLASS(free_calendar_holder, .clone = clone_zone,
                                                   .properties = zone_properties, .compare = compare_zones);

Value new_intl_zone(String *id)
{
    if (!id || !intl_load()) {
        string_release_nullable(id);
        return value_null();
    }
    Object *object = object_new(class_IntlTimeZone());
    intl_state(object)->handle = calendar_open(id, "", UCAL_GREGORIAN);
    string_release(id);
    return value_object(object);
}

Value php_IntlTimeZone___construct(Object *self)
{
    return throw_exception("An object of this type cannot be created with the new operator");
}

/* False after a failure. */
static bool read_id(Wide *name, const String *id)
{
    if (!intl_begin())
        return false;
    *name = wide_of(id);
    return intl_check(NULL, name->status, "could not convert time zone id to UTF-16");
}

Value php_intltz_create_time_zone(String *timezoneId)
{
    SCOPED_WIDE name = {0};
    return read_id(&name, timezoneId) ? new_intl_zone(string_retain(timezoneId)) : value_null();
}

Value php_intltz_from_date_time_zone(Object *zone)
{
    return intl_begin() ? new_intl_zone(zone_id_of_value(value_object(zone), NULL)) : value_thrown();
}

Value php_intltz_create_default(void)
{
    if (!intl_begin())
        return value_thrown();
    SCOPED_WIDE id = wide_new();
    WIDE_FILL(id, icu.ucal_getDefaultTimeZone(id.units, id.capacity, &id.status));
    return new_intl_zone(string_of_units(id.units, id.length));
}

Value php_intltz_get_gmt(void)
{
    return new_intl_zone(LITERAL("GMT"));
}

Value php_intltz_get_unknown(void)
{
    return new_intl_zone(LITERAL(UCAL_UNKNOWN_ZONE_ID));
}

Value php_intltz_create_time_zone_id_enumeration(int64_t type, String *region, Value rawOffset)
{
    if (type < UCAL_ZONE_TYPE_ANY || type > UCAL_ZONE_TYPE_CANONICAL_LOCATION)
        return throw_argument_value_error(
            1, "must be one of IntlTimeZone::TYPE_ANY, IntlTimeZone::TYPE_CANONICAL, or "
               "IntlTimeZone::TYPE_CANONICAL_LOCATION");
    if (!intl_begin())
        return value_thrown();
    int32_t offset = clamp_to_int32(int_or(rawOffset, 0));
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *ids =
        icu.ucal_openTimeZoneIDEnumeration((USystemTimeZoneType)type, region ? region->data : NULL,
                                           rawOffset.type == TYPE_INT ? &offset : NULL, &status);
    return intl_check(NULL, status, "error obtaining time zone id enumeration")
               ? new_intl_iterator(list_of_enumeration(ids))
               : value_bool(false);
}

Value php_intltz_create_enumeration(Value countryOrRawOffset)
{
    return php_intltz_create_time_zone_id_enumeration(
        UCAL_ZONE_TYPE_ANY, countryOrRawOffset.type == TYPE_STRING ? countryOrRawOffset.string : NULL,
        countryOrRawOffset);
}

Value php_intltz_get_canonical_id(String *timezoneId, Value *isSystemId)
{
    SCOPED_WIDE name = {0}, id = wide_new();
    if (!read_id(&name, timezoneId))
        return value_bool(false);
    UBool is_system = false;
    WIDE_FILL(id, icu.ucal_getCanonicalTimeZoneID(name.units, name.length, id.units, id.capacity, &is_system,
                                                  &id.status));
    if (isSystemId && U_SUCCESS(id.status))
        place_assign(isSystemId, value_bool(is_system));
    return wide_result(&id, NULL, "error obtaining canonical ID");
}

Value php_intltz_get_windows_id(String *timezoneId)
{
    SCOPED_WIDE name = {0}, id = wide_new();
    if (!read_id(&name, timezoneId))
        return value_bool(false);
    WIDE_FILL(id, icu.ucal_getWindowsTimeZoneID(name.units, name.length, id.units, id.capacity, &id.status));
    return id.length ? wide_result(&id, NULL, "")
                     : intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "unknown system timezone");
}

Value php_intltz_get_id_for_windows_id(String *timezoneId, String *region)
{
    SCOPED_WIDE name = {0}, id = wide_new();
    if (!read_id(&name, timezoneId))
        return value_bool(false);
    WIDE_FILL(id, icu.ucal_getTimeZoneIDForWindowsID(name.units, name.length, region ? region->data : NULL,
                                                     id.units, id.capacity, &id.status));
    return id.length ? wide_result(&id, NULL, "")
                     : intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "unknown windows timezone");
}

Value php_intltz_get_tz_data_version(void)
{
    UErrorCode status = U_ZERO_ERROR;
    const char *version = intl_begin() ? icu.ucal_getTZDataVersion(&status) : NULL;
    return version ? value_from_chars(version) : value_bool(false);
}

Value php_intltz_count_equivalent_ids(String *timezoneId)
{
    SCOPED_WIDE name = {0};
    if (!read_id(&name, timezoneId))
        return value_bool(false);
    Array *ids = zone_equivalent_ids(timezoneId);
    uint32_t count = array_count(ids);
    array_release(ids);
    return value_int(count);
}

Value php_intltz_get_equivalent_id(String *timezoneId, int64_t offset)
{
    SCOPED_WIDE name = {0};
    if (!read_id(&name, timezoneId))
        return value_bool(false);
    Array *ids = zone_equivalent_ids(timezoneId);
    const Value *found = array_find_int(ids, offset);
    Value id = found ? value_retain(*found) : value_string(string_empty());
    array_release(ids);
    return id;
}

Value php_intltz_get_region(String *timezoneId)
{
    SCOPED_WIDE name = {0};
    if (!read_id(&name, timezoneId))
        return value_bool(false);
    String *region = zone_region(timezoneId);
    return region ? value_string(region)
                  : intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "error obtaining region");
}

Value php_IntlTimeZone_getID(Object *self)
{
    return value_string_or_false(zone_id_of_value(value_object(self), NULL));
}

Value php_IntlTimeZone_toDateTimeZone(Object *self)
{
    String *id = zone_id_of_value(value_object(self), NULL);
    return id ? date_zone_of_id(id) : value_thrown();
}

Value php_IntlTimeZone_getOffset(Object *self, double timestamp, bool local, Value *rawOffset,
                                 Value *dstOffset)
{
    const UCalendar *zone = zone_calendar(self);
    if (!zone)
        return value_thrown();
    Offsets offsets = offsets_at(zone, timestamp, local);
    return value_bool(place_assign(rawOffset, value_int(offsets.raw)) &&
                      place_assign(dstOffset, value_int(offsets.saving)));
}

Value php_IntlTimeZone_getRawOffset(Object *self)
{
    const UCalendar *zone = zone_calendar(self);
    return zone ? value_int(offsets_at(zone, icu.ucal_getNow(), false).raw) : value_thrown();
}

/* The first month from now in which daylight saving is on, or off, as wanted; now if there is none. */
static UDate find_season(const UCalendar *zone, bool saves)
{
    UDate now = icu.ucal_getNow();
    for (int month = 0; month < 12; month++) {
        UDate time = now + month * MILLISECONDS_PER_YEAR / 12;
        if ((offsets_at(zone, time, false).saving != 0) == saves)
            return time;
    }
    return now;
}

Value php_IntlTimeZone_getDSTSavings(Object *self)
{
    const UCalendar *zone = zone_calendar(self);
    return zone ? value_int(offsets_at(zone, find_season(zone, true), false).saving) : value_thrown();
}

Value php_IntlTimeZone_useDaylightTime(Object *self)
{
    return value_bool(php_IntlTimeZone_getDSTSavings(self).integer);
}

static UDate next_transition(UCalendar *zone, UDate after)
{
    UErrorCode status = U_ZERO_ERROR;
    UDate next;
    icu.ucal_setMillis(zone, after, &status);
    return icu.ucal_getTimeZoneTransitionDate(zone, UCAL_TZ_TRANSITION_NEXT, &next, &status) ? next
                                                                                             : U_DATE_MAX;
}

Value php_IntlTimeZone_hasSameRules(Object *self, Object *other)
{
    UCalendar *left = zone_calendar(self), *right = left ? zone_calendar(other) : NULL;
    if (!right)
        return value_thrown();
    UDate end = icu.ucal_getNow() + 50 * MILLISECONDS_PER_YEAR, time = -200 * MILLISECONDS_PER_YEAR;
    while (time < end) {
        Offsets a = offsets_at(left, time, false), b = offsets_at(right, time, false);
        UDate next = next_transition(left, time);
        if (a.raw != b.raw || a.saving != b.saving || next != next_transition(right, time))
            return value_bool(false);
        time = next;
    }
    return value_bool(true);
}

Value php_IntlTimeZone_getDisplayName(Object *self, bool dst, int64_t style, String *locale)
{
    static const UChar *const patterns[] = {u"z", u"zzzz", u"v", u"vvvv", u"Z", u"ZZZZ", u"z", u"VVVV"};
    const UCalendar *zone = zone_calendar(self);
    if (!zone)
        return value_thrown();
    if (style < 1 || style > (int64_t)COUNT_OF(patterns))
        return intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "wrong display type");
    SCOPED_WIDE name = wide_new();
    UDateFormat *format = icu.udat_open(UDAT_PATTERN, UDAT_PATTERN, locale_or_default(locale), NULL, 0,
                                        patterns[style - 1], -1, &name.status);
    if (format) {
        icu.udat_setCalendar(format, zone);
        WIDE_FILL(name, icu.udat_format(format, find_season(zone, dst), name.units, name.capacity, NULL,
                                        &name.status));
        icu.udat_close(format);
    }
    return wide_result(&name, error_of(self), "could not get the name");
}
