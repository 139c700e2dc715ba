/* Enum cases, and the methods that every enum has. */
#include "vm/object/enum.h"

#include "vm/object/callable.h"
#include "vm/object/class/values.h"
#include "vm/object/property/internal.h"

#include <inttypes.h>

Value enum_new_case(const ClassConstant *constant)
{
    Class *cls = constant->owner;
    Value backing = initializer_evaluate(&constant->decl->value, cls);
    if (value_is_thrown(backing))
        return backing;
    if (backing.type != cls->decl->backing_type) {
        throw_type_error("Enum case type %s does not match enum backing type %s", type_name(backing.type),
                         type_name(cls->decl->backing_type));
        return result_unless_thrown(backing);
    }
    Object *object = object_allocate(cls);
    object->properties[ENUM_NAME_SLOT] = value_string(constant->name);
    if (enum_is_backed(cls))
        object->properties[ENUM_VALUE_SLOT] = backing;
    return value_object(object);
}

static ArrayKey key_of_backing(Value value)
{
    return value.type == TYPE_INT ? key_of_int(value.integer) : key_of_name(value.string);
}

/* So that each later use of a case evaluates them again, and meets the same fault. */
static void forget_cases(const Class *cls)
{
    for (uint32_t i = 0; i < cls->constants.count; i++) {
        if (class_constant_at(cls, i)->decl->is_case)
            place_replace(cell_address(class_constant_at(cls, i)->cell), value_undef());
    }
}

bool enum_index_cases(Class *cls, ClassValues *values)
{
    if (!enum_is_backed(cls) || values->cases)
        return true;
    Array *cases = array_new_hash(cls->constants.count);
    for (uint32_t i = 0; i < cls->constants.count; i++) {
        const ClassConstant *constant = class_constant_at(cls, i);
        if (!constant->decl->is_case)
            continue;
        Value object = *class_constant_value(constant);
        Value *entry = array_slot(&cases, key_of_backing(enum_case_value(object.object)));
        if (entry->type == TYPE_OBJECT) {
            throw_plain_error("Duplicate value in enum %s for cases %s and %s", cls->name->data,
                              enum_case_name(entry->object)->data, constant->name->data);
            array_release(cases);
            forget_cases(cls);
            return false;
        }
        *entry = value_retain(object);
    }
    values->cases = cases;
    return true;
}

Object *enum_case_named(Class *cls, Span name)
{
    String *interned = string_find_interned_span(name);
    const ClassConstant *constant = interned ? class_find_constant(cls, interned) : NULL;
    const Value *value = constant && constant->decl->is_case ? class_constant_value(constant) : NULL;
    return value ? value->object : NULL;
}

/* `value` has the backing type. */
static Object *enum_case_with_value(Class *cls, Value value)
{
    if (!(cls->flags & CLASS_NEEDS_INITIALIZING) || !class_initialize(cls))
        return NULL;
    const Value *found =
        array_find(((const ClassValues *)cell_address(cls->ready))->cases, key_of_backing(value));
    return found ? found->object : NULL;
}

Value enum_method_cases(Class *called)
{
    Array *cases = array_new(called->constants.count);
    for (uint32_t i = 0; i < called->constants.count && !exception_pending(); i++) {
        const ClassConstant *constant = class_constant_at(called, i);
        const Value *value = constant->decl->is_case ? class_constant_value(constant) : NULL;
        if (value)
            array_push_reserved(cases, value_retain(*value));
    }
    return value_array(cases);
}

static Value find_case(Class *cls, Value value, bool is_required)
{
    ValueType type = cls->decl->backing_type;
    value_retain(value);
    if (value.type != type && !hint_coerce_scalar(1U << type, &value, caller_is_strict())) {
        if (!exception_pending())
            throw_argument_type_error(1, "must be of type %s, %s given", type_name(type), value_name(value));
        return result_unless_thrown(value);
    }
    Object *found = enum_case_with_value(cls, value);
    if (!found && is_required && !exception_pending()) {
        if (type == TYPE_INT)
            throw_value_error("%" PRId64 " is not a valid backing value for enum %s", value.integer,
                              cls->name->data);
        else
            throw_value_error("\"%s\" is not a valid backing value for enum %s", value.string->data,
                              cls->name->data);
    }
    value_release(value);
    return found ? value_object(object_retain(found)) : value_null();
}

Value enum_method_from(Class *called, Value value)
{
    return find_case(called, value, true);
}

Value enum_method_try_from(Class *called, Value value)
{
    return find_case(called, value, false);
}
