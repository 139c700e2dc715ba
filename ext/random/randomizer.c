/* Random\Randomizer. */
#include "ext/random/randomizer.stub.h"

#include "ext/random/engines.h"
#include "ext/random/engines.stub.h"
#include "ext/random/mt19937.h"
#include "ext/random/throwables.stub.h"
#include "ext/standard/array/array.stub.h"
#include "ext/standard/array/shuffle.h"
#include "vm/array/array.h"
#include "vm/object/enum.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/object/property.h"
#include "vm/request/diagnostics.h"

#include <float.h>
#include <math.h>

enum { ENGINE_SLOT };

/* The state of a Randomizer is the face that an engine written in PHP shows to C. */
static RandomBits user_next(RandomEngine *engine)
{
    Object *source = OBJECT_OF_STATE(engine)->properties[ENGINE_SLOT].object;
    Value bytes = exception_pending() ? value_thrown() : object_call_named(source, SPAN("generate"), NULL, 0);
    RandomBits step = {0};
    if (bytes.type == TYPE_STRING) {
        step.size = MIN(bytes.string->length, sizeof(step.bits));
        memcpy(&step.bits, bytes.string->data, step.size);
        if (!step.size)
            throw_error(class_Random_BrokenRandomEngineError(),
                        "A random engine must return a non-empty string");
    }
    value_release(bytes);
    return step;
}

static RandomBits missing_next(RandomEngine *engine)
{
    if (!exception_pending())
        throw_plain_error(
            "Typed property Random\\Randomizer::$engine must not be accessed before initialization");
    return (RandomBits){0};
}

const NativeClass native_Random_Randomizer = {.size = sizeof(RandomEngine)};

static RandomEngine *engine_of(Object *self)
{
    Value source = self->properties[ENGINE_SLOT];
    RandomEngine *engine = source.type == TYPE_OBJECT ? builtin_engine_of(source.object) : NULL;
    if (!engine) {
        engine = NATIVE_STATE(RandomEngine, self);
        engine->next = source.type == TYPE_OBJECT ? user_next : missing_next;
    }
    return engine;
}

Value php_Random_Randomizer___construct(Object *self, Object *engine)
{
    property_update(self, SPAN("engine"),
                    value_object(engine ? object_retain(engine) : object_new(class_Random_Engine_Secure())));
    return value_null();
}

Value php_Random_Randomizer_nextInt(Object *self)
{
    RandomEngine *engine = engine_of(self);
    return value_int((int64_t)(engine->next(engine).bits >> 1));
}

Value php_Random_Randomizer_nextFloat(Object *self)
{
    return value_float((double)(random_up_to(engine_of(self), UINT64_MAX) >> 11) * 0x1p-53);
}

/* How many steps of `gap` reach from `min` to `max`, with care for the subtraction's rounding. */
static uint64_t count_steps(double min, double max, double gap)
{
    double steps = max / gap - min / gap;
    double error =
        fabs(min) <= fabs(max) ? -min / gap - (steps - max / gap) : max / gap - (steps + min / gap);
    return (uint64_t)ceil(steps) + (steps == ceil(steps) && error > 0);
}

/* Goualard's gamma-section: evenly spaced floats, counted from the end at which floats are sparser. */
Value php_Random_Randomizer_getFloat(Object *self, double min, double max, Object *boundary)
{
    bool has_min = enum_case_name(boundary)->data[0] == 'C';
    bool has_max = enum_case_name(boundary)->data[enum_case_name(boundary)->length - 1] == 'd';
    if (!isfinite(min) || !isfinite(max))
        return throw_argument_value_error(isfinite(min) ? 2 : 1, "must be finite");
    if (max < min || (max == min && !(has_min && has_max)))
        return throw_argument_value_error(2, "must be greater than %sargument #1 ($min)",
                                          has_min && has_max ? "or equal to " : "");

    bool from_max = fabs(min) <= fabs(max);
    double gap = from_max ? max - nextafter(max, -DBL_MAX) : nextafter(min, DBL_MAX) - min;
    uint64_t steps = count_steps(min, max, gap);
    uint64_t excluded = !has_min + !has_max;
    if (steps < excluded)
        return throw_value_error("The given interval is empty, there are no floats between argument #1 "
                                 "($min) and argument #2 ($max)");
    uint64_t chosen = random_up_to(engine_of(self), steps - excluded) + !(from_max ? has_max : has_min);
    if (chosen == steps)
        return value_float(from_max ? min : max);
    double step = from_max ? -gap : gap; /* by quarters, so that nothing overflows */
    return value_float(4 * ((from_max ? max : min) / 4 + (double)(chosen >> 2) * step) +
                       (double)(chosen & 3) * step);
}

