/*
 * Writing to `$container[$key]`.
 *
 * A diagnostic in the middle of a write runs the error handler, which may free or move the array, and
 * the variable that holds it too. So before a diagnostic the array is pinned: it gets room for one
 * more element of any key, which means that it will not move, and one more count, which means that
 * whoever else writes to it gets a copy. If the count is back at one afterwards, the write goes on
 * without another look at the variable. Otherwise it is dropped, as in PHP.
 */
#include "vm/array/storage.h"
#include "vm/bytecode/operators.h"
#include "vm/interp/exec/shared.h"
#include "vm/object/object.h"
#include "vm/object/type_check.h"

/* One write in progress. */
typedef struct Write {
    const Func *func;
    const Insn *pc;
    Value *slots;
    Value held;       /* see operand_place */
    Value *container; /* seen through a reference; `pinned`, once there is that */
    Value pinned;
    Value key;   /* owned; UNDEF for `[]` */
    Value value; /* owned; UNDEF if the instruction has none */
} Write;

static void pin(Write *write)
{
    Value *container = write->container;
    if (container->type == TYPE_ARRAY)
        container->array = hash_with_room(container->array, 1);
    write->pinned = value_retain(*container);
    write->container = &write->pinned;
}

/* False if the write must be dropped. */
static bool unpin(Write *write)
{
    bool is_intact = write->pinned.counted->count == 2;
    value_release(write->pinned);
    return is_intact && !exception_pending();
}

static bool is_false(Value value)
{
    return value.type == TYPE_BOOL && !value.integer;
}

static bool deprecate_false_to_array(void)
{
    return raise_deprecated("Automatic conversion of false to array is deprecated");
}

/* Turns an unset variable, null or false into an array. False if the write must be dropped. */
static bool make_array(Write *write, const Value *variable, Access access)
{
    Value old = *write->container;
    if (variable->type == TYPE_REF && variable->ref->constraints && !ref_allows_array(variable->ref))
        return false;
    if (old.type == TYPE_UNDEF && access == ACCESS_UPDATE &&
        variable == value_at(write->slots, write->pc->b)) {
        warn_undefined_variable(write->func, write->pc->b);
        if (variable->type != TYPE_UNDEF)
            return false;
    }
    *write->container = value_array(array_empty());
    if (!is_false(old))
        return !exception_pending();
    pin(write);
    deprecate_false_to_array();
    return unpin(write);
}

static bool has_value_operand(const Insn *pc)
{
    return opcode_info[pc->opcode].roles[3] == ROLE_IN;
}

/* Takes the key and the value, and leaves an unset one UNDEF. Runs no PHP code. */
static Value *write_begin(Write *write, const Func *func, const Insn *pc, Value *slots)
{
    write->func = func;
    write->pc = pc;
    write->slots = slots;
    write->key = operand_is_present(pc->c) ? operand_take_quietly(func, slots, pc->c) : value_undef();
    write->value = has_value_operand(pc) ? operand_take_quietly(func, slots, pc->d) : value_undef();
    Value *variable = operand_place(func, slots, pc->b, &write->held);
    write->container = place_deref(variable);
    return variable;
}

static bool key_is_unset(const Write *write)
{
    return write->key.type == TYPE_UNDEF && operand_is_present(write->pc->c);
}

static bool value_is_unset(const Write *write)
{
    return write->value.type == TYPE_UNDEF && has_value_operand(write->pc);
}

static void warn_unset_key(Write *write)
{
    if (key_is_unset(write))
        write->key = warn_undefined_variable(write->func, write->pc->c);
}

static bool warn_unset_operands(Write *write)
{
    warn_unset_key(write);
    if (value_is_unset(write))
        write->value = warn_undefined_variable(write->func, write->pc->d);
    return !exception_pending();
}

static ExecResult write_end(Write *write, Value result)
{
    value_release(write->value);
    value_release(write->key);
    return put_result(write->func, write->slots, write->pc->a, place_outliving(result, write->held));
}

/* Raises all that the operands cause, for a container that is an array. False if the write must be dropped.
 */
static bool resolve_key(Write *write, KeyUse use, ArrayKey *key)
{
    bool appends = !operand_is_present(write->pc->c);
    /* An update looks at its value only once it has the element. */
    bool warns_of_value = value_is_unset(write) && (appends || write->pc->opcode != OP_SET_DIM_OP);
    if (LIKELY((appends || key_is_silent(write->key)) && !warns_of_value))
        return appends || key_of_value(write->key, use, key);
    pin(write);
    warn_unset_key(write);
    if (exception_pending() || !(appends || key_of_value(write->key, use, key)) || exception_pending())
        return unpin(write);
    /* An unset value is assigned as null, even if the warning's handler throws. */
    if (warns_of_value)
        warn_unset_operands(write);
    bool is_intact = write->pinned.counted->count == 2;
    return unpin(write) || (is_intact && write->pc->opcode == OP_SET_DIM);
}

