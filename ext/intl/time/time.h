/*
 * Time zones and calendars. ICU's C API has no object for a zone, so a zone is its name, and an
 * IntlTimeZone holds a calendar in that zone.
 */
#pragma once

#include "ext/intl/intl.h"

/* Of an IntlTimeZone, a DateTimeZone, a name, or null for the default one. NULL after a failure. */
String *zone_id_of_value(Value zone, IntlError *own);
String *zone_id_of_calendar(const UCalendar *calendar);
void calendar_set_zone(UCalendar *calendar, const String *id);
/* NULL only if ICU's data is missing, or the locale is malformed. */
UCalendar *calendar_open(const String *zone_id, const char *locale, UCalendarType type);
UCalendar *calendar_copy(const UCalendar *calendar);
/* The calendar in an IntlTimeZone or IntlCalendar. */
void free_calendar_holder(Object *object);

/* These take their argument. */
Value new_intl_zone(String *id);
Value new_intl_calendar(UCalendar *calendar);
Value new_intl_iterator(Array *items);

/* A DateTimeZone; takes the name. */
Value date_zone_of_id(String *id);
/* All the names of the zone, if it has several. */
Array *zone_equivalent_ids(const String *id);
/* NULL for an unknown zone. */
String *zone_region(const String *id);
/* What var_dump shows of a zone. */
void add_zone_details(Array **fields, const UCalendar *calendar);

bool is_intl_calendar(Value value);
/* Of a number of seconds, an IntlCalendar or a DateTimeInterface. False after a failure. */
bool milliseconds_of_value(Value value, IntlError *own, UDate *milliseconds);
/* Of a DateTimeInterface that is constructed. NULL after a failure. */
String *zone_id_of_date(Object *date);
