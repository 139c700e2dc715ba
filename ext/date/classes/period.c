/* DatePeriod. */
#include "ext/date/date.h"
#include "vm/object/iterator.h"
#include "vm/value/convert.h"

enum { EXCLUDE_START_DATE = 1, INCLUDE_END_DATE = 2, RECURRENCE_LIMIT = INT32_MAX - 7 };

typedef struct Period {
    bool is_initialized;
    Moment start, current, end; /* each is absent while its zone is ZONE_NONE */
    Class *date_class;
    Interval interval;
    int64_t recurrences; /* with the start and the end, where they are included */
    bool includes_start, includes_end;
} Period;

static Period *period_state(Object *object)
{
    return NATIVE_STATE(Period, object);
}

/* ---- Making ---- */

static Value finish_period(Object *object, Period *period, int64_t recurrences, int64_t options)
{
    if ((!period->end.zone.kind && recurrences < 1) || recurrences >= RECURRENCE_LIMIT)
        return throw_error(class_DateMalformedPeriodStringException(),
                           "%s(): Recurrence count must be greater or equal to 1 and lower than %d",
                           running_function_name(), RECURRENCE_LIMIT);
    period->includes_start = !(options & EXCLUDE_START_DATE);
    period->includes_end = options & INCLUDE_END_DATE;
    period->recurrences = recurrences + period->includes_start + period->includes_end;
    if (period->recurrences >= RECURRENCE_LIMIT)
        return throw_error(
            class_DateMalformedStringException(),
            "%s(): Recurrence count must be greater or equal to 1 and lower than %d (including options)",
            running_function_name(), RECURRENCE_LIMIT);
    period->is_initialized = true;
    *period_state(object) = *period;
    return value_null();
}

static Value start_from_text(Object *object, const String *text, int64_t options, Class *date_class)
{
    IsoInterval parts;
    if (!parse_iso_interval(string_span(text), &parts))
        return throw_error(class_DateMalformedPeriodStringException(), "Unknown or bad format (%s)",
                           text->data);
    const char *missing = !parts.has_start                          ? "a start date"
                          : !parts.has_duration                     ? "an interval"
                          : !parts.has_end && parts.recurrences < 1 ? "an end date or a recurrence count"
                                                                    : NULL;
    if (missing)
        return throw_error(class_DateMalformedPeriodStringException(),
                           "%s(): ISO interval must contain %s, \"%s\" given", running_function_name(),
                           missing, text->data);
    Period period = {.start = parts.start,
                     .end = parts.end,
                     .date_class = date_class,
                     .interval.shift.amount = parts.duration};
    return finish_period(object, &period, parts.recurrences, options);
}

Value php_DatePeriod_createFromISO8601String(Class *called, String *specification, int64_t options)
{
    Object *object = object_new(called);
    if (!object)
        return value_thrown();
    start_from_text(object, specification, options, class_DateTimeImmutable());
    return value_object(object);
}

static bool is_absent_or_integral(Value value)
{
    return value.type <= TYPE_FLOAT ||
           (value.type == TYPE_STRING && numeric_value(string_span(value.string)).type != TYPE_UNDEF);
}

static Value start_from_objects(Object *object, Object *start, Object *interval, Value end, int64_t options)
{
    if (!moment_state(start)->zone.kind || (is_date(end) && !moment_state(end.object)->zone.kind))
        return throw_unconstructed(class_DateTimeInterface());
    if (!interval_of(interval))
        return value_thrown();
    Period period = {.start = *moment_state(start),
                     .date_class = object_class(start),
                     .interval = interval_state(interval)->value};
    if (is_date(end))
        period.end = *moment_state(end.object);
    return finish_period(object, &period, is_date(end) ? 0 : value_to_int(end), options);
}

Value php_DatePeriod___construct(Object *self, Value start, Value interval, Value end, Value options)
{
    if (is_date(start) && is_interval(interval) && end.type != TYPE_UNDEF &&
        (is_date(end) || is_absent_or_integral(end)) && is_absent_or_integral(options))
        return start_from_objects(self, start.object, interval.object, end, value_to_int(options));
    if (start.type > TYPE_STRING || !is_absent_or_integral(interval) || end.type != TYPE_UNDEF)
        return throw_type_error(
            "DatePeriod::__construct() accepts (DateTimeInterface, DateInterval, int [, int]), or "
            "(DateTimeInterface, DateInterval, DateTime [, int]), or (string [, int]) as arguments");
    String *text = value_to_string(start);
    if (text && raise_deprecated("Calling DatePeriod::__construct(string $isostr, int $options = 0) is "
                                 "deprecated, use DatePeriod::createFromISO8601String() instead"))
        start_from_text(self, text, value_to_int(interval), class_DateTime());
    string_release_nullable(text);
    return value_null();
}

