/* DateTime and DateTimeImmutable: making them, reading them and serializing them. */
#include "ext/date/date.h"
#include "vm/value/convert.h"

#include <math.h>

Moment *moment_of(Object *object)
{
    if (LIKELY(moment_state(object)->zone.kind))
        return moment_state(object);
    throw_unconstructed(object_class(object));
    return NULL;
}

Value new_date_object(Class *cls, const Moment *moment)
{
    Object *object = object_new(cls);
    if (!object)
        return value_thrown();
    *moment_state(object) = *moment;
    return value_object(object);
}

/* ---- Making ---- */

/* With a NULL `format` the text is free. On failure *error, if it is wanted, says why. */
static bool parse_moment(Moment *moment, const String *format, Span text, const Zone *zone,
                         ParseProblem *error)
{
    ParseProblems problems = {0};
    if (!format && (!text.length || span_equal(text, SPAN("now")))) {
        remember_problems(&problems);
        *moment = moment_now(zone ? zone : default_zone());
        return true;
    }
    ParsedTime parsed =
        format ? parse_by_format(string_span(format), text, &problems) : parse_free_text(text, &problems);
    remember_problems(&problems);
    const ParseProblem *first_error = problems_first_error(&problems);
    if (first_error) {
        if (error)
            *error = *first_error;
        return false;
    }
    Moment now = moment_now(zone ? zone : parsed.zone.kind == ZONE_REGION ? &parsed.zone : default_zone());
    *moment = complete_parsed_time(&parsed, &now, !format);
    return true;
}

static bool check_zone_argument(Object *zone_argument)
{
    if (zone_argument && !zone_state(zone_argument)->kind)
        throw_plain_error("The DateTimeZone object has not been correctly initialized by its constructor");
    return !zone_argument || zone_state(zone_argument)->kind;
}

static Value create(Class *cls, const String *format, const String *text, Object *zone_argument)
{
    Object *object = check_zone_argument(zone_argument) ? object_new(cls) : NULL;
    if (!object)
        return value_thrown();
    if (parse_moment(moment_state(object), format, string_span(text),
                     zone_argument ? zone_state(zone_argument) : NULL, NULL))
        return value_object(object);
    object_release(object);
    return value_bool(false);
}

Value php_DateTime___construct(Object *self, String *datetime, Object *zone_argument)
{
    ParseProblem error;
    if (check_zone_argument(zone_argument) &&
        !parse_moment(moment_state(self), NULL, string_span(datetime),
                      zone_argument ? zone_state(zone_argument) : NULL, &error))
        throw_error(class_DateMalformedStringException(),
                    "Failed to parse time string " PROBLEM_FORMAT ": %s", PROBLEM_ARGS(datetime, error),
                    error.message);
    return value_null();
}

Value php_date_create(String *datetime, Object *zone_argument)
{
    return create(class_DateTime(), NULL, datetime, zone_argument);
}

Value php_date_create_immutable(String *datetime, Object *zone_argument)
{
    return create(class_DateTimeImmutable(), NULL, datetime, zone_argument);
}

Value php_date_create_from_format(String *format, String *datetime, Object *zone_argument)
{
    return create(class_DateTime(), format, datetime, zone_argument);
}

Value php_date_create_immutable_from_format(String *format, String *datetime, Object *zone_argument)
{
    return create(class_DateTimeImmutable(), format, datetime, zone_argument);
}

Value php_DateTime_createFromFormat(Class *called, String *format, String *datetime, Object *zone_argument)
{
    return create(called, format, datetime, zone_argument);
}

Value php_DateTime_createFromInterface(Class *called, Object *object)
{
    const Moment *moment = moment_of(object);
    return moment ? new_date_object(called, moment) : value_thrown();
}

Value php_DateTime_createFromTimestamp(Class *called, Value timestamp)
{
    int64_t seconds = timestamp.integer;
    int64_t micros = 0;
    if (timestamp.type == TYPE_FLOAT) {
        if (!float_fits_int(timestamp.real)) {
            char buffer[FLOAT_TEXT_SIZE];
            const char *shown = format_float(buffer, timestamp.real, 6).data;
            char *exponent = strchr(shown, 'E');
            if (exponent)
                *exponent = 'e';
            return throw_argument_error(class_DateRangeError(), 1,
                                        "must be a finite number between %lld and %lld.999999, %s given",
                                        (long long)INT64_MIN, (long long)INT64_MAX, shown);
        }
        seconds = (int64_t)timestamp.real;
        micros = llround(fmod(timestamp.real, 1) * MICROS_PER_SECOND);
        carry_excess(&micros, MICROS_PER_SECOND, &seconds);
    }
    Moment moment = moment_at(&(Zone){.kind = ZONE_OFFSET}, seconds, micros);
    return new_date_object(called, &moment);
}

