/* Changing a property where it stands: nested writes, references, compound assignments, ++ and --. */
#include "vm/object/property/internal.h"

#include "vm/bytecode/operators.h"
#include "vm/object/lazy.h"
#include "vm/value/operators.h"

static void throw_with_type(const char *opening, const Property *property, const char *detail)
{
    String *type = hint_to_string(&property->type, (HintScope){0});
    throw_type_error("%s property %s::$%s of type %s%s", opening, PROPERTY_ARGS(property), type->data,
                     detail);
    string_release(type);
}

bool ref_allows_array(const Ref *ref)
{
    const Property *refusing = ref_first_refusing(ref, HINT_ARRAY);
    if (refusing)
        throw_with_type("Cannot auto-initialize an array inside a reference held by", refusing, "");
    return !refusing;
}

bool variable_prepare(const Property *property, Value *variable, PlaceUse use)
{
    bool is_typed = property && property_is_typed(property);
    if (use == USE_DIM && is_typed && !(property->type.mask & HINT_ARRAY)) {
        Value value = value_deref(*variable);
        if (value.type <= TYPE_NULL || (value.type == TYPE_BOOL && !value.integer)) {
            throw_with_type("Cannot auto-initialize an array inside", property, "");
            return false;
        }
    }
    if ((use != USE_REF && use != USE_LIST_REF) || variable->type == TYPE_REF)
        return true;
    if (is_typed && variable->type == TYPE_UNDEF && !(property->type.mask & HINT_NULL)) {
        throw_plain_error("Cannot access uninitialized non-nullable property %s::$%s by reference",
                          PROPERTY_ARGS(property));
        return false;
    }
    Ref *ref = place_box(variable);
    if (is_typed)
        ref_add_constraint(ref, property);
    return true;
}

bool variable_bind(const Property *property, Value *variable, Ref *ref, bool is_strict)
{
    bool is_typed = property && property_is_typed(property);
    counted_retain(&ref->header);
    if (is_typed && !ref_admit_property(ref, property, is_strict)) {
        counted_release(&ref->header);
        return false;
    }
    if (is_typed && variable->type == TYPE_REF)
        ref_remove_constraint(variable->ref, property);
    if (is_typed)
        ref_add_constraint(ref, property);
    place_replace(variable, value_ref(ref));
    return !exception_pending();
}

/* A property's variable. It is NULL if something threw, or if only reading and assigning can reach it. */
typedef struct Location {
    Value *variable;
    const Property *property;
} Location;

static Location locate(Object *object, String *name, Accessor accessor, Access access);

static Location locate_lazily(Object *object, String *name, Accessor accessor, Access access)
{
    Forward forward = forward_begin(object, name, GUARD_GET);
    if (!forward.real)
        return (Location){0};
    Location location = locate(forward.real, name, accessor, access);
    if (forward.real->header.count == 1)
        location.variable = NULL;
    forward_end(forward);
    return location;
}

static void warn_undefined(const Object *object, const String *name)
{
    raise_warning("Undefined property: %s::$%s", object_class(object)->name->data, name->data);
}

static Location locate_declared(Object *object, const Property *property, Accessor accessor, Access access)
{
    Value *slot = &object->properties[property->slot];
    if (slot->type == TYPE_UNDEF) {
        if (slot_is_unset(slot, PROPERTY_UNSET) && magic_method(object, property->name, GUARD_GET))
            return (Location){0};
        if (access_is_lazy(object, property))
            return locate_lazily(object, property->name, accessor, access);
        if (access == ACCESS_UPDATE && property_is_typed(property)) {
            throw_uninitialized(property);
            return (Location){0};
        }
        if (access == ACCESS_UPDATE)
            warn_undefined(object, property->name);
    }
    if (property->modifiers & MOD_READONLY || !property_is_settable(property, accessor_scope(accessor)))
        return (Location){0};
    if (slot->type == TYPE_UNDEF && !property_is_typed(property))
        value_store(slot, value_null());
    return (Location){slot, property};
}

static Location locate_dynamic(Object *object, String *name, Accessor accessor, Access access)
{
    const Class *cls = object_class(object);
    if (cls->flags & CLASS_NATIVE_PROPERTIES) {
        const NativeClass *native = cls->native;
        Value *variable = native->place_property ? native->place_property(object, name, access) : NULL;
        bool is_there;
        if (variable || exception_pending() ||
            (!native->place_property && native->has_property &&
             native->has_property(object, name, PRESENCE_EXISTS, &is_there)))
            return (Location){variable};
    }
    if (find_dynamic(object, name))
        return (Location){dynamic_variable(object, name)};
    if (magic_method(object, name, GUARD_GET))
        return (Location){0};
    if (access_is_lazy(object, NULL))
        return locate_lazily(object, name, accessor, access);
    if (!property_may_create(object, name))
        return (Location){0};
    if (access == ACCESS_UPDATE)
        warn_undefined(object, name);
    return (Location){dynamic_variable(object, name)};
}

