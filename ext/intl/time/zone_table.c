/*
 * Links and regions have no C API, but stand in the resource zoneinfo64, whose lists Names, Zones and
 * Regions run in parallel. In Zones, a link is the index of its zone, and a zone lists all its links.
 */
#include "ext/intl/time/time.h"

/* The zone's item in one of those lists, by index if `id` is NULL; or NULL. */
static UResourceBundle *open_zone_item(const char *list, const String *id, int32_t index)
{
    SCOPED_WIDE name = wide_of(id ? id : string_empty());
    UErrorCode status = U_ZERO_ERROR;
    UResourceBundle *top = icu.ures_openDirect(NULL, "zoneinfo64", &status);
    UResourceBundle *item = icu.ures_getByKey(top, "Names", NULL, &status);
    for (int32_t length; id && U_SUCCESS(status); index++) {
        const UChar *candidate = icu.ures_getStringByIndex(item, index, &length, &status);
        if (candidate && icu.u_strcmp(candidate, name.units) == 0)
            break;
    }
    item = icu.ures_getByIndex(icu.ures_getByKey(top, list, item, &status), index, item, &status);
    icu.ures_close(top);
    if (U_SUCCESS(status))
        return item;
    icu.ures_close(item);
    return NULL;
}

/* Takes the item, which may be NULL. */
static String *take_text(UResourceBundle *item)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = 0;
    const UChar *text = icu.ures_getString(item, &length, &status);
    icu.ures_close(item);
    return text ? string_of_units(text, length) : string_empty();
}

Array *zone_equivalent_ids(const String *id)
{
    UErrorCode status = U_ZERO_ERROR;
    UResourceBundle *zone = open_zone_item("Zones", id, 0);
    if (icu.ures_getType(zone) == URES_INT) {
        int32_t target = icu.ures_getInt(zone, &status);
        icu.ures_close(zone);
        zone = open_zone_item("Zones", NULL, target);
    }
    int32_t count = 0;
    UResourceBundle *links = icu.ures_getByKey(zone, "links", NULL, &status);
    const int32_t *indexes = icu.ures_getIntVector(links, &count, &status);
    icu.ures_close(links);
    icu.ures_close(zone);
    Array *ids = array_empty();
    for (int32_t i = 0; indexes && i < count; i++)
        array_append(&ids, value_string(take_text(open_zone_item("Names", NULL, indexes[i]))));
    return ids;
}

String *zone_region(const String *id)
{
    UResourceBundle *region = string_is(id, UCAL_UNKNOWN_ZONE_ID) ? NULL : open_zone_item("Regions", id, 0);
    return region ? take_text(region) : NULL;
}