/* ---- Reading ---- */

static Value date_or_null(const Period *period, const Moment *moment)
{
    return moment->zone.kind && period->date_class ? new_date_object(period->date_class, moment)
                                                   : value_null();
}

Value php_DatePeriod_getStartDate(Object *self)
{
    const Period *period = period_state(self);
    return period->start.zone.kind ? date_or_null(period, &period->start)
                                   : throw_unconstructed(object_class(self));
}

Value php_DatePeriod_getEndDate(Object *self)
{
    return date_or_null(period_state(self), &period_state(self)->end);
}

Value php_DatePeriod_getDateInterval(Object *self)
{
    const Period *period = period_state(self);
    return period->is_initialized ? new_interval_object(&period->interval)
                                  : throw_unconstructed(object_class(self));
}

Value php_DatePeriod_getRecurrences(Object *self)
{
    const Period *period = period_state(self);
    int64_t recurrences = period->recurrences - period->includes_start - period->includes_end;
    return recurrences ? value_int(recurrences) : value_null();
}

typedef enum PeriodField {
    START,
    CURRENT,
    END,
    INTERVAL,
    RECURRENCES,
    INCLUDE_START,
    INCLUDE_END,
    FIELD_COUNT
} PeriodField;

static const char *const field_names[FIELD_COUNT + 1] = {
    "start", "current", "end", "interval", "recurrences", "include_start_date", "include_end_date"};

/* FIELD_COUNT for any other name. */
static PeriodField field_of(const String *name)
{
    PeriodField field = START;
    while (field < FIELD_COUNT && !string_equal_span(name, span_of(field_names[field])))
        field++;
    return field;
}

static Value field_value(const Period *period, PeriodField field)
{
    switch (field) {
    case START: return date_or_null(period, &period->start);
    case CURRENT: return date_or_null(period, &period->current);
    case END: return date_or_null(period, &period->end);
    case INTERVAL: return period->is_initialized ? new_interval_object(&period->interval) : value_null();
    case RECURRENCES: return value_int(period->recurrences);
    case INCLUDE_START: return value_bool(period->includes_start);
    case INCLUDE_END: return value_bool(period->includes_end);
    default: return value_undef();
    }
}

static Value throw_readonly(const String *name)
{
    return throw_plain_error("Cannot modify readonly property DatePeriod::$%s", name->data);
}

static Value get_property(Object *object, String *name, Access access)
{
    PeriodField field = field_of(name);
    return field < FIELD_COUNT && access >= ACCESS_WRITE ? throw_readonly(name)
                                                         : field_value(period_state(object), field);
}

static bool set_property(Object *object, String *name, Value value)
{
    return field_of(name) < FIELD_COUNT && value_is_thrown(throw_readonly(name));
}

static bool unset_property(Object *object, String *name)
{
    return field_of(name) < FIELD_COUNT &&
           value_is_thrown(
               throw_plain_error("Cannot unset %s::$%s", object_class(object)->name->data, name->data));
}

static bool has_property(Object *object, String *name, PresenceTest test, bool *answer)
{
    const Period *period = period_state(object);
    Value value = field_value(period, field_of(name));
    *answer =
        test == PRESENCE_EXISTS ||
        (period->is_initialized && (test == PRESENCE_ISSET ? value.type != TYPE_NULL : value_to_bool(value)));
    value_release(value);
    return value.type != TYPE_UNDEF;
}

/* ---- Serializing ---- */

static void write_fields(Object *object, Array **fields)
{
    const Period *period = period_state(object);
    for (PeriodField field = START; field < FIELD_COUNT && period->start.zone.kind; field++) {
        Value value = field_value(period, field);
        array_set_span(fields, span_of(field_names[field]), value_is_thrown(value) ? value_null() : value);
    }
}