/* This one finds the variable also where the handler of a warning has thrown. */
static Location locate_regardless(Object *object, String *name, Accessor accessor, Access access)
{
    Target target = property_route(object, name, accessor, object_class(object)->special[METHOD_GET]);
    if (target.route == ROUTE_SLOT)
        return locate_declared(object, target.property, accessor, access);
    return target.route == ROUTE_DYNAMIC ? locate_dynamic(object, name, accessor, access) : (Location){0};
}

/* The caller holds a count on the object and the name. */
static Location locate(Object *object, String *name, Accessor accessor, Access access)
{
    Location location = locate_regardless(object, name, accessor, access);
    return exception_pending() ? (Location){0} : location;
}

Value property_place(Object *object, String *name, Accessor accessor, Access access, PlaceUse use)
{
    object_retain(object);
    string_retain(name);
    Location location = locate(object, name, accessor, access);
    Value result = value_thrown();
    if (!location.variable && !exception_pending())
        result = property_read(object, name, accessor, access);
    else if (location.variable &&
             (access == ACCESS_UNSET || variable_prepare(location.property, location.variable, use)))
        result = value_place(location.variable);
    /* An error handler has dropped the object, and a place in it would dangle. */
    if (UNLIKELY(object->header.count == 1) && result.type == TYPE_PLACE)
        result = result.place->type == TYPE_UNDEF ? value_null() : value_retain(*result.place);
    string_release(name);
    object_release(object);
    return result_unless_thrown(result);
}

/* As in PHP, the property is read first. */
static COLD void refuse_binding(Object *object, String *name, Accessor accessor)
{
    Target target = property_route(object, name, accessor, true);
    bool has_get_hook = target.route == ROUTE_HOOKS && target.property->get_hook;
    Value read = property_read(object, name, accessor, has_get_hook ? ACCESS_READ : ACCESS_WRITE);
    if (value_is_thrown(read))
        return;
    if (has_get_hook)
        check_hooked_value_is_writable(object, target.property, read);
    throw_plain_error("Cannot assign by reference to overloaded object");
    value_release(read);
}

static bool is_foreign_typed_property(Object *object, String *name, Location location)
{
    const NativeClass *native = object_class(object)->native;
    return !location.property && native && native->places_typed_property &&
           native->places_typed_property(object, name);
}

bool property_bind(Object *object, String *name, Accessor accessor, Ref *ref)
{
    object_retain(object);
    string_retain(name);
    counted_retain(&ref->header);
    Location location = locate(object, name, accessor, ACCESS_WRITE);
    if (location.variable && !is_foreign_typed_property(object, name, location)) {
        Object *holder = object_retain(lazy_innermost(object)); /* coercing may reset a proxy */
        variable_bind(location.property, location.variable, ref, accessor.is_strict);
        object_release(holder);
    } else if (!exception_pending()) {
        refuse_binding(object, name, accessor);
    }
    counted_release(&ref->header);
    string_release(name);
    object_release(object);
    return !exception_pending();
}

static bool increments(Update update)
{
    return update.mode == PRE_INC || update.mode == POST_INC;
}

static bool gives_old_value(Update update)
{
    return update.op == OP_INC_DEC && (update.mode == POST_INC || update.mode == POST_DEC);
}

/* The updates that run no code and keep the value's type, and so satisfy any declared one; otherwise UNDEF.
 */
static Value update_in_place(Update update, Value *variable)
{
    Value *place = place_deref(variable);
    if (update.op == OP_INC_DEC && place->type == TYPE_INT) {
        Value old = *place;
        Value sum = int_add(old.integer, increments(update) ? 1 : -1);
        if (sum.type != TYPE_INT)
            return value_undef();
        place->integer = sum.integer;
        return gives_old_value(update) ? old : sum;
    }
    bool is_done = (update.op == OP_CONCAT && place_try_append(place, update.operand)) ||
                   (update.op == OP_ADD && place_try_union(place, update.operand));
    return is_done ? value_retain(*place) : value_undef();
}

static bool check_overflow(Update update, const Property *property, const Ref *ref)
{
    const Property *by_ref = ref ? ref_first_refusing(ref, HINT_FLOAT) : NULL;
    if (!by_ref && (!property || !property_is_typed(property) || property->type.mask & HINT_FLOAT))
        return true;
    static const char *const openings[2][2] = {
        {"Cannot decrement", "Cannot decrement a reference held by"},
        {"Cannot increment", "Cannot increment a reference held by"},
    };
    throw_with_type(openings[increments(update)][by_ref != NULL], by_ref ? by_ref : property,
                    increments(update) ? " past its maximal value" : " past its minimal value");
    return false;
}