/* The element, added if need be. NULL if the write must be dropped. */
static Value *element_to_write(Write *write, Access access)
{
    ArrayKey key = {0};
    if (!resolve_key(write, KEY_ACCESS, &key))
        return NULL;
    if (!operand_is_present(write->pc->c)) {
        Value *element = array_slot_next(&write->container->array);
        if (!element)
            throw_next_key_taken();
        return element;
    }
    if (access != ACCESS_WRITE) {
        Value *element = array_find(write->container->array, key);
        if (element && write->container->counted->count == 1 && !value_is_unset(write))
            return element;
        if (!element && access == ACCESS_UNSET)
            return NULL;
        if (!element || value_is_unset(write)) {
            pin(write);
            if (!element)
                warn_undefined_key(key);
            warn_unset_operands(write);
            if (!unpin(write))
                return NULL;
        }
    }
    bool is_literal = key.string && write->pc->c & OPERAND_CONSTANT && write->container != &write->pinned;
    return is_literal ? array_slot_literal(&write->container->array, key.string)
                      : array_slot(&write->container->array, key);
}

/* What a write comes to: an array's element, an object, a string, or nothing more to do. */
typedef enum Target { TARGET_NONE, TARGET_ELEMENT, TARGET_OBJECT, TARGET_STRING } Target;

/* For an object or a string, `pinned` holds a count on it, which the caller releases. */
static Target find_target(Write *write, const Value *variable, Access access, Value **element)
{
    Value container = *write->container;
    if (container.type == TYPE_OBJECT || container.type == TYPE_STRING) {
        if (container.type == TYPE_STRING && write->pc->opcode == OP_SET_DIM)
            string_offset_prepare(write->container, write->key);
        pin(write);
        if (warn_unset_operands(write))
            return container.type == TYPE_OBJECT ? TARGET_OBJECT : TARGET_STRING;
        value_release(write->pinned);
        return TARGET_NONE;
    }
    if (container.type != TYPE_ARRAY && container.type > TYPE_NULL && !is_false(container)) {
        throw_plain_error("Cannot use a scalar value as an array");
        return TARGET_NONE;
    }
    if (container.type != TYPE_ARRAY && !make_array(write, variable, access))
        return TARGET_NONE;
    *element = element_to_write(write, access);
    return *element ? TARGET_ELEMENT : TARGET_NONE;
}

static Value assign_element(Write *write, Value *element)
{
    if (LIKELY(element->type != TYPE_REF || !element->ref->constraints)) {
        /* Without a result, nothing else may hold the value while the old one's destructor runs. */
        Value value = write->value;
        Value result = operand_is_present(write->pc->a) ? value_retain(value) : value_null();
        write->value = value_null();
        place_replace(place_deref(element), value);
        return result;
    }
    Value ref = value_retain(*element);
    ref_assign_checked(ref.ref, value_retain(write->value), func_is_strict(write->func));
    return value_unbox(ref);
}

ExecResult exec_set_dim(Func *func, const Insn *pc, Value *slots)
{
    Write write;
    Value *element;
    Value result = value_null();
    switch (find_target(&write, write_begin(&write, func, pc, slots), ACCESS_WRITE, &element)) {
    case TARGET_ELEMENT: result = assign_element(&write, element); break;
    case TARGET_STRING:
        result = string_offset_set(write.pinned.string, write.key, write.value);
        value_release(write.pinned);
        break;
    case TARGET_OBJECT:
        object_set_dim(write.pinned.object, write.key, write.value);
        if (operand_is_present(pc->a))
            result = value_retain(write.value);
        place_replace(&write.value, value_null());
        value_release(write.pinned);
        break;
    case TARGET_NONE: break;
    }
    return write_end(&write, result);
}

static Value update_object(Write *write)
{
    Object *object = write->pinned.object;
    Value old = value_unbox(object_get_dim(object, write->key, ACCESS_READ));
    const Class *cls = object_class(object);
    if (exception_pending() && !cls->special[METHOD_OFFSET_GET] && !cls->native) /* PHP says it twice */
        throw_plain_error("Cannot use object of type %s as array", cls->name->data);
    Value result = exception_pending() ? value_thrown() : binary_operator(write->pc->mode)(old, write->value);
    if (!exception_pending())
        object_set_dim(object, write->key, result);
    value_release(old);
    object_release(object);
    return result;
}