Value php_Random_Randomizer_getInt(Object *self, int64_t min, int64_t max)
{
    if (max < min)
        return throw_argument_value_error(2, "must be greater than or equal to argument #1 ($min)");
    RandomEngine *engine = engine_of(self);
    Mt19937 *twister = engine->next == mt19937_next ? CONTAINER_OF(engine, Mt19937, engine) : NULL;
    return value_int(twister && twister->is_legacy ? mt19937_scaled(twister, min, max)
                                                   : random_range(engine, min, max));
}

/* Takes the engine's bytes, masked, as offsets into an alphabet of at most 256; or, without one, as they are.
 */
static void fill_bytes(String *result, RandomEngine *engine, const String *alphabet)
{
    unsigned largest = alphabet ? alphabet->length - 1 : UINT8_MAX;
    unsigned mask = largest ? UINT32_MAX >> __builtin_clz(largest) : 0;
    int failures = 0;
    for (size_t length = 0; length < result->length && !exception_pending();) {
        RandomBits step = engine->next(engine);
        for (; step.size && length < result->length; step.size--, step.bits >>= 8) {
            unsigned offset = step.bits & mask;
            if (offset <= largest) {
                result->data[length++] = alphabet ? alphabet->data[offset] : (char)offset;
                failures = 0;
            } else if (!random_may_retry(&failures)) {
                return;
            }
        }
    }
}

Value php_Random_Randomizer_getBytes(Object *self, int64_t length)
{
    if (length < 1)
        return throw_argument_value_error(1, "must be greater than 0");
    String *result = string_alloc((size_t)length);
    fill_bytes(result, engine_of(self), NULL);
    return value_string(result);
}

Value php_Random_Randomizer_getBytesFromString(Object *self, String *string, int64_t length)
{
    if (!string->length)
        return throw_argument_value_error(1, "must not be empty");
    if (length < 1)
        return throw_argument_value_error(2, "must be greater than 0");
    String *result = string_alloc((size_t)length);
    if (string->length <= UINT8_MAX + 1) {
        fill_bytes(result, engine_of(self), string);
    } else {
        for (size_t i = 0; i < result->length && !exception_pending(); i++)
            result->data[i] = string->data[random_range(engine_of(self), 0, string->length - 1)];
    }
    return value_string(result);
}

Value php_Random_Randomizer_shuffleArray(Object *self, Array *array)
{
    Array *list = php_array_values(array).array;
    list_shuffle(engine_of(self), &list);
    return value_array(list);
}

Value php_Random_Randomizer_shuffleBytes(Object *self, String *bytes)
{
    String *result = random_shuffle_bytes(engine_of(self), bytes);
    return result ? value_string(result) : value_thrown();
}

Value php_Random_Randomizer_pickArrayKeys(Object *self, Array *array, int64_t num)
{
    Value keys = array_pick_keys(engine_of(self), array, num);
    return keys.type == TYPE_ARRAY || value_is_thrown(keys) ? keys : value_array(array_new_list(&keys, 1));
}

Value php_Random_Randomizer___serialize(Object *self)
{
    return value_array(array_new_list((Value[]){value_array(object_plain_properties(self))}, 1));
}

Value php_Random_Randomizer___unserialize(Object *self, Array *data)
{
    const Value *properties = array_find_int(data, 0);
    if (array_count(data) == 1 && properties && properties->type == TYPE_ARRAY &&
        restore_properties(self, properties->array) && self->properties[ENGINE_SLOT].type == TYPE_OBJECT)
        return value_null();
    return throw_exception("Invalid serialization data for Random\\Randomizer object");
}