/* The new value. `property` and `ref`, each if not NULL, have types that an int must not overflow. */
static Value update_compute(Update update, Value old, const Property *property, const Ref *ref)
{
    if (update.op != OP_INC_DEC)
        return binary_operator(update.op)(old, update.operand);
    Value result = increments(update) ? value_increment(old) : value_decrement(old);
    if (old.type == TYPE_INT && result.type == TYPE_FLOAT && !check_overflow(update, property, ref))
        return value_thrown();
    return result;
}

/* Takes both values, and gives that of the expression. */
static Value update_result(Update update, Value old, Value assigned)
{
    bool gives_old = gives_old_value(update);
    value_release(gives_old ? assigned : old);
    return result_unless_thrown(gives_old ? old : assigned);
}

static Value update_reference(Ref *ref, Update update, bool is_strict)
{
    Value result = update_in_place(update, &ref->value);
    if (result.type != TYPE_UNDEF)
        return result;
    counted_retain(&ref->header);
    Value old = value_retain(ref->value);
    result = update_compute(update, old, NULL, ref);
    if (!value_is_thrown(result))
        result = ref_assign_result(ref, result, is_strict);
    counted_release(&ref->header);
    return update_result(update, old, result);
}

Value ref_assign_op_constrained(Ref *ref, Opcode op, Value operand, bool is_strict)
{
    return update_reference(ref, (Update){op, .operand = operand}, is_strict);
}

Value ref_inc_dec_constrained(Ref *ref, IncDec mode, bool is_strict)
{
    return update_reference(ref, (Update){OP_INC_DEC, mode}, is_strict);
}

Value variable_update(const Property *property, Value *variable, Update update, bool is_strict)
{
    if (variable->type == TYPE_REF)
        return update_reference(variable->ref, update, is_strict);
    Value result = update_in_place(update, variable);
    if (result.type != TYPE_UNDEF)
        return result;
    Value old = value_retain(*variable);
    Value computed = update_compute(update, old, property, NULL);
    result = value_is_thrown(computed) ? computed : property_assign(property, variable, computed, is_strict);
    value_release(computed);
    return update_result(update, old, result);
}

/* Computing can run PHP code that moves a dynamic property, so the result is assigned by name. */
static Value update_by_name(Object *object, String *name, Accessor accessor, Update update, Location location)
{
    Value *variable = location.variable;
    Value result = variable ? update_in_place(update, variable) : value_undef();
    if (result.type != TYPE_UNDEF)
        return result;
    Value old = variable ? value_copy_deref(*variable) : property_get(object, name, accessor, ACCESS_READ);
    if (value_is_thrown(old))
        return old;
    Value computed =
        update_compute(update, old, NULL, variable && variable->type == TYPE_REF ? variable->ref : NULL);
    if (value_is_thrown(computed))
        result = computed;
    else if (variable && !location.property && is_plainly_dynamic(object, name))
        result = variable_store(dynamic_variable(object, name), value_retain(computed), accessor.is_strict);
    else
        result = property_set(object, name, accessor, computed);
    /* Behind a hook or a magic method, the expression does not see any coercion. */
    if (!variable && !value_is_thrown(result))
        place_replace(&result, value_retain(computed));
    value_release(computed);
    return update_result(update, old, result);
}

Object *update_despite_exception(Opcode op, Value old, Value operand)
{
    ValueType last = op == OP_CONCAT ? TYPE_STRING : TYPE_INT;
    return old.type != TYPE_UNDEF && old.type <= last && operand.type <= last ? exception_take() : NULL;
}

static Value update_property(Object *object, String *name, Accessor accessor, Update update)
{
    object_retain(object);
    string_retain(name);
    value_retain(update.operand);
    Location location = locate_regardless(object, name, accessor, ACCESS_UPDATE);
    Object *thrown = NULL;
    if (UNLIKELY(exception_pending()) && location.variable && (update.op != OP_INC_DEC || increments(update)))
        thrown = update_despite_exception(update.op, *location.variable, update.operand);
    bool is_in_slot = location.property && location.variable && !(object->header.flags & OBJECT_LAZY);
    Value result = exception_pending() ? value_thrown()
                   : is_in_slot
                       ? variable_update(location.property, location.variable, update, accessor.is_strict)
                       : update_by_name(object, name, accessor, update, location);
    if (UNLIKELY(thrown))
        exception_restore(thrown);
    value_release(update.operand);
    string_release(name);
    object_release(object);
    return result_unless_thrown(result);
}

Value property_assign_op(Object *object, String *name, Accessor accessor, Opcode op, Value operand)
{
    return update_property(object, name, accessor, (Update){op, .operand = operand});
}

Value property_inc_dec(Object *object, String *name, Accessor accessor, IncDec mode)
{
    return update_property(object, name, accessor, (Update){OP_INC_DEC, mode});
}
