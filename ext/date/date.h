/* What the date extension's functions and classes share. */
#pragma once

#include "ext/date/date.stub.h"
#include "ext/date/parse/parse.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"

#include <time.h>

/* ---- state.c ---- */

const Zone *default_zone(void);
/* Takes the problems, for date_get_last_errors. */
void remember_problems(ParseProblems *problems);
/* Adds the counts and lists of warnings and errors. */
void add_problem_fields(Array **result, const ParseProblems *problems);

/* ---- format.c ---- */

String *format_moment(Span format, const Moment *moment);
/* "+02:00", "EST" or "Europe/Paris" */
String *zone_name(const Zone *zone);
String *format_interval(Span format, const Interval *interval);

/* ---- functions.c ---- */

/* From a `?int` argument, where null is now. */
Moment moment_of_argument(Value timestamp, const Zone *zone);
struct tm broken_down_time(const Moment *moment);
/* Takes what the text leaves open from `now`, and applies its relative part. */
Moment complete_parsed_time(ParsedTime *parsed, const Moment *now, bool date_means_midnight);

/* ---- classes/ ---- */

/* The C states. Each is uninitialized until a constructor has run. */

typedef struct IntervalState {
    bool is_initialized;
    Interval value;
    String *source; /* if it was made from relative text, that text */
} IntervalState;

/* Uninitialized while its zone is ZONE_NONE. */
static inline Moment *moment_state(Object *object)
{
    return NATIVE_STATE(Moment, object);
}

/* Likewise. */
static inline Zone *zone_state(Object *object)
{
    return NATIVE_STATE(Zone, object);
}

static inline IntervalState *interval_state(Object *object)
{
    return NATIVE_STATE(IntervalState, object);
}

static inline bool is_date(Value value)
{
    return value.type == TYPE_OBJECT && (object_class(value.object)->native == &native_DateTime ||
                                         object_class(value.object)->native == &native_DateTimeImmutable);
}

static inline bool is_zone(Value value)
{
    return value.type == TYPE_OBJECT && object_class(value.object)->native == &native_DateTimeZone;
}

static inline bool is_interval(Value value)
{
    return value.type == TYPE_OBJECT && object_class(value.object)->native == &native_DateInterval;
}

/* These throw and give NULL for an uninitialized object. */
Moment *moment_of(Object *object);
const Zone *zone_of(Object *object);
const Interval *interval_of(Object *object);
COLD Value throw_unconstructed(const Class *cls);

/* THROWN if the class cannot have instances. */
Value new_date_object(Class *cls, const Moment *moment);
Value new_zone_object(const Zone *zone);
Value new_interval_object(const Interval *interval);

/* Adds timezone_type and timezone. */
void add_zone_fields(Array **fields, const Zone *zone);

/* How a class turns its state into fields and back, for dumping and serializing. */
typedef struct StateFields {
    const char *const *names; /* ends with NULL */
    void (*write)(Object *object, Array **fields);
    /* False if the fields are invalid; it may also have thrown. */
    bool (*read)(Object *object, const Array *fields);
} StateFields;

/* UNDEF if it is missing. Borrowed. */
Value field_named(const Array *fields, const char *name);
/* For NativeClass.properties: the plain properties, then the fields. */
Array *state_properties(const StateFields *state, Object *object);
/* The bodies of the four magic methods. */
Value state_serialize(const StateFields *state, Object *object);
Value state_unserialize(const StateFields *state, Object *object, Array *data);
Value state_wake_up(const StateFields *state, Object *object);
Value state_instantiate(const StateFields *state, Class *cls, const Array *data);

/* For messages about text that does not parse: "(%s) at position %zu (%c)". */
#define PROBLEM_FORMAT "(%s) at position %zu (%c)"
#define PROBLEM_ARGS(text, problem) \
    (text)->data, (problem).position, (problem).character ? (problem).character : ' '
