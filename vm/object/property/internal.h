/* What the files about properties share. */
#pragma once

#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/instance/internal.h"
#include "vm/object/property.h"
#include "vm/object/type_check.h"
#include "vm/request/diagnostics.h"

/* "A::$b", for "%s::$%s". */
#define PROPERTY_ARGS(property) (property)->owner->name->data, (property)->name->data

static inline Class *accessor_scope(Accessor accessor)
{
    return low_address(accessor.scope);
}

static inline bool property_has_hooks(const Property *property)
{
    return property->get_hook || property->set_hook;
}

static inline bool property_is_typed(const Property *property)
{
    return hint_is_declared(&property->type);
}

static inline Value *find_dynamic(const Object *object, const String *name)
{
    const Array *table = object_dynamic_properties(object);
    return table ? array_find_string(table, name) : NULL;
}

/* class_find_property without the call for a class like stdClass. */
static inline const Property *find_declared(const Class *cls, String *name)
{
    return cls->properties.count ? class_find_property(cls, name) : NULL;
}

/* Whether the name means this very property to the accessor, by the two commonest reasons. */
static inline bool is_plainly_visible(const Property *property, Accessor accessor)
{
    return property->owner == accessor_scope(accessor) ||
           (property->modifiers & MOD_PUBLIC && !property->shadows_private);
}

/* Whether an undeclared name is a matter only for the object's own table and magic methods. */
static inline bool is_plainly_dynamic(const Object *object, const String *name)
{
    return name->data[0] && !(object_class(object)->flags & CLASS_NATIVE_PROPERTIES) &&
           !(object->header.flags & OBJECT_LAZY);
}

/* Whether a property with a slot, or any other (NULL), lies behind an initializer or in a proxy's instance.
 */
static inline bool access_is_lazy(const Object *object, const Property *property)
{
    return UNLIKELY(object->header.flags & OBJECT_LAZY) &&
           (!property || slot_is_unset(&object->properties[property->slot], PROPERTY_LAZY));
}

/* guards.c. A magic method does not run again for a name while it is running for that name. */

typedef enum Guard {
    GUARD_GET,
    GUARD_SET,
    GUARD_ISSET,
    GUARD_UNSET,
    GUARD_REINITIALIZED, /* the readonly property has had its one write during a clone */
} Guard;

bool guard_is_held(const Object *object, const String *name, Guard guard);
void guard_enter(Object *object, String *name, Guard guard);
void guard_leave(Object *object, const String *name, Guard guard);

/* The magic method for `guard`, if the class has it and it is not running for the name. */
static inline Func *magic_method(const Object *object, const String *name, Guard guard)
{
    Func *method = object_class(object)->special[METHOD_GET + guard];
    return method && object->header.flags & OBJECT_GUARDED && guard_is_held(object, name, guard) ? NULL
                                                                                                 : method;
}

/* Calls it under its guard. `value` is for __set, and otherwise NULL. May give a REF. */
Value magic_call(Object *object, String *name, Guard guard, const Value *value);

/* An access to a lazy object, made again on the initialized one. A proxy lends its guard to its instance. */
typedef struct Forward {
    Object *real; /* NULL if the initializer threw */
    String *guarded_name;
    Guard guard;
} Forward;

Forward forward_begin(Object *object, String *name, Guard guard);
void forward_end(Forward forward);

/* Around __clone: each readonly property may be written once in between. */
void readonly_unlock(Object *object);
void readonly_lock(Object *object);

/* resolve.c */

typedef enum Route {
    ROUTE_SLOT,
    ROUTE_HOOKS,
    ROUTE_DYNAMIC,
    ROUTE_HIDDEN,     /* inaccessible, so only a magic method can answer */
    ROUTE_NO_STORAGE, /* a virtual property, from within its own hook */
} Route;

typedef struct Target {
    const Property *property;
    Route route;
} Target;

/* Where an access goes. Unless `is_quiet`, naming a static property raises a notice. */
Target property_route(Object *object, String *name, Accessor accessor, bool is_quiet);
Value throw_inaccessible(const Class *cls, String *name, const Property *property);
/* False, after a throw, unless the scope has set access. `verb` is "modify" or the like. */
bool property_check_settable(const Property *property, const Class *scope, const char *verb);

/* Whether foreach and get_object_vars show the property to that scope. */
static inline bool property_is_listed(const Class *cls, const Property *property, const Class *scope)
{
    if (LIKELY(property->modifiers & MOD_PUBLIC && !property->shadows_private))
        return true;
    return property_is_visible(property, scope) &&
           property_resolve(cls, property->name, scope).property == property;
}

/* read.c */
Value throw_uninitialized(const Property *property);
/* With any Access. For a write, gives the REF that a hook or __get returned. */
Value property_read(Object *object, String *name, Accessor accessor, Access access);

/* write.c */
/* Takes `value`, and gives the assigned value; only a typed reference checks it. */
Value variable_store(Value *variable, Value value, bool is_strict);
/* Assigns to a declared property's variable, with its type's checks; gives the assigned value. */
Value property_assign(const Property *property, Value *variable, Value value, bool is_strict);
/* Raises what creating a dynamic property raises. The caller holds a count on the object. */
bool property_may_create(Object *object, String *name);

/* update.c. This works on the variable of a declared or, with a NULL property, dynamic one. */
bool variable_bind(const Property *property, Value *variable, Ref *ref, bool is_strict);

/* A compound assignment, `++` or `--`. */
typedef struct Update {
    Opcode op; /* OP_INC_DEC, or the binary operator */
    IncDec mode;
    Value operand;
} Update;

/* For a declared property whose variable stays where it is. Gives the expression's value. */
Value variable_update(const Property *property, Value *variable, Update update, bool is_strict);

/* typed_reference.c */
/* Whether the property may start to hold the reference. Only one that has no holders yet is coerced. */
bool ref_admit_property(Ref *ref, const Property *property, bool is_strict);
/* The first holder whose type has none of these bits, or NULL. */
const Property *ref_first_refusing(const Ref *ref, uint32_t mask);
/* Takes `value`; gives the assigned value. */
Value ref_assign_result(Ref *ref, Value value, bool is_strict);
/* "Cannot assign int to property A::$b of type string" */
void throw_property_type(const Property *property, Value value);

/* Throws if a write through what a hooked property gave would be lost. */
void check_hooked_value_is_writable(const Object *object, const Property *property, Value value);
