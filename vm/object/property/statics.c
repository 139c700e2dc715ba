/* Static properties. Each lives in a cell, which a subclass shares unless it redeclares the property. */
#include "vm/object/property/internal.h"

const Property *static_property_resolve(const Class *cls, String *name, const Class *scope, bool for_write)
{
    const Property *property = class_find_property(cls, name);
    if (!property || !(property->modifiers & MOD_STATIC) || !property_is_visible(property, scope) ||
        cls->flags & CLASS_TRAIT)
        return NULL;
    return !for_write || property_is_settable(property, scope) ? property : NULL;
}

Value *static_property_cell(Class *cls, const Property *property)
{
    Value *cell = cell_address(property->cell);
    if (LIKELY(cell->type != TYPE_UNDEF))
        return cell;
    if (!class_initialize(cls))
        return NULL;
    if (cell->type == TYPE_UNDEF) {
        cell_touch(property->cell, sizeof(Value));
        value_store(cell, property_literal_default(property));
    }
    return cell;
}

/* NULL if it threw or, for ACCESS_QUIET, if there is no such variable. */
static Value *find_variable(Class *cls, String *name, Accessor accessor, Access access,
                            const Property **found)
{
    const Property *property = *found = class_find_property(cls, name);
    bool is_hidden = property && !property_is_visible(property, accessor_scope(accessor));
    if (is_hidden || !property || !(property->modifiers & MOD_STATIC)) {
        if (access != ACCESS_QUIET && is_hidden)
            throw_inaccessible(cls, name, property);
        else if (access != ACCESS_QUIET)
            throw_plain_error("Access to undeclared static property %s::$%s", cls->name->data, name->data);
        return NULL;
    }
    Value *variable = static_property_cell(cls, property);
    if (variable && variable->type == TYPE_UNDEF && (access == ACCESS_READ || access == ACCESS_UPDATE)) {
        throw_plain_error("Typed static property %s::$%s must not be accessed before initialization",
                          PROPERTY_ARGS(property));
        return NULL;
    }
    if (variable && cls->flags & CLASS_TRAIT)
        raise_deprecated(
            "Accessing static trait property %s::$%s is deprecated, it should only be accessed on a "
            "class using the trait",
            PROPERTY_ARGS(property));
    return exception_pending() ? NULL : variable;
}

Value static_property_get(Class *cls, String *name, Accessor accessor, Access access)
{
    const Property *property;
    const Value *variable = find_variable(cls, name, accessor, access, &property);
    if (variable && variable->type != TYPE_UNDEF)
        return value_copy_deref(*variable);
    return result_unless_thrown(value_null());
}

Value static_property_set(Class *cls, String *name, Accessor accessor, Value value)
{
    const Property *property;
    value_retain(value);
    Value *variable = find_variable(cls, name, accessor, ACCESS_WRITE, &property);
    Value result = variable && property_check_settable(property, accessor_scope(accessor), "modify")
                       ? property_assign(property, variable, value, accessor.is_strict)
                       : value_thrown();
    value_release(value);
    return result_unless_thrown(result);
}

Value static_property_place(Class *cls, String *name, Accessor accessor, Access access, PlaceUse use)
{
    const Property *property;
    Value *variable = find_variable(cls, name, accessor, access, &property);
    if (!variable)
        return value_thrown();
    if (!property_is_settable(property, accessor_scope(accessor))) {
        if (variable->type == TYPE_OBJECT)
            return value_retain(*variable);
        if (access == ACCESS_UNSET && variable->type == TYPE_UNDEF)
            return value_null();
        property_check_settable(property, accessor_scope(accessor), "indirectly modify");
        return value_thrown();
    }
    return access == ACCESS_UNSET || variable_prepare(property, variable, use) ? value_place(variable)
                                                                               : value_thrown();
}

static Value update_static(Class *cls, String *name, Accessor accessor, Update update)
{
    const Property *property;
    value_retain(update.operand);
    Value *variable = find_variable(cls, name, accessor, ACCESS_UPDATE, &property);
    Value result =
        variable && property_check_settable(property, accessor_scope(accessor), "indirectly modify")
            ? variable_update(property, variable, update, accessor.is_strict)
            : value_thrown();
    value_release(update.operand);
    return result_unless_thrown(result);
}

Value static_property_assign_op(Class *cls, String *name, Accessor accessor, Opcode op, Value operand)
{
    return update_static(cls, name, accessor, (Update){op, .operand = operand});
}

Value static_property_inc_dec(Class *cls, String *name, Accessor accessor, IncDec mode)
{
    return update_static(cls, name, accessor, (Update){OP_INC_DEC, mode});
}

bool static_property_bind(Class *cls, String *name, Accessor accessor, Ref *ref)
{
    const Property *property;
    Value *variable = find_variable(cls, name, accessor, ACCESS_WRITE, &property);
    return variable && property_check_settable(property, accessor_scope(accessor), "indirectly modify") &&
           variable_bind(property, variable, ref, accessor.is_strict);
}