static bool read_date(Value field, Moment *moment)
{
    if (field.type != TYPE_NULL && !(is_date(field) && moment_state(field.object)->zone.kind))
        return false;
    *moment = field.type == TYPE_NULL ? (Moment){0} : *moment_state(field.object);
    return true;
}

/* As in PHP, the fields before an invalid one take effect. */
static bool read_fields(Object *object, const Array *data)
{
    Value fields[FIELD_COUNT];
    for (PeriodField field = START; field < FIELD_COUNT; field++)
        fields[field] = field_named(data, field_names[field]);
    Period *period = period_state(object);
    if (!is_date(fields[START]) || !read_date(fields[START], &period->start))
        return false;
    period->date_class = object_class(fields[START].object);
    if (!read_date(fields[END], &period->end) || !read_date(fields[CURRENT], &period->current))
        return false;
    if (!is_interval(fields[INTERVAL]) || !interval_state(fields[INTERVAL].object)->is_initialized)
        return false;
    period->interval = interval_state(fields[INTERVAL].object)->value;
    if (fields[RECURRENCES].type != TYPE_INT || fields[RECURRENCES].integer < 0 ||
        fields[RECURRENCES].integer > INT32_MAX)
        return false;
    period->recurrences = fields[RECURRENCES].integer;
    if (fields[INCLUDE_START].type != TYPE_BOOL || fields[INCLUDE_END].type != TYPE_BOOL)
        return false;
    period->includes_start = fields[INCLUDE_START].integer;
    period->includes_end = fields[INCLUDE_END].integer;
    period->is_initialized = true;
    return true;
}

static const StateFields state_fields = {field_names, write_fields, read_fields};

Value php_DatePeriod___serialize(Object *self)
{
    return state_serialize(&state_fields, self);
}

Value php_DatePeriod___unserialize(Object *self, Array *data)
{
    return state_unserialize(&state_fields, self, data);
}

Value php_DatePeriod___wakeup(Object *self)
{
    return state_wake_up(&state_fields, self);
}

Value php_DatePeriod___set_state(Class *called, Array *array)
{
    return state_instantiate(&state_fields, class_DatePeriod(), array);
}

/* ---- Iterating ---- */

/* As in PHP, the current date belongs to the period, and only the count to the iterator. */

static void advance(Period *period)
{
    Shift shift = period->interval.shift;
    shift.is_present = true;
    if (period->current.zone.kind)
        moment_resolve(&period->current, &shift);
}

static void rewind_period(Iterator *iterator)
{
    Period *period = period_state(iterator->subject);
    iterator->position = 0;
    period->current = period->start;
    if (!period->start.zone.kind)
        throw_unconstructed(class_DatePeriod());
    else if (!period->includes_start)
        advance(period);
}

static void next_date(Iterator *iterator)
{
    iterator->position++;
    advance(period_state(iterator->subject));
}

static bool is_valid(Iterator *iterator)
{
    const Period *period = period_state(iterator->subject);
    if (period->end.zone.kind)
        return moment_compare(&period->current, &period->end) < (int)period->includes_end;
    return (int64_t)iterator->position < period->recurrences;
}

static Value current_date(Iterator *iterator)
{
    const Period *period = period_state(iterator->subject);
    if (!period->date_class || !period->current.zone.kind)
        return value_null();
    return new_date_object(period->date_class->native == &native_DateTime ? class_DateTime()
                                                                          : class_DateTimeImmutable(),
                           &period->current);
}

static Value current_key(Iterator *iterator)
{
    return value_int((int64_t)iterator->position);
}

static bool iterate(Object *object, Iterator *iterator, bool by_ref)
{
    static const IteratorOps ops = {rewind_period, is_valid, current_date, current_key, next_date};
    iterator->ops = &ops;
    return iterator_check_by_value(by_ref);
}

Value php_DatePeriod_getIterator(Object *self)
{
    return iterator_expose(self);
}

/* ---- The C side ---- */

static void clone_period(Object *copy, Object *original)
{
    *period_state(copy) = *period_state(original);
}

static Array *properties(Object *object, PropertyPurpose purpose)
{
    return state_properties(&state_fields, object);
}

const NativeClass native_DatePeriod = {
    .size = sizeof(Period),
    .clone = clone_period,
    .get_property = get_property,
    .set_property = set_property,
    .has_property = has_property,
    .unset_property = unset_property,
    .properties = properties,
    .iterate = iterate,
};
