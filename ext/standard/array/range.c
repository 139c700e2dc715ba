/* range(): of characters, ints or floats, as its bounds and step decide. */
#include "ext/standard/array/common.h"

#include <inttypes.h>
#include <math.h>

typedef struct Bound {
    Value number;   /* zero for a string that is not numeric */
    bool is_byte;   /* it can stand for `byte` */
    bool only_byte; /* and is not a digit */
    unsigned char byte;
} Bound;

typedef struct Step {
    double real; /* both without their sign */
    uint64_t integer;
    bool is_negative;
    bool is_fractional; /* or too large for an int */
} Step;

static bool check_finite(Value number, uint32_t position)
{
    if (number.type != TYPE_FLOAT || isfinite(number.real))
        return true;
    throw_argument_value_error(position, "must be a finite number, %s provided",
                               isnan(number.real) ? "NAN" : "INF");
    return false;
}

static bool read_step(Value value, Step *step)
{
    if (!check_finite(value, 3))
        return false;
    if (value.type == TYPE_INT && value.integer == INT64_MIN) {
        throw_argument_value_error(3, "must be greater than %" PRId64, INT64_MIN);
        return false;
    }
    double real = value_to_float(value);
    *step = (Step){.real = fabs(real), .is_negative = real < 0};
    step->is_fractional = value.type == TYPE_FLOAT && !float_is_integral(step->real);
    if (!step->is_fractional)
        step->integer = value.type == TYPE_FLOAT ? (uint64_t)step->real : (uint64_t)imaxabs(value.integer);
    if (real == 0)
        throw_argument_value_error(3, "cannot be 0");
    return real != 0;
}

static bool read_bound(Value value, uint32_t position, Bound *bound)
{
    *bound = (Bound){.number = value};
    if (value.type != TYPE_STRING)
        return check_finite(value, position);
    Span text = string_span(value.string);
    bound->number = numeric_value(text);
    bound->byte = (unsigned char)text.data[0];
    if (bound->number.type != TYPE_UNDEF) {
        bound->is_byte = text.length == 1;
        return check_finite(bound->number, position);
    }
    bound->number = value_int(0);
    if (text.length == 0)
        return raise_argument_diagnostic(E_WARNING, position, "must not be empty, casted to 0");
    bound->is_byte = bound->only_byte = true;
    return text.length == 1 ||
           raise_argument_diagnostic(E_WARNING, position,
                                     "must be a single byte, subsequent bytes are ignored");
}

static Value throw_wrong_direction(void)
{
    return throw_argument_value_error(3, "must be greater than 0 for increasing ranges");
}

static Value throw_step_too_long(void)
{
    return throw_argument_value_error(
        3, "must be less than the range spanned by argument #1 ($start) and argument #2 ($end)");
}

static Value range_of_ints(int64_t start, int64_t end, Step step, bool as_bytes)
{
    if (start < end && step.is_negative)
        return throw_wrong_direction();
    uint64_t span = (uint64_t)MAX(start, end) - (uint64_t)MIN(start, end);
    if (span && span < step.integer)
        return throw_step_too_long();
    uint64_t steps = span / step.integer;
    if (steps >= ARRAY_MAX_COUNT - 1)
        return throw_value_error("The supplied range exceeds the maximum array size by %" PRIu64
                                 " elements: start=%" PRId64 ", end=%" PRId64 ", step=%" PRIu64
                                 ". Calculated size: %" PRIu64 ". Maximum size: %d.",
                                 steps - (ARRAY_MAX_COUNT - 1), MIN(start, end), MAX(start, end),
                                 step.integer, steps, ARRAY_MAX_COUNT);
    Array *list = array_new(steps + 1);
    uint64_t stride = start < end ? step.integer : -step.integer;
    Value *to = array_push_slots(list, steps + 1);
    for (uint64_t i = 0, at = (uint64_t)start; i <= steps; i++, at += stride)
        value_store(&to[i],
                    as_bytes ? value_string(string_of_byte((unsigned char)at)) : value_int((int64_t)at));
    return value_array(list);
}

static Value range_of_floats(double start, double end, Step step)
{
    if (start < end && step.is_negative)
        return throw_wrong_direction();
    double span = fabs(end - start);
    if (span != 0 && span < step.real)
        return throw_step_too_long();
    double size = span / step.real + 1;
    if (size >= ARRAY_MAX_COUNT)
        return throw_value_error("The supplied range exceeds the maximum array size by %.1f elements: "
                                 "start=%.1f, end=%.1f, step=%.1f. Max size: %d",
                                 size - ARRAY_MAX_COUNT, MIN(start, end), MAX(start, end), step.real,
                                 ARRAY_MAX_COUNT);
    uint32_t count = (uint32_t)round(size);
    Array *list = array_new(count);
    for (uint32_t i = 0; i < count; i++) {
        double element = start < end ? start + i * step.real : start - i * step.real;
        if (start < end ? element > end : element < end)
            break;
        array_push_reserved(list, value_float(element));
    }
    return value_array(list);
}

/* About bounds that were meant as characters, but must count as zero. */
static bool warn_about_lost_bytes(Bound start, Bound end)
{
    if (!start.only_byte && !end.only_byte)
        return true;
    if (start.is_byte && end.is_byte)
        return raise_argument_diagnostic(
            E_WARNING, 3,
            "must be of type int when generating an array of characters, inputs converted to 0");
    const char *lost = start.only_byte ? "argument #1 ($start)" : "argument #2 ($end)";
    return raise_argument_diagnostic(
        E_WARNING, start.only_byte ? 2 : 1,
        "must be a single byte string if %s is a single byte string, %s converted to 0", lost, lost);
}

Value php_range(Value start_value, Value end_value, Value step_value)
{
    Step step;
    Bound start;
    Bound end;
    if (!read_step(step_value, &step) || !read_bound(start_value, 1, &start) ||
        !read_bound(end_value, 2, &end))
        return value_thrown();
    if (start.is_byte && end.is_byte && !step.is_fractional)
        return range_of_ints(start.byte, end.byte, step, true);
    if (!warn_about_lost_bytes(start, end))
        return value_thrown();
    if (step.is_fractional || start.number.type == TYPE_FLOAT || end.number.type == TYPE_FLOAT)
        return range_of_floats(value_to_float(start.number), value_to_float(end.number), step);
    return range_of_ints(start.number.integer, end.number.integer, step, false);
}
