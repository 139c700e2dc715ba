/* DateTimeZone. */
#include "ext/date/date.h"
#include "ext/date/parse/reader.h"

#include <stdlib.h>

const Zone *zone_of(Object *object)
{
    if (zone_state(object)->kind)
        return zone_state(object);
    throw_unconstructed(object_class(object));
    return NULL;
}

Value new_zone_object(const Zone *zone)
{
    Object *object = object_new(class_DateTimeZone());
    *zone_state(object) = *zone;
    return value_object(object);
}

/* Returns what is wrong with the text, or NULL. */
static const char *parse_zone(Zone *zone, const String *text)
{
    Reader reader = reader_of(string_span(text));
    Zone parsed = {0};
    bool is_known = read_zone(&reader, &parsed);
    if (abs(parsed.offset) >= 100 * SECONDS_PER_HOUR)
        return "Timezone offset is out of range";
    if (!is_known || reader.cursor != reader.end)
        return "Unknown or bad timezone";
    *zone = parsed;
    return NULL;
}

Value php_DateTimeZone___construct(Object *self, String *name)
{
    const char *problem = parse_zone(zone_state(self), name);
    if (problem)
        throw_error(class_DateInvalidTimeZoneException(), "DateTimeZone::__construct(): %s (%s)", problem,
                    name->data);
    return value_null();
}

Value php_timezone_open(String *name)
{
    Zone zone;
    const char *problem = parse_zone(&zone, name);
    if (!problem)
        return new_zone_object(&zone);
    builtin_warning("%s (%s)", problem, name->data);
    return value_bool(false);
}

Value php_timezone_name_get(Object *object)
{
    const Zone *zone = zone_of(object);
    return zone ? value_string(zone_name(zone)) : value_thrown();
}

Value php_timezone_offset_get(Object *object, Object *datetime)
{
    if (!zone_of(object) || !moment_of(datetime))
        return value_thrown();
    return value_int(zone_offset_at(zone_state(object), moment_state(datetime)->timestamp));
}

static Value describe_transition(int64_t timestamp, const LocalType *type)
{
    Moment moment = moment_at(&utc_zone, timestamp, 0);
    Array *result = array_empty();
    array_set_field(&result, "ts", value_int(timestamp));
    array_set_field(&result, "time", value_string(format_moment(SPAN("x-m-d\\TH:i:sP"), &moment)));
    array_set_field(&result, "offset", value_int(type->offset));
    array_set_field(&result, "isdst", value_bool(type->is_dst));
    array_set_field(&result, "abbr", value_from_chars(type->abbreviation));
    return value_array(result);
}

Value php_timezone_transitions_get(Object *object, int64_t begin, int64_t end)
{
    const Zone *zone = zone_of(object);
    if (!zone || zone->kind != ZONE_REGION)
        return value_bool(false);
    const ZoneRules *rules = zone->rules;
    Array *transitions = array_empty();
    ZonePeriod period = {begin, zone_period_at(rules, begin).type};
    do {
        array_append(&transitions, describe_transition(period.start, period.type));
        period = zone_period_after(rules, period.start);
    } while (period.type && period.start < end && request_poll());
    return value_array(transitions);
}

Value php_timezone_location_get(Object *object)
{
    const Zone *zone = zone_of(object);
    const ZoneEntry *entry = zone && zone->kind == ZONE_REGION ? zone_entry_named(span_of(zone->name)) : NULL;
    if (!entry)
        return value_bool(false);
    Array *location = array_empty();
    array_set_field(&location, "country_code", value_from_chars(entry->country));
    array_set_field(&location, "latitude", value_float(entry->latitude));
    array_set_field(&location, "longitude", value_float(entry->longitude));
    array_set_field(&location, "comments", value_from_chars(entry->comment));
    return value_array(location);
}

/* ---- Serializing ---- */

void add_zone_fields(Array **fields, const Zone *zone)
{
    array_set_field(fields, "timezone_type", value_int(zone->kind));
    array_set_field(fields, "timezone", value_string(zone_name(zone)));
}

static void write_fields(Object *object, Array **fields)
{
    if (zone_state(object)->kind)
        add_zone_fields(fields, zone_state(object));
}

static bool read_fields(Object *object, const Array *fields)
{
    Value kind = field_named(fields, "timezone_type");
    Value name = field_named(fields, "timezone");
    return kind.type == TYPE_INT && kind.integer >= ZONE_OFFSET && kind.integer <= ZONE_REGION &&
           name.type == TYPE_STRING && !parse_zone(zone_state(object), name.string);
}

static const StateFields state_fields = {(const char *const[]){"timezone_type", "timezone", NULL},
                                         write_fields, read_fields};

Value php_DateTimeZone___serialize(Object *self)
{
    return state_serialize(&state_fields, self);
}

Value php_DateTimeZone___unserialize(Object *self, Array *data)
{
    return state_unserialize(&state_fields, self, data);
}

Value php_DateTimeZone___wakeup(Object *self)
{
    return state_wake_up(&state_fields, self);
}

Value php_DateTimeZone___set_state(Class *called, Array *array)
{
    return state_instantiate(&state_fields, class_DateTimeZone(), array);
}

/* ---- The C side ---- */

static void clone_zone(Object *copy, Object *original)
{
    *zone_state(copy) = *zone_state(original);
}

static Array *properties(Object *object, PropertyPurpose purpose)
{
    return purpose == PURPOSE_OBJECT_VARS ? NULL : state_properties(&state_fields, object);
}

static int compare(Value left, Value right)
{
    if (!is_zone(left) || !is_zone(right))
        return object_compare_plain(left, right);
    const Zone *a = zone_state(left.object);
    const Zone *b = zone_state(right.object);
    if (!a->kind || !b->kind)
        throw_error(class_DateObjectError(), "Trying to compare uninitialized DateTimeZone objects");
    else if (a->kind != b->kind)
        throw_error(class_DateException(), "Cannot compare two different kinds of DateTimeZone objects");
    else if (a->offset == b->offset && strcmp(a->name, b->name) == 0)
        return 0;
    return UNCOMPARABLE;
}

const NativeClass native_DateTimeZone = {
    .size = sizeof(Zone), .clone = clone_zone, .properties = properties, .compare = compare};
