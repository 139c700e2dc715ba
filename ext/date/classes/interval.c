/* DateInterval. */
#include "ext/date/date.h"
#include "vm/value/convert.h"

#include <stdlib.h>

const Interval *interval_of(Object *object)
{
    if (interval_state(object)->is_initialized)
        return &interval_state(object)->value;
    throw_unconstructed(object_class(object));
    return NULL;
}

static void free_interval(Object *object)
{
    string_release_nullable(interval_state(object)->source);
}

/* `source` is borrowed, and may be NULL. */
static void set_interval(Object *object, const Interval *interval, String *source)
{
    free_interval(object);
    *interval_state(object) = (IntervalState){true, *interval, source ? string_retain(source) : NULL};
}

Value new_interval_object(const Interval *interval)
{
    Object *object = object_new(class_DateInterval());
    set_interval(object, interval, NULL);
    return value_object(object);
}

Value php_DateInterval___construct(Object *self, String *duration)
{
    IsoInterval parts;
    if (!parse_iso_interval(string_span(duration), &parts))
        return throw_error(class_DateMalformedIntervalStringException(), "Unknown or bad format (%s)",
                           duration->data);
    if (!parts.has_duration && !(parts.has_start && parts.has_end))
        return throw_error(class_DateMalformedIntervalStringException(), "Failed to parse interval (%s)",
                           duration->data);
    Interval interval = parts.has_duration ? (Interval){.shift.amount = parts.duration}
                                           : moment_difference(&parts.start, &parts.end);
    interval.is_duration = true;
    set_interval(self, &interval, NULL);
    return value_null();
}

/* False, with *error set, if the text does not parse. */
static bool parse_relative(const String *text, ParsedTime *parsed, ParseProblem *error)
{
    ParseProblems problems = {0};
    *parsed = parse_free_text(string_span(text), &problems);
    const ParseProblem *first = problems_first_error(&problems);
    *error = first ? *first : (ParseProblem){0};
    problems_free(&problems);
    return !error->is_error;
}

static Value create_from_text(String *text, bool throws)
{
    ParsedTime parsed;
    ParseProblem error;
    String *complaint;
    if (!parse_relative(text, &parsed, &error)) {
        complaint = string_printf("Unknown or bad format " PROBLEM_FORMAT ": %s", PROBLEM_ARGS(text, error),
                                  error.message);
    } else if (parsed.has_date || parsed.time_count || parsed.zone_count) {
        complaint = string_printf("String '%s' contains non-relative elements", text->data);
    } else {
        Object *object = object_new(class_DateInterval());
        set_interval(object, &(Interval){.shift = parsed.shift}, text);
        return value_object(object);
    }
    if (throws)
        throw_error(class_DateMalformedIntervalStringException(), "%s", complaint->data);
    else
        builtin_warning("%s", complaint->data);
    string_release(complaint);
    return value_bool(false);
}

Value php_date_interval_create_from_date_string(String *datetime)
{
    return create_from_text(datetime, false);
}

Value php_DateInterval_createFromDateString(Class *called, String *datetime)
{
    return create_from_text(datetime, true);
}

Value php_date_interval_format(Object *object, String *format)
{
    const Interval *interval = interval_of(object);
    return interval ? value_string(format_interval(string_span(format), interval)) : value_thrown();
}

/* ---- Properties ---- */

static const char *const field_names[] = {
    "y",
    "m",
    "d",
    "h",
    "i",
    "s",
    "f",
    "invert",
    "days", /* the properties */
    "from_string",
    "date_string",
    "weekday",
    "weekday_behavior",
    "first_last_day_of",
    "special_type",
    "special_amount",
    "have_weekday_relative",
    "have_special_relative",
    NULL,
};

enum { CLOCK_FIELD_COUNT = 6, PROPERTY_COUNT = 9 };

/* NULL for `f`, `days` and any name that is no property. */
static int64_t *integer_field(Interval *interval, Span name)
{
    CivilTime *amount = &interval->shift.amount;
    switch (name.length == 1 ? name.data[0] : '\0') {
    case 'y': return &amount->year;
    case 'm': return &amount->month;
    case 'd': return &amount->day;
    case 'h': return &amount->hour;
    case 'i': return &amount->minute;
    case 's': return &amount->second;
    default: return span_equal(name, SPAN("invert")) ? &interval->invert : NULL;
    }
}

static Value property_value(Object *object, Span name)
{
    Interval *interval = &interval_state(object)->value;
    const int64_t *field = integer_field(interval, name);
    if (!interval_state(object)->is_initialized)
        return value_undef();
    if (field)
        return value_int(*field);
    if (span_equal(name, SPAN("f")))
        return value_float((double)interval->shift.amount.microsecond / MICROS_PER_SECOND);
    if (span_equal(name, SPAN("from_string")))
        return value_bool(interval_state(object)->source);
    if (span_equal(name, SPAN("date_string")) && interval_state(object)->source)
        return value_string(string_retain(interval_state(object)->source));
    if (span_equal(name, SPAN("days")))
        return interval->has_days ? value_int(interval->days) : value_bool(false);
    return value_undef();
}

