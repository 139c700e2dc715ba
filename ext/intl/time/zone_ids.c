/* A zone's name: from PHP's values and ext/date's zones, to them, and in a calendar. */
#include "ext/date/date.h"
#include "ext/intl/intl.stub.h"
#include "ext/intl/time/time.h"
#include "ext/intl/time/time_zone.stub.h"

#include <stdlib.h>

UCalendar *calendar_open(const String *zone_id, const char *locale, UCalendarType type)
{
    SCOPED_WIDE id = wide_of(zone_id);
    UErrorCode status = U_ZERO_ERROR;
    return icu.ucal_open(id.units, id.length, locale, type, &status);
}

UCalendar *calendar_copy(const UCalendar *calendar)
{
    UErrorCode status = U_ZERO_ERROR;
    return calendar ? icu.ucal_clone(calendar, &status) : NULL;
}

void calendar_set_zone(UCalendar *calendar, const String *id)
{
    SCOPED_WIDE name = wide_of(id);
    icu.ucal_setTimeZone(calendar, name.units, name.length, &name.status);
}

String *zone_id_of_calendar(const UCalendar *calendar)
{
    SCOPED_WIDE id = wide_new();
    WIDE_FILL(id, icu.ucal_getTimeZoneID(calendar, id.units, id.capacity, &id.status));
    return string_of_units(id.units, id.length);
}

void free_calendar_holder(Object *object)
{
    UCalendar *calendar = intl_take_handle(object);
    if (calendar)
        icu.ucal_close(calendar);
}

static bool is_known_zone(const String *id)
{
    SCOPED_WIDE name = wide_of(id), canonical = wide_new();
    WIDE_FILL(canonical, icu.ucal_getCanonicalTimeZoneID(name.units, name.length, canonical.units,
                                                         canonical.capacity, NULL, &canonical.status));
    return U_SUCCESS(canonical.status);
}

static String *zone_id_of_zone(const Zone *zone, IntlError *own)
{
    int minutes = abs(zone->offset) / 60;
    if (zone->kind == ZONE_OFFSET && minutes >= 24 * 60) {
        intl_fail(own, U_ILLEGAL_ARGUMENT_ERROR, "object has an time zone offset that's too large");
        return NULL;
    }
    if (zone->kind == ZONE_OFFSET)
        return string_printf("GMT%c%02d:%02d", zone->offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
    String *id = strcmp(zone->name, "Z") == 0 ? LITERAL("UTC") : zone_name(zone);
    if (is_known_zone(id))
        return id;
    intl_fail(own, U_ILLEGAL_ARGUMENT_ERROR,
              "time zone id '%s' extracted from ext/date DateTimeZone not recognized", id->data);
    string_release(id);
    return NULL;
}

String *zone_id_of_date(Object *date)
{
    return zone_id_of_zone(&moment_state(date)->zone, NULL);
}

String *zone_id_of_value(Value zone, IntlError *own)
{
    if (zone.type == TYPE_NULL)
        return zone_name(default_zone());
    if (is_zone(zone))
        return zone_of(zone.object) ? zone_id_of_zone(zone_state(zone.object), own) : NULL;
    if (zone.type == TYPE_OBJECT && object_is_a(zone.object, class_IntlTimeZone()))
        return intl_handle(zone.object, "IntlTimeZone") ? zone_id_of_calendar(intl_state(zone.object)->handle)
                                                        : NULL;
    String *id = value_to_string(zone);
    if (!id || is_known_zone(id))
        return id;
    throw_error(class_IntlException(), "%s(): No such time zone: \"%s\"", running_function_name(), id->data);
    string_release(id);
    return NULL;
}

Value date_zone_of_id(String *id)
{
    bool is_offset = strncmp(id->data, "GMT+", 4) == 0 || strncmp(id->data, "GMT-", 4) == 0;
    Value name = value_from_chars(id->data + (is_offset ? 3 : 0));
    Object *zone = object_construct(class_DateTimeZone(), &name, 1);
    value_release(name);
    string_release(id);
    return zone ? value_object(zone)
                : throw_error(class_IntlException(), "DateTimeZone constructor threw exception");
}
