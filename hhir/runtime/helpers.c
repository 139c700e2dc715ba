#include "hhir/runtime/helpers.h"

#include "hhir/runtime/members.h"
#include "profiling/step.h"
#include "vm/array/iterator.h"
#include "vm/array/storage.h"
#include "vm/interp/generator/state.h"
#include "vm/interp/variables.h"
#include "vm/object/call/result.h"
#include "vm/object/callable.h"
#include "vm/object/closure.h"
#include "vm/object/iterator.h"
#include "vm/object/magic.h"
#include "vm/object/object.h"
#include "vm/object/type_check.h"
#include "vm/request/ini.h"
#include "vm/request/output.h"
#include "vm/value/compare.h"
#include "vm/value/convert.h"
#include "vm/value/operators.h"
#include "vm/value/short_text.h"

#include <math.h>

/* UNDEF for a string that is not wholly numeric. */
static Value helper_to_number(Value value)
{
    return value.type == TYPE_STRING ? numeric_value(string_span(value.string)) : value;
}

/* At most one of them is an array. */
static bool helper_identical(Value left, Value right)
{
    return value_identical(left, right);
}

/* 1 or 0; or -1 for a NaN, which warns. */
static int helper_truth(Value value)
{
    return value.type == TYPE_FLOAT && isnan(value.real) ? -1 : value_to_bool(value);
}

static Value helper_unbox_sole(Value value)
{
    return value.type == TYPE_REF && value.ref->header.count == 1 ? value_unbox(value) : value;
}

/* Takes the array. */
static Array *helper_spread_list(Array *array, const Array *list, int64_t later_items)
{
    literal_spread_list(&array, list, (uint32_t)later_items);
    return array;
}

/* Whether each element has the type as it stands. */
static bool helper_all_accepted(const Array *array, const TypeHint *hint, Class *self)
{
    array_each(entry, array) {
        Value value = entry_value(entry);
        if (!hint_mask_accepts(hint, value) &&
            !(value.type == TYPE_OBJECT && hint_accepts_class(hint, object_class(value.object), self)))
            return false;
    }
    return true;
}

static Class *helper_loaded_class(String *name)
{
    return class_lookup_string(name, LOOKUP_LOADED);
}

/* The class may be NULL. */
static bool helper_is_a(const Object *object, const Class *cls)
{
    return cls && object_is_a(object, cls);
}

/* As output_try_write. A NaN warns. */
static bool helper_try_echo(Value scalar)
{
    if (scalar.type == TYPE_FLOAT && isnan(scalar.real))
        return false;
    String *text = value_to_string(scalar);
    bool is_written = output_try_write(text);
    string_release(text);
    return is_written;
}

static bool helper_skips_assertions(void)
{
    return ini_int(&ini_assertions) <= 0;
}

static void helper_skip_destructor(Value value)
{
    if (value.type == TYPE_OBJECT)
        object_skip_destructor(value.object);
}

/* Takes the string. */
static String *helper_set_byte(String *string, int64_t index, int64_t byte)
{
    string = string_resize(string, string->length);
    string->data[index] = (char)byte;
    return string;
}

/* Of two numbers, where that raises nothing. */
static Value helper_arithmetic(Opcode opcode, Value left, Value right)
{
    if (opcode == OP_POW)
        return value_pow(left, right);
    return opcode == OP_MUL   ? value_mul(left, right)
           : opcode == OP_ADD ? value_add(left, right)
                              : value_sub(left, right);
}

static Value helper_combine_strings(Opcode opcode, Value left, Value right)
{
    return opcode == OP_BIT_AND  ? value_bit_and(left, right)
           : opcode == OP_BIT_OR ? value_bit_or(left, right)
                                 : value_bit_xor(left, right);
}

static Value *helper_find_global(String *name)
{
    return variables_find(globals_table(), name);
}

static Value *helper_global_place(String *name)
{
    return variables_place(globals_table(), name);
}

static Ref *helper_global(String *name)
{
    return place_box(helper_global_place(name));
}

/* The next element of foreach by reference, boxed and with a count, or NULL. `key` may be NULL. */
static Ref *helper_next_reference(Resource *iterator, Ref *subject, Value *key)
{
    ArrayKey its_key;
    Value *element =
        live_iterator_next(live_iterator_of(value_resource(iterator)), &subject->value.array, &its_key);
    if (element && key)
        value_store(key, value_retain(key_value(its_key)));
    return element ? value_retain(value_ref(place_box(element))).ref : NULL;
}

static Value helper_take_int(Array **array, int64_t key)
{
    return array_take(array, key_of_int(key));
}

static Value helper_take_string(Array **array, String *key)
{
    return array_take(array, key_of_string(key));
}

static bool helper_load_class(const NameRef *name, const void *unused)
{
    return !class_lookup(name, LOOKUP_REQUIRE);
}

static bool helper_initialize_class(Class *cls, const void *unused)
{
    return !class_initialize(cls);
}

static bool helper_initialize_static(Class *cls, const Property *property)
{
    return !static_property_cell(cls, property);
}

static bool helper_evaluate_constant(const ClassConstant *constant, const void *unused)
{
    return !class_constant_for_access(constant->owner, constant);
}

/* False about once in `period` calls, the same ones in every run. */
static bool helper_is_spared(uint64_t period)
{
    static _Thread_local uint64_t calls;
    return hash_combine(hash_combine(0, ++calls), 0) % period;
}

static void helper_stress_poll(uint64_t period)
{
    static _Thread_local uint64_t polls;
    if (++polls % period == 0)
        request_interrupt(request, INTERRUPT_COLLECT);
}

const HelperInfo helper_info[HELPER_COUNT] = {
#define HELPER(NAME, function, parameters, result, effect) \
    {#function, (void (*)(void))(function), parameters, result, HELPER_##effect},
#include "hhir/runtime/helpers.def"
#undef HELPER
};

bool helper_destroy(Counted *block)
{
    counted_destroy(block);
    return exception_pending();
}

bool helper_destroy_array(Array *array)
{
    array_destroy(array);
    return exception_pending();
}

bool helper_destroy_object(Object *object)
{
    object_destroy(object);
    return exception_pending();
}

ExecResult helper_assign(Value value, Value *place)
{
    place_assign(place, value);
    return exception_pending() ? EXEC_THROWN : EXEC_NEXT;
}

Array *helper_extend(Array *array, const Shape *shape)
{
    array = vector_with_room(array, 1);
    array->count++;
    if (shape) {
        array->header.kind = HEAP_RECORD;
        array->shape = low_pointer(shape);
    }
    return array;
}

bool helper_same_bytes(const String *a, const String *b)
{
    return bytes_equal(a->data, b->data, a->length);
}