Value php_DateTime_getLastErrors(Class *called)
{
    return php_date_get_last_errors();
}

/* ---- Reading ---- */

Value php_date_format(Object *object, String *format)
{
    const Moment *moment = moment_of(object);
    return moment ? value_string(format_moment(string_span(format), moment)) : value_thrown();
}

Value php_date_timezone_get(Object *object)
{
    const Moment *moment = moment_of(object);
    return moment ? new_zone_object(&moment->zone) : value_thrown();
}

Value php_date_offset_get(Object *object)
{
    const Moment *moment = moment_of(object);
    return moment ? value_int(moment->offset) : value_thrown();
}

Value php_date_timestamp_get(Object *object)
{
    const Moment *moment = moment_of(object);
    return moment ? value_int(moment->timestamp) : value_thrown();
}

Value php_DateTime_getMicrosecond(Object *self)
{
    const Moment *moment = moment_of(self);
    return moment ? value_int(moment->local.microsecond) : value_thrown();
}

Value php_date_diff(Object *base, Object *target, bool absolute)
{
    if (!moment_of(base) || !moment_of(target))
        return value_thrown();
    Interval interval = moment_difference(moment_state(base), moment_state(target));
    interval.invert &= !absolute;
    return new_interval_object(&interval);
}

/* ---- Serializing ---- */

static void write_fields(Object *object, Array **fields)
{
    const Moment *moment = moment_state(object);
    if (!moment->zone.kind)
        return;
    array_set_field(fields, "date", value_string(format_moment(SPAN("x-m-d H:i:s.u"), moment)));
    add_zone_fields(fields, &moment->zone);
}

static bool read_fields(Object *object, const Array *fields)
{
    Value date = field_named(fields, "date");
    Value kind = field_named(fields, "timezone_type");
    Value name = field_named(fields, "timezone");
    if (date.type != TYPE_STRING || kind.type != TYPE_INT || name.type != TYPE_STRING)
        return false;
    Zone zone;
    if (kind.integer == ZONE_REGION)
        return zone_of_region(&zone, string_span(name.string)) &&
               parse_moment(moment_state(object), NULL, string_span(date.string), &zone, NULL);
    if (kind.integer != ZONE_OFFSET && kind.integer != ZONE_ABBREVIATION)
        return false;
    String *text = string_concat_spans(string_span(date.string), SPAN(" "), string_span(name.string));
    bool is_valid = parse_moment(moment_state(object), NULL, string_span(text), NULL, NULL);
    string_release(text);
    return is_valid;
}

static const StateFields state_fields = {(const char *const[]){"date", "timezone_type", "timezone", NULL},
                                         write_fields, read_fields};

Value php_DateTime___serialize(Object *self)
{
    return state_serialize(&state_fields, self);
}

Value php_DateTime___unserialize(Object *self, Array *data)
{
    return state_unserialize(&state_fields, self, data);
}

Value php_DateTime___wakeup(Object *self)
{
    return state_wake_up(&state_fields, self);
}

Value php_DateTime___set_state(Class *called, Array *array)
{
    return state_instantiate(&state_fields, class_DateTime(), array);
}

Value php_DateTimeImmutable___set_state(Class *called, Array *array)
{
    return state_instantiate(&state_fields, class_DateTimeImmutable(), array);
}

/* ---- The C side ---- */

static void clone_moment(Object *copy, Object *original)
{
    *moment_state(copy) = *moment_state(original);
}

static Array *properties(Object *object, PropertyPurpose purpose)
{
    return purpose == PURPOSE_OBJECT_VARS ? NULL : state_properties(&state_fields, object);
}

static int compare(Value left, Value right)
{
    if (!is_date(left) || !is_date(right))
        return object_compare_plain(left, right);
    if (moment_state(left.object)->zone.kind && moment_state(right.object)->zone.kind)
        return moment_compare(moment_state(left.object), moment_state(right.object));
    throw_error(class_DateObjectError(),
                "Trying to compare an incomplete DateTime or DateTimeImmutable object");
    return UNCOMPARABLE;
}

const NativeClass native_DateTime = {
    .size = sizeof(Moment), .clone = clone_moment, .properties = properties, .compare = compare};
const NativeClass native_DateTimeImmutable = {
    .size = sizeof(Moment), .clone = clone_moment, .properties = properties, .compare = compare};