static Value get_property(Object *object, String *name, Access access)
{
    return property_value(object, string_span(name));
}

static bool has_property(Object *object, String *name, PresenceTest test, bool *answer)
{
    Value value = property_value(object, string_span(name));
    *answer = test != PRESENCE_NOT_EMPTY || value_to_bool(value);
    value_release(value);
    return value.type != TYPE_UNDEF;
}

static int64_t micros_of(Value seconds)
{
    return float_cast_to_int(value_to_float(seconds) * MICROS_PER_SECOND);
}

static bool set_property(Object *object, String *name, Value value)
{
    Interval *interval = &interval_state(object)->value;
    int64_t *field = integer_field(interval, string_span(name));
    if (!interval_state(object)->is_initialized)
        return false;
    if (field)
        *field = value_to_int(value);
    else if (string_is(name, "f"))
        interval->shift.amount.microsecond = micros_of(value);
    return field || string_is(name, "f");
}

/* ---- Serializing ---- */

static void write_fields(Object *object, Array **fields)
{
    const IntervalState *state = interval_state(object);
    if (!state->is_initialized)
        return;
    for (int i = 0; i < PROPERTY_COUNT && !state->source; i++)
        array_set_span(fields, span_of(field_names[i]), property_value(object, span_of(field_names[i])));
    array_set_field(fields, "from_string", value_bool(state->source));
    if (state->source)
        array_set_field(fields, "date_string", value_string(string_retain(state->source)));
}

/* Any scalar will do, by the digits that it starts with as a string. */
static int64_t read_integer(const Array *fields, const char *name, int64_t fallback)
{
    Value field = field_named(fields, name);
    if (field.type == TYPE_UNDEF || field.type > TYPE_STRING)
        return fallback;
    String *text = value_to_string(field);
    int64_t number = text ? strtoll(text->data, NULL, 10) : fallback;
    string_release_nullable(text);
    return number;
}

/* Older versions of PHP wrote these. */
static void read_special_fields(Shift *shift, const Array *fields)
{
    shift->seeks_weekday = read_integer(fields, "have_weekday_relative", 0);
    shift->weekday = (int)(read_integer(fields, "weekday", 0) % 8);
    shift->search = (WeekdaySearch)read_integer(fields, "weekday_behavior", 0);
    shift->edge = (MonthEdge)read_integer(fields, "first_last_day_of", 0);
    shift->workdays = read_integer(fields, "special_amount", -1);
    if (read_integer(fields, "have_special_relative", 0))
        shift->special = (SpecialShift)read_integer(fields, "special_type", 0);
}

static bool read_source(Object *object, String *source)
{
    ParsedTime parsed;
    ParseProblem error;
    if (parse_relative(source, &parsed, &error))
        set_interval(object, &(Interval){.shift = parsed.shift}, source);
    else
        throw_plain_error("Unknown or bad format " PROBLEM_FORMAT " while unserializing: %s",
                          PROBLEM_ARGS(source, error), error.message);
    return !error.is_error;
}

static bool read_fields(Object *object, const Array *fields)
{
    Value source = field_named(fields, "date_string");
    if (source.type == TYPE_STRING)
        return read_source(object, source.string);
    Interval interval = {.invert = (int)read_integer(fields, "invert", 0),
                         .days = read_integer(fields, "days", -1)};
    for (int i = 0; i < CLOCK_FIELD_COUNT; i++)
        *integer_field(&interval, span_of(field_names[i])) = read_integer(fields, field_names[i], -1);
    interval.shift.amount.microsecond = micros_of(field_named(fields, "f"));
    Value days = field_named(fields, "days");
    interval.has_days = days.type != TYPE_BOOL || days.integer;
    read_special_fields(&interval.shift, fields);
    set_interval(object, &interval, NULL);
    return true;
}

static const StateFields state_fields = {field_names, write_fields, read_fields};

Value php_DateInterval___serialize(Object *self)
{
    return state_serialize(&state_fields, self);
}

Value php_DateInterval___unserialize(Object *self, Array *data)
{
    return state_unserialize(&state_fields, self, data);
}

Value php_DateInterval___wakeup(Object *self)
{
    return state_wake_up(&state_fields, self);
}

Value php_DateInterval___set_state(Class *called, Array *array)
{
    return state_instantiate(&state_fields, class_DateInterval(), array);
}

/* ---- The C side ---- */

static void clone_interval(Object *copy, Object *original)
{
    const IntervalState *state = interval_state(original);
    if (state->is_initialized)
        set_interval(copy, &state->value, state->source);
}

static Array *properties(Object *object, PropertyPurpose purpose)
{
    return state_properties(&state_fields, object);
}

static int compare(Value left, Value right)
{
    if (!is_interval(left) || !is_interval(right))
        return object_compare_plain(left, right);
    raise_warning("Cannot compare DateInterval objects");
    return UNCOMPARABLE;
}

const NativeClass native_DateInterval = {
    .size = sizeof(IntervalState),
    .free = free_interval,
    .clone = clone_interval,
    .get_property = get_property,
    .set_property = set_property,
    .has_property = has_property,
    .properties = properties,
    .compare = compare,
};