static Value update_element(Write *write, Value *element)
{
    Array *array = array_retain(write->container->array);
    Value result = variable_assign_op(write->func, element, write->pc->mode, write->value);
    array_release(array);
    return result;
}

ExecResult exec_set_dim_op(Func *func, const Insn *pc, Value *slots)
{
    Write write;
    Value *element;
    Value result = value_null();
    switch (find_target(&write, write_begin(&write, func, pc, slots), ACCESS_UPDATE, &element)) {
    case TARGET_ELEMENT: result = update_element(&write, element); break;
    case TARGET_STRING:
        string_offset_refuse(write.key, "Cannot use assign-op operators with string offsets");
        value_release(write.pinned);
        break;
    case TARGET_OBJECT: result = update_object(&write); break;
    case TARGET_NONE: break;
    }
    return write_end(&write, result);
}

/* Deals with the containers in which there is nothing to unset; false for the others. */
static bool unsets_nothing(Write *write)
{
    Value container = *write->container;
    if (container.type == TYPE_ARRAY || container.type == TYPE_OBJECT || container.type == TYPE_STRING)
        return false;
    if (container.type == TYPE_UNDEF)
        warn_undefined_variable(write->func, write->pc->b);
    warn_unset_key(write);
    if (is_false(container))
        deprecate_false_to_array();
    else if (container.type > TYPE_NULL)
        throw_plain_error("Cannot unset offset in a non-array variable");
    return true;
}

static bool is_call_result(const Write *write, const Value *variable)
{
    return variable->type != TYPE_REF && operand_index(write->pc->b) >= write->func->decl->first_temp &&
           (variable == &write->held || variable == value_at(write->slots, write->pc->b));
}

/* A place is safe only in an object that outlives the write. */
static Value place_in_object(const Write *write)
{
    Object *object = write->pinned.object;
    const Insn *pc = write->pc;
    const NativeClass *native = object_class(object)->native;
    bool may_bind = pc->d == USE_REF && pc[1].opcode == OP_BIND_REF &&
                    object->header.count > (write->held.type == TYPE_UNDEF ? 1 : 2);
    Value *place = may_bind && native && native->place_dim ? native->place_dim(object, write->key) : NULL;
    return place ? value_place(place) : object_get_dim(object, write->key, pc->mode);
}

ExecResult exec_place_dim(Func *func, const Insn *pc, Value *slots)
{
    static const char *const refusals[] = {
        [USE_DIM] = "Cannot use string offset as an array",
        [USE_PROP] = "Cannot use string offset as an object",
        [USE_REF] = "Cannot create references to/from string offsets",
        [USE_INC_DEC] = "Cannot increment/decrement string offsets",
        [USE_LIST_REF] = "Cannot create references to/from string offsets",
    };
    Write write;
    Value *element;
    Value result = value_null();
    Value *variable = write_begin(&write, func, pc, slots);
    if (pc->d == USE_LIST_REF && is_call_result(&write, variable) &&
        !raise_notice("Attempting to set reference to non referenceable value"))
        return write_end(&write, result);
    if (pc->mode == ACCESS_UNSET && unsets_nothing(&write))
        return write_end(&write, result);
    switch (find_target(&write, variable, pc->mode, &element)) {
    case TARGET_ELEMENT: result = value_place(element); break;
    case TARGET_STRING:
        string_offset_refuse(write.key, refusals[pc->d]);
        value_release(write.pinned);
        break;
    case TARGET_OBJECT:
        result = place_in_object(&write);
        value_release(write.pinned);
        break;
    case TARGET_NONE: break;
    }
    return write_end(&write, result);
}

ExecResult exec_unset_dim(Func *func, const Insn *pc, Value *slots)
{
    Write write;
    write_begin(&write, func, pc, slots);
    ArrayKey key;
    if (write.container->type == TYPE_ARRAY) {
        if (resolve_key(&write, KEY_UNSET, &key))
            array_remove(&write.container->array, key);
    } else if (write.container->type == TYPE_OBJECT) {
        pin(&write);
        if (warn_unset_operands(&write))
            object_unset_dim(write.pinned.object, write.key);
        value_release(write.pinned);
    } else if (!unsets_nothing(&write) && warn_unset_operands(&write)) {
        throw_plain_error("Cannot unset string offsets");
    }
    return write_end(&write, value_null());
}
